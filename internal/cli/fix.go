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
	// applied keeps a fix that did not remove its finding from being applied again.
	applied          map[fixKey]bool
	written, refused map[string]bool
	count            int
	problems         []string
}

type fixKey struct {
	baseline.Entry
	problem string
}

// applyFixes returns a check of the fixed code, so that what is left is reported at its new place.
func (p *project) applyFixes(c *inspection, known *acceptance) (*inspection, error) {
	if p.writeBaseline != "" {
		known = &acceptance{}
	}
	m := &fixer{project: p, applied: map[fixKey]bool{}, written: map[string]bool{}, refused: map[string]bool{}}
	defer func() {
		if m.count > 0 {
			say("fixed %s in %s", output.Count(m.count, "finding"), output.Count(len(m.written), "file"))
		}
	}()
	for range maxRounds {
		before := m.count
		err := m.round(c, known.sift(c).fresh)
		if err == nil && m.count > before {
			c, err = p.check()
		}
		if err != nil {
			return nil, err
		}
		if m.count == before {
			break
		}
	}
	c.problems = append(c.problems, m.problems...)
	return c, nil
}

func (m *fixer) round(c *inspection, findings []output.Finding) error {
	// Holding back a signal until the file in hand is done leaves no temporary file behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	findings = slices.DeleteFunc(findings, func(f output.Finding) bool {
		return m.refused[f.Site.Start.Filename] || m.applied[fixKey{f.Entry(), f.Problem}]
	})
	for _, batch := range m.fixableByFile(findings) {
		change, err := batch.plan(c)
		if err == nil {
			err = change.Write()
		}
		if err != nil {
			m.refused[batch.file] = true
			m.problems = append(m.problems, m.cannotFix(batch.file, err))
			continue
		}
		for i, f := range batch.findings {
			if change.Applied[i] {
				m.applied[fixKey{f.Entry(), f.Problem}], m.written[batch.file] = true, true
				m.count++
			}
		}
		if ctx.Err() != nil {
			return errors.New("interrupted; every file is either fixed or as it was")
		}
	}
	return nil
}

func (p *project) printDiff(c *inspection, report *output.Report) error {
	for _, batch := range p.fixableByFile(report.Findings) {
		change, err := batch.plan(c)
		if err != nil {
			c.problems = append(c.problems, p.cannotFix(batch.file, err))
			continue
		}
		if err := show(change.Diff(report.Path(batch.file))); err != nil {
			return err
		}
		if slices.Contains(change.Applied, false) {
			say("some fixes in %s overlap, so the patch lacks them; -fix applies them in turn", report.Path(batch.file))
		}
	}
	return nil
}

func (p *project) cannotFix(file string, cause error) string {
	return fmt.Sprintf("%s was not fixed: %v", p.relative(file), cause)
}

// A batch holds the fixable findings of one file.
type batch struct {
	file     string
	findings []output.Finding
}

// fixableByFile takes findings that are sorted by file.
func (p *project) fixableByFile(findings []output.Finding) (batches []*batch) {
	for _, f := range findings {
		if !f.Fixable(p.set.Policy.UnsafeFixes) {
			continue
		}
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
