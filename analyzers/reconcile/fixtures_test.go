package reconcile_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/reconcile"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

const fixtures = "example.com/fixtures/reconcile/"

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, testutil.Fixtures(t), reconcile.Analyzer, fixtures+"saves", fixtures+"passes", fixtures+"steps", fixtures+"patch", fixtures+"wrappers", fixtures+"forms")
}

// TestConditionLibraries has a module of its own, so that the other fixtures do not need these libraries.
func TestConditionLibraries(t *testing.T) {
	analysistest.Run(t, testutil.Downloaded(t, filepath.Join(testutil.Fixtures(t), "libraries")), reconcile.Analyzer, "./...")
}

func TestOptInRulesAndSavers(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{"unlocked-patch": true}}
	known := &model.Config{Savers: []string{fixtures + "savers.file", fixtures + "savers.Outbox.Post"}}
	analysistest.Run(t, testutil.Fixtures(t), reconcile.New(check.NewEngine(policy, known)), fixtures+"unlocked", fixtures+"savers")
}
