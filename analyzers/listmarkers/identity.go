package listmarkers

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/model"
)

// keys returns the JSON names that tell the list's entries apart: the type's, then that of each
// qualifier by which the package's code looks an entry up, as in a list with one entry for each site.
func (c *listCheck) keys() []string {
	keys := []string{c.Key.Name}
	for _, qualifier := range c.Qualifiers {
		tests := c.testsWith()[qualifier.Var.Origin()]
		if slices.ContainsFunc(tests, func(fields []*types.Var) bool {
			// A test that takes in Status asks whether anything changed, not which entry this is.
			return slices.Contains(fields, c.Key.Var.Origin()) && !slices.Contains(fields, c.Shape.Field(model.Status).Var.Origin())
		}) {
			keys = append(keys, qualifier.Name)
		}
	}
	return keys
}

// qualifies reports whether keys hold the type and qualifiers alone, so that they are a deliberate choice.
func (c *listCheck) qualifies(keys []string) bool {
	return slices.Contains(keys, c.Key.Name) && !slices.ContainsFunc(keys, func(key string) bool {
		return key != c.Key.Name && !slices.ContainsFunc(c.Qualifiers, func(q marker.Property) bool { return q.Name == key })
	})
}

// severalOfAType reports whether the markers or the code show that the list is meant to hold a type more than once.
func (c *listCheck) severalOfAType() bool {
	declared := c.Merging().Keys
	return len(c.keys()) > 1 || len(declared) > 1 && c.qualifies(declared)
}

// jointTests finds the tests of several fields at once, as a.X == b.X && a.Y == b.Y
// or its negation. It gives each field the tests that it is part of.
func jointTests(pass *analysis.Pass) map[*types.Var][][]*types.Var {
	tests := map[*types.Var][][]*types.Var{}
	for _, file := range pass.Files {
		inner := map[ast.Expr]bool{}
		for node := range ast.Preorder(file) {
			chain, ok := node.(*ast.BinaryExpr)
			if !ok || inner[chain] || chain.Op != token.LAND && chain.Op != token.LOR {
				continue
			}
			comparison := map[token.Token]token.Token{token.LAND: token.EQL, token.LOR: token.NEQ}[chain.Op]
			var fields []*types.Var
			var collect func(e ast.Expr, compared bool)
			collect = func(e ast.Expr, compared bool) {
				switch e := ast.Unparen(e).(type) {
				case *ast.BinaryExpr:
					// A comparison with a constant picks some entries, and identifies none.
					constant := pass.TypesInfo.Types[e.X].Value != nil || pass.TypesInfo.Types[e.Y].Value != nil
					if !compared && (e.Op == chain.Op || e.Op == comparison && !constant) {
						inner[e] = true
						collect(e.X, e.Op == comparison)
						collect(e.Y, e.Op == comparison)
					}
				case *ast.SelectorExpr:
					if field, ok := pass.TypesInfo.Uses[e.Sel].(*types.Var); ok && compared && !slices.Contains(fields, field.Origin()) {
						fields = append(fields, field.Origin())
					}
				}
			}
			collect(chain, false)
			for _, field := range fields {
				tests[field] = append(tests[field], fields)
			}
		}
	}
	return tests
}
