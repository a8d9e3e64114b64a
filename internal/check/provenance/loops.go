package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A loop is one that is being interpreted. What grows in it takes on the order and the size of its collection.
type loop struct {
	stmt        ast.Stmt
	depth       int32
	order, size value
	// key is the variable that holds a map's key, index a position, and item an element.
	key, index, item *types.Var
	// overConditions is set for a loop through a list of conditions.
	overConditions bool
}

func (f *frame) newLoop(stmt ast.Stmt, block *ast.BlockStmt, collection ast.Expr) (l *loop, over value) {
	l = &loop{stmt: stmt, depth: int32(len(f.loops) + 1)}
	if collection == nil {
		return l, nil
	}
	over, typ := f.eval(collection), f.typeOf(collection)
	l.overConditions = f.listShape(typ) != nil
	switch typ.Underlying().(type) {
	case *types.Basic, *types.Array, *types.Chan:
		return l, over
	}
	if l.order = f.orderOf(over, order); isMap(typ) {
		l.order = f.source(MapOrder, order, stmt)
	}
	if f.wanted&many != 0 && !f.countsRounds(block) {
		l.size = over.turn(many, many)
	}
	return l, over
}

// orderOf returns the marks of a sequence's order as another facet, unless it has been sorted.
func (f *frame) orderOf(sequence value, to facet) value {
	if f.wanted&order == 0 {
		return nil
	}
	return sequence.drop(f.isSorted).turn(order, to)
}

func (l *loop) element() value { return value{{Kind: fromElement, Index: l.depth}} }

func (f *frame) rangeLoop(label string, stmt *ast.RangeStmt) {
	l, over := f.newLoop(stmt, stmt.Body, stmt.X)
	key, item := over.elements().union(l.element()), over.part(elementStep).union(l.element())
	if _, iterator := f.typeOf(stmt.X).Underlying().(*types.Signature); iterator && stmt.Value == nil {
		key = item
	}
	if l.item = f.variable(stmt.Value); isMap(f.typeOf(stmt.X)) {
		l.key = f.variable(stmt.Key)
	} else {
		l.index = f.variable(stmt.Key)
	}
	f.repeat(label, l, true, func() {
		f.store(f.variable(stmt.Key), key)
		f.store(l.item, item)
		f.block(stmt.Body.List)
	})
}

func (f *frame) forLoop(label string, stmt *ast.ForStmt) {
	f.exec(stmt.Init, "")
	var index *types.Var
	var collection ast.Expr
	if test, ok := stmt.Cond.(*ast.BinaryExpr); ok && test.Op == token.LSS {
		index, collection = f.variable(test.X), f.measured(test.Y)
	}
	l, _ := f.newLoop(stmt, stmt.Body, collection)
	l.index = index
	f.repeat(label, l, stmt.Cond != nil, func() {
		f.store(index, l.element())
		f.block(stmt.Body.List)
	})
	if stmt.Cond != nil {
		f.boundLengthsIn(stmt.Cond)
	}
}

// repeat runs a loop's body, and once more if something grew in it.
func (f *frame) repeat(label string, l *loop, mayEnd bool, round func()) {
	if f.now == nil {
		return
	}
	exit, head := f.enter(label, true), f.now
	f.loops = append(f.loops, l)
	for range 2 {
		f.now, exit.continued = head.clone(), nil
		round()
		again := f.now.join(exit.continued)
		grew := l.close(again, true)
		if head = head.join(again); !grew {
			break
		}
	}
	f.loops, f.body.targets = f.loops[:len(f.loops)-1], f.body.targets[:len(f.body.targets)-1]
	l.close(exit.broken, false)
	if f.now = exit.broken; mayEnd {
		f.now = head.join(exit.broken)
	}
}

// close ends a round. What grew in it keeps the loop's marks only if another round may follow.
func (l *loop) close(s *state, again bool) (grew bool) {
	if s == nil {
		return false
	}
	isElement := func(m *mark) bool { return m.Kind == fromElement && m.Index == l.depth }
	for i, v := range s.values {
		if v = v.drop(isElement); v.has(func(m *mark) bool { return m.pending == l.depth }) {
			grew = true
			v = v.rewrite(func(m mark) (mark, bool) {
				if m.pending != l.depth {
					return m, true
				}
				m.pending = 0
				return m, again
			})
		}
		s.values[i] = v
	}
	return grew
}

// growth returns what the loops around a statement add to a variable that the statement extends with a value.
func (f *frame) growth(stmt ast.Node, grown *types.Var, g growing, added value) (marks value) {
	if grown == nil || f.now == nil {
		return nil
	}
	f.noteExtension(grown, g, added)
	for _, l := range f.loops {
		if grown.Pos() > l.stmt.Pos() && grown.Pos() < l.stmt.End() || len(l.order)+len(l.size) == 0 || f.picksOne(l) {
			continue
		}
		var shape value
		if !g.Limited {
			shape = l.size
		}
		if g.Ordered && added.has(func(m *mark) bool { return m.Kind == fromElement && m.Index == l.depth }) {
			shape = shape.union(l.order)
		}
		shape = shape.rewrite(func(m mark) (mark, bool) {
			if m.pending = max(m.pending, l.depth); m.To == order {
				m.at = stmt
			}
			return m, true
		})
		if g.Text {
			size := shape.turn(many, long).rewrite(func(m mark) (mark, bool) {
				m.Source = f.site(l.stmt)
				return m, true
			})
			shape = f.asText(shape.turn(order, varies).union(size), stmt)
		}
		marks = marks.union(shape)
	}
	return marks
}

func (f *frame) isLoopKey(expr ast.Expr) bool {
	return slices.ContainsFunc(f.loops, func(l *loop) bool { return l.key != nil && l.key == f.variable(expr) })
}

// fillsInTurn reports whether an index is a loop's own or a counter, and not a place that the element chooses.
func (f *frame) fillsInTurn(index ast.Expr) bool {
	v := f.variable(index)
	return v != nil && (len(f.load(v).elements()) == 0 || slices.ContainsFunc(f.loops, func(l *loop) bool { return l.index == v }))
}

// picksOne reports whether the path has matched the loop's key or its element's name, which one element at most does.
func (f *frame) picksOne(l *loop) bool {
	identifies := func(expr ast.Expr) bool {
		if call, ok := expr.(*ast.CallExpr); ok {
			expr = call.Fun
		}
		if selector, ok := expr.(*ast.SelectorExpr); ok {
			return slices.Contains([]string{"Name", "GetName", "UID", "GetUID"}, selector.Sel.Name) && l.item != nil && f.variable(selector.X) == l.item ||
				l.overConditions && selector.Sel.Name == "Type"
		}
		return l.key != nil && f.variable(expr) == l.key
	}
	for g := f.now.guards; g != nil && g.test.Pos() > l.stmt.Pos(); g = g.outer {
		for test, holds := range conjuncts(g.test, g.holds) {
			if c, ok := test.(*ast.BinaryExpr); ok && (c.Op == token.EQL && holds || c.Op == token.NEQ && !holds) && (identifies(c.X) || identifies(c.Y)) {
				return true
			}
		}
	}
	return false
}
