package machine

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/code"
)

// merge joins the paths that agree on their live values, their memory and all
// that they know of conditions. The joint path keeps the other tests that they
// share. That forgets how unrelated tests combined, which could cause a false
// report, but only between paths that did the same to the conditions.
func (m *Machine) merge(states []*State, live []code.Reg) []*State {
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

func (s *State) key(live []code.Reg) uint64 {
	h := s.valuesKey(live)
	var sum uint64
	for _, c := range s.memory {
		sum += mix(c.root.hash, c.value.hash)
	}
	for _, c := range s.saved {
		sum += mix(c.root.hash+1, c.value.hash)
	}
	for _, a := range s.atoms {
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
func (s *State) valuesKey(live []code.Reg) uint64 {
	var h uint64
	if s.caller != nil {
		h = s.caller.hash
	}
	for _, r := range live {
		h = mix(h, s.reg(r).hash)
	}
	return h
}

func (s *State) reg(r code.Reg) *Term {
	if t := s.regs[r]; t != nil {
		return t
	}
	return Zero
}

func (s *State) absorb(other *State) {
	s.marks |= other.marks
	lacking := func(a atom) bool {
		return !a.precious && !slices.ContainsFunc(other.atoms, func(b atom) bool {
			return a.equal == b.equal && a.a.hash == b.a.hash && a.b.hash == b.b.hash
		})
	}
	if slices.ContainsFunc(s.atoms, lacking) {
		s.atoms = slices.DeleteFunc(slices.Clone(s.atoms), lacking)
	}
}

// collect drops the cells that nothing leads to any more, which would keep equal paths apart.
func (c *collector) collect(s *State, live []code.Reg) {
	c.State, c.reached = s, c.reached[:0]
	for _, r := range live {
		c.trace(s.reg(r))
	}
	for call := s.caller; call != nil; call = call.caller {
		for _, t := range call.regs {
			if t != nil {
				c.trace(t)
			}
		}
	}
	for _, m := range []memory{s.memory, s.saved} {
		for _, cell := range m {
			if cell.root.kind != allocated {
				c.trace(cell.value)
			}
		}
	}
	s.memory, s.saved = c.sweep(s.memory), c.sweep(s.saved)
}

type collector struct {
	*State
	reached []uint64
}

func (c *collector) trace(t *Term) {
	if !t.Has(pointsToCell) {
		return
	}
	if t.kind == allocated {
		if slices.Contains(c.reached, t.hash) {
			return
		}
		c.reached = append(c.reached, t.hash)
		c.trace(c.memory.load(t))
		c.trace(c.saved.load(t))
		return
	}
	if t.parent != nil {
		c.trace(t.parent)
	}
	for _, part := range t.parts {
		c.trace(part)
	}
	for _, f := range t.fields {
		c.trace(f.value)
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

// A contender is a path that competes for a place.
type contender struct {
	*State
	// commitment grows with what the path has decided about the conditions that it was given.
	commitment int
	// lastWrite is the latest write to an element that was there before.
	lastWrite *Event
	taken     bool
}

// prune keeps the paths that are worth most when there are too many: those
// that have a fault, those that have decided least and so can still meet any
// fault, and those that wrote last, in turn.
func (a *activation) prune(states []*State, b *code.Block) []*State {
	limit := a.paths
	if a.steps > stepBudget {
		limit = minPaths
	}
	if a.frame.depth > 3 {
		limit = max(limit/2, minPaths)
	}
	// Before a test, what tells the paths apart may be about to show; dropping now could close a whole branch.
	if len(states) <= limit || b.End.Op != code.OpJump && len(states) <= 3*limit {
		return states
	}
	a.Partial = true
	all := make([]*contender, len(states))
	for i, s := range states {
		all[i] = contend(s)
	}
	slices.SortStableFunc(all, func(x, y *contender) int { return cmp.Compare(x.commitment, y.commitment) })

	var suspects, writers []*contender
	if a.Suspect != nil {
		suspects = distinct(all, func(c *contender) (*Place, bool) {
			if c.edited {
				c.suspect, c.edited = a.Suspect(c.State), false
			}
			return c.suspect, c.suspect != nil
		})
	}
	writers = distinct(all, func(c *contender) (*Place, bool) {
		if c.lastWrite == nil {
			return nil, false
		}
		return c.lastWrite.Place.Own(), true
	})
	slices.SortStableFunc(writers, func(x, y *contender) int {
		return cmp.Compare(y.lastWrite.Place.Own().Instr.Line, x.lastWrite.Place.Own().Instr.Line)
	})
	varied := distinct(all, func(c *contender) (uint64, bool) { return c.variety(b.Live), true })

	kept := make([]*State, 0, limit)
	for queues := [][]*contender{all, suspects, writers, varied}; len(kept) < limit; {
		for i := range queues {
			for len(queues[i]) > 0 && queues[i][0].taken {
				queues[i] = queues[i][1:]
			}
			if len(queues[i]) > 0 && len(kept) < limit {
				queues[i][0].taken = true
				kept = append(kept, queues[i][0].State)
			}
		}
	}
	return kept
}

func contend(s *State) *contender {
	c := &contender{State: s}
	for _, a := range s.atoms {
		switch {
		case !a.precious || !a.equal:
		case a.a.typ.IsValue(code.List) || a.a.name == code.TypeField || a.b.name == code.TypeField:
			c.commitment += 16
		default:
			c.commitment += 4
		}
	}
	if s.Uncertain() {
		c.commitment += 8
	}
	const recent = 24
	for e := range s.Trail() {
		if e.Kind == Write && e.Addr.Root().IsSymbolic() && e.Addr.Has(Listed) {
			c.lastWrite = e
		}
		if c.lastWrite != nil || s.trail.age-e.age > recent {
			break
		}
	}
	return c
}

// variety identifies the flags, errors and literals that a path holds, which select what it does next.
func (c *contender) variety(live []code.Reg) uint64 {
	var h uint64
	add := func(t *Term) {
		switch {
		case t == nil || t.typ != nil:
		case t.kind == constant && t.n == 0 || t.kind == errorText || t.kind == text:
			h = mix(h, t.hash)
		case t.kind != constant:
			h = mix(h, uint64(c.relate(t, Zero)))
		}
	}
	for _, r := range live {
		add(c.reg(r))
		if t := c.reg(r); t.kind == tuple {
			add(t.parts[len(t.parts)-1])
		}
	}
	for call := c.caller; call != nil; call = call.caller {
		for _, t := range call.regs {
			add(t)
		}
	}
	for _, n := range c.notes {
		h += mix(uint64(n), 1)
	}
	return h
}

// distinct returns the first contender with each key.
func distinct[K comparable](all []*contender, keyOf func(*contender) (K, bool)) []*contender {
	var out []*contender
	var seen []K
	for _, c := range all {
		if key, ok := keyOf(c); ok && !slices.Contains(seen, key) {
			out, seen = append(out, c), append(seen, key)
		}
	}
	return out
}
