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
	disagree := false
	for _, c := range slices.Concat(own, theirs) {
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
	entangled := s.HasEdited() && !j.did(chosen) && j.entangles(slices.Concat(own, theirs))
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
	flags := slices.DeleteFunc(differing, func(c constraint) bool { return !j.isLiveFlag(c) })
	return slices.ContainsFunc(flags, func(c constraint) bool { return !Same(c.a, flags[0].a) })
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

func (j *joiner) value(a, b *Term) *Term {
	typ := firstType(a, b)
	switch {
	case a.hash == b.hash:
		return a
	case a.kind == tuple && b.kind == tuple && typ == nil && len(a.parts) == len(b.parts):
		parts := make([]*Term, len(a.parts))
		for i := range parts {
			parts[i] = j.value(a.parts[i], b.parts[i])
		}
		return compound(tuple, "", parts...)
	case typ.IsValue(ir.List) && (j.inObject || j.alike(a, b)):
		if viewOf(a).n != viewOf(b).n {
			j.made |= resized
		}
		return j.favour(a)
	case j.did(resized) && a.isCount() && b.isCount() && (a.n > 0 || b.n > 0), typ.IsPointer(ir.Holder) && !typ.Object && j.inObject,
		j.witnessed && typ.IsPointer(ir.Condition) && (a.kind != allocated || b.kind != allocated),
		// A pointer into a list goes with that list.
		j.did(favoured) && typ.IsPointer(ir.Condition) && a.kind == address && b.kind == address:
		return j.favour(a)
	case Same(a.Base(), b.Base()):
		return j.fields(a, b, typ)
	case typ.IsValue(ir.Holder) && (j.inObject || j.alike(a, b)):
		return j.favour(a)
	case typ == nil && (j.detailed || a.testsConditions() || b.testsConditions()) && a.isVerdict() && b.isVerdict():
		if a.leaves()+b.leaves() > maxLeaves {
			return j.unknown(a, b, OpaqueResult)
		}
	case typ == nil && !a.mayBeChosen() && !b.mayBeChosen():
		// The length of a list, or an index into it, is about to be tested.
		measures := j.doubt&OpaqueResult != 0 && a.isCount() && b.isCount()
		if !measures && !(j.exact && j.decided(a, b)) {
			return j.unknown(a, b, 0)
		}
	case a.kind == choice && !j.paired && a.offers(b):
		return a
	case a.leaves()+b.leaves() <= maxLeaves:
	case typ != nil:
		return j.favour(a)
	default:
		return j.unknown(a, b, OpaqueResult)
	}
	return j.choose(a, b, typ)
}

func (j *joiner) favour(a *Term) *Term {
	j.made |= favoured
	return a
}

func (j *joiner) choose(a, b *Term, typ *ir.Type) *Term {
	j.made |= chosen
	none := a.IsZero() || b.IsZero()
	if typ.Is(ir.Condition) || typ.IsValue(ir.List) || none && (a.isName() || b.isName()) {
		j.made |= guardable
	}
	if !none && (typ.IsPointer(ir.Holder) || typ.IsPointer(ir.List)) {
		j.made |= repointed
	}
	return either(j.join, a, b)
}

// fields joins two versions of one struct.
func (j *joiner) fields(a, b *Term, typ *ir.Type) *Term {
	both := a
	for _, f := range slices.Concat(a.fields, b.fields) {
		if first, second := a.get(f.name), b.get(f.name); first.hash != second.hash && both.get(f.name).hash == first.hash {
			j.paired = j.doubt&OpaqueResult != 0 && (f.name == ir.StatusField || f.name == ir.TimeField)
			if value := j.value(first, second); value != first {
				both = both.with(f.name, value)
			}
			j.paired = false
		}
	}
	if typ.Is(ir.Condition) && both.newest == j.join.id {
		j.made |= guardable
	}
	return both.mark(b.typ)
}

// decided reports whether a test of a value would go one way on one path, and the other way on the other.
func (j *joiner) decided(a, b *Term) bool {
	return a.isValue() && b.isValue() || a.IsZero() && j.second.Differ(b, Zero) || b.IsZero() && j.first.Differ(a, Zero)
}

func (t *Term) mayBeEmpty() bool {
	return t.kind == sliceKind && viewOf(t).n == 0 || t.kind == allocated && t.place != nil && t.place.Instr.Op == ir.OpMakeMap
}

func (t *Term) isName() bool { return t.kind == constant && t.n == 0 && t != trueTerm }

func (j *joiner) alike(a, b *Term) bool {
	return j.first.memory.outlineOf(a) == j.second.memory.outlineOf(b)
}

func (t *Term) isCount() bool {
	_, known := t.integer()
	return known
}

// isVerdict reports whether a value may be the outcome of a test.
func (t *Term) isVerdict() bool {
	return t.IsZero() || t == trueTerm || t.kind >= choice && t.kind <= every
}

// mayBeChosen reports whether a value that holds no conditions is worth a choice: a name, a time, a callback, or what leads to such.
func (t *Term) mayBeChosen() bool {
	switch t.kind {
	case constant:
		return t.isName()
	case choice, clock, closure, errorText, text:
		return true
	}
	return t.Has(Listed) && t.kind == selected || t.name != "" && t.kind == allocated
}

// offers reports whether a choice has a value already. The joint path then need not tell which of the two paths gave it.
func (t *Term) offers(value *Term) bool {
	return !t.eachAlternative(func(alternative *Term) bool { return !Same(alternative, value) })
}

// unknown stands for two values. Either leads to the same property state, so a test of it may go both ways.
func (j *joiner) unknown(a, b *Term, traits Traits) *Term {
	traits |= inexact | j.doubt | (a.traits|b.traits)&(OpaqueResult|OpaqueTypeTest|Proxy|transitional)
	if j.decided(a, b) {
		// Two such values may guard each other, as a result and its error do.
		if j.did(blurred) {
			j.made |= guardable
		}
		j.made |= blurred
	}
	// An unknown slice or map that is not nil counts as not empty either.
	if j.first.Differ(a, Zero) && j.second.Differ(b, Zero) && !a.mayBeEmpty() && !b.mayBeEmpty() {
		traits |= nonZero
	}
	return newTerm(symbol, traits, mix(a.hash, b.hash))
}

func (j *joiner) memory(a, b memory) memory {
	if len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) {
		return a
	}
	joint := make(memory, 0, max(len(a), len(b)))
	for _, c := range a {
		if c.root.kind != allocated || j.has(j.second, c.root) {
			c.value = j.content(c.root, c.value, b.load(c.root))
		}
		joint = append(joint, c)
	}
	for _, c := range b {
		if a.holds(c.root) {
			continue
		}
		if c.root.kind != allocated || j.has(j.first, c.root) {
			c.value = j.content(c.root, a.load(c.root), c.value)
		}
		if c.value.kind == record || c.value.hash != a.load(c.root).hash {
			joint = append(joint, c)
		}
	}
	return joint
}

// content joins what a cell holds on the two paths.
func (j *joiner) content(root, a, b *Term) *Term {
	typ := root.typ
	j.inObject = typ.IsPointer(ir.Holder) && !typ.Elem.Pointer && (typ.Object || root.IsSymbolic())
	defer func() { j.inObject = false }()
	switch {
	case a.hash == b.hash:
		return a
	case typ.IsValue(ir.List) && !typ.Lists[0].Map:
		return j.favour(a)
	case typ.IsPointer(ir.Holder) && typ.Object && !typ.Elem.Pointer && !Same(a.Base(), b.Base()):
		// One path has fetched the object again. What is saved is the witness's, so this must be too.
		return j.favour(a)
	case typ != nil && typ.Pointer:
		return j.value(a.mark(typ.Elem), b.mark(typ.Elem))
	}
	return j.value(a, b)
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
