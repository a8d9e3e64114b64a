// Package listmarkers checks how condition lists in API types merge.
package listmarkers

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/rule"
)

// Analyzer runs the default rules. Use condlint.Analyzers for other settings.
var Analyzer = New(engines.Default)

// New builds the analyzer for package condlint; other modules cannot name its argument.
func New(set *engines.Set) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       string(rule.ListMarkers),
		Doc:        "check the list and patch markers of condition lists",
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			reporter := rule.NewReporter(pass, set.Policy)
			return &reporter.Result, nil
		},
	}
}
