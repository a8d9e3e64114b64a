package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// objectStep takes the operations that act on whole objects.
func (x *operation) objectStep(s *State) {
	switch in := x.Instr; in.Op {
	case ir.OpCompare:
		x.compare(s, x.arg(s, 0), x.arg(s, 1))
		return
	case ir.OpDeepCopy:
		x.deepCopy(s)
		return
	case ir.OpCache:
		x.yield(s, x.make(symbol, Stored|Cached))
		return
	case ir.OpFetch:
		if len(in.Args) == 0 {
			x.yield(s, x.make(symbol, Stored))
			return
		}
		x.yield(s, x.fetch(s, x.arg(s, 0)))
		return
	case ir.OpSave:
		x.save(s)
	case ir.OpHandOff:
		x.handOff(s, x.args(s))
	case ir.OpHavoc:
		x.havoc(s, x.args(s))
	case ir.OpClobber:
		x.clobber(s, x.arg(s, 0))
	}
	x.yield(s, nil)
}

func (x *operation) fetch(s *State, object *Term) (err *Term) {
	content, err := x.make(symbol, Stored), x.make(symbol, 0)
	content.parts = []*Term{err}
	s.memory, s.saved = s.memory.store(object, content), s.saved.store(object, content)
	return err
}

func (x *operation) save(s *State) {
	e := &Event{Kind: Save, Place: x.Place, Value: x.arg(s, 0)}
	if len(x.Instr.Args) > 1 && x.arg(s, 1).typ != nil {
		e.Other = x.arg(s, 1)
	}
	x.commit(s, e)
}

func (x *operation) commit(s *State, e *Event) {
	x.emit(s, e)
	if typ := e.Value.typ; typ.IsPointer(ir.Holder) && (e.OnStatus() || !typ.StatusSubresource) {
		x.rebase(s, e.Value)
	} else if typ == nil {
		s.marks |= MaySave
	}
}

// rebase takes an object's lists, as they are now, for what the server has.
func (x *operation) rebase(s *State, object *Term) {
	if object.typ.IsPointer(ir.Holder) {
		content := x.duplicate(s.memory, &s.saved, s.memory.load(object), object.typ.Elem)
		s.saved = s.saved.store(object, content)
	}
}

func (x *operation) deepCopy(s *State) {
	source := x.arg(s, 0)
	typ := source.typ
	if typ == nil {
		typ = x.Instr.Type
	}
	into := len(x.Instr.Args) == 2
	switch {
	case source.IsZero() && !into:
		x.yield(s, Zero)
	case typ == nil && into:
		x.clobber(s, x.arg(s, 1))
		x.yield(s, nil)
	case typ == nil:
		x.yield(s, x.make(symbol, source.traits&Stored))
	case !typ.Pointer:
		x.copied(s, x.duplicate(s.memory, &s.memory, source, typ), source, into)
	default:
		content := x.duplicate(s.memory, &s.memory, s.memory.load(source), typ.Elem)
		if into {
			x.copied(s, content, source, true)
			return
		}
		target := x.make(allocated, 0).mark(typ)
		target.methods = source.methods
		s.memory = s.memory.store(target, content)
		s.inherit(target, source)
		x.copied(s, target, source, false)
	}
}

func (x *operation) copied(s *State, result, source *Term, into bool) {
	if into {
		target := x.arg(s, 1)
		if target.IsZero() {
			return
		}
		if target.kind == allocated && !s.saved.holds(target) && source.typ != nil && source.typ.Pointer {
			s.inherit(target, source)
		}
		x.write(s, target, result)
		result = target
	}
	s.record(&Event{Kind: Copy, Place: x.Place, Value: result, Other: source})
	x.yield(s, result)
}

// inherit gives a copy the past of its original.
func (s *State) inherit(target, source *Term) {
	if past := s.saved.load(source); !past.IsZero() && target.typ.Is(ir.Holder) {
		s.saved = s.saved.store(target, past)
	}
}

