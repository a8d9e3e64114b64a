package cli

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// recognised returns the analyzer that names the condition types that a package declares
// or uses, and the entries of condition-types that do not fit their type.
func recognised(known *model.Config) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condtypes",
		Doc:        "name the condition types in use",
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			result := &rule.Result{}
			for t := range typesIn(pass.TypesInfo) {
				if shape := cmp.Or(known.Of(t), known.ListOf(t)); shape != nil && model.QualifiedName(shape.Struct) != "" {
					result.Details = append(result.Details, "condition type "+model.QualifiedName(shape.Struct))
				}
				if problem := misdeclared(known, t); problem != "" {
					result.Failures = append(result.Failures, "condition-types: "+problem)
				}
			}
			return result, nil
		},
	}
}

func typesIn(info *types.Info) map[types.Type]bool {
	seen := map[types.Type]bool{}
	for _, objects := range []map[*ast.Ident]types.Object{info.Defs, info.Uses} {
		for _, object := range objects {
			if object != nil && object.Type() != nil {
				seen[object.Type()] = true
			}
		}
	}
	return seen
}

// misdeclared says why a type that the settings call a condition is not taken as declared, or "".
func misdeclared(known *model.Config, t types.Type) string {
	name := model.QualifiedName(t)
	i := slices.IndexFunc(known.Custom, func(c model.Custom) bool { return c.Name == name })
	if i < 0 || slices.Contains(known.Excluded, name) {
		return ""
	}
	custom, shape := known.Custom[i], known.Of(t)
	if shape == nil {
		return fmt.Sprintf("%s is not a struct with string fields %s and %s", name, cmp.Or(custom.Type, "Type"), cmp.Or(custom.Status, "Status"))
	}
	for i, field := range []string{custom.Time, custom.Reason, custom.Message} {
		if role := []model.Role{model.Time, model.Reason, model.Message}[i]; field != "" && shape.Field(role) == nil {
			return fmt.Sprintf("%s has no field %s of a fitting type", name, field)
		}
	}
	return ""
}
