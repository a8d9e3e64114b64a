package ir

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/model"
)

// A registration gives a function of the package to a framework, which calls it with an object.
// It is read from syntax, since the code that sets a controller up seldom gets IR.
type registration struct {
	fn *types.Func
	// field is where a framework of another package keeps the function, in a struct of type owner. It is nil for controller-runtime.
	field *types.Var
	owner types.Type
}

// noteReconciler records the method that reconcile.AsReconciler is given.
func (c *chooser) noteReconciler(call *ast.CallExpr) {
	if len(call.Args) != 2 {
		return
	}
	if adapter, ok := typeutil.Callee(c.info, call).(*types.Func); ok && adapter.Name() == "AsReconciler" && model.FuncName(adapter) == model.RuntimePath+"/pkg/reconcile.AsReconciler" {
		method, _, _ := types.LookupFieldOrMethod(c.info.TypeOf(call.Args[1]), true, c.pkg, "Reconcile")
		if fn, ok := method.(*types.Func); ok {
			c.registrations = append(c.registrations, registration{fn: fn.Origin()})
		}
	}
}

// noteCallbacks records the functions that a literal puts into another package's struct.
func (c *chooser) noteCallbacks(literal *ast.CompositeLit) {
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return
		}
		key, _ := pair.Key.(*ast.Ident)
		value, _ := pair.Value.(*ast.Ident)
		if selector, ok := pair.Value.(*ast.SelectorExpr); ok {
			value = selector.Sel
		}
		if fn, ok := c.info.Uses[value].(*types.Func); ok {
			if field, ok := c.info.Uses[key].(*types.Var); ok && field.IsField() && field.Pkg() != c.pkg {
				c.registrations = append(c.registrations, registration{fn.Origin(), field, model.Deref(c.info.TypeOf(literal))})
			}
		}
	}
}

// markOwner marks a function after which no framework that it is registered with saves the status.
func (p *Package) markOwner(s Function) {
	own := slices.DeleteFunc(slices.Clone(p.registrations), func(r registration) bool { return r.fn != s.SSA.Object() })
	if len(own) > 0 && !slices.ContainsFunc(own, p.maySaveAfter) {
		s.Traits |= Owner
	}
}

// maySaveAfter is false only if the methods that use the field can be read, and none of them leads to a status write.
func (p *Package) maySaveAfter(r registration) bool {
	if r.field == nil {
		return false
	}
	usesField := func(in *Instr) bool { return (in.Op == OpFieldAddr || in.Op == OpField) && in.Name == r.field.Name() }
	savesStatus := func(in *Instr) bool {
		return in.Flags.Has(OnStatus) || in.Op == OpHandOff && len(in.Args) == 0 || in.Op == OpInvoke && model.NamedForSaving(in.Name) ||
			in.Op == OpCall && in.Name == model.LibraryPath+".createOrPatch"
	}
	used := false
	for method := range types.NewMethodSet(types.NewPointer(r.owner)).Methods() {
		bundle := p.imported(method.Obj().(*types.Func).Origin())
		if !slices.ContainsFunc(bundle, func(f *Func) bool { return f.has(usesField) }) {
			continue
		}
		if used = true; slices.ContainsFunc(bundle, func(f *Func) bool { return len(f.Blocks) == 0 || f.has(savesStatus) }) {
			return true
		}
	}
	return !used
}
