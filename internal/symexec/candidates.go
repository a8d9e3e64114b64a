package symexec

import (
	"go/token"
	"slices"

	"example.com/condlint/internal/ir"
)

// offer gives a value from outside its candidates. Those of a function or an interface wait for a call, since most values
// are only tested or passed on. A table is chosen at once.
func (x *operation) offer(s *State) {
	args := x.args(s)
	value, candidates := args[0], slices.DeleteFunc(args[1:], (*Term).IsZero)
	if !value.IsSymbolic() || value.Has(anonymous) || value.extra().candidates != nil || len(value.extra().methods) > 0 {
		x.yield(s, value)
		return
	}
	offered := value.twin()
	if len(candidates) == 0 {
		offered.traits, offered.child = offered.traits|anonymous, nil
		x.yield(s, offered)
		return
	}
	for i, c := range candidates {
		if c.IsSymbolic() && len(c.extra().methods) > 0 {
			// Only its type is known, so it is still the value that the function was given.
			candidates[i] = value.twin().mark(c.typ).takeMethods(c)
		}
		offered.traits |= c.traits & pointsToCell
	}
	if x.Instr.Flags.Has(ir.Unordered) {
		offered.traits |= unordered
	}
	if len(candidates) > 1 && value.liesInAField() {
		offered.traits |= pooled
	}
	if offered.ownExtra().candidates = candidates; x.Instr.Flags.Has(ir.Open) {
		offered.extras.candidates = append(candidates, value)
	}
	if slices.ContainsFunc(candidates, isTable) {
		x.eachCandidate(s, offered, x.yield)
	} else {
		x.yield(s, offered)
	}
}

// liesInAField reports whether a value is a field of a struct that a parameter leads to by another field.
func (t *Term) liesInAField() bool {
	_, steps, _ := t.Param()
	return len(slices.DeleteFunc(steps, func(step string) bool { return !token.IsIdentifier(step) })) > 1
}

func isTable(t *Term) bool {
	return t.kind == sliceKind || t.kind == record && len(t.extra().methods) == 0
}

// twin returns the same value as a term that can be told more about.
func (t *Term) twin() *Term {
	twin := *t
	return &twin
}

// eachCandidate calls then with a path for each thing that a value may be. A path keeps to its choice.
func (x *operation) eachCandidate(s *State, t *Term, then func(*State, *Term)) {
	var from func(s *State, i int)
	from = func(s *State, i int) {
		if i == len(t.extra().candidates)-1 {
			x.eachCandidate(s, t.extra().candidates[i], then)
			return
		}
		which := &Term{kind: symbol, hash: mix(t.hash, hashText("?candidate"))}
		s.fork(constraint{a: which, b: integer(i + 1)}, x.Place, func(s *State, chosen bool) {
			if chosen {
				x.eachCandidate(s, t.extra().candidates[i], then)
			} else {
				from(s, i+1)
			}
		})
	}
	if len(t.extra().candidates) == 0 {
		then(s, t)
		return
	}
	if t.Has(Proxy) && t.OneOfMany() {
		// A table has picked the step by a phase.
		s.doubt(PhaseTest, x.Place)
	}
	if t.Has(unordered) {
		s.doubt(OutOfOrder, x.Place)
	}
	if t.Has(pooled) {
		s.doubt(AnotherInstance, x.Place)
	}
	from(s, 0)
}

// maxForwards ends the search for a method in interfaces that embed each other's values in a ring.
const maxForwards = 8

// eachTarget calls then with each function that the call may run, or nil for one that is not known, and its arguments.
func (x *operation) eachTarget(s *State, then func(*State, *ir.Func, []*Term)) {
	var dispatch func(s *State, method string, args []*Term, forwards int)
	dispatch = func(s *State, method string, args []*Term, forwards int) {
		x.eachCandidate(s, args[0], func(s *State, t *Term) {
			switch callee, args := x.target(s, method, append([]*Term{t}, args[1:]...)); {
			case callee == nil || !callee.Traits.Has(ir.Forwards):
				then(s, callee, args)
			case forwards < maxForwards:
				dispatch(s, callee.Label, args, forwards+1)
			default:
				then(s, nil, args)
			}
		})
	}
	if x.Instr.Op == ir.OpCall {
		then(s, x.lookup(x.Instr.Name), x.args(s))
	} else {
		dispatch(s, x.Instr.Name, x.args(s), 0)
	}
}

// resolve returns the function that a call runs on a path, if that is known without a choice, and its arguments.
func (x *operation) resolve(s *State) (*ir.Func, []*Term) {
	if x.Instr.Op == ir.OpCall {
		return x.lookup(x.Instr.Name), x.args(s)
	}
	return x.target(s, x.Instr.Name, x.args(s))
}

// target finds a method of args[0] or, with no name, the function that it is.
func (x *operation) target(s *State, name string, args []*Term) (*ir.Func, []*Term) {
	switch fn := args[0]; {
	case name != "":
	case fn.kind != closure:
		return nil, args
	case fn.Has(boundFirst):
		return x.lookup(fn.name), slices.Concat(fn.parts, args[1:])
	default:
		return x.lookup(fn.name), slices.Concat(args[1:], fn.parts)
	}
	method := args[0].method(name)
	if method == nil && x.Instr.Flags.Has(ir.OnTypeArg) {
		method = findMethod(x.Frame.typeArgs, name)
	}
	if method == nil {
		return nil, args
	}
	args[0] = s.memory.walk(args[0], method.Steps)
	return x.lookup(method.Func), args
}

func (t *Term) method(name string) *ir.Method { return findMethod(t.extra().methods, name) }

func findMethod(table []ir.Method, name string) *ir.Method {
	for i := range table {
		if table[i].Name == name {
			return &table[i]
		}
	}
	return nil
}

// closuresIn adds the closures that t is, lists, or runs through a variable that it has captured.
func (s *State) closuresIn(t *Term, found []*Term) []*Term {
	switch {
	case t.kind == closure && !contains(found, t):
		found = append(found, t)
		for _, captured := range t.parts {
			if captured.kind == allocated && captured.typ == nil {
				found = s.closuresIn(s.memory.load(captured), found)
			}
		}
	case t.kind == sliceKind && t.typ == nil:
		for _, step := range viewOf(t).values(s.memory) {
			if step.kind != sliceKind {
				found = s.closuresIn(step, found)
			}
		}
	case t.kind == record && t.typ == nil:
		for _, f := range t.fields {
			if f.value.kind == closure {
				found = s.closuresIn(f.value, found)
			}
		}
	}
	return found
}
