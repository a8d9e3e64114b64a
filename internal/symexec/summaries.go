package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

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

// neededToTreat settles the types that a callee is given, and what it compares.
func (x *operation) neededToTreat(s *State) *Term {
	callee, args := x.resolve(s)
	if callee == nil {
		return nil
	}
	for i := range callee.Summary.Types {
		if open := openChoice(x.typeFor(s, &callee.Summary.Types[i], args)); open != nil {
			return open
		}
	}
	for i := 0; callee.Traits.Has(ir.Comparer) && i < len(args); i++ {
		if open := s.choiceIn(args[i]); open != nil && args[i].typ != nil {
			return open
		}
	}
	return nil
}

// neededToPassOver settles the values that go where they are not followed.
func (x *operation) neededToPassOver(s *State, callee *ir.Func, args []*Term) *Term {
	if x.joins == 0 {
		return nil
	}
	if callee != nil && callee.Followable() {
		args = s.escaping(callee, args)
	}
	for _, arg := range args {
		// What is forgotten need not be settled first, unless the rules are to see a change in it.
		unchanged := arg.typ.Is(ir.Holder) && arg.kind != choice && !s.changed(arg)
		if !unchanged && (arg.typ != nil || arg.kind == closure) {
			if open := s.choiceIn(arg); open != nil {
				return open
			}
		}
	}
	return nil
}

// escaping returns what a callee's summary says that it gives away.
func (s *State) escaping(callee *ir.Func, args []*Term) (values []*Term) {
	for _, escape := range callee.Summary.Escapes {
		if escape.Param < len(args) {
			values = append(values, s.memory.walk(args[escape.Param], escape.Steps).mark(escape.Type))
		}
	}
	return values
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
	if !cleared && len(summary.Escapes) > 0 {
		x.havoc(s, s.escaping(callee, args), callee.Saves)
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
		if arg.typ.Is(ir.Holder) {
			x.moveLists(s, arg, func(path *ir.Path) bool { return mayRefetch(callee, path) })
		}
	}
	x.yield(s, x.resultBySummary(s, callee, args))
}

func (x *operation) resultBySummary(s *State, callee *ir.Func, args []*Term) *Term {
	summary := &callee.Summary
	switch {
	case summary.ReadsAll || callee.Traits.Has(ir.Yields) && !callee.Traits.Has(ir.Searches) || !summary.Complete && callee.Traits.Has(ir.Calls):
		return x.opaque(args...)
	case judgesConditions(callee, args), onlyCompares(callee):
		return x.opaque(args...)
	case len(summary.Types) == 0 || x.Instr.Flags.Has(ir.PlainError) || callee.Traits.Has(ir.YieldsObject):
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
			grown := list.twin()
			grown.ownExtra().shorter, grown.traits = list, list.traits|grewRest
			s.memory = s.memory.store(addr, grown)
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
	if addr.Given() && !contains(m.Stores, addr) {
		m.Stores = append(m.Stores, addr)
	}
}
