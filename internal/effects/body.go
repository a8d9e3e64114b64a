package effects

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
)

// A write is lost only if no path uses it, which a run that drops paths cannot
// show. So this file works on the function's SSA form, and asks the run only
// whether a call really writes.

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
