package flow

import (
	"slices"

	"example.com/condlint/internal/model"
)

// test evaluates a condition, and returns the states in which it holds and in which it does not.
func (f *frame) test(n *node) (then, otherwise *state) {
	if f.state == nil || n == nil {
		return f.state, f.clone()
	}
	switch n.op {
	case opNot:
		otherwise, then = f.test(n.kids[0])
	case opAnd:
		var early *state
		f.state, early = f.test(n.kids[0])
		then, otherwise = f.test(n.kids[1])
		otherwise, _ = f.join(early, otherwise)
	case opOr:
		var early *state
		early, f.state = f.test(n.kids[0])
		then, otherwise = f.test(n.kids[1])
		then, _ = f.join(early, then)
	case opEqual:
		return f.testEqual(n, n.kids[0], n.kids[1])
	case opFailed:
		if then, otherwise = f.split(n.kids[0], f.eval(n.kids[0]), f.decideFailed); then != nil {
			then.failure = f.site(n)
		}
	case opEmpty:
		v := f.eval(n.kids[0])
		if then, otherwise = f.split(n.kids[0], v, f.decideEmpty); then != nil && v.has(isStoredList) {
			then.initial = true
		}
	case opIs:
		return f.split(n.kids[0], f.eval(n.kids[0]), func(a *atom) (*atom, *atom) { return f.decideIs(a, f.types.of(n.typ)) })
	default:
		then, otherwise = f.split(n, f.eval(n), f.decideTrue)
		// An error that the code expects, such as NotFound, is no failure.
		if n.does(model.TestsError) && then != nil {
			then.failure = site{}
		}
	}
	return then, otherwise
}

func isStoredList(a *atom) bool { return a.isStored(classList) }

// truth evaluates a condition as a value.
func (f *frame) truth(n *node) value {
	before := f.context
	then, otherwise := f.test(n)
	yes, no := f.toldIn(then, f.yes.alone), f.toldIn(otherwise, f.no.alone)
	joined, guards := f.join(then, otherwise)
	joined.context = before
	f.state = joined
	switch {
	case then == nil:
		return no
	case otherwise == nil:
		return yes
	}
	return value{{yes[0].atom, guards[0]}, {no[0].atom, guards[1]}}
}

// toldIn lets truth values remember that the object is being deleted, so that a later test of them tells as much.
func (s *solver) toldIn(st *state, v value) value {
	if st == nil || !st.deleting {
		return v
	}
	return v.where(func(a *atom) bool { return a == s.yes || a == s.no }, s.whileDeleting)
}

func (s *solver) whileDeleting(truth *atom) *atom {
	head := truth.atomHead
	head.deleting = true
	return s.atoms.intern(head)
}

// A decision returns what an atom is if a test holds, and if it does not. Either is nil where that cannot be, but never both.
type decision func(*atom) (ifTrue, ifFalse *atom)

// split divides the state by a test of v, which is the value of n.
func (f *frame) split(n *node, v value, decide decision) (then, otherwise *state) {
	var sides [2]value
	for _, a := range v {
		ifTrue, ifFalse := a.atom, a.atom
		if !f.blind {
			ifTrue, ifFalse = decide(a.atom)
		}
		for i, side := range [2]*atom{ifTrue, ifFalse} {
			if side != nil {
				sides[i] = sides[i].with(side, a.guard)
			}
		}
	}
	states := [2]*state{f.state, f.state}
	if len(sides[0]) > 0 && len(sides[1]) > 0 {
		states[1] = f.clone()
	}
	for i, st := range states {
		if len(sides[i]) == 0 {
			states[i] = nil
			continue
		}
		st.deleting = st.deleting || !sides[i].has(func(a *atom) bool { return !a.deleting })
		if len(sides[1-i]) == 0 || sides[i].same(v) {
			continue
		}
		common := sides[i][0].guard
		for _, a := range sides[i][1:] {
			common = common.or(a.guard)
		}
		st.path = st.path.and(common)
		if n.is(opLocal) {
			st.vars[n.slot] = sides[i]
		}
	}
	return states[0], states[1]
}

