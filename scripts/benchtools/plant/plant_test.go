package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	repository = "../../.."
	fixtures   = repository + "/testdata"
	fixture    = "plant/plant.go"
)

func readFixture(t *testing.T) []byte {
	text, err := os.ReadFile(filepath.Join(fixtures, fixture))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSites(t *testing.T) {
	text := readFixture(t)
	var want, got []string
	for i, line := range strings.Split(string(text), "\n") {
		_, comment, _ := strings.Cut(line, " // ")
		for name := range strings.FieldsSeq(comment) {
			want = append(want, fmt.Sprintf("%s:%d %s", filepath.FromSlash(fixture), i+1, name))
		}
	}
	root, err := filepath.Abs(fixtures)
	if err != nil {
		t.Fatal(err)
	}
	sites, err := findSites(root, "./plant")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range sites {
		got = append(got, s.place()+" "+s.kind.name)
		if bytes.Count(s.faulty, []byte("\n")) != bytes.Count(text, []byte("\n")) {
			t.Errorf("%s at %s moves the lines after it", s.kind.name, s.place())
		}
	}
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got sites\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// TestCounts turns one fitting rule off, to see a miss beside a find.
func TestCounts(t *testing.T) {
	dir := t.TempDir()
	binary, checkout := filepath.Join(dir, "condlint"), filepath.Join(dir, "checkout")
	if out, err := exec.Command("go", "build", "-C", repository, "-o", binary, "./cmd/condlint").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if err := os.CopyFS(checkout, os.DirFS(fixtures)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(checkout, ".condlint.yml"), []byte("disable: [cache-write]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(checkout, fixture)
	before, err := os.Stat(file)
	if err != nil {
		t.Fatal(err)
	}

	var out strings.Builder
	o := options{binary: binary, packages: "./plant", perKind: 1, only: regexp.MustCompile("cache-copy|widen-test")}
	if err := run(&out, o, []string{checkout}); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		`MISSED cache-copy +\S+plant.go:27: pod.DeepCopy\(\) => pod`,
		`found  widen-test +\S+plant.go:70: reset-on-message`,
		`found 1 of 2 faults \(50%\)`,
	} {
		if !regexp.MustCompile("(?m)^" + line + "$").MatchString(out.String()) {
			t.Errorf("no line matches %s in\n%s", line, &out)
		}
	}
	if after, err := os.Stat(file); err != nil || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("the checkout was written to: %v", err)
	}
}
