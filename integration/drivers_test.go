package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// inExtendedSample adds ignore comments and a cgo file to the sample operator.
func inExtendedSample(t *testing.T) *shell {
	sh := inSample(t)
	must(t, os.CopyFS(sh.dir, os.DirFS(filepath.Join("testdata", "extras"))))
	sh.write(".golangci.yml", shipped(t, ".golangci.example.yml"))
	return sh
}

type finding struct {
	Analyzer, Rule, File, Message string
	Line                          int
}

func decodeFindings(t *testing.T, text string) []finding {
	t.Helper()
	var report struct{ Findings []finding }
	if err := json.NewDecoder(strings.NewReader(text)).Decode(&report); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return report.Findings
}

// Each driver's findings are compared as sorted lines of "file:line: analyzer: message [rule]".
// Columns are left out because cgo's translation shifts them.
func describe(findings []finding) (lines []string) {
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s [%s]", f.File, f.Line, f.Analyzer, f.Message, f.Rule))
	}
	return slices.Sorted(slices.Values(lines))
}

func (sh *shell) standalone(flags ...string) []string {
	return describe(decodeFindings(sh.t, sh.run(1, condlint(sh.t), append(flags, "-format", "json")...).stdout))
}

func (sh *shell) vet(flags ...string) (lines []string) {
	args := slices.Concat([]string{"vet", "-vettool=" + condlint(sh.t)}, flags)
	sh.run(1, "go", append(args, "./...")...)
	decoder := json.NewDecoder(strings.NewReader(sh.run(0, "go", append(args, "-json", "./...")...).stdout))
	for decoder.More() {
		var packages map[string]map[string][]struct{ Posn, Message string }
		must(sh.t, decoder.Decode(&packages))
		for _, analyzers := range packages {
			for analyzer, diagnostics := range analyzers {
				for _, d := range diagnostics {
					place := regexp.MustCompile(`^.*\.go:\d+`).FindString(strings.TrimPrefix(d.Posn, sh.dir+string(filepath.Separator)))
					lines = append(lines, fmt.Sprintf("%s: %s: %s", place, analyzer, d.Message))
				}
			}
		}
	}
	return slices.Sorted(slices.Values(lines))
}

func (sh *shell) golangci() (lines []string) {
	var report struct {
		Issues []struct {
			FromLinter, Text string
			Pos              struct {
				Filename string
				Line     int
			}
		}
	}
	sh.run(1, golangciLint(sh.t), "run", "--allow-parallel-runners", "--output.json.path=issues.json")
	must(sh.t, json.Unmarshal([]byte(sh.read("issues.json")), &report))
	for _, issue := range report.Issues {
		if issue.FromLinter == "condlint" {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", issue.Pos.Filename, issue.Pos.Line, issue.Text))
		}
	}
	return slices.Sorted(slices.Values(lines))
}

// hook needs useHook to have asked for JSON.
func (sh *shell) hook() []string {
	out := sh.run(1, "pre-commit", "run", "--all-files").stdout
	return describe(decodeFindings(sh.t, out[max(0, strings.Index(out, "{")):]))
}

func wantSame(t *testing.T, driver string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s found\n\t%s\nbut the standalone command found\n\t%s", driver, strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func TestSampleHasAFindingFromEachAnalyzer(t *testing.T) {
	found := strings.Join(inSample(t).standalone(), "\n")
	for _, want := range []string{"listmarkers: .*list-type", "inplacecond: .*lost-write", "transitiontime: .*reset-on-message", "condusage: .*invalid-value"} {
		if !regexp.MustCompile(want).MatchString(found) {
			t.Errorf("no %s in:\n%s", want, found)
		}
	}
}

func TestDriversAgree(t *testing.T) {
	sh := inExtendedSample(t)
	want := sh.standalone()
	all := strings.Join(want, "\n")
	for _, part := range []string{
		"VentStatus.NoReason", "[bad-ignore]", "api/vent.go:15: directives", "native/native.go:9: directives",
		"marks/marks.go:19: transitiontime", "steps/steps.go:9: transitiontime",
	} {
		wantText(t, all, part)
	}
	if strings.Contains(all, "VentStatus.Ignored") || strings.Contains(all, "VentStatus.Nolinted") {
		t.Errorf("a silenced field is reported:\n%s", all)
	}
	wantSame(t, "go vet", sh.vet(), want)
	wantSame(t, "golangci-lint", sh.golangci(), want)

	sh.useHook("args: [-format, json]")
	wantSame(t, "pre-commit", sh.hook(), want)
}

