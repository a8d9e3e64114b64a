package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// maxLeaves bounds the values that one choice holds. Past it conditions are the witness's, and any other value unknown.
// A constant, such as a Reason, counts once; any other value, which may lead to more choices, counts as several.
const (
	maxLeaves  = 64
	openLeaves = 12
)

// A joiner builds the values of a joint path. The first of the two paths is its witness:
// where they differ in conditions in a way that the property state leaves out, the joint path has the first's.
type joiner struct {
	first, second *State
	join          *join
	// doubt holds the traits of a value that stands for one of each path.
	doubt Traits
	// detailed is set when the paths differ in what they know of a Reason or a Message.
	detailed bool
	// witnessed is set when they differ in what they know of conditions that the witness has gone on to edit.
	witnessed bool
	// exact is set when flags, errors and counts become choices too, since they may say which value is to be used.
	exact   bool
	live    []ir.Reg
	reached [2]collector
	// inObject is set while the fields of an object are joined. The property state has all that matters of its lists.
	inObject bool
	// paired is set while a Status or a time is joined that goes with a path's tests. An older choice of it goes with other tests.
	paired bool
	made   joinings
}

// joinings say what has become of the values in which two paths differ.
type joinings uint8

const (
	// favoured: the witness's conditions stand for the other's. resized: its list stands for one of another length.
	favoured joinings = 1 << iota
	resized
	// chosen: there is a choice. guardable: of conditions, or of a name and none. repointed: of two objects.
	chosen
	guardable
	repointed
	// blurred: a flag, an error or a count that each path knew has become unknown.
	blurred
)

func (j *joiner) did(what joinings) bool { return j.made&what != 0 }

// unite makes s the joint path of itself and another with the same property state.
func (m *Executor) unite(s, other *State, live []ir.Reg) {
	m.joins++
	if other.weakness() < s.weakness() {
		*s, *other = *other, *s
	}
	j := &joiner{first: s.Clone(), second: other, join: &join{id: m.joins}, live: live}
	if s.Marked(Advanced) != other.Marked(Advanced) {
		j.doubt = transitional
	}
	shared, own := partition(s.constraints, other.constraints)
	_, theirs := partition(other.constraints, shared)
	differing, disagree := slices.Concat(own, theirs), false
	for _, c := range differing {
		j.detailed, disagree = j.detailed || c.isDetail(), disagree || c.isOnConditions()
		if c.precious || c.a.Has(OpaqueResult) {
			j.doubt |= OpaqueResult
			j.witnessed = j.witnessed || c.precious && s.HasEdited()
		}
	}
	if j.values(s); j.did(guardable) && j.did(blurred) {
		j.exact, j.made = true, 0
		j.values(s)
	}
	if j.did(favoured) && (j.did(repointed) || j.did(chosen) && disagree) {
		// The other side of a choice would meet conditions that are not its own, so the witness stands for both as it is.
		*s, m.Narrowed = *j.first, true
		return
	}
	for _, c := range other.saved {
		if c.root.kind == allocated && !j.first.memory.holds(c.root) && !s.saved.holds(c.root) {
			s.saved = append(slices.Clip(s.saved), c)
		}
	}
	// What the witness knows of conditions explains what it did to them, unless a choice now tells the paths apart.
	s.constraints = shared
	entangled := s.HasEdited() && !j.did(chosen) && j.entangles(differing)
	m.Narrowed = m.Narrowed || entangled
	for _, c := range own {
		if c.findsNoStatus() || !j.did(chosen) && (c.isDetail() || entangled && j.isLiveFlag(c) || c.precious && (j.witnessed || c.a.Has(Havocked)) || c.isOnConditions() && j.did(favoured)) {
			s.assume(c)
		}
	}
	j.join.sides = [2]side{{constraints: own}, {constraints: theirs, marks: other.marks & Advanced}}
	s.marks |= other.marks &^ (doubts | Advanced)
}

// entangles reports whether the paths differ in their tests of several live flags or errors.
// To forget those would admit a combination of them that neither path has.
func (j *joiner) entangles(differing []constraint) bool {
	i := slices.IndexFunc(differing, j.isLiveFlag)
	return i >= 0 && slices.ContainsFunc(differing[i+1:], func(c constraint) bool { return !Same(c.a, differing[i].a) && j.isLiveFlag(c) })
}

func (j *joiner) isLiveFlag(c constraint) bool {
	return j.first.testsLiveFlag(&c, j.live) && j.second.testsLiveFlag(&c, j.live)
}

// values gives s the joint values. Lists come first, since their lengths and indexes go with them.
func (j *joiner) values(s *State) {
	s.memory = j.memory(j.first.memory, j.second.memory)
	for _, lists := range [...]bool{true, false} {
		for _, r := range j.live {
			if a, b := j.first.reg(r), j.second.reg(r); (firstType(a, b) != nil) == lists {
				s.regs[r] = j.value(a, b)
			}
		}
	}
	s.caller = j.callers(j.first.caller, j.second.caller)
}

// weakness orders paths as witnesses. One that found no status at all has least to show, and one that
// has advanced a phase says nothing of the passes that follow.
func (s *State) weakness() int {
	switch {
	case slices.ContainsFunc(s.constraints, constraint.findsNoStatus):
		return 2
	case s.Marked(Advanced):
		return 1
	}
	return 0
}

// has reports whether one of the two paths has made a cell, which it may not have written yet.
func (j *joiner) has(s *State, cell *Term) bool {
	if s.memory.holds(cell) {
		return true
	}
	c := &j.reached[0]
	if s == j.second {
		c = &j.reached[1]
	}
	if c.State == nil {
		c.reach(s, j.live)
	}
	return slices.Contains(c.reached, cell.hash)
}

func (c constraint) findsNoStatus() bool {
	return c.equal && c.b.IsZero() && c.a.kind == selected && c.a.typ.IsPointer(ir.Holder) && !c.a.typ.Object
}

// isDetail reports whether a constraint is on a field of a stored condition, other than its Type and Status.
func (c constraint) isDetail() bool {
	is := func(t *Term) bool {
		_, field := t.Owner()
		return t.Has(Stored) && ir.IsRole(field) && field != ir.TypeField && field != ir.StatusField
	}
	return c.precious && (is(c.a) || is(c.b))
}

// isOnConditions also holds for a test that is not understood, and for one that a save has made no longer precious.
func (c constraint) isOnConditions() bool {
	return c.precious || c.a.Has(OpaqueResult) && !c.a.Has(inexact) || c.a.aboutConditions() || c.b.aboutConditions()
}

// partition sorts constraints into those that others has too, and the remainder.
func partition(constraints, others []constraint) (shared, own []constraint) {
	// Paths that forked late share a long prefix.
	n := 0
	for n < len(constraints) && n < len(others) && constraints[n].is(others[n]) {
		n++
	}
	if n == len(constraints) {
		return constraints, nil
	}
	shared = append(make([]constraint, 0, len(constraints)+spareConstraints), constraints[:n]...)
	for _, c := range constraints[n:] {
		if slices.ContainsFunc(others[n:], c.is) {
			shared = append(shared, c)
		} else {
			own = append(own, c)
		}
	}
	return shared, own
}
