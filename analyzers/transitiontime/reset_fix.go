package transitiontime

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// A fixer fixes the assignment at which a time is reset.
type fixer struct {
	*edit.File
	pass   *check.Pass
	info   *types.Info
	assign *ast.AssignStmt
	// around holds the nodes around the assignment, the innermost first.
	around []ast.Node
}

// keepTime returns a fix for the inline shapes of a reset, or nil.
func keepTime(pass *check.Pass, f *check.Fault) *rule.Fix {
	if f.Cause != "" && f.Cause != passedTime {
		return nil
	}
	path := check.Syntax(pass, f.At)
	assign, ok := check.Construct(path).(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 || !edit.IsPlain(assign.Lhs[0]) {
		return nil
	}
	x := &fixer{edit.Open(pass.Pass, assign.Pos()), pass, pass.TypesInfo, assign, path[slices.Index(path, ast.Node(assign))+1:]}
	if x.File == nil || !x.StandsAlone(assign) {
		return nil
	}
	for _, shape := range []func() []analysis.TextEdit{x.carryOver, x.guardStamp, x.narrowTest} {
		if edits := shape(); edits != nil {
			return edit.Fix(pass.Pass, "Keep the old time unless Status changes", true, edits...)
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
	shape := x.pass.Known().Of(x.info.TypeOf(selector.X))
	if shape == nil {
		return model.Other, nil
	}
	return shape.RoleOf(x.info.Selections[selector].Obj()), selector.X
}

// zeroTest returns a test of whether a time is unset, or of the opposite, or "". Every fix makes one, since
// the condition that it finds may be a placeholder, from anywhere, that counts on the stamp for its first time.
func (x *fixer) zeroTest(time string, zero bool) string {
	not, op := "!", " != "
	if zero {
		not, op = "", " == "
	}
	switch t := edit.TypeAt(x.pass.Pass, x.assign.Pos(), time); {
	case t == nil:
	case model.IsPointer(t) && model.QualifiedName(model.Deref(t)) != model.Metav1Path+".Time":
		return time + op + "nil"
	case model.IsString(t):
		return time + op + `""`
	default:
		for _, test := range []string{".IsZero()", ".Inner.IsZero()"} {
			if edit.TypeAt(x.pass.Pass, x.assign.Pos(), time+test) != nil {
				return not + time + test
			}
		}
	}
	return ""
}

// carryOver fixes "list[i] = c" by first giving c the old time.
func (x *fixer) carryOver() []analysis.TextEdit {
	shape, value := x.pass.Known().Of(x.info.TypeOf(x.assign.Lhs[0])), x.assign.Rhs[0]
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
	old, status, time := x.selectable(x.assign.Lhs[0]), shape.Field(model.Status).Var.Name(), shape.Field(model.Time).Var.Name()
	isSet := x.zeroTest(old+"."+time, false)
	if isSet == "" || !x.isStored(x.assign.Lhs[0]) || x.restates(nil) || !x.servesOneObject(name) || !x.looksUp() {
		return nil
	}
	change, _ := x.InsertBefore(x.assign,
		fmt.Sprintf("if %s.%s == %s.%[2]s && %[4]s {", old, status, name.Name, isSet),
		fmt.Sprintf("\t%s.%s = %s.%[2]s", name.Name, time, old),
		"}")
	return []analysis.TextEdit{change}
}

// selectable returns a plain expression for a struct, or a pointer to one, so that a selector may follow it.
func (x *fixer) selectable(expr ast.Expr) string {
	star, ok := expr.(*ast.StarExpr)
	if !ok {
		return x.Text(expr)
	}
	// A selector follows one pointer by itself.
	if _, twice := star.X.(*ast.StarExpr); twice || model.IsPointer(x.info.TypeOf(expr)) {
		return "(" + x.Text(expr) + ")"
	}
	return x.Text(star.X)
}

// guardStamp fixes a stamp that stands beside "old.Status = status" by putting it under a test of that, before it.
func (x *fixer) guardStamp() []analysis.TextEdit {
	role, owner := x.roleOf(x.assign.Lhs[0])
	unset := x.zeroTest(x.Text(x.assign.Lhs[0]), true)
	block, ok := x.around[0].(*ast.BlockStmt)
	if role != model.Time || !ok || !x.isStored(owner) || unset == "" {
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
			x.restates(stmt.(*ast.AssignStmt)) || x.mentions(status, owner) || x.mentions(x.assign.Rhs[0], owner) && i < stamp {
			return nil
		}
		lines := []string{fmt.Sprintf("if %s != %s || %s {", x.Text(field), x.Text(status), unset)}
		from, to := x.Extent(x.assign)
		for line := range strings.Lines(x.Between(from, to)) {
			lines = append(lines, "\t"+strings.TrimSpace(line))
		}
		guard, ok := x.InsertBefore(block.List[first], append(lines, "}")...)
		if !ok {
			return nil
		}
		removal := analysis.TextEdit{Pos: from, End: to}
		if guard.Pos == removal.Pos {
			removal.NewText = guard.NewText
			return []analysis.TextEdit{removal}
		}
		return []analysis.TextEdit{guard, removal}
	}
	return nil
}

// isStored reports whether a condition is an element or is reached through a pointer, not a new value being filled in.
func (x *fixer) isStored(condition ast.Expr) bool {
	switch condition.(type) {
	case *ast.IndexExpr, *ast.StarExpr:
		return true
	}
	return model.IsPointer(x.info.TypeOf(condition))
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
	return edit.Contains(expr, func(part ast.Expr) bool { return x.Text(part) == x.Text(owner) })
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
	// kept is the time that stands when there is no stamp.
	join, compare, kept := token.LOR, token.NEQ, x.assign.Lhs[0]
	if x.around[0] == test.Else {
		join, compare, kept = token.LAND, token.EQL, test.Body.List[0].(*ast.AssignStmt).Rhs[0]
	} else if other, ok := test.Else.(*ast.BlockStmt); ok {
		kept = other.List[0].(*ast.AssignStmt).Rhs[0]
	}
	role, old := x.roleOf(kept)
	unset := x.zeroTest(x.Text(kept), join == token.LOR)
	if role != model.Time || !edit.IsPlain(kept) || unset == "" || test.Else == nil && !x.isStored(old) {
		return nil
	}
	terms := operands(test.Cond, join)
	var edits []analysis.TextEdit
	hasStatus, staying := false, 0
	for i, term := range terms {
		role := x.compared(term, compare)
		hasStatus = hasStatus || role == model.Status
		switch {
		case role != model.Reason && role != model.Message && role != model.Generation:
			staying++
		case !x.removable(term, test.Cond):
			return nil
		case staying == 0 && i+1 < len(terms):
			edits = append(edits, analysis.TextEdit{Pos: term.Pos(), End: terms[i+1].Pos()})
		case staying > 0:
			edits = append(edits, analysis.TextEdit{Pos: terms[i-1].End(), End: term.End()})
		}
	}
	// A term that is not understood may be the wide one.
	if !hasStatus || slices.ContainsFunc(terms, func(term ast.Expr) bool { return x.isOpaque(term, compare) }) || len(edits) == 0 {
		return nil
	}
	// Two edits may not meet at one point.
	if last := &edits[len(edits)-1]; last.End != test.Cond.End() {
		edits = append(edits, analysis.TextEdit{Pos: test.Cond.End(), End: test.Cond.End()})
	}
	edits[len(edits)-1].NewText = fmt.Appendf(nil, " %s %s", join, unset)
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
	mayHaveEffect := func(call *ast.CallExpr) bool { return !x.info.Types[call.Fun].IsType() && len(call.Args) > 0 }
	return !edit.Contains(term, mayHaveEffect) && !edit.Contains(term, func(name *ast.Ident) bool {
		_, imported := x.info.Uses[name].(*types.PkgName)
		v, ok := x.info.Uses[name].(*types.Var)
		return imported || ok && v.Kind() == types.LocalVar && !x.usedBeside(v, term, test)
	})
}

func (x *fixer) usedBeside(v *types.Var, term, test ast.Expr) bool {
	return edit.Contains(x.function(), func(selector *ast.SelectorExpr) bool {
		role, _ := x.roleOf(selector)
		name, ok := selector.X.(*ast.Ident)
		return ok && x.info.Uses[name] == v && !holds(term, name) && (role == model.Status || !holds(test, name))
	})
}
