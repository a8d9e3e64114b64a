package flow

import (
	"go/types"
	"slices"
)

// collection returns a sequence or a bag, or an opaque value if elements of that type are not followed.
func (s *solver) collection(form form, t *typ, elements ...*atom) *atom {
	if t == nil || t.elem == nil || !s.types.tracks(t) && !s.types.holds(t) && !keyedByText(t) {
		return s.opaque(t)
	}
	if isMap(t) {
		form = formBag
	}
	return s.atoms.intern(atomHead{form: form, typ: t}, elements...)
}

// keyedByText reports whether t is a map whose keys may be condition types.
func keyedByText(t *typ) bool {
	m, ok := t.goType.Underlying().(*types.Map)
	return ok && types.Identical(m.Key().Underlying(), types.Typ[types.String])
}

func (f *frame) listLiteral(n *node) value {
	t := f.types.of(n.typ)
	var elements []*atom
	for _, kid := range n.kids {
		if kid.is(opEntry) {
			elements = append(elements, f.pairs(f.eval(kid.kids[0]), f.eval(kid.kids[1]), t)...)
		} else {
			elements = append(elements, f.oneOf(f.elementOf(t, f.eval(kid))))
		}
	}
	return f.collection(formSequence, t, elements...).alone
}

func (f *frame) elementOf(t *typ, v value) value {
	if t == nil || t.elem == nil {
		return v
	}
	return f.typed(v, t.elem.goType)
}

func (f *frame) pairs(key, v value, t *typ) (pairs []*atom) {
	for _, c := range f.combine(maxAlternatives, key, f.elementOf(t, v)) {
		pairs = appendNew(pairs, f.atoms.intern(atomHead{form: formPair}, c.atoms...))
	}
	return pairs
}

func (f *frame) entryKey(entry *atom) *atom {
	if entry.form == formPair {
		return entry.parts[0]
	}
	if entry.form == formGiven {
		return entry
	}
	return f.unknown
}

func entryValue(entry *atom) *atom {
	if entry.form == formPair {
		return entry.parts[1]
	}
	return entry
}

// entriesOf returns the elements of a collection, which for a known map are pairs.
func (f *frame) entriesOf(a *atom) []*atom {
	switch {
	case a.form == formNil || a.form == formUnset && a.typ.is(classList):
		return nil
	case a.form == formGiven:
		return []*atom{a}
	case isCollection(a) && (len(a.parts) > 0 || a.form == formSequence || a.typ.is(classList)):
		return a.parts
	case a.typ == nil || a.typ.elem == nil:
		return []*atom{f.unknown}
	case a.form == formStored && a.typ.class == classList:
		return []*atom{f.stored(a.typ.elem, a.root, a.text)}
	case a.form == formStored && a.root != nil:
		return []*atom{f.stored(a.typ.elem, a.root, a.text+"[]")}
	}
	// An empty bag may have been filled through an alias.
	return []*atom{f.opaque(a.typ.elem)}
}

func (f *frame) entries(collection value) (entries value) {
	for _, a := range collection {
		for _, entry := range f.entriesOf(a.atom) {
			entries = entries.with(entry, a.guard)
		}
	}
	return entries
}

func (f *frame) index(n *node) value {
	collection, key := f.eval(n.kids[0]), f.eval(n.kids[1])
	if collection.has(isStoredMap) {
		f.emit(Read, n, collection, key)
		return f.withType(f.entries(collection), key)
	}
	if !collection.has(func(a *atom) bool { return !hasElement(a, n) }) {
		return f.identified(f.apart(collection.mapped(func(a *atom) *atom { return a.parts[n.slot-1] })))
	}
	var v value
	for _, entry := range f.picked(collection, n.kids[1]) {
		if entry.form != formPair {
			if is, decided := f.isMatch(entry.atom); is || !decided {
				v = v.with(entry.atom, entry.guard)
			}
			continue
		}
		for _, k := range key {
			if equal, decided := compare(entry.parts[0], k.atom); equal || !decided {
				v = v.with(entry.parts[1], entry.guard.and(k.guard))
			}
		}
	}
	if collection.has(func(a *atom) bool { return isCollection(a) && isMap(a.typ) }) {
		v = v.with(f.unset, nil) // The key may be missing.
	}
	return f.identified(f.typed(v, n.typ))
}

// A pick is the entries of a collection, each as an arm of one branch.
type pick struct{ collection, entries value }

func (f *frame) picked(collection value, index *node) value {
	if !index.is(opLocal) {
		return f.apart(f.entries(collection))
	}
	if !f.picks[index.slot].collection.same(collection) {
		if f.picks == nil {
			f.picks = map[int32]pick{}
		}
		f.picks[index.slot] = pick{collection, f.apart(f.entries(collection))}
	}
	return f.picks[index.slot].entries
}

