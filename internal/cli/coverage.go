package cli

import (
	"cmp"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/rule"
)

// An undecided is a rule without a verdict on a function of a package.
type undecided struct {
	rule.Undecided
	pkg string
}

func (c *inspection) addUndecided(pkg string, all []rule.Undecided) {
	for _, u := range all {
		c.undecided = append(c.undecided, undecided{u, pkg})
	}
}

// isUndecided reports whether a rule, or one that may stand in for it, has no verdict on a declaration.
func (c *inspection) isUndecided(name rule.Name, pkg, declaration string) bool {
	return slices.ContainsFunc(c.undecided, func(u undecided) bool {
		return u.pkg == pkg && u.Declaration == declaration && slices.Contains(name.WithKin(), u.Rule)
	})
}

// coverage lists each function once, with all its undecided rules and their distinct reasons.
func (c *inspection) coverage() output.Coverage {
	var partial []output.Partial
	for _, u := range slices.SortedStableFunc(slices.Values(c.undecided), func(a, b undecided) int {
		return cmp.Or(cmp.Compare(a.At.Filename, b.At.Filename), a.At.Line-b.At.Line, cmp.Compare(a.Rule, b.Rule))
	}) {
		if n := len(partial); n == 0 || partial[n-1].File != u.At.Filename || partial[n-1].Line != u.At.Line {
			partial = append(partial, output.Partial{Function: u.pkg + "." + u.Declaration, File: u.At.Filename, Line: u.At.Line, Reason: u.Reason})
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

func (p *project) reportsIn(name string) bool {
	if p.excluded(name) {
		return false
	}
	head, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly|parser.ParseComments)
	return err != nil || !rule.IsGenerated(head)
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
