package textflow

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// asText notes that an instruction makes a value part of a text. The first that does is where the user would edit.
func (b *body) asText(found origins, instr ssa.Instruction) origins {
	return found.edited(func(o *origin) {
		if o.at == nil || b.hazard == Unbounded && !o.Text.IsValid() {
			o.at = instr
		}
		if o.Cause == Collection || b.isSize(o.Path) {
			o.Source = cmp.Or(o.Source, b.site(posOf(instr)))
		}
		if !o.Text.IsValid() {
			b.becomeText(o, b.site(posOf(instr)), instr)
		}
	})
}

func (b *body) becomeText(o *origin, text token.Position, instr ssa.Instruction) {
	if o.Text = text; o.momentary() {
		b.guarded(o, instr, nil)
	}
}

func (b *body) asMessage(found origins, instr ssa.Instruction) origins {
	return b.asText(found, instr).edited(func(o *origin) { o.Message = cmp.Or(o.Message, b.site(posOf(instr))) })
}

// render returns the origins of the text that package fmt makes of the part of a value that has a type.
func (s *search) render(v ssa.Value, p path, typ types.Type, instr ssa.Instruction) origins {
	switch {
	case types.IsInterface(typ) || isMoment(typ):
		return s.trace(v, p, s.at(instr))
	case isBuffer(typ):
		return s.trace(v, p+written, s.at(instr))
	}
	for _, name := range []string{"Error", "String"} {
		found, _, _ := types.LookupFieldOrMethod(typ, false, nil, name)
		if method, ok := found.(*types.Func); ok && s.declared(method).readable() {
			to := s.declared(method).given(v)
			answer := s.ask(to, question{Exit: result}).edited(func(o *origin) { o.Path = p + o.Path })
			return s.substitute(answer, to, instr, s.at(instr))
		}
	}
	switch under := under(model.Deref(typ)).(type) {
	case *types.Slice:
		if !isText(under) && len(p) <= maxPathSteps*len(element) {
			return s.trace(v, p+spine, s.at(instr)).with(s.render(v, p+element, under.Elem(), instr)...)
		}
	case *types.Map:
		// Package fmt sorts the keys.
		if s.hazard == Unbounded {
			return s.trace(v, p+spine, s.at(instr))
		}
		return nil
	case *types.Struct:
		return nil
	}
	return s.trace(v, p, s.at(instr))
}

// operand returns the origins of a part of one of a call's operands. Those for a constant format are taken as its verbs print them.
func (s *search) operand(slots []ssa.Value, i int, p path, at point) (found origins) {
	operands := s.elements(slots[i])
	if p != element || i == 0 || constantText(slots[i-1]) == "" || len(operands) == 0 {
		return s.before(s.cellOf(slots[i], p), at)
	}
	segments := model.ParseFormat(constantText(slots[i-1]))
	for n, v := range operands {
		hidden := slices.ContainsFunc(segments, func(verb model.Segment) bool {
			cut := verb.Cut && s.hazard == Unbounded && !isSequence(unboxed(v).Type())
			return verb.Verb != 0 && verb.Operand == n && (verb.Verb == 'T' || verb.Verb == 'p' || cut)
		})
		if !hidden {
			found = found.with(s.trace(v, "", at)...)
		}
	}
	return found
}

// format returns the text that a function such as Sprintf, Join or Wrapf makes of its operands.
func (s *search) format(slots []ssa.Value, call ssa.CallInstruction) (found origins) {
	for i, v := range slots {
		rest, isSlice := under(v.Type()).(*types.Slice)
		if variadic := call.Common().Signature().Variadic() && i == len(slots)-1; variadic && isSlice && !isError(rest.Elem()) {
			found = found.with(s.operand(slots, i, element, s.at(call))...)
		} else {
			found = found.with(s.render(v, "", v.Type(), call)...)
		}
	}
	return s.asText(found.without(undone), call).grownBy(call)
}

func (s *search) concatenated(parts []ssa.Value, p path, call *ssa.Call) (found origins) {
	for _, part := range parts {
		found = found.with(s.trace(part, p, s.at(call))...)
	}
	if p.whole() {
		return found.grownBy(call)
	}
	return found
}

// elements returns the arguments that a variadic call has put into a slice.
func (b *body) elements(slice ssa.Value) (values []ssa.Value) {
	if array, ok := b.cellOf(slice, "").root.(*ssa.Alloc); ok && array.Comment == "varargs" {
		for _, e := range b.events[array] {
			if is[*ssa.Store](e.instr) {
				values = append(values, e.value)
			}
		}
	}
	return values
}