func verdictOn(a *atom, holds bool) (ifTrue, ifFalse *atom) {
	if holds {
		return a, nil
	}
	return nil, a
}

func (f *frame) decideTrue(a *atom) (ifTrue, ifFalse *atom) {
	if a.form == formConstant {
		return verdictOn(a, a.text == f.yes.text)
	}
	return f.yes, f.no
}

func (f *frame) decideFailed(a *atom) (ifTrue, ifFalse *atom) {
	if a.isVague() {
		return f.anError, f.null
	}
	return verdictOn(a, a.form != formNil)
}

// decideEmpty remembers its answer for conditions that were gathered, since a summary's Status and its Reason may each ask.
func (f *frame) decideEmpty(a *atom) (ifTrue, ifFalse *atom) {
	switch {
	case a.form == formSequence || a.form == formConstant:
		return verdictOn(a, len(a.parts)+len(a.text) == 0)
	case a.filled:
		return nil, a
	case a.form == formBag && a.typ.is(classList):
		head := a.atomHead
		head.filled = true
		return f.collection(formSequence, a.typ), f.atoms.intern(head, a.parts...)
	}
	return a, a
}

func (f *frame) decideIs(a *atom, t *typ) (ifTrue, ifFalse *atom) {
	switch {
	case a.form == formNil:
		return nil, a
	case a.typ == nil || a.typ.class == classInterface || a.typ.name == "" || t.class == classInterface || t.name == "":
		return a, a
	}
	return verdictOn(a, a.typ == t)
}

func (f *frame) testEqual(n, x, y *node) (then, otherwise *state) {
	left, right := f.eval(x), f.eval(y)
	isType := func(a *atom) bool { return a.form == formStoredType }
	if right.has(isType) && !left.has(isType) || len(left) == 1 && len(right) > 1 && left[0].form == formConstant {
		x, left, right = y, right, left
	}
	if left.has(isType) && !right.has(isType) {
		return f.testType(n, left, right)
	}
	then, otherwise = f.split(x, left, func(a *atom) (ifTrue, ifFalse *atom) {
		for _, b := range right {
			equal, decided := compare(a, b.atom)
			if equal || !decided {
				ifTrue = a
			}
			if !equal || !decided {
				ifFalse = a
			}
		}
		return ifTrue, ifFalse
	})
	if then != nil && x.is(opField) && x.kids[0].is(opIndex) && f.fieldOf(x).role == model.Type {
		then.vars[slotMatched] = right
	}
	if then != nil && right[0].form == formNil && left.has(func(a *atom) bool { return isStoredList(a) || a.isStored(classStruct) && !a.typ.kind }) {
		then.initial = true
	}
	return then, otherwise
}

func compare(a, b *atom) (equal, decided bool) {
	if a.form == formNil {
		a, b = b, a
	}
	if b.form == formNil {
		return a.form == formNil, slices.Contains([]form{formNil, formError, formConstant, formRecord, formFunc}, a.form)
	}
	if a.filled && isText(b) && b.text == "" {
		return false, true
	}
	return a.text == b.text, a.form == formConstant && b.form == formConstant
}

// testType compares a stored condition's Type, which is how all code looks one up.
func (f *frame) testType(n *node, stored, wanted value) (then, otherwise *state) {
	for _, a := range stored {
		if a.form == formStoredType {
			f.emit(Read, n, f.listOf(a.parts[0]).alone, wanted)
		}
	}
	then, otherwise = f.state, f.clone()
	then.vars[slotMatched], then.vars[slotExcluded] = wanted, nil
	otherwise.vars[slotMatched] = f.null.alone
	otherwise.vars[slotExcluded] = slices.Concat(otherwise.vars[slotExcluded], wanted)
	return then, otherwise
}
