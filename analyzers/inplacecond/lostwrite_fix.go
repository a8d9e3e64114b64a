package inplacecond

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/rule"
)

// writeToElement returns a fix for a write to a range variable, or nil.
func writeToElement(pass *check.Pass, f *check.Fault) *rule.Fix {
	if x := newFixer(pass, f); x != nil && f.Cause == rangeCopy {
		return x.indexRange(f.Subject)
	}
	return nil
}

// indexRange fixes "for _, c := range list" by making c a pointer to the element.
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
	if !isSlice || !edit.IsPlain(loop.X) || !onlySelected || info.Scopes[loop.Body].Lookup(name) != nil || x.disturbs(loop) {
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

// disturbs reports whether an index may not fit: the loop hides a name in its list, or may change the list,
// by assigning it or what it lies in, or by handing either to a function.
func (x *fixer) disturbs(loop *ast.RangeStmt) bool {
	list := strings.TrimPrefix(x.Text(loop.X), "*")
	holds := func(expr ast.Expr) bool {
		text := strings.TrimLeft(x.Text(expr), "&*")
		return text == list || strings.HasPrefix(list, text+".") || strings.HasPrefix(list, text+"[")
	}
	for node := range ast.Preorder(loop.Body) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if slices.ContainsFunc(node.Lhs, holds) {
				return true
			}
		case *ast.CallExpr:
			method, isMethod := node.Fun.(*ast.SelectorExpr)
			if slices.ContainsFunc(node.Args, holds) && !x.pass.TypesInfo.Types[node.Fun].IsBuiltin() || isMethod && holds(method.X) && !strings.HasPrefix(method.Sel.Name, "Get") {
				return true
			}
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
