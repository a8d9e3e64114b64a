package inplacecond

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// copyBaseline fixes "before := obj.Status". That is safe only if the variable is
// nothing but a baseline: an edit through it would no longer reach the object.
func copyBaseline(pass *check.Pass, f *check.Fault) *rule.Fix {
	x := newFixer(pass, f)
	if x == nil || f.Cause == takenLate {
		return nil
	}
	assign, ok := check.Construct(x.around).(*ast.AssignStmt)
	if call, isCall := x.around[0].(*ast.CallExpr); isCall && len(call.Args) == 0 {
		assign, ok = x.around[1].(*ast.AssignStmt)
	}
	use, known := f.Step(check.Use)
	if !ok || !known || assign.Tok != token.DEFINE || len(assign.Lhs) != 1 {
		return nil
	}
	baseline := pass.TypesInfo.Defs[assign.Lhs[0].(*ast.Ident)]
	compared := check.Syntax(pass, use)
	if baseline == nil || len(compared) == 0 || !x.uses(baseline, func(path []ast.Node) bool { return slices.Contains(path, compared[0]) }) {
		return nil
	}
	for _, copied := range x.copiesOf(assign.Rhs[0]) {
		if types.Identical(edit.TypeAt(pass.Pass, assign.Pos(), copied), baseline.Type()) {
			return edit.Fix(pass.Pass, "Take a deep copy", false, analysis.TextEdit{Pos: assign.Rhs[0].Pos(), End: assign.Rhs[0].End(), NewText: []byte(copied)})
		}
	}
	return nil
}

// copiesOf returns ways to write a copy that shares no conditions, the plainest first. Some may not compile.
func (x *fixer) copiesOf(expr ast.Expr) (copies []string) {
	text, operand := x.Text(expr), x.Text(expr)
	switch expr.(type) {
	case *ast.StarExpr, *ast.UnaryExpr:
		operand = "(" + text + ")"
	}
	for _, receiver := range []string{strings.TrimPrefix(strings.TrimPrefix(text, "*"), "&"), operand} {
		if !strings.HasPrefix(receiver, "*") {
			copies = append(copies, receiver+".DeepCopy()", "*"+receiver+".DeepCopy()")
		}
	}
	slice, ok := x.pass.TypesInfo.TypeOf(expr).Underlying().(*types.Slice)
	if !ok || x.pass.Known().Of(slice.Elem()) == nil || model.IsPointer(slice.Elem()) || hasPointerField(slice.Elem()) {
		return copies
	}
	scope := x.pass.Pkg.Scope().Innermost(expr.Pos())
	_, named := scope.LookupParent("slices", expr.Pos())
	if imported, ok := named.(*types.PkgName); ok && imported.Imported().Path() == "slices" {
		copies = append(copies, "slices.Clone("+text+")")
	}
	if where, _ := scope.LookupParent("append", expr.Pos()); edit.IsPlain(expr) && where == types.Universe {
		// This form needs no import, and keeps a nil list nil.
		copies = append(copies, "append("+operand+"[:0:0], "+text+"...)")
	}
	return copies
}

// hasPointerField reports whether two copies of a condition would share more than a time, which is replaced and not edited.
func hasPointerField(condition types.Type) bool {
	return slices.ContainsFunc(slices.Collect(condition.Underlying().(*types.Struct).Fields()), func(field *types.Var) bool {
		_, refers := field.Type().Underlying().(interface{ Elem() types.Type })
		return refers && !model.IsTime(field.Type())
	})
}
