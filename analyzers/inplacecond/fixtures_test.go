package inplacecond_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/inplacecond"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

const fixtures = "example.com/fixtures/inplacecond/"

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, testutil.Fixtures(t), inplacecond.Analyzer, fixtures+"edits", fixtures+"aliases", fixtures+"operators", fixtures+"wild",
		fixtures+"handouts", fixtures+"replies", fixtures+"forms")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{"map-copy": true}}
	known := &model.Config{
		CacheSources: []string{fixtures + "optin.Store.Peek"},
		Copiers:      []string{fixtures + "optin.Clone"},
	}
	analysistest.Run(t, testutil.Fixtures(t), inplacecond.New(check.NewEngine(policy, known)), fixtures+"optin")
}

func TestAnyMutation(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{"any-mutation": true}}
	analysistest.Run(t, testutil.Fixtures(t), inplacecond.New(check.NewEngine(policy, &model.Config{})), fixtures+"mutations")
}

func TestFixesMatchGoldenFiles(t *testing.T) {
	analyzer := inplacecond.New(check.NewEngine(&rule.Policy{UnsafeFixes: true}, &model.Config{}))
	analysistest.RunWithSuggestedFixes(t, testutil.Fixtures(t), analyzer, fixtures+"fixes")
}
