package inplacecond

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// A rangeLoop is "for _, c := range list".
type rangeLoop struct {
	*fixer
	*ast.RangeStmt
	variable *types.Var
}

// writeToElement fixes a write to a range variable by making that a pointer to the element.
func writeToElement(pass *check.Pass, f *check.Fault) *rule.Fix {
	x := newFixer(pass, f)
	if x == nil || f.Cause != rangeCopy {
		return nil
	}
	for _, node := range x.around {
		if loop, ok := node.(*ast.RangeStmt); ok && loop.Tok == token.DEFINE && loop.Value != nil && x.Text(loop.Value) == f.Subject {
			return (&rangeLoop{x, loop, edit.Root(pass.TypesInfo, loop.Value)}).fix()
		}
	}
	return nil
}

func (l *rangeLoop) fix() *rule.Fix {
	info, name := l.pass.TypesInfo, l.variable.Name()
	_, isSlice := info.TypeOf(l.X).Underlying().(*types.Slice)
	onlySelected := l.uses(l.variable, func(path []ast.Node) bool {
		_, ok := path[1].(*ast.SelectorExpr)
		return ok
	})
	hidesName := info.Scopes[l.Body].Lookup(name) != nil || mentions(l.X, l.Text(l.Key)) || mentions(l.X, name)
	if !isSlice || !edit.IsPlain(l.X) || !onlySelected || hidesName {
		return nil
	}
	if l.mayChangeList(l.Body, map[*types.Func]bool{}) || l.mayBeCached() || !l.writesSoundly() {
		return nil
	}
	index := l.Text(l.Key)
	for _, free := range []string{"i", "j", "k", "index"} {
		if index == "_" && !mentions(l.RangeStmt, free) {
			index = free
		}
	}
	list := l.Text(l.X)
	if _, ok := l.X.(*ast.StarExpr); ok {
		list = "(" + list + ")"
	}
	pointer, ok := l.InsertBefore(l.Body.List[0], fmt.Sprintf("%s := &%s[%s]", name, list, index))
	if !ok || index == "_" {
		return nil
	}
	head := analysis.TextEdit{Pos: l.Key.Pos(), End: l.Value.End(), NewText: []byte(index)}
	return edit.Fix(l.pass.Pass, "Write to the element", true, head, pointer)
}

// mayBeCached reports whether the list may come out of an informer's cache, where the write would do harm.
// A handler gets its object by a type assertion, and a function of the user's may call a lister.
func (l *rangeLoop) mayBeCached() bool {
	info := l.pass.TypesInfo
	_, through := l.pass.Sources().Origins(info, l.X)
	return slices.ContainsFunc(through, func(expr ast.Expr) bool {
		call, ok := expr.(*ast.CallExpr)
		if !ok {
			return true
		}
		callee, ok := typeutil.Callee(info, call).(*types.Func)
		if !ok {
			return !info.Types[call.Fun].IsType() && !info.Types[call.Fun].IsBuiltin()
		}
		var recv types.Type
		if callee.Signature().Recv() != nil {
			recv = info.TypeOf(edit.Operands(info, call)[0])
		}
		does := l.pass.Known().BehaviourOf(callee, recv)
		return does == model.ReadsCache || does == model.UnknownBehaviour && !model.IsLibrary(model.PackagePath(callee)) && l.leadsToList(info.TypeOf(call))
	})
}

var word = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)

// writesSoundly reports whether the writes, once they reach the list, break no other rule: Status and
// the time change together under a test of Status, the Type stays, and a Reason is one that the server takes.
func (l *rangeLoop) writesSoundly() bool {
	info, shape := l.pass.TypesInfo, l.pass.Known().Of(l.variable.Type())
	if shape == nil {
		return true
	}
	written := map[model.Role]bool{}
	sound := l.uses(l.variable, func(path []ast.Node) bool {
		field := path[1].(*ast.SelectorExpr)
		if method, ok := info.Uses[field.Sel].(*types.Func); ok {
			// What a method writes is not known here.
			return !model.IsPointer(method.Signature().Recv().Type()) || edit.IsDeepCopy(&ast.CallExpr{Fun: field})
		}
		assign, ok := path[2].(*ast.AssignStmt)
		if !ok || !slices.Contains(assign.Lhs, ast.Expr(field)) {
			return true
		}
		role := shape.RoleOf(info.Uses[field.Sel])
		written[role] = true
		value := assign.Rhs[min(slices.Index(assign.Lhs, ast.Expr(field)), len(assign.Rhs)-1)]
		if role == model.Time {
			return slices.ContainsFunc(path, func(node ast.Node) bool {
				test, ok := node.(*ast.IfStmt)
				return ok && l.testsOnlyStatus(shape, test.Cond)
			})
		}
		if !shape.Standard() || role != model.Status && role != model.Reason {
			return true
		}
		text := info.Types[value].Value
		switch {
		case text == nil:
			return edit.IsPlain(value)
		case role == model.Status:
			return slices.Contains([]string{"True", "False", "Unknown"}, constant.StringVal(text))
		}
		return word.MatchString(constant.StringVal(text))
	})
	return sound && !written[model.Type] && (shape.Field(model.Time) == nil || written[model.Status] == written[model.Time])
}

// testsOnlyStatus reports whether a test reads the element's Status, and of its other fields at most the Type.
func (l *rangeLoop) testsOnlyStatus(shape *model.Shape, test ast.Expr) bool {
	read := map[model.Role]bool{}
	for node := range ast.Preorder(test) {
		if field, ok := node.(*ast.SelectorExpr); ok && edit.Root(l.pass.TypesInfo, field) == l.variable {
			read[shape.RoleOf(l.pass.TypesInfo.Uses[field.Sel])] = true
		}
	}
	delete(read, model.Type)
	return len(read) == 1 && read[model.Status]
}

func mentions(node ast.Node, name string) bool {
	return edit.Contains(node, func(ident *ast.Ident) bool { return ident.Name == name })
}
