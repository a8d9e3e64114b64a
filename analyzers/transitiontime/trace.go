package transitiontime

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// A trace is how a field's value came into a slot.
type trace struct {
	// writes holds the writes of the value, the latest first.
	writes []*symexec.Event
	// store is the latest write that changed what the slot holds.
	store *symexec.Event
}

func fieldOf(c symexec.Condition, field string) *symexec.Term {
	if field == ir.StatusField {
		return c.Status
	}
	return c.Time
}

// follow traces one field of a stored condition back through the path's writes.
func (o *outcome) follow(stored symexec.Condition, field string) (t trace) {
	want := fieldOf(stored, field)
	matches := func(c symexec.Condition) bool {
		return symexec.Same(fieldOf(c, field), want) && o.Equal(c.Type, stored.Type)
	}
	// An earlier set of the pass may have stored the same Status. Its time tells it apart.
	current := func(c symexec.Condition) bool { return matches(c) && symexec.Same(c.Time, stored.Time) }
	for e := range o.Trace() {
		if e.Kind != symexec.Write {
			continue
		}
		var puts, had bool
		switch name, owner := e.Addr.Field(); {
		case name == field && field == ir.StatusField && o.isAnother(o.At(e).Load(owner), stored):
			// Many conditions share a Status.
		case name == field:
			puts = symexec.Same(e.Value, want) || field == ir.TimeField && symexec.Same(e.Value, stored.TimeField)
			had = symexec.Same(e.Value, e.Other)
		case e.Value.Type().IsValue(ir.Condition):
			puts, had = matches(o.At(e).Condition(e.Value, e.Value.Type())), symexec.Same(e.Value, e.Other)
		case e.Value.Type() != nil && !e.Value.Type().Is(ir.Condition):
			puts, had = anyCondition(o.At(e), e.Value, matches), anyCondition(o.At(e), e.Other, current)
			if puts && t.precedesStore(e) && !anyCondition(o.At(e), e.Value, current) {
				return t
			}
		}
		if puts {
			t.writes = append(t.writes, e)
			if !had && (t.store == nil || !isStore(t.store) && isStore(e)) {
				t.store = e
			}
		}
	}
	if t.store == nil && len(t.writes) > 0 {
		t.store = t.writes[0]
	}
	return t
}

// precedesStore reports whether an earlier write is a store too, and is made by another statement of the entry function.
func (t trace) precedesStore(e *symexec.Event) bool {
	return t.store != nil && isStore(t.store) && isStore(e) && e.Place.Own() != t.store.Place.Own()
}

// isAnother reports whether a value is known to be no earlier version of the stored condition.
func (o *outcome) isAnother(value *symexec.Term, stored symexec.Condition) bool {
	if base := stored.Value.Base(); base.InList() {
		return !symexec.Same(value.Base(), base)
	}
	return value.Overrides(ir.TypeField) && o.Differ(value.Select(ir.TypeField), stored.Value.Select(ir.TypeField))
}

// isStore tells a write to an object or to its list from one to a variable or to a list that is being built.
func isStore(e *symexec.Event) bool {
	root := e.Addr.Root()
	if !root.IsCell() {
		return true
	}
	made := root.Place().Instr.Op
	return root.Type().Is(ir.Holder) && root.Type().Object && !root.Type().Elem.Pointer || made == ir.OpDeepCopy || made == ir.OpAppend
}

func anyCondition(s *symexec.State, holder *symexec.Term, match func(symexec.Condition) bool) bool {
	for _, list := range s.Lists(holder) {
		for _, c := range list.Conditions {
			if match(c) {
				return true
			}
		}
	}
	return false
}

// origin returns the first write of the value into a list or a field, which is where it was chosen.
func (t trace) origin(field string) *symexec.Place {
	for i := len(t.writes) - 1; i >= 0; i-- {
		if name, _ := t.writes[i].Addr.Field(); name == field {
			return t.writes[i].Place
		}
	}
	return nil
}

