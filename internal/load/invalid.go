package load

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
)

// usesInvalid finds the damage that go/types passes over in silence because it began in another package.
func usesInvalid(decl ast.Decl, info *types.Info) bool {
	return edit.Contains(decl, func(s *ast.SelectorExpr) bool { return info.Uses[s.Sel] == nil }) ||
		edit.Contains(decl, func(name *ast.Ident) bool { return broken(info.ObjectOf(name)) })
}

// importsInvalid reports whether the package names a broken declaration of another.
func (t typed) importsInvalid(own *types.Package) bool {
	if t.info == nil {
		return false
	}
	for _, object := range t.info.Uses {
		if object.Pkg() != own && broken(object) {
			return true
		}
	}
	return false
}

func broken(object types.Object) bool {
	switch object := object.(type) {
	case *types.Const:
		return object.Val().Kind() == constant.Unknown || invalid(object.Type())
	case *types.Var, *types.Func, *types.TypeName:
		return invalid(object.Type())
	}
	return false
}

// invalid does not look into structs and interfaces, whose sound members are still usable.
// within holds the named types around t, which may be made of themselves.
func invalid(t types.Type, within ...*types.Named) bool {
	if t == nil || t.Underlying() == types.Typ[types.Invalid] {
		return true
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return !slices.Contains(within, t.Origin()) && invalid(t.Underlying(), append(within, t.Origin())...)
	case *types.Map:
		return invalid(t.Key(), within...) || invalid(t.Elem(), within...)
	case interface{ Elem() types.Type }:
		return invalid(t.Elem(), within...)
	case *types.Signature:
		return invalid(t.Params(), within...) || invalid(t.Results(), within...)
	case *types.Tuple:
		return slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return invalid(v.Type(), within...) })
	}
	return false
}

// selectsFromInvalid reports whether an error is about a member that a broken embedded type may have had.
func (t typed) selectsFromInvalid(e types.Error) bool {
	atFault := func(s *ast.SelectorExpr) bool {
		return s.Sel.Pos() == e.Pos && embedsInvalid(t.info.TypeOf(s.X), map[types.Type]bool{})
	}
	return t.info != nil && strings.Contains(e.Msg, " undefined (") &&
		slices.ContainsFunc(t.syntax, func(file *ast.File) bool {
			return e.Pos >= file.FileStart && e.Pos <= file.FileEnd && edit.Contains(file, atFault)
		})
}

func embedsInvalid(t types.Type, seen map[types.Type]bool) bool {
	if invalid(t) {
		return true
	}
	if t = model.Deref(t); seen[t] {
		return false
	}
	seen[t] = true
	var embedded []types.Type
	switch t := t.Underlying().(type) {
	case *types.Interface:
		embedded = slices.Collect(t.EmbeddedTypes())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Embedded() {
				embedded = append(embedded, field.Type())
			}
		}
	}
	return slices.ContainsFunc(embedded, func(inner types.Type) bool { return embedsInvalid(inner, seen) })
}
