package symexec

import (
	"cmp"

	"example.com/condlint/internal/ir"
)

// value returns what stands, on the joint path, for a value of the first path and one of the second.
func (j *joiner) value(a, b *Term) *Term {
	typ, fits := firstType(a, b), a.leaves()+b.leaves() <= maxLeaves
	switch {
	case a.hash == b.hash:
		return a
	case a.kind == tuple && b.kind == tuple && typ == nil && len(a.parts) == len(b.parts):
		parts := make([]*Term, len(a.parts))
		for i := range parts {
			parts[i] = j.value(a.parts[i], b.parts[i])
		}
		return compound(tuple, "", parts...)
	case typ.IsValue(ir.List) && j.alike(a, b):
		if viewOf(a).n != viewOf(b).n {
			j.made |= resized
		}
		return j.keep(a)
	case j.goesWithList(a, b, typ):
		return j.keep(a)
	case Same(a.Base(), b.Base()):
		return j.fields(a, b)
	case typ.IsValue(ir.Holder) && j.alike(a, b), typ == nil && j.inObject && (a.isUnreadCopy() || b.isUnreadCopy()):
		return j.keep(a)
	case typ != nil && !fits:
		j.made |= narrowed
		return j.keep(a)
	case a.kind == choice && (j.steered == nil || !fits || j.second.pass.steps > maxExactSteps) && a.offers(b):
		// The older choice has the value already, though it gives it under other tests. Two such may never give both at once,
		// but a new choice for each would soon outgrow maxLeaves in a long pass.
		j.steered = steer(cmp.Or(j.steered, j.second.history), a, b)
		return a
	case typ == nil && (!fits || !j.isWorthAChoice(a, b)):
		return j.unknown(a, b)
	}
	if j.made |= chosen; !a.IsZero() && !b.IsZero() && (typ.IsPointer(ir.Holder) || typ.IsPointer(ir.List)) {
		j.made |= repointed
	}
	return either(j.join, a, b)
}

// isUnreadCopy reports whether a term is the copy of a slice of records that no instruction has read, and so given its type.
func (t *Term) isUnreadCopy() bool { return t.kind == sliceKind && len(t.parts) > 0 }

// goesWithList reports whether a value is a length of, or a pointer to or into, a list that the witness gives.
func (j *joiner) goesWithList(a, b *Term, typ *ir.Type) bool {
	switch {
	case typ.IsPointer(ir.Holder):
		return !typ.Object && j.inObject
	case typ.IsPointer(ir.Condition):
		bothBuilt, bothElements := a.kind == allocated && b.kind == allocated, a.kind == address && b.kind == address
		return j.witnessed && !bothBuilt || j.did(keptFirst) && bothElements
	}
	return j.did(resized) && a.isCount() && b.isCount() && max(a.n, b.n) > 0
}

// isWorthAChoice reports whether two values that hold no conditions may yet go into one, or tell what the path has found of one.
func (j *joiner) isWorthAChoice(a, b *Term) bool {
	verdicts := a.isVerdict() && b.isVerdict() && (j.detailed || a.testsConditions() || b.testsConditions())
	// The length of a list, or an index into it, is about to be tested.
	measures := j.onConditions && a.isCount() && b.isCount()
	return verdicts || measures || a.mayBeChosen() || b.mayBeChosen()
}

func (j *joiner) keep(first *Term) *Term {
	j.made |= keptFirst
	return first
}

// fields joins two versions of one struct.
func (j *joiner) fields(a, b *Term) *Term {
	var joint []field
	for _, fields := range [...][]field{a.fields, b.fields} {
		for _, f := range fields {
			if first, second := a.get(f.name), b.get(f.name); first.hash != second.hash && !hasField(joint, f.name) {
				if value := j.value(first, second); value != first {
					joint = append(joint, field{f.name, value})
				}
			}
		}
	}
	if joint == nil {
		return a.mark(b.typ)
	}
	return a.withAll(joint...).mark(b.typ)
}

func (t *Term) mayBeEmpty() bool {
	return t.kind == sliceKind && viewOf(t).n == 0 || t.kind == allocated && t.place != nil && t.place.Instr.Op == ir.OpMakeMap
}

func (t *Term) isName() bool { return t.kind == constant && t.n == 0 && t != trueTerm }

// alike reports whether the witness's list, or what holds one, may stand for the other path's.
func (j *joiner) alike(a, b *Term) bool {
	same := j.first.memory.outlineOf(a) == j.second.memory.outlineOf(b)
	if !same && j.inObject {
		j.made |= narrowed
	}
	return same || j.inObject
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

// offers reports whether a choice has all the values of another term.
func (t *Term) offers(values *Term) bool {
	return values.eachAlternative(func(value *Term) bool {
		return !t.eachAlternative(func(own *Term) bool { return !Same(own, value) })
	})
}

// steer extends a history by the sides on which a choice gives the values that it offers.
func steer(h *history, offer, values *Term) *history {
	take := func(t *Term, side int8) *history { return h.then(history{join: t.join, side: side}) }
	switch {
	case Same(offer, values):
		return h
	case values.kind == choice:
		return mergeHistories(steer(take(values, 0), offer, values.parts[0]), steer(take(values, 1), offer, values.parts[1]), nil)
	case offer.parts[0].offers(values):
		return steer(take(offer, 0), offer.parts[0], values)
	}
	return steer(take(offer, 1), offer.parts[1], values)
}

// unknown stands for two values. A test of it goes both ways, and the join keeps the two for Recheck.
func (j *joiner) unknown(a, b *Term) *Term {
	traits := inexact | (a.traits|b.traits)&(OpaqueResult|OpaqueTypeTest|Proxy)
	if j.onConditions || a.mayBeChosen() || b.mayBeChosen() {
		traits |= OpaqueResult
	}
	// An unknown slice or map that is not nil counts as not empty either.
	if j.first.Differ(a, Zero) && j.second.Differ(b, Zero) && !a.mayBeEmpty() && !b.mayBeEmpty() {
		traits |= nonZero
	}
	t := newTerm(symbol, traits, mix(mix(a.hash, b.hash), uint64(j.join.id)))
	if t.join, t.place = j.join, j.first.pass.at; j.join.forgotten == nil {
		j.join.forgotten = map[uint64][2]*Term{}
	}
	j.join.forgotten[t.hash] = [2]*Term{a, b}
	return t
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
	case typ.IsValue(ir.List) && !typ.Lists[0].Map && j.first.memory.outlineOfArray(a, typ) == j.second.memory.outlineOfArray(b, typ):
		return j.keep(a)
	case typ.IsPointer(ir.Holder) && typ.Object && !typ.Elem.Pointer && !Same(a.Base(), b.Base()):
		// One path has fetched the object again. What is saved is the witness's, so this must be too.
		return j.keep(a)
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
		regs[r] = j.value(t, b.regs[r])
	}
	return suspend(regs, j.callers(a.caller, b.caller))
}