// stamp returns the last write of a time into its field.
func (t trace) stamp() ir.Site {
	for _, e := range t.writes {
		if name, _ := e.Addr.Field(); name == ir.TimeField {
			return e.Place.Site()
		}
	}
	return ir.Site{}
}

// build returns where a list that replaces the stored one was put together.
func (t trace) build() *symexec.Place {
	for i := len(t.writes) - 1; i >= 0; i-- {
		if element, _ := t.writes[i].Addr.Element(); element != nil {
			return t.writes[i].Place
		}
	}
	return nil
}

// place starts a fault at the write, in the entry function, that put the value in the slot.
func (t trace) place(f *check.Fault) bool {
	if t.store == nil {
		return false
	}
	f.At = t.store.Place.Own().Site()
	if put := t.build(); put != nil && put.Innermost() != put.Own() && put.Own() == t.store.Place.Own() {
		f.Setter = put
	}
	for _, e := range t.writes {
		f.Pass(e.Place)
	}
	return true
}

// wideTest returns the last test by which the path found a field other than Status to differ.
func (p *pair) wideTest() *symexec.Place {
	for e := range p.Trace() {
		if e.Kind != symexec.Test {
			continue
		}
		for _, t := range []*symexec.Term{e.Value, e.Other} {
			owner, field := t.Owner()
			if owner != nil && symexec.Same(owner, p.old.Value) && field != ir.TypeField && field != ir.StatusField && field != ir.TimeField {
				return e.Place
			}
		}
	}
	return nil
}

// undoing returns the earlier step of the same pass that took the old condition away or
// changed its Status, so that the last one sees a transition.
func (p *pair) undoing(store *symexec.Event) (check.Cause, *symexec.Event) {
	rewritten := false
	for e := range p.Trace() {
		if e.Kind == symexec.Save && e.MayStore(p.kind()) && e.Before(store) {
			break
		}
		if e.Kind != symexec.Write {
			continue
		}
		element, _ := e.Addr.Element()
		if rewritten = rewritten || element != nil; e.Place.Own() == store.Place.Own() && e.Place.Frame == store.Place.Frame {
			continue
		}
		switch name, _ := e.Addr.Field(); {
		case element != nil && name == ir.StatusField:
			if symexec.Same(e.Other, p.old.Status) && p.path.Differ(e.Value, e.Other) {
				return flipped, e
			}
		case element != nil && e.Value.Type().IsValue(ir.Condition):
			if symexec.Same(e.Other, p.old.Value) && p.path.Differ(p.Condition(e.Value, e.Value.Type()).Status, p.old.Status) {
				return flipped, e
			}
		case e.Value.Type().IsValue(ir.List) && e.Addr.Root().Type().Is(ir.Holder) && p.kind().Among(e.Addr.Root().Type().Kinds()) && e.Before(store):
			isOld := func(c symexec.Condition) bool { return symexec.Same(c.Value, p.old.Value) }
			isFlipped := func(c symexec.Condition) bool {
				return p.Equal(c.Type, p.old.Type) && p.path.Differ(c.Status, p.old.Status)
			}
			// An array that nothing has written since holds what is stored. If it seems not to, the trace is that of a joined path.
			kept := !rewritten && symexec.Same(p.At(e).Lists(e.Value)[0].Array, p.after.Array)
			// A status that is built in a variable flips nothing.
			if !kept && anyCondition(p.At(e), e.Value, isFlipped) && (isStore(e) || anyCondition(p.At(e), e.Other, isOld)) {
				return flipped, e
			}
			if anyCondition(p.At(e), e.Other, isOld) && !anyCondition(p.At(e), e.Value, isOld) {
				return removed, e
			}
		}
	}
	return "", nil
}

func (o *outcome) kind() ir.ObjectKind {
	if o.after.Path == nil {
		return ir.AnyKind
	}
	return o.after.Path.Kind
}
