package check

import (
	"reflect"
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

// A Function is one function or closure, taken as the entry of an execution.
type Function struct {
	ir.Function
	Package *Package
	// Executor is set while the function is watched.
	Executor *symexec.Executor

	hooks  *hooks
	shared states
	faults faultSet
	// doubted holds the faults that are undecided, and confirmed the accounts that a recheck has borne out.
	doubted   faultSet
	confirmed map[account]bool
	// entered holds the names of the functions that some path ran, and skipped those that it had to take for unknown.
	entered, skipped map[string]bool
	// sights holds how far the function sees each of its callees' writes that await a ruling.
	sights  map[ir.Site]Sight
	partial symexec.Cause
	// enteredByParent is set for a closure whose function runs it, and so checks it in context.
	enteredByParent bool
}

// hooks passes what the executor does on to the rules.
type hooks struct {
	events         [symexec.EventKinds][]func(*symexec.State, *symexec.Event)
	exits          []func(*symexec.State, []*symexec.Term)
	passEnds, ends []func()
	notes          symexec.Note
}

func (h *hooks) See(s *symexec.State, e *symexec.Event) {
	for _, see := range h.events[e.Kind] {
		see(s, e)
	}
}

func (h *hooks) Exit(s *symexec.State, results []*symexec.Term) {
	for _, exit := range h.exits {
		exit(s, results)
	}
}

func (h *hooks) EndPass() {
	for _, end := range h.passEnds {
		end()
	}
}

// On calls see with each event of the kinds, on each path.
func (f *Function) On(see func(*symexec.State, *symexec.Event), kinds ...symexec.EventKind) {
	for _, kind := range kinds {
		f.hooks.events[kind] = append(f.hooks.events[kind], see)
	}
}

// OnExit calls exit with each path that leaves the function.
func (f *Function) OnExit(exit func(s *symexec.State, results []*symexec.Term)) {
	f.hooks.exits = append(f.hooks.exits, exit)
}

// OnPassEnd calls end once every path for one type has been seen. A rule that keeps paths lets go of them there.
func (f *Function) OnPassEnd(end func()) { f.hooks.passEnds = append(f.hooks.passEnds, end) }

// OnEnd calls end once every path has been seen.
func (f *Function) OnEnd(end func()) { f.hooks.ends = append(f.hooks.ends, end) }

// Raised returns the faults that stand so far.
func (f *Function) Raised() []*Fault { return f.faults.all }

func (f *Function) execute() {
	f.Executor, f.hooks = symexec.New(f.Func, f.Package.Lookup), &hooks{}
	f.Executor.JoinAlways = f.Package.engine.joinAlways
	for _, r := range f.Package.rules {
		if r.Watch != nil && f.Package.wants(r) {
			r.Watch(f)
		}
	}
	f.watchEscapes()
	f.watchAwaited()
	f.Package.inquiry.watch(f)
	effects := summary.NewRecorder(f.Executor)
	f.Executor.Run(effects, f.hooks)
	for _, end := range f.hooks.ends {
		end()
	}
	f.settleDoubts()
	for _, fault := range slices.Concat(f.faults.all, f.doubted.all) {
		if fault.Shape != "" && !f.isExported() {
			f.Package.awaited[fault.At] = true
		}
		// A doubt in a large function is seldom one that its caller could clear.
		if f.awaitsCallers(fault) && (fault.doubt == nil || f.Light()) {
			for _, c := range fault.types {
				c.Use |= ir.Suspect
			}
		}
	}
	effects.Finish()
	f.entered, f.skipped, f.partial = f.Executor.Entered, f.Executor.Skipped, f.cutShort()
	// The paths are large, and the package has many functions.
	f.Executor, f.hooks, f.shared = nil, nil, nil
}

// states holds one value of each type that rules share.
type states map[reflect.Type]reflect.Value

func stateIn[T any](all *states) (state *T, first bool) {
	if known, ok := (*all)[reflect.TypeFor[T]()]; ok {
		return known.Interface().(*T), false
	}
	if *all == nil {
		*all = states{}
	}
	state = new(T)
	(*all)[reflect.TypeFor[T]()] = reflect.ValueOf(state)
	return state, true
}

// Shared returns the T that rules share while they watch a function. The first to ask starts it.
func Shared[T any](f *Function, start func(*T, *Function)) *T {
	state, first := stateIn[T](&f.shared)
	if first {
		start(state, f)
	}
	return state
}

// Facts returns the T in which rules gather what a package's functions show together. It starts as zero.
func Facts[T any](p *Package) *T {
	state, _ := stateIn[T](&p.facts)
	return state
}

// Notes lets a rule pin values to paths. Paths that hold different ones do not merge.
type Notes[T any] struct {
	f      *Function
	ids    []symexec.Note
	Values []T
}

// NewNotes returns an empty set of notes for a function that is being watched.
func NewNotes[T any](f *Function) *Notes[T] { return &Notes[T]{f: f} }

// Pin notes on a path the known value that matches, or else a new one, and returns it.
func (n *Notes[T]) Pin(s *symexec.State, match func(T) bool, create func() T) T {
	i := slices.IndexFunc(n.Values, match)
	if i < 0 {
		n.f.hooks.notes++
		i, n.ids, n.Values = len(n.ids), append(n.ids, n.f.hooks.notes), append(n.Values, create())
	}
	s.Note(n.ids[i])
	return n.Values[i]
}

// On returns the values that a path holds.
func (n *Notes[T]) On(s *symexec.State) (values []T) {
	for _, id := range s.Notes() {
		if i, ok := slices.BinarySearch(n.ids, id); ok {
			values = append(values, n.Values[i])
		}
	}
	return values
}

// Drop takes the values that match off a path.
func (n *Notes[T]) Drop(s *symexec.State, match func(T) bool) {
	s.DropNotes(func(id symexec.Note) bool {
		i, ok := slices.BinarySearch(n.ids, id)
		return ok && match(n.Values[i])
	})
}
