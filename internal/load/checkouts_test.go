package load_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/buildssa"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/txtar"

	"example.com/condlint/internal/load"
	"example.com/condlint/internal/model"
)

// loud marks a function that reaches println through readable bodies.
type loud struct{}

func (*loud) AFact() {}

// probe reports each call to a loud function. Like the real analyzers it needs
// facts from bodies, true positions and types that go/ssa accepts. It panics on
// a function named explode.
var probe = &analysis.Analyzer{
	Name:       "probe",
	Doc:        "find calls that reach println",
	FactTypes:  []analysis.Fact{(*loud)(nil)},
	ResultType: reflect.TypeFor[[]string](),
	Run: func(pass *analysis.Pass) (any, error) {
		var found []string
		for _, file := range pass.Files {
			for fn := range model.Readable(pass, file) {
				found = append(found, probeFunction(pass, fn)...)
			}
		}
		return found, nil
	},
}

func probeFunction(pass *analysis.Pass, fn *ast.FuncDecl) (found []string) {
	if fn.Name.Name == "explode" {
		panic("boom")
	}
	for node := range ast.Preorder(fn.Body) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		callee := typeutil.Callee(pass.TypesInfo, call)
		if f, ok := callee.(*types.Func); ok && f.Pkg() != nil && pass.ImportObjectFact(f.Origin(), new(loud)) {
			at, declared := pass.Fset.Position(call.Pos()), pass.Fset.Position(f.Pos())
			found = append(found, fmt.Sprintf("%s:%d calls %s:%d:%d",
				filepath.Base(at.Filename), at.Line, filepath.Base(declared.Filename), declared.Line, declared.Column))
		} else if callee != types.Universe.Lookup("println") {
			continue
		}
		pass.ExportObjectFact(pass.TypesInfo.Defs[fn.Name], new(loud))
	}
	return found
}

// builder has no facts of its own, but its prerequisites do, which makes it a test of their order too.
var builder = &analysis.Analyzer{
	Name:     "builder",
	Doc:      "build SSA",
	Requires: []*analysis.Analyzer{buildssa.Analyzer},
	Run:      func(*analysis.Pass) (any, error) { return nil, nil },
}

// TestCheckouts runs the archives in testdata/checkouts, whose README gives their form.
func TestCheckouts(t *testing.T) {
	archives, err := filepath.Glob("../../testdata/checkouts/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, name := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			dir := unpack(t, archive)
			runs := strings.Split(string(archive.Comment), "\n$")[1:]
			if len(runs) == 0 {
				t.Fatal("no runs")
			}
			for _, run := range runs {
				command, want, _ := strings.Cut(run, "\n")
				t.Run("", func(t *testing.T) { checkRun(t, dir, command, want) })
			}
		})
	}
}

func unpack(t *testing.T, archive *txtar.Archive) string {
	t.Helper()
	for _, name := range []string{"GOFLAGS", "GOWORK"} {
		t.Setenv(name, "")
	}
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOTOOLCHAIN", "local")
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func checkRun(t *testing.T, dir, command, want string) {
	var cfg load.Config
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.StringVar(&cfg.Dir, "C", "", "")
	flags.StringVar(&cfg.Tags, "tags", "", "")
	flags.BoolVar(&cfg.Tests, "test", false, "")
	stock := flags.Bool("stock", false, "")
	flags.Func("env", "", func(setting string) error {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
		return nil
	})
	if err := flags.Parse(strings.Fields(command)); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(command, "CGO_ENABLED=1") {
		if _, err := exec.LookPath("cc"); err != nil {
			t.Skip("needs a C compiler")
		}
	}
	cfg.Dir, cfg.Patterns = filepath.Join(dir, cfg.Dir), flags.Args()

	var expected strings.Builder
	for line := range strings.Lines(want) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			expected.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + "\n")
		}
	}
	got := transcript(t, cfg)
	if !regexp.MustCompile(`^` + expected.String() + `$`).MatchString(got) {
		t.Errorf("$%s\ngot:\n%s\nwant:\n%s", command, got, want)
	}
	if *stock {
		if reference := transcriptOf(t, cfg, load.RunStock); reference != got {
			t.Errorf("$%s\ngot:\n%s\nthe stock driver:\n%s", command, got, reference)
		}
		cfg.Full = true
		if full := transcript(t, cfg); !strings.Contains(full, "read in full\n") || strings.ReplaceAll(full, "read in full\n", "") != got {
			t.Errorf("$%s\ngot:\n%s\nwithout pruning:\n%s", command, got, full)
		}
	}
}

