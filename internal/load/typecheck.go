package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"runtime"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// language is the newest Go version that the built-in type checker knows.
var language = version.Lang(strings.Fields(runtime.Version())[0])

// understood lowers a version to language. Most code for a newer Go uses none of its new features.
func understood(v string) string {
	if language != "" && version.Compare(version.Lang(v), language) > 0 {
		return language
	}
	return v
}

// A typed is a package's syntax and type information, which last only until it is analysed.
type typed struct {
	syntax []*ast.File
	info   *types.Info
}

// typeCheck sets n.types and n.health.
func (g *graph) typeCheck(n *node) typed {
	n.tainted = n.Error != nil || slices.ContainsFunc(n.deps, func(dep *node) bool { return dep.tainted })
	if n.path() == "unsafe" {
		n.types = types.Unsafe
		return typed{}
	}
	if n.missing() {
		n.lost = n.root
		return typed{}
	}
	t := typed{syntax: g.parse(n)}
	if n.analysed() {
		t.info = newInfo(t.syntax)
	}
	var errs []types.Error
	config := &types.Config{
		Sizes:            g.sizes,
		IgnoreFuncBodies: !n.analysed(),
		FakeImportC:      true,
		Importer:         importer{g, n},
		Error: func(err error) {
			var e types.Error
			if errors.As(err, &e) && (n.root || !causedByCutting(e)) {
				errs = append(errs, e)
			}
		},
	}
	if n.Module != nil && n.Module.GoVersion != "" {
		config.GoVersion = understood("go" + n.Module.GoVersion)
	}
	n.types = types.NewPackage(n.path(), n.Name)
	_ = types.NewChecker(config, g.fset, n.types, t.info).Files(t.syntax) // config.Error has every error.
	n.diagnose(t, errs)
	return t
}

// newInfo gives the maps the room that typical code needs: growing them takes a quarter of the type checker's time.
func newInfo(syntax []*ast.File) *types.Info {
	const bytesPerExpr, exprsPerDecl = 15, 3
	exprs := 0
	for _, file := range syntax {
		exprs += exprsPerDecl * len(file.Decls)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				exprs += max(int(fn.End()-fn.Pos()), 0) / bytesPerExpr
			}
		}
	}
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, exprs),
		Uses:         make(map[*ast.Ident]types.Object, exprs*3/4),
		Defs:         make(map[*ast.Ident]types.Object, exprs/6),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, exprs/8),
		Scopes:       make(map[ast.Node]*types.Scope, exprs/8),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
}

func (g *graph) parse(n *node) (syntax []*ast.File) {
	mode := parser.SkipObjectResolution
	if n.analysed() {
		mode |= parser.ParseComments
	}
	for _, src := range n.files {
		if src.err != nil {
			n.garble(src.err, true)
			continue
		}
		file, err := parser.ParseFile(g.fset, src.name, src.text, mode)
		if err != nil {
			n.garble(err, n.root)
		}
		if file.Package == token.NoPos {
			continue
		}
		file.GoVersion = understood(file.GoVersion)
		if g.whole && !n.root {
			cutBodies(file, src.scope)
		}
		syntax = append(syntax, file)
	}
	return syntax
}

// cutBodies does for a dependency that was parsed whole what Render does for a pruned one.
func cutBodies(file *ast.File, scope model.Scope) {
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		if ok && !scope.IncludesDecl(fn) {
			fn.Body = nil
		}
		return ok && fn.Recv == nil && fn.Name.Name == "init"
	})
}

// causedByCutting recognises the errors that leaving out bodies brings about, which spoil no types.
func causedByCutting(e types.Error) bool {
	return e.Soft && strings.Contains(e.Msg, " imported ") && strings.HasSuffix(e.Msg, "and not used") ||
		strings.Contains(e.Msg, "missing function body") || strings.HasSuffix(e.Msg, "must have a body")
}

type importer struct {
	graph *graph
	from  *node
}

func (i importer) Import(path string) (*types.Package, error) {
	switch dep := i.graph.imported(i.from, path); {
	case dep == nil:
		return nil, errors.New("go did not list it")
	case !slices.Contains(i.from.deps, dep):
		return nil, errors.New("import cycle")
	case dep.types == nil:
		return nil, errors.New("it is missing")
	default:
		return dep.types, nil
	}
}
