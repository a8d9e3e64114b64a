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

func TestLongMessage(t *testing.T) {
	policy := &rule.Policy{Switches: map[rule.Name]bool{"long-message": true}}
	analysistest.Run(t, testutil.Fixtures(t), condusage.New(check.NewEngine(policy, &model.Config{})), "example.com/fixtures/condusage/long")
}

func TestNeverEqual(t *testing.T) {
	engine := check.NewEngine(&rule.Policy{UnsafeFixes: true}, &model.Config{})
	analysistest.RunWithSuggestedFixes(t, testutil.Fixtures(t), condusage.New(engine), fixtures+"equal", fixtures+"alwaysequal")
}
