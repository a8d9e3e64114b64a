package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A Treatment says what became of a call on one path.
type Treatment string

// The treatments. The last three leave the conditions that the callee is given unknown.
const (
	Followed   Treatment = "followed"
	Summarised Treatment = "known by its summary"
	Unresolved Treatment = "not followed: its target is not known"
	Recursive  Treatment = "not followed: it calls itself"
	PastBound  Treatment = "not followed: past a bound"
)

// treat decides what to do with a call.
func (x *operation) treat(s *State, callee *ir.Func, args []*Term) Treatment {
	switch {
	case callee == nil:
		return Unresolved
	case callee.Traits.Has(ir.Unlowered):
		return Summarised
	case !x.bears(s, callee, args):
		// A function that was cut short may do more than its summary says.
		if callee.Summary.Complete || !callee.Traits.Has(ir.Writes) {
			return Summarised
		}
		return PastBound
	}
	if x.recursesAgain(callee) {
		return Recursive
	}
	dear := slices.ContainsFunc(callee.Summary.Types, func(ref ir.TypeRef) bool {
		return ref.Use&ir.TooDear != 0 && s.tracks(x.typeFor(s, &ref, args), ref.Shape)
	})
	if callee.Followable() && !dear && x.Frame.depth < maxDepth {
		return Followed
	}
	return PastBound
}

// The costs up to which a callee that does not name the tracked type is followed: for its
// results alone, and where its summary would leave conditions unknown.
const (
	maxCheapSteps  = 300
	maxUnsureSteps = 1500
	// largeWeight is that of a function with so many passes that each must be kept cheap.
	largeWeight = 2000
)

// bears reports whether a call may bear on the tracked type, or gives a result that is cheap to know.
func (x *operation) bears(s *State, callee *ir.Func, args []*Term) bool {
	summary, traits := &callee.Summary, callee.Traits
	tracked := false
	for i := range summary.Types {
		if ref := &summary.Types[i]; x.mentionBy(s, callee, ref, args) {
			// A dear search, such as one through unstructured data, is left as a test that is not understood.
			tracked = tracked || ref.Use != ir.ReadsType || traits.Has(ir.Writes) && ref.Given() || summary.Steps <= maxUnsureSteps
		}
	}
	builds := traits.Has(ir.Yields) && (!traits.Has(ir.Searches) || traits.Has(ir.Writes) || len(summary.Types) == 0)
	unsettled := (summary.Open || len(summary.Escapes) > 0) && informs(callee, args)
	judges := len(summary.Types) == 0 && x.Entry.Weight <= largeWeight && slices.ContainsFunc(args, isOfCondition)
	unsure := builds || judges || x.Instr.Flags.Has(ir.Names) || summary.Disturbs || unsettled && (traits.Has(ir.Saves) || !x.scoutedClear(callee))
	switch ran := summary.FirstSteps > 0; {
	case tracked, traits.Has(ir.Wires) && summary.FirstSteps <= maxUnsureSteps, callee.Parent != "" && callee.Package == x.Entry.Package, !ran && traits.Has(ir.Reads|ir.Writes):
		return true
	case unsure && summary.FirstSteps <= maxUnsureSteps, traits.Has(ir.Calls) && slices.ContainsFunc(args, s.holdsCallback):
		return true
	case !ran && callee.Light(), ran && summary.FirstSteps <= maxCheapSteps:
		if x.worthItsResults(callee) || len(summary.Types) == 0 && slices.ContainsFunc(args, isOfCondition) {
			return true
		}
	}
	return slices.ContainsFunc(args, func(arg *Term) bool {
		return traits.Has(ir.Writes) && arg.typ.IsPointer(ir.Condition) && !arg.Has(Rest) && len(summary.Types) == 0 ||
			refetches(callee) && arg.kind == allocated && arg.typ.Is(ir.Holder) && arg.typ.Object && !s.saved.holds(arg) ||
			s.HasEdited() && mayExchange(callee, arg) && s.changed(arg)
	})
}

