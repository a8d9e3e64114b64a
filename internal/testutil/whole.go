package testutil

import (
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/model"
)

// Whole analyses some packages of the module in dir as if they were all of it.
func Whole(t testing.TB, dir string, patterns ...string) *catalog.Module {
	t.Helper()
	collector := catalog.NewCollector(&model.Config{})
	outcome, err := load.Run(t.Context(), load.Config{Dir: dir, Patterns: patterns}, []*analysis.Analyzer{collector.Analyzer})
	if err != nil {
		t.Fatal(err)
	}
	if len(outcome.Problems) > 0 {
		t.Fatal(outcome.Problems)
	}
	var packages []*catalog.Package
	for _, pkg := range outcome.Packages {
		packages = append(packages, pkg.Results[collector.Analyzer].(*catalog.Package))
	}
	return collector.Module(packages)
}
