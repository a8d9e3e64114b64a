// Package plugin registers condlint as a golangci-lint module plugin.
package plugin

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/suite"
)

func init() { register.Plugin("condlint", newLinter) }

type linter struct{ set *check.Engine }

func newLinter(raw any) (register.LinterPlugin, error) {
	s, err := suite.FromValue(raw)
	if err != nil {
		return nil, err
	}
	set, err := suite.Compile(s, ".")
	if err != nil {
		return nil, err
	}
	set.Policy.UnderGolangci = true
	return linter{set}, nil
}

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) { return suite.Analyzers(l.set), nil }

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }
