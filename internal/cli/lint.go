package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/cli/revision"
	"example.com/condlint/internal/files"
	"example.com/condlint/internal/rule"
)

func (p *project) lint() (exitCode, error) {
	entries, err := p.readBaseline()
	if err == nil && p.newFromRev != "" {
		err = revision.Verify(p.cwd, p.newFromRev)
	}
	if err != nil {
		return unchecked, err
	}
	known := &acceptance{entries: entries}
	c, err := p.check()
	if err == nil && p.newFromRev != "" && len(known.sift(c).fresh) > 0 {
		known.earlier, err = p.findingsAt(p.newFromRev)
	}
	if err == nil && p.fix && !p.diff {
		c, err = p.applyFixes(c, known)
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
		err := p.record(c, entries)
		return p.conclude(c.problems, clean), err
	}

	sifted := known.sift(c)
	report := p.report(c, sifted.fresh)
	if p.diff {
		err = p.printDiff(c, report)
	} else {
		err = report.Write(os.Stdout, p.format)
	}
	if p.format == output.Text || p.format == output.GitHub {
		fmt.Fprint(os.Stderr, report.Summary())
	}
	if name := os.Getenv("GITHUB_STEP_SUMMARY"); p.format == output.GitHub && name != "" {
		// The annotations and the exit code stand without it.
		if err := report.AppendStepSummary(name); err != nil {
			say("cannot write the step summary: %v", err)
		}
	}
	p.describeCoverage(report)
	p.describeBaseline(c, sifted.accepted, sifted.unmatched)
	if sifted.old > 0 {
		say("left out %s that %s already had", output.Count(sifted.old, "finding"), p.newFromRev)
	}
	if slices.ContainsFunc(sifted.fresh, func(f rule.Finding) bool { return p.set.Policy.Fails(f.Rule) }) {
		return p.conclude(c.problems, found), err
	}
	return p.conclude(c.problems, clean), err
}

func (p *project) report(c *inspection, findings []rule.Finding) *output.Report {
	report := &output.Report{
		Findings: findings, Dir: p.cwd, Repository: p.cwd, Modules: c.outcome.Modules, Source: c.source,
		Coverage: c.coverage(), Levels: p.set.Policy.Levels, Version: version(), UnsafeFixes: p.set.Policy.UnsafeFixes,
		Colour: isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "",
	}
	if git := files.FindUp(p.cwd, ".git"); git != "" {
		report.Repository = filepath.Dir(git)
	}
	for _, problem := range c.problems {
		report.Problems = append(report.Problems, p.shorten(problem))
	}
	return report
}
