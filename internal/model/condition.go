// Package model holds what condlint knows before it follows any code: what a condition
// type is, which bodies may be read, and what the libraries of Kubernetes do.
package model

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// A Role is what a field means in a condition.
type Role uint8

// The roles. Other is any field without one.
const (
	Other Role = iota
	Type
	Status
	Time
	Reason
	Message
	Generation
	roleCount
)

// A Field is the field that plays a role in a condition type.
type Field struct {
	Var *types.Var
	// Index leads to the field through embedded structs.
	Index []int
	Tag   reflect.StructTag
}

// A Shape describes one condition type.
type Shape struct {
	// Struct is the condition type, without alias or pointer.
	Struct types.Type
	// Custom is set when the settings, not the structure, make it a condition.
	Custom bool
	fields [roleCount]*Field
}

// Field returns the field that plays the role, or nil. Type and Status are always there.
func (s *Shape) Field(role Role) *Field { return s.fields[role] }

// RoleOf returns the role that a field of the condition plays.
func (s *Shape) RoleOf(field types.Object) Role {
	return Role(max(0, slices.IndexFunc(s.fields[:], func(f *Field) bool { return f != nil && f.Var == field })))
}

// Standard reports whether the type is metav1.Condition itself.
func (s *Shape) Standard() bool { return QualifiedName(s.Struct) == StandardName }

// StandardName is the qualified name of metav1.Condition.
const StandardName = "k8s.io/apimachinery/pkg/apis/meta/v1.Condition"

// StandardConfigurationName is that of its apply configuration.
const StandardConfigurationName = "k8s.io/client-go/applyconfigurations/meta/v1.ConditionApplyConfiguration"

// A Custom declares a condition type whose fields have other names. An empty name keeps the usual one.
type Custom struct {
	// Name is "import/path.Type".
	Name                                string
	Type, Status, Time, Reason, Message string
}

// A Config is what a project's settings add to recognition. The zero value is the default.
type Config struct {
	Custom []Custom
	// Excluded holds the "import/path.Type" of structs that only look like conditions.
	Excluded []string
	// CacheSources and Copiers hold functions, as "import/path.Func" or "import/path.Type.Method",
	// whose results are shared with a cache, or are private deep copies.
	CacheSources, Copiers []string
	// Savers holds functions, named in the same way, that save the status of the objects that they are given.
	Savers []string
}

// Of returns the shape of t, or nil unless t is a condition or a pointer to one.
func (m *Config) Of(t types.Type) *Shape {
	t = Deref(t)
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || len(m.Custom) == 0 && !mayHaveStatus(fields, 0) {
		return nil
	}
	shape, names := &Shape{Struct: t}, Custom{}
	if len(m.Excluded)+len(m.Custom) > 0 {
		name := QualifiedName(t)
		if slices.Contains(m.Excluded, name) {
			return nil
		}
		if i := slices.IndexFunc(m.Custom, func(c Custom) bool { return c.Name == name }); i >= 0 {
			shape.Custom, names = true, m.Custom[i]
		}
	}
	shape.collect(fields, nil, &names)
	has := func(role Role) bool { return shape.fields[role] != nil }
	if has(Type) && has(Status) && (shape.Custom || has(Time) || has(Reason) || has(Message)) {
		return shape
	}
	return nil
}

// mayHaveStatus rules out most structs before any tag is parsed.
func mayHaveStatus(fields *types.Struct, depth int) bool {
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if (strings.EqualFold(field.Name(), "status") || strings.Contains(fields.Tag(i), "tatus")) && IsString(field.Type()) {
			return true
		}
		if field.Embedded() && depth < maxEmbedding {
			if inner, ok := Deref(field.Type()).Underlying().(*types.Struct); ok && mayHaveStatus(inner, depth+1) {
				return true
			}
		}
	}
	return false
}

// ListOf returns the shape of t's elements, or nil unless t is a slice of
// conditions or of pointers to them.
func (m *Config) ListOf(t types.Type) *Shape {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return m.Of(slice.Elem())
	}
	return nil
}

// maxEmbedding stops the walk through a struct that embeds a pointer to itself.
const maxEmbedding = 3

// collect fills the roles, outer fields before the promoted ones that they hide.
func (s *Shape) collect(fields *types.Struct, prefix []int, names *Custom) {
	for i := range fields.NumFields() {
		v, tag := fields.Field(i), reflect.StructTag(fields.Tag(i))
		if role := names.roleOf(v, tag); role != Other && s.fields[role] == nil {
			s.fields[role] = &Field{Var: v, Index: append(slices.Clone(prefix), i), Tag: tag}
		}
	}
	for i := range fields.NumFields() {
		if v := fields.Field(i); v.Embedded() && len(prefix) < maxEmbedding {
			if inner, ok := Deref(v.Type()).Underlying().(*types.Struct); ok {
				s.collect(inner, append(slices.Clone(prefix), i), names)
			}
		}
	}
}

var usualNames = [roleCount][]string{
	Type:       {"type"},
	Status:     {"status"},
	Time:       {"lastTransitionTime", "last_transition_time", "transitionTime", "lastTransitionTimestamp"},
	Reason:     {"reason"},
	Message:    {"message"},
	Generation: {"observedGeneration"},
}

func (c *Custom) roleOf(v *types.Var, tag reflect.StructTag) Role {
	renamed := [roleCount]string{Type: c.Type, Status: c.Status, Time: c.Time, Reason: c.Reason, Message: c.Message}
	json, _, _ := strings.Cut(tag.Get("json"), ",")
	named := func(name string) bool { return strings.EqualFold(name, v.Name()) || strings.EqualFold(name, json) }
	for role := Type; role < roleCount; role++ {
		match := renamed[role] == "" && slices.ContainsFunc(usualNames[role], named) || renamed[role] != "" && named(renamed[role])
		if match && role.fits(v.Type()) {
			return role
		}
	}
	return Other
}

func (r Role) fits(t types.Type) bool {
	switch r {
	case Time:
		return IsTime(t) || IsString(t)
	case Generation:
		return true
	default:
		return IsString(t)
	}
}
