package textflow

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// asText notes that an instruction makes a value part of a text. The first that does is where the user would edit.
func (b *body) asText(found origins, f facet, instr ssa.Instruction) origins {
	return found.edited(func(o *origin) {
		if o.at == nil || f == long && !o.Text.known() {
			o.at = instr
		}
		if f == long && (o.Cause == Collection || o.Facet == many) {
			o.Source = cmp.Or(o.Source, b.site(posOf(instr)))
		}
		if !o.Text.known() {
			b.becomeText(o, b.site(posOf(instr)), instr)
		}
	})
}

func (b *body) becomeText(o *origin, text site, instr ssa.Instruction) {
	if o.Text = text; o.momentary() {
		b.guarded(o, instr, nil)
	}
}

func (b *body) asMessage(found origins, f facet, instr ssa.Instruction) origins {
	return b.asText(found, f, instr).edited(func(o *origin) { o.Message = cmp.Or(o.Message, b.site(posOf(instr))) })
}

// render returns the origins of the text that package fmt makes of the part of a value that has a type.
func (s *search) render(v ssa.Value, p path, typ types.Type, f facet, instr ssa.Instruction) origins {
	trace := func(step path, f facet) origins { return s.trace(v, p+step, f, pointOf(instr)) }
	switch {
	case types.IsInterface(typ) || isMoment(typ):
		return trace("", f)
	case isBuffer(typ):
		return trace(written, f)
	}
	for _, name := range []string{"Error", "String"} {
		found, _, _ := types.LookupFieldOrMethod(typ, false, nil, name)
		if method, ok := found.(*types.Func); ok && s.isReadable(callee{fn: method.Origin()}) {
			to := callee{fn: method.Origin(), slots: []ssa.Value{v}}
			answer := s.ask(to, question{result, 0, "", f}).edited(func(o *origin) { o.Path = p + o.Path })
			return s.substitute(answer, to, instr, pointOf(instr))
		}
	}
	switch under := under(model.Deref(typ)).(type) {
	case *types.Slice:
		if isText(under) {
			break
		}
		elements := s.render(v, p+element, under.Elem(), f, instr)
		if len(p) > maxPathSteps*len(element) {
			return elements
		}
		return trace("", map[facet]facet{varies: order, long: many}[f]).with(elements...)
	case *types.Map:
		// Package fmt sorts the keys.
		if f == long {
			return trace("", many)
		}
		return nil
	case *types.Struct:
		return nil
	}
	return trace("", f)
}

// operand returns the origins of a part of one of a call's operands. Those for a constant format are taken as its verbs print them.
func (s *search) operand(slots []ssa.Value, i int, p path, f facet, call ssa.Instruction, at point) (found origins) {
	var format string
	if i > 0 && slots[i-1] != nil {
		format, _ = constantText(slots[i-1])
	}
	operands := s.elements(slots[i])
	if p != element || !f.ofContent() || format == "" || len(operands) == 0 {
		return s.before(s.cellOf(slots[i], p, f), at)
	}
	segments := model.ParseFormat(format)
	for n, v := range operands {
		hidden := slices.ContainsFunc(segments, func(verb model.Segment) bool {
			cut := verb.Cut && f == long && !isSequence(unboxed(v).Type())
			return verb.Verb != 0 && verb.Operand == n && (verb.Verb == 'T' || verb.Verb == 'p' || cut)
		})
		if !hidden {
			found = found.with(s.trace(v, "", f, at)...)
		}
	}
	return found
}

// format returns the text that a function such as Sprintf, Join or Wrapf makes of its operands.
func (s *search) format(slots []ssa.Value, f facet, call ssa.CallInstruction) (found origins) {
	for i, v := range slots {
		rest, isSlice := under(v.Type()).(*types.Slice)
		if variadic := call.Common().Signature().Variadic() && i == len(slots)-1; variadic && isSlice && !isError(rest.Elem()) {
			found = found.with(s.operand(slots, i, element, f, call, pointOf(call))...)
		} else {
			found = found.with(s.render(v, "", v.Type(), f, call)...)
		}
	}
	return s.asText(found.without(undone), f, call).grownBy(call)
}

// elements returns the arguments that a variadic call has put into a slice.
func (b *body) elements(slice ssa.Value) (values []ssa.Value) {
	b.index()
	root, _ := b.place(slice)
	if array, ok := root.(*ssa.Alloc); ok && array.Comment == "varargs" {
		for _, e := range b.events[root] {
			if store, ok := e.instr.(*ssa.Store); ok {
				values = append(values, store.Val)
			}
		}
	}
	return values
}
