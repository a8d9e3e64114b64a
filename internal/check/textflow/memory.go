package textflow

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// A body is a function in SSA form, with what has been worked out about it.
type body struct {
	*tracer
	fn *ssa.Function
	// slots holds the parameters and then the captured variables.
	slots []ssa.Value
	// code holds the instructions of each block, with a deferred call at each place where it may run.
	code [][]ssa.Instruction
	// events holds, by root and in the order of each block, what may change a value or tell its length.
	events   map[ssa.Value][]event
	relevant map[cell][]event
	steadies map[*ssa.BasicBlock]bool
	targets  map[ssa.CallInstruction][]callee
	answers  map[question]origins
	// asked counts the questions that are being answered.
	asked int
}

// A point is an index into the code of a block.
type point struct {
	block *ssa.BasicBlock
	index int
}

func (b *body) at(instr ssa.Instruction) point {
	return point{instr.Block(), slices.Index(b.code[instr.Block().Index], instr)}
}

// An event is a store, a call or a test, and the part of a root that it concerns.
type event struct {
	point
	instr ssa.Instruction
	path  path
	// value is what is stored, or what a call is given of the root. It is nil where a buffer is made a command's output.
	value ssa.Value
	test  *lengthTest
}

func (t *tracer) body(fn *ssa.Function) *body {
	if b := t.bodies[fn]; b != nil {
		return b
	}
	b := &body{
		tracer: t, fn: fn, code: make([][]ssa.Instruction, len(fn.Blocks)), events: map[ssa.Value][]event{}, relevant: map[cell][]event{},
		steadies: map[*ssa.BasicBlock]bool{}, targets: map[ssa.CallInstruction][]callee{}, answers: map[question]origins{},
	}
	t.bodies[fn] = b
	for _, param := range fn.Params {
		b.slots = append(b.slots, param)
	}
	for _, captured := range fn.FreeVars {
		b.slots = append(b.slots, captured)
	}
	for _, block := range fn.Blocks {
		b.code[block.Index] = make([]ssa.Instruction, 0, len(block.Instrs))
		for _, instr := range block.Instrs {
			if is[*ssa.RunDefers](instr) {
				b.addDeferred(block)
			} else if !is[*ssa.Defer](instr) {
				b.add(block, instr)
			}
		}
	}
	return b
}

func (b *body) addDeferred(exit *ssa.BasicBlock) {
	earlier := leadingTo(nil, exit)
	for _, block := range slices.Backward(b.fn.Blocks) {
		for _, instr := range slices.Backward(block.Instrs) {
			if is[*ssa.Defer](instr) && earlier[block] {
				b.add(exit, instr)
			}
		}
	}
}

// add puts an instruction at the end of a block's code, and notes its events.
func (b *body) add(block *ssa.BasicBlock, instr ssa.Instruction) {
	note := func(v ssa.Value, p path, e event) {
		c := b.cellOf(v, p)
		e.point, e.instr, e.path = point{block, len(b.code[block.Index])}, instr, c.path
		b.events[c.root] = append(b.events[c.root], e)
	}
	switch instr := instr.(type) {
	case *ssa.Store:
		if note(instr.Addr, "", event{value: instr.Val}); isField(instr.Addr, "os/exec.Cmd", "Stdout", "Stderr") {
			note(unboxed(instr.Val), written, event{})
		}
	case *ssa.MapUpdate:
		note(instr.Map, element, event{value: instr.Value})
	case *ssa.If:
		subjects, test := lengthTestOf(instr)
		for _, subject := range subjects {
			note(subject, "", event{test: test})
			if load, ok := subject.(*ssa.UnOp); ok && !isShared(load.Type()) {
				note(load.X, "", event{test: test})
			}
		}
	case ssa.CallInstruction:
		for _, operand := range b.shared(instr.Common()) {
			note(operand, "", event{value: operand})
		}
	}
	b.code[block.Index] = append(b.code[block.Index], instr)
}

// shared returns what a call is given and could change.
func (b *body) shared(call *ssa.CallCommon) (values []ssa.Value) {
	given := arguments(call)
	for _, v := range append(given, call.Value) {
		if closure, ok := unboxed(v).(*ssa.MakeClosure); ok {
			given = append(given, closure.Bindings...)
		}
	}
	// An adapter for package sort holds the slice that it sorts.
	if fn := calledObject(call); fn != nil && model.PackagePath(fn) == "sort" && b.declared(fn).does == model.Sorts {
		given = b.inputs(func(instr ssa.Instruction) bool {
			v, ok := instr.(ssa.Value)
			return !ok || !isSequence(v.Type())
		}, given[0])
	}
	for _, v := range given {
		if v = unboxed(v); isShared(v.Type()) || model.MayBeObject(v.Type()) {
			values = append(values, v)
		}
	}
	return values
}

