package cli

import (
	"go/token"
	"os"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// parsedEdits works in byte offsets, which //line directives do not move. It drops a fix that leaves the finding's file.
func parsedEdits(file *token.File, fix *rule.Fix) (edits []edit.Edit) {
	for _, change := range fix.Edits {
		if offset := int(change.Pos) - file.Base(); offset < 0 || offset > file.Size() {
			return nil
		}
		edits = append(edits, edit.Edit{Start: file.Offset(change.Pos), End: file.Offset(max(change.End, change.Pos)), Text: string(change.NewText)})
	}
	return edits
}

// editsOf returns the edits to the user's file, which for cgo is not the one that was parsed.
func editsOf(outcome *load.Outcome, fset *token.FileSet, f *rule.Finding) []edit.Edit {
	if f.Fix == nil {
		return nil
	}
	file := fset.File(f.Pos)
	edits := parsedEdits(file, f.Fix)
	if !f.Translated {
		return edits
	}
	name := f.Site.Start.Filename
	original, err := edit.Read(name, outcome.Sources[name])
	if err != nil {
		return nil
	}
	translation, err := os.ReadFile(file.Name())
	if err != nil || len(translation) != file.Size() {
		return nil
	}
	return edit.FromCgo(edits, file, translation, edit.IndexLines(original))
}

// weighFixes holds each fix that keys a list against the appends of all the packages.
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
		if f.Weigh(appends); f.Fix == nil {
			f.Edits = nil
		}
	}
}
