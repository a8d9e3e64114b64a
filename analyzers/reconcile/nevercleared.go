package reconcile

import (
	"fmt"
	"regexp"
	"slices"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/catalog/flow"
	"example.com/condlint/internal/rule"
)

var _ = catalog.AddRule(catalog.Rule{Name: "never-cleared", Check: findNeverCleared})

var (
	// abnormal matches the types for which True is bad news, and busy those for which False is none.
	abnormal = regexp.MustCompile(`Degraded|Fail|Error|Stalled|Invalid|Unhealthy|Unavailable|Unreachable|Missing|Blocked|Conflict|Not[A-Z]`)
	busy     = regexp.MustCompile(`ing$|Progress|Paused|Suspended`)
)

// isAlarm reports whether an effect may tell users of a failure that a later pass can get over.
func isAlarm(e flow.Effect) bool {
	if e.Op != flow.Set || !e.Resolved() || !e.Failure.IsValid() || e.Deleting || !e.Lists[0].Kind.Local {
		return false
	}
	return e.Status.Value == "True" || e.Status.Value == "Unknown" || isBadNews(e)
}

// isBadNews goes by the type's name. That is needed only if paths of success write the type too.
func isBadNews(e flow.Effect) bool {
	if abnormal.MatchString(e.Type.Value) {
		return e.Status.Value == "True"
	}
	return e.Status.Value == "False" && !busy.MatchString(e.Type.Value)
}

func findNeverCleared(m *catalog.Module) (findings []catalog.Finding) {
	type key struct {
		list          flow.List
		conditionType string
	}
	done := map[key]bool{}
	for _, alarm := range m.Effects {
		if !isAlarm(alarm) {
			continue
		}
		list, conditionType := alarm.Lists[0], alarm.Type.Value
		if done[key{list, conditionType}] {
			continue
		}
		h := historyOf(m, alarm)
		if f, ok := h.finding(); ok && !m.MaySet(list, conditionType) {
			done[key{list, conditionType}] = true
			if !slices.ContainsFunc(findings, func(old catalog.Finding) bool { return old.At == f.At }) {
				findings = append(findings, f)
			}
		}
	}
	return findings
}

// A history is what else the module may do to the condition of an alarm.
type history struct {
	alarm flow.Effect
	// onFailure and onSuccess hold the writes; those that only fill an empty list clear nothing, and are in neither.
	onFailure, onSuccess, reads []flow.Effect
}

func historyOf(m *catalog.Module, alarm flow.Effect) history {
	h := history{alarm: alarm}
	for _, e := range m.Effects {
		switch {
		case !e.MayBe(alarm.Lists[0], alarm.Type.Value) || e.Initial && e.Op != flow.Read:
		case e.Op == flow.Reset && len(e.Lists) == 0 && e.Entry != alarm.Entry:
		case e.Op == flow.Read:
			h.reads = append(h.reads, e)
		case e.Op == flow.Set && e.Failure.IsValid():
			h.onFailure = append(h.onFailure, e)
		default:
			h.onSuccess = append(h.onSuccess, e)
		}
	}
	return h
}

func opposes(e, alarm flow.Effect) bool {
	return e.Status.Value != alarm.Status.Value && e.Status.Value != "Unknown"
}

// onlyItsSetterClears reports whether the alarm's setter was written for success too, and nothing else in the pass gives the other status.
func (h *history) onlyItsSetterClears() (twin bool) {
	for _, e := range h.onFailure {
		if e.Entry != h.alarm.Entry || !opposes(e, h.alarm) {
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
	alarm := h.alarm
	sameEntry := func(e flow.Effect) bool { return e.Entry == alarm.Entry }
	state := fmt.Sprintf("%s=%s", alarm.Type.Value, alarm.Status.Value)
	f := catalog.Finding{At: alarm.At, Steps: []rule.Step{{At: alarm.Failure, Message: "the failure is found here"}}}
	switch {
	case slices.ContainsFunc(h.reads, func(e flow.Effect) bool { return sameEntry(e) && e.Type.Known }) && !alarm.Gate.IsValid():
		// A pass that looks at the condition may take it as final, or keep it on purpose.
		return f, false

	// A write of the other status is the success of a second try, such as a Create after a failed Get.
	case len(h.onSuccess) == 0 && !slices.ContainsFunc(h.onFailure, func(e flow.Effect) bool { return opposes(e, alarm) }):
		f.Problem = fmt.Sprintf("%s is set on %s when something fails, and no path of success sets or removes it, so it outlives the failure", state, alarm.Lists[0].Kind.Name)
		f.Remedy = "set or remove it when the work succeeds"

	case !isBadNews(alarm):
		return f, false

	case !slices.ContainsFunc(h.onSuccess, sameEntry) && h.onlyItsSetterClears():
		f.Problem = fmt.Sprintf("%s is set on %s by code that would also clear it but runs only after a failure, so a pass that succeeds leaves it", state, alarm.Lists[0].Kind.Name)
		f.Remedy = "run that code on success too"

	case alarm.Gate.IsValid() && !slices.ContainsFunc(slices.Concat(h.onFailure, h.onSuccess), func(e flow.Effect) bool { return e.Gate != alarm.Gate }):
		f.At, f.Steps = alarm.Gate, append(f.Steps, rule.Step{At: alarm.At, Message: state + " is set here"})
		f.Problem = fmt.Sprintf("this return skips all the code that sets or removes %s on %s, so %s outlives a failure once the field is unset", alarm.Type.Value, alarm.Lists[0].Kind.Name, state)
		f.Remedy = "remove the condition before returning"

	default:
		return f, false
	}
	return f, true
}
