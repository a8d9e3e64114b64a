package condusage_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/condusage"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/trial"
)

const fixtures = "example.com/fixtures/condusage/"

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, trial.Fixtures(t), condusage.Analyzer, fixtures+"marks", fixtures+"usage", fixtures+"operators", fixtures+"wild")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.ObservedGeneration: true}}
	model := &cond.Model{}
	analysistest.Run(t, trial.Fixtures(t), condusage.New(engines.New(policy, model)), fixtures+"optin")
}
