package textflow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// A callee is one thing that a call may run.
type callee struct {
	fn   *types.Func
	does model.Behaviour
	// syntax is set for a literal or a function of the package, and fact for a function of another whose body was read.
	syntax ast.Node
	fact   *Fact
	// slots holds the receiver, the arguments and what a literal captures. One that is not known is nil.
	slots []ssa.Value
	// handed is set for a literal that the call is given, and is taken to run.
	handed bool
}

func (to callee) readable() bool { return to.syntax != nil || to.fact != nil }

// unknown reports whether the callee may do anything with what it is given.
func (to callee) unknown() bool {
	return !to.readable() && (to.fn == nil || !model.IsLibrary(model.PackagePath(to.fn)))
}

func (to callee) slotOf(operand ssa.Value) int {
	return slices.IndexFunc(to.slots, func(v ssa.Value) bool { return v != nil && unboxed(v) == operand })
}

// declared returns what is known of a function, with no slots.
func (t *tracer) declared(fn *types.Func) callee {
	to, ok := t.functions[fn]
	if ok {
		return to
	}
	to = callee{fn: fn.Origin(), does: t.known.BehaviourOf(fn, nil)}
	if node := t.graph.Node(fn); node != nil {
		to.syntax = node.Syntax
	} else if fact := new(Fact); fn.Pkg() != nil && t.pass.ImportObjectFact(to.fn, fact) {
		to.fact = fact
	}
	// An error's own method says which of its fields it prints.
	if to.does == model.DescribesError && !callgraph.IsAbstract(fn) {
		to.does = model.UnknownBehaviour
	}
	t.functions[fn] = to
	return to
}

// given fills the slots of a declared function. A method value has its receiver bound.
func (to callee) given(args ...ssa.Value) callee {
	to.slots = append(make([]ssa.Value, max(0, len(parameters(to.fn.Signature()))-len(args))), args...)
	return to
}

func (b *body) closure(literal *ssa.Function, args []ssa.Value) callee {
	b.forms[literal.Syntax()] = literal
	to := callee{syntax: literal.Syntax(), slots: args}
	for _, user := range *literal.Referrers() {
		if made, ok := user.(*ssa.MakeClosure); ok && made.Parent() == b.fn {
			to.slots = slices.Concat(args, made.Bindings)
		}
	}
	return to
}

// callees returns the candidates of a call.
func (b *body) callees(instr ssa.CallInstruction) (all []callee) {
	all, ok := b.targets[instr]
	if ok {
		return all
	}
	call := instr.Common()
	named, args, does := calledObject(call), arguments(call), model.UnknownBehaviour
	if call.IsInvoke() {
		does = b.known.BehaviourOf(named, call.Value.Type())
	}
	switch {
	case is[*ssa.Builtin](call.Value):
	case literalOf(call.Value) != nil:
		all = append(all, b.closure(literalOf(call.Value), args))
	case does != model.UnknownBehaviour:
		all = append(all, callee{fn: named, does: does, slots: args})
	case named != nil && !call.IsInvoke():
		all = append(all, b.declared(named).given(args...))
	case b.graph.CallAt(call.Pos()) != nil:
		set := b.graph.Targets(b.graph.CallAt(call.Pos()))
		for _, candidate := range set.Candidates {
			// A literal that a parameter holds is run where it is handed over, with what it captures there.
			if candidate.Func != nil {
				all = append(all, b.declared(candidate.Func).given(args...))
			} else if candidate.Lit != nil && !is[*ssa.Parameter](call.Value) && b.ssaOf(candidate.Lit) != nil {
				all = append(all, b.closure(b.ssaOf(candidate.Lit), args))
			}
		}
		if set.Open || len(all) == 0 {
			all = append(all, callee{fn: named, slots: args})
		}
	}
	for _, arg := range call.Args {
		if literal := literalOf(unboxed(arg)); literal != nil {
			given := b.closure(literal, make([]ssa.Value, len(literal.Params)))
			given.handed = true
			all = append(all, given)
		}
	}
	b.targets[instr] = all
	return all
}

// mayChange reports whether a callee may change a cell, which lies at a path in one of its operands.
func (b *body) mayChange(to callee, operand ssa.Value, p path, c cell) bool {
	if c.path.stored() && !b.isOrder(p) || to.slotOf(operand) < 0 && to.does != model.Sorts {
		return false
	}
	switch to.does {
	case model.Sorts:
		return b.isOrder(p) && (p == spine || !isSequence(operand.Type()))
	case model.Prints, model.WritesText, model.ResetsText:
		return p == written && to.slotOf(operand) == 0
	case model.Collects:
		return b.isSize(p) && isMap(operand.Type())
	case model.FetchesInto:
		return p == items+spine
	case model.UnknownBehaviour:
		return b.isOrder(p) && isSequence(operand.Type()) && to.unknown() || b.mayEdit(to, p)
	}
	return false
}

