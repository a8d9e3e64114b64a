package callgraph

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

func load(t *testing.T, module *analysis.Module) (*analysis.Pass, *Graph) {
	t.Helper()
	text, err := os.ReadFile("testdata/flows.go")
	if err != nil {
		t.Fatal(err)
	}
	return loadText(t, module, string(text))
}

func loadText(t *testing.T, module *analysis.Module, text string) (*analysis.Pass, *Graph) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "flows.go", text, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pass := &analysis.Pass{Fset: fset, Files: []*ast.File{file}, Module: module, TypesInfo: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	if pass.Pkg, err = new(types.Config).Check("m.test/flows", fset, pass.Files, pass.TypesInfo); err != nil {
		t.Fatal(err)
	}
	return pass, build(pass)
}

func describe(set Set) string {
	var names []string
	for _, c := range set.Candidates {
		if c.Lit != nil {
			names = append(names, "literal")
		} else {
			names = append(names, strings.TrimPrefix(model.FuncName(c.Func), "m.test/flows."))
		}
	}
	if set.Open {
		names = append(names, "?")
	}
	return strings.Join(names, " ")
}

// marked calls check with each call that has an arrow, and the text after that.
func marked(t *testing.T, pass *analysis.Pass, g *Graph, check func(call *ast.CallExpr, want string)) {
	t.Helper()
	for _, comment := range pass.Files[0].Comments {
		if want, ok := strings.CutPrefix(strings.TrimSpace(comment.Text()), "-> "); ok {
			var last token.Pos
			for _, call := range g.Enclosing(comment.Pos()).Calls {
				if call.Lparen < comment.Pos() {
					last = max(last, call.Lparen)
				}
			}
			check(g.CallAt(last), want)
		}
	}
}

func TestTargets(t *testing.T) {
	pass, g := load(t, &analysis.Module{Path: "m.test"})
	marked(t, pass, g, func(call *ast.CallExpr, want string) {
		if got := describe(g.Targets(call)); got != want {
			t.Errorf("%s: got %q, want %q", pass.Fset.Position(call.Pos()), got, want)
		}
	})
}

// The loader may prune any module but the main one, so nothing there may rest on the rest of the package.
func TestPrunedPackageFollowsNoField(t *testing.T) {
	pass, g := load(t, &analysis.Module{Path: "m.test", Version: "v1.0.0", Replace: &analysis.Module{Path: "../m"}})
	marked(t, pass, g, func(call *ast.CallExpr, _ string) {
		if _, selected := call.Fun.(*ast.SelectorExpr); selected && describe(g.Targets(call)) != "?" {
			t.Errorf("%s: got %q, want an unknown alone", pass.Fset.Position(call.Pos()), describe(g.Targets(call)))
		}
	})
}

func TestTableKeepsItsOrder(t *testing.T) {
	pass, g := load(t, &analysis.Module{Path: "m.test"})
	coats, _, _ := types.LookupFieldOrMethod(pass.Pkg.Scope().Lookup("bench").Type(), false, pass.Pkg, "coats")
	set := g.Held(coats.(*types.Var))
	if set.Open || len(set.Candidates) != 1 {
		t.Fatalf("got %+v, want one table", set)
	}
	if got := set.Candidates[0].Elements; !slices.EqualFunc(got, []string{"paint", "varnish"}, func(e ast.Expr, name string) bool { return types.ExprString(e) == name }) {
		t.Errorf("got %v, want paint and varnish", got)
	}
}

func TestPropagateReachesCallersThroughFields(t *testing.T) {
	pass, g := load(t, &analysis.Module{Path: "m.test"})
	reaches := map[*Node]bool{}
	g.Propagate(func(n *Node) bool {
		before := reaches[n]
		reaches[n] = n.Func != nil && n.Func.Name() == "varnish" || slices.ContainsFunc(n.Callees, func(callee *Node) bool { return reaches[callee] })
		return reaches[n] != before
	})
	for name, want := range map[string]bool{"setUp": true, "Haul": false} {
		if got := reaches[g.Node(pass.Pkg.Scope().Lookup(name).(*types.Func))]; got != want {
			t.Errorf("%s reaches varnish: got %t, want %t", name, got, want)
		}
	}
}

func TestALargeSetIsCutAndOpen(t *testing.T) {
	for steps, open := range map[int]bool{maxCandidates - 1: false, 10 * maxCandidates: true} {
		_, g := loadText(t, &analysis.Module{Path: "m.test"}, "package flows\nfunc run() { for _, step := range []func(){"+strings.Repeat("func() {},", steps)+"} { step() } }")
		if set := g.Targets(g.Nodes[0].Calls[0]); set.Open != open || len(set.Candidates) != min(steps, maxCandidates) {
			t.Errorf("%d steps give %d candidates, open: %t", steps, len(set.Candidates), set.Open)
		}
	}
}
