package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// An activation holds the paths that wait at each block of one call. All paths
// take a block together, so that they can merge before it.
type activation struct {
	*Executor
	frame *Frame
	// waiting holds the paths at each block, and looping those that wait for a loop's next round.
	waiting, looping [][]*State
	rounds           []int
	// met marks the blocks at which paths have arrived that ran different code.
	met      []bool
	returned []*State
	// states identifies those in which loops have begun a round.
	states  []uint64
	current operation
	// here identifies the running block in this round of the loops around it.
	here uint64
}

// execute runs a call on several paths, and returns those that return.
func (m *Executor) execute(frame *Frame, states []*State) []*State {
	blocks := frame.Func.Blocks
	queues := make([][]*State, 2*len(blocks))
	a := &activation{Executor: m, frame: frame, waiting: queues[:len(blocks)], looping: queues[len(blocks):], rounds: make([]int, len(blocks)), met: make([]bool, len(blocks))}
	a.waiting[0] = states
	var open []int // the headers of the loops around the current block
	for i := 0; i < len(blocks) && !m.pass.exhausted(); i++ {
		if states := a.waiting[i]; len(states) > 0 {
			a.waiting[i] = nil
			// The rules ask of each exit why it was taken.
			exits := frame.Call == nil && blocks[i].End.Op == ir.OpReturn && len(states) <= manyPaths
			if len(states) > 1 && !exits && (a.met[i] || blocks[i].LoopEnd >= 0) {
				a.met[i], states = false, a.merge(states, blocks[i].Live)
			}
			if blocks[i].LoopEnd >= 0 && !slices.Contains(open, i) {
				open, a.rounds[i] = append(open, i), 0
			}
			a.here = mix(frame.id, uint64(i))
			for _, header := range open {
				a.here = mix(a.here, uint64(a.rounds[header]))
			}
			if frame.Call == nil {
				if m.pass.block = i; len(open) > 0 {
					m.pass.block = max(i, int(blocks[open[0]].LoopEnd))
				}
			}
			a.block(i, states)
		}
		for j := len(open) - 1; j >= 0; j-- {
			header := open[j]
			if int(blocks[header].LoopEnd) > i {
				continue
			}
			again := a.looping[header]
			a.looping[header] = nil
			if len(again) > 0 && a.goesOn(header, again[0]) {
				a.rounds[header]++
				a.waiting[header], i = again, header-1
				break
			}
			open = slices.Delete(open, j, j+1)
		}
	}
	if m.pass.exhausted() {
		m.cutShort(TooManySteps)
	}
	return a.returned
}

// goesOn reports whether the paths at the end of a loop take another round.
func (a *activation) goesOn(header int, s *State) bool {
	blocks := a.frame.Func.Blocks
	isNew := a.reachesState(header, s)
	if a.rounds[header] == 0 || blocks[header].Counted && a.rounds[header] < maxRounds {
		return true
	}
	// One more round of any other loop lets a path leave it, and more would only repeat, unless the loop counts for itself,
	// or has come to a new state, as a state machine does.
	counts, awaited := isNew, false
	for _, b := range blocks[header : blocks[header].LoopEnd+1] {
		counts = counts || slices.ContainsFunc(b.Instrs, func(in ir.Instr) bool { return in.Op == ir.OpArithmetic })
		awaited = awaited || slices.ContainsFunc(b.Succs, func(e ir.Edge) bool { return e.To > blocks[header].LoopEnd && len(a.waiting[e.To]) == 0 })
	}
	if counts && awaited && a.rounds[header] == maxRounds {
		a.cutShort(LongLoop)
	}
	return counts && awaited && a.rounds[header] < maxRounds
}

// reachesState reports whether a path comes back to the head of a loop with constants and functions in its variables that none has had there.
func (a *activation) reachesState(header int, s *State) bool {
	state := uint64(header)
	for _, r := range a.frame.Func.Blocks[header].Live {
		if t := s.reg(r); t.isValue() || t.kind == closure {
			state = mix(state, t.hash)
		}
	}
	known := slices.Contains(a.states, state)
	a.states = append(a.states, state)
	return !known
}

