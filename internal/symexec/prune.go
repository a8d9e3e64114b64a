package symexec

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/ir"
)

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
func (a *activation) prune(states []*State, b *ir.Block) []*State {
	limit := a.paths
	if a.steps > stepBudget/2 {
		limit = minPaths
	}
	if a.frame.depth > 3 {
		limit = max(limit/2, minPaths)
	}
	// Before a test, what tells the paths apart may be about to show; dropping now could close a whole branch.
	if len(states) <= limit || b.End.Op != ir.OpJump && len(states) <= 3*limit {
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
	for _, a := range s.constraints {
		switch {
		case !a.precious || !a.equal:
		case a.a.typ.IsValue(ir.List) || a.a.name == ir.TypeField || a.b.name == ir.TypeField:
			c.commitment += 16
		default:
			c.commitment += 4
		}
	}
	if s.Uncertain() {
		c.commitment += 8
	}
	const recent = 24
	for e := range s.Trace() {
		if e.Kind == Write && e.Addr.Root().IsSymbolic() && e.Addr.Has(Listed) {
			c.lastWrite = e
		}
		if c.lastWrite != nil || s.trace.age-e.age > recent {
			break
		}
	}
	return c
}

// variety identifies the flags, errors and literals that a path holds, which select what it does next.
func (c *contender) variety(live []ir.Reg) uint64 {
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
