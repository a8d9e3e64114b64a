package symexec

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/condlint/internal/ir"
)

var (
	programs = flag.Int("programs", 200, "how many programs of each theory the solver is held against")
	seed     = flag.Uint64("seed", 1, "the generator's seed")
)

// A program has two integer inputs and three boolean ones, and then two flags and a count, which start at zero.
const (
	firstBoolean = 2
	firstFlag    = 5
	theCount     = 7
	variables    = 8
)

type values [variables]int

// A formula is one test or value, both as the executor has it and as it runs.
type formula struct {
	text string
	term expression
	run  func(*values) int
}

func truth(b bool) int {
	if b {
		return 1
	}
	return 0
}

func variable(i int) formula {
	return formula{fmt.Sprint("v", i), register(ir.Reg(i)), func(v *values) int { return v[i] }}
}

func number(n int) formula {
	return formula{fmt.Sprint(n), fixed(integer(n)), func(*values) int { return n }}
}

func (f formula) not() formula {
	return formula{"!" + f.text, func(s *State) *Term { return negation(f.term(s)) }, func(v *values) int { return truth(f.run(v) == 0) }}
}

func (f formula) with(operator string, g formula) formula {
	term := func(s *State) *Term {
		switch a, b := f.term(s), g.term(s); operator {
		case "&&":
			return conjunction([]*Term{a, b})
		case "==":
			return is(a, b)
		case "<":
			return lessThan(a, b)
		default:
			return calculate(operator, a, b)
		}
	}
	run := func(v *values) int {
		a, b := f.run(v), g.run(v)
		switch operator {
		case "&&":
			return a & b
		case "==":
			return truth(a == b)
		case "<":
			return truth(a < b)
		case "+":
			return a + b
		case "|":
			return a | b
		}
		return a & b
	}
	return formula{"(" + f.text + " " + operator + " " + g.text + ")", term, run}
}

func booleanTest(r *rand.Rand) formula {
	return variable(firstBoolean + r.IntN(theCount-firstBoolean))
}

func intervalTest(r *rand.Rand) formula {
	x := variable([]int{0, 1, theCount}[r.IntN(3)])
	if r.IntN(3) == 0 {
		x = x.with("+", number(1))
	}
	return x.with([]string{"<", "=="}[r.IntN(2)], number(r.IntN(4)))
}

func bitTest(r *rand.Rand) formula {
	return variable(r.IntN(firstBoolean)).with("&", number(1<<r.IntN(2))).with("==", number(0))
}

func mixedTest(r *rand.Rand) formula {
	x, y := variable(r.IntN(firstBoolean)), variable(r.IntN(firstBoolean))
	return []formula{
		intervalTest(r), bitTest(r), x.with("<", y.with("+", number(r.IntN(2)))), x.with("==", y),
		x.with("|", number(r.IntN(4))).with("&", number(1+r.IntN(3))).with("==", number(r.IntN(4))),
	}[r.IntN(5)]
}

// A statement is "if test { target = value }", or with no target "if !test { return }".
type statement struct {
	test, value formula
	target      ir.Reg
}

type program []statement

func compose(r *rand.Rand, atom func(*rand.Rand) formula) (p program) {
	var test func(depth int) formula
	test = func(depth int) (f formula) {
		switch {
		case depth > 0 && r.IntN(2) == 0:
			f = test(depth-1).with("&&", test(depth-1))
		case r.IntN(4) == 0:
			f = booleanTest(r)
		default:
			f = atom(r)
		}
		if r.IntN(2) == 0 {
			return f.not()
		}
		return f
	}
	for range 16 {
		next := statement{test: test(2)}
		switch flag := ir.Reg(firstFlag + r.IntN(2)); r.IntN(6) {
		case 0:
			next.target, next.value = flag, formula{"true", fixed(trueTerm), func(*values) int { return 1 }}
		case 1:
			next.target, next.value = flag, test(1)
		case 2:
			next.target, next.value = theCount, variable(theCount).with("+", number(1))
		case 3, 4:
			// A merge forgets a disjunction whole, and leaves it to the recheck.
			next.test = test(0).with("&&", test(1)).not()
		}
		p = append(p, next)
	}
	return p
}

func (p program) String() string {
	var text strings.Builder
	for _, st := range p {
		if st.target == 0 {
			fmt.Fprintf(&text, "if !%s { return }\n", st.test.text)
		} else {
			fmt.Fprintf(&text, "if %s { v%d = %s }\n", st.test.text, st.target, st.value.text)
		}
	}
	return text.String()
}

// reach returns how many statements some input gets past. The integers go far enough beyond the constants to stand for all.
func (p program) reach() (most int) {
	const low, span = -6, 16
	for input := range span * span * 8 {
		v, passed := values{low + input/8%span, low + input/8/span, input & 1, input >> 1 & 1, input >> 2 & 1}, 0
		for _, st := range p {
			if holds := st.test.run(&v) != 0; st.target == 0 && !holds {
				break
			} else if holds && st.target != 0 {
				v[st.target] = st.value.run(&v)
			}
			passed++
		}
		if most = max(most, passed); most == len(p) {
			break
		}
	}
	return most
}

// TestSolverAgainstBruteForce joins the paths of random programs after each statement, and asks whether any gets that far.
// The solver must never refute a path that an input takes. Within one theory it must also refute every other.
func TestSolverAgainstBruteForce(t *testing.T) {
	for _, theory := range []struct {
		name     string
		atom     func(*rand.Rand) formula
		complete bool
	}{{"booleans", booleanTest, true}, {"intervals", intervalTest, true}, {"bits", bitTest, true}, {"mixed", mixedTest, false}} {
		t.Run(theory.name, func(t *testing.T) {
			r, answers := rand.New(rand.NewPCG(*seed, 0)), map[answer]int{}
			for range *programs {
				p := compose(r, theory.atom)
				b, paths := newBench(variables)
				for i := range firstFlag {
					paths[0].regs[i] = b.input(0)
				}
				reach := p.reach()
				for i, st := range p[:min(reach+1, len(p))] {
					if st.target == 0 {
						paths = b.require(paths, st.test.term)
					} else {
						paths = b.assignIf(paths, st.test.term, st.target, st.value.term)
					}
					got := refuted
					if len(paths) > 0 {
						got = ask(Question{}, paths)
						answers[got]++
					}
					if i < reach && got == refuted || i == reach && got == sure && theory.complete {
						t.Errorf("the end of this is %s, but running shows the opposite:\n%s", got, p[:i+1])
						break
					}
				}
			}
			t.Logf("the recheck answered %v", answers)
			if gaveUp := answers[TooManyCases]; answers[refuted]*20 < *programs || gaveUp*20 > *programs {
				t.Error("too few paths were left for the recheck to refute, or it gave up on too many")
			}
		})
	}
}
