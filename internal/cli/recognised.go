package cli

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/rule"
)

// recognised returns the analyzer that tells -v which condition types a package declares or uses.
func recognised(model *cond.Model) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condtypes",
		Doc:        "name the condition types in use",
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			seen, lines := map[types.Type]bool{}, lineSet{}
			for _, objects := range []map[*ast.Ident]types.Object{pass.TypesInfo.Defs, pass.TypesInfo.Uses} {
				for _, object := range objects {
					if object == nil || object.Type() == nil || seen[object.Type()] {
						continue
					}
					seen[object.Type()] = true
					if shape := cmp.Or(model.Of(object.Type()), model.ListOf(object.Type())); shape != nil && cond.QualifiedName(shape.Struct) != "" {
						lines["condition type "+cond.QualifiedName(shape.Struct)] = true
					}
				}
			}
			return &rule.Result{Details: lines.sorted()}, nil
		},
	}
}
