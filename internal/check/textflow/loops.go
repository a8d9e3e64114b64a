package textflow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// A loop goes through a collection. What grows in it takes on the order and the size of that collection.
type loop struct {
	*body
	// header is nil for the body of a range over a function, which is a function of its own.
	header *ssa.BasicBlock
	// blocks holds those after which another round may follow.
	blocks map[*ssa.BasicBlock]bool
	// over is the collection, which start reads. It is nil for a loop of another kind.
	over  ssa.Value
	start ssa.Instruction
}

func isHeader(block *ssa.BasicBlock) bool { return slices.ContainsFunc(block.Preds, block.Dominates) }

func latches(header *ssa.BasicBlock) []*ssa.BasicBlock {
	return slices.DeleteFunc(slices.Clone(header.Preds), func(pred *ssa.BasicBlock) bool { return !header.Dominates(pred) })
}

// leadingTo returns the blocks from which some others are reached, going back no further than one.
func leadingTo(stop *ssa.BasicBlock, queue ...*ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	found := map[*ssa.BasicBlock]bool{}
	for i := 0; i < len(queue); i++ {
		if block := queue[i]; !found[block] {
			if found[block] = true; block != stop {
				queue = append(queue, block.Preds...)
			}
		}
	}
	return found
}

// isCounter matches an integer that a loop carries, and the next one.
func isCounter(v ssa.Value) bool {
	if next, ok := v.(*ssa.BinOp); ok && is[*ssa.Const](next.Y) {
		v = next.X
	}
	phi, ok := v.(*ssa.Phi)
	return ok && isHeader(phi.Block()) && model.IsInteger(phi.Type())
}

// fillsInTurn reports whether an element is stored at a counter, and not at a place that it chooses.
func fillsInTurn(store *ssa.Store) bool {
	address, ok := store.Addr.(*ssa.IndexAddr)
	return ok && isCounter(address.Index)
}

// walked returns the length in the test "counter < length", or nil.
func walked(test *ssa.BinOp) *ssa.Call {
	if test == nil || test.Op != token.LSS || !isCounter(test.X) {
		return nil
	}
	if length, ok := test.Y.(*ssa.Call); ok && len(measured(length)) > 0 {
		return length
	}
	return nil
}

func (b *body) loopAt(header *ssa.BasicBlock) *loop {
	ends := latches(header)
	l := &loop{body: b, header: header, blocks: leadingTo(header, ends...)}
	// A range over an integer makes its test at the end of the round.
	for _, block := range slices.Backward(append([]*ssa.BasicBlock{header}, ends...)) {
		for _, instr := range block.Instrs {
			if next, ok := instr.(*ssa.Next); ok && block == header && !next.IsString {
				l.over, l.start = next.Iter.(*ssa.Range).X, next.Iter.(*ssa.Range)
			} else if branch, ok := instr.(*ssa.If); ok && walked(comparison(branch)) != nil {
				length := walked(comparison(branch))
				l.over, l.start = length.Call.Args[0], length
			}
		}
	}
	return l
}

// loopOver describes a range over a function, whose body the call is given.
func loopOver(call ssa.CallInstruction, yield *body) *loop {
	again := slices.DeleteFunc(slices.Clone(yield.fn.Blocks), func(block *ssa.BasicBlock) bool {
		exit, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		if !ok {
			return true
		}
		result, ok := exit.Results[0].(*ssa.Const)
		return ok && !constant.BoolVal(result.Value)
	})
	return &loop{body: yield, blocks: leadingTo(nil, again...), over: call.Common().Value, start: call}
}

// closeLoop replaces what a header has from its last round by what the loop adds to it.
func (s *search) closeLoop(header *goal, found origins) (rest origins) {
	if !found.has(fromLastRound) {
		return found
	}
	var growths []ssa.Instruction
	for _, o := range found {
		if o.round != header {
			rest = append(rest, o)
		} else if o.Grown && (!header.path.has(element) || header.facet.hazard() == Unbounded && groups(o.growth)) {
			growths = append(growths, o.growth)
		}
	}
	if len(growths) == 0 {
		return rest
	}
	slices.SortStableFunc(growths, func(x, y ssa.Instruction) int { return int(x.Pos() - y.Pos()) })
	for _, growth := range growths {
		rest = rest.grownBy(growth)
	}
	// A loop over what it grows, such as a queue, meets its own header again, which means nothing outside the loop.
	gained := s.accumulated(s.loopAt(header.block), growths, header.facet)
	return rest.with(slices.DeleteFunc(slices.Clone(gained), func(o origin) bool { return o.round == header })...)
}

