package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// progress is what a path has done to the tracked type.
type progress struct {
	// edits holds the lists and arrays, of objects, in which it has written such a condition.
	edits []*Term
	// set identifies the statement of the entry function that made the last such write, and exchanged what was then saved or replaced.
	set, exchanged uint64
}

func (s *State) noteEdit(e *Event) {
	addr := e.Addr
	if _, array := addr.Element(); array != nil && Same(addr.Root(), array) {
		addr = array
	}
	if !contains(s.edits, addr) {
		s.edits = append(slices.Clip(s.edits), addr)
	}
	s.set = e.Place.Own().id
}

func (s *State) noteExchange(e *Event) {
	if s.HasEdited() && s.changed(e.Value) {
		s.exchanged = mix(s.outline(), uint64(e.Kind)<<32|uint64(e.Place.Instr.Flags))
	}
}

// propertyState identifies a path by what the rules ask of the tracked type: what the path has found it
// to be, and what it has left of it. Which Reason, Message or reading of the clock that has is left out.
func (s *State) propertyState() uint64 {
	sum := mix(s.outline(), s.set+s.exchanged)
	for i := range s.constraints {
		if c := &s.constraints[i]; c.precious && (decides(c.a) || decides(c.b)) {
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
func decides(t *Term) bool {
	if owner, field := t.Owner(); field == ir.TypeField || field == ir.StatusField {
		for t = owner; t.kind == selected && !t.typ.IsValue(ir.List); {
			t = t.parent
		}
		if t.kind == symbol && !t.typ.IsValue(ir.List) {
			return t.given()
		}
	}
	if !t.Has(Stored) || !t.typ.IsValue(ir.List) {
		return false
	}
	for ; t.kind == selected; t = t.parent {
		if t.name[0] == '#' && t.name[len(t.name)-1] != 'r' {
			return false
		}
	}
	return true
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
	case t.kind != record:
		return t.hash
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
	sum := c.get(ir.TypeField).hash + c.Base().hash
	if status := c.get(ir.StatusField); status.isValue() || status.Has(Listed) {
		sum = mix(sum, status.hash)
	}
	time := c.get(ir.TimeField)
	if time.kind == allocated {
		time = m.load(time)
	}
	if time.Has(Listed) {
		sum = mix(sum, time.hash)
	}
	if c.get(ir.ReasonField).IsZero() {
		sum++
	}
	return mix(sum, uint64(time.kind))
}
