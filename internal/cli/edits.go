package cli

import (
	"go/token"
	"os"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// editsOf works in byte offsets, which //line directives do not move. It drops a fix that leaves the finding's file.
func editsOf(outcome *load.Outcome, fset *token.FileSet, f *rule.Finding) (edits []edit.Edit) {
	if f.Fix == nil {
		return nil
	}
	file := fset.File(f.Pos)
	for _, change := range f.Fix.Edits {
		if fset.File(change.Pos) != file {
			return nil
		}
		edits = append(edits, edit.Edit{Start: file.Offset(change.Pos), End: file.Offset(max(change.End, change.Pos)), Text: string(change.NewText)})
	}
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
