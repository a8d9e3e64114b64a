package provenance

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"

	"example.com/condlint/internal/model"
)

// typeOf is never nil, even in code with type errors.
func (t *tracer) typeOf(expr ast.Expr) types.Type {
	if typ := t.info.TypeOf(expr); typ != nil {
		return typ
	}
	return types.Typ[types.Invalid]
}

func (t *tracer) variable(expr ast.Expr) *types.Var {
	if id, ok := ast.Unparen(expr).(*ast.Ident); ok {
		v, _ := t.info.ObjectOf(id).(*types.Var)
		return v
	}
	return nil
}

func (t *tracer) stringConstant(expr ast.Expr) (string, bool) {
	if v := t.info.Types[expr].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v), true
	}
	return "", false
}

func (t *tracer) intConstant(expr ast.Expr) (int64, bool) {
	if v := t.info.Types[expr].Value; v != nil && v.Kind() == constant.Int {
		return constant.Int64Val(v)
	}
	return 0, false
}

// shape returns nil unless typ is a condition with a Message, or a pointer to one.
func (t *tracer) shape(typ types.Type) *model.Shape {
	typ = model.Deref(typ)
	if _, ok := typ.Underlying().(*types.Struct); !ok {
		return nil
	}
	shape, ok := t.shapes[typ]
	if !ok {
		if shape = t.known.Of(typ); shape != nil && shape.Field(model.Message) == nil {
			shape = nil
		}
		t.shapes[typ] = shape
	}
	return shape
}

// listShape is shape for the elements of a slice, or of a pointer to one.
func (t *tracer) listShape(typ types.Type) *model.Shape {
	if slice, ok := model.Deref(typ).Underlying().(*types.Slice); ok {
		return t.shape(slice.Elem())
	}
	return nil
}

// plays reports whether expr selects the field of a condition that has the role.
func (t *tracer) plays(expr ast.Expr, role model.Role) bool {
	selector, ok := ast.Unparen(expr).(*ast.SelectorExpr)
	if !ok {
		return false
	}
	shape := t.shape(t.typeOf(selector.X))
	return shape != nil && shape.Field(role) != nil && shape.Field(role).Var.Name() == selector.Sel.Name
}

// messageOwner returns the shape of the condition whose Message expr selects, or nil.
func (t *tracer) messageOwner(expr ast.Expr) *model.Shape {
	if selector, ok := ast.Unparen(expr).(*ast.SelectorExpr); ok && t.plays(selector, model.Message) {
		return t.shape(t.typeOf(selector.X))
	}
	return nil
}

func messageStep(shape *model.Shape) string { return stepTo(shape.Field(model.Message).Var) }

// stepTo gives an embedded field no step, so that a promoted field has one path however it is selected.
func stepTo(field *types.Var) string {
	if field.Embedded() {
		return ""
	}
	return "/" + field.Name()
}

// isSerialised reports whether a selector picks a field that is part of an object's JSON.
func (t *tracer) isSerialised(selector *ast.SelectorExpr) bool {
	selection := t.info.Selections[selector]
	if selection == nil || selection.Kind() != types.FieldVal {
		return false
	}
	typ, tag := selection.Recv(), ""
	for _, i := range selection.Index() {
		fields, ok := model.Deref(typ).Underlying().(*types.Struct)
		if !ok {
			return false
		}
		tag, typ = fields.Tag(i), fields.Field(i).Type()
	}
	return hasJSONName(tag)
}

func hasJSONName(tag string) bool {
	name, ok := reflect.StructTag(tag).Lookup("json")
	return ok && name != "-"
}

func isMap(typ types.Type) bool {
	if param, ok := types.Unalias(typ).(*types.TypeParam); ok {
		typ = soleTerm(param)
	}
	_, ok := typ.Underlying().(*types.Map)
	return ok
}

// soleTerm returns M for a type parameter that is constrained as ~M.
func soleTerm(param *types.TypeParam) types.Type {
	if constraint, ok := param.Underlying().(*types.Interface); ok && constraint.NumEmbeddeds() == 1 {
		if union, ok := constraint.EmbeddedType(0).(*types.Union); ok && union.Len() == 1 {
			return union.Term(0).Type()
		}
	}
	return param
}

// isSequence matches a slice other than of bytes, and an API list, which keeps its slice in Items.
func isSequence(typ types.Type) bool {
	switch under := model.Deref(typ).Underlying().(type) {
	case *types.Slice:
		return !isText(under)
	case *types.Struct:
		return under.NumFields() > 0 && under.Field(under.NumFields()-1).Name() == "Items"
	}
	return false
}

// isText matches strings and slices of bytes or runes.
func isText(typ types.Type) bool {
	if slice, ok := typ.Underlying().(*types.Slice); ok {
		basic, ok := slice.Elem().(*types.Basic)
		return ok && (basic.Kind() == types.Byte || basic.Kind() == types.Rune)
	}
	return model.IsStringValue(typ)
}

// isError matches error and the interfaces that extend it.
func isError(typ types.Type) bool { return types.IsInterface(typ) && model.IsError(typ) }

func elementOrSelf(typ types.Type) types.Type {
	if slice, ok := typ.Underlying().(*types.Slice); ok && !isText(typ) {
		return slice.Elem()
	}
	return typ
}
