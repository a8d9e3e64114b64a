package condlint_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var layoutRow = regexp.MustCompile("(?m)^\\| `([^`]+)` \\|")

// TestImportOrder holds the architecture page's table of packages against the imports.
func TestImportOrder(t *testing.T) {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "## Layout")
	table, _, _ = strings.Cut(table, "\n## ")
	rank := map[string]int{}
	for i, row := range layoutRow.FindAllStringSubmatch(table, -1) {
		rank[strings.TrimSuffix("example.com/condlint/"+row[1], "/.")] = i
	}
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	if len(all) != len(rank) {
		t.Errorf("the table has %d rows for %d packages", len(rank), len(all))
	}
	for _, pkg := range all {
		own, listed := rank[pkg.PkgPath]
		if !listed {
			t.Errorf("the table lacks %s", pkg.PkgPath)
		}
		for path := range pkg.Imports {
			if other, ours := rank[path]; ours && listed && other <= own {
				t.Errorf("%s imports %s, which stands above it", pkg.PkgPath, path)
			}
		}
	}
}
