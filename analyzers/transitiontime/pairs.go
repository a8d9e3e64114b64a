package transitiontime

import (
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// A pair is a condition as it is stored and as it was, on a path that supposes both to be there.
type pair struct {
	*outcome
	path        *symexec.State
	old, stored symexec.Condition
	// borrowed is set when the old version is not from the slot itself.
	borrowed bool
	// twins holds what the path found under the same type in other lists.
	twins []symexec.Condition
	// evidence is set when nothing shows that the function is in charge of the time.
	evidence bool
	// isNew is set when the condition may rather be a new one that is being prepared.
	isNew bool
}

// changed returns the conditions of an outcome that were not there before.
func (o *outcome) changed() []symexec.Condition {
	var changed []symexec.Condition
	for _, c := range o.after.Conditions {
		if !o.before.Holds(c.Value) && !c.Value.IsZero() {
			changed = append(changed, c)
		}
	}
	return changed
}

// ownPairs pairs each changed condition with the one of its type that the slot held.
func (o *outcome) ownPairs() (pairs []pair) {
	for _, stored := range o.changed() {
		for _, old := range o.before.Conditions {
			// An old condition that is still there has not been replaced, whatever else is wrong.
			isEditedOld := func(c symexec.Condition) bool {
				return old.Value.InList() && symexec.Same(c.Value.Base(), old.Value) && !symexec.Same(c.Value, stored.Value)
			}
			if o.after.Holds(old.Value) || slices.ContainsFunc(o.after.Conditions, isEditedOld) {
				continue
			}
			// To fill in the time that a copy of a stored condition lacks is no reset.
			if base := stored.Value.Base(); base.InList() && len(base.Kinds()) > 0 && o.Equal(base.Select(ir.TimeField), symexec.Zero) {
				continue
			}
			// The server holds no metav1.Condition without a Reason.
			if o.after.Path != nil && o.after.Path.Shape.Standard && old.Reason.IsSymbolic() && o.Equal(old.Reason, symexec.Zero) {
				continue
			}
			if path := supposeSameCondition(o.State, old, stored); path != nil {
				pairs = append(pairs, pair{outcome: o, path: path, old: old, stored: stored})
			}
		}
	}
	return pairs
}

// supposeSameCondition supposes that stored is a later version of old, and that old is complete.
// "Whatever was overwritten" would be the wrong test: a condition that was removed as one type is not the past of another.
func supposeSameCondition(path *symexec.State, old, stored symexec.Condition) *symexec.State {
	a, b := old.Type, stored.Type
	if old.Key != nil && stored.Key != nil {
		a, b = old.Key, stored.Key
	}
	if path.Matched(a) && !path.Equal(a, b) || !path.Matched(a) && path.KeyedApart(old) {
		return nil
	}
	absent := func(field *symexec.Term) bool { return !path.MayReach(field) || path.Equal(field, symexec.Zero) }
	if path.Differ(a, b) || !path.MayReach(stored.Status) || absent(old.Status) || absent(old.Time) {
		return nil
	}
	return path.Suppose(a, b, true)
}

// complete returns the fields without which the server would not hold the old condition.
func (p *pair) complete() []*symexec.Term {
	fields := []*symexec.Term{p.old.Status, p.old.Time}
	if p.after.Path != nil && p.after.Path.Shape.Standard {
		fields = append(fields, p.old.Type, p.old.Reason)
	}
	return fields
}

// sameStatus returns the path on which Status does not change, or nil.
func (p *pair) sameStatus() *symexec.State {
	if symexec.Same(p.old.Time, p.stored.Time) {
		return nil
	}
	// The trace still has a test that a merge has dropped from the constraints.
	for e := range p.Trace() {
		if e.Kind == symexec.Test && (symexec.Same(e.Value, p.old.Status) && symexec.Same(e.Other, p.stored.Status) || symexec.Same(e.Other, p.old.Status) && symexec.Same(e.Value, p.stored.Status)) {
			return nil
		}
	}
	same := p.path.Suppose(p.old.Status, p.stored.Status, true)
	for _, twin := range p.twins {
		same = same.Suppose(twin.Status, p.stored.Status, true)
	}
	return same
}

func (p *pair) mayFlip() bool {
	return !p.stored.Status.IsZero() && p.flipped() != nil
}

// flipped returns the path on which Status changes, or nil.
func (p *pair) flipped() *symexec.State { return p.path.Suppose(p.old.Status, p.stored.Status, false) }

func (p *pair) isStale() bool { return symexec.Same(p.old.Time, p.stored.Time) && p.mayFlip() }

// triggers returns the fields that must differ for the path to be taken with an unchanged Status.
func (p *pair) triggers(same *symexec.State) (fields []string) {
	add := func(field string) {
		if label := ir.RoleLabel(field); !slices.Contains(fields, label) {
			fields = append(fields, label)
		}
	}
	// A path that needs the old Reason to be some other value, such as an empty one, is not taken again.
	if same.Differ(p.old.Reason, p.stored.Reason) || same.Matched(p.old.Reason) && !same.Equal(p.old.Reason, p.stored.Reason) {
		add(ir.ReasonField)
	}
	if same.Differ(p.old.Message, p.stored.Message) {
		add(ir.MessageField)
	}
	for _, field := range same.ShownToDiffer(p.old.Value.Base()) {
		if field != ir.TypeField && field != ir.StatusField && field != ir.TimeField {
			add(field)
		}
	}
	return fields
}

// differsInDetail reports whether the path has found the old condition to differ from the very one that it leaves.
func (p *pair) differsInDetail(same *symexec.State) bool {
	return slices.ContainsFunc(same.ShownToDiffer(p.old.Value.Base()), func(field string) bool {
		return field != ir.TimeField && same.Differ(p.old.Value.Select(field), p.stored.Value.Select(field))
	})
}

// needsOtherReason reports whether the path is taken for one stored Reason alone, and leaves another.
func (p *pair) needsOtherReason() bool {
	_, known := p.path.Resolve(p.old.Reason).Literal()
	return known && p.old.Reason.IsSymbolic() && p.path.Differ(p.old.Reason, p.stored.Reason)
}

// examined reports whether the path has tested any field of the old condition but its Type.
func (p *pair) examined() bool {
	return p.Tested(func(t *symexec.Term) bool {
		owner, field := t.Owner()
		return owner != nil && symexec.Same(owner, p.old.Value) && field != ir.TypeField
	})
}
