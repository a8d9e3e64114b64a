package model

import (
	"go/types"
	"strings"
)

// Deref removes aliases and one pointer from t.
func Deref(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		t = p.Elem()
	}
	return types.Unalias(t)
}

// QualifiedName returns "import/path.Type", or "" for a type without a name or package.
func QualifiedName(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	return named.Obj().Pkg().Path() + "." + named.Obj().Name()
}

// IsString reports whether t is a string type or a pointer to one.
func IsString(t types.Type) bool {
	basic, ok := Deref(t).Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// IsTime reports whether t is time.Time, a struct that wraps nothing but a time
// (metav1.Time, Knative's VolatileTime), or a pointer to one of them.
func IsTime(t types.Type) bool {
	t = Deref(t)
	for range maxEmbedding + 1 {
		fields, ok := t.Underlying().(*types.Struct)
		if !ok || fields.NumFields() == 0 {
			return false
		}
		// Looking at the fields' package also accepts `type T time.Time`.
		if first := fields.Field(0); first.Name() == "wall" && first.Pkg() != nil && first.Pkg().Path() == "time" {
			return true
		}
		if fields.NumFields() != 1 {
			return false
		}
		t = fields.Field(0).Type()
	}
	return false
}

// IsPointer reports whether t is a pointer type, by whatever name.
func IsPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// IsBool reports whether t is a boolean type.
func IsBool(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsBoolean != 0
}

// IsInteger reports whether t is an integer type.
func IsInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// IsStringValue reports whether t is a string type, and no pointer to one.
func IsStringValue(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// IsTypeParam reports whether t is a type parameter.
func IsTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

var errorType = types.Universe.Lookup("error").Type()

// IsError is asked of every value, so it rules out the types without methods first. A type parameter is no error.
func IsError(t types.Type) bool {
	switch types.Unalias(t).(type) {
	case *types.Named, *types.Pointer, *types.Interface, *types.Struct:
		// Implements takes long to say no.
		method, _, _ := types.LookupFieldOrMethod(t, false, nil, "Error")
		return method != nil && types.Implements(t, errorType.Underlying().(*types.Interface))
	}
	return false
}

// IsStatusLike reports whether t is a string type named for a condition's status or type.
func IsStatusLike(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && IsStringValue(t) && (strings.Contains(named.Obj().Name(), "Condition") || strings.HasSuffix(named.Obj().Name(), "Status"))
}

// MayBeObject reports whether t is an interface or type parameter that an API object could fill.
func MayBeObject(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return false
	}
	for method := range iface.Methods() {
		if method.Name() == "DeepCopyObject" || method.Name() == "GetResourceVersion" {
			return true
		}
	}
	return iface.NumMethods() == 0
}

// IsAny reports whether t is an interface without methods.
func IsAny(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.NumMethods() == 0
}

// CarriesReason reports whether t is an error with a string field, or a method, that is named for a reason.
func CarriesReason(t types.Type) bool {
	fields, ok := Deref(t).Underlying().(*types.Struct)
	if !ok || fields.NumFields() > maxErrorFields {
		return false
	}
	forReason := func(name string) bool { return name == "reason" || strings.HasSuffix(name, "Reason") }
	carries := false
	for field := range fields.Fields() {
		carries = carries || forReason(field.Name()) && IsStringValue(field.Type())
	}
	if named, ok := Deref(t).(*types.Named); ok {
		for method := range named.Origin().Methods() {
			carries = carries || forReason(method.Name()) && Returns(method.Signature(), IsStringValue)
		}
	}
	return carries && IsError(types.NewPointer(Deref(t)))
}

// maxErrorFields spares the large structs, which are no errors, a look at every field.
const maxErrorFields = 10
