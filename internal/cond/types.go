package cond

import "go/types"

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
