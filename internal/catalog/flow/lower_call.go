package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/model"
)

// A libraryModel stands in for a function whose body is not read, or works by reflection.
type libraryModel int32

const (
	noModel libraryModel = iota
	setsCondition
	removesCondition
	findsCondition
	testsCondition
	keepsValue // returns its first operand, or a copy
	keepsKind  // a step of reflect.New(reflect.TypeOf(object).Elem()).Interface()
	copiesInto
	firstNonZero
	formats
	makesError
	wrapsError // is nil for a nil error
	unwrapsError
	classifiesError
	searchesList
	filtersList
	deletesElement
	joinsLists
	listsValues
	equalsText
	appliesStatus
	startsBuilder
	buildsType
	buildsStatus
	buildsReason
	reflectsStatus // (object, type, status)
	reflectsReason // (type, object, reason)
	reflectsRead   // (object, type)
)

var modelsByName = map[string]libraryModel{
	model.MetaPath + ".SetStatusCondition": setsCondition, model.MetaPath + ".RemoveStatusCondition": removesCondition,
	model.MetaPath + ".FindStatusCondition": findsCondition, model.MetaPath + ".IsStatusConditionTrue": testsCondition,
	model.MetaPath + ".IsStatusConditionFalse": testsCondition, model.MetaPath + ".IsStatusConditionPresentAndEqual": testsCondition,

	"slices.Clone": keepsValue, "slices.Clip": keepsValue, "slices.Grow": keepsValue, "slices.Collect": keepsValue, "maps.Clone": keepsValue,
	"slices.IndexFunc": searchesList, "slices.ContainsFunc": searchesList, "slices.DeleteFunc": filtersList,
	"slices.Delete": deletesElement, "slices.Concat": joinsLists, "maps.Values": listsValues,
	"k8s.io/utils/ptr.To": keepsValue, "k8s.io/utils/pointer.String": keepsValue, "k8s.io/utils/ptr.Deref": firstNonZero, "cmp.Or": firstNonZero,
	"fmt.Sprintf": formats, "strings.EqualFold": equalsText, "errors.As": unwrapsError, "github.com/pkg/errors.As": unwrapsError,
}

// isWrangler matches, in every major version, the package of Wrangler that reaches conditions by reflection on field names.
func isWrangler(fn *types.Func) bool {
	return strings.HasPrefix(model.PackagePath(fn), "github.com/rancher/wrangler/") && fn.Pkg().Name() == "condition"
}

var (
	wranglerModels      = map[string]libraryModel{"setStatus": reflectsStatus, "Reason": reflectsReason, "getStatus": reflectsRead}
	wranglerOtherFields = []string{"Message", "GetMessage", "SetMessageIfBlank", "LastUpdated", "GetLastUpdated"}
)

var builderModels = map[string]libraryModel{"WithType": buildsType, "WithStatus": buildsStatus, "WithReason": buildsReason}

func (l *lowerer) isLibrary(pkg *types.Package) bool {
	is, ok := l.libraries[pkg]
	if !ok {
		is = pkg == nil || pkg != l.unit.types && model.IsLibrary(strings.TrimPrefix(pkg.Path(), "golang.org/x/exp/"))
		l.libraries[pkg] = is
	}
	return is
}

func (l *lowerer) modelOf(fn *types.Func, call *ast.CallExpr) libraryModel {
	name, sig, path := fn.Name(), fn.Signature(), model.PackagePath(fn)
	method := sig.Recv() != nil
	switch {
	case method && name == "DeepCopyInto" && len(call.Args) == 1:
		return copiesInto
	case method && strings.HasPrefix(name, "DeepCopy") && len(call.Args) == 0:
		return keepsValue
	case isWrangler(fn) && wranglerModels[name] != noModel:
		return wranglerModels[name]
	case !l.isLibrary(fn.Pkg()):
		return noModel
	case model.Returns(sig, l.isConditional) && strings.Contains(path, "/applyconfigurations/"):
		if !method {
			return startsBuilder
		}
		return max(builderModels[name], keepsValue)
	case method && path == model.ClientPath && len(call.Args) > 1 && strings.Contains(model.FuncName(fn), "SubResource") &&
		(name == "Apply" || len(call.Args) > 2 && strings.Contains(types.ExprString(call.Args[2]), "Apply")):
		return appliesStatus
	case path == "reflect" && slices.Contains([]string{"TypeOf", "ValueOf", "Type", "Elem", "New", "Interface"}, name):
		return keepsKind
	case method:
		return noModel
	}
	if m := modelsByName[path+"."+name]; m != noModel {
		if m == formats && !isWord(l.info.Types[call.Args[0]].Value) {
			return noModel
		}
		return m
	}
	switch {
	case !strings.HasSuffix(path, "errors") && path != "fmt":
	case model.Returns(sig, model.IsBool):
		return classifiesError
	case !model.Returns(sig, model.IsError):
	case strings.HasPrefix(name, "New") && name != "NewAggregate" || name == "Errorf":
		return makesError
	default:
		return wrapsError
	}
	return noModel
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
		if fn.Name() == "Error" && len(e.Args) == 0 && model.Returns(sig, model.IsStringValue) {
			return l.node(opPhrase, e.Pos(), l.opaque(e.Pos(), nil, receiverOf(fn, e)))
		}
		if m := l.modelOf(fn, e); m != noModel {
			return l.modelled(m, fn, e)
		}
		if isWrangler(fn) && slices.Contains(wranglerOtherFields, fn.Name()) {
			return l.opaque(e.Pos(), nil, e.Args...)
		}
		if l.isLibrary(fn.Pkg()) && (fn.Name() != "String" || len(e.Args) > 0) {
			return l.libraryCall(fn, e)
		}
	}
	var buffer [8]*node
	n := l.typed(opCall, e.Pos(), sig, l.exprs(append(buffer[:0], l.expr(e.Fun)), e.Args)...)
	if e.Ellipsis.IsValid() {
		n.slot = 1
	}
	return n
}

