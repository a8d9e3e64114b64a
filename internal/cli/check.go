package cli

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/suite"
)

// An inspection is what one pass over the code found, sorted and without repeats.
type inspection struct {
	outcome                    *load.Outcome
	findings                   []rule.Finding
	notices, details, problems []string
	// functions counts those that touch conditions.
	functions int
	undecided []rule.Undecided
	// complete says for each package's path whether all of it was checked.
	complete map[string]bool
	// elsewhere holds the entries for absorbed faults whose cause is not among the findings.
	elsewhere map[baseline.Entry]bool
	// withheld is for condlint why.
	withheld []rule.Withheld
	sources  map[string]*edit.File
}

// check also runs the extra analyzers, whose results it leaves in the outcome.
func (p *project) check(extra ...*analysis.Analyzer) (*inspection, error) {
	analyzers := suite.Analyzers(p.set)
	if p.verbose || len(p.set.Known.Custom) > 0 {
		analyzers = append(analyzers, recognised(p.set.Known))
	}
	module := p.newModuleCheck()
	outcome, err := p.load(slices.Concat(analyzers, module.analyzers, extra))
	if err != nil {
		return nil, err
	}
	c := &inspection{outcome: outcome, complete: map[string]bool{}, sources: map[string]*edit.File{}}
	var failures []string
	var absorbed []rule.Absorbed
	var appends []rule.Append
	for _, pkg := range outcome.Packages {
		complete, functions := true, 0
		for _, analyzer := range analyzers {
			result, _ := pkg.Results[analyzer].(*rule.Result)
			complete = complete && result != nil && len(result.Failures) == 0
			if result == nil {
				continue // the loader has named the cause
			}
			c.findings, c.undecided = append(c.findings, result.Findings...), append(c.undecided, result.Undecided...)
			c.withheld = append(c.withheld, result.Withheld...)
			absorbed, appends = append(absorbed, result.Absorbed...), append(appends, result.Appends...)
			c.notices = append(c.notices, result.Notices...)
			c.details = append(c.details, result.Details...)
			functions = max(functions, result.Functions)
			failures = append(failures, result.Failures...)
		}
		c.complete[pkg.PkgPath] = complete
		if functions > 0 && slices.ContainsFunc(pkg.GoFiles, func(name string) bool { return p.shuns(name) == "" }) {
			c.functions += functions
		}
	}
	c.notices, c.details, c.problems = distinct(c.notices), distinct(c.details), slices.Concat(outcome.Problems, distinct(failures))
	module.report(c)
	slices.SortStableFunc(c.findings, compareFindings)
	c.findings = slices.CompactFunc(c.findings, func(a, b rule.Finding) bool { return compareFindings(a, b) == 0 })
	c.absorb(absorbed)
	c.weighFixes(appends)
	return c, nil
}

// source returns a file as it was analysed, or an empty one: no excerpt is better than one of other code.
func (c *inspection) source(name string) *edit.File {
	if c.sources[name] == nil {
		content, _ := edit.Read(name, c.outcome.Sources[name])
		c.sources[name] = edit.NewFile(content)
	}
	return c.sources[name]
}

func compareFindings(a, b rule.Finding) int {
	x, y := a.Site.Start, b.Site.Start
	return cmp.Or(cmp.Compare(x.Filename, y.Filename), x.Line-y.Line, x.Column-y.Column,
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Problem, b.Problem))
}

func distinct(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }
