package edit

import (
	"go/token"
	"os"
	"regexp"
	"strings"

	"example.com/condlint/internal/rule"
)

// cgoName matches what cgo writes in place of a name from C.
var cgoName = regexp.MustCompile(`\b_(C[a-z2]+_|cgo)|/\*line `)

// FromCgo moves the edits of one fix from cgo's translation of a file to the original.
// It returns nil if they touch or copy text that cgo has rewritten.
func FromCgo(edits []rule.Edit, file *token.File, original *File) []rule.Edit {
	content, err := os.ReadFile(file.Name())
	if err != nil || len(content) != file.Size() {
		return nil
	}
	translation := string(content)
	locate := func(offset int) (int, bool) {
		pos := file.Pos(offset)
		before := translation[offset-file.PositionFor(pos, false).Column+1 : offset]
		start, ok := original.lineOffset(file.Position(pos).Line)
		return start + len(before), ok && strings.HasPrefix(original.Content[start:], before)
	}
	moved := make([]rule.Edit, len(edits))
	for i, e := range edits {
		start, ok := locate(e.Start)
		if !ok || !strings.HasPrefix(original.Content[start:], translation[e.Start:e.End]) || cgoName.MatchString(e.Text) {
			return nil
		}
		moved[i] = rule.Edit{Start: start, End: start + e.End - e.Start, Text: e.Text}
	}
	return moved
}
