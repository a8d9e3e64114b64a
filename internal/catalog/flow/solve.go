package flow

import (
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// A summary is what one function does with one list of arguments.
type summary struct {
	key summaryKey
	// effects holds what it does itself. Those from settled on take their Type or their place from the caller, which adopts them.
	// The others are not copied, but found through calls, so that a chain of functions costs no more than its length.
	effects []effect
	settled int
	calls   []call
	// An outcome holds the results, then each parameter's final value, which is nil unless the caller sees a change.
	outcomes [][]*atom
	// overflows is set if the last outcome stands for many, with unknown results.
	overflows bool
	// tookVagueType is set if an argument may have brought a Type that is not known.
	tookVagueType bool

	// callers and callees hold all that it was made from and for, also where effects do not count.
	callers, callees []*summary
	// reached holds the function and the closures that ran inside it; closures holds all that it made. self is set if it is a closure's.
	reached  []*function
	closures []*atom
	self     *atom
	// made holds the Type of each condition literal, and aliased the constants that it stores through pointers.
	made    []*atom
	aliased []aliasedStore
	round   int
}

// A call is a summary whose effects happen in a context.
type call struct {
	*summary
	context
	// after counts the caller's settled effects that come before it.
	after int
}

type summaryKey struct {
	fn   *function
	args string
}

// A solver summarises a linked program.
type solver struct {
	*linker
	budget
	atoms     atomTable
	summaries map[summaryKey]*summary
	cells     []*cell
	// explained holds the constants that became a Type or a Reason.
	explained map[*node]bool
	// computed counts the strings that each expression has made.
	computed map[*node]int
	branches uint32

	unknown, given, unset, null, anError, yes, no, empty, phrase *atom
	anyList                                                      *typ

	// Each round starts at entries, and reaches visited.
	round            int
	entries, visited []*summary
}

// maxRounds limits how many fields of unknown structs a value is followed through.
const maxRounds = 4

// A Scope says where code starts to run.
type Scope struct {
	// Roots holds the paths of the packages that were asked for.
	Roots map[string]bool
	// Open is set if code that was not added may call any exported function. Otherwise that holds only for the packages that no command imports.
	Open bool
}

// Solve returns the effects of all the code that can run. It may be called once, after the last Add.
func (p *Program) Solve(scope Scope) *Result {
	for _, u := range p.units {
		u.local = u.local || scope.Roots[u.types.Path()]
	}
	p.endLoad()
	s := &solver{
		linker: p.link(scope), budget: budget{baseSteps}, anyList: &typ{class: classList, goType: types.NewSlice(types.Typ[types.Invalid])},
		atoms: atomTable{}, summaries: map[summaryKey]*summary{}, explained: map[*node]bool{}, computed: map[*node]int{},
	}
	boolean := s.types.of(types.Typ[types.Bool])
	s.unknown, s.given = s.atoms.intern(atomHead{form: formUnknown}), s.atoms.intern(atomHead{form: formGiven})
	s.unset = s.atoms.intern(atomHead{form: formUnset})
	s.null, s.anError = s.atoms.intern(atomHead{form: formNil}), s.atoms.intern(atomHead{form: formError})
	s.yes = s.atoms.intern(atomHead{form: formConstant, typ: boolean, text: "true"})
	s.no = s.atoms.intern(atomHead{form: formConstant, typ: boolean, text: "false"})
	s.empty = s.constant("", s.types.of(types.Typ[types.String]), site{})
	s.phrase = s.atoms.intern(atomHead{form: formUnknown, typ: s.empty.typ, filled: true})

	order := s.callersFirst()
	for s.round = 1; ; s.round++ {
		s.cover(order)
		if !s.forgetStale() {
			return s.result()
		}
	}
}

// cover picks entries until every relevant function and closure has been reached.
func (s *solver) cover(order []*decl) {
	s.entries, s.visited = nil, nil
	drained := 0
	for _, d := range order {
		// A closure that no followed code calls may still be what calls d.
		for ; d.named && d.main.round != s.round && drained < len(s.visited); drained++ {
			s.enterClosures(s.visited[drained])
		}
		if d.main.round != s.round {
			s.enter(d.main, s.entryArgs(d))
		}
	}
	for ; drained < len(s.visited); drained++ {
		s.enterClosures(s.visited[drained])
	}
}

// enterClosures runs each version of a closure that no followed code has called.
func (s *solver) enterClosures(maker *summary) {
	for _, a := range maker.closures {
		if a.round != s.round && a.fn.relevant && a.fn.pkg.local && !slices.Contains(maker.reached, a.fn) {
			s.enter(a.fn, s.unknownArgs(a.fn, a.parts))
		}
	}
}

// entryArgs tells the arguments that some code passes unseen from those that no code passes at all.
func (s *solver) entryArgs(d *decl) []*atom {
	args := s.unknownArgs(d.main, nil)
	for i, slot := range d.main.params {
		t := s.types.of(d.vars[slot].typ)
		if !d.named && s.types.tracks(t) && t.class != classInterface && (t.class != classStruct || i > 0 || receiver(d.obj) == nil) {
			args[i] = s.given
		}
	}
	return args
}

func (s *solver) enter(fn *function, args []*atom) {
	entry, _ := s.summarise(fn, args, nil)
	s.entries = append(s.entries, entry)
	s.visit(entry)
}

func (s *solver) visit(sum *summary) {
	if sum.round == s.round {
		return
	}
	sum.round, s.visited = s.round, append(s.visited, sum)
	for _, fn := range sum.reached {
		fn.round = s.round
	}
	if sum.self != nil {
		sum.self.round = s.round
	}
	for _, callee := range sum.callees {
		s.visit(callee)
	}
}

// forgetStale drops the summaries that read a field before all was stored in it, and reports whether there were any.
// Past the bounds, such a field holds an unknown value for all that may yet come.
func (s *solver) forgetStale() (stale bool) {
	var forget func(sum *summary)
	forget = func(sum *summary) {
		if s.summaries[sum.key] == sum {
			delete(s.summaries, sum.key)
			sum.key.fn.contexts--
			stale = true
			for _, caller := range sum.callers {
				forget(caller)
			}
		}
	}
	for _, c := range s.cells {
		if s.round >= maxRounds && (c.grown || s.exhausted()) {
			s.saturate(c)
		}
		if c.grown {
			for _, reader := range c.readers {
				forget(reader)
			}
			c.readers, c.grown = nil, false
		}
	}
	return stale
}

// summarise returns a function's summary for its captured variables and arguments, of which any may be nil.
// A recursive call finds one that is not finished, and so gets unknown results.
// Deep in a recursion, or past the budget, the summary is for unknown arguments, and not exact.
func (s *solver) summarise(fn *function, args []*atom, caller *summary) (sum *summary, exact bool) {
	key := summaryKey{fn, keyOf(args)}
	sum = s.summaries[key]
	if exact = sum != nil || fn.contexts == 0 || fn.running < 2 && !s.exhausted(); !exact {
		args = s.unknownArgs(fn, nil)
		key.args = keyOf(args)
		sum = s.summaries[key]
	}
	if sum == nil {
		sum = &summary{key: key}
		s.summaries[key] = sum
		fn.contexts++
		fn.running++
		(&frame{solver: s, summary: sum}).compute(fn, args)
		fn.running--
	}
	if caller != nil && (len(sum.callers) == 0 || sum.callers[len(sum.callers)-1] != caller) {
		sum.callers, caller.callees = append(sum.callers, caller), append(caller.callees, sum)
	}
	return sum, exact
}

func bringsVagueType(a *atom) bool {
	switch {
	case a.typ.is(classCondition):
		t := typeOf(a)
		return t == nil || t.form != formConstant
	case isCollection(a) || a.form == formOneOf:
		return slices.ContainsFunc(a.parts, bringsVagueType)
	}
	return a.form == formStoredType || a.form == formUnknown && (a.typ == nil || a.typ.class == classText) || isStoredList(a) && a.root == nil
}

func (f *frame) compute(fn *function, args []*atom) {
	s, sum := f.solver, f.summary
	f.state = &state{vars: make([]value, len(fn.vars))}
	sum.outcomes = [][]*atom{append(slices.Repeat([]*atom{s.unknown}, len(fn.results)), make([]*atom, len(fn.params))...)}
	if fn.parent != nil {
		sum.self = s.atoms.intern(atomHead{form: formFunc, fn: fn}, args[:len(fn.captured)]...)
	}
	values := make([]value, len(args))
	for i, slot := range slices.Concat(fn.captured, fn.params) {
		if values[i] = s.unknown.alone; args[i] != nil {
			t := s.types.of(fn.vars[slot].typ)
			mayBringType := t.is(classText) || t.is(classCondition) || t != nil && t.elem != nil
			sum.tookVagueType = sum.tookVagueType || mayBringType && bringsVagueType(args[i])
			values[i] = f.apart(valueOf(args[i]))
		}
	}
	for i, slot := range fn.captured {
		f.vars[slot] = s.typed(values[i], fn.vars[slot].typ)
	}
	f.deleting, f.replaying = fn.finalizes, fn.replays
	params := values[len(fn.captured):]
	exits := f.run(fn, params)
	f.finish(fn, args)

	var outcomes [][]*atom
	seen := map[string]bool{}
	for _, st := range exits {
		var final []value
		for _, slot := range fn.results {
			final = append(final, s.toldIn(st, s.orUnknown(st.valueIn(slot))))
		}
		for i, slot := range fn.params {
			if final = append(final, nil); isMutable(fn.vars[slot].typ, params[i]) && st.vars[slot].has(func(a *atom) bool { return len(params[i]) > 1 || a != params[i][0].atom }) {
				final[len(final)-1] = st.valueIn(slot)
			}
		}
		for _, c := range s.cases(final) {
			if key := keyOf(c.atoms); !seen[key] {
				seen[key], outcomes = true, append(outcomes, c.atoms)
			}
		}
	}
	if sum.overflows = len(outcomes) > maxParts; sum.overflows {
		outcomes = append(outcomes[:maxParts], sum.outcomes...)
	}
	if len(outcomes) > 0 {
		sum.outcomes = outcomes
	}
}

// isMutable reports whether a caller sees what a function does to an argument.
func isMutable(param types.Type, arg value) bool {
	switch param.Underlying().(type) {
	case *types.Pointer, *types.Map:
		return arg.has(isChangeable)
	}
	return arg.has(isRecord) && types.IsInterface(param) && !model.IsError(param)
}

func isChangeable(a *atom) bool {
	return isCollection(a) || a.form == formRecord || a.form == formConstant || a.form == formUnset
}
