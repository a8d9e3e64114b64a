package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// compare takes a deep comparison.
func (x *operation) compare(s *State, a, b *Term) {
	typ := firstType(a, b)
	switch {
	case typ == nil:
		x.yield(s, x.opaque(a, b))
	case typ.Kind == ir.Condition && (a.IsZero() || b.IsZero()) && typ.Pointer:
		x.yield(s, boolean(a.IsZero() && b.IsZero()))
	case typ.Kind == ir.Condition:
		if a.typ.IsPointer(ir.Condition) {
			a = x.readThrough(s, a)
		}
		if b.typ.IsPointer(ir.Condition) {
			b = x.readThrough(s, b)
		}
		x.yield(s, x.conditionsEqual(s, a, b, typ.Shape))
	default:
		result := x.listsEqual(s, a.mark(typ), b.mark(typ), typ)
		x.notify(s, &Event{Kind: Compare, Place: x.Place, Value: a, Other: b, Addr: result})
		x.yield(s, result)
	}
}

func (x *operation) readThrough(s *State, pointer *Term) *Term {
	value := s.memory.load(pointer)
	if pointer.LookUp() != nil {
		x.notify(s, &Event{Kind: Read, Place: x.Place, Addr: pointer, Value: value})
	}
	return value
}

// listsEqual is false where the lists are known to differ, and otherwise
// depends on their elements and, for a holder, on its other fields.
func (x *operation) listsEqual(s *State, a, b *Term, typ *ir.Type) *Term {
	var tests []*Term
	for i := range typ.Lists {
		path := &typ.Lists[i]
		left, right := s.list(s.memory, a, path), s.list(s.memory, b, path)
		if left.SameElements(&right) {
			continue
		}
		for _, side := range []*List{&left, &right} {
			if side.Guard != nil && len(left.Conditions)*len(right.Conditions) == 0 {
				tests, side.Conditions = append(tests, equality(side.Guard, Zero, false)), nil
			} else if side.Guard != nil {
				tests = append(tests, negation(equality(side.Guard, Zero, false)))
			}
		}
		if len(left.Conditions) != len(right.Conditions) {
			return Zero
		}
		for j := range left.Conditions {
			tests = append(tests, x.conditionsEqual(s, left.Conditions[j].Value, right.Conditions[j].Value, path.Shape))
		}
	}
	if typ.Kind == ir.Holder || s.pass.writesRest {
		tests = append(tests, x.make(symbol, 0))
	}
	return conjunction(tests)
}

// conditionsEqual compares field by field. Two times that were read or given
// apart are taken to differ, as they all but always do.
func (x *operation) conditionsEqual(s *State, a, b *Term, shape ir.Shape) *Term {
	left, right := s.memory.condition(a, &shape), s.memory.condition(b, &shape)
	if shape.Timed && !x.Instr.Flags.Has(ir.IgnoreTime) && !s.Equal(left.Time, right.Time) {
		return Zero
	}
	var tests []*Term
	test := func(field string, a, b *Term) {
		if !x.Instr.Ignores(field) {
			tests = append(tests, equality(a, b, field == ir.TypeField || field == ir.StatusField))
		}
	}
	test(ir.TypeField, left.Type, right.Type)
	test(ir.StatusField, left.Status, right.Status)
	test(ir.ReasonField, left.Reason, right.Reason)
	test(ir.MessageField, left.Message, right.Message)
	if shape.Standard {
		test(ir.GenerationField, left.Generation, right.Generation)
	}
	for _, f := range slices.Concat(a.fields, b.fields) {
		if !ir.IsRole(f.name) {
			test(f.name, a.get(f.name), b.get(f.name))
		}
	}
	return conjunction(tests)
}

func conjunction(tests []*Term) *Term {
	tests = slices.DeleteFunc(tests, func(t *Term) bool { return t == trueTerm })
	switch {
	case slices.ContainsFunc(tests, (*Term).IsZero):
		return Zero
	case len(tests) == 0:
		return trueTerm
	case len(tests) == 1:
		return tests[0]
	}
	return compound(every, "", tests...)
}

// Refuted reports whether the path has shown the outcome of a comparison to be false.
func (s *State) Refuted(outcome *Term) bool {
	possible := false
	s.Freeze().decide(outcome, nil, func(_ *State, holds bool) { possible = possible || holds })
	return !possible
}
