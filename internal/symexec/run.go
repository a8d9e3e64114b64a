// Package symexec executes an IR function on symbolic input, and
// follows its calls. It explores a small world exactly instead of every world
// roughly: a list of conditions that comes from outside has one element or
// none, and past a bound paths are dropped, not blurred. So each path that an
// observer sees is one that can happen, and a bound costs only findings.
package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// The bounds of a run.
const (
	// stepBudget is what a run aims to spend. It sets how many paths go on side by side until half is gone.
	stepBudget = 16_000
	minPaths   = 9
	maxPaths   = 48
	// maxSteps ends a run.
	maxSteps  = 1_500_000
	maxDepth  = 14
	maxRounds = 18
	// maxLength is the longest slice that is followed, and maxList the longest that append builds.
	maxLength = 16
	maxList   = 8
)

// A Executor runs one entry function.
type Executor struct {
	Entry *ir.Func
	// Params holds the symbols that the entry function was given.
	Params []*Term
	// Entered holds the names of the functions that some path ran.
	Entered map[string]bool
	// Partial is set when some paths were dropped, and exhausted when the run was cut short.
	Partial, exhausted bool
	// OpaqueTypes is set once some path has looked for a type that could be any, such as one from a table.
	OpaqueTypes bool
	// Suspect names the fault, if any, that a path would have if it ended now, so that it is kept alive.
	Suspect func(*State) *Place

	lookup    func(name string) *ir.Func
	observers []Observer
	globals   map[string]*Term
	// presumed holds the conditions that stand in for those which a look-up did not find.
	presumed  map[*Place]*Term
	collector collector
	paths     int
	steps     int
	symbols   uint64
}

// New prepares a run of f.
func New(f *ir.Func, lookup func(name string) *ir.Func) *Executor {
	m := &Executor{Entry: f, Entered: map[string]bool{}, lookup: lookup, globals: map[string]*Term{}, presumed: map[*Place]*Term{}}
	m.paths = min(max(stepBudget/max(f.Weight, 1), minPaths), maxPaths)
	for i, param := range f.Params {
		t := m.fresh(symbol, 0)
		t.n = i + 1
		// What a closure gets or captures may be an object under construction.
		if f.Parent == "" {
			t.traits |= Stored
		}
		if param.Cached {
			t.traits |= Cached
		}
		m.Params = append(m.Params, t.mark(param.Type))
	}
	return m
}

// Run executes the entry function.
func (m *Executor) Run(observers ...Observer) {
	m.observers = observers
	start := &State{regs: make([]*Term, m.Entry.Regs)}
	copy(start.regs, m.Params)
	for _, s := range m.execute(&Frame{Func: m.Entry}, []*State{start}) {
		for _, o := range observers {
			o.Exit(s, s.results)
		}
	}
}

func (m *Executor) fresh(k kind, traits Traits) *Term {
	m.symbols++
	t := &Term{kind: k, traits: traits, hash: mix(m.symbols, uint64(k))}
	if k == allocated {
		t.traits |= pointsToCell
	}
	return t
}

func (m *Executor) notify(s *State, e *Event) {
	for _, o := range m.observers {
		o.See(s, e)
	}
}

// emit shows an event to the observers and adds it to the path's trace.
func (m *Executor) emit(s *State, e *Event) {
	m.notify(s, e)
	s.record(e)
	if e.Kind == Save {
		s.edited = true
	} else if root := e.Addr.Root(); root.kind != allocated || root.typ.Is(ir.Holder) && !root.typ.Elem.Pointer || root.place.Instr.Op != ir.OpAlloc {
		s.edited = true
	}
}

// An activation holds the paths that wait at each block of one call. All paths
// take a block together, so that they can merge before it.
type activation struct {
	*Executor
	frame *Frame
	// waiting holds the paths at each block, and looping those that wait for a loop's next round.
	waiting, looping [][]*State
	rounds           []int
	returned         []*State
	current          operation
}

// execute runs a call on several paths, and returns those that return.
func (m *Executor) execute(frame *Frame, states []*State) []*State {
	blocks := frame.Func.Blocks
	queues := make([][]*State, 2*len(blocks))
	a := &activation{Executor: m, frame: frame, waiting: queues[:len(blocks)], looping: queues[len(blocks):], rounds: make([]int, len(blocks))}
	a.waiting[0] = states
	var open []int // the headers of the loops around the current block
	for i := 0; i < len(blocks) && !m.exhausted; i++ {
		if states := a.waiting[i]; len(states) > 0 {
			a.waiting[i] = nil
			if blocks[i].LoopEnd >= 0 && !slices.Contains(open, i) {
				open, a.rounds[i] = append(open, i), 0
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
			// One more round of any other loop lets a path leave it; more would only repeat.
			if len(again) > 0 && (a.rounds[header] == 0 || blocks[header].Counted && a.rounds[header] < maxRounds) {
				a.rounds[header]++
				a.waiting[header], i = again, header-1
				break
			}
			open = slices.Delete(open, j, j+1)
		}
	}
	return a.returned
}

func (a *activation) block(index int, states []*State) {
	b := &a.frame.Func.Blocks[index]
	if len(states) > 1 && (b.Joins || len(states) > minPaths && b.End.Op == ir.OpJump) {
		states = a.merge(states, b.Live)
	}
	states = a.prune(states, b)
	var spare []*State
	for i := range b.Instrs {
		if a.steps += len(states); a.steps > maxSteps {
			a.Partial, a.exhausted = true, true
			return
		}
		x := a.current.begin(a, &b.Instrs[i])
		if x.Instr.IsCall() {
			states = x.call(states, a.frame.Func.Blocks[b.Succs[0].To].Live)
			continue
		}
		x.out = spare[:0]
		for _, s := range states {
			x.made = 0
			x.step(s)
		}
		states, spare = x.out, states
	}
	a.steps += len(states)
	a.leave(index, states)
}

func (a *activation) leave(index int, states []*State) {
	b := &a.frame.Func.Blocks[index]
	x := a.current.begin(a, &b.End)
	switch b.End.Op {
	case ir.OpJump:
		a.follow(index, &b.Succs[0], states)
	case ir.OpReturn:
		for _, s := range states {
			s.results = x.args(s)
		}
		a.returned = append(a.returned, states...)
	case ir.OpIf:
		var sides [2][]*State
		// A loop over something of unknown length goes round once.
		lastRound := b.End.Flags.Has(ir.LoopBound) && a.rounds[b.End.N] > 0
		for _, s := range states {
			test := x.arg(s, 0)
			if lastRound && !test.isValue() {
				sides[1] = append(sides[1], s)
				continue
			}
			s.decide(test, x.Place, func(s *State, holds bool) {
				if holds {
					sides[0] = append(sides[0], s)
				} else {
					sides[1] = append(sides[1], s)
				}
			})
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
			move := a.current.begin(a, &edge.Moves[i])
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
		a.waiting[edge.To] = append(a.waiting[edge.To], states...)
	}
}
