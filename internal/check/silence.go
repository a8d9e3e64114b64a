package check

import (
	"fmt"
	"slices"

	"example.com/condlint/internal/ir"
)

// A silence is a fault that a rule raised and that is not reported.
type silence struct {
	fault  *Fault
	reason string
	// unfinished is set if the rule may have dropped the fault before it knew all that its wording needs.
	unfinished bool
}

// noteSilence keeps the reason for a silence. Only a run with a Question pays for wording it.
func (p *Package) noteSilence(f *Fault, word func() string) {
	if p.engine.Policy.Question == nil {
		return
	}
	reason := word()
	if !slices.ContainsFunc(p.result.silenced, func(s silence) bool { return s.fault.At == f.At && s.fault.Rule == f.Rule && s.reason == reason }) {
		kept := *f
		kept.release()
		p.result.silenced = append(p.result.silenced, silence{&kept, reason, len(f.exceptions) > 0 || len(f.paths) > 0})
	}
}

func (p *Package) noteExcused(f *Fault) {
	for _, e := range f.exceptions {
		p.noteSilence(f, func() string { return fmt.Sprintf("exception %s: %s", e, Exceptions[e]) })
	}
}

// blame says which callee has the fault that its caller is not reported for.
func (e recurrence) blame() string {
	callee, at := e.culprit.Frame.Func, e.culprit.Site()
	if e.cause != nil {
		at = e.cause.At
	} else if setter := e.fault.Setter; setter != nil && setter.Frame.Func == callee {
		at = setter.Site()
	}
	if callee.Traits.Has(ir.Dependency) {
		return fmt.Sprintf("the fault lies in a dependency, in %s.%s at %s:%d", callee.Package, callee.Label, at.File, at.Line)
	}
	return fmt.Sprintf("it is reported in the callee %s at %s:%d", callee.Label, at.File, at.Line)
}
