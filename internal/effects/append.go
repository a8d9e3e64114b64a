package effects

import (
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// blindAppend checks whether a stored list can now hold two conditions of one type.
func (w *Watcher) blindAppend(s *machine.State, object *machine.Term) {
	if s.Marked(machine.Forgot|machine.Presumed) || w.m.Entry.Traits.Has(code.Builder) {
		return
	}
	for before, after := range s.Changes(object) {
		if after.Path.Keying == code.Unkeyed || after.Path.Map || !before.HasPast() {
			continue
		}
		for _, added := range after.Conditions {
			// What comes out of another list is being converted or merged, and that list may have been sifted.
			if before.Holds(added.Value) || added.Type.Has(machine.Listed|machine.Doubtful) && added.Value.Base().InList() || added.Type.Has(machine.Doubtful) {
				continue
			}
			for _, old := range before.Conditions {
				if after.Holds(old.Value) && s.MayReach(old.Value) && duplicates(s, old, added, &after.Path.Shape) {
					w.reportAppend(s, &after, added)
				}
			}
		}
	}
}

func duplicates(s *machine.State, old, added machine.Condition, shape *code.Shape) bool {
	if owner, _ := added.Type.Owner(); owner != nil && owner.InList() || !old.Value.IsSymbolic() || s.Uncertain() || s.GuardedByProxy() || s.KeyedApart(old) {
		return false
	}
	if !s.Matched(old.Type) {
		// A type that is given may be, by the function's contract, the one that was looked for.
		if _, literal := added.Type.Literal(); !literal && s.Tested(func(t *machine.Term) bool { return machine.Same(t, old.Type) }) {
			return false
		}
		return s.Suppose(old.Type, added.Type, true) != nil && !s.Tested(func(t *machine.Term) bool {
			// The look-up may have been made in a copy of the object.
			owner, field := t.Owner()
			return field == code.TypeField && owner.InList() && !machine.Same(owner, old.Value) ||
				t.Type().IsValue(code.List) && s.Equal(t, machine.Zero)
		})
	}
	// "Unless it is already True" guards a condition that is only ever True, such as a Job's Complete.
	status, _ := added.Status.Literal()
	return s.Equal(old.Type, added.Type) && (shape.Standard || status != "True" || !s.Differ(old.Status, added.Status))
}

func (w *Watcher) reportAppend(s *machine.State, list *machine.List, added machine.Condition) {
	var grow *machine.Event
	for e := range s.Trail() {
		if e.Kind == machine.Write && e.Value.Appended() && s.At(e).Lists(e.Value)[0].Holds(added.Value) && (grow == nil || e.Addr.Root().Type().Is(code.Holder)) {
			grow = e
		}
	}
	if grow == nil {
		return
	}
	f := &fault.Fault{Rule: rule.BlindAppend, At: grow.Place.Own().Site(), Subject: list.Path.Label, Proof: fault.UnlessGuarded}
	if list.Path.Keying == code.Undeclared {
		// Whether this list is keyed is known only once the whole package has run.
		f.Shape = list.Path.Shape.Name
	}
	f.Add(fault.Write, grow.Value.Place())
	f.Pass(grow.Place)
	w.faults.Add(f)
}

// overwritten checks a list that is assigned over another: if both grew from
// the stored one, each on its own, what was added to the other is lost.
func (w *Watcher) overwritten(s *machine.State, e *machine.Event) {
	if e.Kind != machine.Write || !e.Value.Appended() || !e.Other.Appended() || !e.Addr.Root().Type().Is(code.Holder) ||
		e.Addr.Root().IsCell() && !e.Addr.Root().Type().Object || s.Marked(machine.Forgot) {
		return
	}
	if stem := e.Value.Stem(); !stem.IsSymbolic() || !machine.Same(stem, e.Other.Stem()) || e.Value.GrewFrom(e.Other) {
		return
	}
	kept, dropped := s.Lists(e.Value)[0], s.Lists(e.Other)[0].Conditions
	added := dropped[len(dropped)-1]
	if slices.ContainsFunc(kept.Conditions, func(c machine.Condition) bool { return !s.Differ(c.Type, added.Type) }) {
		return
	}
	f := &fault.Fault{Rule: rule.LostAppend, Cause: fault.Rebuilt, At: e.Place.Own().Site()}
	f.AddSite(fault.Write, e.Other.Place().Own().Site())
	f.Pass(e.Place)
	w.faults.Add(f)
}
