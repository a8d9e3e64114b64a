// Package suite reads what a project wants from flags, a file or golangci-lint, checks
// it, and assembles the analyzers of one run, the same way for every driver.
package suite

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/analyzers/condusage"
	"example.com/condlint/analyzers/directives"
	"example.com/condlint/analyzers/inplacecond"
	"example.com/condlint/analyzers/listmarkers"
	"example.com/condlint/analyzers/reconcile"
	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/rule"
)

// Analyzers returns the analyzers that have a rule turned on. Each one's result is a *rule.Result.
func Analyzers(set *check.Engine) []*analysis.Analyzer {
	idle := func(a *analysis.Analyzer) bool {
		return !slices.ContainsFunc(rule.Family(a.Name).Rules(), func(r rule.Rule) bool { return set.Policy.Enabled(r.Name) })
	}
	analyzers := slices.DeleteFunc([]*analysis.Analyzer{
		listmarkers.New(set), inplacecond.New(set), transitiontime.New(set), condusage.New(set), reconcile.New(set),
	}, idle)
	return slices.DeleteFunc(append(analyzers, directives.New(set, analyzers)), idle)
}
