// Package integration runs condlint under the real go vet, golangci-lint and pre-commit.
package integration

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// checkout is the root of the condlint repository, and shared a folder that outlives single tests.
var checkout, shared string

func TestMain(m *testing.M) {
	var err error
	if checkout, err = filepath.Abs(".."); err == nil {
		shared, err = os.MkdirTemp("", "condlint-integration")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	code := m.Run()
	if err := os.RemoveAll(shared); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// program builds a command once for all tests.
func program(dir, pkg string) func(*testing.T) string {
	build := sync.OnceValues(func() (string, error) {
		binary := filepath.Join(shared, filepath.Base(pkg))
		if out, err := exec.Command("go", "build", "-C", dir, "-o", binary, pkg).CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
		}
		return binary, nil
	})
	return func(t *testing.T) string {
		t.Helper()
		binary, err := build()
		must(t, err)
		return binary
	}
}

var (
	condlint     = program("..", "./cmd/condlint")
	golangciLint = program(".", "./cmd/golangci-lint")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A shell runs commands in one folder.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

type result struct {
	stdout, stderr string
	code           int
}

func (r result) output() string { return r.stdout + r.stderr }

func newShell(t *testing.T) *shell {
	return &shell{t: t, dir: t.TempDir(), env: []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"GOLANGCI_LINT_CACHE=" + filepath.Join(shared, "golangci-cache"),
	}}
}

// inSample returns a shell in a copy of the sample operator.
func inSample(t *testing.T) *shell {
	sh := newShell(t)
	must(t, os.CopyFS(sh.dir, os.DirFS(filepath.Join(checkout, "examples", "operator"))))
	return sh
}

// inSnapshot returns a shell in a new git repository that holds the checkout as it is now, tagged v0.1.0.
func inSnapshot(t *testing.T) *shell {
	sh := newShell(t)
	files := sh.run(0, "git", "-C", checkout, "ls-files", "-z", "--cached", "--others", "--exclude-standard").stdout
	for name := range strings.SplitSeq(strings.TrimSuffix(files, "\x00"), "\x00") {
		if text, err := os.ReadFile(filepath.Join(checkout, name)); !errors.Is(err, os.ErrNotExist) {
			must(t, err)
			sh.write(name, string(text))
		}
	}
	sh.commitAll()
	sh.run(0, "git", "tag", "v0.1.0")
	return sh
}

func (sh *shell) commitAll() {
	sh.run(0, "git", "init", "--quiet")
	sh.run(0, "git", "add", "--all")
	sh.run(0, "git", "commit", "--quiet", "--message", "Start")
}

func (sh *shell) setenv(name, value string) { sh.env = append(sh.env, name+"="+value) }

func (sh *shell) try(name string, args ...string) result {
	sh.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = sh.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), sh.env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		sh.t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (sh *shell) run(wantCode int, name string, args ...string) result {
	sh.t.Helper()
	r := sh.try(name, args...)
	if r.code != wantCode {
		sh.t.Fatalf("%s %q: exit code %d, want %d\n%s", name, args, r.code, wantCode, r.output())
	}
	return r
}

func (sh *shell) read(name string) string {
	sh.t.Helper()
	return readFile(sh.t, filepath.Join(sh.dir, name))
}

func (sh *shell) write(name, text string) {
	sh.t.Helper()
	name = filepath.Join(sh.dir, name)
	must(sh.t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(sh.t, os.WriteFile(name, []byte(text), 0o666))
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

// shipped returns a file of the checkout.
func shipped(t *testing.T, name string) string {
	t.Helper()
	return readFile(t, filepath.Join(checkout, name))
}

func wantText(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in:\n%s", part, text)
	}
}

// replaced fails rather than leave a test to run on unchanged text.
func replaced(t *testing.T, text, old, new string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("%q is not in:\n%s", old, text)
	}
	return strings.Replace(text, old, new, 1)
}
