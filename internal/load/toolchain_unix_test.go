//go:build unix

package load_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/condlint/internal/load"
)

// pretendNewer puts a go first on the path that claims a future version and is otherwise the real one.
func pretendNewer(t *testing.T) {
	t.Helper()
	actual, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	script := fmt.Sprintf("#!/bin/sh\n%q \"$@\" | sed -E 's/(GOVERSION\": \"go|GoVersion\": \")[^\"]*/\\11.999.1/'\n", actual)
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestNewerToolchain(t *testing.T) {
	pretendNewer(t)
	if got := transcript(t, load.Config{Dir: twoPackages(t, helper)}); !strings.Contains(got, "found") || strings.Contains(got, "problem") {
		t.Errorf("with familiar syntax: %s", got)
	}
	got := transcript(t, load.Config{Dir: twoPackages(t, "package h\n\nfunc Say() { println()? }\n")})
	if strings.Count(got, "problem") != 1 || !strings.Contains(got, "GOTOOLCHAIN=go1.999.1") || strings.Contains(got, "does not compile") {
		t.Errorf("with new syntax: %s", got)
	}
}

func TestAGenericMethodInADependencyHidesNoTypo(t *testing.T) {
	pretendNewer(t)
	got := transcript(t, load.Config{Dir: twoPackages(t, "package h\n\ntype T int\n\nfunc (T) Map[E any]() {}\n")})
	if !strings.Contains(got, "undefined: h.Say") {
		t.Errorf("got %s", got)
	}
}
