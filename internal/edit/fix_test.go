package edit

import (
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const source = "package p\nvar a, b = 1, 2\n"

func plan(t *testing.T, text string, fixes ...[]Edit) (*Change, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Plan(name, sha256.Sum256([]byte(text)), fixes)
}

func TestFixesCombine(t *testing.T) {
	renameA, renameB := Edit{14, 15, "x"}, Edit{17, 18, "y"}
	for name, test := range map[string]struct {
		fixes   [][]Edit
		want    string
		applied []bool
	}{
		"apart":            {[][]Edit{{renameB}, {renameA}}, "var x, y = 1, 2\n", []bool{true, true}},
		"shared edit":      {[][]Edit{{{10, 10, "// c\n"}, renameA}, {{10, 10, "// c\n"}, renameB}}, "// c\nvar x, y = 1, 2\n", []bool{true, true}},
		"overlap":          {[][]Edit{{renameA}, {renameB, {14, 15, "z"}}}, "var x, b = 1, 2\n", []bool{true, false}},
		"lines at a point": {[][]Edit{{{10, 10, "// c\n"}}, {{10, 10, "// d\n"}}}, "// c\n// d\nvar a, b = 1, 2\n", []bool{true, true}},
		"words at a point": {[][]Edit{{{15, 15, "1"}}, {{15, 15, "2"}}}, "var a1, b = 1, 2\n", []bool{true, false}},
		"in deleted text":  {[][]Edit{{{10, 26, ""}}, {{15, 15, "2"}}}, "", []bool{true, false}},
		"out of range":     {[][]Edit{{{26, 27, ""}}}, "var a, b = 1, 2\n", []bool{false}},
	} {
		change, err := plan(t, source, test.fixes...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if string(change.new) != "package p\n"+test.want || !slices.Equal(change.Applied, test.applied) {
			t.Errorf("%s: applied %v, giving %q", name, change.Applied, change.new)
		}
	}
}

func TestInsertedLinesEndLikeTheirNeighbours(t *testing.T) {
	change, err := plan(t, "package p\nvar a int\r\nvar b int", []Edit{{0, 0, "// p\n"}, {10, 10, "// a\n"}, {21, 21, "// b\r\n"}})
	if want := "// p\npackage p\n// a\r\nvar a int\r\n// b\r\nvar b int"; err != nil || string(change.new) != want {
		t.Errorf("got %+v, %v; want %q", change, err, want)
	}
}

func TestOnlyAFormattedFileIsFormattedAgain(t *testing.T) {
	const head, last = "package p\n\ntype T struct {\n", "\tLonger int\n}\n"
	for first, want := range map[string]string{"\tA      int\n": "\tA int\n", "\tA   int\n": "\tA   int\n"} {
		at := len(head + first)
		change, err := plan(t, head+first+last, []Edit{{at, at, "\t// +marker\n"}})
		if want := head + want + "\t// +marker\n" + last; err != nil || string(change.new) != want {
			t.Errorf("got %q, %v; want %q", change.new, err, want)
		}
	}
}

func TestBrokenResultIsRefused(t *testing.T) {
	if _, err := plan(t, source, []Edit{{10, 13, "("}}); err == nil {
		t.Error("a fix that does not parse was planned")
	}
}

func TestChangedFileIsRefused(t *testing.T) {
	change, err := plan(t, source, []Edit{{14, 15, "x"}})
	if err != nil {
		t.Fatal(err)
	}
	const edited = source + "// saved meanwhile\n"
	if err := os.WriteFile(change.name, []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Plan(change.name, sha256.Sum256([]byte(source)), nil); !errors.Is(err, errChanged) {
		t.Errorf("Plan: %v", err)
	}
	if err := change.Write(); !errors.Is(err, errChanged) {
		t.Errorf("Write: %v", err)
	}
	if got, _ := os.ReadFile(change.name); string(got) != edited {
		t.Errorf("the user's edit became %q", got)
	}
}
