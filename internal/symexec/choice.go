package symexec

import (
	"iter"
	"slices"

	"example.com/condlint/internal/ir"
)

// A join is where two paths became one. Each value in which they differed became a choice, and
// the join keeps what only one of them knew. Code that needs such a value splits the path again,
// so nothing is lost; a value that no tracked condition depends on is never needed, and costs nothing.
type join struct {
	// id grows with each join of an execution, so a term can only hold joins up to its newest.
	id    int32
	sides [2]side
}

type side struct {
	constraints []constraint
	marks       Marks
	trace       *Event
}

// maxLeaves bounds the values that one choice holds. Past it the value is unknown.
const maxLeaves = 600

// A joiner builds the values of a joint path.
type joiner struct {
	*Executor
	join    *join
	differs bool
}

func (j *joiner) value(a, b *Term) *Term {
	switch {
	case a.hash == b.hash:
		return a
	case a.kind == tuple && b.kind == tuple && a.typ == nil && len(a.parts) == len(b.parts):
		parts := make([]*Term, len(a.parts))
		for i := range parts {
			parts[i] = j.value(a.parts[i], b.parts[i])
		}
		return compound(tuple, "", parts...)
	case Same(a.Base(), b.Base()):
		joint := a
		for _, f := range slices.Concat(a.fields, b.fields) {
			if first, second := a.get(f.name), b.get(f.name); first.hash != second.hash && joint.get(f.name).hash == first.hash {
				joint = joint.with(f.name, j.value(first, second))
			}
		}
		return joint.mark(b.typ)
	}
	j.differs = true
	if a.leaves()+b.leaves() > maxLeaves {
		if firstType(a, b) != nil {
			j.cutShort(TooManyPaths)
		}
		return newTerm(symbol, Havocked|OpaqueResult, mix(a.hash, b.hash)).mark(firstType(a, b))
	}
	return either(j.join, a, b)
}

func either(j *join, a, b *Term) *Term {
	if a.hash == b.hash {
		return a
	}
	return &Term{
		kind: choice, join: j, parts: []*Term{a, b}, n: a.leaves() + b.leaves(), typ: firstType(a, b),
		newest: max(j.id, a.newest, b.newest), traits: (a.traits | b.traits) & (pointsToCell | heritable) &^ Rest,
		hash: mix(mix(uint64(j.id), a.hash), b.hash),
	}
}

func (t *Term) leaves() int {
	if t.kind == choice || t.kind == text {
		return t.n
	}
	return 1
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

func (j *joiner) memory(a, b memory) memory {
	if len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) {
		return a
	}
	joint := make(memory, 0, max(len(a), len(b)))
	for _, c := range a {
		joint = append(joint, cell{c.root, j.value(c.value, b.load(c.root))})
	}
	for _, c := range b {
		if !a.holds(c.root) {
			joint = append(joint, cell{c.root, j.value(a.load(c.root), c.value)})
		}
	}
	return joint
}

func (j *joiner) callers(a, b *suspended) *suspended {
	if a == nil || a.hash == b.hash {
		return a
	}
	regs := make([]*Term, len(a.regs))
	for r, t := range a.regs {
		if t != nil {
			regs[r] = j.value(t, b.regs[r])
		}
	}
	return suspend(regs, j.callers(a.caller, b.caller))
}

// unite makes s the joint path of itself and other.
func (m *Executor) unite(s, other *State, live []ir.Reg) {
	m.joins++
	j := &joiner{Executor: m, join: &join{id: m.joins}}
	for _, r := range live {
		s.regs[r] = j.value(s.reg(r), other.reg(r))
	}
	s.caller, s.memory, s.saved = j.callers(s.caller, other.caller), j.memory(s.memory, other.memory), j.memory(s.saved, other.saved)
	if !j.differs {
		s.absorb(other)
		return
	}
	shared, own := partition(s.constraints, other.constraints)
	_, theirs := partition(other.constraints, shared)
	j.join.sides = [2]side{{own, s.marks, s.trace}, {theirs, other.marks, other.trace}}
	s.constraints, s.marks = shared, s.marks&other.marks
	if s.trace != other.trace {
		s.trace = &Event{Kind: joined, join: j.join, age: max(s.trace.nextAge(), other.trace.nextAge())}
	}
}

// partition sorts constraints into those that others has too, and the remainder.
func partition(constraints, others []constraint) (shared, own []constraint) {
	// Paths that forked late share a long prefix.
	n := 0
	for n < len(constraints) && n < len(others) && constraints[n].is(others[n]) {
		n++
	}
	shared = constraints[:n:n]
	for _, c := range constraints[n:] {
		if slices.ContainsFunc(others[n:], c.is) {
			shared = append(shared, c)
		} else {
			own = append(own, c)
		}
	}
	return shared, own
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
	s.marks |= taken.marks
	for r, t := range s.regs {
		if t != nil {
			s.regs[r] = on.value(t)
		}
	}
	if len(s.results) > 0 {
		s.results = on.values(s.results)
	}
	s.caller, s.memory, s.saved = on.callers(s.caller), on.memory(s.memory), on.memory(s.saved)
	s.record(&Event{Kind: split, join: on.join, side: on.side})
	return s
}

func (on selection) value(t *Term) *Term {
	switch {
	case t.newest < on.join.id:
		return t
	case t.kind == choice && t.join == on.join:
		return t.parts[on.side].mark(t.typ)
	case t.kind == choice:
		if a, b := on.value(t.parts[0]), on.value(t.parts[1]); a != t.parts[0] || b != t.parts[1] {
			return either(t.join, a, b).mark(t.typ)
		}
		return t
	case t.kind == record:
		return on.record(t)
	}
	parts := on.values(t.parts)
	switch {
	case slices.Equal(parts, t.parts):
		return t
	case t.kind == text:
		return fill(t.name, parts, t.place)
	case t.kind == equal:
		return equality(parts[0], parts[1], t.n == 1)
	}
	rebuilt := compound(t.kind, t.name, parts...)
	rebuilt.traits, rebuilt.typ, rebuilt.methods = rebuilt.traits|t.traits&boundFirst, t.typ, t.methods
	return rebuilt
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
	regs := make([]*Term, len(call.regs))
	for r, t := range call.regs {
		if t != nil {
			regs[r] = on.value(t)
		}
	}
	return suspend(regs, on.callers(call.caller))
}
