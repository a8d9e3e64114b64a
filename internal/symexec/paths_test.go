package symexec

import (
	"testing"

	"example.com/condlint/internal/ir"
)

// A bench makes paths by hand, as the executor does of a function that always joins them. All their registers are live.
type bench struct {
	*Executor
	live    []ir.Reg
	symbols uint64
}

func newBench(registers int) (*bench, []*State) {
	b := &bench{Executor: New(&ir.Func{}, nil)}
	b.pass, b.JoinAlways = &pass{Executor: b.Executor, at: &Place{}}, true
	for r := range registers {
		b.live = append(b.live, ir.Reg(r))
	}
	return b, []*State{{regs: make([]*Term, registers), pass: b.pass}}
}

func (b *bench) input(traits Traits) *Term {
	b.symbols++
	return newTerm(symbol, traits, b.symbols)
}

// An expression is a value that may depend on a path's registers.
type expression func(*State) *Term

func fixed(t *Term) expression { return func(*State) *Term { return t } }

func register(r ir.Reg) expression { return func(s *State) *Term { return s.reg(r) } }

func is(a, b *Term) *Term { return equality(a, b, false) }

func anyOf(a, b *Term) *Term { return negation(conjunction([]*Term{negation(a), negation(b)})) }

// branch returns the paths on which a test holds, and those on which it fails.
func branch(paths []*State, test expression, at *Place) (then, otherwise []*State) {
	for _, s := range paths {
		s.Clone().decide(test(s), at, func(s *State, holds bool) {
			if holds {
				then = append(then, s)
			} else {
				otherwise = append(otherwise, s)
			}
		})
	}
	return then, otherwise
}

// require is "if !test { return }".
func (b *bench) require(paths []*State, test expression) []*State {
	then, _ := branch(paths, test, &Place{})
	return b.merge(then, b.live)
}

// requireAll is require for each test in turn.
func (b *bench) requireAll(paths []*State, tests ...*Term) []*State {
	for _, test := range tests {
		paths = b.require(paths, fixed(test))
	}
	return paths
}

// assignIf is "if test { r = value }".
func (b *bench) assignIf(paths []*State, test expression, r ir.Reg, value expression) []*State {
	then, otherwise := branch(paths, test, &Place{})
	for _, s := range then {
		s.regs[r] = value(s)
	}
	return b.merge(append(then, otherwise...), b.live)
}

func only(t *testing.T, paths []*State) *State {
	t.Helper()
	if len(paths) != 1 {
		t.Fatalf("%d paths are left, want one", len(paths))
	}
	return paths[0]
}
