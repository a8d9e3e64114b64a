package edit

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

// A File is the text of one of a pass's files.
type File struct {
	tokens *token.File
	text   []byte
}

// Open returns the file that holds pos, or nil if its text is not what was parsed.
func Open(pass *analysis.Pass, pos token.Pos) *File {
	tokens := pass.Fset.File(pos)
	text, err := pass.ReadFile(tokens.Name())
	if err != nil || len(text) != tokens.Size() {
		return nil
	}
	return &File{tokens, text}
}

// Text returns a node as it is written.
func (f *File) Text(node ast.Node) string {
	return string(f.text[f.tokens.Offset(node.Pos()):f.tokens.Offset(node.End())])
}

// line returns the start of the line that holds pos, and the line with its end.
func (f *File) line(pos token.Pos) (token.Pos, string) {
	offset := f.tokens.Offset(pos)
	start := bytes.LastIndexByte(f.text[:offset], '\n') + 1
	end := offset + bytes.IndexByte(f.text[offset:], '\n') + 1
	return f.tokens.Pos(start), string(f.text[start:max(end, offset)])
}

// StandsAlone reports whether a statement has its line to itself, but for a comment.
func (f *File) StandsAlone(stmt ast.Stmt) bool {
	_, line := f.line(stmt.Pos())
	rest, ok := strings.CutPrefix(strings.TrimSpace(line), f.Text(stmt))
	rest = strings.TrimSpace(rest)
	return ok && (rest == "" || strings.HasPrefix(rest, "//"))
}

// top returns the start of the comment above a statement, or of the statement's line.
func (f *File) top(stmt ast.Stmt) token.Pos {
	start, line := f.line(stmt.Pos())
	for indent := line[:stmt.Pos()-start]; ; {
		above, text := f.line(start - 1)
		if !strings.HasPrefix(text, indent+"//") {
			return start
		}
		start = above
	}
}

// Lines returns a statement that stands alone, with the comments above and beside it, but without indentation.
func (f *File) Lines(stmt ast.Stmt) (lines []string) {
	whole := f.DeleteLines(stmt)
	for line := range bytes.Lines(f.text[f.tokens.Offset(whole.Pos):f.tokens.Offset(whole.End)]) {
		lines = append(lines, string(bytes.TrimSpace(line)))
	}
	return lines
}

// InsertBefore puts lines before a statement that starts its line, and before the comment above that.
func (f *File) InsertBefore(stmt ast.Stmt, lines ...string) (analysis.TextEdit, bool) {
	start, line := f.line(stmt.Pos())
	indent, end := line[:stmt.Pos()-start], "\n"
	if strings.HasSuffix(line, "\r\n") {
		end = "\r\n"
	}
	text := indent + strings.Join(lines, end+indent) + end
	return analysis.TextEdit{Pos: f.top(stmt), End: f.top(stmt), NewText: []byte(text)}, strings.TrimSpace(indent) == ""
}

// DeleteLines removes what Lines returns.
func (f *File) DeleteLines(stmt ast.Stmt) analysis.TextEdit {
	start, line := f.line(stmt.Pos())
	return analysis.TextEdit{Pos: f.top(stmt), End: start + token.Pos(len(line))}
}

// Replace returns the edit that replaces a node.
func Replace(node ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: node.Pos(), End: node.End(), NewText: []byte(text)}
}

// IsPlain reports whether an expression only names a variable or a part of one, so that it may be repeated.
func IsPlain(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return IsPlain(expr.X)
	case *ast.IndexExpr:
		return IsPlain(expr.X) && IsPlain(expr.Index)
	case *ast.StarExpr:
		return IsPlain(expr.X)
	case *ast.ParenExpr:
		return IsPlain(expr.X)
	}
	return false
}

// Selectable returns a plain expression for a struct, or a pointer to one, so that a selector may follow it.
func (f *File) Selectable(info *types.Info, expr ast.Expr) string {
	star, ok := expr.(*ast.StarExpr)
	if !ok {
		return f.Text(expr)
	}
	// A selector follows one pointer by itself.
	if _, twice := star.X.(*ast.StarExpr); twice || model.IsPointer(info.TypeOf(expr)) {
		return "(" + f.Text(expr) + ")"
	}
	return f.Text(star.X)
}
