// Package marker reads generator markers from comments.
package marker

import (
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cond"
)

// New returns the analyzer that carries markers on types across packages.
func New(*cond.Model) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "condmarkers",
		Doc:  "record the markers on condition and list types",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
}
