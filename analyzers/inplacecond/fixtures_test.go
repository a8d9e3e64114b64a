package inplacecond_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/inplacecond"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/trial"
)

const fixtures = "example.com/fixtures/inplacecond/"

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, trial.Fixtures(t), inplacecond.Analyzer, fixtures+"edits", fixtures+"aliases", fixtures+"operators", fixtures+"wild")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.MapCopy: true}}
	model := &cond.Model{
		CacheSources: []string{fixtures + "optin.Store.Peek"},
		Copiers:      []string{fixtures + "optin.Clone"},
	}
	analysistest.Run(t, trial.Fixtures(t), inplacecond.New(engines.New(policy, model)), fixtures+"optin")
}

func TestAnyMutation(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.AnyMutation: true}}
	analysistest.Run(t, trial.Fixtures(t), inplacecond.New(engines.New(policy, &cond.Model{})), fixtures+"mutations")
}

func TestFixesMatchGoldenFiles(t *testing.T) {
	analyzer := inplacecond.New(engines.New(&rule.Policy{UnsafeFixes: true}, &cond.Model{}))
	analysistest.RunWithSuggestedFixes(t, trial.Fixtures(t), analyzer, fixtures+"fixes")
}
