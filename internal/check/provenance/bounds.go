package provenance

import (
	"go/ast"
	"go/token"
	"slices"

	"example.com/condlint/internal/model"
)

var measures = []string{"len", "Len", "RuneCountInString", "RuneCount"}

// measured returns x if expr is the length of x, or nil.
func (f *frame) measured(expr ast.Expr) ast.Expr {
	if !model.IsInteger(f.typeOf(expr)) {
		return nil
	}
	call, ok := f.resolve(expr).(*ast.CallExpr)
	if !ok {
		return nil
	}
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		if fun.Name == "len" && len(call.Args) == 1 {
			return call.Args[0]
		}
	case *ast.SelectorExpr:
		if slices.Contains(measures, fun.Sel.Name) && len(call.Args) == 0 {
			return fun.X
		} else if slices.Contains(measures, fun.Sel.Name) {
			return call.Args[0]
		}
	}
	return nil
}

func isComparison(op token.Token) bool {
	return op == token.EQL || op == token.NEQ || op == token.LSS || op == token.LEQ || op == token.GTR || op == token.GEQ
}

// bound applies what a test that holds, or does not, says of a length.
func (f *frame) bound(test ast.Expr, holds bool) {
	c, ok := test.(*ast.BinaryExpr)
	if !ok || !isComparison(c.Op) || !model.IsInteger(f.typeOf(c.X)) {
		return
	}
	limit, isConstant := f.intConstant(c.Y)
	subject := f.measured(c.X)
	if subject == nil || !isConstant {
		// Code that weighs a length against something else is taken to keep it within bounds.
		if c.Op != token.EQL && c.Op != token.NEQ {
			f.boundLengthsIn(c)
		}
		return
	}
	if small := c.Op == token.EQL || c.Op == token.LSS || c.Op == token.LEQ; small != holds {
		return
	}
	if c.Op == token.LSS || c.Op == token.GEQ {
		limit--
	}
	if limit <= 1 {
		f.strip(subject, long|many|order)
	} else {
		f.strip(subject, long|many)
	}
}

func (f *frame) boundLengthsIn(test ast.Expr) {
	if f.wanted&many == 0 {
		return
	}
	for node := range ast.Preorder(test) {
		if expr, ok := node.(ast.Expr); ok {
			if subject := f.measured(expr); subject != nil {
				f.strip(subject, long|many)
			}
		}
	}
}

// strip takes facets off what an expression names.
func (f *frame) strip(expr ast.Expr, facets facet) {
	if call, ok := expr.(*ast.CallExpr); ok && len(call.Args) == 1 && f.info.Types[call.Fun].IsType() {
		expr = call.Args[0]
	}
	if root, path := f.place(expr); len(f.load(root)) > 0 {
		f.store(root, f.load(root).with(path, f.load(root).part(path).without(facets)))
	}
}

// countsRounds reports whether a loop's body compares a counter or a length with a limit, as one does that stops in time.
func (f *frame) countsRounds(block *ast.BlockStmt) bool {
	isCount := func(expr ast.Expr) bool {
		_, sum := ast.Unparen(expr).(*ast.BinaryExpr)
		return f.info.Types[expr].Value == nil && (sum || f.variable(expr) != nil || f.measured(expr) != nil)
	}
	for node := range ast.Preorder(block) {
		if c, ok := node.(*ast.BinaryExpr); ok && isComparison(c.Op) && model.IsInteger(f.typeOf(c.X)) {
			if limit, ok := f.intConstant(c.Y); (!ok || limit > 0) && (isCount(c.X) || isCount(c.Y)) {
				return true
			}
		}
	}
	return false
}

// cuts reports whether a slice expression limits the length. One that only trims the end does not.
func (f *frame) cuts(expr *ast.SliceExpr) bool {
	if expr.High == nil {
		return expr.Low != nil && f.info.Types[expr.Low].Value == nil
	}
	trim, ok := expr.High.(*ast.BinaryExpr)
	return !ok || trim.Op != token.SUB || f.measured(trim.X) == nil
}
