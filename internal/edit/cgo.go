package edit

import (
	"bytes"
	"go/token"
	"regexp"
)

// cgoName matches what cgo writes in place of a name from C.
var cgoName = regexp.MustCompile(`\b_(C[a-z2]+_|cgo)|/\*line `)

// FromCgo moves the edits of one fix from cgo's translation of a file to the original.
// It returns nil if they touch or copy text that cgo has rewritten.
func FromCgo(edits []Edit, file *token.File, translation []byte, original *Lines) []Edit {
	locate := func(offset int) (int, bool) {
		pos := file.Pos(offset)
		before := translation[offset-file.PositionFor(pos, false).Column+1 : offset]
		start, ok := original.Start(file.Position(pos).Line)
		return start + len(before), ok && bytes.HasPrefix(original.Text[start:], before)
	}
	moved := make([]Edit, len(edits))
	for i, e := range edits {
		start, ok := locate(e.Start)
		if !ok || !bytes.HasPrefix(original.Text[start:], translation[e.Start:e.End]) || cgoName.MatchString(e.Text) {
			return nil
		}
		moved[i] = Edit{start, start + e.End - e.Start, e.Text}
	}
	return moved
}
