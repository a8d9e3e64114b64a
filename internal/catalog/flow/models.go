package flow

import (
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// model applies a library model.
func (f *frame) model(n *node) value {
	given := f.evalEach(n.kids)
	args := given
	for len(args) < 3 {
		args = append(args, f.unknown.alone) // as when one call gives them all
	}
	switch b := model.Behaviour(n.slot); b {
	case model.SetsCondition:
		f.setConditions(args[0], args[1], n)
		f.changeLocalList(n, args[0], func(a *atom) *atom { return f.extended(a, a.typ, false, args[1].atoms()) })
	case model.RemovesCondition:
		f.emit(Remove, n, args[0], args[1])
		f.changeLocalList(n, args[0], func(a *atom) *atom { return f.without(a.alone, args[1])[0].atom })
	case model.FindsCondition:
		return f.find(n, args[0], args[1])
	case model.TestsCondition:
		f.find(n, args[0], args[1])
	case model.KeepsValue, model.KeepsElements, model.PointsTo, model.DeepCopies:
		if b != model.DeepCopies || len(given) != 2 {
			return args[0].mapped(f.copyOf)
		} else if into := n.kids[1]; into.is(opLocal) {
			f.assign(into, args[0].mapped(f.copyOf), n)
		} else {
			f.storeAt(args[1], args[0], n)
		}
	case model.Reflects:
		return only(args[0], func(a *atom) bool { return a.form == formStored && a.typ.kind })
	case model.FirstNonZero:
		return f.firstNonZero(given)
	case model.Formats:
		return f.text(n, given, sprintf)
	case model.MakesError, model.WrapsError, model.JoinsErrors:
		return f.wrap(b == model.MakesError, given[1:])
	case model.DescribesError:
		return f.phrase.alone
	case model.UnwrapsAs:
		return f.unwrap(n, args[0], args[1])
	case model.Searches:
		f.vars[slotMatched] = f.search(n, args[0], args[1])
	case model.Filters:
		return f.without(args[0], f.search(n, args[0], args[1]))
	case model.DeletesElement:
		return f.without(args[0], f.vars[slotMatched])
	case model.Concatenates:
		return f.collection(formBag, f.types.of(n.typ), f.entries(slices.Concat(given...)).atoms()...).alone
	case model.ListsValues:
		return f.atoms.intern(atomHead{form: formBag, typ: f.anyList}, f.entries(args[0]).mapped(entryValue).atoms()...).alone
	case model.SavesStatus:
		// Server-side apply removes what its sender set before and now leaves out.
		f.emit(Reset, n, args[2])
	case model.Configures:
		if len(given) == 0 {
			return f.zero(f.types.of(n.typ).goType).alone
		}
		return f.build(n, args[0], args[1])
	case model.ReflectsStatus:
		f.emit(Set, n, f.reflectedList(args[0]), args[1], args[2], nil)
	case model.ReflectsReason:
		f.emit(Set, n, f.reflectedList(args[1]), args[0], nil, args[2])
	case model.ReflectsRead:
		f.emit(Read, n, f.reflectedList(args[0]), args[1])
	}
	return nil
}

func (f *frame) changeLocalList(n *node, list value, change func(*atom) *atom) {
	f.update(n.kids[0], list, list.where(func(a *atom) bool { return isCollection(a) || a.form == formUnset }, change), n)
}

func (f *frame) find(n *node, list, wanted value) value {
	var found value
	for _, element := range f.entries(list) {
		if element.isStored(classCondition) {
			f.emit(Read, n, value{{f.listOf(element.atom), element.guard}}, wanted)
		}
		if t := typeOf(element.atom); t == nil || wanted.has(func(a *atom) bool { equal, decided := compare(t, a); return equal || !decided }) {
			found = found.with(element.atom, element.guard)
		}
	}
	return f.apart(f.withType(found, wanted).with(f.null, nil))
}

// search calls a predicate on a list's elements, and returns the types that it looks for.
func (f *frame) search(n *node, list, predicate value) (wanted value) {
	for _, a := range predicate {
		if a.form != formFunc || len(a.parts)+1 != len(a.fn.captured)+len(a.fn.params) {
			continue
		}
		for _, element := range f.entries(list) {
			s, _ := f.apply(a.fn, append(slices.Clip(a.parts), element.atom), n, a.guard)
			wanted = s.sought(wanted, a.guard)
		}
	}
	return wanted
}

func (f *frame) firstNonZero(args []value) (v value) {
	isZero := func(a *atom) bool { return a.form == formNil || a.form == formConstant && a.text == "" }
	for i, arg := range args {
		for _, a := range arg {
			if !isZero(a.atom) || i == len(args)-1 {
				v = v.with(a.atom, a.guard)
			}
		}
		if !arg.has(func(a *atom) bool { return isZero(a) || a.form != formConstant }) {
			break
		}
	}
	return v
}

// sprintf formats strings with the verbs %s and %v.
func sprintf(operands []string) (string, bool) {
	var text strings.Builder
	for _, s := range model.ParseFormat(operands[0]) {
		if s.Verb == 0 {
			text.WriteString(s.Text)
		} else if plain := (s.Verb == 's' || s.Verb == 'v') && !s.Padded && !s.Cut; plain && s.Operand+1 < len(operands) {
			text.WriteString(operands[s.Operand+1])
		} else {
			return "", false
		}
	}
	return text.String(), true
}

// wrap lets a wrapped error stand for its wrapper, so that the reason that it carries is found again.
func (f *frame) wrap(isNew bool, args []value) (v value) {
	for _, arg := range args {
		for _, a := range arg {
			switch {
			case a.form == formRecord:
				v = v.with(a.atom, a.guard)
			case isNew || a.form == formError:
				v = v.with(f.anError, a.guard)
			default:
				v = v.with(f.unknown, a.guard)
			}
		}
	}
	if len(v) == 0 && isNew {
		return f.anError.alone
	}
	return v
}

// unwrap is errors.As.
func (f *frame) unwrap(n *node, err, old value) value {
	if len(n.kids) < 2 || !n.kids[1].is(opLocal) {
		return nil
	}
	t := f.types.of(f.fn.vars[n.kids[1].slot].typ)
	var target, found value
	branch := f.newBranch()
	for _, a := range f.apart(err) {
		fits, other := f.decideIs(a.atom, t)
		if fits != nil {
			if a.form != formRecord {
				fits = f.opaque(t)
			}
			g := a.guard.and(arm(branch, 0))
			target, found = target.with(fits, g), found.with(f.yes, g)
		}
		if other != nil {
			g := a.guard.and(arm(branch, 1))
			target, found = target.with(f.oneOf(old), g), found.with(f.no, g)
		}
	}
	f.assign(n.kids[1], target, n)
	return found
}

// build is a With method of a condition's apply configuration, which both changes and returns its receiver.
func (f *frame) build(n *node, builder, v value) value {
	for _, field := range f.types.fieldsOf(f.types.of(n.typ)) {
		if field.role != model.Other && n.obj.Name() == "With"+field.Name() {
			built := f.storeField(builder.mapped(f.copyOf), field, v, n)
			target := n.kids[0]
			for target.is(opModel) && len(target.kids) > 0 {
				target = target.kids[0]
			}
			f.assign(target, built, n)
			return built
		}
	}
	return builder
}

// reflectedList finds the list of an object or a status, by the field names Status and Conditions.
func (f *frame) reflectedList(holder value) value {
	return holder.mapped(func(a *atom) *atom {
		for _, name := range []string{"Status", "Conditions"} {
			if a.form != formStored {
				break
			}
			_, path, _ := types.LookupFieldOrMethod(a.typ.goType, true, nil, name)
			for _, index := range path {
				if a.form == formStored && index < len(f.types.fieldsOf(a.typ)) {
					a = f.selectField(a, a.typ.fields[index])
				}
			}
		}
		if !isStoredList(a) {
			return f.unknown
		}
		return a
	})
}
