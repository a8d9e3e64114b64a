package flow

import "slices"

// A cell holds all that is stored in one field of any value of a struct.
type cell struct {
	typ     *typ
	atoms   value
	readers []*summary
	// stored holds every atom that was added, and folded counts the atoms that the last folding left.
	stored map[*atom]bool
	folded int
	// loaded is what a read gives, until more is stored.
	loaded *atom
	// grown is set when an atom is added after a read, and saturated once an unknown value stands for all that follows.
	grown, saturated bool
	// reconciles is set if a framework runs every value of the struct.
	reconciles bool
}

// cellOf returns nil for a field that is not recorded, or that data from outside may fill.
// An error's reason has no cell either: most errors of its type never reach a given reader.
func (s *solver) cellOf(field *field) *cell {
	if field.cell == nil && (!field.served || field.Embedded()) && field.typ.class != classBool && s.types.follows(field) && s.method(field.owner, "Error") == nil {
		field.cell = &cell{typ: field.typ, stored: map[*atom]bool{}, reconciles: s.method(field.owner, "Reconcile") != nil}
		s.cells = append(s.cells, field.cell)
	}
	return field.cell
}

// maxUnfolded is how many atoms a cell gathers before it folds them. A struct that is edited in many places leaves thousands of versions.
const maxUnfolded = 64

func (s *solver) storeInCell(c *cell, v value) {
	for _, a := range v {
		if a.form != formUnset && a.form != formNil && !c.stored[a.atom] && !c.saturated {
			c.atoms, c.stored[a.atom], c.grown, c.loaded = c.atoms.with(a.atom, nil), true, len(c.readers) > 0, nil
		}
	}
	if len(c.atoms) > 2*c.folded+maxUnfolded {
		folded := s.fold(c.atoms)
		c.atoms, c.folded, c.saturated = slices.Clone(s.bounded(folded)), len(folded), len(folded) > maxAlternatives
	}
}

func (s *solver) saturate(c *cell) {
	s.storeInCell(c, s.opaque(c.typ).alone)
	c.saturated = true
}

func (f *frame) load(c *cell) *atom {
	if len(c.readers) == 0 || c.readers[len(c.readers)-1] != f.summary {
		c.readers = append(c.readers, f.summary)
	}
	if c.loaded == nil {
		c.loaded = f.contents(c)
	}
	return c.loaded
}

func (s *solver) contents(c *cell) *atom {
	v := slices.Clone(c.atoms)
	switch {
	case len(v) == 0 && (c.typ.class == classStruct || c.typ.class == classCondition):
		return s.opaque(c.typ)
	case !c.reconciles && len(only(v, func(a *atom) bool { return a.form == formStored && a.typ.kind })) > 1:
		// A helper that holds an object of one kind here and of another there says nothing about this one.
		return s.unknown
	case v.has(isCollection):
		v = slices.Clone(s.asBag(v))
	}
	// The field may also be unset, or be set by code that was not followed, so no test of it may be decided.
	return s.oneOf(v.with(s.atoms.intern(atomHead{form: formUnset, typ: c.typ}), nil))
}
