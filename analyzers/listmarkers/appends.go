package listmarkers

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// An appendFinder finds where a package adds to lists of conditions. It reads syntax, since
// the answer must hold with every code rule off, and a doubt costs no more than a fix.
type appendFinder struct {
	*types.Info
	fset    *token.FileSet
	known   *model.Config
	sources func() edit.Sources
}

// maxAppends bounds the appends of one function that are examined, since each takes a walk through it. The rest may repeat a type.
const maxAppends = 32

func findAppends(pass *analysis.Pass, known *model.Config) (appends []rule.Append) {
	a := &appendFinder{pass.TypesInfo, pass.Fset, known, sync.OnceValue(func() edit.Sources { return edit.SourcesIn(pass.TypesInfo, pass.Files...) })}
	for _, file := range pass.Files {
		if rule.IsGenerated(file) || strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go") {
			continue
		}
		for _, decl := range file.Decls {
			count := 0
			for node := range ast.Preorder(decl) {
				call, ok := node.(*ast.CallExpr)
				if !ok || len(call.Args) < 2 || !a.joins(call) {
					continue
				}
				found := []rule.Append{{List: a.anyList(call), Risk: rule.MayRepeat}}
				if count++; count <= maxAppends {
					found = a.appendsAt(call, decl)
				}
				for _, one := range found {
					one.At = rule.Position(pass.Fset, file, call.Pos())
					appends = append(appends, one)
				}
			}
		}
	}
	return appends
}

func (a *appendFinder) isList(expr ast.Expr) bool {
	t := a.TypeOf(expr)
	return t != nil && a.known.ListOf(model.Deref(t)) != nil
}

func (a *appendFinder) anyList(like ast.Expr) rule.ListID {
	return rule.ElementID(a.known.ListOf(a.TypeOf(like)).Struct)
}

// joins reports whether a call makes one list of its arguments.
func (a *appendFinder) joins(call *ast.CallExpr) bool {
	switch callee := typeutil.Callee(a.Info, call).(type) {
	case *types.Builtin:
		return callee.Name() == "append" && a.isList(call)
	case *types.Func:
		return (callee.Name() == "Insert" || callee.Name() == "Concat") && model.PackagePath(callee) == "slices" && a.isList(call)
	}
	return false
}

func (a *appendFinder) appendsAt(call *ast.CallExpr, function ast.Node) (appends []rule.Append) {
	// A copy joins one list to an empty one, and a removal two parts of one.
	parts := slices.DeleteFunc(slices.Clone(call.Args), a.isEmpty)
	if len(parts) < 2 || !slices.ContainsFunc(parts, func(part ast.Expr) bool { _, cut := part.(*ast.SliceExpr); return !cut }) {
		return nil
	}
	looked, looped := a.looksFirst(call, function)
	add := func(list rule.ListID, risk rule.Risk) {
		if looked {
			risk = rule.LooksFirst
		}
		appends = append(appends, rule.Append{List: list, Risk: risk})
	}
	grown := call.Args[max(0, slices.IndexFunc(call.Args, func(arg ast.Expr) bool { _, literal := arg.(*ast.CompositeLit); return !literal }))]
	fields, unknown := a.fieldsBehind(grown)
	for _, field := range fields {
		if !a.startsEmpty(grown, function) {
			add(rule.FieldID(a.fset, field), rule.Repeats)
		} else if looped {
			add(rule.FieldID(a.fset, field), rule.MayRepeat)
		}
	}
	if unknown || looped && fields == nil {
		add(a.anyList(call), rule.MayRepeat)
	}
	return appends
}

// isEmpty matches nil, a conversion of it, a literal without elements, make with no length, and list[:0].
func (a *appendFinder) isEmpty(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) == 0 && a.isList(expr)
	case *ast.SliceExpr:
		return expr.High != nil && types.ExprString(expr.High) == "0"
	case *ast.CallExpr:
		if types.ExprString(expr.Fun) == "make" {
			// One with a length is there to be filled by copy.
			return len(expr.Args) > 1 && types.ExprString(expr.Args[1]) == "0"
		}
		return a.Types[expr.Fun].IsType() && a.isEmpty(expr.Args[0])
	}
	return a.Types[expr].IsNil()
}

// fieldsBehind returns the fields whose list an expression may be, and whether it may be a list from elsewhere.
func (a *appendFinder) fieldsBehind(list ast.Expr) (fields []*types.Var, unknown bool) {
	seen := map[*types.Var]bool{}
	for queue := []ast.Expr{list}; len(queue) > 0; queue = queue[1:] {
		if !a.isList(queue[0]) || a.isEmpty(queue[0]) {
			continue
		}
		switch expr := queue[0].(type) {
		case *ast.SelectorExpr:
			if field, ok := a.Uses[expr.Sel].(*types.Var); ok {
				fields = append(fields, field.Origin())
			}
		case *ast.Ident:
			if v := edit.Root(a.Info, expr); v != nil && !seen[v] {
				given := v.Kind() == types.ParamVar || v.Kind() == types.RecvVar
				called := slices.ContainsFunc(a.sources()[v], func(source ast.Expr) bool { return !v.Parent().Contains(source.Pos()) })
				seen[v], queue, unknown = true, append(queue, a.sources()[v]...), unknown || given && !called
			}
		case *ast.CallExpr:
			operands := edit.Operands(a.Info, expr)
			if len(operands) == 1 && !a.isList(operands[0]) {
				// A getter.
				held := slices.Collect(a.known.Lists(a.TypeOf(operands[0])))
				if unknown = unknown || len(held) != 1; len(held) == 1 {
					fields = append(fields, held[0].Origin())
				}
			} else if len(operands) > 0 {
				queue = append(queue, operands[0])
			}
		case *ast.CompositeLit:
		default:
			queue = append(queue, edit.Operand(expr))
		}
	}
	return fields, unknown
}

