package textflow

import (
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// A body is a function in SSA form, with what has been worked out about it.
type body struct {
	*tracer
	fn      *ssa.Function
	answers map[question]origins
	// asked counts the questions that are being answered.
	asked int
	// events holds, by root and in the order of each block, what may change a value or tell its length.
	events   map[ssa.Value][]event
	relevant map[cell][]event
	steadies map[*ssa.BasicBlock]bool
	targets  map[ssa.CallInstruction][]callee
}

// A point is an instruction of a block, or the nth deferred call that it runs.
type point struct {
	block           *ssa.BasicBlock
	index, deferred int
}

func pointOf(instr ssa.Instruction) point {
	return point{block: instr.Block(), index: slices.Index(instr.Block().Instrs, instr)}
}

func endOf(block *ssa.BasicBlock) point { return point{block: block, index: len(block.Instrs) - 1} }

func (p point) precedes(other point) bool {
	return p.block == other.block && (p.index < other.index || p.index == other.index && p.deferred < other.deferred)
}

// instructions yields a deferred call at each place where it may run.
func (b *body) instructions() iter.Seq2[ssa.Instruction, point] {
	return func(yield func(ssa.Instruction, point) bool) {
		var defers []*ssa.Defer
		var runs []point
		for _, block := range b.fn.Blocks {
			for i, instr := range block.Instrs {
				switch instr := instr.(type) {
				case *ssa.Defer:
					defers = slices.Insert(defers, 0, instr)
				case *ssa.RunDefers:
					runs = append(runs, point{block: block, index: i})
				default:
					if !yield(instr, point{block: block, index: i}) {
						return
					}
				}
			}
		}
		for _, run := range runs {
			earlier := leadingTo(nil, run.block)
			for _, call := range defers {
				if run.deferred++; earlier[call.Block()] && !yield(call, run) {
					return
				}
			}
		}
	}
}

// An event is a store, a call or a test, and the part of a root that it concerns.
type event struct {
	point
	instr ssa.Instruction
	path  path
	// operand is what a call is given of the root.
	operand ssa.Value
	// captures is set where a buffer is made a command's output.
	captures bool
	limit    limit
}

func (b *body) index() {
	if b.events != nil {
		return
	}
	b.events, b.relevant = map[ssa.Value][]event{}, map[cell][]event{}
	for instr, at := range b.instructions() {
		note := func(v ssa.Value, e event) {
			root, p := b.place(v)
			e.point, e.instr, e.path = at, instr, p+e.path
			b.events[root] = append(b.events[root], e)
		}
		switch instr := instr.(type) {
		case *ssa.Store:
			if note(instr.Addr, event{}); isField(instr.Addr, "os/exec.Cmd", "Stdout", "Stderr") {
				note(unboxed(instr.Val), event{captures: true, path: written})
			}
		case *ssa.MapUpdate:
			note(instr.Map, event{path: element})
		case *ssa.If:
			subjects, limit := limitOf(instr)
			for _, subject := range subjects {
				e := event{limit: limit}
				if isBuffer(subject.Type()) {
					e.path = written
				}
				note(subject, e)
				if load, ok := subject.(*ssa.UnOp); ok && !isShared(load.Type()) {
					note(load.X, e)
				}
			}
		case ssa.CallInstruction:
			for _, operand := range b.shared(instr) {
				note(operand, event{operand: operand})
			}
		}
	}
}

// eventsOf returns the events that may change a facet of a cell.
func (b *body) eventsOf(c cell) []event {
	b.index()
	relevant, ok := b.relevant[c]
	if ok || len(b.events[c.root]) == 0 {
		return relevant
	}
	for _, e := range b.events[c.root] {
		rest, bears := c.path.below(e.path)
		switch instr := e.instr.(type) {
		case *ssa.If:
			bears = bears && rest == "" && (c.facet == order || c.facet.hazard() == Unbounded)
		case ssa.CallInstruction:
			bears = bears && slices.ContainsFunc(b.callees(instr), func(to callee) bool { return b.mayChange(to, e.operand, rest, c) })
		default:
			bears = bears || !c.facet.ofContent() && e.path == c.path+element
		}
		if bears {
			relevant = append(relevant, e)
		}
	}
	slices.SortStableFunc(relevant, func(x, y event) int { return x.index - y.index })
	b.relevant[c] = relevant
	return relevant
}

// place returns the value that v is a part or another name of, and the path to it.
func (t *tracer) place(v ssa.Value) (root ssa.Value, p path) {
	for {
		whole, step := t.part(v)
		if whole == nil {
			return v, p
		}
		v, p = whole, step+p
	}
}

// part takes one step of place. A slice, a map or a pointer stays one with the variable that it was read from.
func (t *tracer) part(v ssa.Value) (whole ssa.Value, step path) {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return v.X, t.step(model.Deref(v.X.Type()), v.Field)
	case *ssa.Field:
		return v.X, t.step(v.X.Type(), v.Field)
	case *ssa.IndexAddr:
		return v.X, element
	case *ssa.Index:
		return v.X, element
	case *ssa.Lookup:
		return v.X, element
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Convert, *ssa.MultiConvert, *ssa.TypeAssert:
		return *v.(ssa.Instruction).Operands(nil)[0], ""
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
		if _, isCall := v.Tuple.(*ssa.Call); !isCall && !ranges && v.Index == 0 {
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
func soleContent(variable *ssa.Alloc) (content ssa.Value) {
	typ := model.Deref(variable.Type())
	if !isShared(typ) {
		return nil
	}
	for _, user := range *variable.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == variable {
			if content != nil {
				return nil
			}
			content = store.Val
		}
	}
	switch content.(type) {
	case *ssa.Parameter:
		return content
	case *ssa.Alloc, *ssa.Call, *ssa.MakeMap:
		if (model.IsPointer(typ) || isMap(typ)) && !types.Identical(content.Type(), variable.Type()) {
			return content
		}
	}
	return nil
}

// inputs returns the values that some are computed from, themselves included. It goes through the instructions that enter allows.
func (b *body) inputs(enter func(ssa.Instruction) bool, from ...ssa.Value) (all []ssa.Value) {
	b.index()
	seen := map[ssa.Value]bool{}
	var visit func(v ssa.Value, whole bool)
	visit = func(v ssa.Value, whole bool) {
		if before, ok := seen[v]; v == nil || ok && (before || !whole) {
			return
		}
		seen[v], all = whole, append(all, v)
		// Of a variable of which only a part is read, the stores to its other parts are no input.
		root, p := b.place(v)
		if variable, ok := root.(*ssa.Alloc); ok && whole {
			for _, e := range b.events[root] {
				if store, ok := e.instr.(*ssa.Store); ok && e.path.overlaps(p) && enter(store) {
					visit(store.Val, true)
				} else if call, ok := e.instr.(*ssa.Call); ok && isBuffer(v.Type()) && enter(variable) {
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
