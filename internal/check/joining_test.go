package check_test

import (
	"fmt"
	"testing"

	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/suite"
	"example.com/condlint/internal/testutil"
)

// TestJoinsMakeNoFinding runs the fixtures, most of which are too small to have their paths joined, as if they were large.
func TestJoinsMakeNoFinding(t *testing.T) {
	usual, joined := fixtureFindings(t, false), fixtureFindings(t, true)
	for finding := range joined {
		if !usual[finding] {
			t.Errorf("only joined paths give %s", finding)
		}
	}
	if t.Logf("joined paths give %d of %d findings", len(joined), len(usual)); len(joined)*10 < len(usual)*9 {
		t.Error("joins lose more than a tenth of the findings")
	}
}

func fixtureFindings(t *testing.T, joined bool) map[string]bool {
	t.Helper()
	dir := testutil.Fixtures(t)
	engine, err := suite.Compile(suite.Settings{Disable: []string{"listmarkers"}}, dir)
	if err != nil {
		t.Fatal(err)
	}
	if joined {
		engine.Joining()
	}
	outcome, err := load.Run(load.Config{Dir: dir, Patterns: codeFixtures}, suite.Analyzers(engine))
	if err != nil || len(outcome.Problems) > 0 {
		t.Fatal(err, outcome)
	}
	findings := map[string]bool{}
	for _, p := range outcome.Packages {
		for _, result := range p.Results {
			for _, f := range result.(*rule.Result).Findings {
				findings[fmt.Sprintf("%s at %s:%d", f.Rule, f.Site.Start.Filename, f.Site.Start.Line)] = true
			}
		}
	}
	return findings
}
