package symexec

import (
	"math/bits"
	"slices"
)

// An offset is a term plus a constant. The term of a constant is Zero.
type offset struct {
	base *Term
	n    int
}

func offsetOf(t *Term) offset {
	if n, known := t.integer(); known {
		return offset{Zero, n}
	}
	if t.kind == arithmetic && (t.name == "+" || t.name == "-") {
		if n, known := t.parts[1].integer(); known {
			inner := offsetOf(t.parts[0])
			return offset{inner.base, operators[t.name](inner.n, n)}
		}
	}
	return offset{t, 0}
}

// An order says that high is at least gap more than low.
type order struct {
	low, high offset
	gap       int
}

// rangesHold reports whether some integers meet the path's comparisons. It takes none of them to overflow.
func (s *State) rangesHold() bool {
	if !s.Tested(func(t *Term) bool { return t.kind == less || t.kind == length || t.kind == arithmetic }) {
		return true
	}
	var orders, apart []order
	zero, counts := offset{Zero, 0}, map[uint64]bool{}
	read := func(t *Term) offset {
		o := offsetOf(t)
		if o.base.kind == length && s.Differ(o.base.parts[0], Zero) {
			orders = append(orders, order{zero, offset{o.base, 0}, 1})
		} else if o.base.kind == length && s.Equal(o.base.parts[0], Zero) {
			orders = append(orders, order{offset{o.base, 0}, zero, 0})
		}
		if o.base.isNatural(counts) {
			orders = append(orders, order{zero, offset{o.base, 0}, 0})
		}
		return o
	}
	for _, c := range s.constraints {
		if c.a.kind == less && c.b.IsZero() {
			a, b := read(c.a.parts[0]), read(c.a.parts[1])
			if c.equal {
				orders = append(orders, order{b, a, 0})
			} else {
				orders = append(orders, order{a, b, 1})
			}
		} else if a, b := read(c.a), read(c.b); c.equal {
			orders = append(orders, order{a, b, 0}, order{b, a, 0})
		} else {
			apart = append(apart, order{a, b, 1})
		}
	}
	// Two that differ lie the one way round or the other, and settling one pair may settle the next.
	for i := 0; i < len(apart); i++ {
		up, down := apart[i], order{apart[i].high, apart[i].low, 1}
		for range 2 {
			if up, down = down, up; !ordered(append(slices.Clip(orders), up)) {
				orders, apart, i = append(orders, down), slices.Delete(apart, i, i+1), -1
				break
			}
		}
	}
	return ordered(orders)
}

// ordered raises each term as far as the orders ask, as Bellman-Ford does. A cycle that gains never comes to rest.
func ordered(orders []order) bool {
	least := map[uint64]int{}
	for range len(orders) + 1 {
		raised := false
		for _, o := range orders {
			if need := least[o.low.base.hash] + o.low.n + o.gap - o.high.n; least[o.high.base.hash] < need {
				least[o.high.base.hash], raised = need, true
			}
		}
		if !raised {
			return true
		}
	}
	return false
}

// isNatural reports whether a term is a length, or a count that only grows, whichever way its joins went.
func (t *Term) isNatural(known map[uint64]bool) bool {
	natural, ok := known[t.hash]
	if o := offsetOf(t); !ok && o.n >= 0 {
		natural = o.base.IsZero() || o.base.kind == length ||
			o.base.join != nil && o.base.sides()[0].isNatural(known) && o.base.sides()[1].isNatural(known)
		known[t.hash] = natural
	}
	return natural
}

// knownBits holds those that are set, and those that are clear.
type knownBits struct{ ones, zeros int }

// bitsHold reports whether some flags meet the path's tests of their bits.
func (s *State) bitsHold() bool {
	known := map[uint64]knownBits{}
	for _, c := range s.constraints {
		flags, mask := c.a, -1
		if c.a.kind == arithmetic && c.a.name == "&" {
			flags, mask = c.a.parts[0], c.a.parts[1].n
		}
		n, ok := c.b.integer()
		if !c.equal {
			// A single bit that is not one of its two values is the other.
			n, ok = n^mask, ok && bits.OnesCount(uint(mask)) == 1 && n&^mask == 0
		}
		if k := known[flags.hash]; ok {
			known[flags.hash] = knownBits{k.ones | n&mask, k.zeros | mask&^n}
		}
	}
	return !slices.ContainsFunc(s.constraints, func(c *constraint) bool {
		n, ok := c.b.integer()
		k := bitsOf(c.a, known)
		if k.ones&k.zeros != 0 {
			return true
		}
		if c.equal {
			return ok && (k.ones&^n != 0 || k.zeros&n != 0)
		}
		return ok && k == knownBits{n, ^n}
	})
}

func bitsOf(t *Term, known map[uint64]knownBits) knownBits {
	k := known[t.hash]
	if t.kind != arithmetic || !t.parts[1].isCount() {
		return k
	}
	switch inner, n := bitsOf(t.parts[0], known), t.parts[1].n; t.name {
	case "&":
		return knownBits{k.ones | inner.ones&n, k.zeros | inner.zeros | ^n}
	case "&^":
		return knownBits{k.ones | inner.ones&^n, k.zeros | inner.zeros | n}
	case "|":
		return knownBits{k.ones | inner.ones | n, k.zeros | inner.zeros&^n}
	}
	return k
}
