package condusage

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

const positionalRead rule.Name = "positional-read"

var _ = rules.Add(check.Rule{
	Name:    positionalRead,
	Inspect: findPositions,
	Word: func(f *check.Fault) (string, string) {
		return "a condition is picked by its position in " + f.Subject + ", whose order means nothing", "look it up by Type"
	},
})

// findPositions reports the conditions that a function picks by position.
func findPositions(fn *check.Function) {
	pkg := fn.Package.Package
	var picks []*ssa.IndexAddr
	for _, block := range fn.SSA.Blocks {
		for _, instr := range block.Instrs {
			if arranges(pkg, instr) {
				return
			}
			if pick, ok := instr.(*ssa.IndexAddr); ok && pkg.Typer().Of(pick.X.Type()).IsValue(ir.List) && isPosition(pick.Index) && isRead(pick) && !isBuilt(pkg, pick.X) {
				picks = append(picks, pick)
			}
		}
	}
	for _, pick := range picks {
		_, fromStart := pick.Index.(*ssa.Const)
		shape := &pkg.Typer().Of(pick.X.Type()).Shape
		if label, ok := unordered(pkg, pick.X); ok {
			// One finding a list is enough: the same look-up fixes every read of it.
			f := &check.Fault{Rule: positionalRead, At: pkg.Site(pick.Pos()), Subject: label, Group: fn.Name + " " + label}
			f.Unless(check.LatestLast, !fromStart && !shape.Standard && !shape.BuiltIn())
			fn.Report(f)
		}
	}
}

// arranges reports whether an instruction gives positions a meaning: it sorts
// or assigns a list, or tests that a list has exactly so many elements.
func arranges(pkg *ir.Package, instr ssa.Instruction) bool {
	switch v := instr.(type) {
	case *ssa.Call:
		return pkg.Sorts(&v.Call)
	case *ssa.Store:
		_, field := v.Addr.(*ssa.FieldAddr)
		return field && pkg.Typer().Of(v.Val.Type()).IsValue(ir.List)
	case *ssa.BinOp:
		n, ok := v.Y.(*ssa.Const)
		list := lengthOf(v.X)
		return ok && list != nil && (v.Op == token.EQL || v.Op == token.NEQ) && n.Int64() > 0 && pkg.Typer().Of(list.Type()).IsValue(ir.List)
	}
	return false
}

func lengthOf(v ssa.Value) ssa.Value {
	if call, ok := v.(*ssa.Call); ok {
		if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "len" {
			return call.Call.Args[0]
		}
	}
	return nil
}

// isPosition matches a constant index, and one counted from the end.
func isPosition(index ssa.Value) bool {
	if fromEnd, ok := index.(*ssa.BinOp); ok && fromEnd.Op == token.SUB && lengthOf(fromEnd.X) != nil {
		index = fromEnd.Y
	}
	_, ok := index.(*ssa.Const)
	return ok
}

func isRead(addr ssa.Value) bool {
	return slices.ContainsFunc(*addr.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.FieldAddr:
			return isRead(user)
		case *ssa.Store:
			return user.Addr != addr
		}
		return true
	})
}

// unordered reports whether a list is an object's, and its order known to mean nothing.
func unordered(pkg *ir.Package, list ssa.Value) (label string, ok bool) {
	var owner types.Type
	var field int
	switch v := list.(type) {
	case *ssa.Field:
		owner, field = v.X.Type(), v.Field
	case *ssa.UnOp:
		addr, ok := v.X.(*ssa.FieldAddr)
		if !ok {
			return "", false
		}
		owner, field = model.Deref(addr.X.Type()), addr.Field
	case *ssa.Parameter:
		// A list of a built-in kind's own conditions comes from such an object.
		shape := &pkg.Typer().Of(v.Type()).Shape
		return v.Name(), !shape.Standard && shape.BuiltIn() && !pkg.Reorders(shape)
	case *ssa.Call:
		callee, typ := pkg.Callee(&v.Call), pkg.Typer().Of(v.Type())
		getter := v.Call.IsInvoke() && len(v.Call.Args) == 0 || callee != nil && callee.Summary.Result == ir.StoredValue
		return "the conditions", getter && typ.Lists[0].Keying == ir.Keyed && !pkg.Reorders(&typ.Shape)
	default:
		return "", false
	}
	holder, name := pkg.Typer().Of(owner), pkg.Typer().FieldName(owner, field)
	if holder == nil {
		return "", false
	}
	for _, path := range holder.Lists {
		if slices.Equal(path.Steps, []string{name}) {
			// Kubernetes promises no order, even where a list is atomic.
			builtIn := strings.HasPrefix(model.QualifiedName(owner), "k8s.io/")
			return holder.Name + "." + name, builtIn || path.Keying == ir.Keyed && !pkg.Reorders(&path.Shape)
		}
	}
	return "", false
}

// isBuilt reports whether a list lies in what a helper has just put together.
func isBuilt(pkg *ir.Package, v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Call:
		callee := pkg.Callee(&v.Call)
		return callee != nil && callee.Summary.Result == ir.BuiltList
	case *ssa.Alloc:
		return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
			store, ok := user.(*ssa.Store)
			return ok && store.Addr == v && isMadeByCall(store.Val) && isBuilt(pkg, store.Val)
		})
	case *ssa.FreeVar:
		return slices.ContainsFunc(*v.Parent().Referrers(), func(user ssa.Instruction) bool {
			closure, ok := user.(*ssa.MakeClosure)
			return ok && isBuilt(pkg, closure.Bindings[slices.Index(v.Parent().FreeVars, v)])
		})
	case *ssa.Extract:
		return isBuilt(pkg, v.Tuple)
	case *ssa.Field:
		return isBuilt(pkg, v.X)
	case *ssa.FieldAddr:
		return isBuilt(pkg, v.X)
	case *ssa.UnOp:
		return isBuilt(pkg, v.X)
	}
	return false
}

func isMadeByCall(v ssa.Value) bool {
	if part, ok := v.(*ssa.Extract); ok {
		v = part.Tuple
	}
	_, ok := v.(*ssa.Call)
	return ok
}
