// Package marker reads generator markers from comments, as controller-gen and
// openapi-gen do, and finds the condition lists of API types.
package marker

import (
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
		FactTypes:  []analysis.Fact{(*fact)(nil)},
		Run: func(pass *analysis.Pass) (any, error) {
			// A driver need not keep the facts once the pass is over.
			index := &Index{facts: map[types.Object]fact{}}
			for _, f := range pass.AllObjectFacts() {
				index.facts[f.Object] = *f.Fact.(*fact)
			}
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

	facts map[types.Object]fact
}

// HasStatusSubresource reports whether the type is a kind that holds conditions
// and whose status is saved through a subresource.
func (x *Index) HasStatusSubresource(name *types.TypeName) bool {
	return name != nil && x.facts[typeName(name.Type())].StatusSubresource
}

// DeclaredAtomic reports whether the field is a condition list with +listType=atomic or set.
func (x *Index) DeclaredAtomic(field *types.Var) bool { return x.facts[field.Origin()].Unkeyed }

// DeclaredKeyed reports whether the field is a condition list with +listType=map and one key.
func (x *Index) DeclaredKeyed(field *types.Var) bool { return x.facts[field.Origin()].Keyed }

// Schemaless reports whether a CRD takes any value for the conditions in the field.
func (x *Index) Schemaless(field *types.Var) bool { return x.facts[field.Origin()].Schemaless }

// A fact is what markers say of a field or a package-level type. Under go vet
// facts on those reach indirect importers, which package facts do not.
type fact struct {
	// Presence is for the Type field of a condition.
	Presence Presence
	// Declared is for a named slice.
	Declared Merging
	// Keyed is set on a condition list that is a map with one key, and Unkeyed on one with any other list type.
	Keyed, Unkeyed bool
	// Whole and Schemaless are set on a field that is replaced whole, or has no schema, along with the conditions in it.
	Whole, Schemaless bool
	// StatusSubresource is for a kind.
	StatusSubresource bool
}

func (*fact) AFact() {}

// note adds to the fact on one of the package's own objects.
func (r *reader) note(object types.Object, add func(*fact)) {
	f := r.index.facts[object]
	add(&f)
	r.index.facts[object] = f
	r.pass.ExportObjectFact(object, &f)
}
