package symexec

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/ir"
)

// A constraint says that two terms are equal, or that they differ. A boolean is true when it differs from Zero.
// Paths share their constraints, so none is ever changed.
type constraint struct {
	a, b  *Term
	equal bool
	// onConditions keeps the paths that disagree on the constraint apart.
	onConditions bool
}

func (a *constraint) hash() uint64 {
	h := mix(a.a.hash+a.b.hash, a.a.hash^a.b.hash)
	if a.equal {
		return mix(h, 1)
	}
	return h
}

func (a *constraint) is(b *constraint) bool {
	return a == b || a.equal == b.equal && a.a.hash == b.a.hash && a.b.hash == b.b.hash
}

// maxClass bounds a set of equal terms. What lies beyond it counts as undecided.
const maxClass = 8

// A class holds the terms that a path has shown equal to one term, without going on through a constant.
type class struct {
	hashes [maxClass]uint64
	n      int
	// value is the constant among them, if there is one.
	value *Term
	// variable is the first that a package's variable holds. Two such are taken to differ, like the constants that they stand in for.
	variable *Term
}

func (c *class) has(t *Term) bool { return slices.Contains(c.hashes[:c.n], t.hash) }

func (c *class) add(t *Term) {
	if t.isValue() {
		c.value = t
	} else if c.n < maxClass && !c.has(t) {
		c.hashes[c.n] = t.hash
		c.n++
		if c.variable == nil && t.isEnumerator() {
			c.variable = t
		}
	}
}

func (s *State) classOf(t *Term) (c class) {
	c.add(t)
	for i := 0; i < c.n && c.value == nil; i++ {
		for _, a := range s.constraints {
			switch {
			case !a.equal:
			case a.a.hash == c.hashes[i]:
				c.add(a.b)
			case a.b.hash == c.hashes[i]:
				c.add(a.a)
			}
		}
	}
	return c
}

// holds reports whether t is in the class, or equals its constant.
func (s *State) holds(c *class, t *Term) bool {
	if c.value == nil || c.has(t) {
		return c.has(t)
	}
	return s.Resolve(t).hash == c.value.hash
}

func contains(terms []*Term, t *Term) bool {
	for _, other := range terms {
		if other.hash == t.hash {
			return true
		}
	}
	return false
}

// isValue reports whether a term is known well enough to differ from every other such term.
func (t *Term) isValue() bool { return t.kind == zeroKind || t.kind == constant }

// isEnumerator reports whether a term is a package's variable, or a field of one, that holds no conditions and is not picked by one.
func (t *Term) isEnumerator() bool {
	if t.kind != selected || t.typ != nil || t.Has(OpaqueResult) {
		return false
	}
	for t = t.parent; t.kind == selected; t = t.parent {
		if t.typ != nil {
			return false
		}
	}
	return t.Has(global)
}

// isNew reports whether a term was made by this run, and so differs from everything that it was given.
func (t *Term) isNew() bool { return t.kind == allocated || t.kind == clock || t.kind == closure }

func (t *Term) neverZero() bool {
	if t.kind == record {
		return slices.ContainsFunc(t.fields, func(f field) bool { return f.value.kind == constant || f.value.neverZero() })
	}
	return t.Has(nonZero) || t.isNew() || t.kind == address || t.kind == sliceKind && len(t.parts) == 0 || t.kind == errorText
}

// A relation is what a path knows of two terms.
type relation uint8

const (
	undecided relation = iota
	equals
	differs
)

func (s *State) relate(a, b *Term) relation {
	switch {
	case a.hash == b.hash:
		return equals
	case a.isValue() && b.isValue(), a.isNew() || b.isNew(), a.kind == address && b.kind == address,
		a.IsZero() && b.neverZero(), b.IsZero() && a.neverZero():
		return differs
	}
	first, second := s.classOf(a), s.classOf(b)
	switch {
	case first.value != nil && second.value != nil && first.value.hash != second.value.hash,
		first.variable != nil && second.variable != nil && !first.has(second.variable) && !second.has(first.variable):
		return differs
	case first.value != nil && second.value != nil, first.has(b):
		return equals
	case first.value != nil:
		first, second = second, first
	}
	for _, at := range s.constraints {
		if !at.equal && (first.has(at.a) && s.holds(&second, at.b) || first.has(at.b) && s.holds(&second, at.a)) {
			return differs
		}
	}
	return undecided
}

// Equal reports whether the path has shown two terms to be equal.
func (s *State) Equal(a, b *Term) bool { return s.relate(a, b) == equals }

// Differ reports whether the path has shown two terms to differ.
func (s *State) Differ(a, b *Term) bool { return s.relate(a, b) == differs }

// Resolve returns the literal that the path has shown a term to equal, or the term.
func (s *State) Resolve(t *Term) *Term { return cmp.Or(s.classOf(t).value, t) }

