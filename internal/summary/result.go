package summary

import (
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// resultKinds gathers what the paths return.
type resultKinds struct{ copied, aliased, grown, stored, built, foreign bool }

func (r *resultKinds) see(s *symexec.State, results []*symexec.Term) {
	for _, result := range results {
		for _, list := range s.Lists(result) {
			own := list.Array.IsCell() && !slices.ContainsFunc(list.Conditions, func(c symexec.Condition) bool {
				return c.Value.Base().InList() && !c.Value.Base().Has(symexec.Havocked)
			})
			r.built, r.foreign = r.built || own, r.foreign || !own && !list.Array.IsZero()
		}
		switch typ := result.Type(); {
		case typ.IsPointer(ir.Condition) && result.IsCell():
			r.copied = r.copied || s.Load(result).Base().InList()
		case typ.IsPointer(ir.Condition):
			r.aliased = true
		case typ.IsValue(ir.Condition):
			r.stored = r.stored || result.InList()
		case typ.IsValue(ir.List):
			_, steps, given := result.Param()
			r.stored = r.stored || given && len(steps) > 0
			conditions := s.Lists(result)[0].Conditions
			r.grown = r.grown || result.Appended() && len(conditions) > 1 && slices.ContainsFunc(conditions, func(c symexec.Condition) bool { return c.Value.InList() })
		}
	}
}

func (r *resultKinds) kind() ir.ResultKind {
	switch {
	case r.copied && !r.aliased:
		return ir.CopiedCondition
	case r.grown:
		return ir.GrownList
	case r.stored:
		return ir.StoredValue
	case r.built && !r.foreign:
		return ir.BuiltList
	}
	return ir.OtherResult
}
