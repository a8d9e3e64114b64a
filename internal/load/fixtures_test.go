package load_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"example.com/condlint"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// TestFixturesAsUnderTheStockDriver checks the fixtures together, and then those that
// import other fixtures without them, so that local helpers and API types are pruned too.
func TestFixturesAsUnderTheStockDriver(t *testing.T) {
	// patch-forbidden turns patch-strategy off, and needs nothing more from the loader.
	var settings condlint.Settings
	for _, r := range rule.All() {
		if r.Name != "patch-forbidden" {
			settings.Enable = append(settings.Enable, string(r.Name))
		}
	}
	analyzers, err := condlint.Analyzers(settings)
	if err != nil {
		t.Fatal(err)
	}
	run := func(stock bool, patterns ...string) *load.Outcome {
		cfg := load.Config{Dir: "../../testdata", Patterns: patterns, Progress: func(stage string, _, _ int) {
			if stage == "reading in full" {
				t.Errorf("pruning left a type error in %q", patterns)
			}
		}}
		run := load.Run
		if stock {
			run = load.RunStock
		}
		out, err := run(cfg, analyzers)
		if err != nil || len(out.Problems) > 0 {
			t.Fatalf("%q: %v, %+v", patterns, err, out)
		}
		return out
	}

	stock := run(true, "./...")
	want, total := map[string][]string{}, 0
	for _, pkg := range stock.Packages {
		want[pkg.ID] = findings(pkg, analyzers)
		total += len(want[pkg.ID])
	}
	if total == 0 {
		t.Fatal("the fixtures have no findings")
	}
	compare := func(out *load.Outcome, count int) {
		if len(out.Packages) != count {
			t.Errorf("checked %d packages, want %d", len(out.Packages), count)
		}
		for _, pkg := range out.Packages {
			if got := findings(pkg, analyzers); !slices.Equal(got, want[pkg.ID]) {
				t.Errorf("%s:\n%s\nthe stock driver:\n%s", pkg.ID, strings.Join(got, "\n"), strings.Join(want[pkg.ID], "\n"))
			}
		}
	}
	compare(run(false, "./..."), len(want))
	for _, layer := range layers(t) {
		compare(run(false, layer...), len(layer))
	}
}

// layers groups the packages by their longest chain of imports among themselves, so none imports another of its group.
func layers(t *testing.T) (groups [][]string) {
	all, err := packages.Load(&packages.Config{Dir: "../../testdata", Mode: packages.NeedName | packages.NeedImports}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string]*packages.Package{}
	for _, pkg := range all {
		byID[pkg.ID] = pkg
	}
	var depth func(pkg *packages.Package) int
	depth = func(pkg *packages.Package) (deepest int) {
		for _, imported := range pkg.Imports {
			if dep, ok := byID[imported.ID]; ok {
				deepest = max(deepest, depth(dep)+1)
			}
		}
		return deepest
	}
	for _, pkg := range all {
		d := depth(pkg)
		for len(groups) <= d {
			groups = append(groups, nil)
		}
		groups[d] = append(groups[d], pkg.PkgPath)
	}
	return groups
}

func findings(pkg load.Package, analyzers []*analysis.Analyzer) (lines []string) {
	for _, a := range analyzers {
		result := pkg.Results[a].(*rule.Result)
		for _, f := range result.Findings {
			line := fmt.Sprintf("%s: %s [%s]", pkg.Fset.Position(f.Pos), f.Message(), f.Rule)
			for _, step := range f.Steps {
				line += fmt.Sprintf(" (%s:%d:%d: %s)", filepath.Base(step.At.Filename), step.At.Line, step.At.Column, step.Message)
			}
			if f.Fix != nil {
				for _, edit := range f.Fix.Edits {
					line += fmt.Sprintf(" {%d+%d %q}", pkg.Fset.Position(edit.Pos).Offset, edit.End-edit.Pos, edit.NewText)
				}
			}
			lines = append(lines, line)
		}
		lines = append(lines, result.Failures...)
	}
	return lines
}
