package listmarkers_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

var update = flag.Bool("update", false, "rewrite the .golden files")

// A dress is a way that an editor or a generator may save a file. Fixing a
// dressed file must give the dressed golden file, byte for byte.
type dress struct {
	name   string
	unsafe bool
	put    func(string) string
}

func asIs(text string) string { return text }

var dresses = []dress{
	{"plain", false, asIs},
	{"unsafe", true, asIs},
	{"crlf", true, strings.NewReplacer("\n", "\r\n").Replace},
	{"bom", true, func(text string) string { return "\uFEFF" + text }},
	{"unicode", true, strings.NewReplacer("// Package", "// 窯の状態 🔥 Package", "documented", "décrit 説明").Replace},
	{"line", true, strings.NewReplacer("\nimport (", "\n//line model.tmpl:900\nimport (", "\ntype (", "\n/*line model.tmpl:1*/\n\ntype (").Replace},
}

func TestFixes(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		write(t, filepath.Join(dir, name), read(t, filepath.Join(fixtureModule, name)))
	}
	fixtures := filepath.Join(fixtureModule, "listmarkers")
	files, err := filepath.Glob(filepath.Join(fixtures, "*", "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range dresses {
		for _, file := range files {
			text := strings.ReplaceAll(read(t, file), fixturePath, d.root())
			write(t, filepath.Join(dir, d.name, strings.TrimPrefix(file, fixtures)), d.put(text))
		}
	}

	findings := map[string][]string{}
	analyseAll(t, dir, func(d dress, name string, act *checker.Action) {
		for _, file := range act.Package.GoFiles {
			fixed := applyFixes(t, act, file)
			write(t, file, fixed)
			compareGolden(t, d, filepath.Join(fixtures, name, filepath.Base(file)), fixed)
		}
		var got []string
		for _, diagnostic := range act.Diagnostics {
			got = append(got, diagnostic.Message)
		}
		if findings[name] == nil {
			findings[name] = got
		} else if !slices.Equal(got, findings[name]) {
			t.Errorf("%s/%s: findings\n%s\nwant\n%s", d.name, name, strings.Join(got, "\n"), strings.Join(findings[name], "\n"))
		}
	})

	analyseAll(t, dir, func(d dress, name string, act *checker.Action) {
		for _, diagnostic := range act.Diagnostics {
			if len(diagnostic.SuggestedFixes) > 0 {
				t.Errorf("%s/%s: a second run would fix %s", d.name, name, diagnostic.Message)
			}
		}
	})
}

func (d dress) root() string { return "example.com/fixtures/" + d.name + "/" }

// compareGolden checks a fixed file against the nearest of FILE.unsafe.golden, FILE.golden and FILE itself.
func compareGolden(t *testing.T, d dress, fixture, got string) {
	t.Helper()
	got = strings.ReplaceAll(got, d.root(), fixturePath)
	goldens := []string{fixture, fixture + ".golden"}
	if d.unsafe {
		goldens = append(goldens, fixture+".unsafe.golden")
	}
	var want string
	for _, golden := range goldens {
		if *update && (d.name == "plain" || d.name == "unsafe") && golden == goldens[len(goldens)-1] {
			_ = os.Remove(golden) // there may be none yet
			if got != want {
				write(t, golden, got)
			}
		}
		if _, err := os.Stat(golden); err == nil {
			want = read(t, golden)
		}
	}
	if want = d.put(want); got != want {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		t.Errorf("%s, %s: fixed text from byte %d is\n%.200q\nwant\n%.200q", fixture, d.name, at, got[at:], want[at:])
	}
}

// analyseAll runs each suite in each dress, in order.
func analyseAll(t *testing.T, dir string, visit func(d dress, name string, act *checker.Action)) {
	t.Helper()
	loaded := map[string]*packages.Package{}
	var patterns []string
	for _, d := range dresses {
		for _, s := range suites {
			for _, name := range s.packages {
				patterns = append(patterns, d.root()+name)
			}
		}
	}
	for _, pkg := range load(t, dir, patterns...) {
		loaded[pkg.PkgPath] = pkg
	}
	for _, d := range dresses {
		for _, s := range suites {
			var roots []*packages.Package
			for _, name := range s.packages {
				roots = append(roots, loaded[d.root()+name])
			}
			for _, act := range analyse(t, roots, s.analyzer(d.root(), d.unsafe)) {
				visit(d, act.Package.Name, act)
			}
		}
	}
}

// applyFixes follows the strictest driver, golangci-lint: edits stay in the finding's
// file, only equal neighbours count as one, and nothing may overlap. It does not format.
func applyFixes(t *testing.T, act *checker.Action, file string) string {
	t.Helper()
	var edits []analysis.TextEdit
	for _, diagnostic := range act.Diagnostics {
		if len(diagnostic.SuggestedFixes) > 0 && act.Package.Fset.File(diagnostic.Pos).Name() == file {
			edits = append(edits, diagnostic.SuggestedFixes[0].TextEdits...)
		}
	}
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End)) })
	edits = slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool { return fmt.Sprint(a) == fmt.Sprint(b) })

	text, done := read(t, file), 0
	var fixed strings.Builder
	for _, edit := range edits {
		from, to := act.Package.Fset.PositionFor(edit.Pos, false), act.Package.Fset.PositionFor(edit.End, false)
		if from.Filename != file || from.Offset < done {
			t.Fatalf("the edit at %s overlaps another, or is outside %s", from, file)
		}
		fixed.WriteString(text[done:from.Offset] + string(edit.NewText))
		done = to.Offset
	}
	return fixed.String() + text[done:]
}

func load(t *testing.T, dir string, patterns ...string) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, patterns...)
	if err != nil {
		t.Fatal(err)
	}
	if packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the packages do not compile")
	}
	return pkgs
}

func analyse(t *testing.T, pkgs []*packages.Package, analyzer *analysis.Analyzer) []*checker.Action {
	t.Helper()
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer}, pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, act := range graph.Roots {
		if act.Err != nil {
			t.Fatal(act.Err)
		}
	}
	return graph.Roots
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
