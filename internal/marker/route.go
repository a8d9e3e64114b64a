package marker

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A Route is a way from a type to one of its condition lists. What lies on it can undo the list's own markers.
type Route struct {
	List *types.Var
	// Applied names the outermost field that server-side apply replaces whole, and Patched the
	// one that a strategic merge patch does. Each is "Struct.Field", or "" if there is none above the list.
	Applied, Patched string
	// Schemaless is set if the list, or a field above it, has no schema in its CRD.
	Schemaless bool
}

// Routes returns the ways to the lists inside a type. A kind within it answers for itself.
func (x *Index) Routes(known *model.Config, from *types.TypeName) (routes []Route) {
	type visit struct {
		fields *types.Struct
		Route
	}
	seen := map[visit]bool{}
	var walk func(name string, fields *types.Struct, above Route)
	walk = func(name string, fields *types.Struct, above Route) {
		if fields == nil || seen[visit{fields, above}] {
			return
		}
		seen[visit{fields, above}] = true
		for i := range fields.NumFields() {
			field, tag, route := fields.Field(i), reflect.StructTag(fields.Tag(i)), above
			if _, serialised := jsonName(field, tag); !serialised || !known.Holds(field.Type()) {
				continue
			}
			holder := x.facts[field.Origin()]
			route.Schemaless = route.Schemaless || holder.Schemaless
			if known.ListOf(model.Deref(field.Type())) != nil {
				route.List = field.Origin()
				routes = append(routes, route)
				continue
			}
			if route.Applied == "" && holder.Whole {
				route.Applied = name + "." + field.Name()
			}
			if route.Patched == "" && isSlice(field.Type()) && !Merges(tag.Get(string(PatchStrategy))) {
				route.Patched = name + "." + field.Name()
			}
			inner, innerName := elementOf(field.Type()), name+"."+field.Name()
			if declared := typeName(inner); declared != nil {
				innerName = declared.Name()
			}
			if !model.IsKind(inner) {
				walk(innerName, structOf(inner), route)
			}
		}
	}
	walk(from.Name(), structOf(from.Type()), Route{})
	return routes
}

// readHolder records how a field that leads to conditions is served, where that is not as its parts say.
func (r *reader) readHolder(m member) {
	if m.tag == "" || !r.known.Holds(m.field.Type()) {
		return
	}
	site := r.fieldSite(m)
	flags, merging, name := site.flags(), Merging{}, typeName(model.Deref(m.field.Type()))
	var onType Flags
	if decl, ok := r.declared[name]; ok {
		onType = decl.flags()
	}
	if name != nil && !r.api.BuiltIn {
		merging = r.declaredOn(name)
	}
	merging = r.markers(site, Doc).over(merging)
	// Without a list type, a built-in API's patch strategy decides.
	merges := merging.ListType == Map || merging.ListType == "" && r.api.BuiltIn && Merges(merging.PatchStrategy)
	schemaless := !r.api.BuiltIn && flags.Has("kubebuilder:validation:Schemaless")
	whole := schemaless || isSlice(m.field.Type()) && !merges || slices.ContainsFunc([]string{"structType", "mapType"}, func(marker string) bool {
		return strings.Trim(cmp.Or(flags[marker], onType[marker]), `"`) == Atomic
	})
	if schemaless || whole && r.known.ListOf(model.Deref(m.field.Type())) == nil {
		r.note(m.field, func(f *fact) { f.Whole, f.Schemaless = whole, schemaless })
	}
}

// readKinds finds the lists of the package that no kind gives a schema: it is schemaless there, or the kind is in no CRD.
func (r *reader) readKinds(kinds []*types.TypeName) {
	hasSchema := map[*types.Var]bool{}
	r.served = map[*types.Var]bool{}
	for _, kind := range kinds {
		decl, ok := r.declared[kind]
		skipped := ok && !r.api.BuiltIn && (r.api.skipped || decl.flags().Has("kubebuilder:skipversion"))
		for _, route := range r.index.Routes(r.known, kind) {
			r.served[route.List] = r.served[route.List] || !skipped
			hasSchema[route.List] = hasSchema[route.List] || !route.Schemaless
		}
	}
	for _, m := range r.members {
		if has, held := hasSchema[m.field]; held && !has {
			r.note(m.field, func(f *fact) { f.Schemaless = true })
		}
	}
}
