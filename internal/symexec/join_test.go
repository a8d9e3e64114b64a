package symexec

import (
	"slices"
	"testing"

	"example.com/condlint/internal/ir"
)

func TestMergeKeepsOnlySharedTests(t *testing.T) {
	b, paths := newBench(0)
	before, forked, after := b.input(0), b.input(0), b.input(0)
	then, otherwise := branch(b.requireAll(paths, before), fixed(forked), &Place{})
	s := only(t, b.merge(slices.Concat(b.requireAll(then, after), b.requireAll(otherwise, after)), nil))
	if !s.Differ(before, Zero) || !s.Differ(after, Zero) {
		t.Error("a test that both paths passed is forgotten")
	}
	if s.relate(forked, Zero) != undecided {
		t.Error("a test that only one path passed is kept")
	}
}

func TestIdleBranchLeavesNoHistory(t *testing.T) {
	b, paths := newBench(0)
	paths = b.requireAll(paths, b.input(0))
	then, otherwise := branch(paths, fixed(b.input(0)), &Place{})
	if s := only(t, b.merge(append(then, otherwise...), nil)); s.history != paths[0].history {
		t.Error("the two outcomes of a test that changes nothing are left for the recheck")
	}
}

func TestFewPathsOfALightFunctionAreNotJoined(t *testing.T) {
	b, paths := newBench(1)
	b.JoinAlways = false
	if paths = b.assignIf(paths, fixed(b.input(0)), 0, fixed(trueTerm)); len(paths) != 2 {
		t.Errorf("%d paths are left, want both", len(paths))
	}
}

func TestWhatKeepsPathsApart(t *testing.T) {
	for _, test := range []struct {
		name   string
		change func(b *bench, s *State)
		paths  int
	}{
		{"a live value", func(_ *bench, s *State) { s.regs[0] = integer(7) }, 1},
		{"a mark", func(_ *bench, s *State) { s.marks |= Finalized }, 1},
		{"a note", func(_ *bench, s *State) { s.Note(1) }, 2},
		{"the last write to the tracked type", func(_ *bench, s *State) { s.regs[0], s.set = integer(7), 1 }, 2},
	} {
		t.Run(test.name, func(t *testing.T) {
			b, paths := newBench(1)
			then, otherwise := branch(paths, fixed(b.input(0)), &Place{})
			test.change(b, otherwise[0])
			marks := otherwise[0].marks
			if paths = b.merge(append(then, otherwise...), b.live); len(paths) != test.paths {
				t.Fatalf("%d paths are left, want %d", len(paths), test.paths)
			}
			if paths[len(paths)-1].marks != marks {
				t.Error("a mark of one path is lost")
			}
		})
	}
}

func TestStoredStatusKeepsPathsApartAndReasonDoesNot(t *testing.T) {
	for field, want := range map[string]int{ir.StatusField: 2, ir.ReasonField: 1} {
		b, paths := newBench(0)
		condition := b.input(Stored | Listed).mark(&ir.Type{Kind: ir.Condition})
		condition.param = 1
		then, otherwise := branch(paths, fixed(is(condition.get(field), literal("True", nil))), &Place{})
		if got := len(b.merge(append(then, otherwise...), nil)); got != want {
			t.Errorf("a test of %s leaves %d paths, want %d", field, got, want)
		}
	}
}

// joined returns the joint path of "if test { r0 = first } else { r0 = second }".
func joined(t *testing.T, b *bench, paths []*State, test, first, second *Term) *State {
	t.Helper()
	paths[0].regs[0] = second
	return only(t, b.assignIf(paths, fixed(test), 0, fixed(first)))
}

func TestNamesBecomeAChoiceThatSplitsAgain(t *testing.T) {
	b, paths := newBench(1)
	hot, names := b.input(0), []*Term{literal("Cold", nil), literal("Hot", nil)}
	s := joined(t, b, paths, hot, names[1], names[0])
	value := s.reg(0)
	if value.kind != choice || s.relate(hot, Zero) != undecided {
		t.Fatal("the joint path has no choice, or has taken a side")
	}
	for side, want := range []struct {
		name *Term
		hot  relation
	}{{names[1], differs}, {names[0], equals}} {
		taken := s.Clone().take(selection{value.join, side})
		if !Same(taken.reg(0), want.name) || taken.relate(hot, Zero) != want.hot {
			t.Errorf("side %d does not have %s together with the test that led to it", side, want.name.name)
		}
	}
	if only(t, b.requireAll([]*State{s}, hot)).take(selection{value.join, 1}) != nil {
		t.Error("a side is taken that a later test has ruled out")
	}
}

