package symexec

import (
	"slices"
	"strings"

	"example.com/condlint/internal/ir"
)

// progress is what a path has done to the tracked type.
type progress struct {
	// edits holds the lists and arrays, of objects, in which it has written such a condition.
	edits []*Term
	// set identifies the statement of the entry function that made the last such write, and exchanged what was then saved or replaced.
	set, exchanged uint64
	// emptied identifies the last stored list that it has dropped unread. Once other types refill that, it looks like one that was left alone.
	emptied uint64
}

func (s *State) noteEdit(e *Event) {
	addr := e.Addr
	if _, array := addr.Element(); array != nil && Same(addr.Root(), array) {
		addr = array
	}
	if n := len(s.edits); n == 0 || !Same(s.edits[n-1], addr) {
		s.edits = append(slices.DeleteFunc(slices.Clone(s.edits), func(t *Term) bool { return Same(t, addr) }), addr)
	}
	if s.set = e.Place.Own().id; addr.typ.IsPointer(ir.List) && viewOf(e.Value).n == 0 && e.Other.Has(Stored) {
		s.emptied = addr.hash
	}
}

// settle notes that a changed object has been saved or replaced. Once no change is left unsaved, only the Status that was saved still counts,
// or else whether the stored list has the type.
func (s *State) settle(object *Term, stored bool) {
	if slices.ContainsFunc(s.Holders(), s.changed) {
		s.exchanged = s.memory.outlineOf(object) + s.saved.outlineOf(object)
		return
	}
	s.progress = progress{exchanged: 1}
	for _, list := range s.Lists(object) {
		for _, c := range list.Conditions {
			if status := s.Resolve(c.Status); status.isValue() {
				s.exchanged += status.hash
			}
		}
	}
	s.constraints = slices.Clone(s.constraints)
	pointer, content := object.Origin(), s.memory.load(object).Base().Origin()
	for i, c := range s.constraints {
		// That another copy lacks the type still shows a condition to be new when it is saved again.
		isOwn := Same(c.a.Origin(), pointer) || Same(c.a.Origin(), content)
		if _, field := c.a.Owner(); c.onConditions && (field != ir.TypeField && !c.a.typ.IsValue(ir.List) || stored && isOwn) {
			s.constraints[i] = &constraint{a: c.a, b: c.b, equal: c.equal}
		}
	}
}

// propertyState identifies a path by what the rules ask of the tracked type: what the path has found it
// to be, and what it has left of it. Which Reason, Message or reading of the clock that has is left out.
func (s *State) propertyState() uint64 {
	sum := mix(s.outline(), s.set+s.exchanged+s.emptied)
	for _, c := range s.constraints {
		if c.onConditions && (s.decides(c.a) || s.decides(c.b)) {
			sum += c.hash()
		}
	}
	for _, n := range s.notes {
		sum += mix(uint64(n), 0)
	}
	return sum
}

// decides reports whether a term says if a stored object has the tracked type, and with what Status.
// The objects that a loop goes through are left out: each is one of many.
func (s *State) decides(t *Term) bool {
	if owner, field := t.Owner(); field == ir.TypeField || field == ir.StatusField {
		for t = owner; t.kind == selected && !t.typ.IsValue(ir.List); {
			t = t.parent
		}
		if t.kind == symbol && !t.typ.IsValue(ir.List) {
			return t.Given()
		}
	}
	if !t.Has(Stored) || !t.typ.IsValue(ir.List) && !t.typ.HoldsRecords() {
		return false
	}
	return !t.OneOfMany() && !s.isAside(t)
}

// isAside reports whether a stored list is only read in passing, as a Deployment's is by a pass for the type of its owner.
func (s *State) isAside(list *Term) bool {
	switch shape, origin := list.typ.Shape.Name, list.Origin(); {
	case shape == "":
		return false
	case slices.ContainsFunc(s.pass.tracked, func(c *ConditionType) bool { return slices.Contains(c.Shapes, shape) }):
		return s.pass.shape != "" && s.pass.shape != shape
	case slices.ContainsFunc(s.pass.tracked, func(c *ConditionType) bool { return len(c.Shapes) > 0 }):
		return true
	case origin.readError() != nil:
		// The object was fetched, and counts for as long as something holds it.
		return !slices.ContainsFunc(s.saved, func(c cell) bool { return Same(c.value.Base(), origin) })
	default:
		return len(s.pass.tracked) == 0 && !origin.Given()
	}
}

