package transitiontime_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/trial"
)

const fixtures = "example.com/fixtures/transitiontime/"

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, trial.Fixtures(t), transitiontime.Analyzer, fixtures+"stamps", fixtures+"setters", fixtures+"operators", fixtures+"wild",
		fixtures+"delegated", fixtures+"undelegated")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.ResettingSetter: true}}
	model := &cond.Model{
		Custom:   []cond.Custom{{Name: fixtures + "optin.Check", Type: "Name", Status: "State", Time: "Since", Message: "Note"}},
		Excluded: []string{fixtures + "optin.Timer"},
	}
	analysistest.Run(t, trial.Fixtures(t), transitiontime.New(engines.New(policy, model)), fixtures+"optin")
}

func TestFixesMatchGoldenFiles(t *testing.T) {
	analyzer := transitiontime.New(engines.New(&rule.Policy{UnsafeFixes: true}, &cond.Model{}))
	analysistest.RunWithSuggestedFixes(t, trial.Fixtures(t), analyzer, fixtures+"fixes")
}
