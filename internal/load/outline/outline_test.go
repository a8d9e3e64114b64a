package outline

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	gotoken "go/token"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const awkward = `// Package p is written to mislead.
package p; import ("fmt"; . "io") ; import _ "os"
/* func Hidden() {} */
func Brace() string { return "}" + ` + "`}\n\\`" + ` + string('}') + "\"}" /* } */ // }
}
func Literal() struct{ A int } { return struct{ A int }{} }; func Same() interface{ M() } { return nil }
func Assembly(x int) struct{}
func (l *List[K, V]) Len() int { return 0 }
func (List[K, V]) Cap() int { return 0 }
func Map[T interface{ ~int }](xs ...T) {}
type ( List[K comparable, V any] struct{}; Alias = Reader )
var One, Two = 1.,
	2
var Typed fmt.Stringer = nil // trailing
var (
	Sum = 1 +
		2
	Chain = fmt.
		Sprint()
	Last func() = func() { One++ })
const ( A = iota; B
	C )
const ( X = '\''; Y = 2 )
const Spanned = 1 /* a
*/ type Next int
var ()
`

// declared lists what go/parser finds, each name with its position.
func declared(t *testing.T, src []byte) (names []string) {
	t.Helper()
	fset := gotoken.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	add := func(idents ...*ast.Ident) {
		for _, id := range idents {
			if id.Name != "_" {
				names = append(names, fmt.Sprint(id.Name, "@", fset.PositionFor(id.Pos(), false)))
			}
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(decl.Name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec.Name)
				case *ast.ValueSpec:
					add(spec.Names...)
				}
			}
		}
	}
	return names
}

// TestAnySelectionParsesAsBefore keeps random declarations of real files, and
// wants exactly those from go/parser, where they were.
func TestAnySelectionParsesAsBefore(t *testing.T) {
	sources := slices.Repeat([]string{awkward, "\uFEFF" + strings.ReplaceAll(awkward, "\n", "\r\n")}, 50)
	for _, pkg := range []string{"go/types", "net/http", "slices", "time"} {
		names, _ := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", pkg, "*.go"))
		for _, name := range names {
			if src, err := os.ReadFile(name); err == nil && !strings.HasSuffix(name, "_test.go") {
				sources = append(sources, string(src))
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, src := range sources {
		all, file := declared(t, []byte(src)), Scan([]byte(src))
		var want []string
		for i := range file.Decls {
			d := &file.Decls[i]
			d.Keep, d.KeepBody = random.IntN(2) == 0, random.IntN(2) == 0
			for _, span := range append([]Span{d.Name}, d.Others...) {
				name := string(file.Text(span))
				if d.Kind == Import || name == "_" {
					continue
				}
				if len(all) == 0 || !strings.HasPrefix(all[0], name+"@") {
					t.Fatalf("outlined %s, but the parser has %q left", name, all)
				}
				if d.Keep {
					want = append(want, all[0])
				}
				all = all[1:]
			}
		}
		if len(all) > 0 {
			t.Fatalf("not outlined: %q", all)
		}
		if got := declared(t, file.Render(random.IntN(2) == 0)); !slices.Equal(got, want) {
			t.Fatalf("got %q\nwant %q", got, want)
		}
	}
}

func TestFunctions(t *testing.T) {
	file := Scan([]byte(awkward))
	var got []string
	for _, d := range file.Decls {
		if d.Kind == Func || d.Kind == Method {
			got = append(got, fmt.Sprintf("%s.%s %t %.9s", file.Text(d.Subject), file.Text(d.Name), d.Generic, file.Text(d.Body)))
		}
	}
	want := []string{
		".Brace false { return ", ".Literal false { return ", ".Same false { return ", ".Assembly false ",
		"List.Len true { return ", "List.Cap true { return ", ".Map true {}",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestNames(t *testing.T) {
	file := &File{Src: []byte("f(xs ...T) /* no */ pkg.\nV.Field; g().M(\"no\", 1.); interface{ N() }")}
	var uses, members []string
	file.Names(Span{0, len(file.Src)},
		func(name, selector []byte) { uses = append(uses, fmt.Sprintf("%s.%s", name, selector)) },
		func(name []byte) { members = append(members, string(name)) })
	if got, want := fmt.Sprint(uses, members), "[f. xs. T. pkg.V g. interface. N.] [f V Field g M N]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMarkersStayWhereTheyWere(t *testing.T) {
	file := Scan([]byte(`package p

// +ofPackage

// Dropped is not needed.
type Dropped int

// Gone has no marker.
func Gone() {}

// +detached

// Kept is needed.
type Kept int // +trailing

// +atEnd
`))
	file.Decls[2].Keep = true
	want := "package p\n\n// +ofPackage\n\n// Dropped is not needed.\ntype ()\n\n\n\n\n// +detached\n\n// Kept is needed.\ntype Kept int // +trailing\n\n// +atEnd\n"
	if got := string(file.Render(true)); got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAMarkerAfterADroppedDeclarationStays(t *testing.T) {
	file := Scan([]byte("package p\nvar a = 1 // plain\nvar b = 1 // +trailing\ntype Kept int\n"))
	file.Decls[2].Keep = true
	if got, want := string(file.Render(true)), "package p\n\nvar ()          // +trailing\ntype Kept int\n"; got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// FuzzScan wants no panic, and no line moved, whatever the input: a user's file may be half written.
func FuzzScan(f *testing.F) {
	for end := range len(awkward) {
		f.Add(awkward[:end]+awkward[min(end+7, len(awkward)):], uint64(end)*0x9E3779B97F4A7C15)
		f.Add(awkward[:end], ^uint64(0))
	}
	f.Fuzz(func(t *testing.T, src string, keep uint64) {
		file := Scan([]byte(src))
		for i := range file.Decls {
			d := &file.Decls[i]
			d.Keep = keep>>(i%64)&1 == 1
			file.Path(d)
			file.Names(d.Span, func(_, _ []byte) {}, func([]byte) {})
		}
		if out := string(file.Render(true)); strings.Count(out, "\n") > strings.Count(src, "\n") {
			t.Errorf("%q has more lines than %q", out, src)
		}
	})
}
