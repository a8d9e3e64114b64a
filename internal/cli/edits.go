package cli

import (
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/rule"
)

// editsOf returns the edits to the user's file, which for cgo is not the one that was parsed.
func (c *inspection) editsOf(f *rule.Finding) []rule.Edit {
	switch {
	case f.Fix == nil:
		return nil
	case f.Translated:
		return edit.FromCgo(f.ParsedEdits(), f.File, c.source(f.Site.Start.Filename))
	}
	return f.ParsedEdits()
}

// weighFixes holds each fix that keys a list against the appends of all the packages, and fills in the edits of the fixes that are left.
func (c *inspection) weighFixes(appends []rule.Append) {
	type line struct {
		file   string
		number int
	}
	// blind-append follows paths, and so sees through a look-up that does not prevent a duplicate.
	blind := map[line]bool{}
	for _, f := range c.findings {
		if f.Rule == "blind-append" {
			blind[line{f.Site.Start.Filename, f.Site.Start.Line}] = true
			for _, step := range f.Steps {
				blind[line{step.At.Filename, step.At.Line}] = true
			}
		}
	}
	for i, a := range appends {
		if blind[line{a.At.Filename, a.At.Line}] {
			appends[i].Risk = rule.Repeats
		}
	}
	for i := range c.findings {
		f := &c.findings[i]
		f.Weigh(appends)
		if f.Edits = c.editsOf(f); len(f.Edits) == 0 {
			f.Fix = nil
		}
	}
}
