package check

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
)

func passOver(t testing.TB, name string, source any) *Pass {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pass := &analysis.Pass{Fset: fset, Files: []*ast.File{file}}
	return &Pass{Pass: pass, Reporter: rule.NewReporter(pass, &rule.Policy{})}
}

// Baselines store the construct, so it must be the one that astutil's slower search leads to.
func TestSyntaxAgreesWithAstutil(t *testing.T) {
	pass := passOver(t, "constant.go", nil)
	for node := range ast.Preorder(pass.Files[0]) {
		var pos token.Pos
		switch node := node.(type) {
		case *ast.CallExpr:
			pos = node.Lparen
		case *ast.BinaryExpr:
			pos = node.OpPos
		case *ast.KeyValueExpr:
			pos = node.Colon
		case *ast.CompositeLit:
			pos = node.Lbrace
		case *ast.IndexExpr:
			pos = node.Lbrack
		case *ast.Ident, *ast.ReturnStmt, *ast.RangeStmt:
			pos = node.Pos()
		}
		if at := pass.Fset.Position(pos); at.Line > 1 {
			want, _ := astutil.PathEnclosingInterval(pass.Files[0], pos, pos+1)
			if got := Syntax(pass, ir.Site{File: at.Filename, Line: int32(at.Line), Column: int32(at.Column)}); Construct(got) != Construct(want) {
				t.Errorf("%v: got %T, want %T", at, Construct(got), Construct(want))
			}
		}
	}
}

// BenchmarkSyntax finds one statement. It steps over each one before it, and should do no more.
func BenchmarkSyntax(b *testing.B) {
	for _, count := range []int{100, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			pass := passOver(b, "a.go", "package p\nfunc f() {\n"+strings.Repeat("g()\n", count)+"}\n")
			for b.Loop() {
				if _, ok := Syntax(pass, ir.Site{File: "a.go", Line: int32(count), Column: 2})[0].(*ast.CallExpr); !ok {
					b.Fatal("the call was not found")
				}
			}
		})
	}
}

func TestCalleeNameShortensOnlyLongChains(t *testing.T) {
	for call, want := range map[string]string{
		"r.Status().Update(ctx, k)": "r.Status().Update",
		"kilns.NewBuilder().WithShelves(shelves).WithGlaze(glaze).WithSchedule(schedule).Build(ctx)": "(…).Build",
	} {
		expr, err := parser.ParseExpr(call)
		if err != nil {
			t.Fatal(err)
		}
		if got := calleeName(expr.(*ast.CallExpr)); got != want {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
	}
}
