package check

import (
	"fmt"
	"slices"

	"example.com/condlint/internal/rule"
)

// report turns the faults of the family's rules into findings, and runs the rules that need no paths.
func (f *Family) report(p *Pass, flow *Result) {
	result := p.Reporter.Result
	result.Failures, result.Functions = slices.Clone(flow.Failures), flow.Functions
	for _, name := range flow.Setters {
		result.Details = append(result.Details, "setter "+name)
	}
	var findings findingSet
	for _, fault := range flow.Faults {
		if r := f.rule(fault.Rule); r != nil {
			findings.add(r.wanted(p, fault))
		}
	}
	for _, finding := range findings.all {
		p.Reporter.Report(*finding)
	}
	for _, fault := range flow.inSupport {
		if r := f.rule(fault.Rule); r != nil {
			r.mention(p, fault)
		}
	}
	for _, a := range flow.absorbed {
		if f.rule(a.rule) == nil {
			continue
		}
		if span, ok := spanAt(p, a.at); ok {
			p.Reporter.Absorb(a.rule, span.Pos, span.End, positionOf(a.cause))
		}
	}
	for _, g := range flow.gaps {
		if f.rule(g.rule) == nil {
			continue
		}
		if span, ok := spanAt(p, g.at); ok {
			p.Reporter.Undecided(g.rule, span.Pos, g.word(p))
		}
	}
	for _, s := range flow.silenced {
		if r := f.rule(s.fault.Rule); r != nil {
			r.withhold(p, s)
		}
	}
	for _, r := range f.rules {
		if r.Scan != nil && p.engine.Policy.Enabled(r.Name) {
			r.Scan(p)
		}
	}
}

func (f *Family) rule(name rule.Name) *Rule {
	if i := slices.IndexFunc(f.rules, func(r *Rule) bool { return r.Name == name }); i >= 0 {
		return f.rules[i]
	}
	return nil
}

// A findingSet holds one finding of each rule at a place. Several faults have one place if they use the same bad constant.
type findingSet struct {
	all     []*rule.Finding
	byPlace map[findingKey]*rule.Finding
}

type findingKey struct {
	rule rule.Name
	span rule.Span
}

func (s *findingSet) add(f *rule.Finding) {
	if f == nil {
		return
	}
	key := findingKey{f.Rule, rule.Span{Pos: f.Pos, End: f.End}}
	if known := s.byPlace[key]; known != nil {
		known.Also, known.Peers = append(known.Also, f.Also...), append(known.Peers, f.Peers...)
		return
	}
	if s.byPlace == nil {
		s.byPlace = map[findingKey]*rule.Finding{}
	}
	s.all, s.byPlace[key] = append(s.all, f), f
}

// wanted returns a fault's finding with its fix, or nil if the rule is off.
func (r *Rule) wanted(p *Pass, f *Fault) *rule.Finding {
	if policy := p.engine.Policy; !policy.Enabled(r.Name) {
		if r.Notice != nil && policy.Unasked(r.Name, f.At.File) {
			p.Reporter.Result.Notices = append(p.Reporter.Result.Notices, r.Notice(f))
		}
		r.withhold(p, silence{fault: f, reason: policy.WhyOff(r.Name)})
		return nil
	}
	if f.calls != nil {
		if f = r.forCalls(p, f); f == nil {
			return nil
		}
	}
	finding := r.finding(p, f)
	if finding != nil && r.Fix != nil {
		finding.Fix = r.Fix(p, f)
	}
	return finding
}

// forCalls returns the fault that stands for those calls of a setter that no comment covers, or nil.
// A comment that excuses one call says nothing about the others.
func (r *Rule) forCalls(p *Pass, shared *Fault) *Fault {
	var open []*Fault
	for _, call := range shared.calls {
		if finding := r.finding(p, call); finding != nil && p.Reporter.Admits(finding) {
			open = append(open, call)
		}
	}
	if len(open) == 0 {
		return nil
	}
	f, role := *shared, called
	if f.At.Line == 0 {
		f, role, open = *open[0], repeated, open[1:]
	}
	f.Steps, f.also = slices.Clone(f.Steps), slices.Clone(f.also)
	for _, call := range open {
		f.peers, f.also = append(f.peers, call.At), append(f.also, call.also...)
		f.AddSite(role, call.At)
	}
	return &f
}

// mention says that a finding is left out of a file that supports tests.
func (r *Rule) mention(p *Pass, f *Fault) {
	if !p.engine.Policy.Enabled(r.Name) {
		return
	}
	if finding := r.finding(p, f); finding != nil && p.Reporter.Admits(finding) {
		result := p.Reporter.Result
		result.Notices = appendNew(result.Notices,
			fmt.Sprintf("%s imports a test library, so its findings are left out; -test checks it", p.Fset.Position(finding.Pos).Filename))
	}
}

func (r *Rule) withhold(p *Pass, s silence) {
	if p.engine.Policy.Question == nil {
		return
	}
	for _, call := range s.fault.calls {
		r.withhold(p, silence{fault: call, reason: s.reason})
	}
	if finding := r.finding(p, s.fault); finding != nil {
		if s.unfinished {
			finding.Problem = r.Name.Summary()
		}
		p.Reporter.Withhold(*finding, s.reason)
	}
}

func (r *Rule) finding(p *Pass, f *Fault) *rule.Finding {
	finding := f.finding(p, r.Steps)
	if finding != nil {
		finding.Problem, finding.Remedy = r.Word(f)
	}
	return finding
}
