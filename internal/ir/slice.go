package ir

import "slices"

// A slicer drops the instructions that bear on no condition, branch or result.
type slicer struct {
	*Package
	f *Func
	// defs holds the instructions that set each register: several for a phi.
	defs [][]*Instr
	// writes holds the instructions that write what each local root points to.
	writes map[Reg][]*Instr
	// fieldWrites holds the stores to an API type's fields, by field.
	fieldWrites map[string][]*Instr
	kept        map[*Instr]bool
	needed      []bool
}

// slice reduces f until no more branches fall away, then works out its traits.
func (p *Package) slice(f *Func) {
	var s *slicer
	for changed := true; changed; changed = threadJumps(f) {
		s = &slicer{Package: p, f: f}
		s.index()
		s.markRoots()
		s.sweep()
	}
	for i := range f.Params {
		f.Params[i].Used = s.needed[i]
	}
	for i := range f.Blocks {
		// An IR function lives long, and most of what was lowered has gone.
		f.Blocks[i].Instrs = append([]Instr(nil), f.Blocks[i].Instrs...)
	}
	s.index()
	for i := range f.Blocks {
		f.Blocks[i].each(s.addTraits)
	}
}

func (s *slicer) index() {
	s.defs = make([][]*Instr, s.f.Regs)
	for i := range s.f.Blocks {
		s.f.Blocks[i].each(func(in *Instr) {
			if in.Dst != NoReg {
				s.defs[in.Dst] = append(s.defs[in.Dst], in)
			}
		})
	}
}

// root returns the register from which an address is computed, and whether it is a cell that the function made.
func (s *slicer) root(addr Operand) (root Reg, local bool) {
	for addr.Kind == Register {
		root = Reg(addr.N)
		if len(s.defs[root]) != 1 {
			return root, false
		}
		switch def := s.defs[root][0]; def.Op {
		case OpAlloc, OpMakeMap, OpMakeSlice:
			return root, true
		case OpFieldAddr, OpIndexAddr, OpMove, OpSliceArray, OpSlice, OpBox:
			addr = def.Args[0]
		default:
			return root, false
		}
	}
	return NoReg, false
}

// written returns the operand that an instruction writes through.
func written(in *Instr) (Operand, bool) {
	switch in.Op {
	case OpStore, OpMapStore, OpMapDelete, OpCopy, OpClobber, OpSort:
		return in.Args[0], true
	case OpDeepCopy:
		return in.Args[len(in.Args)-1], in.Dst == NoReg
	}
	return Operand{}, false
}

func (s *slicer) markRoots() {
	s.writes, s.fieldWrites = map[Reg][]*Instr{}, map[string][]*Instr{}
	s.kept, s.needed = map[*Instr]bool{}, make([]bool, s.f.Regs)
	var roots []*Instr
	for i := range s.f.Blocks {
		s.f.Blocks[i].each(func(in *Instr) {
			if s.isRoot(in) {
				roots = append(roots, in)
			}
		})
	}
	for _, in := range roots {
		s.keep(in)
	}
}

// isRoot reports whether an instruction is needed in any case, and files the writes that may become so.
func (s *slicer) isRoot(in *Instr) bool {
	if target, ok := written(in); ok {
		root, local := s.root(target)
		switch {
		case in.Flags.Has(Sibling) && !local:
			return true
		case in.Op == OpStore && in.Name != "":
			s.fieldWrites[in.Name] = append(s.fieldWrites[in.Name], in)
		case in.Op == OpSort:
			return in.Type != nil || s.f.Modelled()
		case local || !in.Flags.Has(Relevant) && in.Type == nil && !s.escapes(in, root):
			s.writes[root] = append(s.writes[root], in)
		default:
			return true
		}
		return false
	}
	switch in.Op {
	case OpCall:
		callee := s.Lookup(in.Name)
		// A function that only reads matters for its result, or for how it treats a pointer from a look-up.
		return callee.Traits.Has(inherited&^(Holds|Reads)|Comparer) ||
			slices.ContainsFunc(callee.Params, func(p Param) bool { return p.Used && p.Type.IsPointer(Condition) })
	case OpCallValue:
		return in.Flags.Has(Relevant) || in.Dst == NoReg && len(s.defs[in.Args[0].N]) > 0
	case OpFetch:
		return len(in.Args) > 0
	case OpSave, OpHandOff, OpHavoc, OpEditMeta, OpLeak, OpLeave, OpIf, OpReturn, OpPanic, OpJump:
		return true
	}
	return in.Flags.Has(Relevant)
}

