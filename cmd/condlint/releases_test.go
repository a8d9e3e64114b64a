package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

// TestReleases holds today's condlint to the files in testdata/releases, which earlier releases wrote.
func TestReleases(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"28dc402", "99c57ab"} {
		entries, err := baseline.Read(filepath.Join(testutil.Fixtures(t), "releases", release, "baseline.json"))
		if err != nil {
			t.Fatal(err)
		}
		// A release cannot have accepted the findings of a rule that came after it.
		known := func(f sampleFinding) bool {
			return slices.ContainsFunc(entries, func(e baseline.Entry) bool { return slices.Contains(e.Rule.WithKin(), f.Rule) })
		}

		t.Run(release+"/config", func(t *testing.T) {
			t.Parallel()
			findings, said := lintSample(t, sampleOf(t, release, false), "-baseline=")
			if strings.Contains(said, "example.com/fixtures") || strings.Contains(said, "exclude-paths") {
				t.Errorf("a setting is not understood:\n%s", said)
			}
			for _, entry := range entries {
				if !slices.ContainsFunc(findings, func(f sampleFinding) bool { return slices.Contains(entry.Rule.WithKin(), f.Rule) }) {
					t.Errorf("the sample has no finding left for %s to accept", entry)
				}
			}
		})
		t.Run(release+"/baseline", func(t *testing.T) {
			t.Parallel()
			findings, said := lintSample(t, sampleOf(t, release, false), "-baseline", "baseline.json")
			for _, f := range findings {
				if known(f) {
					t.Errorf("no longer accepted: %+v", f)
				}
			}
			if strings.Contains(said, "gone:") {
				t.Errorf("entries match nothing:\n%s", said)
			}
		})
		t.Run(release+"/comments", func(t *testing.T) {
			t.Parallel()
			findings, _ := lintSample(t, sampleOf(t, release, true), "-baseline=")
			for _, f := range findings {
				if known(f) || f.Rule.Family() == rule.Directives {
					t.Errorf("%+v", f)
				}
			}
		})
	}
}

// sampleOf copies the sample into a module of its own, with a release's config and baseline, and with its
// ignore comments or none. The other comments are emptied, so that lines keep their numbers.
func sampleOf(t *testing.T, release string, commented bool) (dir string) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	fixtures, module := testutil.Fixtures(t), t.TempDir()
	for _, name := range []string{"releases", "legacyconditions"} {
		must(os.CopyFS(filepath.Join(module, name), os.DirFS(filepath.Join(fixtures, name))))
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(fixtures, name))
		must(err)
		must(os.WriteFile(filepath.Join(module, name), text, 0o666))
	}
	dir = filepath.Join(module, "releases")
	must(os.Rename(filepath.Join(dir, release, "condlint.yml"), filepath.Join(dir, ".condlint.yml")))
	must(os.Rename(filepath.Join(dir, release, "baseline.json"), filepath.Join(dir, "baseline.json")))

	ignoreComment := regexp.MustCompile(`//condlint:ignore .*`)
	files, err := fs.Glob(os.DirFS(dir), "*/*.go")
	must(err)
	for _, name := range files {
		text, err := os.ReadFile(filepath.Join(dir, name))
		must(err)
		must(os.WriteFile(filepath.Join(dir, name), ignoreComment.ReplaceAllFunc(text, func(comment []byte) []byte {
			if commented && bytes.Contains(comment, []byte(release)) {
				return comment
			}
			return []byte("//")
		}), 0o666))
	}
	return dir
}

type sampleFinding struct {
	Rule    rule.Name
	File    string
	Line    int
	Message string
}

func lintSample(t *testing.T, dir string, args ...string) (findings []sampleFinding, said string) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("condlint", append(args, "-format", "json", "./...")...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var report struct{ Findings []sampleFinding }
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	return report.Findings, stderr.String()
}
