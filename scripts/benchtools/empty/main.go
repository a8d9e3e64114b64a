// Empty is a vet tool that does nothing. Its analyzer declares a fact, as
// condlint's do, so that it too is run on every dependency.
package main

import (
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

type unused struct{}

func (*unused) AFact() {}

func main() {
	unitchecker.Main(&analysis.Analyzer{
		Name:      "empty",
		Doc:       "do nothing",
		FactTypes: []analysis.Fact{(*unused)(nil)},
		Run:       func(*analysis.Pass) (any, error) { return nil, nil },
	})
}
