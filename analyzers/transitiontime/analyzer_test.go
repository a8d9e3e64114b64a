package transitiontime_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/transitiontime"
)

var fixtureModule = filepath.Join("..", "..", "testdata")

func TestKindsFromRealOperators(t *testing.T) {
	dir, err := filepath.Abs(fixtureModule)
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, dir, transitiontime.Analyzer, "example.com/fixtures/transitiontime/wild")
}
