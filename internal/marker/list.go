package marker

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A List is a field that holds the status conditions of an API type.
type List struct {
	// Struct names the type that holds the field; an anonymous struct is "Outer.Field".
	Struct   string
	JSONName string
	Var      *types.Var
	Tag      reflect.StructTag
	Field    *ast.Field
	// Siblings are all the fields of the struct.
	Siblings *ast.FieldList
	Site     *Site
	Flags    Flags
	API      API
	Shape    *model.Shape
	Key      Key
	// Qualifiers are the element's fields that might tell two entries of one type apart.
	Qualifiers []Property

	// Markers stand around the field, or on a type where they cannot work.
	Markers Markers
	// Slice is the field's named slice type, or nil.
	Slice *Slice

	readers readers
	// schemaless is set by a marker on the field, or on one above it in every kind.
	schemaless bool
}

// A Slice is a named slice of conditions.
type Slice struct {
	Name *types.TypeName
	// Declared is what controller-gen reads on the type and on those that it is defined from.
	Declared Merging

	// The rest is set for a type of this package.
	Site    *Site
	Markers Markers
	// Derived is set for `type A B`, where B is itself a named slice.
	Derived bool
	// Users are the package's fields with a JSON tag that markers on the type would reach.
	Users []*types.Var
}

// A Merging holds the values of the four markers.
type Merging struct {
	ListType                     string
	Keys                         []string
	PatchStrategy, PatchMergeKey string
}

// over lays the markers on top of base, one property at a time.
func (ms Markers) over(base Merging) Merging {
	for name, value := range map[Name]*string{ListType: &base.ListType, PatchStrategy: &base.PatchStrategy, PatchMergeKey: &base.PatchMergeKey} {
		if last := ms.Last(name); last != "" {
			*value = last
		}
	}
	if keys := ms.Values(ListMapKey); keys != nil {
		base.Keys = keys
	}
	return base
}

// String returns "Struct.Field".
func (l *List) String() string { return l.Struct + "." + l.Var.Name() }

// Generator returns the generator that the named marker is judged by.
func (l *List) Generator(name Name) Generator { return l.readers.of(name) }

// Merging returns the markers in effect. openapi-gen drops those of a named slice type.
func (l *List) Merging() Merging {
	var base Merging
	if l.Slice != nil {
		declared := l.Slice.Declared
		if l.readers.list == ControllerGen {
			base.ListType, base.Keys = declared.ListType, declared.Keys
		}
		if l.readers.patch == ControllerGen {
			base.PatchStrategy, base.PatchMergeKey = declared.PatchStrategy, declared.PatchMergeKey
		}
	}
	return l.Markers.over(base)
}

// Attempts returns every marker that was written for the list, on its type or its field.
func (l *List) Attempts() Markers {
	if l.Slice == nil {
		return l.Markers
	}
	return slices.Concat(l.Slice.Markers, l.Markers)
}

// Unkeyed reports whether the list is declared atomic or a set.
func (l *List) Unkeyed() bool {
	listType := l.Merging().ListType
	return listType == Atomic || listType == Set
}

// SplitPair reports whether the field has +listMapKey without a +listType of its
// own, on which controller-gen fails even if the slice type has one.
func (l *List) SplitPair() bool {
	return l.Markers.Last(ListMapKey) != "" && l.Markers.Last(ListType) == ""
}

// Schemaless reports whether the field opts out of a CRD's array schema, so that list markers cannot apply.
func (l *List) Schemaless() bool {
	declared, ok := l.Flags["kubebuilder:validation:Type"]
	return l.schemaless || !l.API.BuiltIn && ok && strings.Trim(declared, `"`) != "array"
}

// HasProperty reports whether the elements have a property of that JSON name.
func (l *List) HasProperty(name string) bool { return properties(l.Shape.Struct)[name] != nil }

// Merges reports whether a patch strategy, which may list several, includes merge.
func Merges(strategy string) bool { return slices.Contains(strings.Split(strategy, ","), "merge") }

// list completes l, which has its field and shape, with all that the comments say.
func (r *reader) list(l *List, holder declaration) {
	l.Flags, l.API, l.readers, l.schemaless = l.Site.flags(), r.api, r.readers, r.index.Schemaless(l.Var)
	l.Key, l.Qualifiers = r.key(l.Shape), qualifiers(l.Shape)
	l.Markers = r.markers(l.Site, Doc)
	for _, name := range []Name{ListType, ListMapKey} {
		if value, ok := l.Tag.Lookup(string(name)); ok {
			line := &Line{Pos: l.Field.Tag.Pos(), Form: Entangled, Text: string(name) + `:"` + value + `"`}
			l.Markers = append(l.Markers, &Marker{Name: name, Value: value, Fault: Misplaced, Place: InTag, Line: line})
		}
	}

	l.Markers = append(l.Markers, r.markers(holder.Site, OnStruct)...)
	if element, ok := r.declared[typeName(l.Shape.Struct)]; ok && element != holder {
		l.Markers = append(l.Markers, r.markers(element.Site, OnStruct)...)
	}
	if alias, ok := l.Var.Type().(*types.Alias); ok {
		if decl, ok := r.declared[alias.Obj()]; ok {
			l.Markers = append(l.Markers, r.markers(decl.Site, OnAlias)...)
		}
	}
	if name := typeName(model.Deref(l.Var.Type())); name != nil {
		l.Slice = &Slice{Name: name, Declared: r.declaredOn(name)}
		if decl, ok := r.declared[name]; ok {
			l.Slice.Site, l.Slice.Markers = decl.Site, r.markers(decl.Site, OnSlice)
			l.Slice.Derived = typeName(r.pass.TypesInfo.TypeOf(decl.spec.Type)) != nil
			l.Slice.Users = r.users[name.Type().Underlying()]
		}
	}
}

// declaredOn returns what controller-gen reads for a named slice type. A CRD may
// use a type of a built-in package, so the package's own generator does not matter.
func (r *reader) declaredOn(name *types.TypeName) Merging {
	decl, ok := r.declared[name]
	if !ok {
		return r.index.facts[name].Declared
	}
	var base Merging
	if from := typeName(r.pass.TypesInfo.TypeOf(decl.spec.Type)); from != nil {
		base = r.declaredOn(from)
	}
	asCRD := *r
	asCRD.readers = API{}.readers()
	return asCRD.markers(decl.Site, OnSlice).over(base)
}

// typeName returns the declaration of a defined type, seen through aliases, or nil.
func typeName(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}
