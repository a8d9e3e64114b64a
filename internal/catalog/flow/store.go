package flow

import (
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

func (f *frame) setLocal(slot int32, v value) {
	delete(f.picks, slot)
	f.vars[slot] = f.orUnknown(f.widen(f.typed(v, f.fn.vars[slot].typ)))
}

// assign stores v in target. What is held by value is changed by storing a changed copy in the variable that it came from.
func (f *frame) assign(target *node, v value, at *node) {
	if target == nil {
		return
	}
	switch target.op {
	case opLocal:
		f.setLocal(target.slot, v)
	case opConvert:
		f.assign(target.kids[0], v, at)
	case opDeref:
		old := f.eval(target.kids[0])
		if f.storeAt(old, v, at); old.has(isLocal) {
			f.assign(target.kids[0], v, at)
		}
	case opField:
		base, field := f.eval(target.kids[0]), f.fieldOf(target)
		if field.role != model.Other && (field.role == model.Type || f.isCopy(target.kids[0])) {
			base = base.mapped(f.copyOf)
		}
		if !f.isCopy(target.kids[0]) {
			f.noteAliased(base, field, v)
		}
		f.update(target.kids[0], base, f.storeField(base, field, v, at), at)
	case opIndex:
		base, key := f.eval(target.kids[0]), f.eval(target.kids[1])
		f.storeAt(f.entries(only(base, isShared)), v, at)
		f.update(target.kids[0], base, base.mapped(func(a *atom) *atom {
			switch {
			case !isCollection(a) && a.form != formUnset || a.typ == nil || a.typ.elem == nil:
				return a
			case isMap(a.typ):
				return f.extended(a, a.typ, false, f.pairs(key, v, a.typ))
			case hasElement(a, target):
				parts := slices.Clone(a.parts)
				parts[target.slot-1] = f.oneOf(f.elementOf(a.typ, v))
				return f.atoms.intern(a.atomHead, parts...)
			}
			return f.extended(f.withoutMatch(a), a.typ, false, f.elementOf(a.typ, v).atoms())
		}), at)
	}
}

func isMap(t *typ) bool {
	_, ok := t.goType.Underlying().(*types.Map)
	return ok
}

func isShared(a *atom) bool { return a.form == formStored }

func isLocal(a *atom) bool { return !isShared(a) }

func only(v value, match func(*atom) bool) value {
	return v.without(func(a alternative) bool { return !match(a.atom) })
}

func (f *frame) update(target *node, old, changed value, at *node) {
	if !changed.same(old) {
		f.assign(target, changed, at)
	}
}

// isCopy reports whether n is a variable that holds a struct by value.
func (f *frame) isCopy(n *node) bool {
	return n.is(opLocal) && f.fn.vars[n.slot].typ != nil && !model.IsPointer(f.fn.vars[n.slot].typ)
}

// copyOf turns a stored condition into a record.
func (f *frame) copyOf(a *atom) *atom {
	if !a.isStored(classCondition) {
		return a
	}
	return f.atoms.intern(atomHead{form: formRecord, typ: a.typ}, f.atoms.intern(atomHead{form: formStoredType}, a), f.unknown, f.unknown)
}

// storeField returns base with v in a field, and emits the effects on what is stored.
func (f *frame) storeField(base value, field *field, v value, at *node) value {
	v = f.typed(v, field.Type())
	part := field.index
	switch {
	case isInner(field):
		return v
	case field.role != model.Other:
		part, v = partOf(field.role), present(v)
		f.editStored(base, part, v, at)
	case f.types.leadsToList(field):
		f.storeAt(base.mapped(func(a *atom) *atom { return f.selectField(a, field) }), v, at)
		return base
	case field.owner.class == classCondition || !f.types.follows(field):
		return base
	}
	if c := f.cellOf(field); c != nil {
		f.storeInCell(c, v)
	}
	if !base.has(isRecord) || field.role == model.Other && !f.types.records(field) {
		return base
	}
	if !f.types.describes(field.owner) || !f.isChoice(v) && field.typ.class != classBool {
		v = value{{atom: f.oneOf(v)}}
	}
	var out value
	for _, c := range f.combine(maxAlternatives, base, v) {
		for _, a := range valueOf(c.atoms[0]) {
			if a.form == formRecord && part < len(a.parts) {
				parts := slices.Clone(a.parts)
				parts[part] = c.atoms[1]
				a.atom = f.atoms.intern(a.atomHead, parts...)
			}
			out = out.with(a.atom, c.guard)
		}
	}
	return out
}

// storeAt overwrites what is stored: a condition, a list, or something that holds one.
func (f *frame) storeAt(targets, v value, at *node) {
	for _, target := range targets {
		source := v.under(target.guard)
		switch {
		case target.form != formStored:
		case target.typ.class == classCondition:
			f.setConditions(f.listOf(target.atom).alone, source, at)
		case target.typ.class == classList:
			f.storeList(target.atom, source, at)
		case target.typ.class == classCollection:
			f.storeAt(f.entries(target.alone), f.entries(source).mapped(entryValue), at)
		default:
			for _, a := range source {
				if a.form == formStored && a.root != nil && !a.root.kind && a.root != target.root {
					f.record(effect{op: bind, list: target.atom, parts: [3]*atom{a.atom}})
				}
			}
		}
	}
}

// sameInAnyVersion reports whether two lists are one, or one converted to another version of its kind.
func sameInAnyVersion(a, b *atom) bool {
	return a.text == b.text && (a.root == b.root || a.root != nil && b.root != nil && a.root.shortName() == b.root.shortName())
}

func (f *frame) storeList(target *atom, v value, at *node) {
	if v.has(func(a *atom) bool { return a.form == formGiven }) {
		return
	}
	elements := f.entries(v).mapped(entryValue)
	f.setConditions(target.alone, elements, at)
	keeps := false
	for _, element := range elements {
		if element.form != formStored {
			continue
		}
		keeps = true
		lost := element.parts[1]
		replaces := func(a *atom) bool { return sameText(typeOf(a), lost) || lost == f.unknown && isRecord(a) }
		if lost != nil && !elements.has(replaces) {
			f.emit(Remove, at, target.alone, valueOf(lost))
		}
	}
	if !keeps {
		f.emit(Reset, at, target.alone)
	}
}

func sameText(a, b *atom) bool {
	return a != nil && (a == b || a.form == formConstant && b.form == formConstant && a.text == b.text)
}

// typeOf returns the Type of a condition, or nil.
func typeOf(condition *atom) *atom {
	if !condition.typ.is(classCondition) || len(condition.parts) == 0 {
		return nil
	}
	if t := condition.parts[0]; t == nil || t.form != formStoredType {
		return t
	}
	return condition.parts[0].parts[0].parts[0]
}

// setConditions emits the sets of conditions in lists.
func (f *frame) setConditions(lists, conditions value, at *node) {
	for _, list := range lists {
		for _, c := range conditions.under(list.guard) {
			origin, parts := c.atom, []value{f.unknown.alone, f.unknown.alone, f.unknown.alone}
			if c.form == formRecord && c.typ.class == classCondition {
				for i, part := range c.parts {
					if parts[i] = f.empty.alone; part != nil {
						parts[i] = valueOf(part)
					}
				}
				if parts[partType][0].form == formStoredType && parts[partStatus][0].isVague() && parts[partReason][0].isVague() {
					origin = parts[partType][0].parts[0]
				}
			}
			switch {
			case c.form == formNil || c.form == formGiven || c.form == formUnset:
				continue
			case origin.form != formStored:
			case sameInAnyVersion(origin, list.atom) || origin.root != nil && list.form == formStored && f.sameList(origin, list.atom):
				continue
			case origin.root != nil && !origin.root.kind:
				f.record(effect{op: bind, list: list.atom, parts: [3]*atom{origin}})
				continue
			default:
				parts[partType] = f.atoms.intern(atomHead{form: formStoredType}, origin).alone
			}
			f.emit(Set, at, list.alone, parts...)
		}
	}
}

// sameList reports whether a list in a status of no known owner may be the one that a condition was taken from.
func (f *frame) sameList(origin, list *atom) (same bool) {
	if list.root != nil && !list.root.kind {
		f.types.paths(origin.root, "", func(t *typ, path string) {
			same = same || t == list.root && joinPath(path, list.text) == origin.text
		})
	}
	return same
}
