package inplacecond

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
)

// mayChangeList reports whether code that the loop runs may change the list other than through the loop's variable.
// An index would then not fit, or the pointer would show what the copy did not. Any name may be an alias, so types decide.
func (l *rangeLoop) mayChangeList(code ast.Node, followed map[*types.Func]bool) bool {
	return edit.Contains(code, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.AssignStmt:
			return node.Tok != token.DEFINE && slices.ContainsFunc(node.Lhs, l.mayBeInList)
		case *ast.IncDecStmt:
			return l.mayBeInList(node.X)
		case *ast.RangeStmt:
			_, runsCode := l.pass.TypesInfo.TypeOf(node.X).Underlying().(*types.Signature)
			return runsCode || node.Tok == token.ASSIGN
		case *ast.CallExpr:
			return l.callMayChangeList(node, followed)
		case *ast.UnaryExpr:
			return node.Op == token.ARROW
		case *ast.SendStmt, *ast.GoStmt, *ast.DeferStmt, *ast.FuncLit:
			return true
		}
		return false
	})
}

// mayBeInList reports whether the target of an assignment may be the list, a part of it, or a step on the way to it.
func (l *rangeLoop) mayBeInList(target ast.Expr) bool {
	info := l.pass.TypesInfo
	if name, ok := target.(*ast.Ident); ok {
		// A variable that only holds a reference changes nothing else.
		v := edit.Root(info, name)
		return mentions(l.X, name.Name) || v != nil && !types.IsInterface(v.Type()) && l.leadsToList(v.Type())
	}
	if edit.Root(info, target) == l.variable {
		return false
	}
	// A pointer may be to a field of an element, and the field may be an index on the way.
	_, throughPointer := ast.Unparen(target).(*ast.StarExpr)
	if field, ok := target.(*ast.SelectorExpr); throughPointer || l.leadsToList(info.TypeOf(target)) || ok && mentions(l.X, field.Sel.Name) {
		return true
	}
	for part := target; part != nil; part = edit.Operand(part) {
		if t := info.TypeOf(part); t != nil && types.Identical(model.Deref(t), l.variable.Type()) {
			return true
		}
	}
	return false
}

func (l *rangeLoop) callMayChangeList(call *ast.CallExpr, followed map[*types.Func]bool) bool {
	info := l.pass.TypesInfo
	handsOver := func(operands []ast.Expr) bool {
		return slices.ContainsFunc(operands, func(operand ast.Expr) bool {
			return edit.Root(info, operand) != l.variable && l.leadsToList(info.TypeOf(operand))
		})
	}
	switch callee := typeutil.Callee(info, call).(type) {
	case *types.Builtin:
		return callee.Name() != "len" && callee.Name() != "cap" && handsOver(call.Args)
	case *types.Func:
		if path := model.PackagePath(callee); model.IsLibrary(path) {
			// A library's methods, such as those of a logger or of ObjectMeta, edit no list in their receiver. A lock lets others in.
			return path == "sync" || handsOver(call.Args)
		}
		// The package's own functions are read. What another's do is not known.
		if followed[callee.Origin()] {
			return false
		}
		followed[callee.Origin()] = true
		for _, file := range l.pass.Files {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && info.Defs[fn.Name] == callee.Origin() {
					return l.mayChangeList(fn.Body, followed)
				}
			}
		}
	}
	return !info.Types[call.Fun].IsType()
}

// leadsToList reports whether a value of a type may hold an element of the loop's list, or lead to one.
func (l *rangeLoop) leadsToList(t types.Type) bool {
	seen := map[types.Type]bool{}
	var leads func(t types.Type, inLibrary bool) bool
	leads = func(t types.Type, inLibrary bool) bool {
		name := model.QualifiedName(t)
		if seen[t] || model.IsError(t) || name == "context.Context" {
			return false
		}
		seen[t] = true
		switch under := t.Underlying().(type) {
		case *types.Basic:
			return under.Kind() == types.UnsafePointer
		case *types.Struct:
			return types.Identical(under, l.variable.Type().Underlying()) || slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool {
				return leads(field.Type(), model.IsLibrary(model.PackagePath(field)))
			})
		case *types.Tuple:
			return under.Len() > 0 && leads(under.At(0).Type(), inLibrary)
		case interface{ Elem() types.Type }:
			return leads(under.Elem(), inLibrary)
		}
		// An interface or a function may hold anything, unless it is a library's own.
		return !inLibrary
	}
	return leads(t, false)
}
