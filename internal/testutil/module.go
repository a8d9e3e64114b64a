// Package testutil lets tests hold an analyzer against what generated programs really do.
package testutil

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// A Module is a scratch copy of the fixture module's API and dependencies.
type Module struct {
	t   testing.TB
	dir string
}

// Fixtures returns the fixture module's folder, for the tests of a package two levels below the root.
func Fixtures(t testing.TB) string {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "..", "testdata"))
	if err != nil {
		t.Fatal(err)
	}
	return Downloaded(t, dir)
}

// Downloaded returns a module's folder once its dependencies are in the module cache, since analysistest runs offline.
func Downloaded(t testing.TB, dir string) string {
	t.Helper()
	if out, err := exec.Command("go", "mod", "download", "-C", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir
}

// Pick returns one of a generator's choices.
func Pick[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

// New makes a module from the fixture module.
func New(t testing.TB) *Module {
	t.Helper()
	m, fixtures := &Module{t, t.TempDir()}, Fixtures(t)
	for _, dir := range []string{"api", "legacyconditions"} {
		m.must(os.CopyFS(filepath.Join(m.dir, dir), os.DirFS(filepath.Join(fixtures, dir))))
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(fixtures, name))
		m.must(err)
		m.WriteRaw(name, string(text))
	}
	return m
}

func (m *Module) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

var imports = map[string]string{
	"json": "encoding/json", "os": "os", "reflect": "reflect", "slices": "slices", "time": "time", "fmt": "fmt",
	"api": "example.com/fixtures/api", "far": "example.com/fixtures/far", "kit": "example.com/fixtures/kit", "near": "example.com/fixtures/near",
	"cmp":        "github.com/google/go-cmp/cmp",
	"equality":   "k8s.io/apimachinery/pkg/api/equality",
	"meta":       "k8s.io/apimachinery/pkg/api/meta",
	"metav1":     "k8s.io/apimachinery/pkg/apis/meta/v1",
	"validation": "k8s.io/apimachinery/pkg/apis/meta/v1/validation",
	"labels":     "k8s.io/apimachinery/pkg/labels",
	"cache":      "k8s.io/client-go/tools/cache",
}

var qualifier = regexp.MustCompile(`\b([a-z][a-z0-9]*)\.[A-Z]`)

// Write adds a Go file, in the package named for its folder, with the imports that the declarations need.
func (m *Module) Write(name, decls string) {
	m.t.Helper()
	used := map[string]bool{}
	for _, match := range qualifier.FindAllStringSubmatch(decls, -1) {
		used[match[1]] = true
	}
	var text strings.Builder
	fmt.Fprintf(&text, "package %s\n\n", filepath.Dir(name))
	for _, q := range slices.Sorted(maps.Keys(used)) {
		if path, ok := imports[q]; ok {
			fmt.Fprintf(&text, "import %s %q\n", q, path)
		}
	}
	text.WriteString("\n" + decls)
	formatted, err := format.Source([]byte(text.String()))
	if err != nil {
		m.t.Fatalf("%s: %v\n%s", name, err, &text)
	}
	m.WriteRaw(name, string(formatted))
}

// WriteRaw adds a file as it is given.
func (m *Module) WriteRaw(name, text string) {
	m.t.Helper()
	path := filepath.Join(m.dir, name)
	m.must(os.MkdirAll(filepath.Dir(path), 0o755))
	m.must(os.WriteFile(path, []byte(text), 0o644))
}

// Read returns a file, or "" if there is none.
func (m *Module) Read(name string) string {
	text, _ := os.ReadFile(filepath.Join(m.dir, name))
	return string(text)
}

// Execute runs the module's package main, and decodes the JSON that it prints.
func Execute[T any](m *Module) (result T) {
	m.t.Helper()
	var stderr bytes.Buffer
	// Unoptimised, the batch compiles quickly; the libraries come from the build cache.
	cmd := exec.CommandContext(m.t.Context(), "go", "run", "-gcflags=example.com/fixtures/...=-N -l", "./main")
	cmd.Dir, cmd.Stderr = m.dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		m.t.Fatalf("%v\n%s", err, &stderr)
	}
	m.must(json.Unmarshal(out, &result))
	return result
}

func analyse(t testing.TB, dir string, analyzer *analysis.Analyzer, patterns []string) []load.Package {
	t.Helper()
	outcome, err := load.Run(load.Config{Dir: dir, Patterns: patterns}, []*analysis.Analyzer{analyzer})
	if err != nil {
		t.Fatal(err)
	}
	if len(outcome.Problems) > 0 {
		t.Fatal(outcome.Problems)
	}
	return outcome.Packages
}

// Results returns the analyzer's result for each of the packages.
func (m *Module) Results(analyzer *analysis.Analyzer, patterns ...string) (results []*rule.Result) {
	m.t.Helper()
	for _, pkg := range analyse(m.t, m.dir, analyzer, patterns) {
		results = append(results, pkg.Results[analyzer].(*rule.Result))
	}
	return results
}

// A Verdict is what an analyzer says of one program.
type Verdict struct {
	Findings  []rule.Finding
	Undecided []rule.Undecided
}

// Verdicts returns the analyzer's verdicts on the packages' files, by their name without folder and suffix.
func (m *Module) Verdicts(analyzer *analysis.Analyzer, patterns ...string) map[string]Verdict {
	m.t.Helper()
	verdicts := map[string]Verdict{}
	program := func(at token.Position) string { return strings.TrimSuffix(filepath.Base(at.Filename), ".go") }
	for _, result := range m.Results(analyzer, patterns...) {
		if len(result.Failures) > 0 {
			m.t.Fatal(result.Failures)
		}
		for _, f := range result.Findings {
			// Calls of one setter that show the same fault are one finding, with the later calls as its peers.
			programs := map[string]bool{program(f.Site.Start): true}
			for _, peer := range f.PeerSites {
				programs[program(peer.Start)] = true
			}
			for _, step := range f.Steps {
				if filepath.Dir(step.At.Filename) == filepath.Dir(f.Site.Start.Filename) {
					programs[program(step.At)] = true
				}
			}
			for name := range programs {
				v := verdicts[name]
				v.Findings = append(v.Findings, f)
				verdicts[name] = v
			}
		}
		for _, u := range result.Undecided {
			v := verdicts[program(u.At)]
			v.Undecided = append(v.Undecided, u)
			verdicts[program(u.At)] = v
		}
	}
	return verdicts
}

// Lint returns the findings of the Verdicts.
func (m *Module) Lint(analyzer *analysis.Analyzer, patterns ...string) map[string][]rule.Finding {
	m.t.Helper()
	findings := map[string][]rule.Finding{}
	for name, v := range m.Verdicts(analyzer, patterns...) {
		if len(v.Findings) > 0 {
			findings[name] = v.Findings
		}
	}
	return findings
}

// Apply makes the edits of a finding's fix.
func (m *Module) Apply(f rule.Finding) {
	m.t.Helper()
	text, err := os.ReadFile(f.File.Name())
	m.must(err)
	change, err := edit.Plan(f.File.Name(), sha256.Sum256(text), [][]rule.Edit{f.ParsedEdits()})
	m.must(err)
	m.must(change.Write())
}
