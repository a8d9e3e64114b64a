package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/suite"
)

func (p *project) lint() (exitCode, error) {
	accepted, err := p.readBaseline()
	if err != nil {
		return unchecked, err
	}
	c, err := p.check()
	if err == nil && p.fix && !p.diff {
		c, err = p.applyFixes(c, accepted)
	}
	if err != nil {
		return unchecked, err
	}

	p.describe(c.outcome)
	for _, detail := range c.details {
		p.detail("%s", p.shorten(detail))
	}
	if len(c.details) == 0 {
		p.detail("no condition type was recognised; one with unusual field names needs -condition-types")
	}
	for _, notice := range c.notices {
		say("%s", p.shorten(notice))
	}
	if p.writeBaseline != "" {
		err := p.record(c, accepted)
		return p.conclude(c.problems, clean), err
	}

	fresh, unmatched := withoutAccepted(c.findings, accepted)
	report := p.report(c, fresh)
	if p.diff {
		err = p.printDiff(c, report)
	} else {
		err = report.Write(os.Stdout, p.format)
	}
	if p.format == output.Text || p.format == output.GitHub {
		fmt.Fprint(os.Stderr, report.Summary())
	}
	p.describeBaseline(c, len(c.findings)-len(fresh), unmatched)
	if len(fresh) > 0 {
		return p.conclude(c.problems, found), err
	}
	return p.conclude(c.problems, clean), err
}

func (p *project) report(c *inspection, findings []output.Finding) *output.Report {
	report := &output.Report{
		Findings: findings, Dir: p.cwd, Repository: p.cwd, Modules: c.outcome.Modules,
		Version: version(), UnsafeFixes: p.set.Policy.UnsafeFixes,
		Colour: isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "",
	}
	if git := suite.FindUp(p.cwd, ".git"); git != "" {
		report.Repository = filepath.Dir(git)
	}
	for _, problem := range c.problems {
		report.Problems = append(report.Problems, p.shorten(problem))
	}
	sources := map[string][]byte{}
	report.Source = func(name string) []byte {
		if _, ok := sources[name]; !ok {
			// No excerpt is better than one of other code.
			sources[name], _ = edit.Read(name, c.outcome.Sources[name])
		}
		return sources[name]
	}
	return report
}