func TestDriversAgreeOnSettings(t *testing.T) {
	sh := inExtendedSample(t)
	flags := []string{"-enable=field-protobuf", "-disable=patch-strategy", "-exclude-paths=./native"}
	want := sh.standalone(flags...)
	if all := strings.Join(want, "\n"); !strings.Contains(all, "[field-protobuf]") || strings.Contains(all, "[patch-strategy]") || strings.Contains(all, "native") {
		t.Errorf("the settings had no effect:\n%s", all)
	}
	wantSame(t, "go vet", sh.vet(flags...), want)

	config := replaced(t, sh.read(".golangci.yml"), "enable: []", "enable: [field-protobuf]")
	sh.write(".golangci.yml", replaced(t, config, "disable: []", "disable: [patch-strategy]\n          exclude-paths: [./native]"))
	wantSame(t, "golangci-lint", sh.golangci(), want)
}

// The fixtures reach their helpers, and controller-runtime, in other packages: each driver must hand on what it learnt there.
func TestDriversAgreeOnSaves(t *testing.T) {
	rules := []string{
		"lost-before-save", "unsaved-return", "status-flap", "volatile-message", "unlocked-patch", "status-not-saved", "never-equal", "long-message",
	}
	sh := newShell(t)
	for _, dir := range []string{"api", "notes", "send", "reconcile", "condusage/saves", "condusage/equal", "condusage/long"} {
		must(t, os.CopyFS(filepath.Join(sh.dir, dir), os.DirFS(filepath.Join(checkout, "testdata", dir))))
	}
	sh.write("go.mod", replaced(t, shipped(t, "testdata/go.mod"), "./legacyconditions", filepath.Join(checkout, "testdata", "legacyconditions")))
	sh.write("go.sum", shipped(t, "testdata/go.sum"))
	enabled, example := strings.Join(rules, ","), shipped(t, ".golangci.example.yml")
	sh.write(".golangci.yml", replaced(t, replaced(t, replaced(t, example, "enable: []", "enable: ["+enabled+"]"), "disable: []", "disable: [all]"), "linters:\n", "linters:\n  default: none\n"))

	flags := []string{"-disable=all", "-enable=" + enabled}
	want := sh.standalone(flags...)
	for _, rule := range rules {
		wantText(t, strings.Join(want, "\n"), "["+rule+"]")
		wantText(t, example, rule)
	}
	wantSame(t, "go vet", sh.vet(flags...), want)
	wantSame(t, "golangci-lint", sh.golangci(), want)

	sh.useHook(fmt.Sprintf("args: [-format, json, %q, %q]", flags[0], flags[1]))
	wantSame(t, "pre-commit", sh.hook(), want)
}

func TestDriversAgreeOnFixes(t *testing.T) {
	fixed := func(fix func(*shell)) string {
		sh := inExtendedSample(t)
		fix(sh)
		sh.run(0, "go", "build", "./...")
		return sh.read("api/types.go") + sh.read("api/vent.go") + sh.read("controller/reconcile.go")
	}
	want := fixed(func(sh *shell) { sh.run(1, condlint(t), "-fix") })
	if n := strings.Count(want, "+listType=map"); n != 2 {
		t.Fatalf("%d lists were fixed, want 2:\n%s", n, want)
	}
	for driver, fix := range map[string]func(*shell){
		"go vet":        func(sh *shell) { sh.run(0, "go", "vet", "-vettool="+condlint(t), "-fix", "./...") },
		"golangci-lint": func(sh *shell) { sh.run(1, golangciLint(t), "run", "--allow-parallel-runners", "--fix") },
	} {
		if got := fixed(fix); got != want {
			t.Errorf("%s wrote\n%s\nbut the standalone command wrote\n%s", driver, got, want)
		}
	}
}

func TestGolangciRefusesBadSettings(t *testing.T) {
	sh := inSample(t)
	for setting, want := range map[string]string{
		"enabel: []":         `unknown key "enabel"; the nearest is "enable"`,
		"enable: [map-cpy]":  `unknown rule "map-cpy"; the nearest is "map-copy"`,
		"enable: [[nested]]": "each entry of enable must be a single value",
	} {
		sh.write(".golangci.yml", replaced(t, shipped(t, ".golangci.example.yml"), "enable: []", setting))
		wantText(t, sh.run(3, golangciLint(t), "run", "--allow-parallel-runners").stderr, want)
	}
}

// "golangci-lint custom" clones golangci-lint's repository, so this only holds the file to what is tested here.
func TestCustomBuildFileNamesWhatIsTested(t *testing.T) {
	custom := shipped(t, ".custom-gcl.yml")
	version := newShell(t).run(0, "go", "list", "-C", filepath.Join(checkout, "integration"), "-m", "-f", "{{.Version}}", "github.com/golangci/golangci-lint/v2").stdout
	wantText(t, custom, "version: "+version)
	wantText(t, custom, "import: example.com/condlint/plugin\n")
}
