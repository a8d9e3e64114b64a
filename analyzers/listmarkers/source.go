package listmarkers

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

// A source is a file's text. Edits are made from its bytes, not from the syntax tree,
// which has lost carriage returns and whose lines obey //line directives.
type source struct {
	file *token.File
	// text is empty if the file cannot be read or has changed; then there are no fixes.
	text string
}

func readSource(pass *analysis.Pass, file *ast.File) *source {
	s := &source{file: pass.Fset.File(file.FileStart)}
	if pass.ReadFile != nil {
		if text, err := pass.ReadFile(s.file.Name()); err == nil && len(text) == s.file.Size() {
			s.text = string(text)
		}
	}
	return s
}

// holds reports whether pos can be edited. A fix stays within one file.
func (s *source) holds(pos token.Pos) bool {
	return s.text != "" && s.file.Base() <= int(pos) && int(pos) <= s.file.Base()+s.file.Size()
}

const blanks = " \t"

func (s *source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }

// lineEnd returns where the line's text ends, and where the next line starts.
func (s *source) lineEnd(at int) (end, next int) {
	line, _, _ := strings.Cut(s.text[at:], "\n")
	return at + len(strings.TrimSuffix(line, "\r")), min(at+len(line)+1, len(s.text))
}

// newline returns the line end that is in use at an offset.
func (s *source) newline(at int) string {
	if strings.HasSuffix(s.text[:s.lineStart(at)], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (s *source) indent(at int) string {
	line := s.text[s.lineStart(at):]
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

// afterText returns the offset just past the last thing before at on its line.
func (s *source) afterText(at int) int { return len(strings.TrimRight(s.text[:at], blanks)) }

func (s *source) startsLine(at int) bool { return s.afterText(at) == s.lineStart(at) }

// An editor gathers the edits of one fix. After an edit that it cannot make safely it yields no fix.
type editor struct {
	*source
	edits  []analysis.TextEdit
	failed bool
}

// editor starts a fix in the file of a site.
func (c *listCheck) editor(site *marker.Site) *editor {
	if c.sources[site.File] == nil {
		c.sources[site.File] = readSource(c.pass, site.File)
	}
	return &editor{source: c.sources[site.File], failed: c.sources[site.File].text == ""}
}

// require fails the fix unless ok, and reports whether it still stands.
func (e *editor) require(ok bool) bool {
	e.failed = e.failed || !ok
	return !e.failed
}

func (e *editor) replace(from, to int, text string) {
	e.edits = append(e.edits, analysis.TextEdit{Pos: e.file.Pos(from), End: e.file.Pos(to), NewText: []byte(text)})
}

func (e *editor) fix(title string, unsafe bool) *rule.Fix {
	if e.failed || len(e.edits) == 0 {
		return nil
	}
	slices.SortStableFunc(e.edits, byPosition)
	return &rule.Fix{Title: title, Edits: e.edits, Unsafe: unsafe}
}

func byPosition(a, b analysis.TextEdit) int {
	if a.Pos != b.Pos {
		return int(a.Pos - b.Pos)
	}
	return int(a.End - b.End)
}

func sameEdit(a, b analysis.TextEdit) bool {
	return byPosition(a, b) == 0 && string(a.NewText) == string(b.NewText)
}

// directive matches the comments that speak of the line below them, and so must stay next to it.
var directive = regexp.MustCompile(`^//(line |[a-z0-9]+:[a-z0-9]| ?nolint| ?condlint:)`)

// addAbove puts markers, without their plus signs, at the end of a site's doc comment.
// The site must start its line.
func (e *editor) addAbove(site *marker.Site, markers []string) {
	if !e.require(e.holds(site.Pos)) {
		return
	}
	at := e.file.Offset(site.Pos)
	if !e.require(e.startsLine(at)) {
		return
	}
	var text strings.Builder
	for _, m := range markers {
		text.WriteString(e.indent(at) + "// +" + m + e.newline(at))
	}
	if site.Doc != nil {
		for _, comment := range slices.Backward(site.Doc.List) {
			start := e.file.Offset(comment.Pos())
			if !directive.MatchString(comment.Text) || !e.startsLine(start) {
				break
			}
			at = start
		}
	}
	e.replace(e.lineStart(at), e.lineStart(at), text.String())
}

// addToField puts markers in a list's doc comment, first giving the field a line of its own.
func (e *editor) addToField(l *marker.List, markers []string) {
	// openapi-gen takes any comment on the line above for the doc comment; a new line would cut that off.
	borrowed := slices.ContainsFunc(l.Markers, func(m *marker.Marker) bool {
		stays := m.Fault == marker.Sound || m.Line.Form == marker.Entangled
		return stays && (m.Place == marker.Opening || m.Place == marker.Preceding) && l.Generator(m.Name) == marker.OpenAPIGen
	})
	if !e.require(!borrowed && len(l.Field.Names) <= 1) {
		return
	}
	at := e.file.Offset(l.Field.Pos())
	if e.startsLine(at) {
		e.addAbove(l.Site, markers)
		return
	}

	// Every fix for the field makes the same line breaks, and drivers apply equal edits
	// once. golangci-lint can miss equal insertions, so each break replaces a character.
	opening, closing := e.file.Offset(l.Siblings.Opening), e.file.Offset(l.Siblings.Closing)
	newline := e.newline(at) + e.indent(opening)
	before := e.afterText(at) - 1
	kept := strings.TrimSuffix(e.text[before:before+1], ";")
	if strings.HasSuffix(e.text[:before], "struct") {
		kept = " {"
	}
	e.replace(before, at, kept+newline+"\t")
	e.replace(at, at, "// +"+strings.Join(markers, newline+"\t// +")+newline+"\t")
	if !e.startsLine(closing) {
		e.replace(e.afterText(closing), closing+1, newline+"}")
	}
}

// span returns the offsets of a marker's comment, and whether the comment can be edited as a whole.
func (e *editor) span(line *marker.Line) (from, to int, ok bool) {
	if !e.require(e.holds(line.Pos) && line.Form != marker.Entangled) {
		return 0, 0, false
	}
	from = e.file.Offset(line.Pos)
	to, _ = e.lineEnd(from)
	switch line.Form {
	case marker.BlockComment:
		_, after, _ := strings.Cut(e.text[from:to], "*/")
		e.require(strings.TrimSpace(after) == "")
	case marker.BlockLine:
		e.require(line.Remark == "")
	}
	return from, to, !e.failed
}

// canRewrite reports whether a marker that is written over m's line would count.
func (e *editor) canRewrite(m *marker.Marker, generator marker.Generator) bool {
	counts := m.Place == marker.Doc || m.Place == marker.OnSlice || m.Place == marker.Detached && generator == marker.ControllerGen
	return counts && m.Line.Form != marker.BlockLine && e.holds(m.Line.Pos) && e.startsLine(e.file.Offset(m.Line.Pos))
}

// rewrite makes a line say one marker. Its remark moves to the line above.
func (e *editor) rewrite(line *marker.Line, text string) {
	if from, to, ok := e.span(line); ok {
		if text = "// +" + text; line.Remark != "" {
			text = "// " + line.Remark + e.newline(from) + e.indent(from) + text
		}
		e.replace(from, to, text)
	}
}

// remove deletes a line's markers and keeps its remark.
func (e *editor) remove(line *marker.Line) {
	switch from, to, ok := e.span(line); {
	case !ok:
	case line.Remark != "":
		e.replace(from, to, "// "+line.Remark)
	case e.startsLine(from):
		_, next := e.lineEnd(from)
		e.replace(e.lineStart(from), next, "")
	default:
		e.replace(e.afterText(from), to, "")
	}
}
