package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/cfg"
)

// A body is that of a function or of a literal.
type body struct {
	*program
	info  *types.Info
	block *ast.BlockStmt
	graph *cfg.CFG
}

// own yields the nodes of a type under a root, but for those in function literals.
func own[N ast.Node](root ast.Node) iter.Seq[N] {
	return func(yield func(N) bool) {
		more := true
		ast.Inspect(root, func(node ast.Node) bool {
			if n, ok := node.(N); ok && more {
				more = yield(n)
			}
			_, literal := node.(*ast.FuncLit)
			return more && !literal
		})
	}
}

// has reports whether any node of a type under a root matches.
func has[N ast.Node](root ast.Node, match func(N) bool) bool {
	for node := range ast.Preorder(root) {
		if n, ok := node.(N); ok && match(n) {
			return true
		}
	}
	return false
}

// steps returns the statements and tests of the body.
func (b *body) steps() (steps []ast.Node) {
	if b.graph == nil {
		b.graph = cfg.New(b.block, func(call *ast.CallExpr) bool { return nameOf(call) != "panic" })
	}
	for _, block := range b.graph.Blocks {
		if block.Live {
			steps = append(steps, block.Nodes...)
		}
	}
	return steps
}

// after returns the steps that can follow one. A path ends with the first step that stops it.
func (b *body) after(step ast.Node, stops func(ast.Node) bool) (steps []ast.Node) {
	seen := map[*cfg.Block]bool{}
	var walk func(block *cfg.Block, from int)
	walk = func(block *cfg.Block, from int) {
		for _, node := range block.Nodes[from:] {
			if steps = append(steps, node); stops(node) {
				return
			}
		}
		for _, next := range block.Succs {
			if !seen[next] {
				seen[next] = true
				walk(next, 0)
			}
		}
	}
	for _, block := range b.graph.Blocks {
		if i := slices.Index(block.Nodes, step); i >= 0 {
			walk(block, i+1)
		}
	}
	return steps
}

// A place is a variable, or what the fields and elements of a path lead to from it. A pointer is the same as its target.
type place struct {
	root *types.Var
	path string
}

func (p place) overlaps(other place) bool {
	return p.root != nil && p.root == other.root && (strings.HasPrefix(p.path, other.path) || strings.HasPrefix(other.path, p.path))
}

func (b *body) place(expr ast.Expr) (p place) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		p.root, _ = b.info.ObjectOf(expr).(*types.Var)
	case *ast.StarExpr:
		return b.place(expr.X)
	case *ast.UnaryExpr:
		if expr.Op == token.AND {
			return b.place(expr.X)
		}
	case *ast.IndexExpr:
		p = b.place(expr.X)
		p.path += elementStep
	case *ast.SelectorExpr:
		if field, ok := b.info.Uses[expr.Sel].(*types.Var); ok && field.IsField() {
			if p = b.place(expr.X); !field.Embedded() {
				p.path += field.Name() + "/"
			}
		}
	}
	return p
}

const elementStep = "[]/"

// definition returns what a variable was last given before a position, or the collection that it ranges over.
func (b *body) definition(v *types.Var, before token.Pos) (last ast.Expr) {
	for node := range own[ast.Stmt](b.block) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if i := slices.IndexFunc(node.Lhs, func(target ast.Expr) bool { return b.names(target, v) }); i >= 0 && node.End() <= before {
				last = ast.Unparen(node.Rhs[min(i, len(node.Rhs)-1)])
			}
		case *ast.RangeStmt:
			if b.names(node.Value, v) && node.X.End() <= before {
				last = node.X
			}
		}
	}
	return last
}

func (b *body) names(expr ast.Expr, v *types.Var) bool {
	id, ok := expr.(*ast.Ident)
	return ok && v != nil && b.info.ObjectOf(id) == v
}

func (b *body) assigns(step ast.Node, v *types.Var) bool {
	return has(step, func(stmt *ast.AssignStmt) bool {
		return slices.ContainsFunc(stmt.Lhs, func(target ast.Expr) bool { return b.names(target, v) })
	})
}

// nameOf returns the name of what an expression calls, or "".
func nameOf(expr ast.Expr) string {
	if call, ok := expr.(*ast.CallExpr); ok {
		switch fun := call.Fun.(type) {
		case *ast.Ident:
			return fun.Name
		case *ast.SelectorExpr:
			return fun.Sel.Name
		}
	}
	return ""
}

// receiver returns the operand of a method call, or nil.
func (b *body) receiver(call *ast.CallExpr) ast.Expr {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && b.info.Selections[selector] != nil && b.info.Selections[selector].Kind() == types.MethodVal {
		return selector.X
	}
	return nil
}

func deref(t types.Type) types.Type {
	if t == nil {
		return types.Typ[types.Invalid]
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func isPointer(t types.Type) bool { return t != nil && deref(t) != t }

func isCondition(t types.Type) bool {
	return !slices.ContainsFunc([]string{"Type", "Status", "LastTransitionTime"}, func(name string) bool {
		field, _, _ := types.LookupFieldOrMethod(deref(t), true, nil, name)
		_, ok := field.(*types.Var)
		return !ok
	})
}

func isConditionList(t types.Type) bool {
	slice, ok := deref(t).Underlying().(*types.Slice)
	return ok && isCondition(slice.Elem())
}

// holdsConditions looks as deep as the status of an object.
func holdsConditions(t types.Type) bool {
	var holds func(t types.Type, depth int) bool
	holds = func(t types.Type, depth int) bool {
		fields, ok := deref(t).Underlying().(*types.Struct)
		return isConditionList(t) || ok && depth > 0 &&
			slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return holds(field.Type(), depth-1) })
	}
	return holds(t, 3)
}
