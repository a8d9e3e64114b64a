package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/output"
)

// readBaseline also reads the file that is about to be written, so that no other kind of file is overwritten.
func (p *project) readBaseline() ([]baseline.Entry, error) {
	switch {
	case p.baseline != "":
		entries, err := baseline.Read(p.baseline)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w; -write-baseline %s makes it", err, p.baseline)
		}
		return entries, err
	case p.writeBaseline == "":
		return nil, nil
	case strings.HasSuffix(p.writeBaseline, "..."):
		return nil, fmt.Errorf("-write-baseline needs a file's name, not the pattern %s", p.writeBaseline)
	}
	entries, err := baseline.Read(p.writeBaseline)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, baseline.ErrEmpty) {
		return entries, nil
	}
	return nil, fmt.Errorf("%w; it was not overwritten", err)
}

// isGone tells an unmatched entry whose finding is gone from one that this run did not look for.
func (p *project) isGone(c *inspection, entry baseline.Entry) bool {
	if !p.set.Policy.Enabled(entry.Rule) || c.elsewhere[entry] || c.isUndecided(entry) {
		return false
	}
	if complete, checked := c.complete[entry.Package]; checked {
		return complete
	}
	// The package itself may have been deleted from the innermost module that could hold it.
	var owner *analysis.Module
	for _, pkg := range c.outcome.Packages {
		if m := pkg.Module; m != nil && strings.HasPrefix(entry.Package+"/", m.Path+"/") && (owner == nil || len(m.Path) > len(owner.Path)) {
			owner = m
		}
	}
	// Only a run over everything speaks for it, and an external test package has no folder of its own.
	if owner == nil || !p.whole() || strings.HasSuffix(entry.Package, "_test") {
		return false
	}
	dir := filepath.Join(owner.Dir, strings.TrimPrefix(entry.Package, owner.Path))
	return !holdsGoFiles(dir)
}

func (p *project) describeBaseline(c *inspection, accepted int, unmatched []baseline.Entry) {
	if accepted > 0 {
		say("%s accepts %s", p.baseline, output.Count(accepted, "finding"))
	}
	gone := slices.DeleteFunc(unmatched, func(e baseline.Entry) bool { return !p.isGone(c, e) })
	for _, entry := range gone {
		say("gone: %s", entry)
	}
	if len(gone) > 0 {
		say("to drop what is gone, run with -write-baseline %s", p.baseline)
	}
}

// record keeps the old entries that this run did not look for, so that a partial run loses none.
func (p *project) record(c *inspection, old []baseline.Entry) error {
	_, unmatched := baseline.Match(old, c.findings)
	kept := slices.DeleteFunc(unmatched, func(e baseline.Entry) bool { return p.isGone(c, e) })
	entries := slices.Clone(kept)
	for _, f := range c.findings {
		entries = append(append(entries, baseline.Of(&f)), baseline.At(f.Rule, f.PeerSites...)...)
	}
	if err := baseline.Write(p.writeBaseline, entries); err != nil {
		return err
	}
	say("wrote %s to %s", output.Count(len(c.findings), "finding"), p.writeBaseline)
	if len(kept) > 0 {
		say("kept %d more from packages or rules that this run did not check", len(kept))
	}
	return nil
}

func holdsGoFiles(dir string) bool {
	entries, _ := os.ReadDir(dir) // a folder that is gone holds none
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}
