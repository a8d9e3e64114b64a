package inplacecond

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/rule"
)

const mapCopy rule.Name = "map-copy"

var _ = rules.Add(check.Rule{Name: mapCopy, Scan: mapCopies, NeedsWriters: true})

// mapCopies reports the methods that write a struct which was copied out of a map and is then dropped.
func mapCopies(pass *check.Pass) {
	writers, reporter := pass.Writers(), pass.Reporter
	for cursor := range inspector.New(pass.Files).Root().Preorder((*ast.AssignStmt)(nil), (*ast.RangeStmt)(nil)) {
		name := copiedFromMap(pass.TypesInfo, cursor.Node())
		copied, ok := pass.TypesInfo.Defs[name].(*types.Var)
		if !ok {
			continue
		}
		if _, ok := copied.Type().Underlying().(*types.Struct); !ok {
			continue
		}
		call, method := lastWriter(pass.TypesInfo, writers, copied, cursor.Parent())
		if call == nil || slices.ContainsFunc(reporter.Result.Findings, func(f rule.Finding) bool { return f.Pos == call.Pos() }) {
			continue
		}
		reporter.Report(rule.Finding{
			Rule: mapCopy, Pos: call.Pos(), End: call.End(),
			Problem: fmt.Sprintf("%s writes %s of %s, which is a copy out of a map and is never stored back, so the write is lost",
				method.Name(), strings.Join(writers[method], " and "), name.Name),
			Remedy: "store it back, or keep pointers in the map",
			Steps: []rule.Step{
				{At: pass.Fset.PositionFor(name.Pos(), false), Message: "the copy is made here"},
				{At: pass.Fset.PositionFor(method.Pos(), false), Message: "this method writes its receiver"},
			},
		})
	}
}

// copiedFromMap returns the variable that a statement fills from a map, or nil.
func copiedFromMap(info *types.Info, stmt ast.Node) *ast.Ident {
	var target, from ast.Expr
	switch stmt := stmt.(type) {
	case *ast.RangeStmt:
		target, from = stmt.Value, stmt.X
	case *ast.AssignStmt:
		index, ok := stmt.Rhs[0].(*ast.IndexExpr)
		if !ok {
			return nil
		}
		target, from = stmt.Lhs[0], index.X
	}
	if t := info.TypeOf(from); t != nil {
		if _, ok := t.Underlying().(*types.Map); ok {
			name, _ := target.(*ast.Ident)
			return name
		}
	}
	return nil
}

// lastWriter returns the last call that writes a variable, unless anything after it could read or keep the result.
func lastWriter(info *types.Info, writers check.Writers, copied *types.Var, scope inspector.Cursor) (call *ast.CallExpr, method *types.Func) {
	for use := range scope.Preorder((*ast.Ident)(nil)) {
		if info.Uses[use.Node().(*ast.Ident)] != copied {
			continue
		}
		if _, aliased := use.Parent().Node().(*ast.UnaryExpr); aliased {
			return nil, nil
		}
		selector, _ := use.Parent().Node().(*ast.SelectorExpr)
		if selector == nil {
			call = nil
			continue
		}
		callee, isMethod := info.Uses[selector.Sel].(*types.Func)
		invocation, called := use.Parent().Parent().Node().(*ast.CallExpr)
		switch {
		case isMethod && called && len(writers[callee.Origin()]) > 0 && !returnsReceiver(callee):
			call, method = invocation, callee.Origin()
		case isMethod || call != nil && slices.Contains(writers[method], selector.Sel.Name):
			call = nil
		}
	}
	return call, method
}

func returnsReceiver(method *types.Func) bool {
	sig := method.Signature()
	return sig.Results().Len() > 0 && types.Identical(sig.Results().At(0).Type(), sig.Recv().Type())
}
