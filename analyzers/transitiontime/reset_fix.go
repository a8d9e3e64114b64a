package transitiontime

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// A fixer fixes the assignment at which a time is reset.
type fixer struct {
	*edit.File
	info   *types.Info
	known  *model.Config
	assign *ast.AssignStmt
	// around holds the nodes around the assignment, the innermost first.
	around []ast.Node
}

// keepTime returns a fix for the inline shapes of a reset, or nil.
func keepTime(pass *check.Pass, f *check.Fault) *rule.Fix {
	if f.Cause != "" && f.Cause != passedTime {
		return nil
	}
	path := check.Syntax(pass.Pass, f.At)
	assign, ok := check.Construct(path).(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 || !edit.IsPlain(assign.Lhs[0]) {
		return nil
	}
	x := &fixer{edit.Open(pass.Pass, assign.Pos()), pass.TypesInfo, pass.Known(), assign, path[slices.Index(path, ast.Node(assign))+1:]}
	if x.File == nil || !x.StandsAlone(assign) {
		return nil
	}
	for _, shape := range []func() []analysis.TextEdit{x.carryOver, x.guardStamp, x.narrowTest} {
		if edits := shape(); edits != nil {
			return &rule.Fix{Title: "Keep the old time unless Status changes", Edits: edits, Unsafe: true}
		}
	}
	return nil
}

// roleOf returns the role of the field that an expression selects, and the condition that it is selected from.
func (x *fixer) roleOf(expr ast.Expr) (role model.Role, owner ast.Expr) {
	selector, ok := ast.Unparen(expr).(*ast.SelectorExpr)
	if !ok || x.info.Selections[selector] == nil {
		return model.Other, nil
	}
	shape := x.known.Of(x.info.TypeOf(selector.X))
	if shape == nil {
		return model.Other, nil
	}
	for role := model.Type; role <= model.Generation; role++ {
		if field := shape.Field(role); field != nil && field.Var == x.info.Selections[selector].Obj() {
			return role, selector.X
		}
	}
	return model.Other, selector.X
}

// carryOver fixes "list[i] = c" by first giving c the old time.
func (x *fixer) carryOver() []analysis.TextEdit {
	shape, value := x.known.Of(x.info.TypeOf(x.assign.Lhs[0])), x.assign.Rhs[0]
	if star, ok := value.(*ast.StarExpr); ok {
		value = star.X
	}
	name, ok := value.(*ast.Ident)
	if !ok || shape == nil || shape.Field(model.Time) == nil || model.IsPointer(shape.Field(model.Status).Var.Type()) {
		return nil
	}
	// A map, unlike a slice, may lack the element.
	if index, ok := x.assign.Lhs[0].(*ast.IndexExpr); ok && model.IsPointer(x.info.TypeOf(index)) {
		if _, isMap := x.info.TypeOf(index.X).Underlying().(*types.Map); isMap {
			return nil
		}
	}
	if x.restates(x.assign.Lhs[0], nil) {
		return nil
	}
	old, status, time := x.Selectable(x.assign.Lhs[0]), shape.Field(model.Status).Var.Name(), shape.Field(model.Time).Var.Name()
	change, _ := x.InsertBefore(x.assign,
		fmt.Sprintf("if %s.%s == %s.%[2]s {", old, status, name.Name),
		fmt.Sprintf("\t%s.%s = %s.%[2]s", name.Name, time, old),
		"}")
	return []analysis.TextEdit{change}
}

// guardStamp fixes a stamp that stands beside "old.Status = status" by putting it under a test of that, before it.
func (x *fixer) guardStamp() []analysis.TextEdit {
	role, owner := x.roleOf(x.assign.Lhs[0])
	block, ok := x.around[0].(*ast.BlockStmt)
	if role != model.Time || !ok || !x.isStored(owner) {
		return nil
	}
	stamp := slices.Index(block.List, ast.Stmt(x.assign))
	for i, stmt := range block.List {
		field, status := x.statusAssignment(stmt, owner)
		if field == nil {
			continue
		}
		// Only assignments to the same condition may be passed over: they declare nothing, and leave no block.
		first, last := min(i, stamp), max(i, stamp)
		if slices.ContainsFunc(block.List[first:last], func(between ast.Stmt) bool { return !x.assignsOnlyTo(between, owner) }) ||
			x.restates(owner, status) || x.mentions(status, owner) || x.mentions(x.assign.Rhs[0], owner) && i < stamp {
			return nil
		}
		lines := []string{fmt.Sprintf("if %s != %s {", x.Text(field), x.Text(status))}
		for _, line := range x.Lines(x.assign) {
			lines = append(lines, "\t"+line)
		}
		guard, ok := x.InsertBefore(block.List[first], append(lines, "}")...)
		if !ok {
			return nil
		}
		removal := x.DeleteLines(x.assign)
		if guard.Pos == removal.Pos {
			removal.NewText = guard.NewText
			return []analysis.TextEdit{removal}
		}
		return []analysis.TextEdit{guard, removal}
	}
	return nil
}

// restates reports whether the assignment's block, or what follows it, gives a condition
// another Status than the one that the fix would test. With none to test, any in the block counts.
func (x *fixer) restates(condition, tested ast.Expr) bool {
	for node := range ast.Preorder(x.around[len(x.around)-2]) {
		other, ok := node.(*ast.AssignStmt)
		if !ok || other == x.assign || other.Pos() < x.around[0].Pos() || tested == nil && other.Pos() >= x.around[0].End() {
			continue
		}
		for i, target := range other.Lhs {
			if role, of := x.roleOf(target); role == model.Status && x.Selectable(of) == x.Selectable(condition) &&
				(tested == nil || len(other.Rhs) <= i || x.Text(other.Rhs[i]) != x.Text(tested)) {
				return true
			}
		}
	}
	return false
}

// isStored reports whether a condition is an element or is reached through a pointer, not a new value being filled in.
func (x *fixer) isStored(condition ast.Expr) bool {
	_, element := condition.(*ast.IndexExpr)
	return element || model.IsPointer(x.info.TypeOf(condition))
}

func (x *fixer) statusAssignment(stmt ast.Stmt, owner ast.Expr) (field, value ast.Expr) {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != len(assign.Rhs) {
		return nil, nil
	}
	for i, target := range assign.Lhs {
		if role, of := x.roleOf(target); role == model.Status && x.Text(of) == x.Text(owner) && edit.IsPlain(assign.Rhs[i]) && !model.IsPointer(x.info.TypeOf(target)) {
			return target, assign.Rhs[i]
		}
	}
	return nil, nil
}

func (x *fixer) assignsOnlyTo(stmt ast.Stmt, owner ast.Expr) bool {
	assign, ok := stmt.(*ast.AssignStmt)
	return ok && !slices.ContainsFunc(assign.Lhs, func(target ast.Expr) bool {
		_, of := x.roleOf(target)
		return of == nil || x.Text(of) != x.Text(owner)
	})
}

func (x *fixer) mentions(expr, owner ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		if part, ok := node.(ast.Expr); ok && x.Text(part) == x.Text(owner) {
			return true
		}
	}
	return false
}