// effect returns what a cell holds after a call.
func (s *search) effect(c cell, e event, call ssa.CallInstruction) origins {
	p, _ := c.path.below(e.path)
	var ways []origins
	for _, to := range s.callees(call) {
		var found origins
		switch slot := to.slotOf(e.value); {
		case !s.mayChange(to, e.value, p, c):
			found = s.before(c, e.point)
		case to.does != model.UnknownBehaviour:
			found = s.knownEffect(to, call, c, e.point)
		case to.unknown():
			found = s.doubted(s.before(c, e.point), call, "may sort")
		default:
			answer := s.ask(to, question{effect, slot, p})
			found = s.substitute(answer, to, call, e.point)
			grown := slices.IndexFunc(answer, func(o origin) bool { return o.Grown && o.Slot == slot })
			if _, ranges := to.syntax.(*ast.RangeStmt); ranges && grown >= 0 {
				found = found.with(s.accumulated(loopOver(call, s.bodyOf(to)), []ssa.Instruction{answer[grown].growth}, p)...)
			}
		}
		ways = append(ways, found)
	}
	return join(ways)
}

// result returns the origins of a part of one result of a call.
func (s *search) result(call *ssa.Call, index int, p path) (found origins) {
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "append" {
		return s.concatenated(call.Call.Args, p, call)
	}
	for _, to := range s.callees(call) {
		if to.handed {
			// A wrapper returns the error, or whatever else, that its function does.
			results := s.bodyOf(to).fn.Signature.Results()
			if last := results.Len() - 1; last >= 0 && types.Identical(results.At(last).Type(), resultType(call, index)) {
				found = found.with(s.substitute(s.ask(to, question{result, last, p}), to, call, s.at(call))...)
			}
		} else if known, ok := s.knownResult(to, call, p); ok && index == 0 {
			found = found.with(known...)
		} else if to.readable() {
			found = found.with(s.substitute(s.ask(to, question{result, index, p}), to, call, s.at(call))...)
		} else if !ok {
			found = found.with(s.unknownResult(to, call, resultType(call, index), p)...)
		}
	}
	return found
}

func resultType(call *ssa.Call, index int) types.Type {
	return call.Call.Signature().Results().At(index).Type()
}

// unknownResult takes a call that is not followed to pass on, perhaps, what it is given. An error quotes only errors.
func (s *search) unknownResult(to callee, call *ssa.Call, typ types.Type, p path) (found origins) {
	given := slices.DeleteFunc(slices.Clone(to.slots), func(v ssa.Value) bool { return v == nil || len(s.paths(v.Type())) == 0 })
	if !p.whole() || s.isSize(p) && (len(given) == 0 || to.unknown()) {
		return s.anySize(p)
	}
	for _, arg := range given {
		switch {
		case s.isSize(p) && isText(arg.Type()):
			found = found.with(s.trace(arg, "", s.at(call))...)
		case p == spine && (isSequence(arg.Type()) || isMap(arg.Type()) && s.isSize(p)):
			found = found.with(s.trace(arg, spine, s.at(call))...)
		case p == "" && !isMap(arg.Type()) && (isError(arg.Type()) || !isError(typ)):
			found = found.with(s.render(arg, "", arg.Type(), call)...)
		}
	}
	// What a library splits, merges or filters is as large as its parts.
	if s.isSize(p) {
		return found
	}
	return s.doubted(found, call, "may change")
}

func (t *tracer) doubted(found origins, call ssa.CallInstruction, may string) origins {
	return found.edited(func(o *origin) {
		name := "a call"
		if syntax := t.graph.CallAt(call.Common().Pos()); syntax != nil {
			name = types.ExprString(syntax.Fun)
		}
		o.Doubt = cmp.Or(o.Doubt, fmt.Sprintf("%s (%s) is not known, and %s what goes into a Message", name, brief(t.site(call.Pos())), may))
	})
}

// substitute puts what a call is given in place of the parameters in its callee's answer.
func (s *search) substitute(answer origins, to callee, call ssa.Instruction, at point) (found origins) {
	for _, o := range answer {
		if o.at == nil && o.Text.IsValid() {
			o.at = call
		}
		if o.Kind != fromParameter {
			found = found.with(o)
			continue
		}
		given := s.anySize(o.Path)
		if o.Slot < len(to.slots) && to.slots[o.Slot] != nil {
			given = s.operand(to.slots, o.Slot, o.Path, at)
		}
		if o.Grown {
			given = given.grownBy(call)
		}
		found = found.with(given.edited(func(g *origin) {
			g.Message, g.Doubt, g.Excuse = cmp.Or(g.Message, o.Message), cmp.Or(g.Doubt, o.Doubt), cmp.Or(g.Excuse, o.Excuse)
			if g.Text.IsValid() || o.at == nil {
				return
			}
			// A length is cut where the text is joined; an order or a time is the caller's to mend.
			if s.hazard == Unbounded {
				g.at, g.Source = o.at, cmp.Or(g.Source, o.Source)
			} else if g.at == nil && to.fn == nil {
				g.at = o.at
			}
			if g.at = cmp.Or(g.at, call); o.Text.IsValid() {
				s.becomeText(g, o.Text, call)
			}
		})...)
	}
	return found
}
