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
	case !x.bears(s, callee, args):
		return Summarised
	case callee.Traits.Has(ir.Recursive):
		return Recursive
	}
	for at := x.Place; at != nil; at = at.Frame.Call {
		if at.Frame.Func == callee && !callee.Modelled() {
			return Recursive
		}
	}
	bound := TooLarge
	if callee.Followable() {
		if bound = TooDeep; x.Frame.depth < maxDepth {
			return Followed
		}
	}
	if callee.Traits.Has(ir.Reads | ir.Writes | ir.Saves) {
		x.cutShort(bound)
	}
	return PastBound
}

// bears reports whether a call may bear on the tracked type, or gives a result that is cheap to know.
func (x *operation) bears(s *State, callee *ir.Func, args []*Term) bool {
	summary, traits := &callee.Summary, callee.Traits
	tracked := false
	for i := range summary.Types {
		if ref := &summary.Types[i]; s.mention(x.typeFor(s, ref, args), ref.Use) {
			tracked = true
		}
	}
	switch {
	case tracked || callee.Parent != "" || traits.Has(ir.Reads|ir.Writes) && (!summary.Complete || summary.Open || summary.Disturbs):
		return true
	case traits.Has(ir.Yields) && (!traits.Has(ir.Searches) || traits.Has(ir.Writes) || len(summary.Types) == 0):
		return true
	case callee.Light():
		return len(summary.Types) == 0 || summary.Surveys || traits.Has(ir.Saves|ir.Calls|ir.Fails|ir.YieldsObject|ir.Builder) || summary.Refetches
	}
	return slices.ContainsFunc(args, func(arg *Term) bool {
		// What the callee could not know when it was run alone: a callback, or the target of a pointer to one condition.
		return traits.Has(ir.Calls) && arg.typ == nil && (arg.kind == closure || arg.Has(pointsToCell)) || traits.Has(ir.Writes) && arg.typ.IsPointer(ir.Condition) && !arg.Has(Rest) ||
			summary.Refetches && arg.kind == allocated && arg.typ.Is(ir.Holder) && arg.typ.Object && !s.saved.holds(arg)
	}) || s.lastEdit != nil && (summary.Refetches || len(callee.Saves) > 0) && slices.ContainsFunc(args, func(arg *Term) bool { return s.unsaved(arg, callee) })
}

// unsaved reports whether a value leads to a changed condition that the callee may save or replace.
func (s *State) unsaved(t *Term, callee *ir.Func) bool {
	for before, after := range s.Changes(t) {
		if (callee.Summary.Refetches || after.Path.Kind.Among(callee.Saves)) && !before.SameElements(&after) {
			return true
		}
	}
	return false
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
	if len(callee.Saves) > 0 {
		x.handOff(s, args, callee.Saves)
	}
	for i := range summary.Edits {
		if edit := &summary.Edits[i]; edit.Param < len(args) && edit.Kind >= ir.EditHeader {
			x.editRest(s, args[edit.Param], edit, summary.Moves)
		}
	}
	for i := range summary.Stores {
		if store := &summary.Stores[i]; store.Param < len(args) {
			if addr := s.memory.locate(args[store.Param], store.Steps); addr != nil && addr.Root().kind != choice {
				x.noteStore(addr)
				s.memory = s.memory.store(addr, x.make(symbol, Havocked))
			}
		}
	}
	for _, arg := range args {
		if arg.kind == closure {
			x.havoc(s, []*Term{arg}, nil)
		} else if !summary.Complete {
			x.clobber(s, arg)
		}
		if arg.typ.Is(ir.Holder) && (summary.Refetches || !callee.Light() && len(callee.Saves) > 0) {
			x.moveLists(s, arg, func(path *ir.Path) bool { return summary.Refetches || path.Kind.Among(callee.Saves) })
		}
	}
	x.yield(s, x.resultBySummary(s, callee, args))
}

func (x *operation) resultBySummary(s *State, callee *ir.Func, args []*Term) *Term {
	summary := &callee.Summary
	switch {
	case summary.Surveys || !summary.Complete && callee.Traits.Has(ir.Calls):
		return x.opaque(args...)
	case len(summary.Types) == 0 || x.Instr.Flags.Has(ir.Innocent) || callee.Traits.Has(ir.YieldsObject):
		return x.opaque()
	case callee.Traits.Has(ir.Writes):
		return x.make(symbol, 0)
	}
	// What this path has set under another type is not kept, so a look-up of it may go a way that it never can.
	for i := range summary.Types {
		if slices.Contains(x.pass.written, x.typeFor(s, &summary.Types[i], args).hash) {
			return x.make(symbol, Rest|OpaqueResult)
		}
	}
	return newTerm(symbol, Rest, compound(symbol, callee.Name, args...).hash)
}

// editRest does to a list what a callee does in setting other types: it fills one that was empty, and may move it.
func (x *operation) editRest(s *State, arg *Term, edit *ir.Edit, moves bool) {
	if arg.typ == nil || arg.kind == choice {
		return
	}
	edited := func(path *ir.Path) bool {
		return slices.Equal(path.Steps, edit.Steps) || slices.ContainsFunc(edit.Steps, ir.IsPseudoField)
	}
	if moves {
		x.moveLists(s, arg, edited)
	}
	for i := range arg.typ.Lists {
		path := &arg.typ.Lists[i]
		if edit.Kind != ir.EditGrow || path.Map || !edited(path) {
			continue
		}
		if list, addr := s.memory.walk(arg, path.Steps), s.memory.locate(arg, path.Steps); addr != nil && addr.Root().kind != choice && viewOf(list).n == 0 {
			s.memory = s.memory.store(addr, x.growRest(s, list, viewOf(list), path.List()))
		}
	}
}

// callUnfollowed stands in for a call that may do anything to the conditions that it is given.
func (x *operation) callUnfollowed(s *State, callee *ir.Func, args []*Term) {
	for i := range callee.Summary.Edits {
		if edit := &callee.Summary.Edits[i]; edit.Param < len(args) && (!edit.Guessed || callee.Package == x.Entry.Package) {
			x.announce(s, args[edit.Param], edit)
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
func (x *operation) announce(s *State, arg *Term, edit *ir.Edit) {
	list, addr := s.memory.walk(arg, edit.Steps), s.memory.locate(arg, edit.Steps)
	if edit.Kind <= ir.EditOrder {
		v := viewOf(list)
		if v.n == 0 || v.guard != nil && s.Equal(v.guard, Zero) {
			return
		}
		if arg.typ != nil {
			for i := range arg.typ.Lists {
				if path := &arg.typ.Lists[i]; slices.Equal(path.Steps, edit.Steps) {
					v.array.markList(path)
				}
			}
		}
		addr = v.element(0)
	}
	if addr != nil {
		x.emit(s, &Event{Kind: Write, Place: x.Place, Addr: addr, Value: x.make(symbol, Havocked), Other: s.memory.load(addr), Edit: edit})
	}
}

// maxStores bounds Stores. A caller takes what lies past it for unchanged.
const maxStores = 24

// noteStore records a write to something other than conditions that a parameter leads to.
func (m *Executor) noteStore(addr *Term) {
	if len(m.Stores) < maxStores && addr.given() && !contains(m.Stores, addr) {
		m.Stores = append(m.Stores, addr)
	}
}