// eventsOf returns the events that bear on a cell.
func (b *body) eventsOf(c cell) []event {
	relevant, ok := b.relevant[c]
	if ok || len(b.events[c.root]) == 0 {
		return relevant
	}
	for _, e := range b.events[c.root] {
		rest, bears := c.path.below(e.path)
		switch instr := e.instr.(type) {
		case *ssa.If:
			bears = bears && (rest == spine || b.hazard == Unbounded && (rest == "" || rest == written))
		case ssa.CallInstruction:
			bears = bears && slices.ContainsFunc(b.callees(instr), func(to callee) bool { return b.mayChange(to, e.value, rest, c) })
		default:
			fills := e.path.has(element) && c.path == e.path[:len(e.path)-len(element)]+spine
			bears = bears || fills && addsEntry(instr)
		}
		if bears {
			relevant = append(relevant, e)
		}
	}
	b.relevant[c] = relevant
	return relevant
}

// cellOf names a part of v by the value that v is itself a part, or another name, of.
func (t *tracer) cellOf(v ssa.Value, p path) cell {
	if whole, step := t.part(v); whole != nil {
		return t.cellOf(whole, step+p)
	}
	return cell{v, p}
}

// part takes one step of cellOf. A slice, a map or a pointer stays one with the variable that it was read from.
func (t *tracer) part(v ssa.Value) (whole ssa.Value, step path) {
	first := func() ssa.Value { return *v.(ssa.Instruction).Operands(nil)[0] }
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return v.X, t.step(model.Deref(v.X.Type()), v.Field)
	case *ssa.Field:
		return v.X, t.step(v.X.Type(), v.Field)
	case *ssa.IndexAddr, *ssa.Index, *ssa.Lookup:
		return first(), element
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Convert, *ssa.MultiConvert, *ssa.TypeAssert:
		return first(), ""
	case *ssa.Slice:
		if !cuts(v) {
			return v.X, ""
		}
	case *ssa.UnOp:
		if v.Op == token.MUL && isShared(v.Type()) {
			return v.X, ""
		}
	case *ssa.Extract:
		next, ranges := v.Tuple.(*ssa.Next)
		if !is[*ssa.Call](v.Tuple) && !ranges && v.Index == 0 {
			return v.Tuple, ""
		}
		if ranges && v.Index == 2 {
			return next.Iter.(*ssa.Range).X, element
		}
	case *ssa.Alloc:
		return soleContent(v), ""
	}
	return nil, ""
}

// soleContent returns the one pointer, map or parameter's slice that a captured variable is ever given, or nil.
func soleContent(variable *ssa.Alloc) ssa.Value {
	typ := model.Deref(variable.Type())
	if !isShared(typ) {
		return nil
	}
	var contents []ssa.Value
	for _, user := range *variable.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == variable {
			contents = append(contents, store.Val)
		}
	}
	if len(contents) != 1 {
		return nil
	}
	made := is[*ssa.Alloc](contents[0]) || is[*ssa.Call](contents[0]) || is[*ssa.MakeMap](contents[0])
	// A pointer to its own type could lead back to the variable.
	if is[*ssa.Parameter](contents[0]) || made && (isMap(typ) || model.IsPointer(typ) && !model.IsPointer(model.Deref(typ))) {
		return contents[0]
	}
	return nil
}

// inputs returns the values that some are computed from, themselves included. It goes through the instructions that enter allows.
func (b *body) inputs(enter func(ssa.Instruction) bool, from ...ssa.Value) (all []ssa.Value) {
	seen := map[ssa.Value]bool{}
	var visit func(v ssa.Value, whole bool)
	visit = func(v ssa.Value, whole bool) {
		if before, ok := seen[v]; v == nil || ok && (before || !whole) {
			return
		}
		seen[v], all = whole, append(all, v)
		// Of a variable of which only a part is read, the stores to its other parts are no input.
		if c := b.cellOf(v, ""); whole && is[*ssa.Alloc](c.root) {
			for _, e := range b.events[c.root] {
				_, within := e.path.below(c.path)
				_, around := c.path.below(e.path)
				if is[*ssa.Store](e.instr) && (within || around) && enter(e.instr) {
					visit(e.value, true)
				} else if call, ok := e.instr.(*ssa.Call); ok && isBuffer(v.Type()) && enter(c.root.(*ssa.Alloc)) {
					visit(call, true)
				}
			}
		}
		if instr, ok := v.(ssa.Instruction); ok && enter(instr) {
			outer, _ := b.part(v)
			for _, operand := range instr.Operands(nil) {
				visit(*operand, *operand != outer)
			}
		}
	}
	for _, v := range from {
		visit(v, true)
	}
	return all
}
