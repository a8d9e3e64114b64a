package textflow

import (
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// shape returns nil unless typ is a condition with a Message, or a pointer to one.
func (t *tracer) shape(typ types.Type) *model.Shape {
	typ = model.Deref(typ)
	shape, ok := t.shapes[typ]
	if !ok {
		if shape = t.known.Of(typ); shape != nil && shape.Field(model.Message) == nil {
			shape = nil
		}
		t.shapes[typ] = shape
	}
	return shape
}

// messages returns the path to the Message of a condition or a list of them. The shape is nil for any other type.
func (t *tracer) messages(typ types.Type) (shape *model.Shape, p path) {
	if slice, ok := under(model.Deref(typ)).(*types.Slice); ok {
		typ, p = slice.Elem(), element
	}
	if shape = t.shape(typ); shape == nil {
		return nil, ""
	}
	for _, i := range shape.Field(model.Message).Index {
		typ = model.Deref(typ)
		p, typ = p+t.step(typ, i), under(typ).(*types.Struct).Field(i).Type()
	}
	return shape, p
}

// plays returns the shape of the condition whose field for a role v is, or points to.
func (t *tracer) plays(v ssa.Value, role model.Role) *model.Shape {
	owner, field := fieldOf(v)
	if field == nil {
		return nil
	}
	if shape := t.shape(owner); shape != nil && shape.RoleOf(field) == role {
		return shape
	}
	return nil
}

// fieldOf returns the field that v is, or points to, and its struct.
func fieldOf(v ssa.Value) (owner types.Type, field *types.Var) {
	index := 0
	switch v := v.(type) {
	case *ssa.UnOp:
		return fieldOf(v.X)
	case *ssa.ChangeType:
		return fieldOf(v.X)
	case *ssa.FieldAddr:
		owner, index = model.Deref(v.X.Type()), v.Field
	case *ssa.Field:
		owner, index = v.X.Type(), v.Field
	default:
		return nil, nil
	}
	if fields, ok := under(owner).(*types.Struct); ok {
		return owner, fields.Field(index)
	}
	return nil, nil
}

func isField(v ssa.Value, of string, names ...string) bool {
	owner, field := fieldOf(v)
	return field != nil && slices.Contains(names, field.Name()) && model.QualifiedName(owner) == of
}

// step returns the step to a struct's field. A list's Items and a condition's Message are followed, though they are serialised.
func (t *tracer) step(owner types.Type, index int) path {
	fields, ok := under(owner).(*types.Struct)
	if !ok {
		return "?/"
	}
	field := fields.Field(index)
	name, _, _ := strings.Cut(reflect.StructTag(fields.Tag(index)).Get("json"), ",")
	switch {
	case fields.NumFields() == 1 && isMoment(field.Type()):
		return ""
	case name == "" || name == "-" || field.Name() == "Items" || model.IsString(field.Type()) && t.shape(owner) != nil && t.shape(owner).RoleOf(field) == model.Message:
		return path(field.Name() + "/")
	}
	return path(serialised + name + "/")
}

// under is the underlying type, which for a type parameter that is constrained as ~M is that of M.
func under(typ types.Type) types.Type {
	if constraint, ok := typ.Underlying().(*types.Interface); ok && constraint.NumEmbeddeds() == 1 {
		if union, ok := constraint.EmbeddedType(0).(*types.Union); ok && union.Len() == 1 {
			return union.Term(0).Type().Underlying()
		}
	}
	return typ.Underlying()
}

func isMap(typ types.Type) bool {
	_, ok := under(typ).(*types.Map)
	return ok
}

// isSequence matches a slice other than of text, an iterator, and an API list, which keeps its slice in Items.
func isSequence(typ types.Type) bool {
	switch under := under(model.Deref(typ)).(type) {
	case *types.Slice:
		return !isText(under)
	case *types.Struct:
		return under.NumFields() > 0 && under.Field(under.NumFields()-1).Name() == "Items"
	}
	return strings.HasPrefix(model.QualifiedName(typ), "iter.Seq")
}

// isShared reports whether a change through one copy of a value shows in the others.
func isShared(typ types.Type) bool {
	switch under(typ).(type) {
	case *types.Pointer, *types.Slice, *types.Map:
		return true
	}
	return false
}

// isText matches strings and slices of bytes or runes.
func isText(typ types.Type) bool {
	if slice, ok := typ.Underlying().(*types.Slice); ok {
		basic, ok := slice.Elem().Underlying().(*types.Basic)
		return ok && (basic.Kind() == types.Byte || basic.Kind() == types.Rune)
	}
	return model.IsStringValue(typ)
}

// isError matches error and the interfaces that extend it.
func isError(typ types.Type) bool { return types.IsInterface(typ) && model.IsError(typ) }

// isMoment matches a time, and what a duration or a count since the epoch is kept in.
func isMoment(typ types.Type) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Kind() == types.Int64 || model.IsTime(typ)
}

func isBuffer(typ types.Type) bool {
	name := model.QualifiedName(model.Deref(typ))
	return name == "strings.Builder" || name == "bytes.Buffer"
}

func integer(v ssa.Value) (int64, bool) {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.Int {
		return constant.Int64Val(c.Value)
	}
	return 0, false
}

func constantText(v ssa.Value) string {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value)
	}
	return ""
}

// is reports whether a value or an instruction is a T.
func is[T ssa.Node](node interface{ Parent() *ssa.Function }) bool {
	_, ok := node.(T)
	return ok
}

// unboxed returns a value as it was before it became an interface, or another type of the same form.
func unboxed(v ssa.Value) ssa.Value {
	for is[*ssa.MakeInterface](v) || is[*ssa.ChangeInterface](v) || is[*ssa.ChangeType](v) {
		v = *v.(ssa.Instruction).Operands(nil)[0]
	}
	return v
}

// calledObject returns the function or method that a call names, or nil.
func calledObject(call *ssa.CallCommon) *types.Func {
	if fn := call.StaticCallee(); fn != nil {
		named, _ := fn.Object().(*types.Func)
		return named
	}
	return call.Method
}

// arguments counts the receiver as the first.
func arguments(call *ssa.CallCommon) []ssa.Value {
	if call.IsInvoke() {
		return append([]ssa.Value{call.Value}, call.Args...)
	}
	return slices.Clip(call.Args)
}

func literalOf(v ssa.Value) *ssa.Function {
	if closure, ok := v.(*ssa.MakeClosure); ok {
		v = closure.Fn
	}
	if fn, ok := v.(*ssa.Function); ok && fn.Parent() != nil {
		return fn
	}
	return nil
}
