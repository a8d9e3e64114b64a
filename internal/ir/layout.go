package ir

import (
	"math/big"
	"slices"
)

// layOut prepares a sliced function for execution.
func (p *Package) layOut(f *Func) {
	splitAfterCalls(f)
	order(f)
	markLoops(f)
	allocate(f)
	for i := range f.Blocks {
		f.Blocks[i].each(func(in *Instr) {
			f.Weight++
			// Of the methods that go with a value, few are ever called.
			if in.Op != OpBox {
				in.functions(func(name string) { f.Weight = min(f.Weight+p.Lookup(name).Weight, maxWeight) })
			}
		})
	}
}

// IsCall reports whether the instruction may run another IR function.
func (in *Instr) IsCall() bool { return in.Op == OpCall || in.Op == OpCallValue || in.Op == OpInvoke }

// splitAfterCalls ends a block at each call, so that the paths through the callee can merge on return.
func splitAfterCalls(f *Func) {
	for i := 0; i < len(f.Blocks); i++ {
		b := &f.Blocks[i]
		at := slices.IndexFunc(b.Instrs, func(in Instr) bool { return in.IsCall() })
		if at < 0 {
			continue
		}
		rest := Block{Instrs: b.Instrs[at+1:], Succs: b.Succs, End: b.End}
		*b = Block{Instrs: b.Instrs[: at+1 : at+1], Succs: []Edge{{To: int32(len(f.Blocks))}}, End: Instr{Op: OpJump, Dst: NoReg}}
		f.Blocks = append(f.Blocks, rest)
	}
}

// order drops unreachable blocks and sorts the rest so that only a loop jumps
// backward. Visiting a test's false side first keeps a loop's body before what follows the loop.
func order(f *Func) {
	var post []int32
	seen := make([]bool, len(f.Blocks))
	var visit func(i int32)
	visit = func(i int32) {
		if seen[i] {
			return
		}
		seen[i] = true
		for _, edge := range slices.Backward(f.Blocks[i].Succs) {
			visit(edge.To)
		}
		post = append(post, i)
	}
	visit(0)
	slices.Reverse(post)

	position := make([]int32, len(f.Blocks))
	for at, i := range post {
		position[i] = int32(at)
	}
	blocks := make([]Block, len(post))
	for at, i := range post {
		blocks[at] = f.Blocks[i]
		for j := range blocks[at].Succs {
			blocks[at].Succs[j].To = position[blocks[at].Succs[j].To]
		}
	}
	f.Blocks = blocks
}

func markLoops(f *Func) {
	for i := range f.Blocks {
		f.Blocks[i].LoopEnd = -1
	}
	for i := range f.Blocks {
		latch := &f.Blocks[i]
		for _, edge := range latch.Succs {
			if int(edge.To) > i {
				continue
			}
			header := &f.Blocks[edge.To]
			header.LoopEnd = int32(i)
			// A range over integers is tested at the end of its body.
			for _, test := range []*Block{header, latch} {
				if !header.Counted && test.End.Op == OpIf && (test == header || test.Succs[0].To == edge.To) && slices.ContainsFunc(test.Instrs, func(in Instr) bool { return in.Op == OpLess || in.Op == OpNext }) {
					header.Counted = true
					test.End.Flags |= LoopBound
					test.End.N = edge.To
				}
			}
		}
	}
	// An inner loop may leave straight for the outer header, from before its own end.
	for i := len(f.Blocks) - 1; i >= 0; i-- {
		for inner, header := i+1, &f.Blocks[i]; inner <= int(header.LoopEnd); inner++ {
			header.LoopEnd = max(header.LoopEnd, f.Blocks[inner].LoopEnd)
		}
	}
}

// allocate works out which registers are live into each block, and lets the
// blocks share the registers that stay inside one, which keeps states small.
func allocate(f *Func) {
	live := make([]big.Int, len(f.Blocks))
	for changed := true; changed; {
		changed = false
		for i := len(f.Blocks) - 1; i >= 0; i-- {
			if in := liveIn(&f.Blocks[i], live); in.Cmp(&live[i]) != 0 {
				live[i].Set(in)
				changed = true
			}
		}
	}

	shared := map[Reg]Reg{}
	for i := range f.Params {
		shared[Reg(i)] = Reg(i)
	}
	for i := range f.Blocks {
		for r := range Reg(live[i].BitLen()) {
			if live[i].Bit(int(r)) == 0 {
				continue
			}
			if _, ok := shared[r]; !ok {
				shared[r] = Reg(len(shared))
			}
			f.Blocks[i].Live = append(f.Blocks[i].Live, shared[r])
		}
	}

	f.Regs = len(shared)
	for i := range f.Blocks {
		local := map[Reg]Reg{}
		renamed := func(r Reg) Reg {
			if to, ok := shared[r]; ok {
				return to
			}
			if _, ok := local[r]; !ok {
				local[r] = Reg(len(shared) + len(local))
			}
			return local[r]
		}
		f.Blocks[i].each(func(in *Instr) {
			in.Args = slices.Clone(in.Args) // Threaded edges share their operands.
			for j, arg := range in.Args {
				if arg.Kind == Register {
					in.Args[j].N = int32(renamed(Reg(arg.N)))
				}
			}
			if in.Dst != NoReg {
				in.Dst = renamed(in.Dst)
			}
		})
		f.Regs = max(f.Regs, len(shared)+len(local))
	}
}

func liveIn(b *Block, live []big.Int) *big.Int {
	define := func(set *big.Int, in *Instr) {
		if in.Dst != NoReg {
			set.SetBit(set, int(in.Dst), 0)
		}
	}
	use := func(set *big.Int, in *Instr) {
		for _, arg := range in.Args {
			if arg.Kind == Register {
				set.SetBit(set, int(arg.N), 1)
			}
		}
	}
	set := new(big.Int)
	for _, edge := range b.Succs {
		along := new(big.Int).Set(&live[edge.To])
		for i := range edge.Moves {
			define(along, &edge.Moves[i])
		}
		for i := range edge.Moves {
			use(along, &edge.Moves[i])
		}
		set.Or(set, along)
	}
	use(set, &b.End)
	for i := len(b.Instrs) - 1; i >= 0; i-- {
		define(set, &b.Instrs[i])
		use(set, &b.Instrs[i])
	}
	return set
}
