// Package symexec executes an IR function on symbolic input, once for each condition type
// that it names, and follows the calls that bear on that type. Paths merge, so only Recheck tells
// whether one can happen. Past a bound paths are dropped and values unknown, and Partial says so.
package symexec

import (
	"cmp"

	"example.com/condlint/internal/ir"
)

// The bounds count steps, never time, so that the result is the same on every machine.
const (
	// maxPaths bounds the paths that go on side by side.
	maxPaths = 640
	// maxPassSteps ends a pass. Each pass has its own, so that one type cannot starve another; maxSteps ends them all.
	maxPassSteps = 100_000
	maxSteps     = 200_000
	// stepsPerInstr lets a function that is itself long, and so names many types, spend more than maxSteps.
	stepsPerInstr = 400
	// maxBorrowedSteps is what may be spent on the types that only callees set.
	maxBorrowedSteps = 50_000
	// A step searches a path's memory, and a join does so for each cell. So many cells, or pairs of them, cost one step more.
	cellsPerStep = 64
	pairsPerStep = 1024
	maxDepth     = 24
	maxRounds    = 34
	// maxLength is the longest slice that is followed, and maxList the longest that append builds.
	maxLength = 32
	maxList   = 12
)

// The bounds that cut a whole function short.
const (
	TooManyPaths Cause = "it has too many paths to follow them all"
	TooManySteps Cause = "it takes too many steps to follow to its end"
	TooManyTypes Cause = "its calls set too many types to follow each through it"
	LongLoop     Cause = "a loop goes round more often than is followed"
)

// An Executor runs one entry function.
type Executor struct {
	Entry *ir.Func
	// Params holds the symbols that the entry function was given. All passes share them.
	Params []*Term
	// Types holds the condition types that the function names, in the order in which they were met.
	Types []*ConditionType
	// Stores holds the addresses, of all but conditions, that the function writes through its parameters.
	Stores []*Term
	// Steps is what the dearest pass cost, and FirstSteps the first.
	Steps, FirstSteps int
	// Entered holds the names of the functions that some path ran, and Skipped those that it had to take for unknown.
	Entered, Skipped map[string]bool
	// Partial is the first bound that was reached, or "".
	Partial Cause
	// JoinAlways makes every function join its paths as the largest do.
	JoinAlways bool
	// OnCall, if set, is told what became of each call on each path. The callee is nil if it is not known.
	OnCall func(at *Place, callee *ir.Func, how Treatment)

	lookup    func(name string) *ir.Func
	observers []Observer
	pass      *pass
	typeIndex map[uint64]*ConditionType
	globals   map[string]*Term
	rests     map[string]*Term
	constants map[string]*Term
	// scouted holds what each call that the first pass followed went on to mention.
	scouted   map[uint64][]*ConditionType
	collector collector
	// keys and regs are kept for their arrays.
	keys []uint64
	regs []*Term
	// places holds those that are allocated and not yet used.
	places []Place
	joins  int32
	// spent counts the steps of the passes that have ended, and rechecked those of Recheck.
	spent, borrowed, rechecked int
	// exchanged holds, for each kind, the last block of the entry function that saves, fetches, compares or edits an object of it.
	exchanged map[ir.ObjectKind]int
	// refusedSearch is set once a loop has found no type that is only read, because its pass tracks another.
	refusedSearch bool
	// exchanges is set once some path has saved, fetched or compared an object, or changed conditions whatever their type.
	exchanges bool
	// encodes is set once some path has encoded conditions.
	encodes bool
}

// New prepares the execution of f.
func New(f *ir.Func, lookup func(name string) *ir.Func) *Executor {
	m := &Executor{
		Entry: f, Entered: map[string]bool{}, Skipped: map[string]bool{}, lookup: lookup,
		typeIndex: map[uint64]*ConditionType{}, globals: map[string]*Term{}, rests: map[string]*Term{}, scouted: map[uint64][]*ConditionType{}, constants: map[string]*Term{},
		exchanged: map[ir.ObjectKind]int{},
	}
	for i, param := range f.Params {
		t := newTerm(symbol, 0, uint64(i)+1)
		t.param = int32(i) + 1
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

// Run executes the entry function, once for no type and once for each that turns up.
func (m *Executor) Run(observers ...Observer) {
	m.observers = observers
	own := 0
	for _, b := range m.Entry.Blocks {
		own += len(b.Instrs) + 1
	}
	for next := (&pass{Executor: m}); next != nil; next = m.nextPass() {
		if m.spent > max(maxSteps, own*stepsPerInstr) {
			m.Partial = cmp.Or(m.Partial, TooManySteps)
			return
		}
		m.pass, m.joins = next, 0
		for _, c := range m.Types {
			c.written = false
		}
		start := &State{regs: make([]*Term, m.Entry.Regs), pass: m.pass}
		copy(start.regs, m.Params)
		exits := m.execute(&Frame{Func: m.Entry}, []*State{start})
		for _, exit := range exits {
			exit.regs = nil
			for _, s := range m.split([]*State{exit}, m.neededAtExit) {
				for _, o := range observers {
					o.Exit(s, s.results)
				}
			}
		}
		for _, o := range observers {
			o.EndPass()
		}
		if m.pass.borrows {
			m.borrowed += m.pass.steps
		}
		if m.spent += m.pass.steps; m.pass.apart {
			continue
		}
		if m.pass.steps > ir.MaxFollowedSteps {
			for _, c := range m.pass.tracked {
				c.Use |= ir.OverBudget
			}
		}
		m.Steps, m.FirstSteps = max(m.Steps, m.pass.steps), cmp.Or(m.FirstSteps, m.pass.steps)
	}
}

// Tracked returns the types of the pass that the path belongs to. The first pass has none.
func (s *State) Tracked() []*ConditionType { return s.pass.tracked }

// Bound returns what cut the path's own pass short, or "".
func (s *State) Bound() Cause { return s.pass.bound }

// cutShort notes that the running pass drops paths.
func (m *Executor) cutShort(bound Cause) {
	m.Partial, m.pass.bound = cmp.Or(m.Partial, bound), cmp.Or(m.pass.bound, bound)
}

func (m *Executor) notify(s *State, e *Event) {
	if e.Kind == Escape && len(m.pass.tracked) == 0 {
		m.pass.mentioned = append(m.pass.mentioned, nil)
	}
	if e.Kind == Compare || e.Kind == Save || e.Kind == Submit || e.Kind == Replace {
		m.noteExchange(e.Value)
		m.exchanges = m.exchanges || e.Kind != Submit
	}
	for _, o := range m.observers {
		o.See(s, e)
	}
}

// emit shows an event to the observers and adds it to the path's trace.
func (m *Executor) emit(s *State, e *Event) {
	m.notify(s, e)
	s.record(e)
	if e.EditsObject() {
		if len(m.pass.tracked) == 0 {
			m.exchanges = true
			m.noteExchange(e.Addr)
		}
		s.noteEdit(e)
	}
}

// EditsObject reports whether an event changes the tracked conditions of something other than a variable.
func (e *Event) EditsObject() bool {
	if e.Kind != Write || e.Value.GrewRest() && e.Value.GrewFrom(e.Other) || e.Value.typ.IsPointer(ir.Holder) || Same(e.Value, e.Other) {
		return false
	}
	root := e.Addr.Root()
	return root.kind != allocated || root.typ.Is(ir.Holder) && !root.typ.Elem.Pointer || root.place.Instr.Op != ir.OpAlloc
}
