package reconcile

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/catalog/flow"
	"example.com/condlint/internal/rule"
)

var _ = catalog.AddRule(catalog.Rule{Name: "never-cleared", Check: findNeverCleared})

var (
	// abnormal matches the types for which True is bad news, unless reassuring does too, as in NoErrors or ConflictsResolved.
	abnormal   = regexp.MustCompile(`(Degraded|Fail(ed|ing|ures?)?|Error(s|ed)?|Stalled|Invalid|Unhealthy|Unavailable|Unreachable|Missing|Blocked|Conflict(s|ed|ing)?)([^a-z]|$)|Not[A-Z]`)
	reassuring = regexp.MustCompile(`No[A-Z]|Not(Degraded|Fail|Stalled|Blocked|Paused|Suspended)|([^t]|[^o]t)(Resolved|Free|Ready|Available|Enabled|Configured|Reconciled|Handled|Checked|Cleared|Recovered)$`)
	// waiting matches the types for which True must pass, and busy those for which False is no bad news.
	waiting = regexp.MustCompile(`^(Reconciling|Paused|Suspended)$|Unschedulable`)
	busy    = regexp.MustCompile(`ing$|Progress|Paused|Suspended|Unschedulable`)
)

func isAbnormal(conditionType string) bool {
	return abnormal.MatchString(conditionType) && !reassuring.MatchString(conditionType)
}

// isBadNews goes by the type's name. For False, a failure must have been seen too.
func isBadNews(e *flow.Effect) bool {
	if e.Status.Value == "True" {
		return isAbnormal(e.Type.Value) || waiting.MatchString(e.Type.Value)
	}
	return e.Status.Value == "False" && e.Failure.IsValid() && !isAbnormal(e.Type.Value) && !busy.MatchString(e.Type.Value)
}

// isAlarm reports whether an effect may tell users of trouble that a later pass can get over.
func isAlarm(e *flow.Effect) bool {
	if e.Op != flow.Set || !e.Resolved() || e.Deleting || e.Final || !e.Lists[0].Kind.Local {
		return false
	}
	return isBadNews(e) || e.Failure.IsValid() && (e.Status.Value == "True" || e.Status.Value == "Unknown")
}

func findNeverCleared(m *catalog.Module) (findings []catalog.Finding) {
	type key struct {
		list          flow.List
		conditionType string
	}
	done, reported := map[key]bool{}, map[token.Position]bool{}
	// A set on a branch of failure explains best.
	for _, onFailure := range []bool{true, false} {
		for i := range m.Effects {
			alarm := &m.Effects[i]
			if alarm.Failure.IsValid() != onFailure || !isAlarm(alarm) || done[key{alarm.Lists[0], alarm.Type.Value}] {
				continue
			}
			h := historyOf(m, alarm)
			f, ok := h.finding()
			if !ok {
				continue
			}
			done[key{alarm.Lists[0], alarm.Type.Value}] = true
			if f.Doubt = m.Doubt(alarm.Lists[0], alarm.Type.Value, h.mayClear); !reported[f.At] {
				findings, reported[f.At] = append(findings, f), f.Doubt == ""
			}
		}
	}
	return findings
}

// A history is what else the module is known to do to the condition of an alarm.
type history struct {
	alarm *flow.Effect
	// onFailure and onSuccess hold the resolved writes; those that only fill an empty list clear nothing, and are in neither.
	onFailure, onSuccess []*flow.Effect
	// read is set if the same pass looks the type up by name.
	read bool
}

func historyOf(m *catalog.Module, alarm *flow.Effect) history {
	h := history{alarm: alarm}
	for _, e := range m.On(alarm.Lists[0], alarm.Type.Value) {
		switch {
		case e.Op == flow.Read:
			h.read = h.read || h.inSamePass(e) && e.Type.Known && !e.SumsUp
		case e.Initial || !e.Resolved():
		case e.Op == flow.Set && e.Failure.IsValid():
			h.onFailure = append(h.onFailure, e)
		default:
			h.onSuccess = append(h.onSuccess, e)
		}
	}
	return h
}

func (h *history) inSamePass(e *flow.Effect) bool { return e.Entry == h.alarm.Entry }

// opposes reports whether a write takes the alarm's Status away. Unknown tells users nothing better.
func (h *history) opposes(e *flow.Effect) bool {
	return e.Status.Value != h.alarm.Status.Value && e.Status.Value != "Unknown"
}

// mayClear reports whether an effect that is not resolved could undo the finding.
// Most lists of no known kind that another pass replaces belong to other objects.
func (h *history) mayClear(e *flow.Effect) bool {
	elsewhere := e.Op == flow.Reset && len(e.Lists) == 0 && !h.inSamePass(e)
	return e.Op != flow.Read && !e.Initial && !elsewhere && (h.opposes(e) || !isBadNews(h.alarm))
}

// onlyItsSetterClears reports whether the alarm's setter was written for success too, and nothing else in the pass gives the other status.
func (h *history) onlyItsSetterClears() (twin bool) {
	for _, e := range h.onFailure {
		if !h.inSamePass(e) || !h.opposes(e) {
			continue
		}
		if e.Type.Written != h.alarm.Type.Written {
			return false
		}
		twin = twin || e.Failure == h.alarm.Failure && e.Status.Known
	}
	return twin
}

func (h *history) finding() (catalog.Finding, bool) {
	alarm, writes := h.alarm, slices.Concat(h.onFailure, h.onSuccess)
	state, kind := alarm.Type.Value+"="+alarm.Status.Value, alarm.Lists[0].Kind.Name
	// A write of the other status on a branch of failure is the success of a second try, such as a Create after a failed Get.
	oneWay, failed := !slices.ContainsFunc(writes, h.opposes), alarm.Failure.IsValid()
	f := catalog.Finding{At: alarm.At}
	if failed {
		f.Steps = []rule.Step{{At: alarm.Failure, Message: "the failure is found here"}}
	}
	switch {
	case h.read && (!alarm.Gate.IsValid() || !failed):
		// A pass that looks at the condition may take it as final, or keep it on purpose.
		return f, false

	case oneWay && failed && len(h.onSuccess) == 0:
		f.Problem = fmt.Sprintf("%s is set on %s when something fails, and no path of success sets or removes it, so it outlives the failure", state, kind)
		f.Remedy = "set or remove it when the work succeeds"

	case !isBadNews(alarm):
		return f, false

	case oneWay:
		f.Problem = fmt.Sprintf("%s is set on %s, and nothing gives it the other Status or removes it, so it outlives its cause", state, kind)
		f.Remedy = "set the other Status, or remove it, when the cause is gone"

	case !failed:
		return f, false

	case !slices.ContainsFunc(h.onSuccess, h.inSamePass) && h.onlyItsSetterClears():
		f.Problem = fmt.Sprintf("%s is set on %s by code that would also clear it but runs only after a failure, so a pass that succeeds leaves it", state, kind)
		f.Remedy = "run that code on success too"

	case alarm.Gate.IsValid() && !slices.ContainsFunc(writes, func(e *flow.Effect) bool { return e.Gate != alarm.Gate }):
		f.At, f.Steps = alarm.Gate, append(f.Steps, rule.Step{At: alarm.At, Message: state + " is set here"})
		f.Problem = fmt.Sprintf("this return skips all the code that sets or removes %s on %s, so %s outlives a failure once the field is unset", alarm.Type.Value, kind, state)
		f.Remedy = "remove the condition before returning"

	default:
		return f, false
	}
	return f, true
}
