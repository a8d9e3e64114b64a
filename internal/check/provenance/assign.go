package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// place returns the variable that an expression lies in, or nil, and the path to it. A pointer is the same as what it points to.
func (f *frame) place(expr ast.Expr) (root *types.Var, path string) {
	switch expr := expr.(type) {
	case *ast.Ident:
		return f.variable(expr), ""
	case *ast.ParenExpr:
		return f.place(expr.X)
	case *ast.StarExpr:
		return f.place(expr.X)
	case *ast.UnaryExpr:
		if expr.Op == token.AND {
			return f.place(expr.X)
		}
	case *ast.IndexExpr:
		root, path = f.place(expr.X)
		return root, path + elementStep
	case *ast.SelectorExpr:
		if field, ok := f.info.Uses[expr.Sel].(*types.Var); ok && field.IsField() {
			root, path = f.place(expr.X)
			return root, path + stepTo(field)
		}
	}
	return nil, ""
}

func (f *frame) assignAll(stmt ast.Node, targets, exprs []ast.Expr, op token.Token) {
	if len(targets) != len(exprs) {
		all := f.eval(exprs[0])
		if _, isCall := ast.Unparen(exprs[0]).(*ast.CallExpr); !isCall {
			all = all.under(tupleStep(0))
		}
		for i, target := range targets {
			f.assign(stmt, target, all.part(tupleStep(i)))
		}
		return
	}
	values := make([]value, len(exprs))
	for i, expr := range exprs {
		if literal, ok := expr.(*ast.FuncLit); ok && f.variable(targets[i]) != nil {
			if f.closures == nil {
				f.closures = map[*types.Var]*ast.FuncLit{}
			}
			f.closures[f.variable(targets[i])] = literal
			continue
		}
		values[i] = f.assigned(stmt, targets[i], expr, op)
	}
	for i, target := range targets {
		f.assign(stmt, target, values[i])
	}
}

// assigned returns the new value of a target, with what it gains by growing in a loop.
func (f *frame) assigned(stmt ast.Node, target, expr ast.Expr, op token.Token) value {
	typ := f.typeOf(target)
	v := f.evalAs(expr, typ)
	switch {
	case op == token.ADD_ASSIGN && isText(typ):
		v = f.eval(target).union(f.text(v, stmt))
	case op != token.ASSIGN && op != token.DEFINE:
		return nil
	case op == token.DEFINE || !isText(typ) && !isError(typ) && !isSequence(typ) || !f.extends(expr, target):
		return v
	}
	root, path := f.place(target)
	if entry, ok := target.(*ast.IndexExpr); ok && isMap(f.typeOf(entry.X)) && !f.isLoopKey(entry.Index) || !strings.Contains(path, elementStep) {
		return v.union(f.growth(stmt, root, growingAt(path, typ), v))
	}
	return v
}

// extends reports whether an expression appends to, formats or wraps the target.
func (f *frame) extends(expr, target ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		return f.extends(expr.X, target) || f.extends(expr.Y, target)
	case *ast.CompositeLit:
		return slices.ContainsFunc(expr.Elts, func(element ast.Expr) bool { return f.extends(element, target) })
	case *ast.CallExpr:
		known := unmodelled
		if callee := f.callee(expr); callee != nil {
			known = behaviourOf(callee)
		}
		return (f.builtin(expr) == "append" || known == formats || known == joins) &&
			slices.ContainsFunc(expr.Args, func(arg ast.Expr) bool { return f.extends(arg, target) })
	}
	root, path := f.place(expr)
	targetRoot, targetPath := f.place(target)
	return root != nil && root == targetRoot && path == targetPath
}

func (f *frame) assign(stmt ast.Node, target ast.Expr, v value) {
	if f.now == nil {
		return
	}
	target = ast.Unparen(target)
	root, path := f.place(target)
	if _, plain := target.(*ast.Ident); !plain {
		v = f.assignPart(stmt, target, root, path, v)
	}
	if f.now.transient {
		v = v.steady()
	}
	if root != nil && (path == "" || len(v)+len(f.load(root)) > 0) {
		f.store(root, f.load(root).with(path, v))
	}
}

// assignPart handles a target in memory that others may see, and returns what it holds afterwards.
func (f *frame) assignPart(stmt ast.Node, target ast.Expr, root *types.Var, path string, v value) value {
	typ := f.typeOf(target)
	switch target := target.(type) {
	case *ast.SelectorExpr:
		if shape := f.messageOwner(target); shape != nil {
			v = f.message(v, shape, stmt)
			if own := f.variable(target.X); own == nil || model.IsPointer(own.Type()) && !f.isFresh(own) {
				f.noteEdit()
				f.commit(v, stmt)
			}
			return v
		}
		if f.isSerialised(target) {
			v = remembered(v)
		} else if key := f.fieldKey(target); key != "" && f.isParameter(root) {
			f.assignField(stmt, key, v, root)
		}
		if f.listShape(typ) != nil {
			f.commitConditions(v, typ, stmt)
		}
		f.captureOutput(stmt, target)
	case *ast.StarExpr:
		if f.shape(typ) != nil {
			f.noteEdit()
		}
		f.commitConditions(v, typ, stmt)
	case *ast.IndexExpr:
		collection := f.typeOf(target.X)
		if f.listShape(collection) != nil {
			f.noteEdit()
			f.commitConditions(v, typ, stmt)
		}
		if outer := strings.TrimSuffix(path, elementStep); len(f.loops) > 0 && !strings.Contains(outer, elementStep) && (isMap(collection) || isSequence(collection) && f.fillsInTurn(target.Index)) {
			f.store(root, f.load(root).union(f.growth(stmt, root, growingAt(outer, collection), v).under(outer)))
		}
		if isMap(collection) {
			// A map mostly outlives the pass, as a cache or as annotations.
			v = remembered(v)
		}
	}
	return v
}

// remembered is what a value is worth once it is part of an object: a later pass reads the same time or name back.
func remembered(v value) value {
	return v.drop(func(m *mark) bool { return m.momentary() && m.Message.Line == 0 })
}

func (f *frame) isParameter(v *types.Var) bool {
	return v != nil && slices.Contains(f.params, v)
}

func (f *frame) noteEdit() {
	if f.now.transient {
		f.setter.editsOnTransition = true
	} else {
		f.setter.editsAlways = true
	}
}

// captureOutput handles cmd.Stdout = &buffer.
func (f *frame) captureOutput(stmt ast.Node, target *ast.SelectorExpr) {
	assignment, ok := stmt.(*ast.AssignStmt)
	if !ok || target.Sel.Name != "Stdout" && target.Sel.Name != "Stderr" || model.QualifiedName(model.Deref(f.typeOf(target.X))) != "os/exec.Cmd" {
		return
	}
	for _, expr := range assignment.Rhs {
		if root, path := f.place(expr); isBuffer(f.typeOf(expr)) {
			f.store(root, f.load(root).union(f.source(CommandOutput, long, stmt).under(path)))
		}
	}
}
