package textflow

import (
	"go/constant"
	"go/token"
	"maps"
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

// addsEntry reports whether an element is stored in a map or at a counter, and not at a place that it chooses.
func addsEntry(instr ssa.Instruction) bool {
	if store, ok := instr.(*ssa.Store); ok {
		address, ok := store.Addr.(*ssa.IndexAddr)
		return ok && isCounter(address.Index)
	}
	return true
}

// walked returns the length, or nil, if a block ends in the test "counter < length".
func walked(block *ssa.BasicBlock) *ssa.Call {
	if test := comparison(block); test != nil && test.Op == token.LSS && isCounter(test.X) && len(measured(test.Y)) > 0 {
		length, _ := test.Y.(*ssa.Call)
		return length
	}
	return nil
}

func (b *body) loopAt(header *ssa.BasicBlock) *loop {
	l := &loop{body: b, header: header, blocks: leadingTo(header, latches(header)...)}
	// A range over an integer makes its test at the end of the round.
	for _, block := range append(latches(header), header) {
		if length := walked(block); length != nil {
			l.over, l.start = length.Call.Args[0], length
		}
	}
	for _, instr := range header.Instrs {
		if next, ok := instr.(*ssa.Next); ok && !next.IsString {
			l.over, l.start = next.Iter.(*ssa.Range).X, next.Iter.(*ssa.Range)
		}
	}
	return l
}

// loopOver describes a range over a function, whose body the call is given.
func loopOver(call ssa.CallInstruction, yield *body) *loop {
	var again []*ssa.BasicBlock
	for _, exit := range yield.exits() {
		if result, ok := exit.Results[0].(*ssa.Const); !ok || constant.BoolVal(result.Value) {
			again = append(again, exit.Block())
		}
	}
	return &loop{body: yield, blocks: leadingTo(nil, again...), over: call.Common().Value, start: call}
}

// closeLoop replaces what a header has from its last round by what the loop adds to it.
func (s *search) closeLoop(header *goal, found origins) origins {
	own := func(o origin) bool { return o.round == header }
	rest := found.except(own)
	var growths []ssa.Instruction
	for _, o := range found {
		// An element that grows is mostly another in each round, unless the loop groups them by a key of its own.
		if own(o) && o.Grown && (!header.path.has(element) || s.hazard == Unbounded && groups(o.growth)) {
			growths, rest = append(growths, o.growth), rest.grownBy(o.growth)
		}
	}
	if len(growths) == 0 {
		return rest
	}
	slices.SortStableFunc(growths, func(x, y ssa.Instruction) int { return int(x.Pos() - y.Pos()) })
	// A loop over what it grows, such as a queue, meets its own header again, which means nothing outside the loop.
	return rest.with(s.accumulated(s.loopAt(header.block), growths, header.path).except(own)...)
}

// accumulated returns what the part of a value gains by growing in every round of a loop.
func (s *search) accumulated(l *loop, growths []ssa.Instruction, p path) (all origins) {
	if l.over == nil || s.hazard == Unbounded && slices.ContainsFunc(slices.Collect(maps.Keys(l.blocks)), limitsRounds) {
		return nil
	}
	for _, growth := range growths {
		if !l.blocks[growth.Block()] || l.picksOne(growth) || s.hazard == Volatile && !l.addsElement(growth) {
			continue
		}
		found := s.spineOf(l.over, l.start).edited(func(o *origin) {
			if !s.isSize(p) {
				o.at, o.looped = growth, growth
			}
			if s.hazard == Unbounded && !p.has(spine) {
				// One cut mends all that the loop adds.
				o.Source = s.site(growths[0].Pos())
			}
		})
		if !p.has(spine) {
			found = s.asText(found, growth)
		}
		all = all.with(found...)
	}
	return all
}

// spineOf returns the origins of the order or the size of a collection, as an instruction goes through it.
func (s *search) spineOf(v ssa.Value, instr ssa.Instruction) origins {
	switch {
	case s.hazard == Unbounded || !isMap(v.Type()):
		return s.trace(v, spine, s.at(instr))
	case s.isSingle(v, instr):
		return nil
	}
	return s.source(MapOrder, spine, instr)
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
		name := ""
		if call, ok := v.(*ssa.Call); ok && calledObject(&call.Call) != nil {
			name = calledObject(&call.Call).Name()
		} else if _, field := fieldOf(v); field != nil {
			name = field.Name()
		}
		key, ok := v.(*ssa.Extract)
		isKey := ok && key.Index == 1 && is[*ssa.Next](key.Tuple)
		isName := slices.Contains([]string{"Name", "GetName", "UID", "GetUID"}, name)
		return (isKey || isName || l.plays(v, model.Type) != nil) && slices.Equal(l.roundsOf(v), []*ssa.BasicBlock{l.header})
	}
	return slices.ContainsFunc(guardsOf(instr.Block()), func(g guard) bool {
		test, ok := g.branch.Cond.(*ssa.BinOp)
		return ok && g.sole && (test.Op == token.EQL && g.holds || test.Op == token.NEQ && !g.holds) && (identifies(test.X) || identifies(test.Y))
	})
}
