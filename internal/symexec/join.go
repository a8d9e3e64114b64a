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
	// onConditions is set when the paths differ in a test of conditions.
	onConditions bool
	// detailed is set when the paths differ in what they know of a Reason or a Message.
	detailed bool
	// witnessed is set when they differ in what they know of conditions that the witness has gone on to edit.
	witnessed bool
	live      []ir.Reg
	reached   [2]collector
	// inObject is set while the fields of an object are joined. The property state has all that matters of its lists.
	inObject bool
	made     joinings
	// steered is the second path's history, with the sides on which the witness's choices give that path's values. It may be nil.
	steered *history
}

// joinings say what has become of the values in which two paths differ.
type joinings uint8

const (
	// keptFirst: the witness's conditions stand for the other's. resized: its list stands for one of another length.
	keptFirst joinings = 1 << iota
	resized
	// narrowed: they stand for conditions that are not like them.
	narrowed
	// chosen: there is a choice. repointed: of two objects.
	chosen
	repointed
)

func (j *joiner) did(what joinings) bool { return j.made&what != 0 }

// unite makes s the joint path of itself and another with the same property state.
func (m *Executor) unite(s, other *State, live []ir.Reg) {
	m.joins++
	m.pass.steps += s.cells() * other.cells() / pairsPerStep
	// A path that found no status at all has least to show.
	if slices.ContainsFunc(s.constraints, (*constraint).findsNoStatus) && !slices.ContainsFunc(other.constraints, (*constraint).findsNoStatus) {
		*s, *other = *other, *s
	}
	first := *s
	m.regs = append(m.regs[:0], s.regs...)
	first.regs = m.regs
	j := &joiner{first: &first, second: other, join: &join{id: m.joins}, live: live}
	shared, own := partition(s.constraints, other.constraints)
	theirs := without(other.constraints, shared)
	disagree := false
	for _, c := range slices.Concat(own, theirs) {
		j.detailed, disagree = j.detailed || c.isDetail(), disagree || c.isOnConditions()
		j.onConditions = j.onConditions || c.onConditions || c.a.Has(OpaqueResult)
		j.witnessed = j.witnessed || c.onConditions && s.HasEdited()
	}
	j.values(s)
	for _, c := range other.saved {
		if c.root.kind == allocated && !j.first.memory.holds(c.root) && !s.saved.holds(c.root) {
			s.saved = append(slices.Clip(s.saved), c)
		}
	}
	s.constraints = shared
	for _, c := range own {
		if j.explains(c) {
			s.assume(c)
		}
	}
	// The other path goes on with the witness's conditions, which may not be like its own.
	if explained := len(s.constraints) > len(shared); explained || j.did(narrowed) || j.did(keptFirst) && (j.did(repointed) || disagree) {
		other.doubt(Joined, m.pass.at)
	} else if j.steered != nil {
		other.doubt(Joined, m.pass.at)
		other.history = mergeHistories(j.steered, other.history, nil)
	}
	j.join.sides = [2]side{{constraints: own}, {constraints: theirs}}
	s.marks, s.history = s.marks|other.marks, mergeHistories(s.history, other.history, j.join)
}

// explains reports whether the joint path needs a test of the witness's to make sense of the conditions that it has
// from the witness. It does not where a choice tells the two paths apart.
func (j *joiner) explains(c *constraint) bool {
	switch {
	case c.findsNoStatus():
		return true
	case j.did(chosen):
		return false
	case c.onConditions && (j.witnessed || c.a.Has(Havocked)):
		return true
	}
	return c.isDetail() || c.isOnConditions() && j.did(keptFirst)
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

func (c *constraint) findsNoStatus() bool {
	return c.equal && c.b.IsZero() && c.a.kind == selected && c.a.typ.IsPointer(ir.Holder) && !c.a.typ.Object
}

// isDetail reports whether a constraint is on a field of a stored condition, other than its Type and Status.
func (c *constraint) isDetail() bool {
	is := func(t *Term) bool {
		_, field := t.Owner()
		return t.Has(Stored) && ir.IsRole(field) && field != ir.TypeField && field != ir.StatusField
	}
	return c.onConditions && (is(c.a) || is(c.b))
}

// isOnConditions also holds for a test that is not understood, and for one that a save has settled.
func (c *constraint) isOnConditions() bool {
	return c.onConditions || c.a.Has(OpaqueResult) && !c.a.Has(inexact) || c.a.aboutConditions() || c.b.aboutConditions()
}

// partition sorts constraints into those that others has too, and the remainder.
func partition(constraints, others []*constraint) (shared, own []*constraint) {
	own = without(constraints, others)
	if n := len(constraints) - len(own); len(own) == 0 || constraints[n].is(own[0]) {
		return constraints[:n], own
	}
	shared = append(make([]*constraint, 0, len(constraints)), constraints...)
	return slices.DeleteFunc(shared, func(c *constraint) bool { return slices.ContainsFunc(own, c.is) }), own
}

func without(constraints, others []*constraint) (own []*constraint) {
	// Paths that forked late share a long prefix.
	n := 0
	for n < len(constraints) && n < len(others) && constraints[n].is(others[n]) {
		n++
	}
	for _, c := range constraints[n:] {
		if !slices.ContainsFunc(others[n:], c.is) {
			own = append(own, c)
		}
	}
	return own
}
