package inplacecond

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const anyMutation rule.Name = "any-mutation"

var _ = rules.Add(check.Rule{
	Name: anyMutation,
	Watch: func(fn *check.Function) {
		fn.On(func(s *symexec.State, e *symexec.Event) {
			kind, target, ok := summary.Edit(s, e)
			if ok && kind <= ir.EditOrder && e.Edit == nil && target.Root().IsSymbolic() {
				f := &check.Fault{Rule: anyMutation, At: e.Place.Own().Site()}
				f.Add(check.Write, e.Place)
				f.Values = []*symexec.Term{target.Root()}
				fn.Report(f.On(s))
			}
		}, symexec.Write, symexec.Sort)
	},
	Word: func(*check.Fault) (string, string) {
		return "a condition list that this function did not make is edited in place", computeNew
	},
	Steps:  map[check.Role]string{check.Write: "the list is written here"},
	AtCall: true,
})
