package inplacecond_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/inplacecond"
)

var fixtureModule = filepath.Join("..", "..", "testdata")

func TestKindsFromRealOperators(t *testing.T) {
	dir, err := filepath.Abs(fixtureModule)
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, inplacecond.Analyzer, "example.com/fixtures/inplacecond/wild")
}