// atom returns a name or a literal as it is written, and "" for any other expression.
func atom(expr ast.Expr) string {
	switch expr.(type) {
	case *ast.Ident, *ast.BasicLit:
		return types.ExprString(expr)
	}
	return ""
}

// added returns the conditions, and the strings that may be their Type, that a call adds to a list, as they are written.
func (a *appendFinder) added(call *ast.CallExpr) map[string]bool {
	names := map[string]bool{}
	for queue := slices.Clone(call.Args); len(queue) > 0; queue = queue[1:] {
		for node := range ast.Preorder(queue[0]) {
			expr, _ := node.(ast.Expr)
			value, text := a.Types[expr], atom(expr)
			if text != "" && value.IsValue() && !names[text] && (model.IsString(value.Type) || a.known.Of(value.Type) != nil) {
				names[text], queue = true, append(queue, a.sources()[edit.Root(a.Info, expr)]...)
			}
		}
	}
	return names
}

// looksFirst reports whether a function, before a call, searches a list for what the call adds, or makes the call for each condition of one.
func (a *appendFinder) looksFirst(call *ast.CallExpr, function ast.Node) (looked, looped bool) {
	added := a.added(call)
	isAdded := func(expr ast.Expr) bool { return added[atom(expr)] }
	isType := func(field *ast.SelectorExpr) bool {
		if a.Selections[field] == nil {
			return false
		}
		shape := a.known.Of(a.TypeOf(field.X))
		return shape != nil && shape.RoleOf(a.Uses[field.Sel]) == model.Type
	}
	// A loop that takes no notice of the Type, such as one that retires all earlier entries, is no search.
	visit := func(body *ast.BlockStmt, head ...ast.Node) {
		around := body.Pos() < call.Pos() && call.Pos() < body.End()
		overList := slices.ContainsFunc(head, func(part ast.Node) bool { return edit.Contains(part, a.isList) })
		looped, looked = looped || around, looked || overList && (around || edit.Contains(body, isType) && edit.Contains(body, isAdded))
	}
	ast.Inspect(function, func(node ast.Node) bool {
		if node == nil || node.Pos() >= call.End() {
			return false
		}
		switch node := node.(type) {
		case *ast.RangeStmt:
			visit(node.Body, node.X)
		case *ast.ForStmt:
			visit(node.Body, node.Init, node.Cond)
		case *ast.CallExpr:
			looked = looked || a.mayLookUp(node) && edit.Contains(node, isAdded)
		}
		return !looked
	})
	return looked, looped
}

// mayLookUp reports whether a call is given conditions, and answers as a search or a filter does.
func (a *appendFinder) mayLookUp(call *ast.CallExpr) bool {
	operands := edit.Operands(a.Info, call)
	if fun := a.Types[call.Fun]; fun.IsBuiltin() || fun.IsType() || a.joins(call) {
		return false
	}
	answer := a.TypeOf(call)
	if results, ok := answer.(*types.Tuple); ok && results.Len() > 0 {
		answer = results.At(0).Type()
	}
	answers := model.IsBool(answer) || model.IsInteger(answer) || a.known.Of(answer) != nil || a.known.ListOf(answer) != nil
	callee := typeutil.Callee(a.Info, call)
	removes := callee != nil && slices.ContainsFunc([]string{"remove", "delete"}, func(verb string) bool { return strings.HasPrefix(strings.ToLower(callee.Name()), verb) })
	return (answers || removes) && slices.ContainsFunc(operands, func(operand ast.Expr) bool {
		t := a.TypeOf(operand)
		return a.known.Of(t) == nil && (a.known.Holds(t) || types.IsInterface(t) && model.MayBeObject(t))
	})
}

// startsEmpty reports whether the function has emptied a field on its way to it, or has made its holder from nothing and shown it to nobody.
func (a *appendFinder) startsEmpty(field ast.Expr, function ast.Node) bool {
	holder := edit.Root(a.Info, field)
	made := holder != nil && (holder.Kind() == types.LocalVar || holder.Kind() == types.ResultVar)
	isHolder := func(expr ast.Expr) bool { return edit.Root(a.Info, expr) == holder }
	empties := func(stmt ast.Stmt) bool {
		assign, ok := stmt.(*ast.AssignStmt)
		return ok && stmt.End() <= field.Pos() && types.ExprString(assign.Lhs[0]) == types.ExprString(field) && a.isEmpty(assign.Rhs[0])
	}
	for node := range ast.Preorder(function) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			if field.Pos() < node.End() && slices.ContainsFunc(node.List, empties) {
				return true
			}
		case *ast.CallExpr:
			made = made && (node.Pos() > field.Pos() || a.joins(node) || !slices.ContainsFunc(edit.Operands(a.Info, node), isHolder))
		}
	}
	return made && !slices.ContainsFunc(a.sources()[holder], a.bringsConditions)
}

// bringsConditions reports whether a value may hold conditions that come from outside it.
func (a *appendFinder) bringsConditions(value ast.Expr) (brings bool) {
	if call, ok := value.(*ast.CallExpr); ok && a.joins(call) {
		return false
	}
	for node := range ast.Preorder(value) {
		switch node := node.(type) {
		case *ast.CallExpr, *ast.TypeAssertExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.Ident:
			given, known := a.Types[node.(ast.Expr)]
			_, several := given.Type.(*types.Tuple)
			brings = brings || known && given.IsValue() && (several || a.known.Holds(given.Type))
		}
	}
	return brings
}
