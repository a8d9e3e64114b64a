package textflow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// A callee is one thing that a call may run. With neither a function nor a literal, it is not known.
type callee struct {
	fn      *types.Func
	literal ast.Node
	does    model.Behaviour
	// slots holds the receiver, the arguments and what a literal captures. One that is not known is nil.
	slots []ssa.Value
	// handed is set for a literal that the call is given, and is taken to run.
	handed bool
}

// callees returns the candidates of a call.
func (b *body) callees(instr ssa.CallInstruction) (all []callee) {
	all, ok := b.targets[instr]
	if ok {
		return all
	}
	call := instr.Common()
	args := arguments(call)
	named, _ := calledObject(call).(*types.Func)
	declared := func(fn *types.Func) callee {
		// A method value has its receiver bound.
		missing := max(0, len(parameters(fn.Signature()))-len(args))
		slots := append(make([]ssa.Value, missing), args...)
		if bound, ok := call.Value.(*ssa.MakeClosure); ok && missing == 1 {
			slots[0] = bound.Bindings[0]
		}
		var receiver types.Type
		if call.IsInvoke() {
			receiver = call.Value.Type()
		}
		return callee{fn: fn.Origin(), does: b.behaviourOf(fn, receiver), slots: slots}
	}
	switch literal := literalOf(call.Value); {
	case is[*ssa.Builtin](call.Value):
	case literal != nil:
		all = append(all, b.closure(literal, args))
	case named != nil && (!call.IsInvoke() || declared(named).does != model.UnknownBehaviour):
		all = append(all, declared(named))
	case b.graph.CallAt(call.Pos()) != nil:
		set := b.graph.Targets(b.graph.CallAt(call.Pos()))
		for _, candidate := range set.Candidates {
			// A literal that a parameter holds is run where it is handed over, with what it captures there.
			if candidate.Func != nil {
				all = append(all, declared(candidate.Func))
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

func literalOf(v ssa.Value) *ssa.Function {
	if closure, ok := v.(*ssa.MakeClosure); ok {
		v = closure.Fn
	}
	if fn, ok := v.(*ssa.Function); ok && fn.Parent() != nil {
		return fn
	}
	return nil
}

func (b *body) closure(literal *ssa.Function, args []ssa.Value) callee {
	b.forms[literal.Syntax()] = literal
	c := callee{literal: literal.Syntax(), slots: args}
	for _, user := range *literal.Referrers() {
		if made, ok := user.(*ssa.MakeClosure); ok && made.Parent() == b.fn {
			c.slots = slices.Concat(args, made.Bindings)
		}
	}
	return c
}

// shared returns what a call is given and could change.
func (b *body) shared(instr ssa.CallInstruction) (values []ssa.Value) {
	given := arguments(instr.Common())
	for _, v := range append(given, instr.Common().Value) {
		if closure, ok := unboxed(v).(*ssa.MakeClosure); ok {
			given = append(given, closure.Bindings...)
		}
	}
	if call, ok := instr.(*ssa.Call); ok && call.Call.StaticCallee() != nil && b.callees(call)[0].does == model.Sorts {
		// An adapter for package sort holds the slice that it sorts.
		adapts := func(instr ssa.Instruction) bool {
			switch instr := instr.(type) {
			case *ssa.Store:
				return is[*ssa.FieldAddr](instr.Addr)
			case *ssa.Call:
				return !isSequence(instr.Type())
			case *ssa.UnOp:
				return !isShared(instr.Type())
			}
			return unboxed(instr.(ssa.Value)) != instr.(ssa.Value)
		}
		given = b.inputs(adapts, given[0])
	}
	for _, v := range given {
		if v = unboxed(v); isShared(v.Type()) || model.MayBeObject(v.Type()) {
			values = append(values, v)
		}
	}
	return values
}

// mayChange reports whether a callee may change a cell, which lies at a path in one of its operands.
func (b *body) mayChange(to callee, operand ssa.Value, p path, c cell) bool {
	if c.path.stored() && c.facet != order || to.slotOf(operand) < 0 && to.does != model.Sorts {
		return false
	}
	switch to.does {
	case model.Sorts:
		return c.facet == order && (p == "" || !isSequence(operand.Type()))
	case model.Prints, model.WritesText, model.ResetsText:
		return p == written && to.slotOf(operand) == 0
	case model.Collects:
		return c.facet == many && isMap(operand.Type())
	case model.FetchesInto:
		return p == items && !c.facet.ofContent()
	case model.UnknownBehaviour:
		return c.facet == order && isSequence(operand.Type()) && b.isUnknown(to) || b.mayEdit(to, p, c.facet)
	}
	return false
}

func (c callee) slotOf(operand ssa.Value) int {
	return slices.IndexFunc(c.slots, func(v ssa.Value) bool { return v != nil && unboxed(v) == operand })
}

// effect returns what a cell holds after a call.
func (s *search) effect(c cell, e event, call ssa.CallInstruction) origins {
	p, _ := c.path.below(e.path)
	var ways []way
	for _, to := range s.callees(call) {
		var found origins
		switch slot := to.slotOf(e.operand); {
		case !s.mayChange(to, e.operand, p, c):
			found = s.before(c, e.point)
		case to.does != model.UnknownBehaviour:
			found = s.knownEffect(to, call, c, e.point)
		case s.isUnknown(to):
			found = s.doubted(s.before(c, e.point), call, "may sort")
		default:
			answer := s.ask(to, question{effect, slot, p, c.facet})
			found = s.substitute(answer, to, call, e.point)
			if _, ranges := to.literal.(*ast.RangeStmt); ranges {
				if i := slices.IndexFunc(answer, func(o origin) bool { return o.Grown && o.Slot == slot }); i >= 0 {
					found = found.with(s.accumulated(loopOver(call, s.bodyOf(to)), []ssa.Instruction{answer[i].growth}, c.facet)...)
				}
			}
		}
		ways = append(ways, way{found: found})
	}
	return join(ways)
}

// result returns the origins of a part of one result of a call.
func (s *search) result(call *ssa.Call, index int, c cell) (found origins) {
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		if builtin.Name() != "append" {
			return nil
		}
		for _, arg := range call.Call.Args {
			found = found.with(s.trace(arg, c.path, c.facet, pointOf(call))...)
		}
		if c.path != "" {
			return found
		}
		return found.grownBy(call)
	}
	typ := call.Call.Signature().Results().At(index).Type()
	for _, to := range s.callees(call) {
		if to.handed {
			// A wrapper returns the error, or whatever else, that its function does.
			results := s.bodyOf(to).fn.Signature.Results()
			if last := results.Len() - 1; last >= 0 && types.Identical(results.At(last).Type(), typ) {
				found = found.with(s.substitute(s.ask(to, question{result, last, c.path, c.facet}), to, call, pointOf(call))...)
			}
		} else if known, ok := s.knownResult(to, call, c); ok && index == 0 {
			found = found.with(known...)
		} else if s.isReadable(to) {
			found = found.with(s.substitute(s.ask(to, question{result, index, c.path, c.facet}), to, call, pointOf(call))...)
		} else if !ok {
			found = found.with(s.unknownResult(to, call, typ, c)...)
		}
	}
	return found
}

// unknownResult takes a call that is not followed to pass on, perhaps, what it is given. An error quotes only errors.
func (s *search) unknownResult(to callee, call *ssa.Call, typ types.Type, c cell) (found origins) {
	given := slices.DeleteFunc(slices.Clone(to.slots), func(v ssa.Value) bool { return v == nil || len(s.questions(v.Type())) == 0 })
	if c.path != "" || c.facet == many && (len(given) == 0 || s.isUnknown(to)) {
		return s.anySize(c.facet)
	}
	for _, arg := range given {
		switch {
		case c.facet == many && isText(arg.Type()):
			found = found.with(s.trace(arg, "", long, pointOf(call))...)
		case !c.facet.ofContent() && (isSequence(arg.Type()) || isMap(arg.Type()) && c.facet == many):
			found = found.with(s.trace(arg, "", c.facet, pointOf(call))...)
		case c.facet.ofContent() && !isMap(arg.Type()) && (isError(arg.Type()) || !isError(typ)):
			found = found.with(s.render(arg, "", arg.Type(), c.facet, call)...)
		}
	}
	// What a library splits, merges or filters is as large as its parts.
	if c.facet == many {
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
		o.Doubt = cmp.Or(o.Doubt, fmt.Sprintf("%s (%s) is not known, and %s what goes into a Message", name, t.site(call.Pos()), may))
	})
}

// substitute puts what a call is given in place of the parameters in its callee's answer.
func (s *search) substitute(answer origins, to callee, call ssa.Instruction, at point) (found origins) {
	for _, o := range answer {
		if o.at == nil && o.Text.known() {
			o.at = call
		}
		if o.Kind != fromParameter {
			found = found.with(o)
			continue
		}
		given := s.anySize(o.Facet)
		if o.Slot < len(to.slots) && to.slots[o.Slot] != nil {
			given = s.operand(to.slots, o.Slot, o.Path, o.Facet, call, at)
		}
		if o.Grown {
			given = given.grownBy(call)
		}
		found = found.with(given.edited(func(g *origin) {
			g.Message, g.Doubt, g.Excuse = cmp.Or(g.Message, o.Message), cmp.Or(g.Doubt, o.Doubt), cmp.Or(g.Excuse, o.Excuse)
			if g.Text.known() || o.at == nil {
				return
			}
			// A length is cut where the text is joined; an order or a time is the caller's to mend.
			if o.Facet.hazard() == Unbounded {
				g.at, g.Source = o.at, cmp.Or(g.Source, o.Source)
			} else if g.at == nil && to.literal != nil {
				g.at = o.at
			}
			if g.at = cmp.Or(g.at, call); o.Text.known() {
				s.becomeText(g, o.Text, call)
			}
		})...)
	}
	return found
}

// arguments counts the receiver as the first.
func arguments(call *ssa.CallCommon) []ssa.Value {
	if call.IsInvoke() {
		return append([]ssa.Value{call.Value}, call.Args...)
	}
	return slices.Clip(call.Args)
}
