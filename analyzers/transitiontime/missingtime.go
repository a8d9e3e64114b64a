package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const missingTime rule.Name = "missing-time"

// refused is the cause of a missing time that the API server requires.
const refused check.Cause = "refused"

var _ = rules.Add(check.Rule{
	Name: missingTime,
	Watch: eachSlot(func(v *outcomes, s *slot) {
		for _, o := range s.outcomes {
			v.missing(s, o)
		}
		stamping, keeping := v.insertions(s)
		for i := range s.pairs {
			if p := &s.pairs[i]; len(stamping) > 0 && p.updates() && v.isCallers(s, p.stored.Time) && !symexec.Same(p.stored.Time, p.old.Time) {
				v.unsetTime(s, p, stamping, keeping)
			}
		}
	}),
	Review: excuseDelegated,
	Word: func(f *check.Fault) (string, string) {
		switch f.Cause {
		case passedTime:
			return "an existing condition takes the caller's LastTransitionTime, which may be zero, though a new one is stamped", "stamp this one too"
		case refused:
			return "a condition is stored with no LastTransitionTime, so the API server refuses the whole status write", "set the time, or use meta.SetStatusCondition"
		}
		return "a condition is stored with no LastTransitionTime", "set the time when it is added and whenever Status changes"
	},
	Steps: map[check.Role]string{check.Clock: "a new condition gets its time here", check.Build: "the condition is built here", check.Store: "it is stored here"},
})

func (v *outcomes) missing(s *slot, o *outcome) {
	required := s.shape.Standard || s.shape.Name == model.StandardConfigurationName
	if s.kind != heldList && s.kind != bareList || (s.shape.Partial() || !o.before.HasPast() || !o.MayReach(o.before.Value)) && (!o.saved || !required) {
		return
	}
	for _, c := range o.changed() {
		// A time that is blanked and nothing else is blanked for a comparison.
		if !c.Time.IsZero() || o.Equal(c.Status, symexec.Zero) || !c.Value.Overrides(ir.StatusField) {
			continue
		}
		f := v.newFault(missingTime, s, o, c, nil).On(o.State)
		f.Unless(check.ServerStamps, s.shape.Defaulted())
		f.Unless(check.StagedList, o.after.Path.Staged && !o.saved)
		if s.kind == bareList {
			f.Proof = check.CallerEvidence
		}
		if t := o.follow(c, ir.StatusField); t.place(f) {
			f.Add(check.Build, t.origin(ir.StatusField))
			f.Add(check.Store, t.store.Place)
			if required && !o.after.Path.Lenient {
				f.Cause = refused
			}
			v.reportUnstamped(f)
		}
	}
}

// unsetTime reports a setter that spares its callers the time on insert, yet stores theirs unchecked later.
func (v *outcomes) unsetTime(s *slot, p *pair, stamping, keeping []insertion) {
	mayBeZero := func(path *symexec.State, time *symexec.Term) bool {
		return path.Suppose(time, symexec.Zero, true) != nil
	}
	time := p.stored.TimeField
	if owner, _ := time.Owner(); owner == nil || s.shape.Partial() || !mayBeZero(p.path, time) || !mayBeZero(p.path, p.stored.Time) ||
		slices.ContainsFunc(keeping, func(in insertion) bool { return mayBeZero(in.State, time) && mayBeZero(in.State, p.stored.Time) }) {
		return
	}
	f := v.newFault(missingTime, s, p.outcome, p.stored, p).On(p.path)
	f.Cause = passedTime
	if t := p.follow(p.stored, ir.TimeField); t.place(f) {
		f.Add(check.Clock, stamping[0].stored.Time.Place())
		f.Add(check.Store, t.store.Place)
		v.reportUnstamped(f)
	}
}
