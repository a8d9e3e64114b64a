package condusage_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/condusage"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

const fixtures = "example.com/fixtures/condusage/"

func TestDefaultRules(t *testing.T) {
	analysistest.Run(t, testutil.Fixtures(t), condusage.Analyzer, fixtures+"marks", fixtures+"usage", fixtures+"operators", fixtures+"wild",
		fixtures+"saves", fixtures+"carried", fixtures+"limits", fixtures+"forms")
}

func TestOptInRules(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{"observed-generation": true}}
	known := &model.Config{}
	analysistest.Run(t, testutil.Fixtures(t), condusage.New(check.NewEngine(policy, known)), fixtures+"optin")
}
