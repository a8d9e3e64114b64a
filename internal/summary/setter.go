package summary

import (
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// setterPaths gathers what a function does with the one condition that it is given.
type setterPaths struct {
	// keeps and stamps: some path leaves the old time, or a new one. strays: some path does what no plain setter does.
	keeps, stamps, strays, observes bool
}

// setterParams returns the parameters of a function that takes one holder and one condition, and returns nothing.
func setterParams(f *ir.Func) (holder, condition int, ok bool) {
	holder = slices.IndexFunc(f.Params, func(p ir.Param) bool { return p.Type.IsPointer(ir.Holder) })
	condition = slices.IndexFunc(f.Params, func(p ir.Param) bool { return p.Type.Is(ir.Condition) })
	typed := 0
	for _, p := range f.Params {
		if p.Type != nil {
			typed++
		}
	}
	return holder, condition, typed == 2 && holder >= 0 && condition >= 0 && len(f.Params[condition].Type.Shape.Indirect) == 0
}

func (p *setterPaths) see(x *symexec.Executor, s *symexec.State, results []*symexec.Term) {
	holder, condition, ok := setterParams(x.Entry)
	if p.strays = p.strays || !ok || len(results) > 0; p.strays || len(s.Tracked()) == 0 || s.Equal(x.Params[holder], symexec.Zero) || s.Equal(x.Params[condition], symexec.Zero) {
		return
	}
	given, found := s.SavedCondition(x.Params[condition], x.Entry.Params[condition].Type), false
	for _, list := range s.Lists(x.Params[holder]) {
		p.strays = p.strays || list.Path.Pointers || list.Path.Map
		for _, c := range list.Conditions {
			if !s.Equal(c.Type, given.Type) {
				continue
			}
			owner, _ := c.Time.Owner()
			kept := owner != nil && owner.InList()
			found = s.Equal(c.Status, given.Status) && (!kept || s.Equal(owner.Select(ir.StatusField), given.Status))
			p.keeps, p.stamps, p.observes = p.keeps || kept, p.stamps || c.Time.IsClock(), p.observes || !s.Equal(c.Generation, given.Generation)
		}
	}
	p.strays = p.strays || !found
}

func (p *setterPaths) setter(f *ir.Func) *ir.Setter {
	summary := &f.Summary
	if p.strays || !p.keeps || !p.stamps || !summary.Complete || summary.Disturbs || summary.Open || len(summary.Escapes) > 0 ||
		len(summary.Types) != 1 || summary.Types[0].Use&ir.Suspect != 0 || len(f.Saves) > 0 {
		return nil
	}
	holder, condition, _ := setterParams(f)
	return &ir.Setter{Holder: holder, Condition: condition, Observes: p.observes}
}
