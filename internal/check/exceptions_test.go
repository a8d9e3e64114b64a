package check_test

import (
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/suite"
	"example.com/condlint/internal/testutil"
)

var update = flag.Bool("update", false, "write the table in docs/why.md from the exceptions")

var codeFixtures = []string{"./condusage/...", "./evidence/...", "./exceptions/...", "./inplacecond/...", "./reconcile/...", "./transitiontime/..."}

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
	engine.TryWaivers(isFixture, func(exception check.Exception, _ *check.Fault) {
		needed[exception] = true
	})
	outcome, err := load.Run(load.Config{Dir: dir, Patterns: codeFixtures}, []*analysis.Analyzer{engine.Flow})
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