// OneOfMany reports whether a symbol is, or lies in, an object that was taken from a slice or a map.
func (t *Term) OneOfMany() bool {
	for ; t.kind == selected; t = t.parent {
		if (t.name[0] == '@' || t.name[0] == '#' && t.name[len(t.name)-1] != 'r') && t.inRecord() == nil {
			return true
		}
	}
	return false
}

// lastState is coarser still, for a function that sets a type in many places or objects: it keeps what the last write left.
func (s *State) lastState() uint64 {
	last := *s
	last.set, last.edits = 0, s.edits[max(len(s.edits)-1, 0):]
	return last.propertyState()
}

func (s *State) outline() (sum uint64) {
	var seen [4]uint64
	n := 0
	for _, addr := range s.edits {
		var outline uint64
		if addr.typ.IsValue(ir.List) {
			outline = s.memory.outlineOfArray(s.memory.load(addr), addr.typ)
		} else if field, owner := addr.Field(); ir.IsRole(field) {
			outline = s.memory.outlineOf(s.memory.load(owner))
		} else {
			outline = s.memory.outlineOf(s.memory.load(addr))
		}
		// A list and its array show the same condition.
		if !slices.Contains(seen[:n], outline) {
			if sum += outline; n < len(seen) {
				seen[n], n = outline, n+1
			}
		}
	}
	return sum
}

// outlineOf identifies the tracked conditions in a value as propertyState does.
func (m memory) outlineOf(t *Term) (sum uint64) {
	switch typ := t.typ; {
	case t.Has(Rest) || t.IsZero():
	case t.kind == choice:
		return t.hash
	case typ.IsPointer(ir.Condition):
		return m.outlineOf(m.load(t))
	case typ.IsValue(ir.List) && typ.Lists[0].Map:
		entries, _, _ := entriesOf(m, t)
		for pair := range slices.Chunk(entries, 2) {
			sum += m.outlineOf(pair[1])
		}
	case typ.IsValue(ir.List):
		for _, element := range viewOf(t).values(m) {
			sum += m.outlineOf(element)
		}
	case typ.Is(ir.Holder):
		for i := range typ.Lists {
			sum += m.outlineOf(m.walk(t, typ.Lists[i].Steps).markList(&typ.Lists[i]))
		}
	case t.Base().Has(Havocked):
		return 1
	case t.kind != record && t.Has(Stored):
		return 2
	case t.kind != record:
		return 3
	default:
		return m.outlineOfCondition(t)
	}
	return sum
}

func (m memory) outlineOfArray(content *Term, list *ir.Type) (sum uint64) {
	for _, f := range content.fields {
		sum += m.outlineOf(f.value.mark(list.Elem))
	}
	return sum
}

func (m memory) outlineOfCondition(c *Term) uint64 {
	sum := uint64(c.Base().kind)
	if typ := c.get(ir.TypeField); !typ.Has(Listed) {
		sum += typ.hash
	}
	if status := c.get(ir.StatusField); status.isValue() {
		sum = mix(sum, status.hash)
	} else if owner, _ := status.Owner(); owner != nil && Same(owner, c.Base()) {
		sum = mix(sum, 1)
	}
	time := c.get(ir.TimeField)
	if time.kind == allocated {
		time = m.load(time)
	}
	if owner, _ := time.Owner(); owner != nil && owner.InList() {
		if sum = mix(sum, 2); !Same(owner, c.Base()) {
			sum = mix(sum, 3)
		}
	}
	// A join keeps one path's Reason, which must not be the valid one of two.
	if reason := c.get(ir.ReasonField); reason.IsZero() {
		sum++
	} else if reason.ErrorText() != nil || !reason.IsSymbolic() && strings.ContainsAny(reason.name, " -./") {
		sum += 2
	}
	return mix(sum, uint64(time.kind))
}
