package outline

import "bytes"

// Render returns the header and the declarations marked Keep, each token at its
// old line and column. A body not marked KeepBody is left out.
//
// With comments set, types and functions with bodies keep the comments above them.
// Other comments between declarations stay if they hold a marker, since it may be
// about the package; a blank declaration then keeps them from the next type.
func (f *File) Render(comments bool) []byte {
	w := writer{src: f.Src}
	w.copy(f.Header)
	marked := func(s Span) bool { return comments && hasMarker(f.Text(s)) }
	var group *Group
	for i := range f.Decls {
		d := &f.Decls[i]
		if d.Group != group && group != nil {
			w.copy(group.close)
			group = nil
		}
		if d.Group != group && (d.Keep || d.Lead == d.Group.open.End && marked(d.Group.open)) {
			group = d.Group
			w.copy(group.open)
		}
		lead := Span{d.Lead, d.Start}
		switch {
		case d.Keep:
			if comments && (d.Kind == Type || d.KeepBody) || marked(lead) {
				w.copy(lead)
			}
			w.declaration(d)
		case comments && d.Group == nil && f.Src[d.End-1] == '\n':
			if trace := f.trace(d); marked(lead) || marked(trace) {
				w.copy(lead)
				w.out = append(w.out, blanks[d.Kind]...)
				w.copy(trace)
			}
		}
	}
	if group != nil {
		w.copy(group.close)
	}
	if marked(f.trailer) {
		w.copy(f.trailer)
	}
	return w.out
}

// trace returns the line comment that ends a declaration. Slashes in a string may pass for one, which does no harm.
func (f *File) trace(d *Decl) Span {
	line := d.Start + bytes.LastIndexByte(f.Src[d.Start:d.End-1], '\n') + 1
	if i := bytes.Index(f.Src[line:d.End], []byte("//")); i >= 0 {
		return Span{line + i, d.End}
	}
	return Span{d.End, d.End}
}

var blanks = [...]string{Import: "import ()", Const: "const ()", Var: "var ()", Type: "type ()", Func: "func _()", Method: "func _()"}

func hasMarker(comments []byte) bool {
	return bytes.Contains(comments, []byte(" +")) || bytes.Contains(comments, []byte("/+"))
}

type writer struct {
	src, out []byte
	// done is how much of src the output stands for.
	done int
}

// copy writes a span, after white space that stands for the text skipped.
func (w *writer) copy(span Span) {
	skipped := w.src[w.done:span.Start]
	for range bytes.Count(skipped, []byte("\n")) {
		w.out = append(w.out, '\n')
	}
	for range len(skipped) - 1 - bytes.LastIndexByte(skipped, '\n') {
		w.out = append(w.out, ' ')
	}
	w.out = append(w.out, w.src[span.Start:span.End]...)
	w.done = span.End
}

func (w *writer) declaration(d *Decl) {
	if d.KeepBody || d.Body.Empty() {
		w.copy(d.Span)
		return
	}
	w.copy(Span{d.Start, d.Body.Start})
	w.copy(Span{d.Body.End, d.End})
}