func TestNumbersBecomeAnUnknown(t *testing.T) {
	for _, second := range []int{0, 2} {
		b, paths := newBench(1)
		s := joined(t, b, paths, b.input(0), integer(1), integer(second))
		value := s.reg(0)
		if value.kind != symbol || !value.Has(inexact) || s.relate(value, integer(1)) != undecided {
			t.Fatalf("1 or %d is not unknown", second)
		}
		if sides := value.sides(); !Same(sides[0], integer(1)) || !Same(sides[1], integer(second)) {
			t.Errorf("1 or %d: the two values are not kept for the recheck", second)
		}
		if got := s.Differ(value, Zero); got != (second != 0) {
			t.Errorf("1 or %d is known not to be zero: %v", second, got)
		}
	}
}

func TestJoinOfAnOpaqueResultStaysOpaque(t *testing.T) {
	for _, traits := range []Traits{0, OpaqueResult} {
		b, paths := newBench(1)
		value := joined(t, b, paths, b.input(0), Zero, b.input(traits)).reg(0)
		if got := value.traits & OpaqueResult; got != traits {
			t.Errorf("the joint value has the traits %b, want %b", got, traits)
		}
	}
}

func TestStructsAreJoinedByField(t *testing.T) {
	b, paths := newBench(1)
	base := b.input(0)
	common := base.with("Cone", integer(6))
	value := joined(t, b, paths, b.input(0), common.with("Note", literal("hot", nil)), common.with("Note", literal("cold", nil))).reg(0)
	if !Same(value.get("Cone"), integer(6)) || !Same(value.get("Name"), base.get("Name")) {
		t.Error("a field on which the paths agree is forgotten")
	}
	if got := len(slices.Collect(value.get("Note").Alternatives())); got != 2 {
		t.Errorf("the field in which they differ has %d values, want 2", got)
	}
}

func TestCellsAreJoined(t *testing.T) {
	b, paths := newBench(0)
	pointer := b.input(0)
	then, otherwise := branch(paths, fixed(b.input(0)), &Place{})
	otherwise[0].memory = otherwise[0].memory.store(pointer, literal("Cold", nil))
	got := slices.Collect(only(t, b.merge(append(then, otherwise...), nil)).Load(pointer).Alternatives())
	if len(got) != 2 || !Same(got[0], pointer.get(ir.DerefStep)) || !Same(got[1], literal("Cold", nil)) {
		t.Error("a cell that one path wrote does not hold either its first value or the new one")
	}
}

func TestChoiceIsBounded(t *testing.T) {
	b, paths := newBench(1)
	paths[0].regs[0] = literal("first", nil)
	for n := 2; n <= maxLeaves+1; n++ {
		paths = b.assignIf(paths, fixed(b.input(0)), 0, fixed(literal(indexName(n), nil)))
		value := only(t, paths).reg(0)
		if n <= maxLeaves && len(slices.Collect(value.Alternatives())) != n {
			t.Fatalf("a choice of %d names has lost some", n)
		}
		if n > maxLeaves && !value.Has(OpaqueResult) {
			t.Error("past the bound, the name is not marked as unknown")
		}
	}
}

func TestJoinPaysForItsCells(t *testing.T) {
	cost := func(cells int) int {
		b, paths := newBench(1)
		for range cells {
			paths[0].memory = paths[0].memory.store(b.input(0), literal("Cold", nil))
		}
		only(t, b.assignIf(paths, fixed(b.input(0)), 0, fixed(literal("Hot", nil))))
		return b.pass.steps
	}
	if few, many := cost(20), cost(1000); few != 0 || many < 500 {
		t.Errorf("a join of 20 cells costs %d steps and one of 1000 costs %d, want none and hundreds", few, many)
	}
}
