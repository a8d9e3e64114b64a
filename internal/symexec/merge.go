package symexec

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/ir"
)

// merge leaves one path for each property state.
//
// Paths that agree on every live value, and on all that they know of conditions, become one that keeps
// the other tests which they share. That forgets how unrelated tests combined, which could cause a false
// report, but only between paths that did the same to the conditions. If more than spare are left, those
// that differ only in values are joined.
func (a *activation) merge(states []*State, live []ir.Reg, spare int) []*State {
	merged, keys := states[:0], a.keys[:0]
	for _, s := range states {
		a.collector.collect(s, live)
		key := s.key(live)
		if i := slices.Index(keys, key); i >= 0 {
			merged[i].absorb(s)
		} else {
			merged, keys = append(merged, s), append(keys, key)
		}
	}
	if a.keys = keys; len(merged) <= spare {
		return merged
	}
	for i, s := range merged {
		keys[i] = mix(s.lastEdit.within(a.frame), 0) + s.knowledge()
	}
	// Where two paths took the two sides of a test of conditions and know the same otherwise, the test drops out.
	for joined := true; joined; {
		joined = false
		for i := len(merged) - 1; i > 0; i-- {
			if j := partner(merged[i], keys[i], keys[:i]); j >= 0 {
				before := merged[j].knowledge()
				a.unite(merged[j], merged[i], live)
				keys[j] += merged[j].knowledge() - before
				merged, keys, joined = slices.Delete(merged, i, i+1), slices.Delete(keys, i, i+1), true
			}
		}
	}
	return merged
}

// partner returns the index of the key that equals a path's, or would with one test reversed, or -1.
func partner(s *State, key uint64, keys []uint64) int {
	if i := slices.Index(keys, key); i >= 0 {
		return i
	}
	for _, c := range slices.Backward(s.constraints) {
		if c.precious {
			opposite := c
			opposite.equal = !c.equal
			if i := slices.Index(keys, key-c.hash()+opposite.hash()); i >= 0 {
				return i
			}
		}
	}
	return -1
}

// knowledge identifies a path's notes and its tests of conditions, as a sum over them.
func (s *State) knowledge() (sum uint64) {
	for i := range s.constraints {
		if c := &s.constraints[i]; c.precious {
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
	s.marks, s.lastEdit = s.marks|other.marks, cmp.Or(s.lastEdit, other.lastEdit)
	s.constraints, _ = partition(s.constraints, other.constraints)
}

// collect drops the cells that nothing leads to any more, which would keep equal paths apart.
func (c *collector) collect(s *State, live []ir.Reg) {
	c.State, c.reached = s, c.reached[:0]
	for _, r := range live {
		c.visit(s.reg(r))
	}
	for call := s.caller; call != nil; call = call.caller {
		for _, t := range call.regs {
			if t != nil {
				c.visit(t)
			}
		}
	}
	for _, m := range []memory{s.memory, s.saved} {
		for _, cell := range m {
			if cell.root.kind != allocated {
				c.visit(cell.value)
			}
		}
	}
	// An object with a change that is not saved counts until the end, though nothing reads it again.
	for _, cell := range s.saved {
		if root := cell.root; s.lastEdit != nil && root.kind == allocated && root.typ.IsPointer(ir.Holder) && !slices.Contains(c.reached, root.hash) && s.changed(root) {
			c.visit(root)
		}
	}
	s.memory, s.saved = c.sweep(s.memory), c.sweep(s.saved)
}

type collector struct {
	*State
	reached []uint64
}

func (c *collector) visit(t *Term) {
	if !t.Has(pointsToCell) {
		return
	}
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
