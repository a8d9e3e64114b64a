package condusage

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/rule"
)

// matchOperands makes a pointer and a value the same type, and never dereferences a pointer, which may be nil.
// The fix is unsafe: code that has never run, such as a return that skips a write, then does.
func matchOperands(info *types.Info, pointer, value ast.Expr) *rule.Fix {
	fix := func(title string, pos, end token.Pos, text string) *rule.Fix {
		return &rule.Fix{Title: title, Unsafe: true, Edits: []analysis.TextEdit{{Pos: pos, End: end, NewText: []byte(text)}}}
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
