package flow

import (
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// A summary is what one function does with one list of arguments.
type summary struct {
	key     summaryKey
	effects []effect
	// An outcome holds the results, then each parameter's final value, which is nil unless the caller sees a change.
	outcomes [][]*atom
	// tookVagueType is set if an argument may have brought a Type that is not known.
	tookVagueType bool

	callers, callees []*summary
	// reached holds the function and the closures that ran inside it; closures holds all that it made.
	reached  []*function
	closures []*atom
	// made holds the Type of each condition literal.
	made  []*atom
	round int
}

type summaryKey struct {
	fn   *function
	args string
}

// A solver summarises a linked program.
type solver struct {
	*linker
	atoms     atomTable
	summaries map[summaryKey]*summary
	cells     []*cell
	// explained holds the constants that became a Type or a Reason.
	explained map[*node]bool
	branches  uint32
	depth     int

	unknown, given, unset, null, anError, yes, no, empty, phrase *atom
	anyList                                                      *typ

	// Each round starts at entries, and reaches visited.
	round            int
	entries, visited []*summary
}

// Bounds on the work. Past the first two, a function is summarised for unknown arguments.
const (
	maxDepth = 80
	// maxWork limits the product of a function's size and the number of its summaries.
	maxWork = 400_000
	// maxRounds limits how many fields of unknown structs a value is followed through.
	maxRounds = 4
)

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
		linker: p.link(scope), anyList: &typ{class: classList},
		atoms: atomTable{}, summaries: map[summaryKey]*summary{}, explained: map[*node]bool{},
	}
	boolean := s.types.of(types.Typ[types.Bool])
	s.anyList.goType = types.NewSlice(types.Typ[types.Invalid])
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
		if s.round == maxRounds || !s.forgetStale() {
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

func (s *solver) enterClosures(maker *summary) {
	idle := slices.DeleteFunc(slices.Clone(maker.closures), func(a *atom) bool { return a.fn.round == s.round || !a.fn.relevant || !a.fn.pkg.local })
	for _, a := range idle {
		s.enter(a.fn, s.unknownArgs(a.fn, a.parts))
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
	entry := s.summarise(fn, args, nil)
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
	for _, callee := range sum.callees {
		s.visit(callee)
	}
}

// forgetStale drops the summaries that read a field before all was stored in it, and reports whether there were any.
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
func (s *solver) summarise(fn *function, args []*atom, caller *summary) *summary {
	key := summaryKey{fn, keyOf(args)}
	if s.summaries[key] == nil && (s.depth > maxDepth || fn.contexts*fn.size > maxWork || fn.running > 1) {
		args = s.unknownArgs(fn, nil)
		key.args = keyOf(args)
	}
	sum := s.summaries[key]
	if sum == nil {
		sum = &summary{key: key}
		for i, slot := range slices.Concat(fn.captured, fn.params) {
			t := s.types.of(fn.vars[slot].typ)
			sum.tookVagueType = sum.tookVagueType || (t.is(classText) || t.is(classCondition) || t != nil && t.elem != nil) && bringsVagueType(args[i])
		}
		s.summaries[key] = sum
		fn.contexts++
		sum.outcomes = [][]*atom{append(slices.Repeat([]*atom{s.unknown}, len(fn.results)), make([]*atom, len(fn.params))...)}
		s.depth, fn.running = s.depth+1, fn.running+1
		s.compute(sum, fn, args)
		s.depth, fn.running = s.depth-1, fn.running-1
	}
	if caller != nil && (len(sum.callers) == 0 || sum.callers[len(sum.callers)-1] != caller) {
		sum.callers, caller.callees = append(sum.callers, caller), append(caller.callees, sum)
	}
	return sum
}

func bringsVagueType(a *atom) bool {
	switch {
	case a == nil:
		return false
	case a.typ.is(classCondition):
		t := typeOf(a)
		return t == nil || t.form != formConstant
	case a.isCollection() || a.form == formOneOf:
		return slices.ContainsFunc(a.parts, bringsVagueType)
	}
	return a.form == formStoredType || a.form == formUnknown && (a.typ == nil || a.typ.class == classText) || isStoredList(a) && a.root == nil
}

func (s *solver) compute(sum *summary, fn *function, args []*atom) {
	f := &frame{solver: s, summary: sum, state: &state{vars: make([]value, len(fn.vars))}}
	values := make([]value, len(args))
	for i, a := range args {
		if values[i] = s.unknown.alone; a != nil {
			values[i] = f.apart(valueOf(a))
		}
	}
	for i, slot := range fn.captured {
		f.vars[slot] = s.typed(values[i], fn.vars[slot].typ)
	}
	f.deleting = namesDeletion(fn.obj.Name())
	params := values[len(fn.captured):]
	exits := f.run(fn, params)
	f.finish(fn)

	var outcomes [][]*atom
	seen := map[string]bool{}
	for _, st := range exits {
		var final []value
		for _, slot := range fn.results {
			v := st.vars[slot].under(st.path)
			if len(v) == 0 {
				v = s.unknown.alone
			}
			final = append(final, v)
		}
		for i, slot := range fn.params {
			if final = append(final, nil); isMutable(fn.vars[slot].typ, params[i]) && st.vars[slot].has(func(a *atom) bool { return len(params[i]) > 1 || a != params[i][0].atom }) {
				final[len(final)-1] = st.vars[slot].under(st.path)
			}
		}
		for _, c := range s.cases(final) {
			if key := keyOf(c.atoms); !seen[key] {
				seen[key], outcomes = true, append(outcomes, c.atoms)
			}
		}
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
	return types.IsInterface(param) && !model.IsError(param) && arg.has(isRecord)
}

func isChangeable(a *atom) bool {
	return a.isCollection() || a.form == formRecord || a.form == formConstant || a.form == formUnset
}
