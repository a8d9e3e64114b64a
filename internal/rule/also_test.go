package rule

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
)

// reporterFor returns a reporter for a setter and its two callers, with a comment after each of their calls.
func reporterFor(t *testing.T, policy Policy, comments [3]string) (r *Reporter, calls []Span) {
	t.Helper()
	source := "package p\nfunc set() {\nstamp()" + comments[0] + "\n}\nfunc a() {\nset()" + comments[1] + "\n}\nfunc b() {\nset()" + comments[2] + "\n}\n"
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if _, ok := node.(*ast.CallExpr); ok {
			calls = append(calls, Span{node.Pos(), node.End()})
		}
	}
	return NewReporter(&analysis.Pass{Fset: fset, Files: []*ast.File{file}, Pkg: types.NewPackage("p", "p"), Report: func(analysis.Diagnostic) {}}, &policy), calls
}

func TestCommentsAtOtherPlacesSilence(t *testing.T) {
	const own, kin, other = "//condlint:ignore reset-always meant", "//condlint:ignore reset-on-message meant", "//condlint:ignore stale-time meant"
	for _, test := range []struct {
		comments [3]string
		golangci bool
		reported int
		used     []Name
	}{
		{[3]string{"", other, ""}, false, 1, nil},
		{[3]string{kin, "", ""}, false, 0, []Name{"reset-on-message"}},
		{[3]string{own, own, kin}, false, 0, []Name{"reset-always", "reset-always", "reset-on-message"}},
		{[3]string{"", "", "//nolint:condlint"}, false, 0, nil},
		{[3]string{"", "", "//nolint:condlint"}, true, 0, nil},
		{[3]string{"//nolint:condlint", "", "//nolint:condlint"}, true, 1, nil},
	} {
		r, calls := reporterFor(t, Policy{UnderGolangci: test.golangci}, test.comments)
		r.Report(Finding{Rule: "reset-always", Pos: calls[0].Pos, End: calls[0].End, Also: calls[1:]})
		var used []Name
		for _, use := range r.Result.Ignored {
			used = append(used, use.Rule)
		}
		if len(r.Result.Findings) != test.reported || !slices.Equal(used, test.used) {
			t.Errorf("%q: %d findings, used %v", test.comments, len(r.Result.Findings), used)
		}
		for _, f := range r.Result.Findings {
			if last := f.AlsoSites[1]; last.Declaration != "b" || last.Construct != "set()" {
				t.Errorf("the last place is %+v", last)
			}
		}
	}
}

func TestAbsorbUsesComments(t *testing.T) {
	r, calls := reporterFor(t, Policy{}, [3]string{"", "//condlint:ignore reset-always meant", ""})
	for _, call := range calls[1:] {
		r.Absorb("reset-on-message", call.Pos, call.End, token.Position{Filename: "setter.go", Line: 3})
	}
	got := r.Result
	if len(got.Findings) != 0 || len(got.Ignored) != 1 || !got.Absorbed[0].Silenced || got.Absorbed[1].Silenced || got.Absorbed[1].Site.Declaration != "b" {
		t.Errorf("got %+v", got)
	}
	for line, want := range map[int]bool{7: false, 8: true, 10: true, 11: false} {
		if got.Absorbed[1].Site.Around(token.Position{Filename: "a.go", Line: line}) != want {
			t.Errorf("line %d is in b: want %t", line, want)
		}
	}
}

func TestUndecidedUsesTheCommentsOfItsDeclaration(t *testing.T) {
	const comment = "//condlint:ignore reset-always,lost-write meant"
	r, calls := reporterFor(t, Policy{Switches: map[Name]bool{"stale-time": false}}, [3]string{"", comment, comment})
	for _, name := range []Name{"reset-always", "reset-always", "stale-time"} {
		r.Undecided(name, r.pass.Files[0].Decls[1].Pos(), "a bound")
	}
	got := r.Result
	if len(got.Undecided) != 1 || got.Undecided[0].Declaration != "a" || !slices.Equal(got.Ignored, []Use{{calls[1].End, "reset-always"}}) {
		t.Errorf("got %+v", got)
	}
}
