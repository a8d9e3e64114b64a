package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// minSetterSteps is the cost from which a plain setter is not worth running again.
const minSetterSteps = 150

// plainList returns the list that a call sets the tracked type in, if the callee is a plain setter that need not be followed.
// A light function follows it all the same, and so does the first call of a dependency's faulty one, which is named there.
func (x *operation) plainList(s *State, callee *ir.Func, args []*Term) (list *ir.Path) {
	setter := callee.Summary.Setter
	if setter == nil || callee.Summary.Steps < minSetterSteps || x.Entry.Light() || len(args) < len(callee.Params) || args[setter.Holder].typ == nil ||
		callee.Traits.Has(ir.Dependency) && len(callee.Summary.Faults) > 0 && !x.Entered[callee.Name] {
		return nil
	}
	holder, ref := args[setter.Holder], &callee.Summary.Types[0]
	if typ := x.typeFor(s, ref, args); typ.IsZero() || isElementType(typ) || !s.tracks(typ, ref.Shape) {
		return nil
	}
	for i := range holder.typ.Lists {
		if path := &holder.typ.Lists[i]; path.Shape.Name == ref.Shape && !path.InRecord() {
			if list != nil || s.memory.locate(holder, path.Steps) == nil {
				return nil
			}
			list = path
		}
	}
	return list
}

// set does what a plain setter does: it adds the condition, or replaces the one of its type and keeps the time unless Status changes.
func (x *operation) set(s *State, callee *ir.Func, args []*Term) {
	setter, path := callee.Summary.Setter, x.plainList(s, callee, args)
	typ, c := path.List(), args[setter.Condition]
	if callee.Params[setter.Condition].Type.Pointer {
		c = s.memory.load(c)
	}
	addr := s.memory.locate(args[setter.Holder], path.Steps)
	list := s.memory.load(addr).markList(path)
	if setter.Observes {
		c = c.with(ir.GenerationField, x.make(symbol, 0))
	}
	stamped := c.with(ir.TimeField, x.make(clock, 0)).mark(typ.Elem)
	x.settle(s, list, func(s *State, v view) {
		values := v.values(s.memory)
		at := slices.IndexFunc(values, func(old *Term) bool { return !old.isRest() && !s.Differ(old.get(ir.TypeField), c.get(ir.TypeField)) })
		if at < 0 {
			grown := x.newSlice(&s.memory, append(values, stamped), typ).term(typ)
			grown.place, grown.shorter = x.Place, list
			x.write(s, addr, grown)
			x.yield(s, x.make(symbol, 0))
			return
		}
		old := values[at]
		if !s.Equal(old.get(ir.TypeField), c.get(ir.TypeField)) {
			s.assume(constraint{a: old.get(ir.TypeField), b: c.get(ir.TypeField), equal: true, precious: true})
		}
		s.decide(equality(old.get(ir.StatusField), c.get(ir.StatusField), true), x.Place, func(s *State, same bool) {
			updated := old
			for _, field := range [...]string{ir.StatusField, ir.ReasonField, ir.MessageField, ir.GenerationField} {
				updated = updated.with(field, c.get(field))
			}
			if !same {
				updated = updated.with(ir.TimeField, stamped.get(ir.TimeField))
			}
			x.write(s, v.element(at), updated)
			x.yield(s, x.make(symbol, 0))
		})
	})
}
