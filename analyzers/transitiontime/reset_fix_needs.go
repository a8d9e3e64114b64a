package transitiontime

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
)

// function returns the declaration around the assignment.
func (x *fixer) function() ast.Node { return x.around[len(x.around)-2] }

func holds(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// restates reports whether a stored condition may get a Status, under any name, on a path through the
// assignment. The fix's test would then not be of the old Status against the new. It passes over the write in tested.
func (x *fixer) restates(tested *ast.AssignStmt) bool {
	return edit.Contains(x.function(), func(node ast.Stmt) bool {
		writes := false
		switch node := node.(type) {
		case *ast.AssignStmt:
			writes = node != x.assign && node != tested && node.Tok == token.ASSIGN && slices.ContainsFunc(node.Lhs, func(target ast.Expr) bool {
				role, owner := x.roleOf(target)
				return role == model.Status && x.isStored(owner) && edit.Root(x.info, owner) != edit.Root(x.info, x.assign.Rhs[0])
			})
		case *ast.ExprStmt:
			call, ok := node.X.(*ast.CallExpr)
			writes = ok && slices.ContainsFunc(edit.Operands(x.info, call), func(operand ast.Expr) bool {
				return x.pass.Known().Of(x.info.TypeOf(operand)) != nil && x.isStored(operand)
			})
		}
		return writes && x.onOnePath(node)
	})
}

// onOnePath reports whether a statement may run along with the assignment: they are not
// two arms of one branch, and the assignment's block does not return before it.
func (x *fixer) onOnePath(stmt ast.Node) bool {
	for i, node := range x.around {
		block, isBlock := node.(*ast.BlockStmt)
		if !holds(node, stmt) {
			if isBlock && stmt.Pos() > node.End() && returns(block) {
				return false
			}
			continue
		}
		_, isIf := node.(*ast.IfStmt)
		isSwitch := false
		if i > 0 {
			_, isSwitch = x.around[i-1].(*ast.CaseClause)
		}
		return !isIf && !isSwitch
	}
	return true
}

func returns(block *ast.BlockStmt) bool {
	_, ok := block.List[len(block.List)-1].(*ast.ReturnStmt)
	return ok
}

// servesOneObject reports whether a time that is written into the new condition can reach no other object or later call.
func (x *fixer) servesOneObject(name *ast.Ident) bool {
	v := edit.Root(x.info, name)
	if v == nil || v.Kind() == types.PackageVar || model.IsPointer(v.Type()) && !x.ownsTime(v) {
		return false
	}
	// The code between from and end may run after the assignment, while the variable lasts.
	from, end, left := x.assign.End(), v.Parent().End(), false
	for _, node := range x.around {
		if node.Pos() <= v.Pos() {
			break
		}
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.BlockStmt:
			if !left && returns(node) && !edit.Contains(node, func(*ast.BranchStmt) bool { return true }) {
				end, left = node.End(), true
			}
		case *ast.RangeStmt:
			if !left && !x.namesList(node.X) {
				return false
			}
		case *ast.ForStmt:
			if !left && (node.Cond == nil || !x.namesList(node.Cond)) {
				return false
			}
		}
	}
	// What follows may only add the condition to the same list, or read its other fields.
	alone := true
	ast.Inspect(x.function(), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			return !x.info.Types[node.Fun].IsBuiltin() || len(node.Args) == 0 || !x.mentions(x.assign.Lhs[0], node.Args[0]) && !x.pointsInto(node.Args[0])
		case *ast.SelectorExpr:
			role, _ := x.roleOf(node)
			return role == model.Time || role == model.Other
		case *ast.Ident:
			alone = alone && (x.info.Uses[node] != v || node.Pos() < from || node.Pos() >= end)
		}
		return alone
	})
	return alone
}

// pointsInto reports whether the assignment's target is a pointer that was taken from a list.
func (x *fixer) pointsInto(list ast.Expr) bool {
	sources := edit.SourcesIn(x.info, x.function())[edit.Root(x.info, x.assign.Lhs[0])]
	return slices.ContainsFunc(sources, func(source ast.Expr) bool { return x.mentions(source, list) })
}

// ownsTime reports whether the function stamps the condition behind a pointer on every call, or makes it, so that no caller's time is overwritten.
func (x *fixer) ownsTime(pointer *types.Var) bool {
	decl, ok := x.function().(*ast.FuncDecl)
	return ok && slices.ContainsFunc(decl.Body.List, func(stmt ast.Stmt) bool {
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok || stmt.Pos() >= x.assign.Pos() || edit.Root(x.info, assign.Lhs[0]) != pointer {
			return false
		}
		role, _ := x.roleOf(assign.Lhs[0])
		_, made := edit.Operand(assign.Rhs[0]).(*ast.CompositeLit)
		return role == model.Time || made
	})
}

// namesList reports whether an expression has a list of conditions in it.
func (x *fixer) namesList(expr ast.Expr) bool {
	return edit.Contains(expr, func(part ast.Expr) bool {
		return x.info.TypeOf(part) != nil && x.pass.Known().ListOf(x.info.TypeOf(part)) != nil
	})
}

// looksUp reports whether the overwritten element may have been chosen by its Type. One at a fixed place may be another condition.
func (x *fixer) looksUp() bool {
	element, ok := x.assign.Lhs[0].(*ast.IndexExpr)
	if !ok || !model.IsInteger(x.info.TypeOf(element.Index)) {
		return true
	}
	comparesType := func(test *ast.BinaryExpr) bool { return x.compared(test, test.Op) == model.Type }
	return edit.Contains(x.function(), comparesType) || edit.Contains(x.function(), func(assign *ast.AssignStmt) bool {
		call, ok := assign.Rhs[0].(*ast.CallExpr)
		chosen := slices.ContainsFunc(assign.Lhs, func(target ast.Expr) bool { return x.Text(target) == x.Text(element.Index) })
		return ok && chosen && !x.info.Types[call.Fun].IsBuiltin()
	})
}
