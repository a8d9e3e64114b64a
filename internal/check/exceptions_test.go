package check_test

import (
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/suite"
	"example.com/condlint/internal/testutil"
)

var update = flag.Bool("update", false, "write the table in docs/why.md from the exceptions")

var codeFixtures = []string{"./condusage/...", "./exceptions/...", "./inplacecond/...", "./reconcile/...", "./transitiontime/..."}

// TestEachExceptionIsNeeded switches each exception off in turn, and wants a silent fixture to gain a finding.
func TestEachExceptionIsNeeded(t *testing.T) {
	dir := testutil.Fixtures(t)
	engine, err := suite.Compile(suite.Settings{}, dir)
	if err != nil {
		t.Fatal(err)
	}
	suite.Analyzers(engine) // This gives the engine its rules.
	needed := map[check.Exception]bool{}
	isFixture := func(pkg *types.Package) bool { return strings.HasPrefix(pkg.Path(), "example.com/fixtures/") }
	engine.TryWaivers(isFixture, func(exception check.Exception, f *check.Fault) {
		needed[exception] = true
		t.Logf("%s: %s at %s:%d", exception, f.Rule, strings.TrimPrefix(f.At.File, dir), f.At.Line)
	})
	outcome, err := load.Run(t.Context(), load.Config{Dir: dir, Patterns: codeFixtures}, []*analysis.Analyzer{engine.Flow})
	if err != nil {
		t.Fatal(err)
	}
	if len(outcome.Problems) > 0 {
		t.Fatal(outcome.Problems)
	}
	for _, exception := range slices.Sorted(maps.Keys(check.Exceptions)) {
		if !needed[exception] {
			t.Errorf("no fixture gains a finding without %s; write one in testdata/exceptions, or delete the exception", exception)
		}
	}
}

// TestTwinsAreReported holds the findings in testdata/exceptions against its want comments.
func TestTwinsAreReported(t *testing.T) {
	dir := filepath.Join(testutil.Fixtures(t), "exceptions")
	engine, err := suite.Compile(suite.Settings{Disable: []string{"listmarkers"}}, dir)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := load.Run(t.Context(), load.Config{Dir: dir, Patterns: []string{"."}}, suite.Analyzers(engine))
	if err != nil || len(outcome.Problems) > 0 {
		t.Fatal(err, outcome)
	}
	var got, want []string
	for _, result := range outcome.Packages[0].Results {
		for _, f := range result.(*rule.Result).Findings {
			got = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(f.Site.Start.Filename), f.Site.Start.Line, f.Rule))
		}
	}
	for _, name := range outcome.Packages[0].GoFiles {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			if _, wanted, ok := strings.Cut(line, " // want "); ok {
				want = append(want, fmt.Sprintf("%s:%d %s", filepath.Base(name), i+1, wanted))
			}
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestExceptionsAreDocumented(t *testing.T) {
	const name, head = "../../docs/why.md", "| Exception | Reason |\n|---|---|\n"
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(page), head)
	want += head
	for _, exception := range slices.Sorted(maps.Keys(check.Exceptions)) {
		want += fmt.Sprintf("| `%s` | %s |\n", exception, check.Exceptions[exception])
	}
	if *update {
		err = os.WriteFile(name, []byte(want), 0o666)
	} else if string(page) != want {
		t.Error("docs/why.md is out of date; run go test ./internal/check -run Documented -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
