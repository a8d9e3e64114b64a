package testutil

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/model"
)

// Whole analyses some packages of the module in dir as if they were all of it.
func Whole(t testing.TB, dir string, patterns ...string) *catalog.Module {
	t.Helper()
	collector := catalog.NewCollector(&model.Config{})
	var packages []*catalog.Package
	for _, pkg := range analyse(t, dir, collector.Analyzer, patterns) {
		packages = append(packages, pkg.Results[collector.Analyzer].(*catalog.Package))
	}
	return collector.Module(packages, false)
}

// Notes holds what was found on each line of some fixtures.
type Notes map[string]bool

// Add notes a text on a line.
func (n Notes) Add(file string, line int, text string) {
	n[fmt.Sprintf("%s:%d: %s", file, line, text)] = true
}

// Check wants exactly the notes that the Go files below dir give, as "// note: first; second".
func (n Notes) Check(t testing.TB, dir string) {
	t.Helper()
	want := Notes{}
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		text, err := os.ReadFile(name)
		for i, line := range strings.Split(string(text), "\n") {
			if _, notes, ok := strings.Cut(line, "// note: "); ok {
				for note := range strings.SplitSeq(notes, "; ") {
					want.Add(name, i+1, note)
				}
			}
		}
		return err
	})
	if err != nil || len(want) == 0 {
		t.Fatalf("no notes in %s: %v", dir, err)
	}
	for _, line := range n.without(want) {
		t.Errorf("unexpected: %s", line)
	}
	for _, line := range want.without(n) {
		t.Errorf("missing: %s", line)
	}
}

func (n Notes) without(other Notes) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n)), func(note string) bool { return other[note] })
}

// Whole returns the catalogue's view of some of the module's packages.
func (m *Module) Whole(patterns ...string) *catalog.Module { return Whole(m.t, m.dir, patterns...) }
