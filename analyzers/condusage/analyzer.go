// Package condusage finds conditions that are refused, misread or never saved.
package condusage

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/flow"
	"example.com/condlint/internal/rule"
)

// Analyzer runs the default rules. Use condlint.Analyzers for other settings.
var Analyzer = New(engines.Default)

// New builds the analyzer for package condlint; other modules cannot name its argument.
func New(set *engines.Set) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       string(rule.CondUsage),
		Doc:        "find conditions that are refused, misread or never saved",
		Requires:   []*analysis.Analyzer{set.Flow},
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			reporter := rule.NewReporter(pass, set.Policy)
			for f := range pass.ResultOf[set.Flow].(*flow.Result).Of(rule.CondUsage, reporter.Result) {
				if finding := f.Finding(pass, stepWords[f.Rule]); finding != nil {
					finding.Problem, finding.Remedy = word(f)
					reporter.Report(*finding)
				}
			}
			return reporter.Result, nil
		},
	}
}
