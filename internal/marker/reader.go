package marker

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// A reader goes through the type declarations of one package.
type reader struct {
	pass     *analysis.Pass
	known    *model.Config
	index    *Index
	api      API
	readers  readers
	declared map[*types.TypeName]declaration
	members  []member
	halves   map[*types.Var]half
	// served says, for each list that a kind of the package holds, whether some such kind is in a CRD.
	served map[*types.Var]bool
	// users holds the fields with a JSON tag by the type that underlies their named type.
	// A derived type shares the very same underlying type.
	users map[types.Type][]*types.Var
}

// A member is one field of a package-level type, or of an anonymous struct within it.
type member struct {
	holder     declaration
	structName string
	siblings   *ast.FieldList
	at         int
	field      *types.Var
	tag        reflect.StructTag
}

func read(pass *analysis.Pass, known *model.Config, index *Index, found scan) {
	r := &reader{pass: pass, known: known, index: index, api: readAPI(pass), declared: map[*types.TypeName]declaration{}}
	r.readers, r.halves = r.api.readers(), halves(pass.Pkg)
	r.api.marked = r.api.marked || slices.ContainsFunc(found.kinds, func(kind *types.TypeName) bool {
		return model.IsKind(kind.Type())
	})

	index.API = r.api

	for _, file := range pass.Files {
		for _, decl := range declarations(file) {
			if name, ok := pass.TypesInfo.Defs[decl.spec.Name].(*types.TypeName); ok {
				r.declared[name] = decl
				r.addMembers(decl, name.Name(), decl.spec.Type)
			}
		}
	}
	for _, name := range found.kinds {
		if decl, ok := r.declared[name]; ok && r.hasStatusSubresource(name, decl.flags()) {
			r.note(name, func(f *fact) { f.StatusSubresource = true })
		}
	}
	for _, name := range found.slices {
		if declared := r.declaredOn(name); !reflect.ValueOf(declared).IsZero() {
			r.note(name, func(f *fact) { f.Declared = declared })
		}
	}
	r.users = map[types.Type][]*types.Var{}
	for _, m := range r.members {
		if name, tag := typeName(model.Deref(m.field.Type())), m.tag.Get("json"); name != nil && tag != "" && tag != "-" {
			r.users[name.Type().Underlying()] = append(r.users[name.Type().Underlying()], m.field)
		}
		if found.keys[m.field] {
			r.note(m.field, func(f *fact) { f.Presence = presence(r.fieldSite(m).flags(), m.tag, r.api) })
		}
		r.readHolder(m)
	}
	r.readKinds(found.kinds)
	for _, m := range r.members {
		r.readList(m)
	}
}

// addMembers records the fields of the structs that are written out in expr.
func (r *reader) addMembers(holder declaration, name string, expr ast.Expr) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncType, *ast.InterfaceType:
			return false
		case *ast.StructType:
			fields, ok := r.pass.TypesInfo.TypeOf(node).(*types.Struct)
			if !ok {
				return false
			}
			next := 0
			for at, syntax := range node.Fields.List {
				// The type checker drops a field that is declared twice.
				if next >= fields.NumFields() {
					break
				}
				m := member{holder, name, node.Fields, at, fields.Field(next), reflect.StructTag(fields.Tag(next))}
				r.members = append(r.members, m)
				if _, serialised := jsonName(m.field, m.tag); serialised {
					r.addMembers(holder, name+"."+m.field.Name(), syntax.Type)
				}
				next += max(1, len(syntax.Names))
			}
			return false
		}
		return true
	})
}

func (r *reader) hasStatusSubresource(name *types.TypeName, flags Flags) bool {
	if flags.Has("kubebuilder:subresource:status") {
		return true
	}
	status, _, _ := types.LookupFieldOrMethod(name.Type(), false, name.Pkg(), "Status")
	_, isField := status.(*types.Var)
	return isField && r.api.BuiltIn && flags.Has("genclient") && !flags.Has("genclient:noStatus")
}

func (r *reader) readList(m member) {
	defer func() {
		if cause := recover(); cause != nil {
			r.index.Failures = append(r.index.Failures, fmt.Sprintf("%s: cannot read the markers of %s.%s: %v",
				r.pass.Fset.Position(m.field.Pos()), m.structName, m.field.Name(), cause))
		}
	}()
	shape := r.known.ListOf(model.Deref(m.field.Type()))
	if shape == nil {
		return
	}
	name, serialised := jsonName(m.field, m.tag)
	if _, tagged := m.tag.Lookup("json"); !tagged || !serialised {
		return
	}
	l := &List{
		Struct: m.structName, JSONName: name, Var: m.field, Tag: m.tag, Shape: shape,
		Field: m.siblings.List[m.at], Siblings: m.siblings, Site: r.fieldSite(m),
	}
	r.list(l, m.holder)
	if merging := l.Merging(); l.Unkeyed() || merging.ListType == Map {
		keyed := !l.Unkeyed() && len(merging.Keys) == 1
		r.note(m.field, func(f *fact) { f.Keyed, f.Unkeyed = keyed, !keyed })
	}
	if rule.IsGenerated(m.holder.File) || isApplyConfiguration(l) {
		return
	}
	if why := r.notStatus(l); why != "" {
		r.index.Skipped = append(r.index.Skipped, fmt.Sprintf("%s.%s is not checked: %s", r.pass.Pkg.Path(), l, why))
		return
	}
	r.index.Lists = append(r.index.Lists, l)
}

func isApplyConfiguration(l *List) bool {
	return slices.ContainsFunc([]string{l.Struct, model.QualifiedName(l.Shape.Struct)}, func(name string) bool {
		return strings.HasSuffix(name, "ApplyConfiguration")
	})
}

// notStatus says why a list of conditions is not taken for the status of an API
// type, or returns "". The tests risk a miss, never a false report.
func (r *reader) notStatus(l *List) string {
	switch served, held := r.served[l.Var]; {
	case held && !served:
		return "its version is left out of the CRD"
	case r.halves[l.Var] == inSpec:
		return "it is only part of a spec"
	case r.api.marked, len(l.Attempts())+len(l.Flags) > 0:
	case !ast.IsExported(l.Struct), !l.Shape.Standard() && !strings.Contains(l.Struct, "Status"):
		return "nothing shows that it belongs to an API type"
	}
	return ""
}
