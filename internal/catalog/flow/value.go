package flow

import (
	"encoding/binary"
	"slices"
)

// A form says what is known of an atom.
type form uint8

const (
	// formUnknown may have a typ, which is then its dynamic type. A stored condition's Status or Reason has its list as a part,
	// and then the condition's type if that is known.
	formUnknown form = iota
	// formGiven comes from the caller of a function that nothing in the program calls.
	formGiven
	// formUnset is read from a field to which nothing was seen to be stored.
	formUnset
	formNil
	formError // an error that is not nil
	formConstant
	// formStored is what lies at the path text of a root: an object, a part of one, a list, or a condition in a list.
	// A condition's parts are the type that it has and one that it does not have; either may be nil.
	formStored
	// formStoredType is the Type of the stored condition in parts[0].
	formStoredType
	// formRecord is a struct. Its parts are a condition's roles, or another struct's fields; nil is the zero value.
	formRecord
	// formSequence has exactly its parts as elements, and formBag has some of them.
	formSequence
	formBag
	formPair // an entry of a map
	// formFunc is fn with the receiver or the captured variables in parts.
	formFunc
	// formOneOf is any of its parts, where a value has to fit in one atom.
	formOneOf
)

// An atom is one thing that an expression may evaluate to. Atoms are interned, so == compares them.
type atom struct {
	atomHead
	parts []*atom
	id    uint32
	// hasText is set if it is or holds constant text, and telling if a record or a function that bears on conditions.
	hasText, telling bool
	// round is the last one of the solver in which a closure was called.
	round int
	// alone is the value that has only this atom.
	alone value
}

type atomHead struct {
	form      form
	typ, root *typ
	text      string
	// filled is set for text, or a bag of conditions, that is known not to be empty.
	filled bool
	// deleting is set for a truth value or a timestamp that is only had while the object is being deleted.
	deleting bool
	// site is where a constant or a condition literal is written.
	site site
	fn   *function
}

type atomKey struct {
	atomHead
	parts string
}

type atomTable map[atomKey]*atom

// maxParts bounds the alternatives in one atom, and the elements of a bag. An unknown value stands for the others.
const maxParts = 2 * maxAlternatives

func (t atomTable) intern(head atomHead, parts ...*atom) *atom {
	if len(parts) > maxParts && (head.form == formOneOf || head.form == formSequence || head.form == formBag) {
		head.form = max(head.form, formBag)
		parts = appendNew(slices.Clone(parts[:maxParts-1]), t.intern(atomHead{form: formUnknown}))
	}
	key := atomKey{head, keyOf(parts)}
	a := t[key]
	if a == nil {
		a = &atom{atomHead: head, parts: slices.Clone(parts), id: uint32(len(t) + 1)}
		a.alone = value{{atom: a}}
		a.hasText = isText(a) || slices.ContainsFunc(parts, hasText)
		a.telling = a.form == formRecord || a.form == formFunc && a.fn.relevant ||
			(isCollection(a) || a.form == formOneOf) && slices.ContainsFunc(parts, isTelling)
		t[key] = a
	}
	return a
}

func keyOf(atoms []*atom) string {
	var buffer [64]byte
	key := buffer[:0]
	for _, a := range atoms {
		var id uint32
		if a != nil {
			id = a.id
		}
		key = binary.LittleEndian.AppendUint32(key, id)
	}
	return string(key)
}

func hasText(a *atom) bool { return a != nil && a.hasText }

func isTelling(a *atom) bool { return a != nil && a.telling }

func isCollection(a *atom) bool { return a.form == formSequence || a.form == formBag }

func (a *atom) isStored(c class) bool { return a.form == formStored && a.typ.class == c }

// isVague reports whether nothing is known of a but perhaps its type.
func (a *atom) isVague() bool { return a.form <= formUnset }

// A choice says that one of some arms of a branch was taken. Every 64th arm has the same bit.
type choice struct {
	branch uint32
	arms   uint64
}

// A guard holds the choices under which an alternative applies, in order of branch.
// Guards keep the Status of one arm from meeting the Reason of another.
type guard []choice

// maxGuard bounds a guard. The oldest choices go first, which only admits more combinations.
const maxGuard = 12

func arm(branch uint32, index int) guard { return guard{{branch, 1 << (index % 64)}} }

func (g guard) admits(other guard) bool {
	for len(g) > 0 && len(other) > 0 {
		switch a, b := g[0], other[0]; {
		case a.branch < b.branch:
			g = g[1:]
		case a.branch > b.branch:
			other = other[1:]
		case a.arms&b.arms == 0:
			return false
		default:
			g, other = g[1:], other[1:]
		}
	}
	return true
}

