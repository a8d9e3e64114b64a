package ir

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/model"
)

// An ObjectKind is the name of an object's Go type. It leaves the package out, so that the versions of a kind are one.
type ObjectKind string

// AnyKind stands for an object whose type is not known. Among what a function saves, it stands for whatever the function is given.
const AnyKind ObjectKind = ""

// Among reports whether an object of the kind may be one of the others.
func (k ObjectKind) Among(kinds []ObjectKind) bool {
	return k == AnyKind && len(kinds) > 0 || slices.Contains(kinds, k) || slices.Contains(kinds, AnyKind)
}

// Kinds returns the kinds of object whose conditions a value of the type leads to.
func (t *Type) Kinds() (kinds []ObjectKind) {
	if t != nil {
		for i := range t.Lists {
			kinds = withKind(kinds, t.Lists[i].Kind)
		}
	}
	return kinds
}

func withKind(kinds []ObjectKind, more ...ObjectKind) []ObjectKind {
	for _, kind := range more {
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// savers works out which kinds a function may save. It reads syntax, since most
// of the functions that are handed an object never touch its conditions, and get no IR.
type savers struct {
	*Package
	info   *types.Info
	bodies map[*types.Func]*ast.BlockStmt
	kinds  map[*types.Func][]ObjectKind
}

var whateverIsGiven = []ObjectKind{AnyKind}

// in returns what a function may save. A closure may do what the function around it does.
func (s *savers) in(fn *ssa.Function) []ObjectKind {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if obj, ok := fn.Object().(*types.Func); ok {
		return s.of(obj)
	}
	return whateverIsGiven
}

func (s *savers) of(fn *types.Func) []ObjectKind {
	fn = fn.Origin()
	kinds, known := s.kinds[fn]
	if !known {
		s.kinds[fn] = nil // A function that calls itself adds nothing.
		kinds = s.find(fn)
		s.kinds[fn] = kinds
	}
	return kinds
}

func (s *savers) find(fn *types.Func) []ObjectKind {
	switch b := s.typer.behaviourOf(fn, nil); {
	case b == model.PatchesStatus:
		return withKind(s.kindsOf(fn.Signature().Results().At(0).Type()), AnyKind)
	case b.Saves(), b == model.Modelled && s.funcOf(fn).Traits.Has(Saves):
		return whateverIsGiven
	case b != model.UnknownBehaviour || model.IsLibrary(model.PackagePath(fn)) && fn.Pkg() != s.pkg:
		return nil
	case s.isAccessor(fn):
		return nil
	case s.bodies[fn] != nil:
		return s.read(s.bodies[fn])
	case fn.Pkg() != s.pkg:
		if bundle := s.imported(fn); len(bundle) > 0 {
			return bundle[0].Saves
		}
	}
	return whateverIsGiven
}

// isAccessor matches a method of an interface that an object itself fills.
func (s *savers) isAccessor(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type()) && (model.MayBeObject(recv.Type()) || s.typer.Of(recv.Type()) != nil ||
		strings.Contains(fn.Name(), "Conditions") && fn.Signature().Params().Len()+fn.Signature().Results().Len() == 1)
}

func (s *savers) read(body *ast.BlockStmt) (kinds []ObjectKind) {
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.Ident:
			if fn, ok := s.info.Uses[node].(*types.Func); ok {
				for _, kind := range s.of(fn) {
					if kind != AnyKind {
						kinds = withKind(kinds, kind)
					}
				}
			}
		case *ast.CallExpr:
			kinds = withKind(kinds, s.given(node)...)
		}
	}
	return kinds
}

// given returns the kinds that a call hands to a function which saves what it is given.
func (s *savers) given(call *ast.CallExpr) (kinds []ObjectKind) {
	fn, static := typeutil.Callee(s.info, call).(*types.Func)
	if called := s.info.Types[call.Fun]; called.IsType() || called.IsBuiltin() || static && !slices.Contains(s.of(fn), AnyKind) {
		return nil
	}
	for _, arg := range call.Args {
		kinds = withKind(kinds, s.kindsOf(s.info.TypeOf(arg))...)
	}
	// An object behind an interface does not save itself.
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && s.info.Selections[method] != nil && !model.MayBeObject(s.info.TypeOf(method.X)) {
		kinds = withKind(kinds, s.kindsOf(s.info.TypeOf(method.X))...)
	}
	if static && s.typer.behaviourOf(fn, nil).SavesStatus() && len(kinds) == 0 && !slices.ContainsFunc(s.of(fn), func(k ObjectKind) bool { return k != AnyKind }) {
		// The object may be an unstructured copy.
		return whateverIsGiven
	}
	return kinds
}

func (s *savers) kindsOf(t types.Type) []ObjectKind {
	if t == nil {
		return nil
	}
	if described := s.typer.Of(t); described != nil || !model.MayBeObject(t) {
		return described.Kinds()
	}
	return whateverIsGiven
}

func (s *savers) takesObjects(fn *types.Func) bool {
	sig := fn.Signature()
	leads := func(v *types.Var) bool { return v != nil && len(s.kindsOf(v.Type())) > 0 }
	return leads(sig.Recv()) || slices.ContainsFunc(slices.Collect(sig.Params().Variables()), leads)
}
