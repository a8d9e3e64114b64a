package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// merge joins the paths that agree on their live values, their memory and all
// that they know of conditions. The joint path keeps the other tests that they
// share. That forgets how unrelated tests combined, which could cause a false
// report, but only between paths that did the same to the conditions.
func (m *Executor) merge(states []*State, live []ir.Reg) []*State {
	merged := states[:0]
	keys := make([]uint64, 0, len(states))
	for _, s := range states {
		m.collector.collect(s, live)
		key := s.key(live)
		if i := slices.Index(keys, key); i >= 0 {
			merged[i].absorb(s)
		} else {
			merged, keys = append(merged, s), append(keys, key)
		}
	}
	return merged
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
	for _, a := range s.constraints {
		if a.precious {
			sum += a.hash()
		}
	}
	for _, n := range s.notes {
		sum += mix(uint64(n), 0)
	}
	return mix(h, sum)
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
	s.marks |= other.marks
	lacking := func(a constraint) bool {
		return !a.precious && !slices.ContainsFunc(other.constraints, func(b constraint) bool {
			return a.equal == b.equal && a.a.hash == b.a.hash && a.b.hash == b.b.hash
		})
	}
	if slices.ContainsFunc(s.constraints, lacking) {
		s.constraints = slices.DeleteFunc(slices.Clone(s.constraints), lacking)
	}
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
