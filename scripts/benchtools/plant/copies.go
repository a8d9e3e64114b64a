package main

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A deepCopy is an assignment of original.DeepCopy(), perhaps dereferenced or as a patch's base, to a variable.
type deepCopy struct {
	stmt           *ast.AssignStmt
	original, copy place
	// shallow is true if the edit leaves a copy by value, which shares only the elements.
	shallow bool
}

func (b *body) copyEdits() (edits []edit) {
	for _, step := range b.steps() {
		stmt, ok := step.(*ast.AssignStmt)
		if !ok || len(stmt.Lhs) != 1 {
			continue
		}
		node := stmt.Rhs[0]
		if isPatchBase(node) {
			node = node.(*ast.CallExpr).Args[0]
		}
		copied := node
		star, shallow := node.(*ast.StarExpr)
		if shallow {
			copied = star.X
		}
		if nameOf(copied) != "DeepCopy" {
			continue
		}
		original := b.receiver(copied.(*ast.CallExpr))
		c := deepCopy{stmt, b.place(original), b.place(stmt.Lhs[0]), shallow}
		if c.original.root == nil || c.copy.root == nil || c.copy.path != "" || !holdsConditions(b.info.TypeOf(original)) {
			continue
		}
		text := types.ExprString(original)
		switch had, wanted := isPointer(b.info.TypeOf(original)), isPointer(b.info.TypeOf(node)); {
		case had && !wanted:
			text = "*" + text
		case wanted && !had:
			text = "&" + text
		case !wanted:
			c.shallow = true
		}
		if b.shieldsCache(c) {
			edits = append(edits, edit{cacheCopy, node, text})
		} else if c.copy.root != c.original.root && b.isSnapshot(c) {
			edits = append(edits, edit{snapshotCopy, node, text})
		}
	}
	return edits
}

func isPatchBase(expr ast.Expr) bool {
	return strings.Contains(nameOf(expr), "MergeFrom") && len(expr.(*ast.CallExpr).Args) > 0
}

// whileBoth returns the steps after one in which both variables still hold what they did.
func (b *body) whileBoth(c deepCopy, step ast.Node) []ast.Node {
	ends := func(step ast.Node) bool { return b.assigns(step, c.copy.root) || b.assigns(step, c.original.root) }
	return slices.DeleteFunc(b.after(step, ends), ends)
}

func (b *body) shieldsCache(c deepCopy) bool {
	source := b.definition(c.original.root, c.stmt.Pos())
	if list, ok := source.(*ast.Ident); ok {
		source = b.definition(b.place(list).root, list.Pos())
	}
	if name := nameOf(source); name != "Get" && name != "List" {
		return false
	}
	lister := b.receiver(source.(*ast.CallExpr))
	return lister != nil && strings.HasSuffix(b.info.TypeOf(lister).String(), "Lister") &&
		slices.ContainsFunc(b.whileBoth(c, c.stmt), func(step ast.Node) bool { return b.setsOn(step, c.copy, c.shallow) })
}

func (b *body) isSnapshot(c deepCopy) bool {
	steps := b.whileBoth(c, c.stmt)
	usesBoth := func(step ast.Node) bool {
		return has(step, func(call *ast.CallExpr) bool { return b.compares(call, c) || b.patches(call, c) })
	}
	isDeferred := func(step ast.Node) bool {
		_, ok := step.(*ast.DeferStmt)
		return ok && usesBoth(step)
	}
	for _, step := range steps {
		if (b.setsOn(step, c.original, c.shallow) || b.setsOn(step, c.copy, c.shallow)) && slices.ContainsFunc(b.whileBoth(c, step), usesBoth) {
			return true
		}
		if isDeferred(step) && slices.ContainsFunc(b.whileBoth(c, step), func(later ast.Node) bool { return b.setsOn(later, c.original, c.shallow) }) {
			return true
		}
	}
	return false
}

func (b *body) compares(call *ast.CallExpr, c deepCopy) bool {
	if nameOf(call) != "DeepEqual" || len(call.Args) != 2 {
		return false
	}
	// Operands of different types are unequal with or without the copy.
	typ := b.info.TypeOf(call.Args[0])
	return holdsConditions(typ) && types.Identical(typ, b.info.TypeOf(call.Args[1])) && c.isPair(b.place(call.Args[0]), b.place(call.Args[1]))
}

func (b *body) patches(call *ast.CallExpr, c deepCopy) bool {
	if nameOf(call) != "Patch" || b.statusObject(call) == nil || len(call.Args) < 3 {
		return false
	}
	base := call.Args[2]
	if v := b.place(base).root; v != nil && v != c.copy.root {
		base = b.definition(v, base.Pos())
	}
	if isPatchBase(base) {
		base = base.(*ast.CallExpr).Args[0]
	}
	return c.isPair(b.place(call.Args[1]), b.place(base))
}

func (c deepCopy) isPair(x, y place) bool {
	return x.overlaps(c.copy) && y.overlaps(c.original) || y.overlaps(c.copy) && x.overlaps(c.original)
}
