package listmarkers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/analyzers/listmarkers"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/cli/audit"
	loader "example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// TestKubernetesAPI pins every condition list of k8s.io/api, how it merges, and what is reported on it.
func TestKubernetesAPI(t *testing.T) {
	auditor := audit.New(check.Default)
	config := loader.Config{Dir: fixtureModule, Patterns: []string{"k8s.io/api/..."}}
	outcome, err := loader.Run(config, []*analysis.Analyzer{auditor, listmarkers.Analyzer})
	if err != nil || len(outcome.Problems) > 0 {
		t.Fatal(err, outcome)
	}

	var got []string
	reported := map[rule.Name]int{}
	for _, pkg := range outcome.Packages {
		rules := map[int]string{}
		for _, f := range pkg.Results[listmarkers.Analyzer].(*rule.Result).Findings {
			reported[f.Rule]++
			rules[pkg.Fset.Position(f.Pos).Line] += " " + string(f.Rule)
			if f.Fix != nil && !f.Fix.Unsafe {
				t.Errorf("-fix would change a released API: %s", f.Problem)
			}
		}
		for _, l := range pkg.Results[auditor].(*audit.Result).Lists {
			got = append(got, fmt.Sprintf("%s %s.%s apply=%s patch=%s%s\n",
				strings.TrimPrefix(l.Package, "k8s.io/api/"), l.Struct, l.Field, l.Apply.Outcome, l.Patch.Outcome, rules[l.Line]))
		}
	}
	slices.Sort(got)
	if want := slices.Sorted(strings.Lines(read(t, "testdata/k8s-api.txt"))); !slices.Equal(got, want) {
		t.Errorf("the %d lists differ from the %d of testdata/k8s-api.txt:\n%s", len(got), len(want), strings.Join(got, ""))
	}
	if len(reported) != 2 || reported["patch-strategy"] != 13 || reported["list-atomic"] != 1 {
		t.Errorf("reported %v, want 13 patch-strategy and 1 list-atomic", reported)
	}
}
