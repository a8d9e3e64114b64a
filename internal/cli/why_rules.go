package cli

import (
	"go/token"
	"slices"
	"strings"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/rule"
)

// A verdict is what became of one fault. It is reported if there is no reason against that.
type verdict struct {
	rule.Finding
	reasons []string
}

// verdicts joins the findings and the faults that were withheld, one for each rule and place.
func (a *answer) verdicts() []*verdict {
	type key struct {
		rule rule.Name
		at   token.Position
	}
	var all []*verdict
	found, withheld := map[key]bool{}, map[key]*verdict{}
	for i, f := range a.findings {
		v := &verdict{Finding: f}
		if a.accepted[i] {
			v.reasons = []string{"an entry of " + a.baseline + " accepts it"}
		}
		all, found[key{f.Rule, f.Site.Start}] = append(all, v), true
	}
	for _, w := range a.withheld {
		// What one path was excused for, another may have been reported for. Of a rule that is off, only what it would report matters.
		k, policy := key{w.Rule, w.Site.Start}, a.set.Policy
		if found[k] || !policy.Enabled(w.Rule) && w.Reason != policy.WhyOff(w.Rule) {
			continue
		}
		if withheld[k] == nil {
			withheld[k] = &verdict{Finding: w.Finding}
			all = append(all, withheld[k])
		}
		if v := withheld[k]; !slices.Contains(v.reasons, w.Reason) {
			v.reasons = append(v.reasons, w.Reason)
		}
	}
	return all
}

// touches reports whether a fault, or a step of it, lies in the statement.
func (a *answer) touches(v *verdict) bool {
	here := func(at token.Position) bool { return at.Filename == a.question.File && a.Statement.Has(at.Line) }
	spans := func(s rule.Site) bool {
		return here(s.Start) || s.Start.Filename == a.question.File && s.Start.Line <= a.question.Line && a.question.Line <= s.End.Line
	}
	return spans(v.Site) || slices.ContainsFunc(v.PeerSites, spans) || slices.ContainsFunc(v.Steps, func(s rule.Step) bool { return here(s.At) })
}

// sift puts the findings first. A silent fault that only passes through the line is left out if its rule has more to say.
func (a *answer) sift(verdicts []*verdict) (kept []*verdict) {
	const reported, silentHere, silentElsewhere = 0, 1, 2
	rank := func(v *verdict) int {
		switch start := v.Site.Start; {
		case v.reasons == nil:
			return reported
		case start.Filename == a.question.File && a.Statement.Has(start.Line):
			return silentHere
		}
		return silentElsewhere
	}
	slices.SortStableFunc(verdicts, func(x, y *verdict) int { return rank(x) - rank(y) })
	for _, v := range verdicts {
		akin := func(other *verdict) bool { return slices.Contains(v.Rule.WithKin(), other.Rule) }
		if rank(v) != silentElsewhere || a.verbose || !slices.ContainsFunc(kept, akin) {
			kept = append(kept, v)
		}
	}
	return kept
}

// describeRules gives each rule's finding, or the reason for its silence.
func (a *answer) describeRules() {
	var here, nearby []*verdict
	for _, v := range a.verdicts() {
		if start := v.Site.Start; a.touches(v) {
			here = append(here, v)
		} else if start.Filename == a.question.File && a.Declaration.Has(start.Line) && a.set.Policy.Enabled(v.Rule) {
			nearby = append(nearby, v)
		}
	}
	here = a.sift(here)
	a.line("")
	if len(here) == 0 || here[0].reasons != nil {
		a.row("finding", "none at this line")
	}
	spoken, shown := map[rule.Name]bool{}, 0
	for _, v := range here {
		// An opt-in rule has something to say on most lines, so it gets only a word.
		if spoken[v.Rule] = true; a.awaitsOptIn(v.Rule) {
			continue
		}
		if shown++; shown <= maxListed || a.verbose {
			a.describeVerdict(v)
		}
	}
	if shown > maxListed && !a.verbose {
		a.row("", "and %d more that -v shows", shown-maxListed)
	}
	for i, v := range nearby {
		if i == maxListed && !a.verbose {
			a.row("nearby", "%d more that -v names", len(nearby)-i)
			break
		}
		if v.reasons == nil {
			a.row("nearby", "%s is reported at line %d", v.Rule, v.Site.Start.Line)
		} else {
			a.row("nearby", "%s is silent at line %d: %s", v.Rule, v.Site.Start.Line, v.reasons[0])
		}
	}
	a.describeUndecided(spoken)
	a.describeOthers(spoken)
	for _, line := range a.Dump {
		a.line("%s", line)
	}
}

