package condusage_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/condusage"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/rule"
)

const fixtures = "example.com/fixtures/condusage/"

var fixtureModule = filepath.Join("..", "..", "testdata")

func fixtureDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "..", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, fixtureDir(t), condusage.Analyzer, fixtures+"marks", fixtures+"usage", fixtures+"operators", fixtures+"wild")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{rule.ObservedGeneration: true}}
	model := &cond.Model{}
	analysistest.Run(t, fixtureDir(t), condusage.New(engines.New(policy, model)), fixtures+"optin")
}
