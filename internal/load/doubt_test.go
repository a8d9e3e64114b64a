package load_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"example.com/condlint/internal/load"
)

const (
	user = `package a

import (
	"m.test/dep"
	. "m.test/dotted"
)

var _ dep.Closer = dep.Outer{}

func F() { dep.Func(); dep.Outer{}.Promoted(); dep.Outer{}.OnAlias(); Dotted(); _ = dep.Sized{} }
`
	dependency = `package dep

import "m.test/base"

type Closer interface{ Close() }
type Outer struct{ base.Inner; untouched hidden }
type hidden int
type Sized [size]int
type Alias = Outer
const size = 1
func (Outer) Close() {}
func (Alias) OnAlias() {}
func Func() { helper() }
func helper() {}

// These namesakes are rightly left out.
type Unneeded struct{}
func (Unneeded) Close() {}
func (Unneeded) Promoted() {}
`
	base   = "package base\n\ntype Inner struct{}\nfunc (Inner) Promoted() {}\nfunc Func() {}\n"
	dotted = "package dotted\n\nfunc Dotted() {}\n"
)

// TestOnlyAFaultOfPruningCostsAWholeLoad takes one line from the pruned text, which must
// not show, and then from the source, which must be named without a second reading.
func TestOnlyAFaultOfPruningCostsAWholeLoad(t *testing.T) {
	for _, c := range []struct{ line, problem string }{
		{"func Func() { helper() }", "undefined: dep.Func"},
		{"func helper() {}", "undefined: helper"},
		{"func Dotted() {}", "undefined: Dotted"},
		{"const size = 1", "undefined array length size"},
		{"func (Outer) Close() {}", "missing method Close"},
		{"func (Inner) Promoted() {}", "has no field or method Promoted"},
		{"func (Alias) OnAlias() {}", "has no field or method OnAlias"},
		{`import "m.test/base"`, "undefined: base"},
	} {
		t.Run(c.problem, func(t *testing.T) {
			without := func(text string) string { return strings.Replace(text, c.line, "", 1) }
			if whole, problems := runSpoilt(t, intact, without); !whole || problems != "" {
				t.Errorf("left out by pruning: read in full %t, problems %q", whole, problems)
			}
			if whole, problems := runSpoilt(t, without, intact); whole || !strings.Contains(problems, c.problem) {
				t.Errorf("absent from the source: read in full %t, problems %q", whole, problems)
			}
		})
	}
}

func TestAFaultOfPruningThatLosesNoPackageCostsAWholeLoadToo(t *testing.T) {
	without := func(text string) string { return strings.Replace(text, "type hidden int", "", 1) }
	if whole, problems := runSpoilt(t, intact, without); !whole || problems != "" {
		t.Errorf("read in full %t, problems %q", whole, problems)
	}
}

func intact(text string) string { return text }

func TestGarblingByThePrunerDoesNotShow(t *testing.T) {
	for _, garbled := range []string{"func helper( {}", "func helper(x, x int) {}"} {
		garble := func(text string) string { return strings.Replace(text, "func helper() {}", garbled, 1) }
		if whole, problems := runSpoilt(t, intact, garble); !whole || problems != "" {
			t.Errorf("%s: read in full %t, problems %q", garbled, whole, problems)
		}
	}
}

func runSpoilt(t *testing.T, source, pruned func(string) string) (whole bool, problems string) {
	t.Helper()
	dir := unpack(t, &txtar.Archive{Files: []txtar.File{
		{Name: "go.mod", Data: []byte("module m.test\n\ngo 1.22\n")},
		{Name: "a/a.go", Data: []byte(user)},
		{Name: "dep/dep.go", Data: []byte(source(dependency))},
		{Name: "base/base.go", Data: []byte(source(base))},
		{Name: "dotted/dotted.go", Data: []byte(source(dotted))},
	}})
	cfg := load.Config{Dir: dir, Patterns: []string{"./a"}, Progress: func(stage string, _, _ int) { whole = whole || stage == "reading in full" }}
	out, err := load.RunSpoilt(cfg, []*analysis.Analyzer{probe}, pruned)
	if err != nil {
		t.Fatal(err)
	}
	return whole, strings.Join(out.Problems, "\n")
}
