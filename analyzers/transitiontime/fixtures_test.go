package transitiontime_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

const fixtures = "example.com/fixtures/transitiontime/"

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, testutil.Fixtures(t), transitiontime.Analyzer, fixtures+"stamps", fixtures+"setters", fixtures+"operators", fixtures+"wild",
		fixtures+"delegated", fixtures+"undelegated", fixtures+"whole", fixtures+"nested", fixtures+"printed", fixtures+"forms")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{"resetting-setter": true}}
	known := &model.Config{
		Custom:   []model.Custom{{Name: fixtures + "optin.Check", Type: "Name", Status: "State", Time: "Since", Message: "Note"}},
		Excluded: []string{fixtures + "optin.Timer"},
	}
	analysistest.Run(t, testutil.Fixtures(t), transitiontime.New(check.NewEngine(policy, known)), fixtures+"optin")
}

func TestFixesMatchGoldenFiles(t *testing.T) {
	analyzer := transitiontime.New(check.NewEngine(&rule.Policy{UnsafeFixes: true}, &model.Config{}))
	analysistest.RunWithSuggestedFixes(t, testutil.Fixtures(t), analyzer, fixtures+"fixes")
}
