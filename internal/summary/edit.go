package summary

import (
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// Edit says what part of a list an event changes, if any. The target is the array, or the address of the header.
func Edit(s *symexec.State, e *symexec.Event) (kind ir.EditKind, target *symexec.Term, ok bool) {
	if e.Kind != symexec.Sort && (e.Kind != symexec.Write && e.Kind != symexec.RestWrite || s.Equal(e.Value, e.Other)) {
		return 0, nil, false
	}
	if e.Kind == symexec.Sort {
		return ir.EditOrder, e.Addr, true
	}
	if _, array := e.Addr.Element(); array != nil {
		if e.Edit != nil {
			return e.Edit.Kind, array, true
		}
		return ir.EditElement, array, true
	}
	switch typ := e.Addr.Type(); {
	case e.Edit != nil:
		return e.Edit.Kind, e.Addr, true
	case e.Value.Appended():
		return ir.EditGrow, e.Addr, true
	case typ.IsPointer(ir.List), typ.IsPointer(ir.Holder) && !typ.Elem.Pointer, e.Value.Type().IsValue(ir.List):
		return ir.EditHeader, e.Addr, true
	}
	return 0, nil, false
}

// Route returns the calls that lead from the entry function to a write, and last the write.
func Route(e *symexec.Event) (sites []ir.Site) {
	for at := range e.Place.Outward() {
		sites = append(sites, at.Site())
	}
	slices.Reverse(sites)
	if e.Edit != nil {
		sites = append(sites, e.Edit.Route...)
	}
	return sites
}

// LastIn returns the last site of a route that lies in the package: the write, or the call to another package's setter.
func LastIn(route []ir.Site, pkg string) ir.Site {
	for _, site := range slices.Backward(route) {
		if site.Package == pkg {
			return site
		}
	}
	return route[len(route)-1]
}

// Routes is a set of the ways in which a function reaches a write.
type Routes [][]ir.Site

// Add adds the route to a write.
func (r *Routes) Add(write *symexec.Event) {
	if route := Route(write); !r.Has(route) {
		*r = append(*r, route)
	}
}

// Has reports whether the set holds a route.
func (r *Routes) Has(route []ir.Site) bool {
	return slices.ContainsFunc(*r, func(other []ir.Site) bool { return slices.Equal(other, route) })
}
