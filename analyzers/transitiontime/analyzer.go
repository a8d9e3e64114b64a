// Package transitiontime checks that LastTransitionTime moves when Status does, and only then.
package transitiontime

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
		Name:       string(rule.TransitionTime),
		Doc:        "check that LastTransitionTime moves when Status does, and only then",
		Requires:   []*analysis.Analyzer{set.Flow},
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			reporter := rule.NewReporter(pass, set.Policy)
			for f := range pass.ResultOf[set.Flow].(*flow.Result).Of(rule.TransitionTime, reporter.Result) {
				if f.Rule == rule.ResettingSetter && !set.Policy.Enabled(f.Rule) {
					reporter.Result.Notices = append(reporter.Result.Notices, setterNotice(f))
				} else if finding := f.Finding(pass, stepWords(f)); finding != nil {
					finding.Problem, finding.Remedy = word(f)
					finding.Fix = keepTime(pass, set.Model, f)
					reporter.Report(*finding)
				}
			}
			return reporter.Result, nil
		},
	}
}
