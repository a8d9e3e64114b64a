package vettool

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/rule"
)

// applyBaseline makes an analyzer hold back the diagnostics of the findings that the entries accept.
func applyBaseline(analyzer *analysis.Analyzer, entries []baseline.Entry) {
	run := analyzer.Run
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		var diagnostics []analysis.Diagnostic
		holding := *pass
		holding.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		result, err := run(&holding)
		var accepted map[mark]int
		if result, ok := result.(*rule.Result); ok && err == nil {
			accepted = acceptedIn(pass.Pkg.Path(), result.Findings, entries)
		}
		for _, d := range diagnostics {
			if m := (mark{d.Pos, rule.Name(d.Category)}); accepted[m] > 0 {
				accepted[m]--
			} else {
				pass.Report(d)
			}
		}
		return result, err
	}
}

// A mark is what a finding and its diagnostic have in common.
type mark struct {
	pos  token.Pos
	rule rule.Name
}

func acceptedIn(pkg string, findings []rule.Finding, entries []baseline.Entry) map[mark]int {
	// An entry goes to the earliest finding, as in the command.
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b rule.Finding) int { return int(a.Pos - b.Pos) })
	claims := make([]baseline.Claim, len(findings))
	for i, f := range findings {
		claims[i] = (&output.Finding{Finding: f, Package: pkg}).Claim()
	}
	accepted, _ := baseline.Match(entries, claims)
	marks := map[mark]int{}
	for i, f := range findings {
		if accepted[i] {
			marks[mark{f.Pos, f.Rule}]++
		}
	}
	return marks
}
