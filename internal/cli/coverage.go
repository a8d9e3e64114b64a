package cli

import (
	"go/parser"
	"go/token"
	"slices"

	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// addCoverage leaves out the code in which nothing would be reported anyway.
func (p *project) addCoverage(total *rule.Coverage, pkg load.Package, own rule.Coverage) {
	if own.Functions == 0 || !slices.ContainsFunc(pkg.GoFiles, p.reportsIn) {
		return
	}
	total.Functions += own.Functions
	wanted := map[string]bool{}
	for _, partial := range own.Partial {
		if _, known := wanted[partial.File]; !known {
			wanted[partial.File] = p.reportsIn(partial.File)
		}
		if wanted[partial.File] {
			total.Partial = append(total.Partial, partial)
		} else {
			total.Functions--
		}
	}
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
		p.detail("%s:%d: %s was followed only in part: %s", report.Path(partial.File), partial.Line, partial.Function, partial.Reason)
	}
	switch gaps := report.Gaps(); {
	case gaps == "":
	case p.verbose:
		say("%s", gaps)
	default:
		say("%s; -v names them", gaps)
	}
}
