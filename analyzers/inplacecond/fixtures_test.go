package inplacecond_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/inplacecond"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/rule"
)

const fixtures = "example.com/fixtures/inplacecond/"

var fixtureModule = filepath.Join("..", "..", "testdata")

func fixtureDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs(fixtureModule)
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, fixtureDir(t), inplacecond.Analyzer, fixtures+"edits", fixtures+"aliases", fixtures+"operators", fixtures+"wild")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.MapCopy: true}}
	model := &cond.Model{
		CacheSources: []string{fixtures + "optin.Store.Peek"},
		Copiers:      []string{fixtures + "optin.Clone"},
	}
	analysistest.Run(t, fixtureDir(t), inplacecond.New(engines.New(policy, model)), fixtures+"optin")
}

func TestAnyMutation(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.AnyMutation: true}}
	analysistest.Run(t, fixtureDir(t), inplacecond.New(engines.New(policy, &cond.Model{})), fixtures+"mutations")
}

func TestFixesMatchGoldenFiles(t *testing.T) {
	analyzer := inplacecond.New(engines.New(&rule.Policy{UnsafeFixes: true}, &cond.Model{}))
	analysistest.RunWithSuggestedFixes(t, fixtureDir(t), analyzer, fixtures+"fixes")
}
