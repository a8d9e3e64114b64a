package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// merge leaves one path for each property state.
//
// Paths that agree on every live value, and on all that they know of conditions, become one that keeps
// the other tests which they share. If more than a few are left, those that agree on the property state
// alone are joined. Both admit paths that neither had, which Recheck tells from the true ones by their history.
func (m *Executor) merge(states []*State, live []ir.Reg) []*State {
	states = m.mergeBy(states, func(s *State) uint64 {
		m.collector.collect(s, live)
		return s.key(live)
	}, (*State).absorb)
	if len(states) <= m.sparePaths() {
		return states
	}
	unite := func(s, other *State) { m.unite(s, other, live) }
	// Paths that know the same of conditions go first, so that what else they differ in is not taken to depend on conditions.
	states = m.mergeBy(states, func(s *State) uint64 { return s.propertyState() + s.knowledge() }, unite)
	if states = m.mergeBy(states, (*State).propertyState, unite); len(states) <= max(manyPaths, m.sparePaths()) {
		return states
	}
	return m.mergeBy(states, (*State).lastState, func(s, other *State) {
		m.pass.droppedSets = m.pass.at
		unite(s, other)
	})
}

const (
	manyPaths  = 20
	tinyWeight = 200
	// maxApartSteps bounds the pass that is tried again without joins, and what the second try spends before it joins after all.
	maxApartSteps = 20_000
	// maxExactSteps is how long a pass makes a new choice for a value that an older one offers.
	maxExactSteps = 5_000
)

// sparePaths is how many paths go on unjoined. A light function ends before joining would pay.
func (m *Executor) sparePaths() int {
	switch {
	case m.JoinAlways:
		return 1
	case m.Entry.Weight <= tinyWeight, m.pass.apart && m.pass.steps < maxApartSteps:
		return 128
	case m.Entry.Light():
		return 24
	case m.Entry.Weight <= largeWeight:
		return 6
	}
	return 3
}

func (m *Executor) mergeBy(states []*State, keyOf func(*State) uint64, merge func(s, other *State)) []*State {
	merged, keys := states[:0], m.keys[:0]
	for _, s := range states {
		key := keyOf(s)
		if i := slices.Index(keys, key); i >= 0 {
			merge(merged[i], s)
		} else {
			merged, keys = append(merged, s), append(keys, key)
		}
	}
	m.keys = keys
	return merged
}

// knowledge identifies a path's notes and its tests of conditions, as a sum over them.
func (s *State) knowledge() (sum uint64) {
	for _, c := range s.constraints {
		if c.onConditions {
			sum += c.hash()
		}
	}
	for _, n := range s.notes {
		sum += mix(uint64(n), 0)
	}
	return sum
}

func (s *State) key(live []ir.Reg) uint64 {
	h := s.valuesKey(live)
	var sum uint64
	for _, c := range s.memory {
		sum += mix(c.root.hash, c.value.hash)
	}
	for _, c := range s.saved {
		sum += mix(c.root.hash+1, c.value.hash)
	}
	return mix(h, sum+s.knowledge())
}

// valuesKey identifies the live values of the running call and of those that wait for it.
func (s *State) valuesKey(live []ir.Reg) uint64 {
	var h uint64
	if s.caller != nil {
		h = s.caller.hash
	}
	for _, r := range live {
		h = mix(h, s.reg(r).hash)
	}
	return h
}

func (s *State) reg(r ir.Reg) *Term {
	if t := s.regs[r]; t != nil {
		return t
	}
	return Zero
}

func (s *State) absorb(other *State) {
	if !s.HasEdited() && other.HasEdited() {
		s.progress = other.progress
	}
	s.marks, s.history = s.marks|other.marks, mergeHistories(s.history, other.history, nil)
	s.constraints, _ = partition(s.constraints, other.constraints)
}

// collect drops the cells that nothing leads to any more, which would keep equal paths apart.
func (c *collector) collect(s *State, live []ir.Reg) {
	c.reach(s, live)
	s.memory, s.saved = c.sweep(s.memory), c.sweep(s.saved)
}

func (c *collector) reach(s *State, live []ir.Reg) {
	c.State, c.reached = s, c.reached[:0]
	for _, r := range live {
		c.visit(s.reg(r))
	}
	for call := s.caller; call != nil; call = call.caller {
		for _, t := range call.regs {
			c.visit(t)
		}
	}
	for _, m := range [...]memory{s.memory, s.saved} {
		for _, cell := range m {
			if cell.root.kind != allocated {
				c.visit(cell.value)
			}
		}
	}
	// An object counts until the end, though nothing reads it again, if it has a change that is not saved, or may get one through its array.
	for _, cell := range s.saved {
		leadsIn := func(r ir.Reg) bool {
			t := s.reg(r)
			return (t.typ.IsPointer(ir.Condition) || t.typ.IsValue(ir.List)) && Same(t.Root().Origin(), cell.value.Base())
		}
		if root := cell.root; root.kind == allocated && root.typ.IsPointer(ir.Holder) && !slices.Contains(c.reached, root.hash) && (s.changed(root) || slices.ContainsFunc(live, leadsIn)) {
			c.visit(root)
		}
	}
}

type collector struct {
	*State
	reached []uint64
}

// visit is small enough to be inlined: most terms lead to no cell.
func (c *collector) visit(t *Term) {
	if t.Has(pointsToCell) {
		c.follow(t)
	}
}

func (c *collector) follow(t *Term) {
	if t.kind == allocated {
		if slices.Contains(c.reached, t.hash) {
			return
		}
		c.reached = append(c.reached, t.hash)
		c.visit(c.memory.load(t))
		c.visit(c.saved.load(t))
		return
	}
	if t.parent != nil {
		c.visit(t.parent)
	}
	for _, part := range t.parts {
		c.visit(part)
	}
	for _, candidate := range t.extra().candidates {
		c.visit(candidate)
	}
	for _, f := range t.fields {
		c.visit(f.value)
	}
}

func (c *collector) sweep(m memory) memory {
	dead := func(cell cell) bool {
		return cell.root.kind == allocated && !slices.Contains(c.reached, cell.root.hash)
	}
	if !slices.ContainsFunc(m, dead) {
		return m
	}
	return slices.DeleteFunc(slices.Clone(m), dead)
}