// Suppose returns the path on which two terms are equal, or differ, or nil if it has shown
// the opposite. The result serves for questions only. A nil State stays nil.
func (s *State) Suppose(a, b *Term, equal bool) *State {
	if s == nil {
		return nil
	}
	known := s.relate(a, b)
	if known != undecided && equal != (known == equals) {
		return nil
	}
	supposed, c := s.Freeze(), constraint{a: a, b: b, equal: equal}
	if supposed.history = s.history.then(history{test: c}); known == undecided {
		supposed.assume(&supposed.history.test)
	}
	return supposed
}

// spareConstraints is the room that a copy of a path's constraints has for its next tests.
const spareConstraints = 3

// assume adds a constraint. Of the paths that share an array, the first to need the next place takes it.
func (s *State) assume(a *constraint) {
	n := len(s.constraints)
	if n == cap(s.constraints) || s.constraints[:n+1][n] != nil {
		s.constraints = append(make([]*constraint, 0, n+1+spareConstraints), s.constraints...)
	}
	s.constraints = append(s.constraints, a)
}

// Tested reports whether the path has tested a term that matches.
func (s *State) Tested(match func(*Term) bool) bool {
	var mentions func(t *Term) bool
	mentions = func(t *Term) bool { return match(t) || t.kind >= equal && slices.ContainsFunc(t.parts, mentions) }
	return slices.ContainsFunc(s.constraints, func(a *constraint) bool { return mentions(a.a) || mentions(a.b) })
}

// ShownToDiffer returns the fields of a condition that the path has found to differ from something.
// That there is a Reason at all is no difference.
func (s *State) ShownToDiffer(condition *Term) (fields []string) {
	for _, a := range s.constraints {
		for _, t := range []*Term{a.a, a.b} {
			if owner, name := t.Owner(); !a.equal && owner != nil && Same(owner, condition) && (name != ir.ReasonField || !a.b.IsZero()) {
				fields = append(fields, name)
			}
		}
	}
	return fields
}

// RestsOnUnknown reports whether the path may rest on conditions in a way that was not understood. It is for summaries: a fault is rechecked.
func (s *State) RestsOnUnknown() bool {
	return s.Marked(leaked) || s.Tested(func(t *Term) bool { return t.Has(OpaqueResult) })
}

// Matched reports whether the path has found a term equal to some other.
func (s *State) Matched(t *Term) bool {
	return slices.ContainsFunc(s.constraints, func(a *constraint) bool { return a.equal && (Same(a.a, t) || Same(a.b, t)) })
}

// KeyedApart reports whether the path passed over a condition for a field without a role, before
// any look at its Status. That field, such as a node's name, is then part of the list's key.
func (s *State) KeyedApart(c Condition) bool {
	return slices.ContainsFunc(s.ShownToDiffer(c.Value.Base()), func(field string) bool { return !ir.IsRole(field) }) &&
		!s.Tested(func(t *Term) bool { return Same(t, c.Status) })
}

// Coincides reports whether the path has taken two types that the function names to be one, by way of a stored condition's.
func (s *State) Coincides(stored *Term) bool {
	named := slices.DeleteFunc(slices.Clone(s.pass.Types), func(c *ConditionType) bool { return !s.Equal(c.Value, stored) })
	return len(named) > 1
}

// MirrorsNamed reports whether the path has found a stored condition both by a constant and by the
// Type of another list's element, which nothing has tested for a constant.
func (s *State) MirrorsNamed(stored *Term) bool {
	isNamed := func(t *Term) bool {
		return slices.ContainsFunc(s.constraints, func(c *constraint) bool { return c.equal && Same(c.a, t) && c.b.kind == constant })
	}
	return isNamed(stored) && slices.ContainsFunc(s.constraints, func(c *constraint) bool {
		own, other := c.a, c.b
		if Same(other, stored) {
			own, other = other, own
		}
		return c.equal && Same(own, stored) && isElementType(other) && !isNamed(other)
	})
}

// MayReach reports whether every pointer and list that leads to t may be there, and the read that gave it have succeeded.
func (s *State) MayReach(t *Term) bool {
	for ; t.kind == selected; t = t.parent {
		if s.Matched(t.parent) && s.Equal(t.parent, Zero) {
			return false
		}
	}
	return t.readError() == nil || !s.Differ(t.readError(), Zero)
}

// HasRead reports whether the path has made the read that gave a value. One that is given needs none.
func (s *State) HasRead(t *Term) bool {
	err := t.Origin().readError()
	if err == nil {
		return true
	}
	for e := range s.Trace() {
		if e.Kind == Replace && e.Addr != nil && Same(e.Addr, err) {
			return true
		}
	}
	return false
}

// readError returns the error of the read that gave a symbol, or nil.
func (t *Term) readError() *Term {
	if t.kind != symbol || len(t.parts) == 0 {
		return nil
	}
	return t.parts[0]
}

// Opposes reports whether two paths took the two sides of a test of a term that matches.
func (s *State) Opposes(other *State, match func(*Term) bool) bool {
	return slices.ContainsFunc(s.constraints, func(c *constraint) bool {
		known := other.relate(c.a, c.b)
		return match(c.a) && known != undecided && c.equal != (known == equals)
	})
}
