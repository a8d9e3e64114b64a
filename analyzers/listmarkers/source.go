package listmarkers

import (
	"cmp"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

// An editor gathers the edits of one fix. After an edit that it cannot make safely it yields no fix.
type editor struct {
	// File is nil if it cannot be read or has changed.
	*edit.File
	syntax *ast.File
	edits  []analysis.TextEdit
	failed bool
}

// editor starts a fix in the file of a site.
func (c *listCheck) editor(site *marker.Site) *editor {
	if _, read := c.sources[site.File]; !read {
		c.sources[site.File] = edit.Open(c.pass, site.Pos)
	}
	return &editor{File: c.sources[site.File], syntax: site.File, failed: c.sources[site.File] == nil}
}

// holds reports whether pos can be edited. A fix stays within one file.
func (e *editor) holds(pos token.Pos) bool {
	return e.File != nil && e.syntax.FileStart <= pos && pos <= e.syntax.FileEnd
}

// require fails the fix unless ok, and reports whether it still stands.
func (e *editor) require(ok bool) bool {
	e.failed = e.failed || !ok
	return !e.failed
}

func (e *editor) replace(from, to token.Pos, text string) {
	e.edits = append(e.edits, analysis.TextEdit{Pos: from, End: to, NewText: []byte(text)})
}

func (e *editor) fix(title string, unsafe bool) *rule.Fix {
	if e.failed || len(e.edits) == 0 {
		return nil
	}
	slices.SortStableFunc(e.edits, byPosition)
	return &rule.Fix{Title: title, Edits: e.edits, Unsafe: unsafe}
}

func byPosition(a, b analysis.TextEdit) int { return int(cmp.Or(a.Pos-b.Pos, a.End-b.End)) }

func sameEdit(a, b analysis.TextEdit) bool {
	return byPosition(a, b) == 0 && string(a.NewText) == string(b.NewText)
}

// directive matches the comments that speak of the line below them, and so must stay next to it.
var directive = regexp.MustCompile(`^//(line |[a-z0-9]+:[a-z0-9]| ?nolint| ?condlint:)`)

// addAbove puts markers, without their plus signs, at the end of a site's doc comment.
// The site must start its line.
func (e *editor) addAbove(site *marker.Site, markers []string) {
	if !e.require(e.holds(site.Pos) && e.StartsLine(site.Pos)) {
		return
	}
	top := site.Pos
	for _, comment := range slices.Backward(cmp.Or(site.Doc, &ast.CommentGroup{}).List) {
		if !directive.MatchString(comment.Text) || !e.StartsLine(comment.Pos()) {
			break
		}
		top = comment.Pos()
	}
	prefix, newline := e.Indent(site.Pos)+"// +", e.Newline(site.Pos)
	e.replace(e.AfterText(top), e.AfterText(top), prefix+strings.Join(markers, newline+prefix)+newline)
}

// addToField puts markers, if there are any, in a list's doc comment, first giving the field a line of its own.
func (e *editor) addToField(l *marker.List, markers []string) {
	// openapi-gen takes any comment on the line above for the doc comment; a new line would cut that off.
	borrowed := slices.ContainsFunc(l.Markers, func(m *marker.Marker) bool {
		stays := m.Fault == marker.Sound || m.Line.Form == marker.Entangled
		return stays && (m.Place == marker.Opening || m.Place == marker.Preceding) && l.Generator(m.Name) == marker.OpenAPIGen
	})
	if markers == nil || !e.require(!borrowed && len(l.Field.Names) <= 1) {
		return
	}
	at := l.Field.Pos()
	if e.StartsLine(at) {
		e.addAbove(l.Site, markers)
		return
	}

	// Every fix for the field makes the same line breaks, and drivers apply equal edits
	// once. golangci-lint can miss equal insertions, so each break replaces a character.
	opening, closing := l.Siblings.Opening, l.Siblings.Closing
	newline := e.Newline(at) + e.Indent(opening)
	before := e.AfterText(at) - 1
	kept := strings.TrimSuffix(e.Between(before, before+1), ";")
	if strings.HasSuffix(e.Between(e.syntax.FileStart, before), "struct") {
		kept = " {"
	}
	e.replace(before, at, kept+newline+"\t")
	e.replace(at, at, "// +"+strings.Join(markers, newline+"\t// +")+newline+"\t")
	if !e.StartsLine(closing) {
		e.replace(e.AfterText(closing), closing+1, newline+"}")
	}
}

// span returns the extent of a marker's comment, and whether the comment can be edited as a whole.
func (e *editor) span(line *marker.Line) (from, to token.Pos, ok bool) {
	if !e.require(e.holds(line.Pos) && line.Form != marker.Entangled) {
		return 0, 0, false
	}
	from = line.Pos
	_, to, _ = e.LineAt(from)
	switch line.Form {
	case marker.BlockComment:
		_, after, _ := strings.Cut(e.Between(from, to), "*/")
		e.require(strings.TrimSpace(after) == "")
	case marker.BlockLine:
		e.require(line.Remark == "")
	}
	return from, to, !e.failed
}

// canRewrite reports whether a marker that is written over m's line would count.
func (e *editor) canRewrite(m *marker.Marker, generator marker.Generator) bool {
	counts := m.Place == marker.Doc || m.Place == marker.OnSlice || m.Place == marker.Detached && generator == marker.ControllerGen
	return counts && m.Line.Form != marker.BlockLine && e.holds(m.Line.Pos) && e.StartsLine(m.Line.Pos)
}

// rewrite makes a line say one marker. Its remark moves to the line above.
func (e *editor) rewrite(line *marker.Line, text string) {
	if from, to, ok := e.span(line); ok {
		if text = "// +" + text; line.Remark != "" {
			text = "// " + line.Remark + e.Newline(from) + e.Indent(from) + text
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
	case e.StartsLine(from):
		start, _, next := e.LineAt(from)
		e.replace(start, next, "")
	default:
		e.replace(e.AfterText(from), to, "")
	}
}
