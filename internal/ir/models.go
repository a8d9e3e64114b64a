package ir

import (
	_ "embed"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"sync"

	"example.com/condlint/internal/model"
)

//go:embed models_source.go
var librarySource string

// libraryModels maps a library function to its model.
var libraryModels = map[string]string{
	model.MetaPath + ".SetStatusCondition":               "setStatusCondition",
	model.MetaPath + ".RemoveStatusCondition":            "removeStatusCondition",
	model.MetaPath + ".FindStatusCondition":              "findStatusCondition",
	model.MetaPath + ".IsStatusConditionTrue":            "isTrue",
	model.MetaPath + ".IsStatusConditionFalse":           "isFalse",
	model.MetaPath + ".IsStatusConditionPresentAndEqual": "hasStatus",

	"slices.Clone": "clone", "slices.Concat": "concat", "slices.Contains": "contains", "slices.ContainsFunc": "containsFunc",
	"slices.Index": "index", "slices.IndexFunc": "indexFunc", "slices.Delete": "deleteRange", "slices.DeleteFunc": "deleteFunc",
	"slices.Insert": "insert", "slices.Replace": "replace", "slices.All": "all", "slices.Backward": "backward", "slices.Values": "values",
	"slices.Collect": "collect", "slices.SortedFunc": "collect", "maps.Values": "mapValues", "maps.Clone": "cloneMap",

	"k8s.io/utils/ptr.To": "pointerTo", "k8s.io/utils/ptr.Deref": "deref", "k8s.io/utils/ptr.Equal": "pointersEqual", "cmp.Or": "firstSet",

	model.CachePath + ".ListAll": "listAll", model.CachePath + ".ListAllByNamespace": "listAllByNamespace",

	"k8s.io/client-go/util/retry.RetryOnConflict":                       "retryOnConflict",
	"k8s.io/client-go/util/retry.OnError":                               "retryOnError",
	model.RuntimePath + "/pkg/controller/controllerutil.CreateOrUpdate": "createOrUpdate",
	model.RuntimePath + "/pkg/controller/controllerutil.CreateOrPatch":  "createOrPatch",
	model.RuntimePath + ".CreateOrPatch":                                "createOrPatch",
	model.RuntimePath + ".CreateOrUpdate":                               "createOrUpdate",
}

// library holds the IR functions of the models, by name.
var library = sync.OnceValue(func() *Package {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", librarySource, parser.SkipObjectResolution)
	if err != nil {
		panic(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}
	pkg, err := new(types.Config).Check(model.LibraryPath, fset, []*ast.File{file}, info)
	if err != nil {
		panic(err)
	}
	p := newPackage(fset, pkg, NewTyper(&model.Config{}, unmarked{}), func(*types.Func) []*Func { return nil })
	p.lowerAll(buildSSA(fset, pkg, []*ast.File{file}, info))
	for _, f := range p.library {
		// A model has no place of its own, and says nothing of its caller's faults.
		if f.File, f.Saves = "", nil; f.Traits.Has(Saves) {
			f.Saves = whateverIsGiven
		}
	}
	return p
})

// Models returns the models of library functions, which all packages share.
func Models() *Package { return library() }

// unmarked is the Markers of code without API types.
type unmarked struct{}

func (unmarked) HasStatusSubresource(*types.TypeName) bool { return false }
func (unmarked) DeclaredAtomic(*types.Var) bool            { return false }
func (unmarked) DeclaredKeyed(*types.Var) bool             { return false }

// Modelled reports whether f is a model of a library function.
func (f *Func) Modelled() bool { return f.Package == model.LibraryPath }

// behaviourOf recognises a function, or a method called on a receiver of type recv. A setting wins over a model.
func (y *Typer) behaviourOf(fn *types.Func, recv types.Type) model.Behaviour {
	b := y.known.BehaviourOf(fn, recv)
	if b == model.UnknownBehaviour && fn.Signature().Recv() == nil && libraryModels[model.FuncName(fn)] != "" {
		return model.Modelled
	}
	return b
}
