package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
)

func (l *lowerer) isLibrary(obj types.Object) bool {
	return obj.Pkg() != l.unit.types && model.IsLibrary(model.PackagePath(obj))
}

// behaviourOf returns what a function is known to do, and whether that stands in for its body.
func (l *lowerer) behaviourOf(fn *types.Func) (b model.Behaviour, bodiless bool) {
	b, ok := l.behaviours[fn]
	if !ok {
		b = l.known.BehaviourOf(fn, nil)
		l.behaviours[fn] = b
	}
	switch b {
	case model.DeepCopies, model.DescribesError, model.TestsDeletion, model.ReflectsStatus, model.ReflectsReason, model.ReflectsRead, model.ReflectsOther:
		return b, true
	}
	return b, l.isLibrary(fn) && fn.Name() != "String"
}

func isWord(v constant.Value) bool {
	return v != nil && v.Kind() == constant.String && !strings.Contains(constant.StringVal(v), " ")
}

func (l *lowerer) call(e *ast.CallExpr) *node {
	tv := l.info.Types[e.Fun]
	switch {
	case tv.Type == nil:
		return nil
	case tv.IsType() && len(e.Args) == 1:
		return l.typed(opConvert, e.Pos(), tv.Type, l.expr(e.Args[0]))
	case tv.IsBuiltin():
		return l.builtin(e)
	}
	sig, ok := tv.Type.Underlying().(*types.Signature)
	if !ok {
		return l.opaque(e.Pos(), l.info.TypeOf(e), e.Args...)
	}
	if fn, ok := typeutil.Callee(l.info, e).(*types.Func); ok {
		if fn.Name() == "GetDeletionTimestamp" {
			return l.deletion(e.Pos(), l.info.TypeOf(e))
		}
		if b, bodiless := l.behaviourOf(fn); bodiless {
			return l.knownCall(b, fn, e)
		}
	}
	n := l.typed(opCall, e.Pos(), sig, l.exprs([]*node{l.expr(e.Fun)}, e.Args)...)
	if e.Ellipsis.IsValid() {
		n.slot = 1
	} else if sig.Variadic() && len(n.kids) > sig.Params().Len() {
		markListed(n.kids[sig.Params().Len():]...)
	}
	if sel, ok := e.Fun.(*ast.SelectorExpr); ok && sel.Sel.Name == model.RemovalRegistrar {
		for _, handler := range n.kids[1:] {
			if handler.is(opFunc) {
				l.unit.finalizers = append(l.unit.finalizers, handler.obj)
			}
		}
	}
	return n
}

// knownCall lowers a call of a function whose body is not followed.
func (l *lowerer) knownCall(b model.Behaviour, fn *types.Func, e *ast.CallExpr) *node {
	operands, result := edit.Operands(l.info, e), l.info.TypeOf(e)
	modelled := false
	switch b {
	case model.SetsCondition, model.RemovesCondition, model.FindsCondition, model.TestsCondition, model.ReflectsStatus, model.ReflectsReason, model.ReflectsRead:
		modelled, l.decl.seed = true, true
	case model.KeepsValue, model.KeepsElements, model.PointsTo, model.DeepCopies, model.Reflects, model.FirstNonZero, model.TestsError, model.UnwrapsAs,
		model.Searches, model.Filters, model.DeletesElement, model.Concatenates, model.ListsValues:
		modelled = true
	case model.Configures:
		modelled = l.isConditional(result)
		l.decl.seed = l.decl.seed || modelled
	case model.SavesStatus:
		modelled = strings.HasPrefix(fn.Name(), "Apply") || len(e.Args) > 2 && strings.Contains(types.ExprString(e.Args[2]), "Apply")
		l.decl.seed = l.decl.seed || modelled
	case model.Formats:
		modelled = fn.Name() == "Sprintf" && isWord(l.info.Types[e.Args[0]].Value)
	case model.MakesError, model.WrapsError, model.JoinsErrors:
		return l.errorCall(b, e)
	case model.DescribesError:
		return l.numbered(opModel, e.Pos(), int(b), l.opaque(e.Pos(), nil, operands...))
	case model.TestsDeletion:
		return l.deletion(e.Pos(), result)
	case model.TestsZero:
		return l.node(opEqual, e.Pos(), l.expr(operands[0]), l.node(opZero, e.Pos()))
	case model.TestsFolded:
		return l.node(opEqual, e.Pos(), l.expr(operands[0]), l.expr(operands[len(operands)-1]))
	case model.Sorts, model.SortsCopy:
		operands = operands[:1] // Putting one type first is no read of it.
	case model.ReflectsOther:
		operands = e.Args
	case model.SetsByName:
		l.decl.setsByName = true
	case model.Logs:
		// What is only logged does not count as a mention.
		operands = slices.DeleteFunc(slices.Clone(operands), func(operand ast.Expr) bool { return l.info.Types[operand].Value != nil })
	}
	if !modelled {
		return l.opaque(e.Pos(), result, operands...)
	}
	n := l.numbered(opModel, e.Pos(), int(b), l.exprs(nil, operands)...)
	if n.typ, n.obj = result, fn; b == model.SetsCondition || b == model.RemovesCondition {
		l.written(n.kids[0], e)
	}
	return n
}

// errorCall keeps the operands that are errors. A first one stands for the effects of the others.
func (l *lowerer) errorCall(b model.Behaviour, e *ast.CallExpr) *node {
	var errors, others []ast.Expr
	for _, arg := range e.Args {
		if tv := l.info.Types[arg]; tv.Value == nil && tv.Type != nil && holdsErrors(tv.Type) {
			errors = append(errors, arg)
		} else if tv.Value == nil {
			others = append(others, arg)
		}
	}
	return l.numbered(opModel, e.Pos(), int(b), l.exprs([]*node{l.opaque(e.Pos(), nil, others...)}, errors)...)
}

func (l *lowerer) builtin(e *ast.CallExpr) *node {
	switch {
	case isName(e.Fun, "append"):
		n := l.typed(opAppend, e.Pos(), l.info.TypeOf(e), l.exprs(nil, e.Args)...)
		if e.Ellipsis.IsValid() {
			n.slot = 1
		}
		return n
	case isName(e.Fun, "make"):
		return l.typed(opMake, e.Pos(), l.info.TypeOf(e))
	case isName(e.Fun, "new") && l.info.Types[e.Args[0]].IsType():
		return l.typed(opZero, e.Pos(), l.info.TypeOf(e.Args[0]))
	case isName(e.Fun, "new"):
		return l.expr(e.Args[0])
	case isName(e.Fun, "copy") && len(e.Args) == 2:
		return l.numbered(opModel, e.Pos(), int(model.DeepCopies), l.expr(e.Args[1]), l.expr(e.Args[0]))
	case isName(e.Fun, "delete") && len(e.Args) == 2 && l.isConditional(l.info.TypeOf(e.Args[0])):
		return l.numbered(opModel, e.Pos(), int(model.RemovesCondition), l.exprs(nil, e.Args)...)
	}
	return l.opaque(e.Pos(), nil, e.Args...)
}

func holdsErrors(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	return model.IsError(t)
}
