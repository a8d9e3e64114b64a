package outcomes

import (
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/machine"
)

// A pair is a condition as it is stored and as it was, on a path that supposes both to be there.
type pair struct {
	*outcome
	path        *machine.State
	old, stored machine.Condition
	// borrowed is set when the old version is not from the slot itself.
	borrowed bool
	// twins holds what the path found under the same type in other lists.
	twins []machine.Condition
	// echo is set when nothing shows that the function is in charge of the time.
	echo bool
}

// changed returns the conditions of an outcome that were not there before.
func (o *outcome) changed() []machine.Condition {
	var changed []machine.Condition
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
			if o.after.Holds(old.Value) {
				continue
			}
			// The server holds no metav1.Condition without a Reason.
			if o.after.Path != nil && o.after.Path.Shape.Standard && old.Reason.IsSymbolic() && o.Equal(old.Reason, machine.Zero) {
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
func supposeSameCondition(path *machine.State, old, stored machine.Condition) *machine.State {
	a, b := old.Type, stored.Type
	if old.Key != nil && stored.Key != nil {
		a, b = old.Key, stored.Key
	}
	if path.Matched(a) && !path.Equal(a, b) || b.Has(machine.Doubtful) || !path.Matched(a) && path.KeyedApart(old) {
		return nil
	}
	absent := func(field *machine.Term) bool { return !path.MayReach(field) || path.Equal(field, machine.Zero) }
	if path.Differ(a, b) || !path.MayReach(stored.Status) || absent(old.Status) || absent(old.Time) {
		return nil
	}
	return path.Suppose(a, b, true)
}

// partners returns the conditions from elsewhere that the function itself takes
// for the old versions of what it leaves in the slot: on some path it carries
// their time over to a status that is not theirs. Failing that, for a result,
// it is the one that some path passes on whole.
func (s *slot) partners() []*machine.Term {
	var carried, passed []*machine.Term
	add := func(to *[]*machine.Term, t *machine.Term) {
		if !slices.Contains(*to, t) {
			*to = append(*to, t)
		}
	}
	for _, o := range s.outcomes {
		for _, c := range o.after.Conditions {
			owner, field := c.Time.Owner()
			if field != code.TimeField || s.kind != returnedList && o.before.Holds(owner) {
				continue
			}
			if statusOwner, _ := c.Status.Owner(); statusOwner == nil || !machine.Same(statusOwner, owner) {
				add(&carried, owner)
			} else if (s.kind == returnedList || s.kind == returnedOne) && owner.InList() {
				add(&passed, owner)
			}
		}
	}
	if len(carried) > 0 || len(passed) == 0 {
		return carried
	}
	// Of a stored list and a list of updates, the stored one comes first.
	return []*machine.Term{slices.MinFunc(passed, func(a, b *machine.Term) int {
		i, _, _ := a.Param()
		j, _, _ := b.Param()
		return i - j
	})}
}

// borrowedPairs pairs each changed condition with the partners that the path looked up.
func (s *slot) borrowedPairs(o *outcome, partners []*machine.Term) (pairs []pair) {
	typ := &code.Type{Kind: code.Condition, Shape: *s.shape}
	for _, stored := range o.changed() {
		for _, partner := range partners {
			old := o.SavedCondition(partner, typ)
			if partner.InList() && !o.Equal(old.Type, stored.Type) || !s.kind.single() && o.after.Holds(partner) {
				continue
			}
			if path := supposeSameCondition(o.State, old, stored); path != nil {
				pairs = append(pairs, pair{outcome: o, path: path, old: old, stored: stored, borrowed: true})
			}
		}
	}
	return pairs
}

// sameStatus returns the path on which Status does not change, or nil.
func (p *pair) sameStatus() *machine.State {
	if p.stored.Status.Has(machine.Doubtful) || machine.Same(p.old.Time, p.stored.Time) {
		return nil
	}
	same := p.path.Suppose(p.old.Status, p.stored.Status, true)
	for _, twin := range p.twins {
		same = same.Suppose(twin.Status, p.stored.Status, true)
	}
	return same
}

func (p *pair) mayFlip() bool {
	return !p.stored.Status.IsZero() && !p.stored.Status.Has(machine.Doubtful) && !p.path.Equal(p.old.Status, p.stored.Status)
}

func (p *pair) isStale() bool { return machine.Same(p.old.Time, p.stored.Time) && p.mayFlip() }

// triggers returns the fields that must differ for the path to be taken with an unchanged Status.
func (p *pair) triggers(same *machine.State) (fields []string) {
	add := func(field string) {
		if label := code.RoleLabel(field); !slices.Contains(fields, label) {
			fields = append(fields, label)
		}
	}
	if same.Differ(p.old.Reason, p.stored.Reason) {
		add(code.ReasonField)
	}
	if same.Differ(p.old.Message, p.stored.Message) {
		add(code.MessageField)
	}
	for _, field := range same.ShownToDiffer(p.old.Value.Base()) {
		if field != code.TypeField && field != code.StatusField && field != code.TimeField {
			add(field)
		}
	}
	return fields
}

// examined reports whether the path has tested any field of the old condition but its Type.
func (p *pair) examined() bool {
	return p.Tested(func(t *machine.Term) bool {
		owner, field := t.Owner()
		return owner != nil && machine.Same(owner, p.old.Value) && field != code.TypeField
	})
}
