package oracle

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A pass is a fixture that reconciles one object once.
type pass = func(context.Context, client.Client, client.ObjectKey) error

type clientsetPass = func(context.Context, kubernetes.Interface, client.ObjectKey) error

// A trial runs one fixture, and tells whether it did the harm.
type trial struct {
	fixture string
	harms   func(*world) bool
}

func nameOf[F pass | clientsetPass](fixture F) string {
	name := runtime.FuncForPC(reflect.ValueOf(fixture).Pointer()).Name()
	return name[strings.LastIndex(name, ".")+1:]
}

// each makes a trial of each fixture.
func each[F pass | clientsetPass](harms func(*world, F) bool, fixtures ...F) (trials []trial) {
	for _, fixture := range fixtures {
		trials = append(trials, trial{nameOf(fixture), func(w *world) bool { return harms(w, fixture) }})
	}
	return trials
}

// hold holds the want comments of a fixture file against the server. Each exported function needs a trial.
func hold(t *testing.T, rule, file string, trials ...[]trial) {
	wanted := wantedIn(t, rule, filepath.Join("..", "..", "testdata", filepath.FromSlash(file)))
	if verdicts := slices.Collect(maps.Values(wanted)); !slices.Contains(verdicts, true) || !slices.Contains(verdicts, false) {
		t.Errorf("%s needs both a fixture that wants %s and one that does not", file, rule)
	}
	for _, trial := range slices.Concat(trials...) {
		reported, ok := wanted[trial.fixture]
		if !ok {
			t.Errorf("%s is not in %s, or has two trials", trial.fixture, file)
			continue
		}
		delete(wanted, trial.fixture)
		t.Run(trial.fixture, func(t *testing.T) {
			if harmed := trial.harms(newWorld(t)); harmed != reported {
				t.Errorf("the server shows the harm: %t; the fixture wants %s: %t", harmed, rule, reported)
			}
		})
	}
	for name := range wanted {
		t.Errorf("%s in %s has no trial", name, file)
	}
}

// wantedIn tells for each exported function of a file whether it, or a function of the file that it names, wants the rule.
// A type stands for its one method.
func wantedIn(t *testing.T, rule, name string) map[string]bool {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	funcs := map[string]*ast.FuncDecl{}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			name := fn.Name.Name
			if fn.Recv != nil {
				name = types.ExprString(fn.Recv.List[0].Type)
			}
			funcs[name] = fn
		}
	}
	var wants func(fn *ast.FuncDecl, seen map[*ast.FuncDecl]bool) bool
	wants = func(fn *ast.FuncDecl, seen map[*ast.FuncDecl]bool) bool {
		if fn == nil || seen[fn] {
			return false
		}
		seen[fn] = true
		for node := range ast.Preorder(fn.Body) {
			if id, ok := node.(*ast.Ident); ok && wants(funcs[id.Name], seen) {
				return true
			}
		}
		return slices.ContainsFunc(file.Comments, func(c *ast.CommentGroup) bool {
			return fn.Pos() < c.Pos() && c.Pos() < fn.End() && strings.HasPrefix(c.Text(), "want ") && strings.Contains(c.Text(), rule)
		})
	}
	wanted := map[string]bool{}
	for name, fn := range funcs {
		if fn.Recv == nil && fn.Name.IsExported() {
			wanted[name] = wants(fn, map[*ast.FuncDecl]bool{})
		}
	}
	return wanted
}
