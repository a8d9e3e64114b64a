package edit

import (
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/condlint/internal/rule"
)

const source = "package p\nvar a, b = 1, 2\n"

func plan(t *testing.T, text string, fixes ...[]rule.Edit) (*Change, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Plan(name, sha256.Sum256([]byte(text)), fixes)
}

func TestFixesCombine(t *testing.T) {
	renameA, renameB := rule.Edit{Start: 14, End: 15, Text: "x"}, rule.Edit{Start: 17, End: 18, Text: "y"}
	for name, test := range map[string]struct {
		fixes   [][]rule.Edit
		want    string
		applied []bool
	}{
		"apart":            {[][]rule.Edit{{renameB}, {renameA}}, "var x, y = 1, 2\n", []bool{true, true}},
		"shared edit":      {[][]rule.Edit{{{Start: 10, End: 10, Text: "// c\n"}, renameA}, {{Start: 10, End: 10, Text: "// c\n"}, renameB}}, "// c\nvar x, y = 1, 2\n", []bool{true, true}},
		"overlap":          {[][]rule.Edit{{renameA}, {renameB, {Start: 14, End: 15, Text: "z"}}}, "var x, b = 1, 2\n", []bool{true, false}},
		"lines at a point": {[][]rule.Edit{{{Start: 10, End: 10, Text: "// c\n"}}, {{Start: 10, End: 10, Text: "// d\n"}}}, "// c\n// d\nvar a, b = 1, 2\n", []bool{true, true}},
		"words at a point": {[][]rule.Edit{{{Start: 15, End: 15, Text: "1"}}, {{Start: 15, End: 15, Text: "2"}}}, "var a1, b = 1, 2\n", []bool{true, false}},
		"in deleted text":  {[][]rule.Edit{{{Start: 10, End: 26, Text: ""}}, {{Start: 15, End: 15, Text: "2"}}}, "", []bool{true, false}},
		"out of range":     {[][]rule.Edit{{{Start: 26, End: 27, Text: ""}}}, "var a, b = 1, 2\n", []bool{false}},
	} {
		change, err := plan(t, source, test.fixes...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if string(change.New) != "package p\n"+test.want || !slices.Equal(change.Applied, test.applied) {
			t.Errorf("%s: applied %v, giving %q", name, change.Applied, change.New)
		}
	}
}

func TestInsertedLinesEndLikeTheirNeighbours(t *testing.T) {
	change, err := plan(t, "package p\nvar a int\r\nvar b int", []rule.Edit{{Start: 0, End: 0, Text: "// p\n"}, {Start: 10, End: 10, Text: "// a\n"}, {Start: 21, End: 21, Text: "// b\r\n"}})
	if want := "// p\npackage p\n// a\r\nvar a int\r\n// b\r\nvar b int"; err != nil || string(change.New) != want {
		t.Errorf("got %+v, %v; want %q", change, err, want)
	}
}

func TestOnlyAFormattedFileIsFormattedAgain(t *testing.T) {
	const head, last = "package p\n\ntype T struct {\n", "\tLonger int\n}\n"
	for first, want := range map[string]string{"\tA      int\n": "\tA int\n", "\tA   int\n": "\tA   int\n"} {
		at := len(head + first)
		change, err := plan(t, head+first+last, []rule.Edit{{Start: at, End: at, Text: "\t// +marker\n"}})
		if want := head + want + "\t// +marker\n" + last; err != nil || string(change.New) != want {
			t.Errorf("got %q, %v; want %q", change.New, err, want)
		}
	}
}

func TestBrokenResultIsRefused(t *testing.T) {
	if _, err := plan(t, source, []rule.Edit{{Start: 10, End: 13, Text: "("}}); err == nil {
		t.Error("a fix that does not parse was planned")
	}
}

func TestChangedFileIsRefused(t *testing.T) {
	change, err := plan(t, source, []rule.Edit{{Start: 14, End: 15, Text: "x"}})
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
