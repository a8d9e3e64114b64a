package main

import (
	"go/ast"
	"go/types"
	"slices"
)

func (b *body) writeEdits() (edits []edit) {
	for _, step := range b.steps() {
		for call := range own[*ast.CallExpr](step) {
			object := b.place(b.statusObject(call))
			if object.root == nil || !b.followsSet(step, object) {
				continue
			}
			last := b.owns(object) && b.isLastSave(step)
			method := call.Fun.(*ast.SelectorExpr)
			if status, viaRuntime := method.X.(*ast.CallExpr); viaRuntime && method.Sel.Name != "UpdateStatus" {
				edits = append(edits, edit{mainEndpoint, status, types.ExprString(b.receiver(status))})
				if last {
					edits = append(edits, edit{dropWrite, call, "error(nil)"})
				}
			} else if last {
				edits = append(edits, edit{mainEndpoint, method.Sel, "Update"}, edit{dropWrite, call, types.ExprString(call.Args[1]) + ", error(nil)"})
			}
		}
	}
	return edits
}

// followsSet reports whether a path brings a set to a write, unsaved and not replaced.
func (b *body) followsSet(write ast.Node, object place) bool {
	ends := func(step ast.Node) bool {
		return b.maySave(step) || b.assigns(step, object.root) || b.handsTo(step, object, "Get", "Create", "Update", "Patch")
	}
	return slices.ContainsFunc(b.steps(), func(step ast.Node) bool {
		return b.setsOn(step, object, false) && !ends(step) && slices.Contains(b.after(step, ends), write)
	})
}

// handsTo reports whether a node gives an object to a method of one of the names.
func (b *body) handsTo(root ast.Node, object place, methods ...string) bool {
	return has(root, func(call *ast.CallExpr) bool {
		return slices.Contains(methods, nameOf(call)) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return b.place(arg) == object })
	})
}

// owns reports whether the body fetches an object that no other code can save once it has returned.
func (b *body) owns(object place) bool {
	if object.path != "" || object.root.Pos() < b.block.Pos() || object.root.Pos() > b.block.End() || !b.isFetched(object) {
		return false
	}
	isObject := func(expr ast.Expr) bool { return b.place(expr) == object }
	return !has(b.block, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			return slices.ContainsFunc(node.Results, isObject)
		case *ast.AssignStmt:
			return slices.ContainsFunc(node.Rhs, isObject)
		case *ast.KeyValueExpr:
			return isObject(node.Value)
		case *ast.SendStmt:
			return isObject(node.Value)
		}
		return false
	})
}

func (b *body) isFetched(object place) bool {
	for at := b.block.End(); object.root != nil; {
		definition := b.definition(object.root, at)
		if nameOf(definition) == "Get" || b.handsTo(b.block, object, "Get") {
			return true
		}
		if definition == nil {
			break
		}
		// The answer of a write, which the variable may hold last, says nothing of where it came from.
		if at = definition.Pos(); nameOf(definition) == "DeepCopy" {
			object = b.place(b.receiver(definition.(*ast.CallExpr)))
		}
	}
	return false
}

func (b *body) isLastSave(write ast.Node) bool {
	for stmt := range own[*ast.DeferStmt](b.block) {
		if b.maySave(stmt) {
			return false
		}
	}
	return !slices.ContainsFunc(b.after(write, func(ast.Node) bool { return false }), func(step ast.Node) bool { return step != write && b.maySave(step) })
}