// worthItsResults reports whether to follow a cheap call that leaves the tracked type alone. A
// function with many types, and so many passes, does that only where it matters most.
func (x *operation) worthItsResults(callee *ir.Func) bool {
	summary, traits := &callee.Summary, callee.Traits
	switch {
	case traits.Has(ir.YieldsObject | ir.Builder), traits.Has(ir.Fails) && len(summary.Types) > 0 && summary.FirstSteps <= maxCheapSteps/4:
		return true
	case x.Entry.Weight > largeWeight:
		return len(summary.Types) == 0 && (callee.Weight <= maxCheapSteps/10 || !traits.Has(ir.Holds|ir.Saves|ir.Fetches))
	}
	return len(summary.Types) == 0 || summary.Surveys || traits.Has(ir.Saves|ir.Fetches|ir.Calls|ir.Fails)
}

// isOfCondition reports whether a value is a list, a tracked condition, or a field of one.
func isOfCondition(t *Term) bool {
	return !t.Has(Rest) && (t.typ.Is(ir.Condition) || t.Has(Listed))
}

// refetches reports whether a function may replace an object that it is given.
func refetches(f *ir.Func) bool {
	return f.Summary.Refetches || f.Summary.FirstSteps == 0 && f.Traits.Has(ir.Fetches)
}

// scoutedClear reports whether the first pass followed this call, and saw it neither name the tracked type nor give conditions away.
func (x *operation) scoutedClear(callee *ir.Func) bool {
	mentioned, followed := x.scouted[mix(x.id, hashText(callee.Name))]
	return followed && !slices.ContainsFunc(mentioned, func(c *ConditionType) bool { return c == nil || slices.Contains(x.pass.tracked, c) })
}

// holdsCallback reports whether a value is a function that deals with conditions, a slice of such, or has such a method.
func (s *State) holdsCallback(t *Term) bool {
	if t.kind == sliceKind && t.typ == nil {
		return slices.ContainsFunc(viewOf(t).values(s.memory), s.holdsCallback)
	}
	if slices.ContainsFunc(t.candidates, s.holdsCallback) || slices.ContainsFunc(t.fields, func(f field) bool { return t.typ == nil && s.holdsCallback(f.value) }) {
		return true
	}
	for _, m := range t.methods {
		if f := s.pass.lookup(m.Func); len(f.Summary.Types) > 0 || f.Traits.Has(ir.Saves) || t.typ == nil && f.Traits.Has(ir.Holds) {
			return true
		}
	}
	return t.kind == closure && s.pass.lookup(t.name).Traits.Has(ir.Reads|ir.Writes|ir.Saves)
}

// informs reports whether a call gives a function something that it could not know when it was run alone.
func informs(callee *ir.Func, args []*Term) bool {
	for i, arg := range args[:min(len(args), len(callee.Params))] {
		typ := callee.Params[i].Type
		object := typ.Is(ir.Holder) && !typ.IsInterface()
		if !object && !arg.IsZero() && (!arg.IsSymbolic() || len(arg.methods) > 0) {
			return true
		}
	}
	return false
}

// mayExchange reports whether a callee may save the conditions that a value leads to, or replace them.
func mayExchange(callee *ir.Func, t *Term) bool {
	return t.typ != nil && slices.ContainsFunc(t.typ.Lists, func(path ir.Path) bool { return refetches(callee) || path.Kind.Among(callee.Saves) })
}

// typeFor returns a type that a callee names, as it is at this call.
func (x *operation) typeFor(s *State, ref *ir.TypeRef, args []*Term) *Term {
	switch {
	case ref.Constant != "":
		return x.constantType(ref.Constant)
	case ref.Global != "":
		return s.memory.walk(x.global(ref.Global), ref.Steps)
	case ref.Param < len(args):
		return s.memory.walk(args[ref.Param], ref.Steps)
	}
	return Zero
}

func (m *Executor) constantType(name string) *Term {
	t := m.constants[name]
	if t == nil {
		t = literal(name, nil)
		m.constants[name] = t
	}
	return t
}

