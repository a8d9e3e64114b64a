// Package plugin registers condlint as a golangci-lint module plugin.
package plugin

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/settings"
	"example.com/condlint/internal/suite"
)

func init() { register.Plugin("condlint", newLinter) }

type linter struct{ set *engines.Set }

func newLinter(raw any) (register.LinterPlugin, error) {
	s, err := settings.FromValue(raw)
	if err != nil {
		return nil, err
	}
	set, err := settings.Compile(s, ".")
	if err != nil {
		return nil, err
	}
	set.Policy.UnderGolangci = true
	return linter{set}, nil
}

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) { return suite.Analyzers(l.set), nil }

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }
