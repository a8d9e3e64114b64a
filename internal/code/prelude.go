package code

import (
	_ "embed"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"sync"

	"example.com/condlint/internal/cond"
)

//go:embed prelude_source.go
var preludeSource string

const preludePath = "condlint/prelude"

// preludeNames maps a library function to the prelude function that models it.
var preludeNames = map[string]string{
	metaPath + ".SetStatusCondition":               "setStatusCondition",
	metaPath + ".RemoveStatusCondition":            "removeStatusCondition",
	metaPath + ".FindStatusCondition":              "findStatusCondition",
	metaPath + ".IsStatusConditionTrue":            "isTrue",
	metaPath + ".IsStatusConditionFalse":           "isFalse",
	metaPath + ".IsStatusConditionPresentAndEqual": "hasStatus",

	"slices.Clone": "clone", "slices.Concat": "concat", "slices.Contains": "contains", "slices.ContainsFunc": "containsFunc",
	"slices.Index": "index", "slices.IndexFunc": "indexFunc", "slices.Delete": "deleteRange", "slices.DeleteFunc": "deleteFunc",
	"slices.Insert": "insert", "slices.Replace": "replace", "slices.All": "all", "slices.Backward": "backward", "slices.Values": "values",
	"slices.Collect": "collect", "slices.SortedFunc": "collect", "maps.Values": "mapValues", "maps.Clone": "cloneMap",

	"k8s.io/utils/ptr.To": "pointerTo", "k8s.io/utils/ptr.Deref": "deref", "k8s.io/utils/ptr.Equal": "pointersEqual", "cmp.Or": "firstSet",

	"k8s.io/client-go/util/retry.RetryOnConflict":                 "retryOnConflict",
	"k8s.io/client-go/util/retry.OnError":                         "retryOnError",
	runtimePath + "/pkg/controller/controllerutil.CreateOrUpdate": "createOrUpdate",
	runtimePath + "/pkg/controller/controllerutil.CreateOrPatch":  "createOrPatch",
	runtimePath + ".CreateOrUpdate":                               "createOrUpdate",
}

// prelude holds the sketches of the models, by name.
var prelude = sync.OnceValue(func() map[string]*Func {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", preludeSource, parser.SkipObjectResolution)
	if err != nil {
		panic(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}
	pkg, err := new(types.Config).Check(preludePath, fset, []*ast.File{file}, info)
	if err != nil {
		panic(err)
	}
	p := newPackage(fset, pkg, NewTyper(&cond.Model{}, unmarked{}), func(*types.Func) []*Func { return nil })
	p.sketchAll(buildSSA(fset, pkg, []*ast.File{file}, info))
	for _, f := range p.library {
		// A model has no place of its own, and says nothing of its caller's faults.
		f.File = ""
	}
	return p.library
})

// unmarked is the Markers of code without API types.
type unmarked struct{}

func (unmarked) HasStatusSubresource(*types.TypeName) bool { return false }
func (unmarked) DeclaredAtomic(*types.Var) bool            { return false }
func (unmarked) DeclaredKeyed(*types.Var) bool             { return false }

// Modelled reports whether f is a model of a library function.
func (f *Func) Modelled() bool { return f.Package == preludePath }