// escapes reports whether a write that holds no conditions may still matter to a caller:
// one to a captured variable or through a parameter, or any in generic code.
func (s *slicer) escapes(in *Instr, root Reg) bool {
	if s.f.Modelled() || in.Op == OpCopy {
		return true
	}
	if root != NoReg && len(s.defs[root]) == 1 && s.defs[root][0].Op == OpLoad {
		root, _ = s.root(s.defs[root][0].Args[0])
		return int(root) >= len(s.f.Params)-s.f.Captured && int(root) < len(s.f.Params)
	}
	return root != NoReg && int(root) < len(s.f.Params)
}

func (s *slicer) keep(in *Instr) {
	if s.kept[in] {
		return
	}
	s.kept[in] = true
	if in.Op == OpCall {
		s.dropUnusedArgs(in)
	}
	if in.Op == OpFieldAddr || in.Op == OpField {
		s.keepAll(s.fieldWrites[in.Name])
	}
	for _, arg := range in.Args {
		if arg.Kind == Register && !s.needed[arg.N] {
			s.needed[arg.N] = true
			s.keepAll(s.defs[arg.N])
			s.keepAll(s.writes[Reg(arg.N)])
		}
	}
}

func (s *slicer) keepAll(instrs []*Instr) {
	for _, in := range instrs {
		s.keep(in)
	}
}

func (s *slicer) dropUnusedArgs(call *Instr) {
	callee := s.Lookup(call.Name)
	if callee.Traits.Has(Recursive|Comparer) || len(callee.Blocks) == 0 {
		return
	}
	for i := range call.Args {
		if i < len(callee.Params) && !callee.Params[i].Used {
			call.Args[i] = Operand{}
		}
	}
}

func (s *slicer) sweep() {
	for i := range s.f.Blocks {
		b := &s.f.Blocks[i]
		b.Instrs = s.keptOf(b.Instrs)
		for j := range b.Succs {
			b.Succs[j].Moves = s.keptOf(b.Succs[j].Moves)
		}
	}
}

func (s *slicer) keptOf(instrs []Instr) []Instr {
	kept := instrs[:0]
	for i := range instrs {
		if s.kept[&instrs[i]] {
			kept = append(kept, instrs[i])
		}
	}
	return kept
}

// threadJumps skips empty blocks, and reports whether that left a test with nothing to decide.
func threadJumps(f *Func) (changed bool) {
	for i := len(f.Blocks) - 1; i >= 0; i-- {
		b := &f.Blocks[i]
		for j := range b.Succs {
			edge := &b.Succs[j]
			for range f.Blocks {
				to := &f.Blocks[edge.To]
				if to.End.Op != OpJump || len(to.Instrs) > 0 || len(edge.Moves) > 0 {
					break
				}
				*edge = Edge{To: to.Succs[0].To, Moves: slices.Clone(to.Succs[0].Moves)}
			}
		}
		if b.End.Op == OpIf && b.Succs[0].To == b.Succs[1].To && len(b.Succs[0].Moves)+len(b.Succs[1].Moves) == 0 {
			b.End.Op, b.End.Args, b.Succs = OpJump, nil, b.Succs[:1]
			changed = true
		}
	}
	return changed
}

func (s *slicer) addTraits(in *Instr) {
	f := s.f
	if in.Type != nil || slices.ContainsFunc(f.Params, func(p Param) bool { return p.Type != nil }) {
		f.Traits |= Holds
	}
	if in.Type.Is(Condition) || in.Type.Is(List) || IsRole(in.Name) {
		f.Traits |= Reads
	}
	if target, ok := written(in); ok {
		switch _, local := s.root(target); {
		case local:
		case in.Op == OpStore && in.Type.IsPointer(Holder) && in.Type.Object:
			f.Traits |= Affects
		case in.Flags.Has(Relevant) || in.Type != nil || in.Op == OpCopy:
			f.Traits |= Writes
		default:
			f.Traits |= Affects
		}
	}
	switch in.Op {
	case OpCall, OpCallValue, OpInvoke:
		if in.Type.IsPointer(Condition) {
			f.Traits |= Finds
		}
		if in.Op == OpInvoke && in.N == InvokeSetter {
			f.Traits |= Writes
		} else if in.Op != OpCall && in.Flags.Has(Relevant) {
			f.Traits |= Calls
		}
	case OpSave, OpHandOff:
		f.Traits |= Saves
	case OpHavoc:
		f.Traits |= Calls
	case OpFetch, OpEditMeta, OpCompare:
		f.Traits |= Affects
	}
	if in.Op == OpFetch && len(in.Args) > 0 || in.Flags.Has(Replies) {
		f.Traits |= Fetches
	}
	in.functions(func(name string) { f.Traits |= s.Lookup(name).Traits & inherited })
}
