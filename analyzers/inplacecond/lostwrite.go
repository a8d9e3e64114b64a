package inplacecond

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const lostWrite rule.Name = "lost-write"

// A write is lost only if no path uses it, which a bounded execution cannot show.
// So this rule works on the SSA form, and asks the paths only whether a call really writes.
var _ = rules.Add(check.Rule{
	Name:    lostWrite,
	Exposed: check.InPass,
	Serves:  []rule.Name{lostAppend},
	Watch: func(fn *check.Function) {
		fn.On(check.Facts[localEdits](fn.Package).see, symexec.Write)
		watchOrphans(fn)
	},
	Inspect: func(fn *check.Function) {
		each(body.variable)(fn)
		each(body.copiedResult)(fn)
	},
	Word: func(f *check.Fault) (string, string) {
		switch f.Cause {
		case rebuiltArray:
			return "a condition is written through a pointer into a list that has since been built anew, so the write is lost", "look it up again"
		case replacedArray:
			return "a condition is written through a pointer into a list that the server's reply has since replaced, so the write is lost", "look it up again"
		}
		return "a condition is written through " + copyOf(f) + " and is never stored back, so the write is lost", lostWriteRemedy(f)
	},
	Steps: map[check.Role]string{check.Snapshot: "the copy is made here", check.Find: "this points into the list", check.Store: "the list is replaced here"},
	Fix:   writeToElement,
})

func lostWriteRemedy(f *check.Fault) string {
	switch f.Cause {
	case rangeCopy:
		return "write to the element by its index"
	case valueParam:
		return "take a pointer, or return the result"
	}
	return "store it back"
}

// A localEdit is what a call did to a variable of its caller.
type localEdit uint8

const (
	editedCondition localEdit = iota + 1
	replacedList
	grewList
)

// localEdits holds what the calls of a package's functions did to their local variables.
type localEdits struct{ byCall map[ir.Site]localEdit }

func (l *localEdits) see(s *symexec.State, e *symexec.Event) {
	root := e.Addr.Root()
	if !root.IsCell() || root.Place().Frame.Call != nil && !root.Type().IsPointer(ir.Condition) || s.Equal(e.Value, e.Other) {
		return
	}
	var edit localEdit
	switch kind, _, ok := summary.Edit(s, e); {
	case root.Type().IsPointer(ir.Condition):
		edit = editedCondition
	case ok && kind == ir.EditGrow:
		edit = grewList
	case ok && kind == ir.EditHeader:
		edit = replacedList
	}
	call := e.Place
	for call.Frame.Call != nil {
		call = call.Frame.Call
	}
	// A callee's own variables say nothing of the caller's.
	if made := root.Place(); made.Frame.Call == nil || made.Own() != call {
		if l.byCall == nil {
			l.byCall = map[ir.Site]localEdit{}
		}
		l.byCall[call.Site()] = max(l.byCall[call.Site()], edit)
	}
}

// variable checks a local copy of a condition, a list or what holds one.
func (b body) variable(cell *ssa.Alloc) {
	typ := b.typeOf(cell)
	if typ == nil || typ.Elem.Pointer || typ.Is(ir.List) && typ.Lists[0].Map {
		return
	}
	var first *ssa.Store
	for _, user := range *cell.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == cell {
			if first == nil {
				first = store
			} else if typ.Is(ir.List) && !b.grows(store.Val) {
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
			if b.typeOf(user).IsValue(ir.List) && b.onlyGrownOrSorted(user, map[ssa.Value]bool{}, true) {
				continue
			}
		case *ssa.MakeClosure:
			if !b.onlySorts(user) {
				return false
			}
			continue
		case *ssa.Call:
			callee := b.Package.Callee(&user.Call)
			if b.typeOf(user) != nil && b.typeOf(user).Pointer {
				return false
			}
			if callee != nil && !callee.Traits.Has(ir.Saves|ir.Calls) && b.typeOf(user) == nil && !b.alsoWritesElsewhere(user, addr) {
				a.edit = check.Facts[localEdits](b.Package).byCall[b.Package.Site(user.Pos())]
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
		if b.typeOf(addr).Is(ir.Condition) {
			return arg != addr && (typ.Is(ir.List) || typ.Is(ir.Holder))
		}
		return arg != addr && (typ.IsPointer(ir.List) || typ.IsPointer(ir.Holder))
	})
}

func (b body) storeEdit(store *ssa.Store, fields []int) localEdit {
	switch typ := b.typeOf(store.Val); {
	case typ.IsValue(ir.List) && b.grows(store.Val):
		return grewList
	case len(fields) == 0:
		return 0
	case typ.IsValue(ir.List) || typ.IsValue(ir.Holder):
		return replacedList
	}
	for addr, ok := store.Addr.(*ssa.FieldAddr); ok; addr, ok = addr.X.(*ssa.FieldAddr) {
		if b.typeOf(addr.X).Is(ir.Condition) {
			return editedCondition
		}
	}
	return 0
}

// lostWrites reports the first write to a copy that nothing reads before the copy is made anew.
func (b body) lostWrites(copied ssa.Value, made ssa.Instruction, cause check.Cause, name string) {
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
		if write.edit != 0 && !reaches(write.instr, made, read) {
			lost = &all[i]
			break
		}
	}
	if lost == nil {
		return
	}
	f := &check.Fault{Rule: lostWrite, Cause: cause, At: b.Package.Site(lost.instr.Pos()), Subject: name}
	if lost.edit == grewList {
		f.Rule = lostAppend
	}
	f.AddSite(check.Snapshot, b.Package.Site(copied.Pos()))
	b.Report(f)
}

func (b body) copiedResult(call *ssa.Call) {
	if callee := b.Package.Callee(&call.Call); callee != nil && callee.Summary.Result == ir.CopiedCondition && b.typeOf(call).IsPointer(ir.Condition) {
		b.lostWrites(call, call, finderCopy, "the result of "+callee.Label)
	}
}
