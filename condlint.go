// Package condlint builds the analyzers that check Kubernetes status conditions,
// for use in any driver of golang.org/x/tools/go/analysis.
package condlint

import (
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/suite"
)

// Settings has one field for each key of .condlint.yml. The zero value is the default.
type Settings = suite.Settings

// A ConditionType declares a condition type whose fields have unusual names.
type ConditionType = suite.ConditionType

// Analyzers checks the settings and returns the analyzers that have a rule turned on.
// Paths in the settings are relative to the working directory. The analyzers share fact
// types, so one run cannot mix the results of two calls, or add a package's Analyzer variable.
func Analyzers(s Settings) ([]*analysis.Analyzer, error) {
	set, err := suite.Compile(s, ".")
	if err != nil {
		return nil, err
	}
	return suite.Analyzers(set), nil
}
