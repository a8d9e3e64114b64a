package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/analyzers/directives"
	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// place parses again the few files that have a finding or an ignore comment, so that the usual reporter can
// apply the comments and the policy. If the findings are complete, it also reports the comments that silence none.
func (m *moduleCheck) place(outcome *load.Outcome, findings []moduleFinding, complete bool) *inspection {
	placed := &inspection{}
	for _, pkg := range outcome.Packages {
		result, _ := pkg.Results[m.collector.Analyzer].(*catalog.Package)
		pass := &analysis.Pass{Fset: token.NewFileSet(), Pkg: types.NewPackage(pkg.PkgPath, "")}
		reporter := rule.NewReporter(pass, m.set.Policy)
		for _, name := range pkg.GoFiles {
			own := slices.DeleteFunc(slices.Clone(findings), func(f moduleFinding) bool { return f.At.Filename != name })
			if len(own) == 0 && (result == nil || !slices.Contains(result.Ignoring, name)) {
				continue
			}
			text, err := edit.Read(name, outcome.Sources[name])
			if tried, ok := m.overlay[name]; ok {
				text = tried
			} else if err != nil {
				continue // It has changed since it was analysed, so the positions mean nothing.
			}
			file, err := parser.ParseFile(pass.Fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				continue // The loader has named the cause.
			}
			pass.Files = append(pass.Files, file)
			for _, f := range own {
				pos := file.FileStart + token.Pos(f.At.Offset)
				if f.Doubt != "" {
					reporter.Undecided(f.rule, pos, f.Doubt)
					continue
				}
				reporter.Report(rule.Finding{Rule: f.rule, Pos: pos, End: endOf(file, pos), Problem: f.Problem, Remedy: f.Remedy, Steps: f.Steps})
			}
			if complete {
				directives.ReportUnused(reporter, m.set.Policy, file)
			}
		}
		placed.withheld = append(placed.withheld, reporter.Result.Withheld...)
		placed.undecided = append(placed.undecided, reporter.Result.Undecided...)
		placed.findings = append(placed.findings, reporter.Result.Findings...)
	}
	return placed
}

// endOf returns the end of the comment, or of the outermost expression or assignment, that starts at pos.
func endOf(file *ast.File, pos token.Pos) token.Pos {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() == pos {
				return comment.End()
			}
		}
	}
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case ast.Expr, *ast.AssignStmt, *ast.ReturnStmt:
			if node.Pos() == pos {
				return node.End()
			}
		}
	}
	return pos
}
