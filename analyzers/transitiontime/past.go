package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// pair finds, for each condition that a path changed, the one that it was before.
func (v *outcomes) pair(s *slot) {
	partners := s.partners()
	s.carriers = partners
	for _, o := range s.outcomes {
		own := v.eligibleOwn(s, o, len(partners) > 0)
		s.pairs = append(s.pairs, own...)
		if len(own) == 0 && (o.before.Guard != nil || !s.looksUp(o)) {
			s.pairs = append(s.pairs, s.borrowedPairs(o, o.changed(), partners)...)
		}
		s.pairs = append(s.pairs, s.copyPairs(o, partners)...)
	}
}

// looksUp reports whether a path chose what to store by the types in the slot's own list.
func (s *slot) looksUp(o *outcome) bool {
	if s.kind != heldList && s.kind != bareList {
		return false
	}
	return slices.ContainsFunc(o.changed(), func(c symexec.Condition) bool {
		return !slices.ContainsFunc(o.before.Conditions, func(old symexec.Condition) bool { return symexec.Same(old.Status, c.Status) })
	})
}

// eligibleOwn returns the pairs in which the slot's own content is known to be the stored state, and files the others as new.
func (v *outcomes) eligibleOwn(s *slot, o *outcome, hasPartner bool) (pairs []pair) {
	for _, p := range o.ownPairs() {
		restated := p.stored.Value.Overrides(ir.StatusField) || p.stored.Value.Overrides(ir.ReasonField) ||
			p.stored.Value.Overrides(ir.MessageField) || !symexec.Same(p.stored.Value.Base(), p.old.Value.Base())
		twins, ok := p.consultsOthers(s.shape)
		switch {
		case !ok:
		case s.kind == givenOne:
			ok = !hasPartner && p.examined() && restated
		case p.before.Path != nil && p.ReadsRecords(p.before.Path) && (p.unread() || s.passesOver(&p)):
			// The function went through the records, and this may be a new one.
			ok = false
		case p.unread():
			ok = !hasPartner && o.before.HasPast() && (s.kind != returnedList || o.before.Value.IsSymbolic() || o.before.Guard != nil)
			if len(twins) > 0 {
				// The function did look, in an earlier read of the list.
				p.old, p.borrowed, twins = twins[0], true, twins[1:]
				p.path = supposeSameCondition(p.path, p.old, p.stored)
			}
		case !restated && len(twins) > 0 && s.kind == heldList:
			// Only the time is set, by a comparison with another list: that list is the past.
			if p.stored.Time.IsClock() && o.escape == nil {
				check.Facts[timekeeping](v.Package).learnRestamping(s)
			}
			p.old, p.borrowed, twins = twins[0], true, nil
			p.path = supposeSameCondition(p.path, p.old, p.stored)
		case !restated:
			// Stamping a list or records that are given as such, or a list that takes its times from another, prepares new conditions.
			ok = !hasPartner && s.kind == heldList && slices.Index(o.after.Path.Steps, ir.FirstStep) != 0
		}
		p.twins, p.isNew = twins, !ok
		if p.path != nil && ok {
			pairs = append(pairs, p)
		} else if p.path != nil {
			s.newPairs = append(s.newPairs, p)
		}
	}
	return pairs
}

// unread reports whether the old condition was replaced without a look at its type.
func (p *pair) unread() bool {
	return !p.borrowed && (p.before.Guard != nil || !p.Matched(p.old.Type) && !symexec.Same(p.old.Type, p.stored.Type) && p.old.Key == nil)
}

// consultsOthers applies what a path learnt from other lists of the same
// kind, any of which may be an earlier or later copy of this one. It
// reports false if one of them lacked the type, and returns those that had it.
func (p *pair) consultsOthers(shape *ir.Shape) (twins []symexec.Condition, ok bool) {
	typ := &ir.Type{Kind: ir.Condition, Shape: *shape}
	alike := func(t *symexec.Term) bool { return t.Type() == nil || t.Type().Shape.Name == shape.Name }
	lacking := p.Tested(func(t *symexec.Term) bool {
		owner, field := t.Owner()
		if kinds := t.Kinds(); len(kinds) > 0 && !p.kind().Among(kinds) || p.liesBeside(t) {
			return false
		}
		// A list that is handed in beside an object whose own condition was found holds updates, and is no copy.
		if t.Given() && t.Origin().Type().IsValue(ir.List) && p.before.Path != nil && p.before.Path.Kind != ir.AnyKind && p.Matched(p.old.Type) {
			return false
		}
		// Only a list that was read from an object's records can be a copy of one that lies in them.
		if p.before.Path != nil && p.before.Path.InRecord() && (!t.Has(symexec.Stored) || !t.LiesInRecord()) {
			return false
		}
		if field != ir.TypeField || symexec.Same(owner, p.old.Value.Base()) || !alike(owner) {
			return t.Has(symexec.Listed) && alike(t) && t.Type().IsValue(ir.List) && p.Equal(t, symexec.Zero)
		}
		// A condition that is being stored is no twin of the one that it replaces.
		if twin := p.SavedCondition(owner, typ); p.Equal(t, p.stored.Type) && !symexec.Same(twin.Status, p.stored.Status) {
			twins = append(twins, twin)
		}
		return owner.InList() && p.Differ(t, p.stored.Type)
	})
	return twins, !lacking
}

