package symexec

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/ir"
)

var anyKind = []ir.ObjectKind{ir.AnyKind}

// handOff notes that code which may save some kinds is given the values. With no values it has objects from elsewhere.
func (x *operation) handOff(s *State, values []*Term, saved []ir.ObjectKind) {
	var kinds []ir.ObjectKind
	if len(values) == 0 {
		kinds = saved
	}
	for _, t := range values {
		for _, kind := range content(cmp.Or(s.dataIn(t), t)).typ.Kinds() {
			if kind == ir.AnyKind {
				kinds = append(kinds, saved...)
			} else if kind.Among(saved) {
				kinds = append(kinds, kind)
			}
		}
	}
	if len(kinds) > 0 {
		x.emit(s, &Event{Kind: HandOff, Place: x.Place, Kinds: kinds})
	}
	isAtStake := func(object *Term) bool {
		return slices.ContainsFunc(object.typ.Kinds(), func(kind ir.ObjectKind) bool { return kind.Among(kinds) }) && s.changed(object)
	}
	if len(kinds) > 0 && s.HasEdited() && slices.ContainsFunc(s.Holders(), isAtStake) {
		s.history = s.history.then(history{cause: MaySave, place: x.Place, set: s.set})
	}
}

// havoc forgets the conditions that unknown code can write through the values.
func (x *operation) havoc(s *State, values []*Term, saved []ir.ObjectKind) {
	x.handOff(s, values, saved)
	for _, t := range values {
		switch {
		case t.kind == choice:
		case t.notFound() && !t.Has(Rest):
			s.doubt(MayAssert, x.Place)
		case t.typ == nil || t.kind == closure:
			for _, code := range s.closuresIn(t, nil) {
				x.releaseClosure(s, code)
			}
		case t.typ.Is(ir.Condition):
			x.notify(s, &Event{Kind: Escape, Place: x.Place, Value: t})
			if t.typ.Pointer {
				s.memory = s.memory.store(t, x.make(symbol, Havocked|OpaqueResult))
			}
		default:
			x.notify(s, &Event{Kind: Escape, Place: x.Place, Value: t})
			x.forget(s, t)
		}
	}
}

// releaseClosure forgets the variables that a closure may write when unknown code runs it.
func (x *operation) releaseClosure(s *State, t *Term) {
	f := x.lookup(t.name)
	for _, captured := range t.parts {
		switch {
		case captured.typ == nil:
			if f.Traits.Has(ir.Affects|ir.Calls) && captured.kind == allocated {
				x.clobber(s, captured)
			}
		case f.Traits.Has(ir.Writes | ir.Calls):
			x.notify(s, &Event{Kind: Escape, Place: x.Place, Value: captured})
			x.forget(s, captured)
		}
	}
	if f.Traits.Has(ir.Saves | ir.Calls) {
		x.handOff(s, t.parts, f.Saves)
	}
}

// forget makes the conditions that a value leads to unknown, and takes them for saved.
// A list keeps its array, as it does under most setters. A fault that needs that must ask about the elements.
func (x *operation) forget(s *State, t *Term) {
	if t.typ.IsPointer(ir.Condition) {
		s.memory = s.memory.store(t, x.make(symbol, Havocked|OpaqueResult))
	}
	changed := s.changed(t)
	for i := range t.typ.Lists {
		s.memory.eachOwner(t, &t.typ.Lists[i], func(owner *Term, path *ir.Path) { x.forgetList(s, owner, path) })
	}
	if changed {
		s.settle(t, true)
	}
}

func (x *operation) forgetList(s *State, t *Term, path *ir.Path) {
	if path.InRecord() {
		x.forgetRecords(s, t, path)
		return
	}
	list, addr := s.memory.walk(t, path.Steps), s.memory.locate(t, path.Steps)
	array := viewOf(list).array
	if path.Map && list.kind == allocated {
		s.memory = s.memory.store(list, x.make(symbol, Havocked))
	} else if path.Map || array.IsZero() || array.kind == choice {
		list = x.make(symbol, Havocked|list.traits&Cached).markList(path)
	} else {
		content := x.make(symbol, Havocked|Listed)
		if held := s.memory.load(array).Base(); (addr == nil || addr.Root().Has(Cached)) && (!held.Has(Havocked) || held.Has(Cached)) {
			// This call cannot make the list a private one, and none before it may have.
			content.traits |= array.traits & Cached
		}
		s.memory, s.saved = s.memory.store(array, content), s.saved.store(array, content)
		list = view{array: array.markList(path), n: 1, guard: content}.term(array.typ)
		list.traits &^= Stored
	}
	if addr != nil && addr.Root().kind != choice {
		x.replaceList(s, addr, list)
	}
}

// forgetRecords makes the slice or map in which a list lies unknown. Code that rebuilds records seldom keeps their arrays.
func (x *operation) forgetRecords(s *State, t *Term, path *ir.Path) {
	steps := path.Steps[:path.RecordStep()]
	records, addr := s.memory.walk(t, steps), s.memory.locate(t, steps)
	if addr != nil {
		x.replaceList(s, addr, x.make(symbol, Havocked).mark(records.typ))
	} else if array := viewOf(records).array; !array.IsZero() {
		content := x.make(symbol, Havocked)
		s.memory, s.saved = s.memory.store(array, content), s.saved.store(array, content)
	}
}

func (x *operation) replaceList(s *State, addr, list *Term) {
	s.memory = s.memory.store(addr, list)
	if root := addr.Root(); root.kind != allocated || s.saved.holds(root) {
		s.saved = s.saved.store(addr, list)
	}
}

// clobber forgets a local variable that holds no conditions.
func (x *operation) clobber(s *State, addr *Term) {
	if addr.Root().kind == allocated && addr.typ == nil {
		// Naming unstructured data leaves what it was made from.
		s.memory = s.memory.store(addr, cmp.Or(s.dataIn(addr), x.make(symbol, x.echo())))
	}
}