// hasElement reports whether an index expression picks one known element of a.
func hasElement(a *atom, index *node) bool {
	return a.form == formSequence && index.slot > 0 && int(index.slot) <= len(a.parts)
}

// isMatch tells whether a condition that lies in no stored list has the type that the last comparison found.
func (f *frame) isMatch(condition *atom) (is, decided bool) {
	matched := f.valueIn(slotMatched)
	if len(matched) != 1 || matched[0].form != formConstant || condition.form != formRecord || typeOf(condition) == nil {
		return false, false
	}
	return compare(typeOf(condition), matched[0].atom)
}

// withoutMatch takes from a list the condition that is about to be overwritten, since a type occurs once.
func (f *frame) withoutMatch(list *atom) *atom {
	return f.atoms.intern(list.atomHead, slices.DeleteFunc(slices.Clone(list.parts), func(a *atom) bool {
		is, decided := f.isMatch(a)
		return is && decided
	})...)
}

func isStoredMap(a *atom) bool { return isStoredList(a) && a.root != nil && keyedByText(a.typ) }

// listOf returns the list that a stored condition lies in. Only its place is meaningful.
func (s *solver) listOf(a *atom) *atom {
	if a.form != formStored {
		return s.stored(s.anyList, nil, "")
	}
	return s.stored(s.anyList, a.root, a.text)
}

func isAnonymous(a *atom) bool { return a.isStored(classCondition) && a.parts[0] == nil }

// identified tells stored conditions the type that the last comparison found.
func (f *frame) identified(v value) value {
	if matched := f.vars[slotMatched]; len(matched) > 0 && v.has(isAnonymous) {
		return f.withType(v, matched.under(f.path))
	}
	return v
}

func (f *frame) withType(v, conditionType value) (out value) {
	for _, a := range v {
		if !isAnonymous(a.atom) || len(conditionType) == 0 {
			out = out.with(a.atom, a.guard)
			continue
		}
		for _, t := range conditionType {
			if t.form == formNil || t.form == formStoredType {
				out = out.with(a.atom, a.guard.and(t.guard))
			} else {
				out = out.with(f.atoms.intern(a.atomHead, t.atom, a.parts[1]), a.guard.and(t.guard))
			}
		}
	}
	return out
}

// excluding marks stored conditions as not having some types. A list that is made of such elements has lost those types.
func (f *frame) excluding(elements []*atom, excluded value) (out []*atom) {
	for _, element := range elements {
		marked := false
		for _, t := range excluded {
			if isAnonymous(element) && t.form != formNil && t.form != formStoredType {
				out, marked = appendNew(out, f.atoms.intern(element.atomHead, nil, t.atom)), true
			}
		}
		if !marked {
			out = appendNew(out, element)
		}
	}
	return out
}

// without returns what is left of collections when the conditions of some types are taken out, or of any if none is given.
func (f *frame) without(collection, excluded value) value {
	if !excluded.has(func(t *atom) bool { return t.form != formNil }) {
		excluded = f.unknown.alone
	}
	return collection.mapped(func(a *atom) *atom {
		if isStoredList(a) || isCollection(a) {
			return f.collection(formBag, a.typ, f.excluding(f.entriesOf(a), excluded)...)
		}
		return f.opaque(a.typ)
	})
}

// extended returns a collection with more elements, which are exactly those if exact is set.
func (f *frame) extended(a *atom, t *typ, exact bool, elements []*atom) *atom {
	form, old := formBag, a.parts
	if exact && (a.form == formSequence || a.form == formNil) {
		form = formSequence
	}
	if !isCollection(a) {
		old = f.entriesOf(a)
	}
	return f.collection(form, t, appendNew(old[:len(old):len(old)], elements...)...)
}

func (f *frame) appendTo(n *node) value {
	t, operands := f.types.of(n.typ), f.evalEach(n.kids)
	var elements []*atom
	exact := true
	for _, v := range operands[1:] {
		switch {
		case n.slot == 1:
			exact = len(v) == 1 && v[0].form == formSequence
			elements = f.entries(v).atoms()
		case t.is(classList):
			elements = append(elements, f.excluding(f.elementOf(t, v).atoms(), f.vars[slotExcluded])...)
		default:
			elements = append(elements, f.oneOf(f.elementOf(t, v)))
		}
	}
	return f.typed(operands[0], n.typ).mapped(func(a *atom) *atom { return f.extended(a, t, exact, elements) })
}
