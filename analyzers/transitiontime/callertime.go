package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const callerTime rule.Name = "caller-time"

var _ = rules.Add(check.Rule{
	Name: callerTime,
	Watch: eachSlot(func(v *outcomes, s *slot) {
		stamping, keeping := v.insertions(s)
		for i := range s.pairs {
			if p := &s.pairs[i]; len(keeping) > 0 && p.stored.Time.IsClock() && p.updates() && p.mayFlip() && !v.isDefault(s, p, stamping) {
				v.callerTime(s, p, keeping)
			}
		}
	}),
	Word: func(*check.Fault) (string, string) {
		return "the caller's LastTransitionTime is kept for a new condition but discarded on a transition", "use it there too, unless it is zero"
	},
	Steps: map[check.Role]string{check.Clock: "the time is read here", check.Build: "a new condition keeps the caller's time here"},
})

func (v *outcomes) callerTime(s *slot, p *pair, keeping []insertion) {
	for _, in := range keeping {
		if in.foundElsewhere() || p.path.Suppose(in.stored.Time, symexec.Zero, false).Suppose(in.stored.TimeField, symexec.Zero, false) == nil ||
			!p.Equal(p.stored.Type, in.stored.Type) || !symexec.Same(p.stored.Status, in.stored.Status) {
			continue
		}
		f := v.newFault(callerTime, s, p.outcome, p.stored, p).On(p.flipped())
		t := p.follow(p.stored, ir.TimeField)
		if !t.place(f) {
			return
		}
		f.Proof = check.Certain
		if origin := t.origin(ir.TimeField); origin != nil {
			f.At = origin.Own().Site()
		}
		f.Add(check.Clock, p.stored.Time.Place())
		if kept := in.follow(in.stored, ir.TimeField); kept.store != nil {
			f.Add(check.Build, kept.store.Place)
		}
		v.Report(f)
		return
	}
}

// isDefault reports whether a transition's time is the one that a new condition gets for want of the caller's, after the same test.
func (v *outcomes) isDefault(s *slot, p *pair, stamping []insertion) bool {
	return slices.ContainsFunc(stamping, func(in insertion) bool { return symexec.Same(in.stored.Time, p.stored.Time) }) &&
		p.Tested(func(t *symexec.Term) bool {
			_, field := t.Owner()
			return field == ir.TimeField && v.isCallers(s, t)
		})
}

// foundElsewhere reports whether the path has found the Status in another copy of the list, so that the condition is not new.
func (in insertion) foundElsewhere() bool {
	return in.Tested(func(t *symexec.Term) bool {
		owner, field := t.Owner()
		return field == ir.StatusField && owner.InList() && !symexec.Same(t, in.stored.Status) && in.Equal(t, in.stored.Status)
	})
}
