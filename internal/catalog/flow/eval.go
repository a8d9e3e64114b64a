package flow

import (
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// evalAll evaluates the right side of an assignment to count variables.
func (f *frame) evalAll(nodes []*node, count int) []value {
	var values []value
	switch n := nodes[0]; {
	case len(nodes) == count:
		values = f.evalEach(nodes)
	case n.is(opCall):
		values = f.call(n)
	case n.is(opAssert):
		values = []value{f.eval(n), f.truth(&node{op: opIs, typ: n.typ, kids: n.kids})}
	default:
		values = []value{f.eval(n)}
	}
	for len(values) < count {
		values = append(values, f.unknown.alone)
	}
	return values[:count]
}

// eval never returns an empty value, nor ends the state.
func (f *frame) eval(n *node) value {
	if n == nil {
		return f.unknown.alone
	}
	v := f.evalNode(n)
	f.spend(1 + len(v))
	return f.orUnknown(v)
}

func (s *solver) orUnknown(v value) value {
	if len(v) == 0 {
		return s.unknown.alone
	}
	return v
}

func (f *frame) evalNode(n *node) value {
	switch n.op {
	case opConstant:
		return f.constant(n.text, f.types.of(n.typ), f.site(n)).alone
	case opZero:
		return f.zero(n.typ).alone
	case opLocal:
		if v := f.valueIn(n.slot); len(v) > 0 {
			return f.identified(v)
		}
		return f.opaque(f.types.of(f.fn.vars[n.slot].typ)).alone
	case opGlobal:
		return f.global(n)
	case opField:
		field := f.fieldOf(n)
		return present(f.eval(n.kids[0])).mapped(func(a *atom) *atom { return f.selectField(a, field) })
	case opIndex:
		return f.index(n)
	case opDeref:
		return f.typed(f.eval(n.kids[0]), n.typ)
	case opConvert:
		return f.convert(f.eval(n.kids[0]), n.typ)
	case opAssert:
		return f.assert(f.eval(n.kids[0]), n)
	case opStruct:
		return f.structLiteral(n)
	case opList:
		return f.listLiteral(n)
	case opMake:
		return f.collection(formBag, f.types.of(n.typ)).alone
	case opAppend:
		return f.appendTo(n)
	case opConcat:
		return f.text(n, f.evalEach(n.kids), func(parts []string) (string, bool) { return strings.Join(parts, ""), true })
	case opFunc:
		return f.funcValue(n)
	case opClosure:
		return f.closure(f.fn.closures[n.slot])
	case opCall:
		if results := f.call(n); len(results) > 0 {
			return results[0]
		}
	case opModel:
		return f.model(n)
	case opNot, opAnd, opOr, opEqual, opFailed, opEmpty, opIs:
		return f.truth(n)
	case opDeleting:
		return value{{atom: f.whileDeleting(f.yes)}, {atom: f.zero(n.typ)}}
	case opOpaque:
		f.escape(n, f.evalEach(n.kids))
		for _, operand := range n.kids {
			f.forget(operand, isCondition)
		}
		return f.opaque(f.types.of(n.typ)).alone
	}
	return nil
}

// forget makes a variable unknown if n is its address, which has gone to code that is not followed.
func (f *frame) forget(n *node, spared func(*atom) bool) {
	if isAddress(n) && !f.vars[n.slot].has(spared) {
		f.setLocal(n.slot, f.unknown.alone)
	}
}

func isCondition(a *atom) bool { return a.typ.is(classCondition) || a.typ.is(classList) }

func (f *frame) evalEach(nodes []*node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = f.eval(n)
	}
	return values
}

func (s *solver) constant(text string, t *typ, at site) *atom {
	if t.is(classBool) && t.name == "" {
		if text == s.yes.text {
			return s.yes
		}
		return s.no
	}
	return s.atoms.intern(atomHead{form: formConstant, typ: t, text: text, site: at})
}

// opaque returns the atom for a value of which only the type is known.
func (s *solver) opaque(t *typ) *atom {
	if t == nil {
		return s.unknown
	}
	if t.opaque == nil {
		switch {
		case t.class == classCondition || t.class == classList:
			t.opaque = s.stored(t, nil, "")
		case t.kind || t.class == classStruct && s.types.holds(t):
			t.opaque = s.stored(t, t, "")
		case t.class == classInterface || t.name == "" && t.elem == nil:
			t.opaque = s.unknown
		default:
			t.opaque = s.atoms.intern(atomHead{form: formUnknown, typ: t})
		}
	}
	return t.opaque
}

func (s *solver) zero(goType types.Type) *atom {
	t := s.types.of(goType)
	switch {
	case t == nil || model.IsPointer(goType) || t.class == classFunc || t.class == classInterface && !model.IsTypeParam(goType):
		return s.null
	case t.class == classText:
		return s.constant("", t, site{})
	case t.class == classBool:
		return s.no
	case t.elem != nil:
		return s.collection(formSequence, t)
	case t.class == classCondition:
		return s.atoms.intern(atomHead{form: formRecord, typ: t}, nil, nil, nil)
	case t.class == classStruct && s.types.tracks(t):
		return s.atoms.intern(atomHead{form: formRecord, typ: t}, make([]*atom, len(s.types.fieldsOf(t)))...)
	}
	return s.opaque(t)
}

// typed gives the static type to what has none.
func (s *solver) typed(v value, goType types.Type) value {
	return v.where(func(a *atom) bool { return a == s.unknown }, func(*atom) *atom { return s.opaque(s.types.of(goType)) })
}