// neededToCall settles the types that a callee is given, and the values that go where they are not followed.
func (x *operation) neededToCall(s *State) *Term {
	callee, args := x.resolve(s)
	if callee != nil && callee.Followable() {
		for i := range callee.Summary.Types {
			if open := openChoice(x.typeFor(s, &callee.Summary.Types[i], args)); open != nil {
				return open
			}
		}
		if !callee.Traits.Has(ir.Comparer) {
			for i, arg := range args {
				escapes := slices.ContainsFunc(callee.Summary.Escapes, func(e ir.Escape) bool { return e.Param == i })
				if escapes || s.HasEdited() && mayExchange(callee, arg) {
					if open := s.choiceIn(arg); open != nil {
						return open
					}
				}
			}
			return nil
		}
	}
	for _, arg := range args {
		if arg.typ != nil || arg.kind == closure {
			if open := s.choiceIn(arg); open != nil {
				return open
			}
		}
	}
	return nil
}

// callBySummary stands in for a call that leaves the tracked conditions as they are.
func (x *operation) callBySummary(s *State, callee *ir.Func, args []*Term) {
	summary := &callee.Summary
	cleared := (summary.Open || len(summary.Escapes) > 0) && x.scoutedClear(callee)
	if summary.Open && !cleared && callee.Traits.Has(ir.Writes) {
		if s.doubt(ComputedType, x.Place); s.HasEdited() {
			s.doubt(MayOverwrite, x.Place)
		}
	}
	if len(callee.Saves) > 0 {
		x.handOff(s, args, callee.Saves)
	}
	for i := range summary.Edits {
		edit := &summary.Edits[i]
		if edit.Param >= len(args) {
			continue
		}
		if len(x.pass.tracked) == 0 && len(edit.Route) > 0 {
			x.announce(s, RestWrite, args[edit.Param], edit)
		}
		if edit.Kind >= ir.EditHeader {
			x.editRest(s, args[edit.Param], edit, summary.Moves)
		}
	}
	for i := range summary.Escapes {
		if escape := &summary.Escapes[i]; !cleared && escape.Param < len(args) && args[escape.Param].kind != choice {
			x.havoc(s, []*Term{s.memory.walk(args[escape.Param], escape.Steps).mark(escape.Type)}, callee.Saves)
		}
	}
	for i := range summary.Stores {
		if store := &summary.Stores[i]; store.Param < len(args) {
			if addr := s.memory.locate(args[store.Param], store.Steps); addr != nil && addr.Root().kind != choice {
				x.noteStore(addr)
				s.memory = s.memory.store(addr, x.make(symbol, Havocked|OpaqueResult|inexact))
			}
		}
	}
	for _, arg := range args {
		if arg.kind == closure {
			x.havoc(s, []*Term{arg}, nil)
		} else if !summary.Complete {
			if x.clobber(s, arg); slices.ContainsFunc(arg.typ.Kinds(), func(kind ir.ObjectKind) bool { return kind.Among(callee.Loses) }) {
				x.havoc(s, []*Term{arg}, anyKind)
			}
		}
		if arg.typ.Is(ir.Holder) && refetches(callee) {
			x.moveLists(s, arg, func(*ir.Path) bool { return true })
		}
	}
	x.yield(s, x.resultBySummary(s, callee, args))
}

func (x *operation) resultBySummary(s *State, callee *ir.Func, args []*Term) *Term {
	summary := &callee.Summary
	switch {
	case summary.Surveys || callee.Traits.Has(ir.Yields) && !callee.Traits.Has(ir.Searches) || !summary.Complete && callee.Traits.Has(ir.Calls):
		return x.opaque(args...)
	case len(summary.Types) == 0 && slices.ContainsFunc(args, isOfCondition):
		return x.opaque(args...)
	case len(summary.Types) == 0 || x.Instr.Flags.Has(ir.Innocent) || callee.Traits.Has(ir.YieldsObject):
		return x.opaque()
	case callee.Traits.Has(ir.Writes):
		return x.make(symbol, 0)
	}
	// What this path has set under another type is not kept, so a look-up of it may go a way that it never can.
	for i := range summary.Types {
		if typ := x.typeFor(s, &summary.Types[i], args); x.typeIndex[typ.hash] != nil && x.typeIndex[typ.hash].written || s.tracks(typ, summary.Types[i].Shape) {
			return x.make(symbol, Rest|OpaqueResult|inexact).computedFrom(args...)
		}
	}
	answer := newTerm(symbol, Rest, compound(symbol, callee.Name, args...).hash)
	answer.place = x.Place
	return answer.computedFrom(args...)
}

