package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A Message that is set only on a transition is stored once, whatever it holds. This file
// tells such code from what a steady pass runs: one that finds the condition as it last set it.

// A guard is a test that every path to a point has passed.
type guard struct {
	test  ast.Expr
	holds bool
	// stmt is the if or the switch that makes the test.
	stmt  ast.Node
	outer *guard
	depth int
}

func (g *guard) push(stmt ast.Node, test ast.Expr, holds bool) *guard {
	if g == nil {
		return &guard{test, holds, stmt, nil, 1}
	}
	return &guard{test, holds, stmt, g, g.depth + 1}
}

func (g *guard) common(other *guard) *guard {
	for g != other {
		switch {
		case g == nil || other == nil:
			return nil
		case g.depth > other.depth:
			g = g.outer
		default:
			other = other.outer
		}
	}
	return g
}

// conjuncts yields the simple tests whose outcome follows from that of a compound one.
func conjuncts(test ast.Expr, holds bool) iter.Seq2[ast.Expr, bool] {
	return func(yield func(ast.Expr, bool) bool) { yieldConjuncts(test, holds, yield) }
}

func yieldConjuncts(test ast.Expr, holds bool, yield func(ast.Expr, bool) bool) bool {
	switch test := ast.Unparen(test).(type) {
	case *ast.UnaryExpr:
		return test.Op != token.NOT || yieldConjuncts(test.X, !holds, yield)
	case *ast.BinaryExpr:
		if test.Op == token.LAND && holds || test.Op == token.LOR && !holds {
			return yieldConjuncts(test.X, holds, yield) && yieldConjuncts(test.Y, holds, yield)
		}
	}
	return yield(ast.Unparen(test), holds)
}

// assume enters the branch in which a test has an outcome.
func (f *frame) assume(stmt ast.Node, test ast.Expr, holds bool) {
	f.now.guards = f.now.guards.push(stmt, test, holds)
	for part, holds := range conjuncts(test, holds) {
		if c, ok := part.(*ast.BinaryExpr); ok && (c.Op == token.LAND || c.Op == token.LOR) {
			// Either side may have decided, and one of them may be the limit.
			for _, side := range []ast.Expr{c.X, c.Y} {
				if limit, ok := side.(*ast.BinaryExpr); ok && !f.isZero(limit.Y) {
					f.bound(side, holds)
				}
			}
		}
		f.bound(part, holds)
	}
	if f.fn.traits&setsMessage != 0 && f.onSteadyPass(test, 0) == outcomeOf(!holds) {
		f.now.transient = true
	}
}

func (f *frame) isZero(expr ast.Expr) bool {
	n, isInt := f.intConstant(expr)
	s, isString := f.stringConstant(expr)
	return isInt && n == 0 || isString && s == "" || f.info.Types[expr].IsNil()
}

// An outcome is ordered so that min is "and", max is "or", and negation is "not".
type outcome int8

const (
	fails     outcome = -1
	undecided outcome = 0
	passes    outcome = 1
)

func outcomeOf(holds bool) outcome {
	if holds {
		return passes
	}
	return fails
}

// maxPredicateDepth bounds the variables and predicates that are looked through for one test.
const maxPredicateDepth = 3

// onSteadyPass decides a test for a stored condition that differs from the new one in its Message alone.
func (f *frame) onSteadyPass(test ast.Expr, depth int) outcome {
	switch test := ast.Unparen(test).(type) {
	case *ast.Ident:
		if definition := f.resolve(test); definition != test && depth < maxPredicateDepth {
			return f.onSteadyPass(definition, depth+1)
		}
	case *ast.CallExpr:
		if callee := f.functions[f.callee(test)]; callee != nil && len(callee.decl.Body.List) == 1 && depth < maxPredicateDepth {
			if only, ok := callee.decl.Body.List[0].(*ast.ReturnStmt); ok && len(only.Results) == 1 {
				return f.onSteadyPass(only.Results[0], depth+1)
			}
		}
	case *ast.UnaryExpr:
		if test.Op == token.NOT {
			return -f.onSteadyPass(test.X, depth)
		}
	case *ast.BinaryExpr:
		switch test.Op {
		case token.LAND:
			return min(f.onSteadyPass(test.X, depth), f.onSteadyPass(test.Y, depth))
		case token.LOR:
			return max(f.onSteadyPass(test.X, depth), f.onSteadyPass(test.Y, depth))
		case token.EQL:
			return f.equalOnSteadyPass(test.X, test.Y)
		case token.NEQ:
			return -f.equalOnSteadyPass(test.X, test.Y)
		}
	}
	return undecided
}

func (f *frame) equalOnSteadyPass(x, y ast.Expr) outcome {
	if f.isZero(y) {
		if list := f.measured(x); f.shape(f.typeOf(x)) != nil || list != nil && f.isStoredList(list) {
			return fails
		}
		return undecided
	}
	either := func(role model.Role) bool { return f.plays(x, role) || f.plays(y, role) }
	switch {
	case f.info.Types[x].Value != nil || f.info.Types[y].Value != nil:
		return undecided
	case either(model.Message):
		return fails
	case either(model.Type), either(model.Status), either(model.Reason), either(model.Generation):
		return passes
	}
	return undecided
}

