package audit

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/model"
)

// A Kind is an API object. Its group and version are empty where its package does not give them.
type Kind struct {
	Name    string `json:"kind"`
	Group   string `json:"group"`
	Version string `json:"version"`
}

// A fieldID names a field in the same way in each module of a run, though they share no types.
type fieldID struct {
	file, name string
	line       int
}

func idOf(fset *token.FileSet, field *types.Var) fieldID {
	at := fset.Position(field.Pos())
	return fieldID{at.Filename, field.Name(), at.Line}
}

// Join returns the lists of all the packages, each with its kinds.
func Join(results []*Result) (lists []List) {
	kinds := map[fieldID][]Kind{}
	for _, result := range results {
		lists = append(lists, result.Lists...)
		for id, own := range result.kinds {
			kinds[id] = append(kinds[id], own...)
		}
	}
	for i := range lists {
		own := append([]Kind{}, kinds[lists[i].id]...)
		slices.SortFunc(own, func(a, b Kind) int {
			return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Version, b.Version))
		})
		lists[i].Kinds = slices.Compact(own)
	}
	return lists
}

// kindsByField finds the condition lists that each kind of a package holds.
func kindsByField(pass *analysis.Pass, known *model.Config, api marker.API) map[fieldID][]Kind {
	kinds := map[fieldID][]Kind{}
	for _, name := range pass.Pkg.Scope().Names() {
		declared, ok := pass.Pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || declared.IsAlias() || !model.IsKind(declared.Type()) {
			continue
		}
		for field := range known.Lists(declared.Type()) {
			id := idOf(pass.Fset, field)
			kinds[id] = append(kinds[id], Kind{name, api.Group, api.Version})
		}
	}
	return kinds
}