func (a *answer) awaitsOptIn(name rule.Name) bool {
	r, _ := rule.Lookup(name)
	return r.OptIn && !a.set.Policy.Enabled(name)
}

func (a *answer) describeVerdict(v *verdict) {
	label, start := "finding", v.Site.Start
	if v.reasons != nil {
		label = "silent"
	}
	a.row(label, "%s at %s:%d: %s", v.Rule, start.Filename, start.Line, v.Problem)
	for _, reason := range v.reasons {
		a.row("", "because %s", reason)
	}
	if v.reasons != nil {
		return
	}
	for _, step := range v.Steps {
		a.row("", "%s:%d: %s", step.At.Filename, step.At.Line, step.Message)
	}
	if v.Remedy != "" {
		a.row("", "help: %s", v.Remedy)
	}
}

// describeUndecided gives the rules that have no verdict on the function, a row for each reason.
func (a *answer) describeUndecided(spoken map[rule.Name]bool) {
	var reasons []string
	rules := map[string][]string{}
	for _, u := range a.undecided {
		if u.At.Filename == a.question.File && a.Declaration.Has(u.At.Line) {
			if spoken[u.Rule] = true; rules[u.Reason] == nil {
				reasons = append(reasons, u.Reason)
			}
			rules[u.Reason] = append(rules[u.Reason], string(u.Rule))
		}
	}
	for _, reason := range reasons {
		a.row("undecided", "%s: %s", strings.Join(rules[reason], ", "), reason)
	}
}

// describeOthers accounts for the rules that apply to the line and raised nothing there.
func (a *answer) describeOthers(spoken map[rule.Name]bool) {
	var quiet, module, optIn, disabled []string
	for _, r := range rule.All() {
		code := r.Family != markerFamily && r.Family != rule.Directives
		applies := code && a.Function != "" || a.Struct != "" && (r.Family == markerFamily || catalog.IsRule(r.Name))
		switch name, on := string(r.Name), a.set.Policy.Enabled(r.Name); {
		case spoken[r.Name] && a.awaitsOptIn(r.Name):
			optIn = append(optIn, name+" (would report here)")
		case spoken[r.Name], !applies:
		case a.awaitsOptIn(r.Name):
			optIn = append(optIn, name)
		case !on:
			disabled = append(disabled, name)
		case catalog.IsRule(r.Name):
			module = append(module, name)
		case !code || slices.Contains(a.Rules, r.Name):
			quiet = append(quiet, name)
		}
	}
	group := func(label string, names []string, note string) {
		if len(names) > 0 {
			a.row(label, "%s%s", strings.Join(names, ", "), note)
		}
	}
	group("no fault", quiet, "")
	note := ": no fault here. They speak only of kinds that the module defines and writes; see condlint catalog"
	if i := slices.IndexFunc(a.notices, func(notice string) bool { return strings.HasPrefix(notice, moduleRulesLeftOut) }); i >= 0 {
		note = ": " + a.notices[i]
	}
	group("module", module, note)
	group("disabled", disabled, "")
	group("opt-in", optIn, ": off without -enable")
}

// markerFamily is the analyzer that reads type declarations, and no functions.
const markerFamily rule.Family = "listmarkers"
