package rule

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"
)

// Stored baselines name each node as astutil's path describes it.
func TestSitesAgreeWithAstutil(t *testing.T) {
	names, err := filepath.Glob("*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, name := range names {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		r := NewReporter(&analysis.Pass{Fset: fset, Files: []*ast.File{file}, Pkg: types.NewPackage("p", "p")}, &Policy{})
		for node := range ast.Preorder(file) {
			path, _ := astutil.PathEnclosingInterval(file, node.Pos(), node.End())
			got := r.siteOf(node.Pos(), node.End())
			if got.Declaration != declarationOf(path) || got.Construct != constructOf(path) {
				t.Errorf("%s: got %s: %s, want %s: %s", got.Start, got.Declaration, got.Construct, declarationOf(path), constructOf(path))
			}
		}
	}
}
