package condusage

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const uncheckedFind rule.Name = "unchecked-find"

var _ = rules.Add(check.Rule{
	Name: uncheckedFind,
	Watch: func(fn *check.Function) {
		fn.On(func(s *symexec.State, e *symexec.Event) { checkNilUse(fn, s, e) }, symexec.NilUse)
	},
	Word: func(*check.Fault) (string, string) {
		return "the result of a look-up is nil when the condition is absent, and is dereferenced here", "test it for nil first"
	},
	Steps: map[check.Role]string{check.Find: "this returns nil when the type is absent", check.Use: "it is dereferenced here"},
})

func checkNilUse(fn *check.Function, s *symexec.State, e *symexec.Event) {
	lookUp := e.Value.Place()
	f := &check.Fault{Rule: uncheckedFind, At: e.Place.Own().Site(), Proof: check.Latent}
	list, fetched := searched(s, lookUp)
	f.Question = symexec.Question{Assumes: symexec.Absent | symexec.AnyPhase, List: list}
	emptied := emptiesList(s)
	if emptied || fetched {
		f.Proof = check.Certain
	}
	// A function that tests the result for nil says itself that the type may be absent.
	if !testsForNil(fn, lookUp.Own().Site()) {
		if f.Assumes |= symexec.AnySiblings; !emptied {
			f.Assumes |= symexec.Searched
		}
	}
	f.Add(check.Find, lookUp)
	f.Add(check.Use, e.Place)
	f.Unless(check.BuilderMethod, fn.Traits.Has(ir.Builder))
	fn.Report(f.On(s))
}

// searched returns the list in which a look-up found nothing, as far as the path's tests show which that is,
// and whether the function has fetched it, so that no caller can have filled it.
func searched(s *symexec.State, lookUp *symexec.Place) (list *ir.Path, fetched bool) {
	if lookUp.Instr.Type == nil {
		return nil, false
	}
	list = &ir.Path{Shape: lookUp.Instr.Type.Shape}
	for e := range s.Trace() {
		if e.Kind == symexec.Test && e.Place.Own() == lookUp.Own() {
			if kinds := e.Value.Kinds(); len(kinds) == 1 {
				list.Kind = kinds[0]
			}
			return list, !e.Value.Given() && e.Value.Has(symexec.Stored)
		}
	}
	return list, false
}

// testsForNil reports whether the function anywhere tests the result of a look-up for nil, and so does not count on it.
func testsForNil(fn *check.Function, lookUp ir.Site) bool {
	for _, block := range fn.SSA.Blocks {
		for _, instr := range block.Instrs {
			// The error of a call that holds the look-up is another thing.
			if test, ok := instr.(*ssa.BinOp); ok && !types.IsInterface(test.X.Type()) && test.X.Pos().IsValid() && fn.Package.Site(test.X.Pos()) == lookUp {
				return true
			}
		}
	}
	return false
}

// emptiesList reports whether the path's last write of a list left the tracked type out, so that no caller can have made sure of it.
func emptiesList(s *symexec.State) bool {
	for write := range s.Trace() {
		if write.EditsObject() && write.Addr.Type().IsPointer(ir.List) {
			lists := s.At(write).Lists(write.Value)
			return write.Other.Has(symexec.Stored) && (write.Value.IsZero() || len(lists) > 0 && len(lists[0].Conditions) == 0 && lists[0].Guard == nil)
		}
	}
	return false
}
