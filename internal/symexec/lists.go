package symexec

import (
	"iter"
	"slices"

	"example.com/condlint/internal/ir"
)

// A List is one condition list as a path sees it.
type List struct {
	Path *ir.Path
	// Value is the slice or the map.
	Value *Term
	// Array is what an element write changes.
	Array *Term
	// Guard is set while the path has not looked whether the list has its element.
	Guard *Term
	// Conditions leaves out those of the types that the pass does not track.
	Conditions []Condition
	// blank counts the elements that are zero, which Conditions leaves out.
	blank int
	// holder is what Path leads from.
	holder *Term
}

// Holds reports whether the list has an element with the value.
func (l *List) Holds(value *Term) bool {
	return slices.ContainsFunc(l.Conditions, func(c Condition) bool { return Same(c.Value, value) })
}

// SameElements reports whether two lists hold the same values in the same order.
func (l *List) SameElements(other *List) bool {
	return l.blank == other.blank && slices.EqualFunc(l.Conditions, other.Conditions, func(a, b Condition) bool { return Same(a.Value, b.Value) })
}

// HasPast reports whether a saved list is known to come from the server or the caller.
func (l *List) HasPast() bool {
	return !l.Path.Private && (l.Value.Has(Stored) || slices.ContainsFunc(l.Conditions, func(c Condition) bool { return c.Value.Base().Has(Stored) }))
}

// A Condition is the value of one condition, with its pointer fields read.
type Condition struct {
	Value *Term
	// Key is the condition's key in a map, or nil.
	Key                                             *Term
	Type, Status, Time, Reason, Message, Generation *Term
	// TimeField is the time as it is stored, which may be a pointer.
	TimeField *Term
}

// Lists returns the condition lists that a value leads to.
func (s *State) Lists(t *Term) []List {
	if t.typ == nil {
		return nil
	}
	lists := make([]List, len(t.typ.Lists))
	for i := range lists {
		lists[i] = s.list(s.memory, t, &t.typ.Lists[i])
	}
	return lists
}

// Changes yields each list that the path may have changed, as it was saved and as it is now.
func (s *State) Changes(t *Term) iter.Seq2[List, List] { return s.Versions(t, false) }

// Versions is Changes that can yield the untouched lists too. The saved lists of an object that this run built are empty.
func (s *State) Versions(t *Term, untouched bool) iter.Seq2[List, List] {
	return func(yield func(before, after List) bool) {
		if t.typ == nil {
			return
		}
		for i := range t.typ.Lists {
			if path := &t.typ.Lists[i]; (untouched || !s.untouched(t, path)) && !yield(s.list(s.saved, t, path), s.list(s.memory, t, path)) {
				return
			}
		}
	}
}

// untouched is a quick test: most paths leave most lists alone.
func (s *State) untouched(t *Term, path *ir.Path) bool {
	before, after := s.saved.walk(t, path.Steps).markList(path), s.memory.walk(t, path.Steps).markList(path)
	if path.Map || path.Pointers || !Same(before, after) {
		return false
	}
	v := viewOf(after)
	return v.n == 0 || Same(s.saved.load(v.array), s.memory.load(v.array))
}

// Objects returns what has been read from the server, or copied from such an object.
func (s *State) Objects() (objects []*Term) {
	for _, c := range s.saved {
		// Generic code gets its empty object from a function, and makes it its own by a fetch.
		fetchedInto := c.root.kind == symbol && c.root.typ.IsPointer(ir.Holder) && !c.root.Given() && len(c.value.Base().parts) > 0
		if c.root.kind == allocated && c.root.typ.IsPointer(ir.Holder) || fetchedInto {
			objects = append(objects, c.root)
		}
	}
	return objects
}

// Edited returns what holds the lists that the path has written, however it reached them from its parameters.
func (s *State) Edited() []*Term { return s.edited((*Term).Given) }

// Own returns the objects that the path has itself read from the server or created there, and their copies.
func (s *State) Own() []*Term {
	fetched := s.edited(func(t *Term) bool { return t.typ.Object && t.Has(Stored) && !t.Given() && !t.Has(Cached) })
	return slices.DeleteFunc(append(s.Objects(), fetched...), func(object *Term) bool { return !object.typ.Object || s.saved.load(object).Base().Given() })
}

// Holders returns all that may hold a change which is not saved.
func (s *State) Holders() []*Term {
	return append(s.Objects(), s.edited(func(*Term) bool { return true })...)
}

func (s *State) edited(match func(*Term) bool) (holders []*Term) {
	for _, c := range s.memory {
		for t := c.root; t != nil && t.IsSymbolic(); t = t.parent {
			if t.typ.IsPointer(ir.Holder) && !t.typ.Elem.Pointer && match(t) {
				if !contains(holders, t) {
					holders = append(holders, t)
				}
				break
			}
		}
	}
	return holders
}

// InReceiver reports whether the path has put an object into a field of the entry function's first parameter.
func (s *State) InReceiver(object *Term) bool {
	return slices.ContainsFunc(s.memory.load(s.pass.Params[0]).fields, func(f field) bool { return Same(f.value, object) })
}