func receiverOf(fn *types.Func, call *ast.CallExpr) ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && fn.Signature().Recv() != nil {
		return sel.X
	}
	return nil
}

func (l *lowerer) libraryCall(fn *types.Func, e *ast.CallExpr) *node {
	recv := receiverOf(fn, e)
	if fn.Name() == "IsZero" && isDeletionTimestamp(recv) {
		return l.node(opNot, e.Pos(), l.node(opDeleting, e.Pos()))
	}
	if fn.Pkg() != nil && fn.Pkg().Name() == "sort" || strings.HasPrefix(fn.Name(), "Sort") {
		// Putting one type first is no read of it.
		return l.opaque(e.Pos(), l.info.TypeOf(e), e.Args[:min(1, len(e.Args))]...)
	}
	operands, path := append([]ast.Expr{recv}, e.Args...), model.PackagePath(fn)
	if (path == "reflect" || strings.HasSuffix(path, "/unstructured")) && strings.HasPrefix(fn.Name(), "Set") {
		l.decl.setsByName = true
	}
	if strings.Contains(path, "log") || strings.HasSuffix(path, "/record") || strings.HasSuffix(path, "/events") || strings.HasPrefix(fn.Name(), "Print") {
		// What is only logged does not count as a mention.
		operands = slices.DeleteFunc(operands, func(operand ast.Expr) bool { return l.info.Types[operand].Value != nil })
	}
	return l.opaque(e.Pos(), l.info.TypeOf(e), operands...)
}

func (l *lowerer) modelled(m libraryModel, fn *types.Func, e *ast.CallExpr) *node {
	var buffer [8]*node
	var before []*node
	kids := buffer[:0]
	if recv := receiverOf(fn, e); recv != nil {
		kids = append(kids, l.expr(recv))
	}
	for _, arg := range e.Args {
		if m != makesError && m != wrapsError {
			kids = append(kids, l.expr(arg))
		} else if tv := l.info.Types[arg]; tv.Value == nil && tv.Type != nil && holdsErrors(tv.Type) {
			kids = append(kids, l.expr(arg))
		} else if tv.Value == nil {
			before = l.effects(before, arg)
		}
	}
	if m == setsCondition || m == removesCondition {
		l.written(kids[0], e)
	}
	if len(before) > 0 {
		kids = append(kids, l.node(opOpaque, e.Pos(), before...))
	}
	l.decl.seed = l.decl.seed || m <= testsCondition || m >= appliesStatus
	n := l.typed(opModel, e.Pos(), l.info.TypeOf(e), kids...)
	n.slot = int32(m)
	return n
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
		return l.numbered(opModel, e.Pos(), int(copiesInto), l.expr(e.Args[1]), l.expr(e.Args[0]))
	case isName(e.Fun, "delete") && len(e.Args) == 2 && l.isConditional(l.info.TypeOf(e.Args[0])):
		return l.numbered(opModel, e.Pos(), int(removesCondition), l.exprs(nil, e.Args)...)
	case isName(e.Fun, "panic"):
		return l.node(opPanic, e.Pos(), l.opaque(e.Pos(), nil, e.Args...))
	}
	return l.opaque(e.Pos(), nil, e.Args...)
}

func holdsErrors(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	return model.IsError(t)
}