// and returns the guard under which both apply.
func (g guard) and(other guard) guard {
	if len(g) == 0 {
		return other
	}
	if len(other) == 0 {
		return g
	}
	both := make(guard, 0, len(g)+len(other))
	for len(g) > 0 && len(other) > 0 {
		switch a, b := g[0], other[0]; {
		case a.branch < b.branch:
			both, g = append(both, a), g[1:]
		case a.branch > b.branch:
			both, other = append(both, b), other[1:]
		default:
			both, g, other = append(both, choice{a.branch, a.arms & b.arms}), g[1:], other[1:]
		}
	}
	both = append(append(both, g...), other...)
	return both[max(0, len(both)-maxGuard):]
}

// or returns a guard that holds whenever either does.
func (g guard) or(other guard) (either guard) {
	if slices.Equal(g, other) {
		return g
	}
	for n, a := range g {
		if i := slices.IndexFunc(other, func(b choice) bool { return b.branch == a.branch }); i >= 0 {
			either = append(slices.Grow(either, len(g)-n), choice{a.branch, a.arms | other[i].arms})
		}
	}
	return either
}

// An alternative is an atom with the choices that lead to it.
type alternative struct {
	*atom
	guard guard
}

// A value is all that an expression may evaluate to. Values are never changed in place.
type value []alternative

func (v value) same(other value) bool {
	return len(v) == len(other) && (len(v) == 0 || &v[0] == &other[0] || slices.EqualFunc(v, other, alternative.equal))
}

func (a alternative) equal(b alternative) bool {
	return a.atom == b.atom && slices.Equal(a.guard, b.guard)
}

// maxGuardsPerAtom is how many ways to one atom are kept apart.
const maxGuardsPerAtom = 3

// with adds an alternative to a value that is being built.
func (v value) with(a *atom, g guard) value {
	if a.form == formOneOf {
		for _, part := range a.parts {
			v = v.with(part, g)
		}
		return v
	}
	ways := 0
	for i, old := range v {
		if old.atom != a {
			continue
		}
		if ways++; len(old.guard) == 0 || len(g) == 0 || ways == maxGuardsPerAtom || oneChoiceApart(old.guard, g) {
			v[i].guard = old.guard.or(g)
			return v
		}
	}
	return append(v, alternative{a, g})
}

// oneChoiceApart reports whether or loses nothing on two guards.
func oneChoiceApart(a, b guard) bool {
	if len(a) != len(b) {
		return false
	}
	apart := 0
	for i := range a {
		if a[i].branch != b[i].branch {
			return false
		}
		if a[i].arms != b[i].arms {
			apart++
		}
	}
	return apart <= 1
}

func valueOf(a *atom) value {
	if a.form == formOneOf {
		return make(value, 0, len(a.parts)).with(a, nil)
	}
	return a.alone
}

// under returns the alternatives that a guard admits.
func (v value) under(g guard) value {
	if len(g) == 0 {
		return v
	}
	return v.without(func(a alternative) bool { return !a.guard.admits(g) })
}

func (v value) without(excluded func(alternative) bool) value {
	if !slices.ContainsFunc(v, excluded) {
		return v
	}
	return slices.DeleteFunc(slices.Clone(v), excluded)
}

// mapped replaces each atom.
func (v value) mapped(replace func(*atom) *atom) value {
	if len(v) == 1 && len(v[0].guard) == 0 {
		return valueOf(replace(v[0].atom))
	}
	out := slices.Grow(value(nil), len(v))
	for _, a := range v {
		out = out.with(replace(a.atom), a.guard)
	}
	return out
}

// where changes the atoms that match.
func (v value) where(match func(*atom) bool, change func(*atom) *atom) value {
	if !v.has(match) {
		return v
	}
	return v.mapped(func(a *atom) *atom {
		if match(a) {
			return change(a)
		}
		return a
	})
}

func (v value) has(match func(*atom) bool) bool {
	return slices.ContainsFunc(v, func(a alternative) bool { return match(a.atom) })
}