func (a *activation) block(index int, states []*State) {
	b := &a.frame.Func.Blocks[index]
	var spare []*State
	for i := range b.Instrs {
		x := a.current.begin(a, &b.Instrs[i], i)
		if a.joins > 0 {
			states = a.split(states, x.needed)
		}
		if len(states) > maxPaths {
			a.cutShort(TooManyPaths)
			states = states[:maxPaths]
		}
		for _, s := range states {
			a.pass.steps += 1 + s.cells()/cellsPerStep
		}
		if x.Instr.IsCall() {
			before, next := len(states), b.Succs[0].To
			states = x.call(states, a.frame.Func.Blocks[next].Live)
			a.met[next] = a.met[next] || len(states) != before
			continue
		}
		x.out = slices.Grow(spare[:0], len(states))
		for _, s := range states {
			x.made = 0
			x.step(s)
		}
		states, spare = x.out, states
	}
	a.pass.steps += len(states)
	a.leave(index, states)
}

// results returns what a path returns. One error that is not nil is as good as another, so that many exits merge.
func (x *operation) results(s *State) []*Term {
	results := x.args(s)
	if last := len(results) - 1; x.Frame.Func.Traits.Has(ir.Fails) && x.Frame.Call != nil && !x.Frame.Func.Light() {
		if err := results[last]; (err.IsSymbolic() && !err.Given() || err.kind == not) && s.failed(err) {
			results[last] = newTerm(symbol, nonZero, x.Frame.id)
		}
	}
	return results
}

func (a *activation) leave(index int, states []*State) {
	b := &a.frame.Func.Blocks[index]
	x := a.current.begin(a, &b.End, len(b.Instrs))
	switch b.End.Op {
	case ir.OpJump:
		a.follow(index, &b.Succs[0], states)
	case ir.OpReturn:
		for _, s := range states {
			if s.results = x.results(s); a.frame.Call == nil && !b.End.Flags.Has(ir.Shared) {
				s.returned = x.Place
			}
		}
		a.returned = append(a.returned, states...)
	case ir.OpIf:
		n := len(states)
		both := make([]*State, 2*n)
		sides := [2][]*State{both[:0:n], both[n:n]}
		// A loop over something of unknown length goes round once.
		lastRound := b.End.Flags.Has(ir.LoopBound) && a.rounds[b.End.N] > 0
		for _, s := range a.split(states, func(s *State) *Term { return choiceInTest(x.arg(s, 0)) }) {
			test := x.arg(s, 0)
			if lastRound && !test.isValue() {
				s.leaveLoop(test, x.Place)
				sides[1] = append(sides[1], s)
				continue
			}
			if lastRound && a.rounds[b.End.N] == maxRounds && !test.IsZero() {
				a.cutShort(LongLoop)
				s.doubt(RoundsLeft, x.Place)
				sides[1] = append(sides[1], s)
				continue
			}
			taken, out := [2]int{len(sides[0]), len(sides[1])}, a.wayOut(s, b)
			s.decide(test, x.Place, func(s *State, holds bool) {
				if holds {
					sides[0] = append(sides[0], s)
				} else {
					sides[1] = append(sides[1], s)
				}
			})
			if out >= 0 && len(sides[out]) > taken[out] {
				sides[1-out] = sides[1-out][:taken[1-out]]
			}
		}
		a.follow(index, &b.Succs[0], sides[0])
		a.follow(index, &b.Succs[1], sides[1])
	}
}

func (a *activation) follow(from int, edge *ir.Edge, states []*State) {
	if len(states) == 0 {
		return
	}
	if len(edge.Moves) > 0 {
		// Every move reads before any writes.
		values := make([]*Term, 0, len(edge.Moves)*len(states))
		for i := range edge.Moves {
			move := a.current.begin(a, &edge.Moves[i], ^i)
			for _, s := range states {
				values = append(values, move.noteFind(s, move.arg(s, 0), false))
			}
		}
		for i := range edge.Moves {
			for j, s := range states {
				s.regs[edge.Moves[i].Dst] = values[i*len(states)+j]
			}
		}
	}
	if int(edge.To) <= from {
		a.looping[edge.To] = append(a.looping[edge.To], states...)
	} else {
		a.met[edge.To] = a.met[edge.To] || len(a.waiting[edge.To]) > 0
		if len(a.waiting[edge.To]) > 0 {
			states = append(a.waiting[edge.To], states...)
		}
		a.waiting[edge.To] = states
	}
}

func (p *pass) exhausted() bool {
	return p.steps > maxPassSteps || p.borrows && p.borrowed+p.steps > maxBorrowedSteps
}
