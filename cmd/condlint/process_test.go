//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

func faultyType(name string) string {
	return fmt.Sprintf("package api\n\ntype %sStatus struct {\n\tConditions []Condition `json:\"conditions,omitempty\"`\n}\n", name)
}

// moduleWith copies testdata/module and adds files to its api package.
func moduleWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "module"))); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, "api", name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func condlint(dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.Command("condlint", args...)
	cmd.Dir, cmd.Env = dir, append(append(os.Environ(), "TERM=xterm", "NO_COLOR="), env...)
	return cmd
}

func onTerminal(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	screen, _ := io.ReadAll(terminal) // Linux ends a terminal's output with an error
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v, want findings:\n%s", cmd.ProcessState, screen)
	}
	if err := terminal.Close(); err != nil {
		t.Fatal(err)
	}
	return string(screen)
}

func TestColourOnATerminal(t *testing.T) {
	t.Parallel()
	dir := moduleWith(t, map[string]string{"door.go": faultyType("Door")})
	for env, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		if screen := onTerminal(t, condlint(dir, []string{env})); strings.Contains(screen, "\x1b[0m") != want {
			t.Errorf("with %s, want colour %v:\n%q", env, want, screen)
		}
	}
}

func TestProgressOnlyOnATerminal(t *testing.T) {
	t.Parallel()
	realGo, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	slowGo := fmt.Sprintf("#!/bin/sh\n[ \"$1\" != list ] || sleep 2\nexec '%s' \"$@\"\n", realGo)
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte(slowGo), 0o777); err != nil {
		t.Fatal(err)
	}
	dir, env := moduleWith(t, map[string]string{"door.go": faultyType("Door")}), []string{"NO_COLOR=1", "PATH=" + bin + ":" + os.Getenv("PATH")}

	piped, _ := condlint(dir, env).CombinedOutput()
	screen := onTerminal(t, condlint(dir, env))
	const erase = "\r\x1b[K"
	if !strings.HasPrefix(screen, erase+"condlint: ") {
		t.Fatalf("no progress on the terminal:\n%q", screen)
	}
	left := strings.ReplaceAll(screen[strings.LastIndex(screen, erase)+len(erase):], "\r\n", "\n")
	if left != string(piped) {
		t.Errorf("the terminal is left with\n%q\nbut a pipe gets\n%q", left, piped)
	}
}

func TestInterruptedFixLeavesFilesWhole(t *testing.T) {
	t.Parallel()
	const count = 400
	fileName := func(i int) string { return fmt.Sprintf("door%03d.go", i) }
	files := map[string]string{}
	for i := range count {
		files[fileName(i)] = faultyType(fmt.Sprint("Door", i))
	}
	dir := moduleWith(t, files)
	read := func(i int) string {
		text, err := os.ReadFile(filepath.Join(dir, "api", fileName(i)))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}

	var stderr bytes.Buffer
	cmd := condlint(dir, nil, "-fix", "-unsafe-fixes")
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(2 * time.Minute); read(0) == files[fileName(0)]; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing was fixed")
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()

	fixed := 0
	for i := range count {
		switch text := read(i); text {
		case files[fileName(i)]:
		case strings.Replace(read(0), "Door0", fmt.Sprint("Door", i), 1):
			fixed++
		default:
			t.Errorf("%s is neither fixed nor as it was:\n%s", fileName(i), text)
		}
	}
	if entries, err := os.ReadDir(filepath.Join(dir, "api")); err != nil || len(entries) != count+1 {
		t.Errorf("%d files, want %d: %v", len(entries), count+1, err)
	}
	// On a fast disk the signal may come after the last file.
	if fixed < count && (cmd.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "interrupted")) {
		t.Errorf("%v after %d files, and it said %q", cmd.ProcessState, fixed, &stderr)
	}
}
