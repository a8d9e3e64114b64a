// Package marker reads generator markers from comments, as controller-gen and
// openapi-gen do, and finds the condition lists of API types.
package marker

import (
	"fmt"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

// New returns the analyzer that carries markers on types across packages. Its result is an *Index.
func New(known *model.Config) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condmarkers",
		Doc:        "record the markers on condition and list types",
		ResultType: reflect.TypeFor[*Index](),
		FactTypes:  []analysis.Fact{(*keyFact)(nil), (*sliceFact)(nil), (*fieldFact)(nil), (*holderFact)(nil), (*statusFact)(nil)},
		Run: func(pass *analysis.Pass) (any, error) {
			index := imported(pass)
			if found := scanTypes(pass.Pkg, known); !found.empty() {
				read(pass, known, index, found)
			}
			return index, nil
		},
	}
}

// An Index holds one package's condition lists, and what markers say about the types that it can see.
type Index struct {
	// Lists are in source order. They leave out generated files and apply configurations.
	Lists []*List
	// API is zero in a package that has no conditions.
	API API
	// Skipped explains each serialised list of conditions that is not taken for a status.
	Skipped []string
	// Failures name the fields whose markers could not be read.
	Failures []string

	keys   map[*types.Var]Presence
	slices map[*types.TypeName]Merging
	// keyed holds the condition lists whose markers say whether they are keyed by type.
	keyed   map[*types.Var]bool
	holders map[*types.Var]holderFact
	status  map[*types.TypeName]bool
}

// HasStatusSubresource reports whether the type is a kind that holds conditions
// and whose status is saved through a subresource.
func (x *Index) HasStatusSubresource(name *types.TypeName) bool {
	return name != nil && x.status[typeName(name.Type())]
}

// DeclaredAtomic reports whether the field is a condition list with +listType=atomic or set.
func (x *Index) DeclaredAtomic(field *types.Var) bool {
	keyed, declared := x.keyed[field.Origin()]
	return declared && !keyed
}

// DeclaredKeyed reports whether the field is a condition list with +listType=map and one key.
func (x *Index) DeclaredKeyed(field *types.Var) bool { return x.keyed[field.Origin()] }

// Schemaless reports whether a CRD takes any value for the conditions in the field.
func (x *Index) Schemaless(field *types.Var) bool { return x.holders[field.Origin()].Schemaless }

// imported copies the facts, which a driver need not keep once the pass is over.
func imported(pass *analysis.Pass) *Index {
	x := &Index{
		keys:    map[*types.Var]Presence{},
		slices:  map[*types.TypeName]Merging{},
		keyed:   map[*types.Var]bool{},
		holders: map[*types.Var]holderFact{},
		status:  map[*types.TypeName]bool{},
	}
	for _, f := range pass.AllObjectFacts() {
		switch fact := f.Fact.(type) {
		case *keyFact:
			x.keys[f.Object.(*types.Var)] = fact.Presence
		case *sliceFact:
			x.slices[f.Object.(*types.TypeName)] = fact.Declared
		case *fieldFact:
			x.keyed[f.Object.(*types.Var)] = fact.Keyed
		case *holderFact:
			x.holders[f.Object.(*types.Var)] = *fact
		case *statusFact:
			x.status[f.Object.(*types.TypeName)] = true
		}
	}
	return x
}

// Every fact is on a field or a package-level type. Under go vet those reach
// indirect importers, which package facts do not.
type (
	keyFact   struct{ Presence Presence }
	sliceFact struct{ Declared Merging }
	fieldFact struct{ Keyed bool }
	// A holderFact is on a field that is replaced whole, or has no schema, along with the conditions in it.
	holderFact struct{ Whole, Schemaless bool }
	statusFact struct{}
)

func (*keyFact) AFact()    {}
func (*sliceFact) AFact()  {}
func (*fieldFact) AFact()  {}
func (*holderFact) AFact() {}
func (*statusFact) AFact() {}

func (f *keyFact) String() string    { return f.Presence.String() + " key" }
func (f *sliceFact) String() string  { return fmt.Sprint(f.Declared.ListType, " ", f.Declared.Keys) }
func (f *fieldFact) String() string  { return fmt.Sprint("keyed: ", f.Keyed) }
func (f *holderFact) String() string { return fmt.Sprintf("%+v", *f) }
func (*statusFact) String() string   { return "status subresource" }
