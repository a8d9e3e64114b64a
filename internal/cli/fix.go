package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/edit"
)

// maxRounds bounds how often -fix checks again, for fixes that overlapped or uncovered others.
const maxRounds = 5

// A fixer applies fixes over the rounds of one -fix.
type fixer struct {
	*project
	// dropped holds the fixes that failed their trial.
	dropped          map[fixKey]bool
	written, refused map[string]bool
	count            int
	problems         []string
}

type fixKey struct {
	baseline.Entry
	problem string
}

func keyOf(f *output.Finding) fixKey { return fixKey{f.Entry(), f.Problem} }

func (p *project) newFixer() *fixer {
	return &fixer{project: p, dropped: map[fixKey]bool{}, written: map[string]bool{}, refused: map[string]bool{}}
}

// applyFixes returns a check of the fixed code, so that what is left is reported at its new place.
func (p *project) applyFixes(c *inspection, known *acceptance) (*inspection, error) {
	if p.writeBaseline != "" {
		known = &acceptance{}
	}
	m := p.newFixer()
	defer func() {
		if m.count > 0 {
			say("fixed %s in %s", output.Count(m.count, "finding"), output.Count(len(m.written), "file"))
		}
	}()
	for range maxRounds {
		before, dropped := m.count, len(m.dropped)
		err := m.round(c, known.sift(c).fresh)
		if err == nil && m.count > before {
			c, err = p.check()
		}
		if err != nil {
			return nil, err
		}
		if m.count == before && len(m.dropped) == dropped {
			break
		}
	}
	m.withdraw(c.findings)
	c.problems = append(c.problems, m.problems...)
	return c, nil
}

// withdraw keeps the report from offering a fix that failed its trial.
func (m *fixer) withdraw(findings []output.Finding) {
	for i := range findings {
		if m.dropped[keyOf(&findings[i])] {
			findings[i].Fix, findings[i].Edits = nil, nil
		}
	}
}

// choose returns the fixes that do not overlap and pass their trial, and the files in which others must wait for them.
func (m *fixer) choose(c *inspection, findings []output.Finding) (chosen []*batch, waiting []string, err error) {
	var candidates []output.Finding
	for _, batch := range byFile(slices.DeleteFunc(slices.Clone(findings), func(f output.Finding) bool {
		return !f.Fixable(m.set.Policy.UnsafeFixes) || m.refused[f.Site.Start.Filename] || m.dropped[keyOf(&f)]
	})) {
		change, err := batch.plan(c)
		if err != nil {
			m.refuse(batch.file, err)
			continue
		}
		for i, f := range batch.findings {
			if change.Applied[i] {
				candidates = append(candidates, f)
			} else {
				waiting = append(waiting, batch.file)
			}
		}
	}
	err = m.tryFixes(c, candidates, func(f *output.Finding, cause string) {
		m.dropped[keyOf(f)] = true
		say("%s:%d: the fix for %s is left out: %s", m.relative(f.Site.Start.Filename), f.Site.Start.Line, f.Rule, m.shorten(cause))
	})
	return byFile(slices.DeleteFunc(candidates, func(f output.Finding) bool { return m.dropped[keyOf(&f)] })), slices.Compact(waiting), err
}

func (m *fixer) round(c *inspection, findings []output.Finding) error {
	batches, _, err := m.choose(c, findings)
	if err != nil {
		return err
	}
	// Holding back a signal until the file in hand is done leaves no temporary file behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	for _, batch := range batches {
		change, err := batch.plan(c)
		if err == nil {
			err = change.Write()
		}
		if err != nil {
			m.refuse(batch.file, err)
			continue
		}
		m.written[batch.file] = true
		m.count += len(batch.findings)
		if ctx.Err() != nil {
			return errors.New("interrupted; every file is either fixed or as it was")
		}
	}
	return nil
}

func (p *project) printDiff(c *inspection, report *output.Report) error {
	m := p.newFixer()
	batches, waiting, err := m.choose(c, report.Findings)
	if err != nil {
		return err
	}
	for _, batch := range batches {
		if change, err := batch.plan(c); err != nil {
			m.refuse(batch.file, err)
		} else if err := show(change.Diff(report.Path(batch.file))); err != nil {
			return err
		}
	}
	for _, file := range waiting {
		say("some fixes in %s overlap, so the patch lacks them; -fix applies them in turn", report.Path(file))
	}
	m.withdraw(report.Findings)
	c.problems = append(c.problems, m.problems...)
	return nil
}

func (m *fixer) refuse(file string, cause error) {
	m.refused[file] = true
	m.problems = append(m.problems, fmt.Sprintf("%s was not fixed: %v", m.relative(file), cause))
}

// A batch holds the findings of one file.
type batch struct {
	file     string
	findings []output.Finding
}

// byFile takes findings that are sorted by file.
func byFile(findings []output.Finding) (batches []*batch) {
	for _, f := range findings {
		if len(batches) == 0 || batches[len(batches)-1].file != f.Site.Start.Filename {
			batches = append(batches, &batch{file: f.Site.Start.Filename})
		}
		last := batches[len(batches)-1]
		last.findings = append(last.findings, f)
	}
	return batches
}

func (b *batch) plan(c *inspection) (*edit.Change, error) {
	fixes := make([][]edit.Edit, len(b.findings))
	for i, f := range b.findings {
		fixes[i] = f.Edits
	}
	return edit.Plan(b.file, c.outcome.Sources[b.file], fixes)
}