// narrowTest fixes an if statement that decides nothing but the time, by dropping its tests of other fields than Status.
func (x *fixer) narrowTest() []analysis.TextEdit {
	if len(x.around) < 2 {
		return nil
	}
	test, ok := x.around[1].(*ast.IfStmt)
	if !ok || !x.onlySetsTime(test.Body) || test.Else != nil && !x.onlySetsTime(test.Else) {
		return nil
	}
	join, compare := token.LOR, token.NEQ
	if x.around[0] == test.Else {
		join, compare = token.LAND, token.EQL
	}
	terms := operands(test.Cond, join)
	var edits []analysis.TextEdit
	hasStatus, kept := false, 0
	for i, term := range terms {
		role := x.compared(term, compare)
		hasStatus = hasStatus || role == model.Status
		switch {
		case role != model.Reason && role != model.Message && role != model.Generation:
			kept++
		case !x.removable(term, test.Cond):
			return nil
		case kept == 0 && i+1 < len(terms):
			edits = append(edits, analysis.TextEdit{Pos: term.Pos(), End: terms[i+1].Pos()})
		case kept > 0:
			edits = append(edits, analysis.TextEdit{Pos: terms[i-1].End(), End: term.End()})
		}
	}
	// A term that is not understood may be the wide one.
	if !hasStatus || slices.ContainsFunc(terms, func(term ast.Expr) bool { return x.isOpaque(term, compare) }) || x.holdsComment(test.Cond) {
		return nil
	}
	return edits
}

func (x *fixer) onlySetsTime(stmt ast.Stmt) bool {
	block, ok := stmt.(*ast.BlockStmt)
	if !ok || len(block.List) != 1 {
		return false
	}
	assign, ok := block.List[0].(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 1 {
		return false
	}
	role, _ := x.roleOf(assign.Lhs[0])
	return role == model.Time
}

func operands(expr ast.Expr, join token.Token) []ast.Expr {
	if binary, ok := expr.(*ast.BinaryExpr); ok && binary.Op == join {
		return append(operands(binary.X, join), operands(binary.Y, join)...)
	}
	return []ast.Expr{expr}
}

func (x *fixer) compared(term ast.Expr, op token.Token) model.Role {
	binary, ok := ast.Unparen(term).(*ast.BinaryExpr)
	if !ok || binary.Op != op {
		return model.Other
	}
	left, _ := x.roleOf(binary.X)
	right, _ := x.roleOf(binary.Y)
	return max(left, right)
}

func (x *fixer) isOpaque(term ast.Expr, op token.Token) bool {
	binary, ok := ast.Unparen(term).(*ast.BinaryExpr)
	return x.compared(term, op) == model.Other && (!ok || !x.info.Types[binary.Y].IsNil())
}

// removable reports whether every local variable in a term is read outside the test too, so that the code still compiles.
func (x *fixer) removable(term, test ast.Expr) bool {
	for node := range ast.Preorder(term) {
		name, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		if _, imported := x.info.Uses[name].(*types.PkgName); imported {
			return false
		}
		if v, ok := x.info.Uses[name].(*types.Var); ok && v.Kind() == types.LocalVar && !x.usedBeside(v, term, test) {
			return false
		}
	}
	return true
}

func (x *fixer) usedBeside(v *types.Var, term, test ast.Expr) bool {
	for node := range ast.Preorder(x.around[len(x.around)-2]) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok || term.Pos() <= node.Pos() && node.Pos() < term.End() {
			continue
		}
		role, _ := x.roleOf(selector)
		name, ok := selector.X.(*ast.Ident)
		if ok && x.info.Uses[name] == v && (role == model.Status || node.Pos() < test.Pos() || node.Pos() >= test.End()) {
			return true
		}
	}
	return false
}

func (x *fixer) holdsComment(node ast.Node) bool {
	return slices.ContainsFunc(x.around[len(x.around)-1].(*ast.File).Comments, func(group *ast.CommentGroup) bool {
		return node.Pos() <= group.Pos() && group.Pos() < node.End()
	})
}
