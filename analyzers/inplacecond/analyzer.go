// Package inplacecond finds in-place writes to conditions that are lost or hurt another holder.
package inplacecond

import (
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
)

// rules gets each rule from the file that holds it.
var rules = &check.Family{Name: "inplacecond", Doc: "find in-place writes to conditions that are lost or hurt another holder"}

// Analyzer runs the default rules. Use condlint.Analyzers for other settings.
var Analyzer = New(check.Default)

// New builds the analyzer for package condlint; other modules cannot name its argument.
func New(engine *check.Engine) *analysis.Analyzer { return rules.Analyzer(engine) }