func (f *frame) isStoredList(expr ast.Expr) bool {
	_, isField := expr.(*ast.SelectorExpr)
	return isField && f.listShape(f.typeOf(expr)) != nil
}

// setterHabits tell a setter that leaves a condition alone when only its Message is new.
// Its append then runs only for an absent type, though a flag or the end of a loop may hide that.
type setterHabits struct {
	editsOnTransition, editsAlways, returnsEarly bool
}

func (h setterHabits) ignoresMessage() bool {
	return (h.editsOnTransition || h.returnsEarly) && !h.editsAlways
}

// noteEarlyReturn notes a loop through the stored conditions that a steady pass leaves by returning.
func (f *frame) noteEarlyReturn(stmt *ast.IfStmt) {
	if len(f.loops) == 0 || !f.loops[len(f.loops)-1].overConditions || len(stmt.Body.List) != 1 {
		return
	}
	if _, ok := stmt.Body.List[0].(*ast.ReturnStmt); ok && f.onSteadyPass(stmt.Cond, 0) == passes {
		f.setter.returnsEarly = true
	}
}

// forgetDefault ends the branch of "if x is unset". A value that is drawn for x there is drawn once.
func (f *frame) forgetDefault(test ast.Expr) {
	var subject ast.Expr
	switch test := ast.Unparen(test).(type) {
	case *ast.BinaryExpr:
		if test.Op == token.EQL && f.isZero(test.Y) && !isError(f.typeOf(test.X)) {
			subject = test.X
		}
	case *ast.CallExpr:
		if method, ok := test.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "IsZero" {
			subject = method.X
		}
	}
	if root, _ := f.place(subject); root != nil {
		f.store(root, f.load(root).drop((*mark).momentary))
	}
}

// mentions yields the nodes of an expression, and those of the definitions of its variables.
func (f *frame) mentions(node ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		queue := []ast.Node{node}
		for i := 0; i < len(queue); i++ {
			for node := range ast.Preorder(queue[i]) {
				if !yield(node) {
					return
				}
				id, ok := node.(*ast.Ident)
				if !ok || isError(f.typeOf(id)) {
					continue
				}
				for _, definition := range f.definitionsOf(f.variable(id)) {
					if definition != nil && !slices.Contains(queue, ast.Node(definition)) {
						queue = append(queue, definition)
					}
				}
			}
		}
	}
}

// constantsIn returns the constants that may name a condition's type in a node.
func (f *frame) constantsIn(nodes iter.Seq[ast.Node]) (names []string) {
	for node := range nodes {
		if expr, ok := node.(ast.Expr); ok {
			if name, ok := f.stringConstant(expr); ok && !slices.Contains([]string{"", "True", "False", "Unknown"}, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// readsConditions reports whether a call looks a condition up or tests one.
func (f *frame) readsConditions(call *ast.CallExpr) bool {
	typ, callee := f.typeOf(call), f.callee(call)
	if callee == nil || f.shape(typ) == nil && !model.IsBool(typ) {
		return false
	}
	return f.shape(typ) != nil || strings.Contains(strings.ToLower(callee.FullName()), "condition") ||
		slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return f.listShape(f.typeOf(arg)) != nil })
}

// onlyOnce reports whether the path rests on a test that storing the mark's condition may turn.
// An order is seldom reported once, so for it the test must be of the same type. A time or a
// random value mostly records an event, and any test of a status may be the one for that event.
// So may any branch that the node lies in, unless it is one of failure or the text tells how long a wait has been.
func (f *frame) onlyOnce(m *mark, at ast.Node) bool {
	for g := f.now.guards; g != nil; g = g.outer {
		if (m.Cause == Clock || m.Cause == Random) && g.stmt.Pos() <= at.Pos() && at.Pos() < g.stmt.End() && !f.testsFailure(g.test) {
			return true
		}
		for node := range f.mentions(g.test) {
			switch node := node.(type) {
			case *ast.SelectorExpr:
				if m.momentary() && node.Sel.Name == "Status" && f.isSerialised(node) {
					return true
				}
			case *ast.CallExpr:
				if !f.readsConditions(node) {
					continue
				}
				if m.momentary() || m.set != nil && slices.ContainsFunc(f.constantsIn(ast.Preorder(node)), m.set.names) {
					return true
				}
			}
		}
	}
	return false
}

func (f *frame) testsFailure(test ast.Expr) bool {
	c, ok := ast.Unparen(test).(*ast.BinaryExpr)
	return ok && isError(f.typeOf(c.X)) && f.isZero(c.Y)
}

// A setting is the statement or call that stores a condition, with the constants among which its type is.
type setting struct {
	node      ast.Node
	constants []string
}

func (s *setting) names(constant string) bool { return slices.Contains(s.constants, constant) }

// isFresh reports whether a variable only ever points to conditions that the function makes.
func (f *frame) isFresh(v *types.Var) bool {
	definitions := f.definitionsOf(v)
	return len(definitions) > 0 && !slices.ContainsFunc(definitions, func(definition ast.Expr) bool {
		switch definition := definition.(type) {
		case *ast.UnaryExpr:
			_, literal := definition.X.(*ast.CompositeLit)
			return !literal
		case *ast.CallExpr:
			return slices.ContainsFunc(definition.Args, func(arg ast.Expr) bool { return f.listShape(f.typeOf(arg)) != nil })
		}
		return definition != nil
	})
}
