package marker

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A Presence says whether every element is sure to have its key, which the API
// server demands of a CRD's keyed list.
type Presence uint8

// The presences.
const (
	// Unknown is for a key declared in a package that has no condition type of its own.
	Unknown Presence = iota
	Required
	Optional
	Nullable
	// Absent is for a key that is no property of the element.
	Absent
)

func (p Presence) String() string {
	return [...]string{"unknown", "required", "optional", "nullable", "absent"}[p]
}

// A Key is the field that tells a list's conditions apart.
type Key struct {
	Var *types.Var
	// Name is the key's name in JSON.
	Name     string
	Presence Presence
}

// Refused reports whether the API server is known to refuse a CRD that is keyed by k.
func (k Key) Refused() bool { return k.Presence != Required && k.Presence != Unknown }

// presence follows the order in which controller-gen decides that a field is required.
func presence(flags Flags, tag reflect.StructTag, api API) Presence {
	options := strings.Split(tag.Get("json"), ",")[1:]
	switch {
	case flags.Has("nullable"):
		return Nullable
	case flags.Has("kubebuilder:default"), flags.Has("default") && !strings.HasPrefix(flags["default"], "ref("):
		return Required
	case flags.Has("kubebuilder:validation:Optional"):
		return Optional
	case flags.Has("kubebuilder:validation:Required"):
		return Required
	case flags.Has("optional", "k8s:optional"):
		return Optional
	case flags.Has("required", "k8s:required"):
		return Required
	case api.optionalByDefault, slices.Contains(options, "omitempty"), slices.Contains(options, "omitzero"):
		return Optional
	}
	return Required
}

func (r *reader) key(shape *model.Shape) Key {
	field := shape.Field(model.Type)
	key := Key{Var: field.Var, Name: "type", Presence: Absent}
	for name, property := range properties(shape.Struct) {
		if property == field.Var {
			key.Name, key.Presence = name, r.index.facts[field.Var.Origin()].Presence
		}
	}
	return key
}

// A Property is a field of a list's element, with its name in JSON.
type Property struct {
	Var  *types.Var
	Name string
}

// describesState matches the names of the fields that say more about a condition, and not which one it is.
var describesState = regexp.MustCompile(`(?i)^(status|reason|message|severity)$|(time|timestamp|generation)$`)

// qualifiers returns the strings, numbers and records that an element has besides the usual fields of a condition.
func qualifiers(shape *model.Shape) (found []Property) {
	for name, field := range properties(shape.Struct) {
		usual := describesState.MatchString(name) || model.IsTime(field.Type())
		for role := model.Type; role <= model.Generation; role++ {
			usual = usual || shape.Field(role) != nil && shape.Field(role).Var == field
		}
		switch t := model.Deref(field.Type()).Underlying().(type) {
		case *types.Basic:
			usual = usual || t.Info()&(types.IsString|types.IsInteger) == 0
		case *types.Struct:
		default:
			usual = true
		}
		if !usual {
			found = append(found, Property{field, name})
		}
	}
	slices.SortFunc(found, func(a, b Property) int { return strings.Compare(a.Name, b.Name) })
	return found
}

// properties returns a struct's fields by JSON name, with those of its inline structs.
func properties(t types.Type) map[string]*types.Var {
	found := map[string]*types.Var{}
	// Breadth first, since an outer field hides a promoted one.
	structs := []*types.Struct{structOf(t)}
	for next := 0; next < len(structs); next++ {
		for i := range structs[next].NumFields() {
			field := structs[next].Field(i)
			switch name, ok := jsonName(field, reflect.StructTag(structs[next].Tag(i))); {
			case !ok:
			case name == "":
				if inner := structOf(field.Type()); !slices.Contains(structs, inner) {
					structs = append(structs, inner)
				}
			case found[name] == nil:
				found[name] = field
			}
		}
	}
	return found
}
