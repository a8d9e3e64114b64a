package transitiontime_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/rule"
)

const fixtures = "example.com/fixtures/transitiontime/"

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
	analysistest.Run(t, fixtureDir(t), transitiontime.Analyzer, fixtures+"stamps", fixtures+"setters", fixtures+"operators", fixtures+"wild")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.ResettingSetter: true}}
	model := &cond.Model{
		Custom:   []cond.Custom{{Name: fixtures + "optin.Check", Type: "Name", Status: "State", Time: "Since", Message: "Note"}},
		Excluded: []string{fixtures + "optin.Timer"},
	}
	analysistest.Run(t, fixtureDir(t), transitiontime.New(engines.New(policy, model)), fixtures+"optin")
}

func TestFixesMatchGoldenFiles(t *testing.T) {
	analyzer := transitiontime.New(engines.New(&rule.Policy{UnsafeFixes: true}, &cond.Model{}))
	analysistest.RunWithSuggestedFixes(t, fixtureDir(t), analyzer, fixtures+"fixes")
}
