package ir

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// targets guesses where a dynamic call goes, in the one case that is safe to
// follow: the package declares the interface or the field, and has a single
// function that fits. A controller split in parts for testing looks like this.
type targets struct {
	pkg   *types.Package
	files []*ast.File
	info  *types.Info
	// values holds the package's functions that are used other than by a call.
	values []*types.Func
	found  map[types.Object]*types.Func
}

func newTargets(pkg *types.Package, files []*ast.File, info *types.Info) *targets {
	return &targets{pkg: pkg, files: files, info: info, found: map[types.Object]*types.Func{}}
}

// of returns the only function behind an interface's method or an unexported field, or nil.
func (t *targets) of(obj types.Object) *types.Func {
	if t == nil || obj.Pkg() != t.pkg {
		return nil
	}
	target, ok := t.found[obj]
	if ok {
		return target
	}
	var candidates []*types.Func
	switch obj := obj.(type) {
	case *types.Func:
		candidates = t.implementations(obj)
	case *types.Var:
		if sig, ok := obj.Type().Underlying().(*types.Signature); ok && obj.IsField() && !obj.Exported() {
			candidates = slices.DeleteFunc(slices.Clone(t.funcValues()), func(fn *types.Func) bool { return !types.Identical(fn.Type(), sig) })
		}
	}
	if len(candidates) == 1 {
		target = candidates[0]
	}
	t.found[obj] = target
	return target
}

func (t *targets) implementations(method *types.Func) (found []*types.Func) {
	recv := method.Signature().Recv()
	if recv == nil {
		return nil
	}
	iface, ok := recv.Type().Underlying().(*types.Interface)
	if !ok {
		return nil
	}
	for _, file := range t.files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Recv == nil || decl.Name.Name != method.Name() {
				continue
			}
			fn, ok := t.info.Defs[decl.Name].(*types.Func)
			if !ok || fn.Signature().RecvTypeParams().Len() > 0 {
				continue
			}
			owner := strings.ToLower(model.FuncName(fn)[len(t.pkg.Path()):])
			standIn := strings.Contains(owner, ".fake") || strings.Contains(owner, ".mock")
			if self := fn.Signature().Recv().Type(); !standIn && (types.Implements(self, iface) || types.Implements(types.NewPointer(self), iface)) {
				found = append(found, fn)
			}
		}
	}
	return found
}

func (t *targets) funcValues() []*types.Func {
	if t.values != nil {
		return t.values
	}
	t.values = []*types.Func{}
	called := map[*ast.Ident]bool{}
	for _, file := range t.files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.CallExpr:
				if selector, ok := node.Fun.(*ast.SelectorExpr); ok {
					called[selector.Sel] = true
				} else if name, ok := node.Fun.(*ast.Ident); ok {
					called[name] = true
				}
			case *ast.Ident:
				if fn, ok := t.info.Uses[node].(*types.Func); ok && !called[node] && fn.Pkg() == t.pkg && !slices.Contains(t.values, fn) {
					t.values = append(t.values, fn)
				}
			}
		}
	}
	return t.values
}
