package provenance

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"

	"example.com/condlint/internal/model"
)

// content returns the marks of a text, a number or a time.
func (f *frame) content(v value) value {
	out := v.elements()
	for _, facet := range []facet{varies, long} {
		if f.wanted&facet != 0 {
			out = out.union(v.turn(facet, facet))
		}
	}
	return out
}

// text returns the content of a value that becomes part of a text at a node.
func (f *frame) text(v value, node ast.Node) value { return f.asText(f.content(v), node) }

func (f *frame) asText(v value, node ast.Node) value {
	return v.rewrite(func(m mark) (mark, bool) {
		if m.To == 0 || m.Text.Line > 0 {
			return m, true
		}
		if m.Text = f.site(node); m.at == nil || m.To == long {
			m.at = node
		}
		return f.locate(m), !m.momentary() || f.now != nil && !f.onlyOnce(&m, node)
	})
}

// locate gives a collection from outside a source: the place that first joins it. The findings of one source are one.
func (f *frame) locate(m mark) mark {
	if m.Kind == fromOutside && m.To == long && m.Source.Line == 0 && m.at != nil {
		m.Source = f.site(m.at)
	}
	return m
}

// render returns the marks of a value as package fmt prints it.
func (f *frame) render(v value, typ types.Type, node ast.Node) value {
	return f.renderNested(v, typ, node, maxDepth)
}

func (f *frame) renderNested(v value, typ types.Type, node ast.Node, depth int) value {
	if len(v) == 0 || depth == 0 {
		return nil
	}
	if types.IsInterface(typ) || model.IsTime(typ) || isBuffer(typ) {
		return f.text(v, node)
	}
	if named, ok := model.Deref(typ).(*types.Named); ok {
		for method := range named.Methods() {
			if method.Name() != "Error" && method.Name() != "String" {
				continue
			}
			if s := f.summaryFor(method.Origin()); s != nil && !s.Sorts {
				return f.substitute(s.Results, []value{v}, node).union(v.elements())
			}
			if _, basic := named.Underlying().(*types.Basic); !basic || !isLibrary(method) {
				return v.elements()
			}
		}
	}
	if _, basic := typ.Underlying().(*types.Basic); basic || isText(typ) {
		return f.text(v, node)
	}
	var size value
	if f.wanted&many != 0 {
		size = v.turn(many, long)
	}
	switch under := typ.Underlying().(type) {
	case *types.Slice:
		elements := f.renderNested(v.part(elementStep), under.Elem(), node, depth-1)
		return f.asText(f.orderOf(v, varies).union(size), node).union(elements)
	case *types.Map:
		// Package fmt sorts the keys.
		return f.asText(size, node).union(v.elements())
	}
	return v.elements()
}

func isBuffer(typ types.Type) bool {
	name := model.QualifiedName(model.Deref(typ))
	return name == "strings.Builder" || name == "bytes.Buffer"
}

var verb = regexp.MustCompile(`%[-+# 0-9*.\[\]]*[a-zA-Z%]`)

// operands renders the arguments of a call from one on, by the verbs of a constant format that comes just before.
func (f *frame) operands(call *ast.CallExpr, first int) (v value) {
	var verbs []string
	for i := first; i < len(call.Args); i++ {
		arg := call.Args[i]
		marks := f.eval(arg)
		if len(marks) == 0 {
			continue
		}
		if call.Ellipsis.IsValid() && i == len(call.Args)-1 && !isError(elementOrSelf(f.typeOf(arg))) {
			v = v.union(f.text(marks.part(elementStep), call))
			continue
		}
		marks = f.render(marks, f.typeOf(arg), call)
		if verbs == nil && first > 0 {
			format, _ := f.stringConstant(call.Args[first-1])
			verbs = verb.FindAllString(strings.ReplaceAll(format, "%%", ""), -1)
		}
		// An index or a star in one verb shifts the operands of the others.
		applies := strings.Join(verbs, "")
		if !strings.ContainsAny(applies, "*[") && i-first < len(verbs) {
			applies = verbs[i-first]
		}
		switch {
		case strings.ContainsAny(applies, "Tp"):
			marks = nil
		case strings.Contains(applies, ".") && elementOrSelf(f.typeOf(arg)) == f.typeOf(arg):
			marks = marks.without(long)
		}
		v = v.union(marks)
	}
	return v
}

// format returns the text that a function such as Sprintf or Wrapf makes of its arguments from one on.
func (f *frame) format(call *ast.CallExpr, sig *types.Signature, first int) (v value) {
	fixed := len(call.Args)
	if sig.Variadic() {
		fixed = min(fixed, sig.Params().Len()-1)
	}
	for _, arg := range call.Args[min(first, fixed):fixed] {
		v = v.union(f.render(f.eval(arg), f.typeOf(arg), call))
	}
	return v.union(f.operands(call, fixed))
}
