package effects

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
)

func isAppend(call *ssa.Call) bool {
	builtin, ok := call.Call.Value.(*ssa.Builtin)
	return ok && builtin.Name() == "append"
}

// grows reports whether v is a longer version of some list.
func (b body) grows(v ssa.Value) bool {
	if converted, ok := v.(*ssa.ChangeType); ok {
		v = converted.X
	}
	if part, ok := v.(*ssa.Extract); ok {
		v = part.Tuple
	}
	call, ok := v.(*ssa.Call)
	if !ok {
		return false
	}
	if isAppend(call) {
		_, copies := call.Call.Args[0].(*ssa.Const)
		_, splices := call.Call.Args[0].(*ssa.Slice)
		return !copies && !splices
	}
	callee := b.pkg.Callee(&call.Call)
	return callee != nil && callee.Summary.Result == code.GrownList
}

// onlyGrownOrSorted reports whether nothing is done with a list but to grow or
// sort it. With storedBack, the longer list may be stored; its fate is then judged there.
func (b body) onlyGrownOrSorted(v ssa.Value, seen map[ssa.Value]bool, storedBack bool) bool {
	if seen[v] {
		return true
	}
	seen[v] = true
	return !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.DebugRef:
			return false
		case *ssa.Phi, *ssa.ChangeType, *ssa.MakeInterface:
			return !b.onlyGrownOrSorted(user.(ssa.Value), seen, storedBack)
		case *ssa.Extract:
			return b.typeOf(user).IsValue(code.List) && !b.onlyGrownOrSorted(user, seen, storedBack)
		case *ssa.Store:
			return !storedBack || !b.grows(user.Val) || !sameCell(user.Addr, seen)
		case *ssa.Call:
			grown := b.grows(user) && (!isAppend(user) || user.Call.Args[0] == v)
			return !b.pkg.Sorts(&user.Call) && (!grown || !b.onlyGrownOrSorted(user, seen, storedBack))
		}
		return true
	})
}

// sameCell reports whether addr is where one of the values was loaded from.
func sameCell(addr ssa.Value, values map[ssa.Value]bool) bool {
	var same func(x, y ssa.Value) bool
	same = func(x, y ssa.Value) bool {
		first, isField := x.(*ssa.FieldAddr)
		second, alsoField := y.(*ssa.FieldAddr)
		return x == y || isField && alsoField && first.Field == second.Field && same(first.X, second.X)
	}
	for v := range values {
		if load, ok := v.(*ssa.UnOp); ok && same(load.X, addr) {
			return true
		}
	}
	return false
}

func (b body) onlySorts(closure *ssa.MakeClosure) bool {
	return !slices.ContainsFunc(*closure.Referrers(), func(user ssa.Instruction) bool {
		call, ok := user.(*ssa.Call)
		return !ok || !b.pkg.Sorts(&call.Call)
	})
}

// droppedResult checks an append, or a call that returns a longer list, whose result goes nowhere.
func (b body) droppedResult(call *ssa.Call) {
	i := slices.IndexFunc(call.Call.Args, func(arg ssa.Value) bool { return b.typeOf(arg).IsValue(code.List) })
	if i < 0 || !b.grows(call) || !b.onlyGrownOrSorted(call, map[ssa.Value]bool{}, false) {
		return
	}
	cause, ok := b.listOrigin(call.Call.Args[i], map[ssa.Value]bool{})
	if !ok {
		return
	}
	f := &fault.Fault{Rule: rule.LostAppend, Cause: cause, At: b.pkg.Site(call.Pos())}
	if param, ok := call.Call.Args[i].(*ssa.Parameter); ok {
		f.Subject = param.Name()
	}
	if !isAppend(call) {
		// A caller that wants only the other results is asking what would change.
		callee := b.pkg.Callee(&call.Call)
		if len(*call.Referrers()) > 0 && call.Call.Signature().Results().Len() > 1 && len(callee.Summary.Edits) == 0 || callee.Traits.Has(code.Saves) {
			return
		}
		f.Cause, f.Subject = fault.DroppedResult, callee.Label
	}
	b.faults.Add(f)
}

// listOrigin says in what way a list is someone else's.
func (b body) listOrigin(v ssa.Value, seen map[ssa.Value]bool) (fault.Cause, bool) {
	if seen[v] {
		return 0, false
	}
	seen[v] = true
	switch v := v.(type) {
	case *ssa.Phi:
		for _, edge := range v.Edges {
			if cause, ok := b.listOrigin(edge, seen); ok {
				return cause, true
			}
		}
		return 0, false
	case *ssa.Slice:
		return b.listOrigin(v.X, seen)
	case *ssa.ChangeType:
		return b.listOrigin(v.X, seen)
	case *ssa.UnOp:
		if cell, ok := v.X.(*ssa.Alloc); ok {
			return b.variableOrigin(cell, seen)
		}
	}
	return b.copyKind(v)
}

// variableOrigin is the origin of a variable that is assigned once.
func (b body) variableOrigin(cell *ssa.Alloc, seen map[ssa.Value]bool) (fault.Cause, bool) {
	var values []ssa.Value
	for _, user := range *cell.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == cell {
			values = append(values, store.Val)
		}
	}
	if len(values) != 1 {
		return 0, false
	}
	return b.listOrigin(values[0], seen)
}
