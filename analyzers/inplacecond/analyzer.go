// Package inplacecond finds in-place writes to conditions that are lost or hurt another holder.
package inplacecond

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/flow"
	"example.com/condlint/internal/receivers"
	"example.com/condlint/internal/rule"
)

// Analyzer runs the default rules. Use condlint.Analyzers for other settings.
var Analyzer = New(engines.Default)

// New builds the analyzer for package condlint; other modules cannot name its argument.
func New(set *engines.Set) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       string(rule.InPlaceCond),
		Doc:        "find in-place writes to conditions that are lost or hurt another holder",
		Requires:   []*analysis.Analyzer{set.Flow, set.Receivers},
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			reporter := rule.NewReporter(pass, set.Policy)
			for f := range pass.ResultOf[set.Flow].(*flow.Result).Of(rule.InPlaceCond, reporter.Result) {
				if !set.Policy.Enabled(f.Rule) {
					continue
				}
				if finding := f.Finding(pass, stepWords[f.Rule]); finding != nil {
					finding.Problem, finding.Remedy = word(f)
					finding.Fix = fix(pass, set.Model, f)
					reporter.Report(*finding)
				}
			}
			if set.Policy.Enabled(rule.MapCopy) {
				mapCopies(pass, pass.ResultOf[set.Receivers].(receivers.Writers), reporter)
			}
			return reporter.Result, nil
		},
	}
}