func (v value) atoms() (atoms []*atom) {
	for _, a := range v {
		atoms = appendNew(atoms, a.atom)
	}
	return atoms
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// oneOf folds a value into one atom, and so forgets its guards.
func (s *solver) oneOf(v value) *atom {
	switch atoms := v.atoms(); len(atoms) {
	case 0:
		return s.unknown
	case 1:
		return atoms[0]
	default:
		return s.atoms.intern(atomHead{form: formOneOf}, atoms...)
	}
}

// A combination is one atom of each of several values.
type combination struct {
	atoms []*atom
	guard guard
}

// combine returns the combinations that can occur together. An empty value gives a nil atom.
// A value that would make them more than limit stays whole, in one atom.
func (s *solver) combine(limit int, values ...value) []combination {
	all := []combination{{atoms: make([]*atom, len(values))}}
	for i, v := range values {
		if len(v) == 0 || len(v) == 1 && len(v[0].guard) == 0 {
			for _, c := range all {
				if len(v) == 1 {
					c.atoms[i] = v[0].atom
				}
			}
			continue
		}
		var next []combination
		for _, c := range all {
			for _, a := range v {
				if len(next) <= limit && c.guard.admits(a.guard) {
					next = append(next, combination{slices.Clone(c.atoms), c.guard.and(a.guard)})
					next[len(next)-1].atoms[i] = a.atom
				}
			}
		}
		s.spend(len(next))
		if len(next) > 0 && len(next) <= limit {
			all = next
			continue
		}
		for _, c := range all {
			c.atoms[i] = s.oneOf(v.under(c.guard))
		}
	}
	return all
}

// Bounds on the alternatives of one variable.
const (
	maxCollections  = 4
	maxAlternatives = 256
)

func (s *solver) widen(v value) value { return s.bounded(s.fold(v)) }

// bounded lets an unknown value stand for the alternatives past the bound.
func (s *solver) bounded(v value) value {
	if len(v) > maxAlternatives {
		return slices.Clone(v[:maxAlternatives]).with(s.unknown, nil)
	}
	return v
}

// fold merges the records that describe no condition, and the collections of a value that has many. Each conditional write doubles them.
func (s *solver) fold(v value) value {
	if len(v) < 2 {
		return v
	}
	if i := slices.IndexFunc(v, func(a alternative) bool { return a.form == formRecord && !s.types.describes(a.typ) }); i >= 0 {
		alike := func(a *atom) bool {
			return a.form == formRecord && a.typ == v[i].typ && len(a.parts) == len(a.typ.fields)
		}
		if records := only(v, alike).atoms(); len(records) > 1 {
			one := s.merged(records)
			v = v.where(alike, func(*atom) *atom { return one })
		}
	}
	if len(v) > maxCollections && len(only(v, isCollection).atoms()) > maxCollections {
		return s.asBag(v)
	}
	return v
}

// isChoice reports whether it may matter to a condition which alternative a value has, and with which of another value.
func (s *solver) isChoice(v value) bool {
	return v.has(func(a *atom) bool {
		return isText(a) || a.form == formRecord && s.types.describes(a.typ) || a.form == formSequence && len(a.parts) > 0 || a.form == formBag && a.filled ||
			a.form == formStored && a.typ.kind || a.form == formFunc
	})
}

// related reports whether two values depend on the same branch.
func related(a, b value) bool {
	for _, x := range a {
		for _, y := range b {
			if !x.guard.admits(y.guard) {
				return true
			}
		}
	}
	return false
}

// cases is combine for arguments and results: it splits the choices and what goes with them, and folds each of the rest into one atom.
func (s *solver) cases(values []value) []combination {
	var choices []value
	for _, v := range values {
		if len(v) > 1 && s.isChoice(v) {
			choices = append(choices, v)
		}
	}
	for i, v := range values {
		if len(v) > 1 && !s.isChoice(v) && !slices.ContainsFunc(choices, func(choice value) bool { return related(v, choice) }) {
			values[i] = value{{atom: s.oneOf(v)}}
		}
	}
	return s.combine(maxAlternatives, values...)
}

// merged folds the records of one struct into one, field by field.
func (s *solver) merged(records []*atom) *atom {
	parts := make([]*atom, len(records[0].parts))
	for i := range parts {
		var v value
		for _, record := range records {
			if part := record.parts[i]; part != nil {
				v = v.with(part, nil)
			} else if slices.ContainsFunc(records, func(other *atom) bool { return other.parts[i] != nil }) {
				v = v.with(s.zero(record.typ.fields[i].Type()), nil)
			}
		}
		if v != nil {
			// Each conditional append to a field would double its alternatives.
			parts[i] = s.oneOf(s.widen(v))
		}
	}
	return s.atoms.intern(records[0].atomHead, parts...)
}

// present drops the alternatives that would make a dereference panic, unless there are no others.
func present(v value) value {
	if rest := only(v, func(a *atom) bool { return a.form != formNil && a.form != formUnset }); len(rest) > 0 {
		return rest
	}
	return v
}