func (f *frame) convert(v value, goType types.Type) value {
	t := f.types.of(goType)
	return v.mapped(func(a *atom) *atom {
		switch {
		case t.class == classInterface || a.form == formNil || a.form == formGiven || a.form == formStoredType:
			return a
		case a.isVague() || a.form == formConstant && a.typ.class != t.class || isCollection(a) && t.elem == nil:
			return f.opaque(t)
		}
		head := a.atomHead
		head.typ = t
		return f.atoms.intern(head, a.parts...)
	})
}

func (f *frame) assert(v value, n *node) (out value) {
	t := f.types.of(n.typ)
	for _, a := range v {
		if fits, _ := f.decideIs(a.atom, t); fits != nil && (a.isVague() || a.form == formError) && a.form != formGiven && t.class != classInterface {
			out = out.with(f.opaque(t), a.guard)
		} else if fits != nil {
			out = out.with(fits, a.guard)
		}
	}
	if len(out) == 0 {
		return f.opaque(t).alone
	}
	return out
}

// text computes a string from operands that are all constant.
func (f *frame) text(n *node, operands []value, compute func([]string) (string, bool)) (out value) {
	for _, c := range f.combine(maxAlternatives, operands...) {
		result, parts := f.unknown, make([]string, 0, len(c.atoms))
		for _, a := range c.atoms {
			if a.form == formGiven {
				result = a
			} else if a.form == formConstant && a.typ.class == classText {
				parts = append(parts, a.text)
			}
		}
		if len(parts) == len(c.atoms) {
			if text, ok := compute(parts); ok && len(text) <= maxConstant && !strings.Contains(text, " ") && f.computed[n] < maxParts {
				known := len(f.atoms)
				result = f.constant(text, f.types.of(types.Typ[types.String]), f.site(n))
				f.computed[n] += len(f.atoms) - known
			}
		}
		out = out.with(result, c.guard)
	}
	return out
}

func (f *frame) global(n *node) value {
	d := f.declOf(n.obj)
	t := f.types.of(n.obj.Type())
	if d == nil || !f.types.tracks(t) {
		return f.opaque(t).alone
	}
	var v value
	initialiser, _ := f.summarise(d.main, nil, f.summary)
	for _, outcome := range initialiser.outcomes {
		a := outcome[0]
		if a.form == formConstant {
			a = f.constant(a.text, a.typ, f.site(n))
		}
		v = v.with(a, nil)
	}
	if f.reassigned[d] {
		v = v.with(f.opaque(t), nil)
	}
	return f.typed(v, n.obj.Type())
}

func (f *frame) fieldOf(n *node) *field { return f.types.fieldsOf(f.types.of(n.typ))[n.slot] }

func partOf(role model.Role) int { return slices.Index(conditionRoles, role) }

// isInner reports whether a field is the condition that another one embeds.
func isInner(field *field) bool {
	return field.owner.class == classCondition && field.Embedded() && field.typ.class == classCondition
}

func (f *frame) selectField(a *atom, field *field) *atom {
	f.peeked = f.peeked || isAnonymous(a) && field.role != model.Type && !isInner(field)
	switch {
	case isInner(field):
		return a
	case a.form == formNil || a.form == formUnset && a.typ == nil:
		return f.unset
	case a.form == formGiven && f.types.tracks(field.typ):
		return a
	case a.form == formRecord && a.typ.class == classCondition:
		if field.role != model.Other {
			return f.orZero(a.parts[partOf(field.role)], field)
		}
	case a.form == formRecord && field.index < len(a.parts) && f.types.records(field):
		return f.orZero(a.parts[field.index], field)
	case field.role == model.Type && a.isStored(classCondition):
		return f.atoms.intern(atomHead{form: formStoredType}, a)
	case field.role != model.Other && isAnonymous(a):
		return f.atoms.intern(atomHead{form: formUnknown, typ: field.typ}, f.listOf(a))
	case field.role == model.Reason && a.isStored(classCondition):
		return f.atoms.intern(atomHead{form: formUnknown, typ: field.typ}, f.listOf(a), a.parts[0])
	case f.types.leadsToList(field):
		if a.form != formStored || a.root == nil {
			a = f.opaque(field.owner)
		}
		if a.root != nil && len(a.text) < maxPath {
			return f.stored(field.typ, a.root, joinPath(a.text, field.path))
		}
	default:
		if c := f.cellOf(field); c != nil {
			return f.load(c)
		}
	}
	return f.opaque(field.typ)
}

func (f *frame) orZero(a *atom, field *field) *atom {
	if a != nil {
		return a
	}
	if field.role != model.Other {
		return f.constant("", field.typ, site{})
	}
	return f.zero(field.Type())
}

func (s *solver) stored(t, root *typ, path string) *atom {
	head := atomHead{form: formStored, typ: t, root: root, text: path}
	if t.class == classCondition {
		return s.atoms.intern(head, nil, nil)
	}
	return s.atoms.intern(head)
}

func (f *frame) structLiteral(n *node) value {
	t := f.types.of(n.typ)
	fields := f.types.fieldsOf(t)
	v := f.zero(t.goType).alone
	if t.class == classStruct && !t.kind && f.types.holds(t) {
		f.emit(Reset, n, v)
	}
	for _, entry := range n.kids {
		v = f.storeField(v, fields[entry.slot], f.eval(entry.kids[0]), n)
	}
	for _, a := range v {
		if a.form == formRecord && t.class == classCondition && a.parts[partType] != nil {
			f.summary.made = appendNew(f.summary.made, a.parts[partType])
		}
	}
	return v
}
