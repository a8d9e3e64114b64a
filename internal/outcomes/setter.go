package outcomes

import (
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// An insertion is a condition that a path adds under a new type.
type insertion struct {
	*outcome
	stored machine.Condition
}

// judgeSetter finds the faults that show only between paths: a setter that
// treats the caller's time one way on insert and another way afterwards.
func (v *verdicts) judgeSetter(s *slot, pairs []pair) {
	var stamping, keeping []insertion
	for _, o := range s.outcomes {
		if o.before.Guard != nil || slices.ContainsFunc(o.before.Conditions, func(old machine.Condition) bool { return o.Matched(old.Type) }) ||
			slices.ContainsFunc(pairs, func(p pair) bool { return p.outcome == o }) {
			continue
		}
		for _, c := range o.changed() {
			if c.Time.IsClock() {
				stamping = append(stamping, insertion{o, c})
			} else if v.isCallers(s, c.Time) {
				keeping = append(keeping, insertion{o, c})
			}
		}
	}
	for i := range pairs {
		p := &pairs[i]
		if !p.Matched(p.old.Type) || p.echo {
			continue
		}
		if p.stored.Time.IsClock() && p.mayFlip() {
			v.callerTime(s, p, keeping)
		} else if v.isCallers(s, p.stored.Time) && !machine.Same(p.stored.Time, p.old.Time) {
			v.unsetTime(s, p, stamping, keeping)
		}
	}
	v.passedReset(s, pairs)
}

// isCallers reports whether a time is a parameter, or the time of a condition that is
// one. For an object's setter, that includes the elements of a variadic parameter.
func (v *verdicts) isCallers(s *slot, time *machine.Term) bool {
	owner, _ := time.Owner()
	index, _, ok := time.Param()
	if !ok || !time.IsSymbolic() || index >= len(v.m.Entry.Params)-v.m.Entry.Captured {
		return false
	}
	typ := v.m.Entry.Params[index].Type
	return owner == nil || typ.Is(code.Condition) || typ.IsValue(code.List) && s.kind == heldList
}

// isUpdates reports whether a time comes from the updates that a function merges into the list before them, which it returns.
func (v *verdicts) isUpdates(s *slot, p *pair) bool {
	updates, _, given := p.stored.Time.Param()
	list, _, _ := p.old.Time.Param()
	return s.kind == returnedList && given && 0 <= list && list < updates && v.m.Entry.Params[updates].Type.IsValue(code.List)
}

func (v *verdicts) callerTime(s *slot, p *pair, keeping []insertion) {
	for _, in := range keeping {
		if p.path.Suppose(in.stored.Time, machine.Zero, false).Suppose(in.stored.TimeField, machine.Zero, false) == nil ||
			!p.Equal(p.stored.Type, in.stored.Type) || !machine.Same(p.stored.Status, in.stored.Status) {
			continue
		}
		f := v.newFault(rule.CallerTime, s, p)
		t := p.follow(p.stored, code.TimeField)
		if !t.place(f) {
			return
		}
		f.Proof = fault.Certain
		if origin := t.origin(code.TimeField); origin != nil {
			f.At = origin.Own().Site()
		}
		f.Add(fault.Clock, p.stored.Time.Place())
		if kept := in.follow(in.stored, code.TimeField); kept.store != nil {
			f.Add(fault.Build, kept.store.Place)
		}
		v.faults.Add(f)
		return
	}
}

// unsetTime reports a setter that spares its callers the time on insert, yet stores theirs unchecked later.
func (v *verdicts) unsetTime(s *slot, p *pair, stamping, keeping []insertion) {
	mayBeZero := func(path *machine.State, time *machine.Term) bool {
		return path.Suppose(time, machine.Zero, true) != nil
	}
	time := p.stored.TimeField
	if owner, _ := time.Owner(); owner == nil || len(stamping) == 0 || s.shape.Partial() || !mayBeZero(p.path, time) || !mayBeZero(p.path, p.stored.Time) ||
		slices.ContainsFunc(keeping, func(in insertion) bool { return mayBeZero(in.State, time) && mayBeZero(in.State, p.stored.Time) }) {
		return
	}
	f := v.newFault(rule.MissingTime, s, p)
	f.Cause = fault.Passed
	if t := p.follow(p.stored, code.TimeField); t.place(f) {
		f.Add(fault.Clock, stamping[0].stored.Time.Place())
		f.Add(fault.Store, t.store.Place)
		v.faults.Add(f)
	}
}

// passedReset reports a setter that keeps the old time when nothing changed,
// and so has taken charge of it, but takes the caller's when a detail did.
func (v *verdicts) passedReset(s *slot, pairs []pair) {
	keeps := slices.ContainsFunc(s.outcomes, func(o *outcome) bool {
		return slices.ContainsFunc(o.after.Conditions, func(c machine.Condition) bool {
			owner, _ := c.Time.Owner()
			return owner != nil && owner.InList() && o.Matched(o.SavedCondition(owner, &code.Type{Shape: *s.shape}).Status)
		})
	})
	if !keeps {
		return
	}
	var found []*reset
	for i := range pairs {
		p := &pairs[i]
		same := p.sameStatus()
		if owner, _ := p.stored.Time.Owner(); same == nil || owner == nil || !v.isCallers(s, p.stored.Time) && !v.isUpdates(s, p) || !p.Matched(p.old.Type) {
			continue
		}
		triggers := p.triggers(same)
		if len(triggers) == 0 {
			if same.Differ(p.old.Time, p.stored.Time) {
				continue
			}
			// The caller's time wins whatever changed, so it is the caller's to get right.
			return
		}
		f := v.newFault(rule.ResetOnMessage, s, p)
		f.Cause = fault.Passed
		if t := p.follow(p.stored, code.TimeField); t.place(f) {
			f.Add(fault.Test, p.wideTest())
			f.Add(fault.Store, t.store.Place)
			found = append(found, &reset{Fault: f, slot: s, triggers: triggers})
		}
	}
	for _, r := range found {
		v.addReset(r)
	}
}