func transcript(t *testing.T, cfg load.Config) string { return transcriptOf(t, cfg, load.Run) }

func transcriptOf(t *testing.T, cfg load.Config, run func(load.Config, []*analysis.Analyzer) (*load.Outcome, error)) string {
	var lines []string
	cfg.Progress = func(stage string, done, total int) {
		if stage == "reading in full" {
			lines = append(lines, "read in full")
		}
		if done > total {
			t.Errorf("%s: %d of %d", stage, done, total)
		}
	}
	analyzers := []*analysis.Analyzer{probe}
	if cfg.Tags == "ssa" {
		analyzers = append(analyzers, builder)
	}
	out, err := run(cfg, analyzers)
	if err != nil {
		return "error " + err.Error() + "\n"
	}
	for _, pkg := range out.Packages {
		lines = append(lines, "checked "+pkg.ID)
		for _, finding := range pkg.Results[probe].([]string) {
			lines = append(lines, "found "+finding)
		}
	}
	for _, notice := range out.Notices {
		lines = append(lines, "notice "+notice)
	}
	for _, problem := range out.Problems {
		lines = append(lines, "problem "+problem)
	}
	return strings.Join(append(lines, ""), "\n")
}

func twoPackages(t *testing.T, helper string) string {
	return unpack(t, &txtar.Archive{Files: []txtar.File{
		{Name: "go.mod", Data: []byte("module m.test\n\ngo 1.22\n")},
		{Name: "a/a.go", Data: []byte("package a\n\nimport \"m.test/h\"\n\nfunc F() { h.Say() }\n")},
		{Name: "h/h.go", Data: []byte(helper)},
	}})
}

const helper = "package h\n\nfunc unused() {\n}\n\nfunc Say() { println() }\n"

func TestByteOrderMarkAndCRLFInADependency(t *testing.T) {
	dir := twoPackages(t, "\uFEFF"+strings.ReplaceAll(helper, "\n", "\r\n"))
	got := transcript(t, load.Config{Dir: dir, Patterns: []string{"./a"}})
	if want := "checked m.test/a\nfound a.go:5 calls h.go:6:6\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDotsInTheCheckoutsNameAreNoWildcard(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "and...more")
	if err := os.Rename(twoPackages(t, helper), dir); err != nil {
		t.Fatal(err)
	}
	got := transcript(t, load.Config{Dir: dir, Patterns: []string{"./a", "./h/..."}})
	if want := "checked m.test/a\nfound a.go:5 calls h.go:6:6\nchecked m.test/h\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOutcomeDescribesTheRootsOnly(t *testing.T) {
	dir := twoPackages(t, helper)
	out, err := load.Run(load.Config{Dir: dir, Patterns: []string{"./h"}}, []*analysis.Analyzer{probe})
	if err != nil {
		t.Fatal(err)
	}
	if sum := out.Sources[filepath.Join(dir, "h", "h.go")]; len(out.Sources) != 1 || sum != sha256.Sum256([]byte(helper)) {
		t.Errorf("Sources = %x", out.Sources)
	}
	if !slices.Equal(out.Modules, []string{dir}) {
		t.Errorf("Modules = %q, want %s", out.Modules, dir)
	}
	if pkg := out.Packages[0]; pkg.Module.Path != "m.test" || !slices.Equal(pkg.GoFiles, []string{filepath.Join(dir, "h", "h.go")}) {
		t.Errorf("package = %+v", pkg)
	}
}
