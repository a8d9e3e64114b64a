package symexec

import (
	"iter"
	"slices"
)

// A join is where two paths became one. Each value in which they differed, and which may yet go into a condition,
// became a choice, and the join keeps what only one of them knew. Code that needs such a value splits the path again.
type join struct {
	// id grows with each join of a pass, so a term can only hold joins up to its newest.
	id    int32
	sides [2]side
	// forgotten holds, for each symbol that stands for two values, what those were.
	forgotten map[uint64][2]*Term
}

type side struct {
	constraints []*constraint
	// taken holds what each term has been found to be on this side.
	taken map[*Term]*Term
}

func either(j *join, a, b *Term) *Term {
	if a.hash == b.hash {
		return a
	}
	return &Term{
		kind: choice, join: j, parts: []*Term{a, b}, size: a.leaves() + b.leaves(), typ: firstType(a, b),
		newest: max(j.id, a.newest, b.newest), traits: (a.traits | b.traits) & (pointsToCell | heritable) &^ Rest,
		hash: mix(mix(uint64(j.id), a.hash), b.hash),
	}
}

func (t *Term) leaves() int32 {
	switch {
	case t.kind == choice:
		return t.size
	case t.isValue():
		return 1
	}
	return openLeaves
}

// Alternatives yields each value that a term may have on the paths that were joined.
func (t *Term) Alternatives() iter.Seq[*Term] {
	return func(yield func(*Term) bool) { t.eachAlternative(yield) }
}

func (t *Term) eachAlternative(yield func(*Term) bool) bool {
	if t.kind != choice {
		return yield(t)
	}
	return t.parts[0].eachAlternative(yield) && t.parts[1].eachAlternative(yield)
}

// A selection is one side of a join.
type selection struct {
	join *join
	side int
}

// take returns the path as it is on one side of a join, or nil if it has since ruled that side out. It may change s.
func (s *State) take(on selection) *State {
	taken := &on.join.sides[on.side]
	for _, c := range taken.constraints {
		switch known := s.relate(c.a, c.b); {
		case known == undecided:
			s.assume(c)
		case c.equal != (known == equals):
			return nil
		}
	}
	s.history = s.history.then(history{join: on.join, side: int8(on.side)})
	for r, t := range s.regs {
		if t != nil {
			s.regs[r] = on.value(t)
		}
	}
	if len(s.results) > 0 {
		s.results = on.values(s.results)
	}
	s.caller, s.memory, s.saved = on.callers(s.caller), on.memory(s.memory), on.memory(s.saved)
	return s
}

func (on selection) value(t *Term) *Term {
	switch {
	case t.newest < on.join.id:
		return t
	case t.kind == choice && t.join == on.join:
		return t.parts[on.side].mark(t.typ)
	}
	side := &on.join.sides[on.side]
	taken := side.taken[t]
	if taken == nil {
		if side.taken == nil {
			side.taken = map[*Term]*Term{}
		}
		taken = on.rebuild(t)
		side.taken[t] = taken
	}
	return taken
}

func (on selection) rebuild(t *Term) *Term {
	switch t.kind {
	case choice:
		if a, b := on.value(t.parts[0]), on.value(t.parts[1]); a != t.parts[0] || b != t.parts[1] {
			return either(t.join, a, b).mark(t.typ)
		}
		return t
	case record:
		return on.record(t)
	}
	parts := on.values(t.parts)
	switch {
	case slices.Equal(parts, t.parts):
		return t
	case t.kind == text:
		return fill(t.name, parts, t.place)
	case t.kind == equal:
		return equality(parts[0], parts[1], t.Has(decisive))
	}
	rebuilt := compound(t.kind, t.name, parts...)
	rebuilt.traits, rebuilt.typ = rebuilt.traits|t.traits&boundFirst, t.typ
	return rebuilt.takeMethods(t)
}

func (on selection) values(terms []*Term) []*Term {
	selected := make([]*Term, len(terms))
	for i, t := range terms {
		selected[i] = on.value(t)
	}
	return selected
}

func (on selection) record(t *Term) *Term {
	base := on.value(t.parent)
	changed := base != t.parent
	fields := make([]field, 0, len(base.fields)+len(t.fields))
	for _, f := range base.fields {
		if !t.Overrides(f.name) {
			fields = append(fields, f)
		}
	}
	for _, f := range t.fields {
		value := on.value(f.value)
		changed = changed || value != f.value
		// A field that only the other side set is not set on this one.
		if value == f.value || base.kind == record || value != base.get(f.name) {
			fields = append(fields, field{f.name, value})
		}
	}
	switch {
	case !changed:
		return t
	case len(fields) == 0:
		return base.mark(t.typ)
	}
	return newRecord(base.Base(), fields, t)
}

func (on selection) memory(m memory) memory {
	if !slices.ContainsFunc(m, func(c cell) bool { return c.value.newest >= on.join.id }) {
		return m
	}
	selected := make(memory, 0, len(m))
	for _, c := range m {
		if value := on.value(c.value); value == c.value || value != memory(nil).load(c.root) {
			selected = append(selected, cell{c.root, value})
		}
	}
	return selected
}

func (on selection) callers(call *suspended) *suspended {
	if call == nil || call.newest < on.join.id {
		return call
	}
	return suspend(on.values(call.regs), on.callers(call.caller))
}

// getEither selects from both sides of a choice, once: choices share their parts, and would multiply otherwise.
func (t *Term) getEither(name string) *Term {
	for known := t.child; known != nil; known = known.sibling {
		if known.name == name {
			return known.parent
		}
	}
	value := either(t.join, t.parts[0].get(name), t.parts[1].get(name))
	t.adopt(&Term{name: name, parent: value})
	return value
}