// Shares reports whether the path has put an object where the caller can reach it.
func (s *State) Shares(object *Term) bool {
	var seen []*Term
	var leads func(t *Term) bool
	leads = func(t *Term) bool {
		if t.kind == allocated && !Same(t, object) && !contains(seen, t) {
			seen = append(seen, t)
			return leads(s.memory.load(t))
		}
		return Same(t, object) || (t.kind == address || t.kind == sliceKind) && leads(t.parent) || !t.IsSymbolic() && slices.ContainsFunc(t.parts, leads) ||
			slices.ContainsFunc(t.fields, func(f field) bool { return leads(f.value) })
	}
	return slices.ContainsFunc(s.memory, func(c cell) bool { return (c.root.Given() || c.root.Global() != "") && leads(c.value) })
}

func (s *State) list(m memory, from *Term, path *ir.Path) List {
	l := List{Path: path, holder: from}
	l.Value = m.walk(from, path.Steps).markList(path)
	var keys, values []*Term
	if path.Map {
		var entries []*Term
		entries, l.Guard, _ = entriesOf(m, l.Value)
		l.Array = l.Value
		for pair := range slices.Chunk(entries, 2) {
			keys, values = append(keys, pair[0]), append(values, pair[1])
		}
	} else {
		v := viewOf(l.Value)
		l.Array, l.Guard, values = v.array, v.guard, v.values(m)
	}
	if l.Guard != nil {
		switch s.relate(l.Guard, Zero) {
		case equals:
			l.Guard, values = nil, nil
		case differs:
			l.Guard = nil
		}
	}
	for i, value := range values {
		if path.Pointers {
			value = m.load(value)
		}
		if value.IsZero() {
			l.blank++
			continue
		}
		if !s.mention(m.fieldOf(value, ir.TypeField, &path.Shape), path.Shape.Name, ir.SetsType) {
			continue
		}
		c := m.condition(value, &path.Shape)
		if keys != nil {
			c.Key = keys[i]
		}
		l.Conditions = append(l.Conditions, c)
	}
	return l
}

// markList gives the list at the end of a path its type, if no instruction has yet.
func (t *Term) markList(path *ir.Path) *Term {
	if t.typ == nil && !t.IsZero() {
		t.mark(path.List())
	}
	return t
}

// walk follows steps from a value.
func (m memory) walk(t *Term, steps []string) *Term {
	for _, step := range steps {
		switch {
		case t.IsZero():
			return Zero
		case step == ir.DerefStep:
			t = m.load(t)
		case step == ir.FirstStep:
			v := viewOf(t)
			if v.n == 0 {
				return Zero
			}
			t = m.load(v.array).get(indexName(v.offset))
		case step == ir.ValueStep:
			t = m.record(t)
		case step[0] == '&':
			t = t.at(step[1:])
		default:
			t = t.get(step)
		}
	}
	return t
}

// eachOwner calls visit with a value and its path to a list or, where a pointer on the way is a choice, with each such pointer and the rest of the path.
func (m memory) eachOwner(t *Term, path *ir.Path, visit func(*Term, *ir.Path)) {
	at := t
	for i, step := range path.Steps {
		if at.kind == choice && step == ir.DerefStep {
			rest := *path
			rest.Steps = path.Steps[i:]
			for pointer := range at.Alternatives() {
				m.eachOwner(pointer, &rest, visit)
			}
			return
		}
		at = m.walk(at, path.Steps[i:i+1])
	}
	visit(t, path)
}

// locate returns the address of what steps lead to, or nil if it has none.
func (m memory) locate(t *Term, steps []string) (addr *Term) {
	for i, step := range steps {
		switch {
		case t.IsZero() && step == ir.DerefStep, step == ir.FirstStep && viewOf(t).n == 0:
			return nil
		case step == ir.DerefStep:
			addr = t
		case step == ir.FirstStep:
			addr = viewOf(t).element(0)
		case step == ir.ValueStep:
			addr = nil
		case addr != nil:
			addr = addr.at(step)
		}
		t = m.walk(t, steps[i:i+1])
	}
	return addr
}

// Condition reads a condition, or the one that a pointer leads to.
func (s *State) Condition(t *Term, typ *ir.Type) Condition { return s.memory.conditionOf(t, typ) }

// SavedCondition reads it as the caller passed it.
func (s *State) SavedCondition(t *Term, typ *ir.Type) Condition { return s.saved.conditionOf(t, typ) }

func (m memory) conditionOf(t *Term, typ *ir.Type) Condition {
	if typ.Pointer {
		t = m.load(t)
	}
	return m.condition(t, &typ.Shape)
}

// fieldOf reads a field of a condition, through its pointer if it is one.
func (m memory) fieldOf(value *Term, name string, shape *ir.Shape) *Term {
	if slices.Contains(shape.Indirect, name) {
		return m.load(value.get(name))
	}
	return value.get(name)
}

func (m memory) condition(value *Term, shape *ir.Shape) Condition {
	read := func(name string) *Term { return m.fieldOf(value, name, shape) }
	return Condition{
		Value: value, Type: read(ir.TypeField), Status: read(ir.StatusField), Time: read(ir.TimeField),
		Reason: read(ir.ReasonField), Message: read(ir.MessageField), Generation: read(ir.GenerationField),
		TimeField: value.get(ir.TimeField),
	}
}
