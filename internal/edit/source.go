package edit

import (
	"go/ast"
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/rule"
)

// A File is the text of a file. Edits are made from its bytes, not from the syntax
// tree, which has lost carriage returns and whose lines obey //line directives.
type File struct {
	tokens  *token.File
	Content string
}

// NewFile indexes the lines of a text.
func NewFile(text []byte) *File {
	tokens := token.NewFileSet().AddFile("", -1, len(text))
	tokens.SetLinesForContent(text)
	return &File{tokens, string(text)}
}

// Open returns the file that holds pos, or nil if its text is not what was parsed.
func Open(pass *analysis.Pass, pos token.Pos) *File {
	if pass.ReadFile == nil {
		return nil
	}
	tokens := pass.Fset.File(pos)
	text, err := pass.ReadFile(tokens.Name())
	if err != nil || len(text) != tokens.Size() {
		return nil
	}
	return &File{tokens, string(text)}
}

func (f *File) lineOffset(line int) (int, bool) {
	if line < 1 || line > f.tokens.LineCount() {
		return 0, false
	}
	return f.tokens.Offset(f.tokens.LineStart(line)), true
}

// Line returns a line without its end, or false if there is no such line.
func (f *File) Line(line int) (string, bool) {
	offset, ok := f.lineOffset(line)
	if !ok {
		return "", false
	}
	start, end, _ := f.LineAt(f.tokens.Pos(offset))
	return f.Between(start, end), true
}

// Place returns the line and column of an offset.
func (f *File) Place(offset int) token.Position {
	return f.tokens.PositionFor(f.tokens.Pos(offset), false)
}

// Between returns the text from one position up to another.
func (f *File) Between(from, to token.Pos) string {
	return f.Content[f.tokens.Offset(from):f.tokens.Offset(to)]
}

// Text returns a node as it is written.
func (f *File) Text(node ast.Node) string { return f.Between(node.Pos(), node.End()) }

// LineAt returns where the line that holds pos starts, where its text ends, and where the next line starts.
func (f *File) LineAt(pos token.Pos) (start, end, next token.Pos) {
	line := f.tokens.PositionFor(pos, false).Line
	start, next = f.tokens.LineStart(line), f.tokens.Pos(len(f.Content))
	if line < f.tokens.LineCount() {
		next = f.tokens.LineStart(line + 1)
	}
	return start, start + token.Pos(len(strings.TrimRight(f.Between(start, next), "\r\n"))), next
}

// Newline returns the line end that is in use at pos: that of its line or, if that has none, of the one before.
func (f *File) Newline(pos token.Pos) string {
	start, end, next := f.LineAt(pos)
	if end == next {
		next = start
	}
	if strings.HasSuffix(f.Content[:f.tokens.Offset(next)], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// Adapt returns an edit's text with the line ends that the file has at that place.
func (f *File) Adapt(e rule.Edit) string {
	return strings.ReplaceAll(strings.ReplaceAll(e.Text, "\r\n", "\n"), "\n", f.Newline(f.tokens.Pos(e.Start)))
}

const blanks = " \t"

// Indent returns the blanks that begin the line of pos.
func (f *File) Indent(pos token.Pos) string {
	start, end, _ := f.LineAt(pos)
	line := f.Between(start, end)
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

// AfterText returns the position just past the last thing before pos on its line, or the line's start.
func (f *File) AfterText(pos token.Pos) token.Pos {
	return f.tokens.Pos(len(strings.TrimRight(f.Content[:f.tokens.Offset(pos)], blanks)))
}

// StartsLine reports whether only blanks precede pos on its line.
func (f *File) StartsLine(pos token.Pos) bool {
	return f.tokens.PositionFor(f.AfterText(pos), false).Column == 1
}

// StandsAlone reports whether a statement has its line to itself, but for a comment.
func (f *File) StandsAlone(stmt ast.Stmt) bool {
	_, end, _ := f.LineAt(stmt.Pos())
	rest := strings.TrimSpace(f.Between(min(stmt.End(), end), end))
	return f.StartsLine(stmt.Pos()) && stmt.End() <= end && (rest == "" || strings.HasPrefix(rest, "//"))
}

// Extent returns the whole lines of a statement that stands alone, and of the comment above it.
func (f *File) Extent(stmt ast.Stmt) (from, to token.Pos) {
	from, _, to = f.LineAt(stmt.Pos())
	for {
		above, end, _ := f.LineAt(from - 1)
		if !strings.HasPrefix(f.Between(above, end), f.Indent(stmt.Pos())+"//") {
			return from, to
		}
		from = above
	}
}

// InsertBefore puts lines before a statement that starts its line, and before the comment above that.
func (f *File) InsertBefore(stmt ast.Stmt, lines ...string) (analysis.TextEdit, bool) {
	top, _ := f.Extent(stmt)
	return analysis.TextEdit{Pos: top, End: top, NewText: f.LinesAt(stmt.Pos(), lines)}, f.StartsLine(stmt.Pos())
}

// LinesAt returns lines with the indentation and the line end of pos.
func (f *File) LinesAt(pos token.Pos, lines []string) []byte {
	indent, end := f.Indent(pos), f.Newline(pos)
	return []byte(indent + strings.Join(lines, end+indent) + end)
}
