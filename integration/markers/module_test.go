// Package markers holds condlint's reading of markers against the tools that really read them.
package markers

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// A module is a scratch Go module on the fixtures' libraries, with a package for each form.
type module struct {
	dir, condlint string
	forms         []form
}

const modulePath = "example.com/fixtures"

var imports = map[string]string{
	"metav1": "k8s.io/apimachinery/pkg/apis/meta/v1",
	"corev1": "k8s.io/api/core/v1",
	"appsv1": "k8s.io/api/apps/v1",
	"lists":  modulePath + "/lists",
}

// newModule writes each form between a package comment, in which NAME is the form's name, and more declarations.
func newModule(t *testing.T, forms []form, header, more string) *module {
	t.Helper()
	m := &module{dir: t.TempDir(), condlint: filepath.Join(t.TempDir(), "condlint"), forms: forms}
	root := filepath.Join("..", "..")
	succeed(t, root, "go", "build", "-o", m.condlint, "./cmd/condlint")
	for _, name := range []string{"go.mod", "go.sum"} {
		m.write(t, name, read(t, filepath.Join(root, "testdata", name)))
	}
	m.write(t, "lists/lists.go", importedLists)
	for _, f := range forms {
		text, body := strings.ReplaceAll(header, "NAME", f.name)+"package v1\n\n", f.types+more
		for name, importPath := range imports {
			if strings.Contains(body, name+".") {
				text += "import " + name + " \"" + importPath + "\"\n"
			}
		}
		m.write(t, f.file(), text+"\n"+strings.ReplaceAll(body, "~", "`"))
	}
	return m
}

// file is doc.go since openapi-gen reads package markers nowhere else.
func (f form) file() string { return "forms/" + f.name + "/doc.go" }

func formOf(file string) string { return path.Base(path.Dir(filepath.ToSlash(file))) }

// findings returns the rules that are reported for each form.
func (m *module) findings(t *testing.T) map[string][]string {
	t.Helper()
	var report struct{ Findings []struct{ Rule, File string } }
	m.decode(t, &report, "-format", "json")
	rules := map[string][]string{}
	for _, f := range report.Findings {
		rules[formOf(f.File)] = append(rules[formOf(f.File)], f.Rule)
	}
	return rules
}

// audit returns what condlint expects of server-side apply for each form.
func (m *module) audit(t *testing.T) map[string]verdict {
	t.Helper()
	var report struct {
		Lists []struct {
			File            string
			ServerSideApply struct {
				Outcome string
				Keys    []string
			}
		}
	}
	m.decode(t, &report, "audit", "-format", "json")
	verdicts := map[string]verdict{}
	for _, l := range report.Lists {
		verdicts[formOf(l.File)] = verdict(l.ServerSideApply.Outcome)
		if l.ServerSideApply.Outcome == "merge" {
			verdicts[formOf(l.File)] = mergeBy(l.ServerSideApply.Keys)
		}
	}
	return verdicts
}

func (m *module) decode(t *testing.T, report any, args ...string) {
	t.Helper()
	if err := json.Unmarshal([]byte(m.lint(t, args...)), report); err != nil {
		t.Fatal(err)
	}
}

func (m *module) lint(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, code := run(t, m.dir, m.condlint, append(args, "./forms/...")...)
	if code > 1 {
		t.Fatalf("condlint %v: exit %d\n%s", args, code, stderr)
	}
	return stdout
}

// fix runs -fix twice, and checks that the second run changes nothing.
func (m *module) fix(t *testing.T, flags ...string) {
	t.Helper()
	flags = append(flags, "-fix")
	m.lint(t, flags...)
	once := map[string]string{}
	for _, f := range m.forms {
		once[f.name] = m.source(t, f)
	}
	m.lint(t, flags...)
	for _, f := range m.forms {
		if twice := m.source(t, f); twice != once[f.name] {
			t.Errorf("%s: a second -fix changed\n%s\nto\n%s", f.name, once[f.name], twice)
		}
	}
}

func (m *module) source(t *testing.T, f form) string {
	t.Helper()
	return read(t, filepath.Join(m.dir, f.file()))
}

func (m *module) write(t *testing.T, name, text string) {
	t.Helper()
	file := filepath.Join(m.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// install builds a generator at a version of its own, which one go.mod could not do for several.
func install(t *testing.T, command, version string) string {
	t.Helper()
	bin := t.TempDir()
	succeed(t, bin, "env", "GOBIN="+bin, "go", "install", command+"@"+version)
	return filepath.Join(bin, path.Base(command))
}

func run(t *testing.T, dir, program string, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errs
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func succeed(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	stdout, stderr, code := run(t, dir, program, args...)
	if code != 0 {
		t.Fatalf("%s %v: exit %d\n%s", program, args, code, stderr)
	}
	return stdout
}