// editRest does to a list what a callee does in setting other types: it fills one that was empty, and may move it.
func (x *operation) editRest(s *State, arg *Term, edit *ir.Edit, moves bool) {
	if arg.typ == nil || arg.kind == choice {
		return
	}
	edited := func(path *ir.Path) bool {
		return slices.Equal(path.Steps[:min(len(path.Steps), len(edit.Steps))], edit.Steps) || slices.ContainsFunc(edit.Steps, ir.IsPseudoField)
	}
	if moves {
		x.moveLists(s, arg, edited)
	}
	for i := range arg.typ.Lists {
		path := &arg.typ.Lists[i]
		if edit.Kind != ir.EditGrow || path.Map || !edited(path) {
			continue
		}
		switch list, addr := s.memory.walk(arg, path.Steps), s.memory.locate(arg, path.Steps); {
		case addr == nil:
		case viewOf(list).n == 0:
			s.memory = s.memory.store(addr, x.growRest(s, list, viewOf(list), path.List()))
		case addr.kind == allocated && addr.typ.IsPointer(ir.List) && list.IsSymbolic():
			// A variable that held an object's list now holds one that may have grown apart from it.
			grown := *list
			grown.children, grown.shorter, grown.traits = slices.Clip(list.children), list, list.traits|grewRest
			s.memory = s.memory.store(addr, &grown)
		}
	}
}

// callUnfollowed stands in for a call that may do anything to the conditions that it is given.
func (x *operation) callUnfollowed(s *State, callee *ir.Func, args []*Term) {
	for i := range callee.Summary.Edits {
		if edit := &callee.Summary.Edits[i]; edit.Param < len(args) {
			x.announce(s, Write, args[edit.Param], edit)
		}
	}
	if callee.Traits.Has(ir.Writes | ir.Calls) {
		x.havoc(s, args, callee.Saves)
	} else {
		x.handOff(s, args, callee.Saves)
	}
	for _, arg := range args {
		x.clobber(s, arg)
	}
	if callee.Traits.Has(ir.Reads | ir.Calls) {
		x.yield(s, x.opaque(args...))
	} else {
		x.yield(s, x.opaque())
	}
}

// announce shows the observers a write that a callee was seen to make.
func (x *operation) announce(s *State, kind EventKind, arg *Term, edit *ir.Edit) {
	steps := edit.Steps
	if arg.typ != nil && !arg.Has(Cached) && slices.ContainsFunc(steps, ir.IsPseudoField) {
		// The callee went through an interface. A shallow copy may have a list of its own, so the true field is needed.
		if steps = stepsBehind(arg.typ, steps); steps == nil {
			return
		}
	}
	list, addr := s.memory.walk(arg, steps), s.memory.locate(arg, steps)
	if edit.Kind <= ir.EditOrder {
		v := viewOf(list)
		if v.n == 0 || v.guard != nil && s.Equal(v.guard, Zero) {
			return
		}
		if arg.typ != nil {
			for i := range arg.typ.Lists {
				if path := &arg.typ.Lists[i]; slices.Equal(path.Steps, steps) {
					v.array.markList(path)
				}
			}
		}
		addr = v.element(0)
	}
	if addr == nil || addr.Root().kind == choice {
		return
	}
	e := &Event{Kind: kind, Place: x.Place, Addr: addr, Value: x.make(symbol, Havocked), Other: s.memory.load(addr), Edit: edit}
	if x.notify(s, e); kind == Write {
		s.record(e)
	}
}

// stepsBehind returns the way to the list that an interface's getter yields, or nil if it may be one of several.
func stepsBehind(typ *ir.Type, getter []string) (steps []string) {
	for i := range typ.Lists {
		switch path := &typ.Lists[i]; {
		case slices.ContainsFunc(path.Steps, ir.IsPseudoField):
			return getter
		case path.InRecord():
		case steps != nil:
			return nil
		default:
			steps = path.Steps
		}
	}
	return steps
}

// noteStore records a write to something other than conditions that a parameter leads to.
func (m *Executor) noteStore(addr *Term) {
	if addr.given() && !contains(m.Stores, addr) {
		m.Stores = append(m.Stores, addr)
	}
}