// duplicate copies a value deeply. Of a holder only the lists carry over: the
// rest becomes a new symbol, so that nothing in the copy is taken for shared.
func (x *operation) duplicate(from memory, to *memory, value *Term, typ *ir.Type) *Term {
	if typ.Kind == ir.Condition || value.IsZero() {
		return value
	}
	result := value
	if typ.Kind == ir.Holder && !typ.Pointer {
		result = x.make(symbol, 0)
	}
	for i := range typ.Lists {
		result = x.duplicateAlong(from, to, value, result, typ.Lists[i].Steps, &typ.Lists[i])
	}
	return result.mark(typ)
}

// duplicateAlong returns into with a copy of the list that steps lead to from value.
func (x *operation) duplicateAlong(from memory, to *memory, value, into *Term, steps []string, path *ir.Path) *Term {
	if value.IsZero() {
		return Zero
	}
	if len(steps) == 0 {
		return x.duplicateList(from, to, value.markList(path), path)
	}
	switch step := steps[0]; step {
	case ir.DerefStep:
		if into.kind != allocated || Same(into, value) {
			into = x.make(allocated, 0).mark(value.typ)
			*to = to.store(into, x.make(symbol, 0))
		}
		content := x.duplicateAlong(from, to, from.load(value), to.load(into), steps[1:], path)
		*to = to.store(into, content)
		return into
	case ir.FirstStep:
		source := viewOf(value)
		if source.n == 0 {
			return value
		}
		first := x.duplicateAlong(from, to, source.values(from)[0], x.make(symbol, 0), steps[1:], path)
		copied := x.newSlice(to, []*Term{first}, nil)
		copied.guard = source.guard
		return copied.term(nil)
	default:
		return into.with(step, x.duplicateAlong(from, to, value.get(step), into.get(step), steps[1:], path))
	}
}

func (x *operation) duplicateList(from memory, to *memory, list *Term, path *ir.Path) *Term {
	if path.Map {
		copied := x.make(allocated, 0).mark(list.typ)
		*to = to.store(copied, from.load(list))
		return copied
	}
	source := viewOf(list)
	values := source.values(from)
	for i, value := range values {
		if path.Pointers && !value.IsZero() {
			values[i] = x.make(allocated, 0).mark(value.typ)
			*to = to.store(values[i], from.load(value))
		}
	}
	copied := x.newSlice(to, values, list.typ)
	copied.guard = source.guard
	return copied.term(list.typ)
}

func (x *operation) handOff(s *State, values []*Term) {
	if slices.ContainsFunc(values, func(t *Term) bool { return t.typ.IsPointer(ir.Holder) }) {
		s.marks |= MaySave
	}
}

// havoc forgets the conditions that unknown code can write through the values.
func (x *operation) havoc(s *State, values []*Term) {
	x.handOff(s, values)
	for _, t := range values {
		switch {
		case t.kind == closure:
			x.releaseClosure(s, t)
		case t.typ == nil:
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
			x.forget(s, captured)
		}
	}
	if f.Traits.Has(ir.Saves) {
		s.marks |= MaySave
	}
}

// forget makes the conditions that a value leads to unknown, and takes them for saved.
// A list keeps its array, as it does under most setters, so that an alias still shares it.
func (x *operation) forget(s *State, t *Term) {
	if t.typ.IsPointer(ir.Condition) {
		s.memory = s.memory.store(t, x.make(symbol, Havocked|OpaqueResult))
	}
	for i := range t.typ.Lists {
		path := &t.typ.Lists[i]
		list, addr := s.memory.walk(t, path.Steps), s.memory.locate(t, path.Steps)
		array := viewOf(list).array
		if path.Map || array.IsZero() {
			list = x.make(symbol, Havocked|list.traits&Cached).markList(path)
		} else {
			content := x.make(symbol, Havocked|Listed)
			s.memory, s.saved = s.memory.store(array, content), s.saved.store(array, content)
			list = view{array: array.markList(path), n: 1, guard: content}.term(array.typ)
			list.traits &^= Stored
		}
		if addr != nil {
			x.replaceList(s, addr, list)
		}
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
		s.memory = s.memory.store(addr, x.make(symbol, 0))
	}
}
