package marker

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"
)

// A Site is a declaration that markers can stand on: a field or a type.
type Site struct {
	File *ast.File
	// Pos is the token that the doc comment stands above.
	Pos token.Pos
	Doc *ast.CommentGroup
	// groups are all the comments around the declaration, in source order.
	groups []placed
	// shared holds the comments that stand between two lists, and count for one or both.
	shared []*ast.CommentGroup
}

type placed struct {
	*ast.CommentGroup
	place Place
}

// line ignores //line directives, as the layout of comments does.
func (r *reader) line(pos token.Pos) int { return r.pass.Fset.PositionFor(pos, false).Line }

// between returns the comment groups that start in [from, to).
func between(file *ast.File, from, to token.Pos) []*ast.CommentGroup {
	first := func(pos token.Pos) int {
		return sort.Search(len(file.Comments), func(i int) bool { return file.Comments[i].Pos() >= pos })
	}
	return file.Comments[first(from):first(max(from, to))]
}

// above places the groups between the end of the previous declaration and the site.
func (s *Site) above(from token.Pos) {
	place := Detached
	groups := between(s.File, from, s.Pos)
	s.groups = make([]placed, len(groups))
	for i := len(groups) - 1; i >= 0; i-- {
		if groups[i] == s.Doc {
			s.groups[i] = placed{groups[i], Doc}
		} else {
			s.groups[i], place = placed{groups[i], place}, Distant
		}
	}
}

// endWith returns the end of a declaration and of the comment on its last line.
func endWith(node ast.Node, comment *ast.CommentGroup) token.Pos {
	if comment != nil {
		return comment.End()
	}
	return node.End()
}

// fieldSite gathers the comments around a field. Those that may be meant
// for a neighbour count only if the neighbour is no list.
func (r *reader) fieldSite(m member) *Site {
	file, fields, i, field := m.holder.File, m.siblings, m.at, m.siblings.List[m.at]
	site := &Site{File: file, Pos: field.Pos(), Doc: field.Doc}
	touches := func(group *ast.CommentGroup) bool { return r.line(group.End())+1 == r.line(field.Pos()) }
	if i == 0 {
		site.above(fields.Opening)
		if len(site.groups) == 1 && field.Doc == nil && touches(site.groups[0].CommentGroup) {
			site.groups[0].place = Opening
		}
	} else {
		previous := fields.List[i-1]
		site.above(endWith(previous, previous.Comment))
		if c := previous.Comment; c != nil && touches(c) && (r.readers.list == OpenAPIGen || !r.isSlice(previous)) {
			site.groups = append(site.groups, placed{c, Preceding})
			if r.isSlice(previous) {
				site.shared = append(site.shared, c)
			}
		}
	}
	if field.Comment != nil {
		site.groups = append(site.groups, placed{field.Comment, Trailing})
	}

	end, limit := endWith(field, field.Comment), fields.Closing
	var next *ast.Field
	if i+1 < len(fields.List) {
		next = fields.List[i+1]
		limit = next.Pos()
		if r.readers.list == OpenAPIGen && r.isSlice(next) && r.line(limit) == r.line(end)+1 {
			site.shared = append(site.shared, field.Comment)
		}
	}
	if below := between(file, end, limit); len(below) > 0 && r.line(below[0].Pos()) <= r.line(end)+1 {
		if next == nil || below[0] != next.Doc && !r.isSlice(next) {
			site.groups = append(site.groups, placed{below[0], Below})
		}
	}
	return site
}

func (r *reader) isSlice(field *ast.Field) bool {
	t := r.pass.TypesInfo.TypeOf(field.Type)
	return t != nil && isSlice(t)
}

// A declaration is a package-level type and the comments around it.
type declaration struct {
	*Site
	spec *ast.TypeSpec
}

// declarations lists a file's package-level types.
func declarations(file *ast.File) []declaration {
	var found []declaration
	from := file.Name.End()
	for _, decl := range file.Decls {
		gen, ok := decl.(*ast.GenDecl)
		if !ok || gen.Tok != token.TYPE {
			from = decl.End()
			continue
		}
		if gen.Lparen.IsValid() {
			from = gen.Lparen
		}
		for _, spec := range gen.Specs {
			spec := spec.(*ast.TypeSpec)
			site := &Site{File: file, Pos: gen.Pos(), Doc: gen.Doc}
			if gen.Lparen.IsValid() {
				site.Pos, site.Doc = spec.Pos(), spec.Doc
			}
			site.above(from)
			if spec.Comment != nil {
				site.groups = append(site.groups, placed{spec.Comment, Trailing})
			}
			found, from = append(found, declaration{site, spec}), endWith(spec, spec.Comment)
		}
		from = max(from, gen.End())
	}
	return found
}

// markers parses the list and patch markers around a site. Those in a place that
// counts for the site itself get the place own.
func (r *reader) markers(site *Site, own Place) Markers {
	var found Markers
	for _, group := range site.groups {
		place := group.place
		if own != Doc && (place == Doc || place == Detached) {
			place = own
		} else if own == OnAlias || own == OnStruct || !r.readers.list.reads(place) && isTombstone(group.CommentGroup) {
			continue
		}
		for _, comment := range group.List {
			for _, m := range r.parseComment(comment, place) {
				if slices.Contains(site.shared, group.CommentGroup) {
					m.Line.Form = Entangled
				}
				found = append(found, m)
			}
		}
	}
	return found
}

// isTombstone reports whether the group is a field that was commented out, markers and all.
func isTombstone(group *ast.CommentGroup) bool { return strings.Contains(group.Text(), "`json:\"") }

func (r *reader) parseComment(comment *ast.Comment, place Place) Markers {
	if text, ok := strings.CutPrefix(comment.Text, "//"); ok {
		return r.readers.parse(comment.Pos(), LineComment, false, text, place)
	}
	lines := strings.Split(comment.Text[len("/*"):len(comment.Text)-len("*/")], "\n")
	if len(lines) == 1 {
		return r.readers.parse(comment.Pos(), BlockComment, true, lines[0], place)
	}
	// The parser drops carriage returns from Text, so offsets into it do not hold.
	var found Markers
	file, first := r.pass.Fset.File(comment.Pos()), r.line(comment.Pos())
	for i, text := range lines {
		form := BlockLine
		if i == 0 || i == len(lines)-1 {
			form = Entangled
		}
		found = append(found, r.readers.parse(file.LineStart(first+i), form, true, text, place)...)
	}
	return found
}

// Flags holds the well-formed markers of any name on a declaration, with their values.
type Flags map[string]string

// Has reports whether any of the markers is there.
func (f Flags) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := f[name]; return ok })
}

func (f Flags) add(group *ast.CommentGroup) {
	for _, comment := range group.List {
		if text, ok := strings.CutPrefix(strings.TrimSpace(strings.TrimPrefix(comment.Text, "//")), "+"); ok {
			name, value, _ := strings.Cut(text, "=")
			f[strings.TrimSuffix(name, ":")] = strings.TrimSpace(value)
		}
	}
}

// flags reads the doc comment and the detached group, as controller-gen and client-gen do.
func (s *Site) flags() Flags {
	flags := Flags{}
	for _, group := range s.groups {
		if ControllerGen.reads(group.place) {
			flags.add(group.CommentGroup)
		}
	}
	return flags
}
