package outcomes

import (
	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
)

// A trace is how a field's value came into a slot.
type trace struct {
	// writes holds the writes of the value, the latest first.
	writes []*machine.Event
	// store is the latest write that changed what the slot holds.
	store *machine.Event
}

func fieldOf(c machine.Condition, field string) *machine.Term {
	if field == code.StatusField {
		return c.Status
	}
	return c.Time
}

// follow traces one field of a stored condition back through the path's writes.
func (o *outcome) follow(stored machine.Condition, field string) (t trace) {
	want := fieldOf(stored, field)
	matches := func(c machine.Condition) bool {
		return machine.Same(fieldOf(c, field), want) && o.Equal(c.Type, stored.Type)
	}
	for e := range o.Trail() {
		if e.Kind != machine.Write {
			continue
		}
		var puts, had bool
		switch name, owner := e.Addr.Field(); {
		case name == field && field == code.StatusField && o.isAnother(o.At(e).Load(owner), stored):
			// Many conditions share a Status.
		case name == field:
			puts = machine.Same(e.Value, want) || field == code.TimeField && machine.Same(e.Value, stored.TimeField)
			had = machine.Same(e.Value, e.Other)
		case e.Value.Type().IsValue(code.Condition):
			puts, had = matches(o.At(e).Condition(e.Value, e.Value.Type())), machine.Same(e.Value, e.Other)
		case e.Value.Type() != nil && !e.Value.Type().Is(code.Condition):
			puts, had = anyCondition(o.At(e), e.Value, matches), anyCondition(o.At(e), e.Other, matches)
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

// isAnother reports whether a value is known to be no earlier version of the stored condition.
func (o *outcome) isAnother(value *machine.Term, stored machine.Condition) bool {
	if base := stored.Value.Base(); base.InList() {
		return !machine.Same(value.Base(), base)
	}
	return value.Overrides(code.TypeField) && o.Differ(value.Select(code.TypeField), stored.Value.Select(code.TypeField))
}

// isStore tells a write to an object or to its list from one to a variable or to a list that is being built.
func isStore(e *machine.Event) bool {
	root := e.Addr.Root()
	if !root.IsCell() {
		return true
	}
	made := root.Place().Instr.Op
	return root.Type().Is(code.Holder) && root.Type().Object && !root.Type().Elem.Pointer || made == code.OpDeepCopy || made == code.OpAppend
}

func anyCondition(s *machine.State, holder *machine.Term, match func(machine.Condition) bool) bool {
	for _, list := range s.Lists(holder) {
		for _, c := range list.Conditions {
			if match(c) {
				return true
			}
		}
	}
	return false
}

func (p *pair) lastWrite(field string) *machine.Place {
	if t := p.follow(p.stored, field); t.store != nil {
		return t.store.Place
	}
	return nil
}

// origin returns the first write of the value into a list or a field, which is where it was chosen.
func (t trace) origin(field string) *machine.Place {
	for i := len(t.writes) - 1; i >= 0; i-- {
		if name, _ := t.writes[i].Addr.Field(); name == field {
			return t.writes[i].Place
		}
	}
	return nil
}

// build returns where a list that replaces the stored one was put together.
func (t trace) build() *machine.Place {
	for i := len(t.writes) - 1; i >= 0; i-- {
		if element, _ := t.writes[i].Addr.Element(); element != nil {
			return t.writes[i].Place
		}
	}
	return nil
}

// place starts a fault at the write, in the entry function, that put the value in the slot.
func (t trace) place(f *fault.Fault) bool {
	if t.store == nil {
		return false
	}
	f.At = t.store.Place.Own().Site()
	for _, e := range t.writes {
		f.Pass(e.Place)
	}
	return true
}

// wideTest returns the last test by which the path found a field other than Status to differ.
func (p *pair) wideTest() *machine.Place {
	for e := range p.Trail() {
		if e.Kind != machine.Test {
			continue
		}
		for _, t := range []*machine.Term{e.Value, e.Other} {
			owner, field := t.Owner()
			if owner != nil && machine.Same(owner, p.old.Value) && field != code.TypeField && field != code.StatusField && field != code.TimeField {
				return e.Place
			}
		}
	}
	return nil
}

// undoing returns the earlier step of the same pass that took the old condition away or
// changed its Status, so that the last one sees a transition.
func (p *pair) undoing(store *machine.Event) (fault.Cause, *machine.Place) {
	for e := range p.Trail() {
		if e.Kind == machine.Save {
			break
		}
		if e.Kind != machine.Write || e.Place.Own() == store.Place.Own() && e.Place.Frame == store.Place.Frame {
			continue
		}
		element, _ := e.Addr.Element()
		switch name, _ := e.Addr.Field(); {
		case element != nil && name == code.StatusField:
			if machine.Same(e.Other, p.old.Status) && p.path.Differ(e.Value, e.Other) {
				return fault.Flipped, e.Place
			}
		case element != nil && e.Value.Type().IsValue(code.Condition):
			if machine.Same(e.Other, p.old.Value) && p.path.Differ(p.Condition(e.Value, e.Value.Type()).Status, p.old.Status) {
				return fault.Flipped, e.Place
			}
		case e.Value.Type().IsValue(code.List) && e.Addr.Root().Type().Is(code.Holder) && e.Before(store):
			isOld := func(c machine.Condition) bool { return machine.Same(c.Value, p.old.Value) }
			flipped := func(c machine.Condition) bool {
				return p.Equal(c.Type, p.old.Type) && p.path.Differ(c.Status, p.old.Status)
			}
			if anyCondition(p.At(e), e.Value, flipped) {
				return fault.Flipped, e.Place
			}
			if anyCondition(p.At(e), e.Other, isOld) && !anyCondition(p.At(e), e.Value, isOld) {
				return fault.Removed, e.Place
			}
		}
	}
	return fault.Plain, nil
}
