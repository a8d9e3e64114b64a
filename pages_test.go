package condlint_test

import (
	"flag"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/condlint"
	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

var update = flag.Bool("update", false, "write docs/rules.md from the rules' pages")

// exampleImports holds the qualifiers that a page's examples may use.
var exampleImports = map[string]string{
	"context": "context", "errors": "errors", "fmt": "fmt", "reflect": "reflect", "slices": "slices", "strings": "strings", "time": "time",
	"api":         "example.com/fixtures/api",
	"legacy":      "example.com/legacyconditions",
	"batchv1":     "k8s.io/api/batch/v1",
	"corev1":      "k8s.io/api/core/v1",
	"equality":    "k8s.io/apimachinery/pkg/api/equality",
	"meta":        "k8s.io/apimachinery/pkg/api/meta",
	"metav1":      "k8s.io/apimachinery/pkg/apis/meta/v1",
	"corelisters": "k8s.io/client-go/listers/core/v1",
	"cache":       "k8s.io/client-go/tools/cache",
	"client":      "sigs.k8s.io/controller-runtime/pkg/client",
}

const (
	prose   = `\s*[^#\s].*?`
	example = ".*?```go\n(.+?)\n```\n.*?"
)

var pageForm = regexp.MustCompile(`(?s)\A# (\S+)\n\n[^#\n].*?\.\n\n## Why it matters\n` + prose +
	`\n## Faulty\n` + example + `## Corrected\n` + example + `## Limits\n` + prose + `\n## Fix\n` + prose + `\z`)

func TestPagesHaveTheUsualForm(t *testing.T) {
	for _, r := range rule.All() {
		if match := pageForm.FindStringSubmatch(r.Name.Page()); match == nil || match[1] != string(r.Name) {
			t.Errorf("internal/rule/pages/%s.md lacks a part of the usual form", r.Name)
		}
	}
}

// TestPageExamples checks the default rules together, and each opt-in rule with only itself added.
func TestPageExamples(t *testing.T) {
	module := t.TempDir()
	if err := os.CopyFS(module, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	runs := map[string][]rule.Name{}
	for _, r := range rule.All() {
		match := pageForm.FindStringSubmatch(r.Name.Page())
		if match == nil || catalog.IsRule(r.Name) {
			continue // other tests speak of these
		}
		run := "default"
		if r.OptIn {
			run = string(r.Name)
		}
		runs[run] = append(runs[run], r.Name)
		writeFile(t, filepath.Join(module, "pages", run, string(r.Name), "faulty", "example.go"), withImports(t, match[2]))
		writeFile(t, filepath.Join(module, "pages", run, string(r.Name), "corrected", "example.go"), withImports(t, match[3]))
	}
	for run, names := range runs {
		t.Run(run, func(t *testing.T) {
			t.Parallel()
			reported := reportedIn(t, module, "./pages/"+run+"/...", names)
			for _, name := range names {
				pkg := fmt.Sprintf("example.com/fixtures/pages/%s/%s/", run, name)
				if !slices.Contains(reported[pkg+"faulty"], name) {
					t.Errorf("%s is not reported in its faulty example", name)
				}
				if slices.Contains(reported[pkg+"corrected"], name) {
					t.Errorf("%s is reported in its corrected example", name)
				}
			}
		})
	}
}

// TestWholeModuleExamples checks each example apart, since they all write to the same kind.
func TestWholeModuleExamples(t *testing.T) {
	module := t.TempDir()
	if err := os.CopyFS(module, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	for _, r := range catalog.Rules(func(rule.Name) bool { return true }) {
		match := pageForm.FindStringSubmatch(r.Name.Page())
		if match == nil {
			continue // TestPagesHaveTheUsualForm says so
		}
		for example, want := range map[string]int{match[2]: 1, match[3]: 0} {
			writeFile(t, filepath.Join(module, "page", "example.go"), withImports(t, example))
			if got := r.Check(testutil.Whole(t, module, "./page")); len(got) != want {
				t.Errorf("%s has %d findings, want %d, in\n%s", r.Name, len(got), want, example)
			}
		}
	}
}

func reportedIn(t *testing.T, module, pattern string, enable []rule.Name) map[string][]rule.Name {
	t.Helper()
	var settings condlint.Settings
	for _, name := range enable {
		settings.Enable = append(settings.Enable, string(name))
	}
	analyzers, err := condlint.Analyzers(settings)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := load.Run(load.Config{Dir: module, Patterns: []string{pattern}}, analyzers)
	if err != nil {
		t.Fatal(err)
	}
	if len(outcome.Problems) > 0 {
		t.Fatal(strings.Join(outcome.Problems, "\n"))
	}
	reported := map[string][]rule.Name{}
	for _, pkg := range outcome.Packages {
		for _, result := range pkg.Results {
			result := result.(*rule.Result)
			for _, f := range result.Findings {
				reported[pkg.PkgPath] = append(reported[pkg.PkgPath], f.Rule)
			}
			if len(result.Failures) > 0 {
				t.Error(strings.Join(result.Failures, "\n"))
			}
		}
	}
	return reported
}

func withImports(t *testing.T, declarations string) string {
	t.Helper()
	source := func(qualifiers []string) string {
		text := "package example\n\n"
		for _, qualifier := range qualifiers {
			text += fmt.Sprintf("import %s %q\n", qualifier, exampleImports[qualifier])
		}
		return text + "\n" + declarations + "\n"
	}
	all := slices.Sorted(maps.Keys(exampleImports))
	file, err := parser.ParseFile(token.NewFileSet(), "", source(all), 0)
	if err != nil {
		t.Fatalf("%v in\n%s", err, declarations)
	}
	return source(slices.DeleteFunc(all, func(qualifier string) bool { return !astutil.UsesImport(file, exampleImports[qualifier]) }))
}

func TestIndexMatchesPages(t *testing.T) {
	index := "<!-- Generated from the rules' pages by: go test . -update -->\n\n# Rules\n\n" +
		"`condlint explain RULE` prints the same pages. [Configuration](configuration.md) says how to turn rules on and off. " +
		"`-fix` applies the safe [fixes](configuration.md#fixes), and with `-unsafe-fixes` the others too; " +
		"a rule's page says when a finding has none.\n"
	var family rule.Family
	for _, r := range rule.All() {
		if r.Family != family {
			family = r.Family
			index += fmt.Sprintf("\n## %s\n\n| Rule | Default | Level | Fix | Finds |\n|---|---|---|---|---|\n", family)
		}
		state := "on"
		if r.OptIn {
			state = "off"
		}
		index += fmt.Sprintf("| [%s](../internal/rule/pages/%[1]s.md) | %s | %s | %s | %s |\n",
			r.Name, state, r.Level, fixKind(r.Name), strings.ReplaceAll(r.Name.Summary(), "|", `\|`))
	}
	name := filepath.Join("docs", "rules.md")
	if *update {
		writeFile(t, name, index)
	}
	if got, _ := os.ReadFile(name); string(got) != index {
		t.Errorf("%s is out of date; run: go test . -update", name)
	}
}

// fixKind reads the section on the fix, which starts with "None" or "Unsafe" if that holds for every finding.
func fixKind(name rule.Name) string {
	_, fix, _ := strings.Cut(name.Page(), "\n## Fix\n\n")
	switch {
	case strings.HasPrefix(fix, "None"):
		return "none"
	case strings.HasPrefix(fix, "Unsafe"):
		return "unsafe"
	case strings.Contains(fix, "-unsafe-fixes"):
		return "safe or unsafe"
	}
	return "safe"
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
