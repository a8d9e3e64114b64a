package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// value returns what stands, on the joint path, for a value of the first path and one of the second.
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
		if guards := j.exact && j.decided(a, b); !measures && !guards {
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
