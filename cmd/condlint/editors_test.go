//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// recipe returns the first code block of a language in the page on integrations.
func recipe(t *testing.T, language string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "integrations.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, rest, ok := strings.Cut(string(page), "```"+language+"\n")
	if !ok {
		t.Fatalf("the page has no %s block", language)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// editedModule has an error, a warning, an excerpt that looks like a finding, and a notice.
func editedModule(t *testing.T) (dir, file string) {
	t.Helper()
	dir = moduleWith(t, map[string]string{"my door.go": strings.Replace(faultyType("Door"), "`\n", "` // a.go:1:1: error: no [rule]\n", 1)})
	if err := os.WriteFile(filepath.Join(dir, ".condlint.yml"), []byte("levels: {list-type: error}\nexclude-paths: [none]\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir, filepath.Join(dir, "api", "my door.go")
}

func TestVSCodeRecipe(t *testing.T) {
	t.Parallel()
	var document struct {
		Tasks []struct {
			Args           []string
			Options        struct{ Env struct{ TERM string } }
			ProblemMatcher struct {
				Pattern struct {
					Regexp                                      string
					File, Line, Column, Severity, Message, Code int
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(recipe(t, "json")), &document); err != nil {
		t.Fatal(err)
	}
	task := document.Tasks[0]
	dir, file := editedModule(t)
	screen := onTerminal(t, condlint(dir, []string{"TERM=" + task.Options.Env.TERM}, strings.ReplaceAll(task.Args[0], "${file}", file)))

	pattern := task.ProblemMatcher.Pattern
	matcher := regexp.MustCompile(pattern.Regexp)
	var got []string
	for line := range strings.SplitSeq(screen, "\r\n") {
		if m := matcher.FindStringSubmatch(line); m != nil {
			subject, _, _ := strings.Cut(m[pattern.Message], " ")
			got = append(got, strings.Join([]string{m[pattern.File], m[pattern.Line], m[pattern.Column], m[pattern.Severity], subject, m[pattern.Code]}, "|"))
		}
	}
	want := []string{"api/my door.go|4|2|error|DoorStatus.Conditions|list-type", "api/my door.go|4|2|warning|DoorStatus.Conditions|patch-strategy"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q from\n%s", got, screen)
	}
}

func TestVimRecipe(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("vim"); err != nil {
		t.Skip("needs vim on the PATH")
	}
	dir, file := editedModule(t)
	vimrc, list := filepath.Join(dir, "vimrc"), filepath.Join(dir, "list")
	if err := os.WriteFile(vimrc, []byte(recipe(t, "vim")), 0o666); err != nil {
		t.Fatal(err)
	}
	const dump = `call writefile(map(getqflist(), {_, e -> join([e.valid && e.bufnr ? bufname(e.bufnr) : '', e.lnum, e.col, e.type, split(e.text)[0]], ';')}), 'list')`
	vim := exec.Command("vim", "-N", "-es", "-n", "-i", "NONE", "-u", vimrc, "-c", "write", "-c", dump, "-c", "qall!", filepath.Join("api", filepath.Base(file)))
	vim.Dir, vim.Env = dir, append(os.Environ(), "SHELL=/bin/sh", "PWD="+dir)
	if out, err := vim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	got, err := os.ReadFile(list)
	if want := ";0;0;;condlint:\napi/my door.go;4;2;e;DoorStatus.Conditions\napi/my door.go;4;2;w;DoorStatus.Conditions\n"; err != nil || string(got) != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}
