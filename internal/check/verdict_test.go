package check_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/suite"
	"example.com/condlint/internal/testutil"
)

// TestVerdicts holds the findings and the undecided functions of two packages against their comments.
func TestVerdicts(t *testing.T) {
	dir := testutil.Fixtures(t)
	engine, err := suite.Compile(suite.Settings{Disable: []string{"listmarkers"}}, dir)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := load.Run(load.Config{Dir: dir, Patterns: []string{"./evidence", "./exceptions"}}, suite.Analyzers(engine))
	if err != nil || len(outcome.Problems) > 0 || len(outcome.Packages) != 2 {
		t.Fatal(err, outcome)
	}
	for _, pkg := range outcome.Packages {
		found, undecided := map[string][]string{}, map[string][]string{}
		for _, result := range pkg.Results {
			for _, f := range result.(*rule.Result).Findings {
				at := fmt.Sprint(f.Site.Start.Filename, ":", f.Site.Start.Line)
				found[at] = append(found[at], string(f.Rule))
			}
			for _, u := range result.(*rule.Result).Undecided {
				at := fmt.Sprint(u.At.Filename, ":", u.At.Line)
				undecided[at] = append(undecided[at], fmt.Sprint(u.Rule, ": ", u.Reason))
			}
		}
		for _, name := range pkg.GoFiles {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			for i, line := range strings.Split(string(text), "\n") {
				at := fmt.Sprint(name, ":", i+1)
				if _, want, _ := strings.Cut(line, " // want "); strings.Join(found[at], " ") != want {
					t.Errorf("%s: found %q, want %q", at, found[at], want)
				}
				_, doubt, wanted := strings.Cut(line, " // undecided ")
				name, part, _ := strings.Cut(doubt, ": ")
				matches := func(got string) bool { return strings.HasPrefix(got, name+": ") && strings.Contains(got, part) }
				if wanted != slices.ContainsFunc(undecided[at], matches) || !wanted && len(undecided[at]) > 0 {
					t.Errorf("%s: undecided %q, want %q", at, undecided[at], doubt)
				}
			}
		}
	}
}
