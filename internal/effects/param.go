package effects

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
)

// sliceParam checks a call that hands someone's list by value to a function that edits it and does not return it.
func (b body) sliceParam(call *ssa.Call) {
	callee := b.pkg.Callee(&call.Call)
	if callee == nil {
		return
	}
	for result := range call.Call.Signature().Results().Variables() {
		if b.pkg.Typer().Of(result.Type()).IsValue(code.List) {
			return
		}
	}
	for _, edit := range callee.Summary.Edits {
		if edit.Kind != code.EditElement || len(edit.Steps) > 0 || edit.Param >= len(call.Call.Args) {
			continue
		}
		list := call.Call.Args[edit.Param]
		if typ := b.typeOf(list); !typ.IsValue(code.List) || typ.Lists[0].Map {
			continue
		}
		f := &fault.Fault{Rule: rule.SliceParam, At: b.pkg.Site(call.Pos()), Subject: callee.Label}
		cause, foreign := b.listOrigin(list, map[ssa.Value]bool{})
		store := b.storeAfter(call, list)
		if !foreign && store == nil {
			continue
		}
		f.Cause = cause
		f.AddSite(fault.Write, edit.Route[0])
		f.AddSite(fault.Write, edit.Route[len(edit.Route)-1])
		if !foreign {
			f.Cause = fault.Late
			f.AddSite(fault.Store, b.pkg.Site(store.Pos()))
		}
		b.faults.Add(f)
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
	callee := b.pkg.Callee(&call.Call)
	return callee != nil && slices.ContainsFunc(callee.Summary.Edits, func(edit code.Edit) bool { return edit.Kind == code.EditHeader })
}
