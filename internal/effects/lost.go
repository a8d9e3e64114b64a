package effects

import (
	"cmp"
	"go/token"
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

// A body is the SSA form of the function that was run.
type body struct {
	*Watcher
	pkg *code.Package
}

// Inspect reports the faults that need the function's SSA form. It comes after the run, if there is one.
func (w *Watcher) Inspect(pkg *code.Package, fn *ssa.Function) {
	b := body{w, pkg}
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			switch v := instr.(type) {
			case *ssa.Alloc:
				b.variable(v)
			case *ssa.Store:
				b.keptBaseline(v.Addr, v.Val, v.Pos())
			case *ssa.MapUpdate:
				b.keptBaseline(v.Map, v.Value, v.Pos())
			case *ssa.Call:
				b.droppedResult(v)
				b.finderCopy(v)
				b.sliceParam(v)
			}
		}
	}
}

func (b body) typeOf(v ssa.Value) *code.Type { return b.pkg.Typer().Of(v.Type()) }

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

// copyKind says in what way a value is a copy of something that lives on.
func (b body) copyKind(v ssa.Value) (fault.Cause, bool) {
	switch v := v.(type) {
	case *ssa.Parameter:
		return fault.ValueParam, true
	case *ssa.ChangeType:
		return b.copyKind(v.X)
	case *ssa.Lookup:
		return fault.MapCopy, true
	case *ssa.Index:
		return fault.RangeCopy, true
	case *ssa.Field:
		return b.copyKind(v.X)
	case *ssa.Extract:
		if _, ok := v.Tuple.(*ssa.Next); ok {
			return fault.MapCopy, true
		}
		return b.copyKind(v.Tuple)
	case *ssa.Call:
		return fault.FinderCopy, b.isGetter(v)
	case *ssa.UnOp:
		switch addr := v.X.(type) {
		case *ssa.IndexAddr:
			return fault.RangeCopy, v.Op == token.MUL
		case *ssa.FieldAddr:
			return fault.LocalCopy, !b.isPrivate(addr)
		case *ssa.Parameter:
			return fault.LocalCopy, v.Op == token.MUL
		case *ssa.Call:
			return fault.FinderCopy, b.searches(addr)
		}
	}
	return 0, false
}

func (b body) searches(call *ssa.Call) bool {
	callee := b.pkg.Callee(&call.Call)
	return callee != nil && callee.Traits.Has(code.Searches)
}

// isGetter reports whether a call hands out a stored list or condition as it is.
func (b body) isGetter(call *ssa.Call) bool {
	if call.Call.IsInvoke() {
		return len(call.Call.Args) == 0 && b.typeOf(call).IsValue(code.List) && !b.pkg.Copies(&call.Call)
	}
	callee := b.pkg.Callee(&call.Call)
	return callee != nil && callee.Summary.Result == code.StoredValue
}

// isPrivate reports whether an address lies in something that the function made or deep-copied.
func (b body) isPrivate(addr ssa.Value) bool {
	switch v := addr.(type) {
	case *ssa.FieldAddr:
		return b.isPrivate(v.X)
	case *ssa.UnOp:
		return b.isPrivate(v.X)
	case *ssa.Call:
		return b.pkg.Copies(&v.Call) && (b.typeOf(v) == nil || !b.typeOf(v).Object)
	case *ssa.Alloc:
		if typ := b.typeOf(v); typ != nil && typ.Object {
			return false
		}
		for _, user := range *v.Referrers() {
			if store, ok := user.(*ssa.Store); ok && store.Addr == v && b.isPrivate(store.Val) {
				return true
			}
		}
		return v.Comment == "complit"
	}
	return false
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

// reaches reports whether an instruction that matches can run after from, before stop does.
func reaches(from, stop ssa.Instruction, match func(ssa.Instruction) bool) bool {
	seen := map[*ssa.BasicBlock]bool{}
	var scan func(block *ssa.BasicBlock, start int) bool
	scan = func(block *ssa.BasicBlock, start int) bool {
		for _, instr := range block.Instrs[start:] {
			if instr == stop {
				return false
			}
			if match(instr) {
				return true
			}
		}
		return slices.ContainsFunc(block.Succs, func(next *ssa.BasicBlock) bool {
			first := !seen[next]
			seen[next] = true
			return first && scan(next, 0)
		})
	}
	return scan(from.Block(), slices.Index(from.Block().Instrs, from)+1)
}

func (b body) finderCopy(call *ssa.Call) {
	if callee := b.pkg.Callee(&call.Call); callee != nil && callee.Summary.Result == code.CopiedCondition && b.typeOf(call).IsPointer(code.Condition) {
		b.lostWrites(call, call, fault.FinderCopy, "the result of "+callee.Label)
	}
}
