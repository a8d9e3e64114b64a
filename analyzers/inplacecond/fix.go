package inplacecond

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/source"
)

// A fixer mends one fault.
type fixer struct {
	*source.File
	pass  *analysis.Pass
	model *cond.Model
	// around holds the nodes around the fault, the innermost first.
	around []ast.Node
}

func fix(pass *analysis.Pass, model *cond.Model, f *fault.Fault) *rule.Fix {
	shallow, ranged := f.Rule == rule.StaleSnapshot && f.Cause == fault.Plain, f.Rule == rule.LostWrite && f.Cause == fault.RangeCopy
	if !shallow && !ranged {
		return nil
	}
	around := fault.Syntax(pass, f.At)
	x := &fixer{source.Open(pass, around[0].Pos()), pass, model, around}
	switch {
	case x.File == nil:
		return nil
	case shallow:
		return x.deepCopy(f)
	}
	return x.indexRange(f.Subject)
}

// uses calls visit with the nodes around each use of a variable, the use first.
func (x *fixer) uses(v types.Object, visit func(path []ast.Node) bool) (all bool) {
	file := x.around[len(x.around)-1].(*ast.File)
	for node := range ast.Preorder(x.around[len(x.around)-2]) {
		if name, ok := node.(*ast.Ident); ok && x.pass.TypesInfo.Uses[name] == v {
			if path, _ := astutil.PathEnclosingInterval(file, name.Pos(), name.End()); !visit(path) {
				return false
			}
		}
	}
	return true
}

// deepCopy mends "before := obj.Status". That is safe only if the variable is
// nothing but a baseline: an edit through it would no longer reach the object.
func (x *fixer) deepCopy(f *fault.Fault) *rule.Fix {
	assign, ok := fault.Construct(x.around).(*ast.AssignStmt)
	if call, isCall := x.around[0].(*ast.CallExpr); isCall && len(call.Args) == 0 {
		assign, ok = x.around[1].(*ast.AssignStmt)
	}
	use, known := f.Step(fault.Use)
	if !ok || !known || assign.Tok != token.DEFINE || len(assign.Lhs) != 1 {
		return nil
	}
	baseline := x.pass.TypesInfo.Defs[assign.Lhs[0].(*ast.Ident)]
	compared := fault.Syntax(x.pass, use)
	if baseline == nil || len(compared) == 0 || !x.uses(baseline, func(path []ast.Node) bool { return slices.Contains(path, compared[0]) }) {
		return nil
	}
	if copied := x.copyOf(assign.Rhs[0]); copied != "" {
		return &rule.Fix{Title: "Take a deep copy", Edits: []analysis.TextEdit{source.Replace(assign.Rhs[0], copied)}}
	}
	return nil
}

// copyOf returns an expression of the same type for a copy that shares no conditions, or "".
func (x *fixer) copyOf(expr ast.Expr) string {
	t := x.pass.TypesInfo.TypeOf(expr)
	found, _, _ := types.LookupFieldOrMethod(t, source.IsPlain(expr) && !indexesMap(x.pass.TypesInfo, expr), x.pass.Pkg, "DeepCopy")
	if method, ok := found.(*types.Func); ok && method.Signature().Params().Len() == 0 && method.Signature().Results().Len() == 1 {
		switch result := method.Signature().Results().At(0).Type(); {
		case types.Identical(result, t):
			return x.Selectable(expr) + ".DeepCopy()"
		case types.Identical(result, types.NewPointer(t)):
			return "*" + x.Selectable(expr) + ".DeepCopy()"
		}
	}
	slice, ok := t.Underlying().(*types.Slice)
	if !ok || x.model.ListOf(t) == nil || cond.Deref(slice.Elem()) != types.Unalias(slice.Elem()) {
		return ""
	}
	_, named := x.pass.Pkg.Scope().Innermost(expr.Pos()).LookupParent("slices", expr.Pos())
	if imported, ok := named.(*types.PkgName); ok && imported.Imported().Path() == "slices" {
		return "slices.Clone(" + x.Text(expr) + ")"
	}
	if _, star := expr.(*ast.StarExpr); source.IsPlain(expr) && !star {
		// This form needs no import, and keeps a nil list nil.
		return fmt.Sprintf("append(%s[:0:0], %[1]s...)", x.Text(expr))
	}
	return ""
}

func indexesMap(info *types.Info, expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		if index, ok := node.(*ast.IndexExpr); ok {
			if _, ok := info.TypeOf(index.X).Underlying().(*types.Map); ok {
				return true
			}
		}
	}
	return false
}

// indexRange mends "for _, c := range list" by making c a pointer to the element.
func (x *fixer) indexRange(name string) *rule.Fix {
	info := x.pass.TypesInfo
	at := slices.IndexFunc(x.around, func(node ast.Node) bool {
		loop, ok := node.(*ast.RangeStmt)
		return ok && loop.Tok == token.DEFINE && loop.Value != nil && x.Text(loop.Value) == name
	})
	if at < 0 {
		return nil
	}
	loop := x.around[at].(*ast.RangeStmt)
	_, isSlice := info.TypeOf(loop.X).Underlying().(*types.Slice)
	onlySelected := x.uses(info.Defs[loop.Value.(*ast.Ident)], func(path []ast.Node) bool {
		_, ok := path[1].(*ast.SelectorExpr)
		return ok
	})
	if !isSlice || !source.IsPlain(loop.X) || !onlySelected || info.Scopes[loop.Body].Lookup(name) != nil || x.disturbs(loop) {
		return nil
	}
	index := x.Text(loop.Key)
	for _, free := range []string{"i", "j", "k", "index"} {
		if index == "_" && !mentions(loop, free) {
			index = free
		}
	}
	list := x.Text(loop.X)
	if _, ok := loop.X.(*ast.StarExpr); ok {
		list = "(" + list + ")"
	}
	pointer, ok := x.InsertBefore(loop.Body.List[0], fmt.Sprintf("%s := &%s[%s]", name, list, index))
	if !ok || index == "_" {
		return nil
	}
	head := analysis.TextEdit{Pos: loop.Key.Pos(), End: loop.Value.End(), NewText: []byte(index)}
	return &rule.Fix{Title: "Write to the element", Edits: []analysis.TextEdit{head, pointer}, Unsafe: true}
}

// disturbs reports whether a loop assigns its own list, or hides a name in it, so that an index may not fit.
func (x *fixer) disturbs(loop *ast.RangeStmt) bool {
	for node := range ast.Preorder(loop.Body) {
		if assign, ok := node.(*ast.AssignStmt); ok && slices.ContainsFunc(assign.Lhs, func(target ast.Expr) bool { return x.Text(target) == x.Text(loop.X) }) {
			return true
		}
	}
	return mentions(loop.X, x.Text(loop.Key)) || mentions(loop.X, x.Text(loop.Value))
}

func mentions(node ast.Node, name string) bool {
	for node := range ast.Preorder(node) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == name {
			return true
		}
	}
	return false
}
