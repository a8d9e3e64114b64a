package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// A statusTest compares a condition's Status with another that is not constant.
type statusTest struct {
	stmt       *ast.IfStmt
	comparison *ast.BinaryExpr
	// conditions are the one or two whose Status is compared.
	conditions []ast.Expr
}

func (b *body) stampEdits() (edits []edit) {
	var tests []statusTest
	for stmt := range own[*ast.IfStmt](b.block) {
		if !has(stmt.Cond, func(e *ast.SelectorExpr) bool { return b.owner(e, "Reason") != nil || b.owner(e, "Message") != nil }) {
			tests = append(tests, b.statusTests(stmt, stmt.Cond)...)
		}
	}
	// A second test of Status alone may keep the time whatever the first says.
	if len(tests) != 1 || !b.decidesTime(tests[0]) || b.isOverruled(tests[0]) {
		return nil
	}
	test := tests[0]
	op := test.comparison.Op
	edits = append(edits, edit{stampAlways, test.comparison, strconv.FormatBool(op == token.NEQ)})
	if message := b.newMessage(test); message != "" {
		joint := token.LAND
		if op == token.NEQ {
			joint = token.LOR
		}
		text := fmt.Sprintf("(%s %s %s.Message %s %s)", types.ExprString(test.comparison), joint, types.ExprString(test.conditions[0]), op, message)
		edits = append(edits, edit{widenTest, test.comparison, text})
	}
	return edits
}

// owner returns the condition whose field an expression selects, or nil.
func (b *body) owner(expr ast.Expr, field string) ast.Expr {
	if selector, ok := expr.(*ast.SelectorExpr); ok && selector.Sel.Name == field && isCondition(b.info.TypeOf(selector.X)) {
		return selector.X
	}
	return nil
}

// statusTests looks through "and" and "or", but not under a negation.
func (b *body) statusTests(stmt *ast.IfStmt, expr ast.Expr) []statusTest {
	e, ok := ast.Unparen(expr).(*ast.BinaryExpr)
	switch {
	case ok && (e.Op == token.LAND || e.Op == token.LOR):
		return append(b.statusTests(stmt, e.X), b.statusTests(stmt, e.Y)...)
	case !ok || e.Op != token.EQL && e.Op != token.NEQ || b.info.Types[e.X].Value != nil || b.info.Types[e.Y].Value != nil:
		return nil
	}
	conditions := slices.DeleteFunc([]ast.Expr{b.owner(e.X, "Status"), b.owner(e.Y, "Status")}, func(e ast.Expr) bool { return e == nil })
	if len(conditions) == 0 {
		return nil
	}
	return []statusTest{{stmt, e, conditions}}
}

func (b *body) decidesTime(test statusTest) bool {
	var differs, same ast.Stmt = test.stmt.Body, test.stmt.Else
	if test.comparison.Op == token.EQL {
		differs, same = same, differs
	}
	assignsTime := func(branch ast.Stmt, from func(ast.Expr) bool) bool {
		return branch != nil && has(branch, func(stmt *ast.AssignStmt) bool {
			return len(stmt.Lhs) == 1 && b.owner(stmt.Lhs[0], "LastTransitionTime") != nil && from(stmt.Rhs[0])
		})
	}
	return assignsTime(differs, b.isClock) || assignsTime(same, func(e ast.Expr) bool { return b.owner(e, "LastTransitionTime") != nil })
}

// isOverruled reports whether a later statement of the test's own block assigns the time anyway.
func (b *body) isOverruled(test statusTest) bool {
	assignsTime := func(stmt ast.Stmt) bool {
		assignment, ok := stmt.(*ast.AssignStmt)
		return ok && stmt.Pos() > test.stmt.Pos() && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
			return b.isTested(b.owner(target, "LastTransitionTime"), test)
		})
	}
	return has(b.block, func(block *ast.BlockStmt) bool {
		return slices.Contains(block.List, ast.Stmt(test.stmt)) && slices.ContainsFunc(block.List, assignsTime)
	})
}

func (b *body) isTested(condition ast.Expr, test statusTest) bool {
	return condition != nil && slices.ContainsFunc(test.conditions, func(c ast.Expr) bool { return b.place(c) == b.place(condition) })
}

func (b *body) isClock(expr ast.Expr) bool {
	return has(expr, func(e ast.Expr) bool {
		if id, ok := e.(*ast.Ident); ok {
			definition := b.definition(b.place(id).root, id.Pos())
			return definition != nil && b.isClock(definition)
		}
		return nameOf(e) == "Now"
	})
}

// newMessage returns what to compare the first condition's Message with, or "".
func (b *body) newMessage(test statusTest) (message string) {
	if len(test.conditions) == 2 {
		message = types.ExprString(test.conditions[1]) + ".Message"
	}
	for stmt := range own[*ast.AssignStmt](b.block) {
		for i, target := range stmt.Lhs {
			if !b.isTested(b.owner(target, "Message"), test) {
				continue
			}
			if stmt.Pos() < test.comparison.Pos() {
				return ""
			}
			if message == "" && i < len(stmt.Rhs) && b.place(stmt.Rhs[i]).root != nil {
				message = types.ExprString(stmt.Rhs[i])
			}
		}
	}
	return message
}
