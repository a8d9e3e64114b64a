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
	"example.com/condlint/internal/rule"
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

func keyOf(f *rule.Finding) fixKey { return fixKey{baseline.Of(f), f.Problem} }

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
func (m *fixer) withdraw(findings []rule.Finding) {
	for i := range findings {
		if m.dropped[keyOf(&findings[i])] {
			findings[i].Fix = nil
		}
	}
}

// choose returns the fixes that do not overlap and pass their trial, and the files in which others must wait for them.
func (m *fixer) choose(c *inspection, findings []rule.Finding) (chosen []*batch, waiting []string, err error) {
	var candidates []rule.Finding
	for _, batch := range m.plan(c, findings) {
		for i, f := range batch.findings {
			if batch.Applied[i] {
				candidates = append(candidates, f)
			} else {
				waiting = append(waiting, batch.file)
			}
		}
	}
	err = m.tryFixes(c, candidates)
	return m.plan(c, candidates), slices.Compact(waiting), err
}

func (m *fixer) drop(f *rule.Finding, cause string) {
	m.dropped[keyOf(f)] = true
	say("%s:%d: the fix for %s is left out: %s", m.relative(f.Site.Start.Filename), f.Site.Start.Line, f.Rule, m.shorten(cause))
}

func (m *fixer) round(c *inspection, findings []rule.Finding) error {
	batches, _, err := m.choose(c, findings)
	if err != nil {
		return err
	}
	// Holding back a signal until the file in hand is done leaves no temporary file behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	for _, batch := range batches {
		if err := batch.Write(); err != nil {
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
		if err := show(batch.Diff(report.Path(batch.file))); err != nil {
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

// A batch holds the findings of one file, and what their fixes make of it.
type batch struct {
	file     string
	findings []rule.Finding
	fixes    [][]rule.Edit
	*edit.Change
}

// plan takes findings that are sorted by file, and leaves out those that are not to be fixed.
func (m *fixer) plan(c *inspection, findings []rule.Finding) (batches []*batch) {
	for _, f := range findings {
		file := f.Site.Start.Filename
		if !f.Fixable(m.set.Policy.UnsafeFixes) || m.refused[file] || m.dropped[keyOf(&f)] {
			continue
		}
		if len(batches) == 0 || batches[len(batches)-1].file != file {
			batches = append(batches, &batch{file: file})
		}
		last := batches[len(batches)-1]
		last.findings, last.fixes = append(last.findings, f), append(last.fixes, f.Edits)
	}
	return slices.DeleteFunc(batches, func(b *batch) bool {
		var err error
		if b.Change, err = edit.Plan(b.file, c.outcome.Sources[b.file], b.fixes); err != nil {
			m.refuse(b.file, err)
		}
		return err != nil
	})
}
