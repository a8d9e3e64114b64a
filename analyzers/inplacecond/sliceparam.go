package inplacecond

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
)

const sliceParam rule.Name = "slice-param"

var _ = rules.Add(check.Rule{
	Name:    sliceParam,
	Inspect: each(body.sliceParam),
	Word: func(f *check.Fault) (string, string) {
		owner := "an object's"
		if f.Cause == valueParam {
			owner = "the caller's"
		}
		return f.Subject + " edits " + owner + " conditions in place through a slice that it takes by value", computeNew
	},
	Steps: map[check.Role]string{check.Write: "an element is written here", check.Store: "the list is then stored here"},
})

// sliceParam checks a call that hands someone's list by value to a function that edits it and does not return it.
func (b body) sliceParam(call *ssa.Call) {
	callee := b.Package.Callee(&call.Call)
	if callee == nil {
		return
	}
	for result := range call.Call.Signature().Results().Variables() {
		if b.Package.Typer().Of(result.Type()).IsValue(ir.List) {
			return
		}
	}
	for _, edit := range callee.Summary.Edits {
		if edit.Kind != ir.EditElement || len(edit.Steps) > 0 || edit.Param >= len(call.Call.Args) {
			continue
		}
		list := call.Call.Args[edit.Param]
		if typ := b.typeOf(list); !typ.IsValue(ir.List) || typ.Lists[0].Map {
			continue
		}
		f := &check.Fault{Rule: sliceParam, At: b.Package.Site(call.Pos()), Subject: callee.Label}
		cause, foreign := b.listOrigin(list, map[ssa.Value]bool{})
		store := b.storeAfter(call, list)
		if !foreign && store == nil {
			continue
		}
		f.Cause = cause
		f.AddSite(check.Write, edit.Route[0])
		f.AddSite(check.Write, edit.Route[len(edit.Route)-1])
		if !foreign {
			f.Cause = ""
			f.AddSite(check.Store, b.Package.Site(store.Pos()))
		}
		b.Report(f)
		return
	}
}

// storeAfter returns the instruction that puts a list in an object once the call has edited it.
func (b body) storeAfter(call *ssa.Call, list ssa.Value) ssa.Instruction {
	if converted, ok := list.(*ssa.ChangeType); ok {
		list = converted.X
	}
	if list.Referrers() == nil {
		return nil
	}
	i := slices.IndexFunc(*list.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Store:
			if field, ok := user.Addr.(*ssa.FieldAddr); !ok || b.isPrivate(field) {
				return false
			}
		case *ssa.Call:
			if !b.setsList(user) {
				return false
			}
		default:
			return false
		}
		return reaches(call, nil, func(instr ssa.Instruction) bool { return instr == user })
	})
	if i < 0 {
		return nil
	}
	return (*list.Referrers())[i]
}

func (b body) setsList(call *ssa.Call) bool {
	if call.Call.IsInvoke() {
		return strings.HasPrefix(call.Call.Method.Name(), "Set")
	}
	callee := b.Package.Callee(&call.Call)
	return callee != nil && slices.ContainsFunc(callee.Summary.Edits, func(edit ir.Edit) bool { return edit.Kind == ir.EditHeader })
}
