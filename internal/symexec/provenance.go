package symexec

import (
	"slices"
	"strings"

	"example.com/condlint/internal/ir"
)

// Base returns the value that a struct was before any field was set.
func (t *Term) Base() *Term {
	if t.kind == record {
		return t.parent
	}
	return t
}

// Overrides reports whether a field of the struct has been set, to whatever value.
func (t *Term) Overrides(name string) bool {
	return t.kind == record && hasField(t.fields, name)
}

// Owner returns the condition that t is a field of, looking through a pointer field, and the field's name.
func (t *Term) Owner() (*Term, string) {
	if t.kind == selected && t.name == ir.DerefStep && ir.IsRole(t.parent.name) {
		t = t.parent
	}
	if t.kind != selected {
		return nil, ""
	}
	return t.parent, t.name
}

// Param returns the index of the parameter that a term or an address is reached from, and the steps from it.
func (t *Term) Param() (index int, steps []string, ok bool) {
	for ; t.kind == selected || t.kind == address; t = t.parent {
		step, viaPointer := t.name, t.kind == address && t.parent.kind != address
		if strings.HasPrefix(step, "#") && t.kind == address {
			step, viaPointer = ir.FirstStep, false
		} else if step == "#0" && t.parent.kind == selected && t.parent.name == ir.DerefStep {
			step, t = ir.FirstStep, t.parent
		}
		steps = append(steps, step)
		if viaPointer {
			steps = append(steps, ir.DerefStep)
		}
	}
	slices.Reverse(steps)
	return int(t.param) - 1, steps, t.Given()
}

// Pointee is Param for what an address holds.
func (t *Term) Pointee() (index int, steps []string, ok bool) {
	if index, steps, ok = t.Param(); t.kind != address {
		steps = append(steps, ir.DerefStep)
	}
	return index, steps, ok
}

// Given reports whether a term or an address is reached from a parameter.
func (t *Term) Given() bool {
	return t.Origin().param > 0
}

// Origin returns the symbol that a term or an address is reached from.
func (t *Term) Origin() *Term {
	for t.kind == selected || t.kind == address {
		t = t.parent
	}
	return t
}

// InList reports whether a symbolic condition is an element of a list or a map.
func (t *Term) InList() bool {
	if t.kind == selected && t.name == ir.DerefStep {
		t = t.parent
	}
	return t.kind == selected && t.name == indexName(0)
}

// Appended reports whether a slice is the result of an append.
func (t *Term) Appended() bool { return t.extra().shorter != nil }

// Stem returns the slice that a series of appends began with.
func (t *Term) Stem() *Term {
	for t.extra().shorter != nil {
		t = t.extra().shorter
	}
	return t
}

// GrewFrom reports whether a slice is another, or was made from it by appends.
func (t *Term) GrewFrom(other *Term) bool {
	return Same(t, other) || t.extra().shorter != nil && t.extra().shorter.GrewFrom(other)
}

// Root returns the pointer or the array that an address lies in.
func (t *Term) Root() *Term {
	for t.kind == address {
		t = t.parent
	}
	return t
}

// Within reports whether address t is outer, or lies inside it.
func (t *Term) Within(outer *Term) bool {
	for ; !Same(t, outer); t = t.parent {
		if t.kind != address {
			return false
		}
	}
	return true
}

// Field returns the name of the field that an address ends in, and the address of its struct.
func (t *Term) Field() (string, *Term) {
	if t.kind != address {
		return "", nil
	}
	return t.name, t.parent
}

// Element returns the address of the list element that address t lies in, and the list's array.
func (t *Term) Element() (element, array *Term) {
	for ; t.kind == address; t = t.parent {
		if t.name[0] == '#' && t.parent.typ.IsValue(ir.List) {
			return t, t.parent
		}
	}
	// An element that is a pointer was selected from the content of the array.
	if t.kind == selected && t.name[0] == '#' && t.parent.kind == selected && t.parent.parent.typ.IsValue(ir.List) {
		return t, t.parent.parent
	}
	return nil, nil
}

// LookUp returns the call that found the element which a pointer leads to.
func (t *Term) LookUp() *Place {
	if t.kind == address {
		return t.place
	}
	return nil
}

// Global returns the name of the package's variable that a term is reached from, or "".
func (t *Term) Global() string {
	if origin := t.Origin(); origin.Has(global) {
		return origin.name
	}
	return ""
}

// Lenient reports whether an address lies in a kind whose conditions the API server does not validate.
func (t *Term) Lenient() bool {
	for ; t != nil; t = t.parent {
		if t.typ.Is(ir.Holder) {
			return !slices.ContainsFunc(t.typ.Lists, func(path ir.Path) bool { return !path.Lenient })
		}
	}
	return false
}

// Kinds returns those of the objects that a holder leads to, or that an address, a list or a condition lies in.
func (t *Term) Kinds() []ir.ObjectKind {
	if subject := t.subject(); subject != nil && (t.kind == address || !t.typ.Is(ir.Holder)) {
		return subject.Kinds()
	}
	return t.typ.Kinds()
}

// inRecord returns the list or map of records in which a stored condition lies, or nil.
func (t *Term) inRecord() *Term {
	for t = t.Base(); t.kind == selected; t = t.parent {
		if t.typ.HoldsRecords() {
			return t
		}
	}
	return nil
}

// LiesInRecord reports whether a symbol was selected from an element of a slice or a map of records.
func (t *Term) LiesInRecord() bool { return t.inRecord() != nil }

// ListField returns the name of the field that holds the stored list which a value is or lies in, or "".
func (t *Term) ListField() string {
	for t.kind == selected && !t.typ.IsValue(ir.List) {
		t = t.parent
	}
	if !t.Has(Stored) {
		return ""
	}
	return t.FieldName()
}

// ReadsRecords reports whether the pass has gone through the records that a path leads through, in any copy of their object.
// A path's own tests would not do, since a merge drops them.
func (s *State) ReadsRecords(path *ir.Path) bool {
	i := path.RecordStep()
	return i > 0 && slices.ContainsFunc(s.pass.records, func(t *Term) bool {
		if t.FieldName() != path.Steps[i-1] {
			return false
		}
		outer := t.parent.FieldName()
		return i < 2 || outer == path.Steps[i-2] || outer == "" || outer == ir.DerefStep || path.Steps[i-2] == ir.DerefStep
	})
}

// isLabel reports whether a symbol is one of a stored object's labels or annotations.
func (t *Term) isLabel() bool {
	for t = t.parent; t != nil && t.kind == selected; t = t.parent {
		if t.name == ir.DerefStep && t.Has(Stored) {
			return t.parent.FieldName() == "Labels" || t.parent.FieldName() == "Annotations"
		}
	}
	return false
}

// FieldName returns the name of the field that a symbol was selected as, or "".
func (t *Term) FieldName() string {
	if t.kind != selected {
		return ""
	}
	return t.name
}
