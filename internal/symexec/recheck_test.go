package symexec

import (
	"testing"

	"example.com/condlint/internal/ir"
)

// An answer is what Recheck says: one of these two, or the cause of its doubt.
type answer = Cause

const (
	sure    answer = "sure"
	refuted answer = "refuted"
)

func ask(q Question, paths []*State) answer {
	switch possible, doubt := Recheck(&q, paths...); {
	case !possible:
		return refuted
	case doubt != nil:
		return doubt.Cause
	}
	return sure
}

// want fails too if the search itself has ruled the paths out, since the recheck is then not put to the test.
func want(t *testing.T, q Question, paths []*State, wanted answer) {
	t.Helper()
	if len(paths) == 0 {
		t.Fatal("no path is left to recheck")
	}
	if got := ask(q, paths); got != wanted {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

func TestForgottenDisjunction(t *testing.T) {
	b, paths := newBench(0)
	vent, seal := b.input(0), b.input(0)
	paths = b.requireAll(paths, anyOf(vent, seal), negation(vent))
	want(t, Question{}, b.requireAll(paths, seal), sure)
	want(t, Question{}, b.requireAll(paths, negation(seal)), refuted)
}

func TestFlagThatMirrorsATest(t *testing.T) {
	b, paths := newBench(2)
	hot := b.input(0)
	paths = b.assignIf(paths, fixed(hot), 0, fixed(trueTerm))
	paths = b.assignIf(paths, register(0), 1, fixed(trueTerm))
	for r := range ir.Reg(2) {
		flagged := b.require(paths, register(r))
		want(t, Question{}, b.requireAll(flagged, hot), sure)
		want(t, Question{}, b.requireAll(flagged, negation(hot)), refuted)
	}
}

func TestCountOfBranches(t *testing.T) {
	b, paths := newBench(1)
	for range 3 {
		paths = b.assignIf(paths, fixed(b.input(0)), 0, func(s *State) *Term { return calculate("+", s.reg(0), integer(1)) })
	}
	for n, wanted := range []answer{sure, sure, sure, sure, refuted} {
		want(t, Question{}, b.require(paths, func(s *State) *Term { return is(s.reg(0), integer(n)) }), wanted)
	}
}

func TestOneSideOfAJoinHoldsForAllItsValues(t *testing.T) {
	b, paths := newBench(2)
	then, otherwise := branch(paths, fixed(b.input(0)), &Place{})
	then[0].regs[0], otherwise[0].regs[1] = trueTerm, trueTerm
	paths = b.require(b.merge(append(then, otherwise...), b.live), register(0))
	want(t, Question{}, paths, sure)
	want(t, Question{}, b.require(paths, register(1)), refuted)
}

func TestIntegers(t *testing.T) {
	b, paths := newBench(0)
	x, y, z, list := b.input(0), b.input(0), b.input(0), b.input(0)
	below := func(t *Term, n int) *Term { return lessThan(t, integer(n)) }
	above := func(t *Term, n int) *Term { return lessThan(integer(n), t) }
	isNot := func(t *Term, n int) *Term { return negation(is(t, integer(n))) }
	bits := func(mask int) *Term { return calculate("&", x, integer(mask)) }
	// Each row's tests can hold together with the first of its last two, and not with the second.
	for name, tests := range map[string][]*Term{
		"bounds":              {above(x, 4), below(x, 6), below(x, 5)},
		"negative bounds":     {below(x, -2), above(x, -4), above(x, -3)},
		"negated bounds":      {negation(below(x, 5)), negation(above(x, 5)), negation(above(x, 4))},
		"an offset":           {above(calculate("-", x, integer(2)), 4), below(x, 8), below(x, 7)},
		"a value":             {is(x, integer(5)), above(x, 4), above(x, 5)},
		"holes":               {above(x, 1), below(x, 4), isNot(x, 2), isNot(x, 4), isNot(x, 3)},
		"a cycle":             {lessThan(x, y), lessThan(y, z), lessThan(x, z), lessThan(z, x)},
		"equal terms":         {is(x, y), above(x, 3), below(y, 5), below(y, 4)},
		"a length":            {below(calculate("+", lengthOf(list), integer(2)), 3), below(calculate("+", lengthOf(list), integer(2)), 2)},
		"an empty list":       {above(lengthOf(list), 2), list, negation(list)},
		"a clear bit":         {is(bits(3), Zero), bits(4), bits(2)},
		"a set bit":           {is(bits(3), integer(3)), negation(bits(4)), negation(bits(1))},
		"some bit of a mask":  {bits(3), negation(bits(1)), bits(2), negation(bits(2))},
		"the bits of a value": {is(x, integer(5)), bits(4), bits(2)},
		"a bit that is added": {negation(bits(1)), negation(calculate("&", calculate("|", x, integer(2)), integer(1))), calculate("&", calculate("|", x, integer(2)), integer(1))},
	} {
		t.Run(name, func(t *testing.T) {
			n := len(tests) - 2
			shared := b.requireAll(paths, tests[:n]...)
			want(t, Question{}, b.requireAll(shared, tests[n]), sure)
			want(t, Question{}, b.requireAll(shared, tests[n+1]), refuted)
		})
	}
}

var anyConditions = Question{Assumes: AnyConditions}

// verdictOf returns what a call that is not known says of the conditions in a value.
func (b *bench) verdictOf(holder *ir.Type) *Term {
	t := b.input(OpaqueResult)
	t.place, t.ownExtra().about = &Place{treatment: Unresolved}, holder
	return t
}

func TestUnknownTestThatGuards(t *testing.T) {
	b, paths := newBench(0)
	differs := b.verdictOf(nil)
	guarded := b.requireAll(paths, differs)
	want(t, anyConditions, guarded, NotKnown)
	if _, doubt := Recheck(&anyConditions, guarded...); doubt == nil || doubt.Place != differs.place {
		t.Error("the doubt does not name the call")
	}
	want(t, Question{}, guarded, sure)
	want(t, anyConditions, b.requireAll(paths, b.input(0)), sure)
	want(t, anyConditions, b.requireAll(paths, anyOf(differs, b.verdictOf(nil))), NotKnown)
	want(t, anyConditions, b.requireAll(paths, anyOf(differs, b.input(0))), sure)
	want(t, anyConditions, b.requireAll(paths, anyOf(b.input(0), differs)), sure)
}

func TestUnknownTestBehindAFlag(t *testing.T) {
	b, paths := newBench(1)
	paths = b.assignIf(paths, fixed(b.verdictOf(nil)), 0, fixed(trueTerm))
	want(t, anyConditions, paths, sure)
	want(t, anyConditions, b.require(paths, register(0)), NotKnown)
}

func TestUnknownTestThatLeadsThereEitherWay(t *testing.T) {
	b, paths := newBench(0)
	then, otherwise := branch(paths, fixed(b.verdictOf(nil)), &Place{})
	want(t, anyConditions, then, NotKnown)
	want(t, anyConditions, otherwise, NotKnown)
	want(t, anyConditions, append(b.requireAll(then, b.input(0)), otherwise...), sure)
	want(t, anyConditions, append(b.requireAll(then, b.verdictOf(nil)), otherwise...), NotKnown)
}

func TestDoubtAboutAnotherList(t *testing.T) {
	kiln := ir.Path{Kind: "Kiln", Shape: ir.Shape{Name: "Condition"}}
	objectWith := func(list ir.Path) *ir.Type { return &ir.Type{Kind: ir.Holder, Object: true, Lists: []ir.Path{list}} }
	for name, test := range map[string]struct {
		about  *ir.Type
		wanted answer
	}{
		"the same kind":             {objectWith(kiln), NotKnown},
		"another kind":              {objectWith(ir.Path{Kind: "Wheel", Shape: kiln.Shape}), sure},
		"another Go type":           {objectWith(ir.Path{Kind: "Kiln", Shape: ir.Shape{Name: "Milestone"}}), sure},
		"a condition of its type":   {&ir.Type{Kind: ir.Condition, Shape: kiln.Shape}, NotKnown},
		"a condition of another":    {&ir.Type{Kind: ir.Condition, Shape: ir.Shape{Name: "Milestone"}}, sure},
		"conditions of any subject": {nil, NotKnown},
	} {
		t.Run(name, func(t *testing.T) {
			b, paths := newBench(0)
			paths = b.requireAll(paths, b.verdictOf(test.about))
			want(t, Question{Assumes: AnyConditions, List: &kiln}, paths, test.wanted)
			want(t, anyConditions, paths, NotKnown)
		})
	}
}

func TestDoubtCountsOnlyAgainstItsPremise(t *testing.T) {
	_, paths := newBench(0)
	paths[0].doubt(ComputedType, &Place{})
	want(t, Question{Assumes: Absent}, paths, ComputedType)
	want(t, Question{Assumes: Present}, paths, sure)
	paths[0].doubt(Joined, &Place{})
	want(t, Question{}, paths, Joined)
}

func TestDoubtOnOneBranch(t *testing.T) {
	b, paths := newBench(0)
	hot := b.input(0)
	then, otherwise := branch(paths, fixed(hot), &Place{})
	then[0].doubt(UnknownIndex, &Place{})
	paths = b.merge(append(then, otherwise...), nil)
	want(t, anyConditions, paths, sure)
	want(t, anyConditions, b.requireAll(paths, hot), UnknownIndex)
}

func TestSaveBeforeTheLastSetIsNoDoubt(t *testing.T) {
	_, paths := newBench(0)
	s := paths[0]
	s.set, s.history = 1, s.history.then(history{cause: MaySave, set: 1})
	want(t, Question{Assumes: NeverSaved}, paths, MaySave)
	s.set = 2
	want(t, Question{Assumes: NeverSaved}, paths, sure)
}

// To show that a sum of twos is never odd, the solver must try each way through the branches that add them.
func TestEndOfTheBudgetIsADoubt(t *testing.T) {
	for branches, wanted := range map[int]answer{4: refuted, 24: TooManyCases} {
		b, paths := newBench(1)
		for range branches {
			paths = b.assignIf(paths, fixed(b.input(0)), 0, func(s *State) *Term { return calculate("+", s.reg(0), integer(2)) })
		}
		want(t, Question{}, b.require(paths, func(s *State) *Term { return is(s.reg(0), integer(branches+1)) }), wanted)
	}
}

// Trying each way through the branches that have no part in a contradiction would end the budget.
func TestUnrelatedBranchesAreNotTriedAgain(t *testing.T) {
	b, paths := newBench(0)
	unrelated := func() {
		for range 40 {
			paths = b.requireAll(paths, anyOf(b.input(0), b.input(0)))
		}
	}
	vent, seal := b.input(0), b.input(0)
	unrelated()
	paths = b.requireAll(paths, anyOf(vent, seal))
	unrelated()
	want(t, Question{}, b.requireAll(paths, negation(vent), seal), sure)
	want(t, Question{}, b.requireAll(paths, negation(vent), negation(seal)), refuted)
}
