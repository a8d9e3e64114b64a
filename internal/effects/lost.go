package effects

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// A write is lost only if no path uses it, which a run that drops paths cannot
// show. So this file works on the function's SSA form, and asks the run only
// whether a call really writes.

// A localEdit is what a call did to a variable of its caller.
type localEdit uint8

const (
	editedCondition localEdit = iota + 1
	replacedList
	grewList
)

func (w *Watcher) noteLocalEdit(e *machine.Event) {
	root := e.Addr.Root()
	if e.Kind != machine.Write || !root.IsCell() || root.Place().Frame.Call != nil && !root.Type().IsPointer(code.Condition) {
		return
	}
	var edit localEdit
	switch kind, _, ok := kindOf(e); {
	case root.Type().IsPointer(code.Condition):
		edit = editedCondition
	case ok && kind == code.EditGrow:
		edit = grewList
	case ok && kind == code.EditHeader:
		edit = replacedList
	}
	call := e.Place
	for call.Frame.Call != nil {
		call = call.Frame.Call
	}
	// A callee's own variables say nothing of the caller's.
	if made := root.Place(); made.Frame.Call == nil || made.Own() != call {
		w.localEdits[call.Site()] = max(w.localEdits[call.Site()], edit)
	}
}

// variable checks a local copy of a condition, a list or what holds one.
func (b body) variable(cell *ssa.Alloc) {
	typ := b.typeOf(cell)
	if typ == nil || typ.Elem.Pointer || typ.Is(code.List) && typ.Lists[0].Map {
		return
	}
	var first *ssa.Store
	for _, user := range *cell.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == cell {
			if first == nil {
				first = store
			} else if typ.Is(code.List) && !b.grows(store.Val) {
				// The variable may have been given a private list.
				return
			}
		}
	}
	if first == nil {
		return
	}
	if cause, ok := b.copyKind(first.Val); ok {
		b.lostWrites(cell, first, cause, cell.Comment)
	}
}

// An access is one use of a copy, or of a field in it.
type access struct {
	instr  ssa.Instruction
	fields []int
	edit   localEdit
}

// accesses sorts the uses of an address into writes and reads. It fails if the address gets away.
func (b body) accesses(addr ssa.Value, fields []int, all *[]access) bool {
	for _, user := range *addr.Referrers() {
		a := access{instr: user, fields: fields}
		switch user := user.(type) {
		case *ssa.DebugRef, *ssa.BinOp:
			continue
		case *ssa.FieldAddr:
			if !b.accesses(user, append(slices.Clip(fields), user.Field), all) {
				return false
			}
			continue
		case *ssa.MakeInterface:
			if !b.accesses(user, fields, all) {
				return false
			}
			continue
		case *ssa.Store:
			if user.Addr != addr {
				return false
			}
			if a.edit = b.storeEdit(user, fields); a.edit == 0 {
				continue
			}
		case *ssa.UnOp:
			if b.typeOf(user).IsValue(code.List) && b.onlyGrownOrSorted(user, map[ssa.Value]bool{}, true) {
				continue
			}
		case *ssa.MakeClosure:
			if !b.onlySorts(user) {
				return false
			}
			continue
		case *ssa.Call:
			callee := b.pkg.Callee(&user.Call)
			if b.typeOf(user) != nil && b.typeOf(user).Pointer {
				return false
			}
			if callee != nil && !callee.Traits.Has(code.Saves|code.Calls) && b.typeOf(user) == nil && !b.alsoWritesElsewhere(user, addr) {
				a.edit = b.localEdits[b.pkg.Site(user.Pos())]
			}
		default:
			return false
		}
		*all = append(*all, a)
	}
	return true
}

// alsoWritesElsewhere reports whether a call is given something else through which it could keep what it writes.
func (b body) alsoWritesElsewhere(call *ssa.Call, addr ssa.Value) bool {
	return slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		typ := b.typeOf(arg)
		if b.typeOf(addr).Is(code.Condition) {
			return arg != addr && (typ.Is(code.List) || typ.Is(code.Holder))
		}
		return arg != addr && (typ.IsPointer(code.List) || typ.IsPointer(code.Holder))
	})
}

func (b body) storeEdit(store *ssa.Store, fields []int) localEdit {
	switch typ := b.typeOf(store.Val); {
	case typ.IsValue(code.List) && b.grows(store.Val):
		return grewList
	case len(fields) == 0:
		return 0
	case typ.IsValue(code.List) || typ.IsValue(code.Holder):
		return replacedList
	}
	for addr, ok := store.Addr.(*ssa.FieldAddr); ok; addr, ok = addr.X.(*ssa.FieldAddr) {
		if b.typeOf(addr.X).Is(code.Condition) {
			return editedCondition
		}
	}
	return 0
}

// lostWrites reports the first write to a copy that nothing reads before the copy is made anew.
func (b body) lostWrites(copied ssa.Value, made ssa.Instruction, cause fault.Cause, name string) {
	var all []access
	if !b.accesses(copied, nil, &all) {
		return
	}
	slices.SortStableFunc(all, func(x, y access) int { return int(x.instr.Pos() - y.instr.Pos()) })
	var lost *access
	for i, write := range all {
		read := func(instr ssa.Instruction) bool {
			return slices.ContainsFunc(all, func(a access) bool {
				shared := min(len(a.fields), len(write.fields))
				return a.instr == instr && a.edit == 0 && slices.Equal(a.fields[:shared], write.fields[:shared])
			})
		}
		switch {
		case write.edit == 0:
		case !reaches(write.instr, made, read):
			lost = cmp.Or(lost, &all[i])
		case lost == nil && reachesOther(write, made, all):
			// The copy is scratch space, which a later write only puts back in order.
			return
		}
	}
	if lost == nil {
		return
	}
	f := &fault.Fault{Rule: rule.LostWrite, Cause: cause, At: b.pkg.Site(lost.instr.Pos()), Subject: name}
	if lost.edit == grewList {
		f.Rule = rule.LostAppend
	}
	f.AddSite(fault.Snapshot, b.pkg.Site(copied.Pos()))
	b.faults.Add(f)
}

// reachesOther reports whether the same field of a condition is written again after a write.
func reachesOther(write access, made ssa.Instruction, all []access) bool {
	return write.edit == editedCondition && reaches(write.instr, made, func(instr ssa.Instruction) bool {
		return slices.ContainsFunc(all, func(a access) bool { return a.instr == instr && a.edit != 0 && slices.Equal(a.fields, write.fields) })
	})
}

func (b body) finderCopy(call *ssa.Call) {
	if callee := b.pkg.Callee(&call.Call); callee != nil && callee.Summary.Result == code.CopiedCondition && b.typeOf(call).IsPointer(code.Condition) {
		b.lostWrites(call, call, fault.FinderCopy, "the result of "+callee.Label)
	}
}
