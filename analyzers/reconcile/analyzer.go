// Package reconcile finds conditions that a pass loses, never saves, or changes every time.
package reconcile

import (
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
)

// rules gets each rule from the file that holds it.
var rules = &check.Family{Name: "reconcile", Doc: "find conditions that a pass loses, never saves, or changes every time"}

// Analyzer runs the default rules. Use condlint.Analyzers for other settings.
var Analyzer = New(check.Default)

// New builds the analyzer for package condlint; other modules cannot name its argument.
func New(engine *check.Engine) *analysis.Analyzer { return rules.Analyzer(engine) }
