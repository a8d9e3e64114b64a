package model

import (
	"go/types"
	"iter"
)

// IsKind reports whether t is the Go type of a Kubernetes object, or a pointer to one. A list of objects is none.
func IsKind(t types.Type) bool {
	return embeds(t, "ObjectMeta") || embeds(t, "TypeMeta") && !embeds(t, "ListMeta")
}

// ConfiguresKind reports whether t is the apply configuration of a kind, or a pointer to one.
func ConfiguresKind(t types.Type) bool { return embeds(t, "ObjectMetaApplyConfiguration") }

func embeds(t types.Type, name string) bool {
	if fields, ok := Deref(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Embedded() && field.Name() == name {
				return true
			}
		}
	}
	return false
}

// Holds reports whether t is a condition, or leads to one through pointers, fields, slices and maps.
func (m *Config) Holds(t types.Type) (holds bool) {
	walkType(t, nil, map[types.Type]bool{}, func(t types.Type, _ *types.Var) bool {
		holds = holds || m.Of(t) != nil
		return !holds
	})
	return holds
}

// Lists yields the fields inside t that are lists of conditions. A kind within t, such as a template, answers for itself.
func (m *Config) Lists(t types.Type) iter.Seq[*types.Var] {
	return func(yield func(*types.Var) bool) {
		more := true
		walkType(Deref(t), nil, map[types.Type]bool{}, func(inner types.Type, field *types.Var) bool {
			if more && field != nil && m.ListOf(Deref(inner)) != nil {
				more = yield(field)
				return false
			}
			return more && (inner == Deref(t) || !IsKind(inner))
		})
	}
}

// walkType visits t and, where enter says so, the types of its fields and elements. field is nil but for a field's own type.
func walkType(t types.Type, field *types.Var, seen map[types.Type]bool, enter func(types.Type, *types.Var) bool) {
	if !enter(t, field) || seen[t] {
		return
	}
	seen[t] = true
	switch under := t.Underlying().(type) {
	case *types.Struct:
		for field := range under.Fields() {
			walkType(field.Type(), field, seen, enter)
		}
	case interface{ Elem() types.Type }:
		walkType(under.Elem(), nil, seen, enter)
	}
}
