package provenance

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A growing is a text or a collection that a statement adds to.
type growing struct {
	Path string
	// Text is set for a string, a buffer or an error, and Ordered where what is added goes at the end.
	Text, Ordered bool
	// Limited is set where the code weighs the size before it adds.
	Limited bool
}

// An extension says that each call adds to something that the parameter Index points to.
type extension struct {
	Index   int
	Growing growing
}

// growingAt describes what lies at a path. Successive rounds may add to different entries of a map, so those get no order.
func growingAt(path string, typ types.Type) growing {
	return growing{Path: path, Text: !isMap(typ) && !isSequence(typ), Ordered: !isMap(typ) && !strings.Contains(path, elementStep)}
}

// isShared reports whether a callee can change what a caller sees through a value of the type.
func isShared(typ types.Type) bool { return model.IsPointer(typ) || isMap(typ) }

// noteExtension records growth that the loops of callers repeat.
func (f *frame) noteExtension(root *types.Var, g growing, added value) {
	index := slices.Index(f.params, root)
	if index < 0 || !isShared(root.Type()) || f.now.transient || strings.Count(g.Path, "/") > maxDepth {
		return
	}
	g.Ordered = g.Ordered && !f.out.Sorts && added.has(func(m *mark) bool { return m.Kind == fromParameter && int(m.Index) != index })
	g.Limited = g.Limited || f.wanted&many == 0 || f.countsRounds(f.fn.decl.Body)
	if e := (extension{index, g}); (g.Ordered || !g.Limited) && len(f.out.Extensions) < maxMarks && !slices.Contains(f.out.Extensions, e) {
		f.out.Extensions = append(f.out.Extensions, e)
	}
}

// noteEffects records what the function leaves behind its parameters when it returns.
func (f *frame) noteEffects() {
	for i, param := range f.params {
		if !isShared(param.Type()) {
			continue
		}
		changes := f.load(param).drop(func(m *mark) bool {
			unchanged := m.Kind == fromParameter && int(m.Index) == i && m.InPath == "" && m.Path == "" && m.whole()
			return unchanged || m.Kind == fromElement || m.pending > 0 || f.isSorted(m)
		})
		// A parameter that is assigned no longer points to the caller's data.
		if len(changes) > 0 && len(f.definitionsOf(param)) == 0 {
			f.out.Effects = f.out.Effects.union(changes.under(tupleStep(i)))
		}
	}
}

// applyEffects changes the variables that a call is given.
func (f *frame) applyEffects(s *summary, call *ast.CallExpr, args []value) {
	if len(s.Effects)+len(s.Extensions) == 0 || f.now == nil {
		return
	}
	operands := call.Args
	if receiver := f.receiver(call); receiver != nil {
		operands = slices.Concat([]ast.Expr{receiver}, operands)
	}
	for i, operand := range operands[:min(len(operands), len(args))] {
		root, path := f.place(operand)
		if root == nil {
			continue
		}
		v, changes := f.load(root), s.Effects.part(tupleStep(i))
		for _, m := range changes {
			if m.Kind == overwritten {
				v = v.with(path+m.Path, nil)
			}
		}
		if changes = f.substitute(changes, args, call); f.now.transient {
			changes = changes.steady()
		}
		v = v.union(changes.under(path))
		for _, e := range s.Extensions {
			if e.Index != i {
				continue
			}
			var added value
			for j, arg := range args {
				if j != i {
					added = added.union(arg)
				}
			}
			g := e.Growing
			g.Path, g.Ordered = path+g.Path, g.Ordered && !strings.Contains(path, elementStep)
			v = v.union(f.growth(call, root, g, added).under(g.Path))
		}
		f.store(root, v)
	}
}