// accumulated returns what a value gains by growing in every round of a loop.
func (s *search) accumulated(l *loop, growths []ssa.Instruction, f facet) (all origins) {
	if l.over == nil || f.hazard() == Unbounded && l.limited() {
		return nil
	}
	for _, growth := range growths {
		if !l.blocks[growth.Block()] || l.picksOne(growth) || f.hazard() == Volatile && !l.addsElement(growth) {
			continue
		}
		var found origins
		switch {
		case f.hazard() == Unbounded:
			found = s.trace(l.over, "", many, pointOf(l.start))
		case isMap(l.over.Type()):
			found = s.source(MapOrder, true, l.start)
		default:
			found = s.trace(l.over, "", order, pointOf(l.start))
		}
		found = found.edited(func(o *origin) {
			if f == long {
				// One cut mends all that the loop adds.
				o.Source = s.site(growths[0].Pos())
			}
			if f != many {
				o.at, o.looped = growth, growth
			}
		})
		if f.ofContent() {
			found = s.asText(found, f, growth)
		}
		all = all.with(found...)
	}
	return all
}

func (l *loop) limited() bool {
	for block := range l.blocks {
		if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok && limitsRounds(branch) {
			return true
		}
	}
	return false
}

// roundsOf returns the headers of the loops, this one and those in it, whose present element a value is computed from.
func (l *loop) roundsOf(v ssa.Value) (headers []*ssa.BasicBlock) {
	inRound := func(instr ssa.Instruction) bool {
		return l.blocks[instr.Block()] && (!is[*ssa.Phi](instr) || !isHeader(instr.Block()))
	}
	for _, input := range l.inputs(inRound, v) {
		if is[*ssa.Parameter](input) && l.header == nil {
			headers = append(headers, nil)
		} else if instr, ok := input.(ssa.Instruction); ok && l.blocks[instr.Block()] && (is[*ssa.Phi](input) && isCounter(input) || is[*ssa.Next](input)) {
			headers = append(headers, instr.Block())
		}
	}
	return slices.Compact(headers)
}

func (l *loop) addsElement(growth ssa.Instruction) bool {
	added, _ := growth.(ssa.Value)
	if store, ok := growth.(*ssa.Store); ok {
		added = store.Val
	}
	return slices.Contains(l.roundsOf(added), l.header)
}

// groups reports whether what grows is the entry of a map that several rounds may share.
func groups(growth ssa.Instruction) bool {
	grown, ok := growth.(*ssa.Call)
	return ok && (grown.Call.StaticCallee() != nil || slices.ContainsFunc(*grown.Referrers(), func(user ssa.Instruction) bool {
		update, ok := user.(*ssa.MapUpdate)
		return ok && !is[*ssa.Extract](update.Key)
	}))
}

// picksOne reports whether the way to an instruction has matched a map's key or an element's name, which one element at most does.
func (l *loop) picksOne(instr ssa.Instruction) bool {
	identifies := func(v ssa.Value) bool {
		var member types.Object
		if call, ok := v.(*ssa.Call); ok {
			member = calledObject(&call.Call)
		} else if _, field := fieldOf(v); field != nil {
			member = field
		}
		key, ok := v.(*ssa.Extract)
		isKey := ok && key.Index == 1 && is[*ssa.Next](key.Tuple)
		isName := member != nil && slices.Contains([]string{"Name", "GetName", "UID", "GetUID"}, member.Name())
		return (isKey || isName || l.plays(v, model.Type) != nil) && slices.Equal(l.roundsOf(v), []*ssa.BasicBlock{l.header})
	}
	for _, g := range guardsOf(instr.Block()) {
		test, ok := g.branch.Cond.(*ssa.BinOp)
		if ok && g.sole && (test.Op == token.EQL && g.holds || test.Op == token.NEQ && !g.holds) && (identifies(test.X) || identifies(test.Y)) {
			return true
		}
	}
	return false
}

// calledObject returns the function or method that a call names, or nil.
func calledObject(call *ssa.CallCommon) types.Object {
	if call.IsInvoke() {
		return call.Method
	}
	if fn := call.StaticCallee(); fn != nil {
		return fn.Object()
	}
	return nil
}
