package listmarkers_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/listmarkers"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

const fixturePath = "example.com/fixtures/listmarkers/"

var fixtureModule = filepath.Join("..", "..", "testdata")

// A suite is the fixture packages that share their settings.
type suite struct {
	name     string
	switches map[rule.Name]bool
	packages []string
}

var suites = []suite{
	{"default", nil, []string{"patch", "builtin", "openapi", "custom", "appends"}},
	{"no patch items", map[rule.Name]bool{"patch-forbidden": true}, []string{
		"forbidden", "shapes", "spelling", "keys", "slices", "silent", "notapi", "kinds", "hybrid",
	}},
	{"every fix", map[rule.Name]bool{"field-optional": true, "field-protobuf": true}, []string{"together"}},
	{"conventions", map[rule.Name]bool{
		"patch-strategy": false, "field-optional": true, "field-first": true, "field-type": true, "field-protobuf": true,
	}, []string{"conventions"}},
}

// analyzer builds the suite's analyzer for fixtures under an import path.
func (s suite) analyzer(root string, unsafe bool) *analysis.Analyzer {
	known := &model.Config{
		Custom:   []model.Custom{{Name: root + "custom.Check", Type: "Name", Status: "Result"}},
		Excluded: []string{root + "custom.Excluded"},
	}
	return listmarkers.New(check.NewEngine(&rule.Policy{Switches: s.switches, UnsafeFixes: unsafe}, known))
}

func TestFixtures(t *testing.T) {
	dir := testutil.Fixtures(t)
	for _, s := range suites {
		t.Run(s.name, func(t *testing.T) {
			var patterns []string
			for _, name := range s.packages {
				patterns = append(patterns, fixturePath+name)
			}
			analysistest.Run(t, dir, s.analyzer(fixturePath, false), patterns...)
		})
	}
}
