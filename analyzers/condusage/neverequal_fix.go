package condusage

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/rule"
)

// matchOperands makes a pointer and a value the same type, and never dereferences a pointer, which may be nil.
// The fix is unsafe: code that has never run, such as a return that skips a write, then does.
func matchOperands(p *check.Pass, function ast.Node, pointer, value ast.Expr) *rule.Fix {
	info := p.TypesInfo
	fix := func(title string, pos, end token.Pos, text string) *rule.Fix {
		if mayAlwaysMatch(p, function, pointer, value) {
			return nil
		}
		return edit.Fix(p.Pass, title, true, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)})
	}
	if address, ok := pointer.(*ast.UnaryExpr); ok && address.Op == token.AND {
		return fix("Compare the values", address.Pos(), address.X.Pos(), "")
	}
	if star, ok := value.(*ast.StarExpr); ok && types.Identical(info.TypeOf(star.X), info.TypeOf(pointer)) {
		return fix("Compare the pointers", star.Pos(), star.X.Pos(), "")
	}
	if _, literal := value.(*ast.CompositeLit); literal || info.Types[value].Addressable() {
		return fix("Compare the pointers", value.Pos(), value.Pos(), "&")
	}
	return nil
}

// mayAlwaysMatch reports whether the operands may share their conditions, or one may be a copy that was taken
// after the edit. A comparison that never holds costs a write; one that always holds would lose it.
func mayAlwaysMatch(p *check.Pass, function ast.Node, x, y ast.Expr) bool {
	left, toLeft := p.Sources().Origins(p.TypesInfo, x)
	right, toRight := p.Sources().Origins(p.TypesInfo, y)
	if slices.ContainsFunc(left, func(v *types.Var) bool {
		return slices.Contains(right, v) && p.Known().Holds(v.Type())
	}) {
		return true
	}
	compared := min(x.Pos(), y.Pos())
	return slices.ContainsFunc(slices.Concat(toLeft, toRight), func(copied ast.Expr) bool {
		if !edit.IsDeepCopy(copied) {
			return false
		}
		original := edit.Root(p.TypesInfo, copied.(*ast.CallExpr).Fun)
		if original == nil || !slices.Contains(slices.Concat(left, right), original) || !original.Parent().Contains(compared) {
			return false
		}
		// Nothing can have edited either side unless it is named between the copy and the comparison.
		return !edit.Contains(function, func(name *ast.Ident) bool {
			v, ok := p.TypesInfo.Uses[name].(*types.Var)
			return ok && copied.End() <= name.Pos() && name.Pos() < compared && slices.Contains(slices.Concat(left, right), v)
		})
	})
}
