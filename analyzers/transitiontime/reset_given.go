package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// appliedReset reports a stamped apply configuration or patch that is sent by a function which reads no stored condition on any path.
func (v *resets) appliedReset(s *slot) {
	if slices.ContainsFunc(s.outcomes, func(o *outcome) bool {
		return o.Tested(func(t *symexec.Term) bool { return t.Has(symexec.Listed | symexec.Rest) })
	}) {
		return
	}
	for _, o := range s.outcomes {
		for _, c := range o.changed() {
			if !c.Time.IsClock() || !o.isApplied() {
				continue
			}
			f, clock := v.newFault(resetOnMessage, s, o, c, nil).On(o.State), c.Time.Place()
			f.Cause, f.At, f.Sources = applied, clock.Own().Site(), []ir.Site{clock.Site()}
			f.Assumes |= symexec.AnyPhase
			f.Unless(check.BeingDeleted, v.Traits.Has(ir.Deletes))
			f.Add(check.Clock, clock)
			v.addReset(&reset{Fault: f, slot: s.slotKey, clock: clock, always: true})
		}
	}
}

// passedReset reports a setter that keeps the old time when nothing changed,
// and so has taken charge of it, but takes the caller's when a detail did.
func (v *resets) passedReset(s *slot, pairs []pair) {
	keeps := slices.ContainsFunc(s.outcomes, func(o *outcome) bool {
		return slices.ContainsFunc(o.after.Conditions, func(c symexec.Condition) bool {
			owner, _ := c.Time.Owner()
			return owner != nil && owner.InList() && o.Matched(o.SavedCondition(owner, &ir.Type{Shape: *s.shape}).Status)
		})
	})
	if !keeps {
		return
	}
	// A setter that keeps the time through a change unless it is given one leaves the choice to its caller.
	carries := slices.ContainsFunc(pairs, func(p pair) bool {
		return symexec.Same(p.old.Time, p.stored.Time) && !symexec.Same(p.old.Value.Base(), p.stored.Value.Base()) &&
			p.Equal(p.stored.Value.Base().Select(ir.TimeField), symexec.Zero)
	})
	if carries {
		return
	}
	var found []*reset
	for i := range pairs {
		p := &pairs[i]
		same := p.sameStatus()
		if same == nil || !v.isCallers(s, p.stored.Time) && !v.isUpdates(s, p) || !p.Matched(p.old.Type) {
			continue
		}
		triggers := p.triggers(same)
		if len(triggers) == 0 {
			if same.Differ(p.old.Time, p.stored.Time) || !check.IsSure(same, symexec.AnyConditions) {
				continue
			}
			// The caller's time wins whatever changed, so it is the caller's to get right.
			return
		}
		f := v.newFault(resetOnMessage, s, p.outcome, p.stored, p).On(same)
		f.Cause = passedTime
		if t := p.follow(p.stored, ir.TimeField); t.place(f) {
			f.Add(check.Test, p.wideTest())
			f.Add(check.Store, t.store.Place)
			found = append(found, &reset{Fault: f, slot: s.slotKey, triggers: triggers})
		}
	}
	for _, r := range found {
		v.addReset(r)
	}
}

// isUpdates reports whether a time comes from the updates that a function merges into the list before them, which it returns.
func (v *outcomes) isUpdates(s *slot, p *pair) bool {
	updates, _, given := p.stored.Time.Param()
	list, _, _ := p.old.Time.Param()
	return s.kind == returnedList && given && 0 <= list && list < updates && v.Params[updates].Type.IsValue(ir.List)
}

// unrestored reports a function that puts earlier times back into new conditions, but leaves one out for a detail.
func (v *resets) unrestored(s *slot) {
	for _, o := range s.outcomes {
		untouched := slices.DeleteFunc(slices.Clone(o.after.Conditions), func(c symexec.Condition) bool {
			// After a save the stored list holds what was edited too. One that was reworded where it lay is the old condition itself.
			reworded := c.Value.Base().InList() && (c.Value.Overrides(ir.ReasonField) || c.Value.Overrides(ir.MessageField))
			return reworded || !o.before.Holds(c.Value)
		})
		for _, p := range s.borrowedPairs(o, untouched, s.carriers) {
			if p.wideTest() == nil || !p.Equal(p.old.Status, p.stored.Status) || len(p.triggers(p.path)) == 0 {
				continue
			}
			if restore := s.restoreOfTheSame(&p); restore != nil {
				f := v.newFault(resetOnMessage, s, o, p.stored, &p).On(p.path)
				f.Cause, f.At, f.Anchor, f.Assumes = unrestored, restore.Place.Own().Site(), p.wideTest().Own().Site(), 0
				// Times are also put back for a comparison alone, so a caller that is in sight must store the result.
				f.Proof = max(f.Proof, check.UnlessGuarded)
				f.Add(check.Test, p.wideTest())
				v.addReset(&reset{Fault: f, slot: s.slotKey, triggers: p.triggers(p.path)})
			}
		}
	}
}

// restoreOfTheSame returns the write by which other paths give the condition of a pair the old time, if no detail differs on any of them.
func (s *slot) restoreOfTheSame(p *pair) (restore *symexec.Event) {
	for _, o := range s.outcomes {
		for _, c := range o.after.Conditions {
			if symexec.Same(c.Value.Base(), p.stored.Value.Base()) && symexec.Same(c.Time, p.old.Time) {
				if len(p.triggers(o.State)) > 0 {
					return nil
				}
				restore = o.follow(c, ir.TimeField).store
			}
		}
	}
	return restore
}
