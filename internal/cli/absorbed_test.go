package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/rule"
)

// setterFindings has a finding in each of two functions, on lines 2 and 3 of set.go.
func setterFindings(t *testing.T) *inspection {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "set.go", "package set\nfunc One() {}\nfunc Two() {}\n", 0)
	if err != nil {
		t.Fatal(err)
	}
	reporter := rule.NewReporter(&analysis.Pass{Fset: fset, Files: []*ast.File{file}, Pkg: types.NewPackage("p", "p"), Report: func(analysis.Diagnostic) {}}, &rule.Policy{})
	c := &inspection{}
	for i, decl := range file.Decls {
		reporter.Report(rule.Finding{Rule: "reset-always", Pos: decl.Pos(), End: decl.End()})
		c.findings = append(c.findings, reporter.Result.Findings[i])
	}
	return c
}

func TestAbsorbedFaultCoversItsCause(t *testing.T) {
	fault := rule.Absorbed{
		Rule: "reset-on-message", Site: rule.Site{Package: "user", Declaration: "Run", Construct: "set.One()"}, Cause: token.Position{Filename: "set.go", Line: 2},
	}
	entry := baseline.At("reset-always", fault.Site)[0]

	c := setterFindings(t)
	c.absorb([]rule.Absorbed{fault})
	if s := (&acceptance{entries: []baseline.Entry{entry}}).sift(c); len(s.fresh) != 1 || s.fresh[0].Site.Declaration != "Two" || len(s.unmatched) > 0 {
		t.Errorf("with an entry: reported %v, left %v", s.fresh, s.unmatched)
	}

	c, fault.Silenced = setterFindings(t), true
	if c.absorb([]rule.Absorbed{fault}); len(c.findings) != 1 || c.findings[0].Site.Declaration != "Two" {
		t.Errorf("with a comment: reported %v", c.findings)
	}

	c, fault.Cause.Filename = setterFindings(t), "unchecked.go"
	if c.absorb([]rule.Absorbed{fault}); len(c.findings) != 2 || !c.elsewhere[entry] {
		t.Errorf("with the cause outside the run: reported %v, kept %v", c.findings, c.elsewhere)
	}
}
