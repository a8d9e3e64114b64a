// Package provenance finds where the text of a condition's Message comes from.
package provenance

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

// A Hazard is what is wrong with a text as a Message. The values combine as a set.
type Hazard uint8

const (
	// Volatile text differs from one pass to the next, though nothing else has changed.
	Volatile Hazard = 1 << iota
	// Unbounded text has no limit on its length.
	Unbounded
)

// A Result holds the texts that reach a Message in one package.
type Result struct{}

// New returns the analyzer whose result is a *Result. It traces only the hazards that are wanted.
func New(known *model.Config, wanted func() Hazard) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condprovenance",
		Doc:        "find where the text of each Message comes from",
		ResultType: reflect.TypeFor[*Result](),
		Run:        func(*analysis.Pass) (any, error) { return &Result{}, nil },
	}
}
