package cli

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/rule"
)

// isUndecided reports whether the rule of an entry, or one that may stand in for it, has no verdict on its declaration.
func (c *inspection) isUndecided(e baseline.Entry) bool {
	return slices.ContainsFunc(c.undecided, func(u rule.Undecided) bool {
		return u.Package == e.Package && u.Declaration == e.Declaration && slices.Contains(e.Rule.WithKin(), u.Rule)
	})
}

// coverage lists each function once, with all its undecided rules and their distinct reasons.
func (c *inspection) coverage() output.Coverage {
	var partial []output.Partial
	for _, u := range slices.SortedStableFunc(slices.Values(c.undecided), func(a, b rule.Undecided) int {
		return cmp.Or(cmp.Compare(a.At.Filename, b.At.Filename), a.At.Line-b.At.Line, cmp.Compare(a.Rule, b.Rule))
	}) {
		if n := len(partial); n == 0 || partial[n-1].File != u.At.Filename || partial[n-1].Line != u.At.Line {
			partial = append(partial, output.Partial{Function: u.Package + "." + u.Declaration, File: u.At.Filename, Line: u.At.Line, Reason: u.Reason})
		}
		last := &partial[len(partial)-1]
		if !slices.Contains(last.Rules, u.Rule) {
			last.Rules = append(last.Rules, u.Rule)
		}
		if !strings.Contains(last.Reason, u.Reason) {
			last.Reason += "; " + u.Reason
		}
	}
	return output.Coverage{Functions: max(c.functions, len(partial)), Partial: partial}
}

// shuns says why nothing is reported in a file, or returns "".
func (p *project) shuns(name string) string {
	// The loader names a file that cannot be read or parsed.
	head, _ := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly|parser.ParseComments)
	return p.set.Policy.Shuns(name, cmp.Or(head, &ast.File{}))
}

func (p *project) describeCoverage(report *output.Report) {
	for _, partial := range report.Coverage.Partial {
		p.detail("%s:%d: %s", report.Path(partial.File), partial.Line, partial.Text())
	}
	switch gaps := report.Gaps(); {
	case gaps == "":
	case p.verbose:
		say("%s", gaps)
	default:
		say("%s; -v names them", gaps)
	}
}
