package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

func equality(a, b *Term, isDecisive bool) *Term {
	if a.IsZero() || a.kind == constant && !b.IsZero() {
		a, b = b, a
	}
	switch {
	case a.hash == b.hash:
		return trueTerm
	case b.IsZero() && (a.kind == equal || a.kind == not || a.kind == every || a.kind == less):
		return negation(a)
	case b.IsZero() && a.kind == length:
		return equality(a.parts[0], Zero, false)
	case b.IsZero() && a.kind == sliceKind && len(a.parts) > 0:
		return equality(a.parts[0], Zero, false)
	}
	t := compound(equal, "", a, b)
	if isDecisive {
		t.traits |= decisive
	}
	return t
}

func negation(t *Term) *Term {
	switch t.kind {
	case zeroKind, constant:
		return boolean(t.IsZero())
	case not:
		return t.parts[0]
	}
	return compound(not, "", t)
}

func lessThan(a, b *Term) *Term {
	x, xKnown := a.integer()
	y, yKnown := b.integer()
	switch {
	case xKnown && yKnown:
		return boolean(x < y)
	case xKnown && x <= 0 && b.kind == length:
		if x < 0 {
			return trueTerm
		}
		return negation(equality(b, Zero, false))
	case yKnown && y == 1 && a.kind == length:
		return equality(a, Zero, false)
	}
	return compound(less, "", a, b)
}

// calculate folds an integer operation, or keeps it as a term if one operand is known. Otherwise it returns nil.
func calculate(operator string, a, b *Term) *Term {
	i, iKnown := a.integer()
	j, jKnown := b.integer()
	switch {
	case iKnown && jKnown:
		return integer(operators[operator](i, j))
	case iKnown && operator != "-" && operator != "&^":
		return compound(arithmetic, operator, b, a)
	case iKnown || jKnown:
		return compound(arithmetic, operator, a, b)
	}
	return nil
}

var operators = map[string]func(a, b int) int{
	"+":  func(a, b int) int { return a + b },
	"-":  func(a, b int) int { return a - b },
	"&":  func(a, b int) int { return a & b },
	"|":  func(a, b int) int { return a | b },
	"&^": func(a, b int) int { return a &^ b },
}

// decide calls then once for each way in which the path can settle a condition.
func (s *State) decide(test *Term, place *Place, then func(s *State, holds bool)) {
	switch test.kind {
	case not:
		s.decide(test.parts[0], place, func(s *State, holds bool) { then(s, !holds) })
	case every:
		s.decideAll(test.parts, place, then)
	case equal:
		s.fork(constraint{a: test.parts[0], b: test.parts[1], onConditions: test.Has(decisive)}, place, then)
	default:
		s.fork(constraint{a: test, b: Zero}, place, func(s *State, zero bool) { then(s, !zero) })
	}
}

func (s *State) decideAll(tests []*Term, place *Place, then func(*State, bool)) {
	if len(tests) == 0 {
		then(s, true)
		return
	}
	s.decide(tests[0], place, func(s *State, holds bool) {
		if holds {
			s.decideAll(tests[1:], place, then)
		} else {
			then(s, false)
		}
	})
}

func (s *State) fork(a constraint, place *Place, then func(s *State, equal bool)) {
	if known := s.relate(a.a, a.b); known != undecided {
		then(s, known == equals)
		return
	}
	a.onConditions = a.a.aboutConditions() || a.b.aboutConditions() || a.onConditions && !a.a.Has(Rest) && !a.b.Has(Rest)
	other := s.Clone()
	other.test(a, place)
	if a.onConditions {
		other.record(&Event{Kind: Test, Place: place, Value: a.a, Other: a.b})
	}
	a.equal = true
	s.test(a, place)
	then(s, true)
	then(other, false)
}

func (t *Term) aboutConditions() bool {
	if t.Has(Rest) {
		return false
	}
	return t.kind == selected && (ir.IsRole(t.name) || t.typ.HoldsRecords() && t.Has(Stored) || t.Has(Listed) && !t.Has(OpaqueResult)) || t.kind == symbol && t.Has(Listed) && !t.Has(OpaqueResult)
}

// testsConditions reports whether a term is a test of conditions on which no path has branched yet.
func (t *Term) testsConditions() bool {
	return t.kind >= equal && t.kind <= every && slices.ContainsFunc(t.parts, func(part *Term) bool { return part.aboutConditions() || part.testsConditions() })
}
