package inplacecond

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
)

// The ways in which a value is a copy of something that lives on.
const (
	rangeCopy  check.Cause = "range"
	outOfMap   check.Cause = "map"
	valueParam check.Cause = "parameter"
	localCopy  check.Cause = "local"
	finderCopy check.Cause = "look-up"
)

const computeNew = "compute a new list and assign it"

func listName(f *check.Fault) string { return cmp.Or(f.Subject, "the condition list") }

func copyOf(f *check.Fault) string {
	if f.Subject == "" {
		if f.Cause == valueParam {
			return "a list that was passed by value"
		}
		return "a local alias of a list"
	}
	switch f.Cause {
	case rangeCopy:
		return f.Subject + ", which is a copy of an element"
	case outOfMap:
		return f.Subject + ", which is a copy out of a map"
	case valueParam:
		return f.Subject + ", which is passed by value"
	case finderCopy:
		return f.Subject + ", which is a copy that a look-up made"
	}
	return f.Subject + ", which is a local copy"
}

// A body answers questions about the SSA form of a function.
type body struct{ *check.Function }

// each returns the Inspect hook that visits the instructions of one kind.
func each[I ssa.Instruction](visit func(body, I)) func(*check.Function) {
	return func(fn *check.Function) {
		for _, block := range fn.SSA.Blocks {
			for _, instr := range block.Instrs {
				if instr, ok := instr.(I); ok {
					visit(body{fn}, instr)
				}
			}
		}
	}
}

func (b body) typeOf(v ssa.Value) *ir.Type { return b.Package.Typer().Of(v.Type()) }

// copyKind says in what way a value is a copy of something that lives on.
func (b body) copyKind(v ssa.Value) (check.Cause, bool) {
	switch v := v.(type) {
	case *ssa.Parameter:
		return valueParam, true
	case *ssa.ChangeType:
		return b.copyKind(v.X)
	case *ssa.Lookup:
		return outOfMap, true
	case *ssa.Index:
		return rangeCopy, true
	case *ssa.Field:
		return b.copyKind(v.X)
	case *ssa.Extract:
		if _, ok := v.Tuple.(*ssa.Next); ok {
			return outOfMap, true
		}
		return b.copyKind(v.Tuple)
	case *ssa.Call:
		return finderCopy, b.isGetter(v)
	case *ssa.UnOp:
		switch addr := v.X.(type) {
		case *ssa.IndexAddr:
			return rangeCopy, v.Op == token.MUL
		case *ssa.FieldAddr:
			return localCopy, !b.isPrivate(addr)
		case *ssa.Parameter:
			return localCopy, v.Op == token.MUL
		case *ssa.Call:
			return finderCopy, b.searches(addr)
		}
	}
	return "", false
}

func (b body) searches(call *ssa.Call) bool {
	callee := b.Package.Callee(&call.Call)
	return callee != nil && callee.Traits.Has(ir.Searches)
}

// isGetter reports whether a call hands out a stored list, status or condition as it is.
func (b body) isGetter(call *ssa.Call) bool {
	if call.Call.IsInvoke() {
		typ := b.typeOf(call)
		return len(call.Call.Args) == 0 && (typ.IsValue(ir.List) || typ.IsValue(ir.Holder)) && !b.Package.Copies(&call.Call)
	}
	callee := b.Package.Callee(&call.Call)
	return callee != nil && callee.Summary.Result == ir.StoredValue
}

// isPrivate reports whether an address lies in something that the function made or deep-copied.
func (b body) isPrivate(addr ssa.Value) bool {
	switch v := addr.(type) {
	case *ssa.FieldAddr:
		return b.isPrivate(v.X)
	case *ssa.IndexAddr:
		return b.isPrivate(v.X)
	case *ssa.UnOp:
		return b.isPrivate(v.X)
	case *ssa.Call:
		return b.Package.Copies(&v.Call) && (b.typeOf(v) == nil || !b.typeOf(v).Object)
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

// listOrigin says in what way a list is someone else's.
func (b body) listOrigin(v ssa.Value, seen map[ssa.Value]bool) (check.Cause, bool) {
	if seen[v] {
		return "", false
	}
	seen[v] = true
	switch v := v.(type) {
	case *ssa.Phi:
		for _, edge := range v.Edges {
			if cause, ok := b.listOrigin(edge, seen); ok {
				return cause, true
			}
		}
		return "", false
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
func (b body) variableOrigin(cell *ssa.Alloc, seen map[ssa.Value]bool) (check.Cause, bool) {
	var values []ssa.Value
	for _, user := range *cell.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == cell {
			values = append(values, store.Val)
		}
	}
	if len(values) != 1 {
		return "", false
	}
	return b.listOrigin(values[0], seen)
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
