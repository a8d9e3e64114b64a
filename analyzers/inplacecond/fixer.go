package inplacecond

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
)

// A fixer builds the fix for one fault.
type fixer struct {
	*edit.File
	pass *check.Pass
	// around holds the nodes around the fault, the innermost first.
	around []ast.Node
}

// newFixer returns nil if the file's text is not at hand.
func newFixer(pass *check.Pass, f *check.Fault) *fixer {
	around := check.Syntax(pass, f.At)
	if file := edit.Open(pass.Pass, around[0].Pos()); file != nil {
		return &fixer{file, pass, around}
	}
	return nil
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