// liesBeside reports whether a value lies in another list of the status that is saved, and which is saved without the type. That is no copy of this one.
func (o *outcome) liesBeside(t *symexec.Term) bool {
	field := t.ListField()
	if !o.saved || field == "" || len(o.after.Path.Steps) == 0 {
		return false
	}
	own := o.after.Path.Steps
	sibling := append(slices.Clone(own[:len(own)-1]), field)
	return field != own[len(own)-1] && slices.ContainsFunc(o.Lists(o.save.Value), func(l symexec.List) bool {
		return slices.Equal(l.Path.Steps, sibling) && len(l.Conditions) == 0
	})
}

// copyPairs pairs a returned copy of a listed condition with its original.
// That shows no fault by itself, but lets a caller pass on its callee's.
func (s *slot) copyPairs(o *outcome, partners []*symexec.Term) []pair {
	if s.kind != returnedList && s.kind != returnedOne || len(partners) > 0 {
		return nil
	}
	var originals []*symexec.Term
	for _, c := range o.changed() {
		if base := c.Value.Base(); base.InList() {
			originals = append(originals, base)
		}
	}
	pairs := s.borrowedPairs(o, o.changed(), originals)
	for i := range pairs {
		pairs[i].evidence = true
	}
	return pairs
}

// partners returns the conditions from elsewhere that the function itself takes
// for the old versions of what it leaves in the slot: on some path it carries
// their time over to a status that is not theirs. Failing that, for a result,
// it is the one that some path passes on whole.
func (s *slot) partners() []*symexec.Term {
	var carried, passed []*symexec.Term
	add := func(to *[]*symexec.Term, t *symexec.Term) {
		if !slices.Contains(*to, t) {
			*to = append(*to, t)
		}
	}
	for _, o := range s.outcomes {
		for _, c := range o.after.Conditions {
			owner, field := c.Time.Owner()
			if field != ir.TimeField || s.kind != returnedList && o.before.Holds(owner) || o.liesBeside(owner) {
				continue
			}
			if statusOwner, _ := c.Status.Owner(); statusOwner == nil || !symexec.Same(statusOwner, owner) {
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
	return []*symexec.Term{slices.MinFunc(passed, func(a, b *symexec.Term) int {
		i, _, _ := a.Param()
		j, _, _ := b.Param()
		return i - j
	})}
}

// borrowedPairs pairs conditions with the partners that the path looked up.
func (s *slot) borrowedPairs(o *outcome, conditions []symexec.Condition, partners []*symexec.Term) (pairs []pair) {
	typ := &ir.Type{Kind: ir.Condition, Shape: *s.shape}
	for _, stored := range conditions {
		for _, partner := range partners {
			// An apply configuration takes its past from a condition of another Go type.
			old := o.SavedCondition(partner, typ)
			if own := partner.Type(); own.IsValue(ir.Condition) && s.shape.Partial() {
				old = o.SavedCondition(partner, own)
			}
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

// passesOver reports whether a path builds a condition without weighing the old one, which another path takes over with its time.
// A look-up that found the old one for another purpose does not show that the two lie in the same record.
func (s *slot) passesOver(p *pair) bool {
	weighed := p.Tested(func(t *symexec.Term) bool {
		return symexec.Same(t, p.old.Status) || symexec.Same(t, p.old.Reason) || symexec.Same(t, p.old.Message)
	})
	return !weighed && !p.stored.Value.Base().InList() && slices.ContainsFunc(s.outcomes, func(o *outcome) bool {
		return slices.ContainsFunc(o.changed(), func(c symexec.Condition) bool { return symexec.Same(c.Time, p.old.Time) })
	})
}
