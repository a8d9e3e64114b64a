package ir

import (
	_ "embed"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"sync"

	"example.com/condlint/internal/model"
)

//go:embed models_source.go
var librarySource string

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
	p := newPackage(fset, pkg, NewTyper(&model.Config{}, unmarked{}), func(types.Object) []*Func { return nil })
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
func (unmarked) Schemaless(*types.Var) bool                { return false }
func (unmarked) DeclaredAtomic(*types.Var) bool            { return false }
func (unmarked) DeclaredKeyed(*types.Var) bool             { return false }

// Modelled reports whether f is a model of a library function.
func (f *Func) Modelled() bool { return f.Package == model.LibraryPath }

// Retries reports whether f is the model of a function that calls its argument again if that fails.
func (f *Func) Retries() bool { return strings.HasPrefix(f.Name, model.LibraryPath+".retry") }

// behaviourOf recognises a function, or a method called on a receiver of type recv. A setting wins over a model.
func (y *Typer) behaviourOf(fn *types.Func, recv types.Type) model.Behaviour {
	b := y.known.BehaviourOf(fn, recv)
	set := b == model.ReadsCache || b == model.DeepCopies || b == model.Submits
	if !set && model.ModelOf(fn) != "" {
		return model.Modelled
	}
	return b
}
