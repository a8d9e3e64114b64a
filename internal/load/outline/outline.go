// Package outline finds a Go file's top-level declarations without parsing it,
// and writes the file again with only some of them. It is many times cheaper
// than go/parser, which then sees only what is needed.
package outline

import (
	"bytes"
	"strconv"
)

// A Span is a range of bytes in a file.
type Span struct{ Start, End int }

// Empty reports whether the span has no bytes.
func (s Span) Empty() bool { return s.End <= s.Start }

// A Kind is what a Decl declares.
type Kind uint8

// The kinds of declaration.
const (
	Import Kind = iota
	Const
	Var
	Type
	Func
	Method
)

// A Decl is the smallest part of a file that can be left out: a function, one
// spec, or a whole group of constants whose values depend on their places.
type Decl struct {
	// Span runs from the first token to the end of the line, comment included.
	Span
	// Lead is where the comments and blank lines before the declaration begin.
	Lead int
	// Name is the first name declared: for an import its explicit name, if any.
	Name Span
	// Subject is a method's receiver type name, or an import's quoted path.
	Subject Span
	// Body is a function's body, or the "= value" of a variable that states its type.
	Body Span
	// Group is the parenthesised declaration that holds this one, or nil.
	Group *Group
	// Others holds the names declared after the first.
	Others  []Span
	Kind    Kind
	Generic bool
	Alias   bool
	// Keep and KeepBody are the caller's orders to Render.
	Keep, KeepBody bool
}

// A Group is the text around the specs of a parenthesised declaration.
type Group struct{ open, close Span }

// A File is the outline of one source file.
type File struct {
	Src []byte
	// Header is the package clause and all before it.
	Header Span
	// Decls is in source order, and so begins with the imports.
	Decls   []Decl
	trailer Span
}

// Text returns the bytes of a span.
func (f *File) Text(s Span) []byte { return f.Src[s.Start:s.End] }

// Path returns the path of an import, or "" if it is malformed.
func (f *File) Path(d *Decl) string {
	path, _ := strconv.Unquote(string(f.Text(d.Subject)))
	return path
}

const byteOrderMark = "\xef\xbb\xbf"

// Scan outlines src. The outline of a file with syntax errors may be wrong.
func Scan(src []byte) *File {
	o := &outliner{scanner: scanner{src: src}}
	o.accept(byteOrderMark)
	file := &File{Src: src, Header: Span{0, o.finish(o.next()).End}}
	for {
		lead := o.pos
		t := o.next()
		if t.class == eof {
			file.Decls, file.trailer = o.decls, Span{lead, len(src)}
			return file
		}
		switch string(o.text(t)) {
		case "func":
			o.function(lead, t)
		case "import":
			o.general(Import, lead, t)
		case "const":
			o.general(Const, lead, t)
		case "var":
			o.general(Var, lead, t)
		case "type":
			o.general(Type, lead, t)
		}
	}
}

type outliner struct {
	scanner
	decls []Decl
}

// finish returns the token that ends the statement in which t lies.
func (o *outliner) finish(t token) token {
	for !t.final() {
		t = o.flat()
	}
	return t
}

func (t token) final() bool { return t.class == ';' || t.class == ')' || t.class == eof }

func (o *outliner) function(lead int, keyword token) {
	d := Decl{Kind: Func, Lead: lead, Span: keyword.Span}
	t := o.flat()
	if t.class == '(' {
		d.Kind = Method
		d.Subject, d.Generic = receiver(o.src, t.Span)
		t = o.flat()
	}
	d.Name = t.Span
	previous, t := t, o.flat()
	d.Generic = d.Generic || t.class == '['
	for ; !t.final(); previous, t = t, o.flat() {
		if t.class == '{' && !o.is(previous, "struct") && !o.is(previous, "interface") {
			d.Body = t.Span
		}
	}
	d.End = t.End
	o.decls = append(o.decls, d)
}

// receiver returns the type's name, which is the last word before any type parameters.
func receiver(src []byte, list Span) (name Span, generic bool) {
	s := scanner{src: src[:list.End], pos: list.Start}
	for t := s.next(); t.class != eof; t = s.next() {
		switch t.class {
		case word:
			name = t.Span
		case '[':
			return name, true
		}
	}
	return name, false
}

func (o *outliner) general(kind Kind, lead int, keyword token) {
	o.ends = false
	t := o.next()
	if t.class != '(' {
		d, _, _ := o.spec(kind, t)
		d.Lead, d.Start = lead, keyword.Start
		o.decls = append(o.decls, d)
		return
	}
	group := &Group{open: Span{lead, t.End}}
	first, positional := len(o.decls), false
	for !t.final() || t.class == ';' {
		specLead := o.pos
		if t = o.next(); t.final() {
			continue
		}
		var d Decl
		var valued bool
		d, valued, t = o.spec(kind, t)
		d.Lead, d.Group = specLead, group
		o.decls = append(o.decls, d)
		positional = positional || kind == Const && (!valued || bytes.Contains(o.src[d.Start:d.End], []byte("iota")))
	}
	group.close = Span{t.Start, o.finish(o.next()).End}
	if positional {
		whole := Decl{Kind: Const, Lead: lead, Span: Span{keyword.Start, group.close.End}, Name: o.decls[first].Name}
		for _, d := range o.decls[first:] {
			whole.Others = append(append(whole.Others, d.Name), d.Others...)
		}
		whole.Others = whole.Others[1:]
		o.decls = append(o.decls[:first], whole)
	}
}

// spec reads the spec that begins with t, and returns the token that ended it.
func (o *outliner) spec(kind Kind, t token) (d Decl, valued bool, last token) {
	d = Decl{Kind: kind, Span: t.Span}
	if t.class != literal {
		d.Name, t = t.Span, o.flat()
	}
	if kind == Import {
		d.Subject = t.Span
	}
	for t.class == ',' {
		d.Others = append(d.Others, o.flat().Span)
		t = o.flat()
	}
	typed := t.class != '='
	for ; !t.final(); t = o.flat() {
		if t.class == '=' && !valued {
			valued, d.Alias = true, kind == Type
			if kind == Var && typed {
				d.Body = t.Span
			}
		}
		if !d.Body.Empty() {
			d.Body.End = t.End
		}
	}
	if d.End = t.End; t.class == ')' {
		d.End = t.Start
	}
	return d, valued, t
}

// Names reports what a span may refer to. It calls use for each identifier that is not a
// selector, with the selector that follows it, if any; locals, fields and keywords are among them.
// It calls member for each selector and each word before a parenthesis, and so
// for every method that the span calls or that an interface in it lists.
func (f *File) Names(span Span, use func(name, selector []byte), member func(name []byte)) {
	s := scanner{src: f.Src[:span.End], pos: span.Start}
	for t := s.next(); t.class != eof; {
		switch t.class {
		case word:
			name := s.text(t)
			var selector []byte
			if t = s.next(); t.class == '(' {
				member(name)
			} else if t.class == '.' {
				if t = s.next(); t.class == word {
					selector = s.text(t)
					member(selector)
					t = s.next()
				}
			}
			use(name, selector)
		case '.':
			if t = s.next(); t.class == word {
				member(s.text(t))
				t = s.next()
			}
		default:
			t = s.next()
		}
	}
}
