package provenance

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"example.com/condlint/internal/model"
)

// message returns a text as the Message of a condition. Only metav1.Condition is known to limit its length.
func (f *frame) message(text value, shape *model.Shape, node ast.Node) value {
	return f.text(text, node).rewrite(func(m mark) (mark, bool) {
		if m.Message.Line == 0 {
			m.Message = f.site(node)
		}
		return m, m.To == varies || m.To == long && shape.Standard()
	})
}

// messagesIn returns the Messages of a condition or a list of them.
func (f *frame) messagesIn(v value, typ types.Type) value {
	shape := f.shape(typ)
	if shape == nil {
		if shape = f.listShape(typ); shape == nil {
			return nil
		}
		v = v.part(elementStep)
	}
	if v = f.content(v.part(messageStep(shape))); !shape.Standard() {
		return v.without(long)
	}
	return v
}

func (f *frame) commitConditions(v value, typ types.Type, node ast.Node) {
	f.commit(f.messagesIn(v, typ), node)
}

// commit records the marks of a Message that is stored. A mark with a Path goes to that field.
func (f *frame) commit(marks value, node ast.Node) {
	if f.now == nil {
		return
	}
	for _, m := range marks {
		if m.To&(varies|long) == 0 || m.pending > 0 {
			continue
		}
		if m.Kind != fromParameter && m.Path == "" && m.set == nil {
			m.set = &setting{node, f.constantsIn(f.mentions(node))}
		}
		if m.To == varies && (f.now.transient || m.Kind != fromParameter && f.onlyOnce(&m, node)) {
			continue
		}
		if !f.out.Stored.has(func(known *mark) bool { return known.sameFlow(&m) }) {
			f.out.Stored = append(f.out.Stored, m)
		}
	}
}

// sameFlow reports whether two marks differ at most in the way that they took.
func (m *mark) sameFlow(other *mark) bool {
	return m.Kind == other.Kind && m.Index == other.Index && m.InPath == other.InPath && m.Path == other.Path &&
		m.From == other.From && m.To == other.To && m.Cause == other.Cause && (m.at == other.at || m.Kind == fromParameter && m.From != many)
}

// finish reports what no caller can change, and leaves the rest in the summary.
func (f *frame) finish() {
	fn, sig := f.fn, f.fn.object.Signature()
	f.out.Results = f.out.Results.drop(func(m *mark) bool { return m.Kind == fromElement })
	if f.setter.ignoresMessage() {
		f.out.Stored = f.out.Stored.drop(func(m *mark) bool { return m.Kind == fromParameter && m.To == varies })
		isGiven := func(m *mark) bool { return m.Kind == fromParameter }
		f.out.Results, f.out.Effects = f.out.Results.drop(isGiven), f.out.Effects.drop(isGiven)
	}
	// anySize holds for a collection that callers who are not seen may fill as they like.
	anySize := func(m *mark) bool {
		variadic := sig.Variadic() && int(m.Index) == len(f.params)-1
		return m.Kind == fromParameter && m.From == many && !variadic && (fn.object.Exported() || len(fn.callers) == 0)
	}
	f.out.Stored = f.out.Stored.rewrite(func(m mark) (mark, bool) {
		switch {
		case m.Kind == fromParameter && !anySize(&m):
			return m, true
		case m.Path != "":
			f.fields.addValue(m, fn)
		case m.To == varies && len(fn.callers) > 0:
			// Each caller may come here only on a transition.
			return m, true
		default:
			f.settle(m)
		}
		return m, false
	})
	if !fn.object.Exported() {
		return
	}
	// A condition that is handed to another package is there to be stored.
	for i := range sig.Results().Len() {
		for _, m := range f.messagesIn(f.out.Results.part(resultStep(sig, i)), sig.Results().At(i).Type()) {
			if m.To != 0 && m.at != nil && !m.momentary() && (m.Kind != fromParameter || anySize(&m)) {
				f.settle(m)
				f.out.Results = f.out.Results.drop(func(other *mark) bool { return other.at == m.at && other.To == m.To && other.From == m.From })
			}
		}
	}
}

// settle takes a mark as reaching a stored Message. What a test does to other code is no finding in that code.
func (f *frame) settle(m mark) {
	switch {
	case f.fn.inTest && (m.at == nil || f.site(m.at).File != f.site(f.fn.decl).File):
	case m.Kind == fromField:
		f.fields.reads = append(f.fields.reads, m)
	default:
		f.report(m)
	}
}

// A fieldStore carries text from one function to another through a struct that they share, such as the scope
// of a pass, whatever calls lie between. It needs the whole package, so no fact rests on it.
type fieldStore struct {
	writers map[string][]*function
	values  map[string]value
	// reads holds the marks of fields that reach a stored Message.
	reads []mark
}

// fieldKey names a field that is followed across functions, or is "": one of the package's own that holds text and is not serialised.
func (t *tracer) fieldKey(selector *ast.SelectorExpr) string {
	field, ok := t.info.Uses[selector.Sel].(*types.Var)
	if !ok || !field.IsField() || field.Pkg() != t.pass.Pkg || !model.IsStringValue(field.Type()) && !isError(field.Type()) || t.isSerialised(selector) {
		return ""
	}
	return strconv.Itoa(int(field.Pos()))
}

func (s *fieldStore) addWriter(key string, fn *function) {
	if s.writers == nil {
		s.writers, s.values = map[string][]*function{}, map[string]value{}
	}
	s.writers[key] = append(s.writers[key], fn)
}

func (s *fieldStore) addValue(m mark, writer *function) {
	if !writer.inTest {
		s.values[m.Path] = s.values[m.Path].add(m)
	}
}

// assignField records a write to a field. A receiver mostly outlives the pass, and with it a time or a name that it was given.
func (f *frame) assignField(stmt ast.Node, key string, v value, root *types.Var) {
	if root == f.fn.object.Signature().Recv() {
		v = remembered(v)
	}
	f.commit(f.content(v).rewrite(func(m mark) (mark, bool) {
		m.Path = key
		return m, m.Kind != fromField
	}), stmt)
}

// readField returns the marks that stand for a field's text.
func (f *frame) readField(key string) (v value) {
	for _, facet := range []facet{varies, long} {
		if f.wanted&facet != 0 && len(f.fields.writers[key]) > 0 {
			v = append(v, mark{Kind: fromField, InPath: key, From: facet, To: facet})
		}
	}
	return v
}

// resolveFields reports what is assigned to the fields that reach a Message.
func (t *tracer) resolveFields() {
	for i := 0; i < len(t.fields.reads); i++ {
		read := t.fields.reads[i]
		queue := slices.Clone(t.fields.writers[read.InPath])
		for j := 0; j < len(queue); j++ {
			if !t.summaryOf(queue[j]).Stored.has(func(m *mark) bool { return m.Path == read.InPath }) {
				continue
			}
			for _, caller := range queue[j].callers {
				if !slices.Contains(queue, caller) {
					queue = append(queue, caller)
				}
			}
		}
		for _, m := range t.fields.values[read.InPath] {
			if m.To == read.To {
				m.Message, m.set = read.Message, read.set
				if m.at == nil {
					m.at = read.at
				}
				t.report(m)
			}
		}
	}
}
