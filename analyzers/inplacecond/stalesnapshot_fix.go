package inplacecond

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// copyBaseline returns a fix for a baseline that shares its list, or nil.
func copyBaseline(pass *check.Pass, f *check.Fault) *rule.Fix {
	if x := newFixer(pass, f); x != nil && f.Cause != takenLate {
		return x.deepCopy(f)
	}
	return nil
}

// deepCopy fixes "before := obj.Status". That is safe only if the variable is
// nothing but a baseline: an edit through it would no longer reach the object.
func (x *fixer) deepCopy(f *check.Fault) *rule.Fix {
	assign, ok := check.Construct(x.around).(*ast.AssignStmt)
	if call, isCall := x.around[0].(*ast.CallExpr); isCall && len(call.Args) == 0 {
		assign, ok = x.around[1].(*ast.AssignStmt)
	}
	use, known := f.Step(check.Use)
	if !ok || !known || assign.Tok != token.DEFINE || len(assign.Lhs) != 1 {
		return nil
	}
	baseline := x.pass.TypesInfo.Defs[assign.Lhs[0].(*ast.Ident)]
	compared := check.Syntax(x.pass.Pass, use)
	if baseline == nil || len(compared) == 0 || !x.uses(baseline, func(path []ast.Node) bool { return slices.Contains(path, compared[0]) }) {
		return nil
	}
	if copied := x.copyOf(assign.Rhs[0]); copied != "" {
		return &rule.Fix{Title: "Take a deep copy", Edits: []analysis.TextEdit{edit.Replace(assign.Rhs[0], copied)}}
	}
	return nil
}

// copyOf returns an expression of the same type for a copy that shares no conditions, or "".
func (x *fixer) copyOf(expr ast.Expr) string {
	t := x.pass.TypesInfo.TypeOf(expr)
	found, _, _ := types.LookupFieldOrMethod(t, edit.IsPlain(expr) && !indexesMap(x.pass.TypesInfo, expr), x.pass.Pkg, "DeepCopy")
	if method, ok := found.(*types.Func); ok && method.Signature().Params().Len() == 0 && method.Signature().Results().Len() == 1 {
		switch result := method.Signature().Results().At(0).Type(); {
		case types.Identical(result, t):
			return x.Selectable(expr) + ".DeepCopy()"
		case types.Identical(result, types.NewPointer(t)):
			return "*" + x.Selectable(expr) + ".DeepCopy()"
		}
	}
	slice, ok := t.Underlying().(*types.Slice)
	if !ok || x.pass.Known().ListOf(t) == nil || model.Deref(slice.Elem()) != types.Unalias(slice.Elem()) {
		return ""
	}
	_, named := x.pass.Pkg.Scope().Innermost(expr.Pos()).LookupParent("slices", expr.Pos())
	if imported, ok := named.(*types.PkgName); ok && imported.Imported().Path() == "slices" {
		return "slices.Clone(" + x.Text(expr) + ")"
	}
	_, grow := x.pass.Pkg.Scope().Innermost(expr.Pos()).LookupParent("append", expr.Pos())
	if _, star := expr.(*ast.StarExpr); edit.IsPlain(expr) && !star && grow.Parent() == types.Universe {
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
