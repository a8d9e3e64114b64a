package inplacecond

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// keyedEdits holds, for each condition type that a package looks up by Type and edits in place, one such edit.
type keyedEdits struct{ sites map[string]ir.Site }

func (*keyedEdits) watch(fn *check.Function) {
	facts := check.Facts[keyedEdits](fn.Package)
	if facts.sites == nil {
		facts.sites = map[string]ir.Site{}
	}
	fn.On(func(s *symexec.State, e *symexec.Event) {
		element, array := e.Addr.Element()
		if element == nil || !array.IsSymbolic() || e.Edit != nil {
			return
		}
		list := array.Type()
		if _, known := facts.sites[list.Shape.Name]; !known && !list.Elem.Pointer && !s.Equal(e.Value, e.Other) && s.Matched(s.Condition(s.Load(element), list.Elem).Type) {
			facts.sites[list.Shape.Name] = e.Place.Own().Site()
		}
	}, symexec.Write)
}
