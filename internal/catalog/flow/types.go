package flow

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A class says how the values of a type are followed.
type class uint8

const (
	classOther class = iota
	classText
	classBool
	classFunc
	classInterface
	classStruct
	classCondition
	classList // a slice or map of conditions
	classCollection
)

// A typ describes a type, or a pointer to it. A package-level type has one typ however often it is loaded.
type typ struct {
	goType types.Type
	// name is "import/path.Type" for a package-level type.
	name  string
	class class
	elem  *typ
	shape *model.Shape
	// kind is set for a whole API object.
	kind bool
	// shared is set if some slice or map holds pointers to it.
	shared bool

	fields                    []*field
	holds, tracked, describes verdict
	opaque                    *atom
}

type verdict uint8

const (
	undecided verdict = iota
	yes
	no
)

// ask answers a question once. While it is being asked the answer is no, which ends a cycle of types.
func (v *verdict) ask(question func() bool) bool {
	if *v == undecided {
		if *v = no; question() {
			*v = yes
		}
	}
	return *v == yes
}

// A field is one field of a struct.
type field struct {
	*types.Var
	owner *typ
	typ   *typ
	index int
	role  model.Role
	// path is the field's step in a JSON path, empty if it is inline. served is set for a field of an API type.
	path     string
	served   bool
	followed verdict
	// cell holds what is stored in the field of any value, for when the value itself is not known.
	cell *cell
}

// A typeTable interns typs.
type typeTable struct {
	known  *model.Config
	byType map[types.Type]*typ
	byName map[string]*typ
}

func newTypeTable(known *model.Config) *typeTable {
	return &typeTable{known: known, byType: map[types.Type]*typ{}, byName: map[string]*typ{}}
}

func (tt *typeTable) of(goType types.Type) *typ {
	if goType == nil {
		return nil
	}
	if t, ok := tt.byType[goType]; ok {
		return t
	}
	base, name := pointee(goType), ""
	if named, ok := base.(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Parent() == named.Obj().Pkg().Scope() {
		base, name = named.Origin(), model.QualifiedName(named)
	}
	t := cmp.Or(tt.byName[name], tt.byType[base])
	if t == nil {
		t = &typ{goType: base, name: name}
		if tt.byType[base] = t; name != "" {
			tt.byName[name] = t
		}
		tt.classify(t)
	}
	tt.byType[goType] = t
	return t
}

// pointee returns what lies behind any number of pointers. A named pointer type may lead back to itself.
func pointee(t types.Type) types.Type {
	var seen []types.Type
	for model.IsPointer(t) && !slices.Contains(seen, t) {
		seen, t = append(seen, t), model.Deref(t)
	}
	return types.Unalias(t)
}

func (tt *typeTable) classify(t *typ) {
	switch u := t.goType.Underlying().(type) {
	case *types.Basic:
		if model.IsStringValue(u) {
			t.class = classText
		} else if model.IsBool(u) {
			t.class = classBool
		}
	case *types.Signature:
		t.class = classFunc
	case *types.Interface:
		t.class = classInterface
	case *types.Struct:
		t.class = classStruct
		if t.shape = tt.known.Of(t.goType); t.shape != nil {
			t.class = classCondition
		}
		t.kind = model.IsKind(u) || model.ConfiguresKind(u)
	case *types.Slice, *types.Array, *types.Map:
		t.class = classCollection
		elem := u.(interface{ Elem() types.Type }).Elem()
		t.elem = tt.of(elem)
		if t.elem.shared = t.elem.shared || model.IsPointer(elem); t.elem.class == classCondition {
			t.class = classList
		}
	}
}

func (t *typ) is(c class) bool { return t != nil && t.class == c }

func (t *typ) shortName() string { return t.name[strings.LastIndexByte(t.name, '.')+1:] }

func (tt *typeTable) fieldsOf(t *typ) []*field {
	fields, ok := t.goType.Underlying().(*types.Struct)
	if !ok || t.fields != nil {
		return t.fields
	}
	for i := range fields.NumFields() {
		v := fields.Field(i)
		tag, tagged := reflect.StructTag(fields.Tag(i)).Lookup("json")
		f := &field{Var: v, owner: t, typ: tt.of(v.Type()), index: i}
		name, _, _ := strings.Cut(tag, ",")
		if name == "" && !v.Embedded() {
			name = strings.ToLower(v.Name()[:1]) + v.Name()[1:]
		}
		f.path = name
		f.served = v.Exported() && name != "-" && (tagged || v.Embedded() || t.kind || strings.HasSuffix(t.name, "Status"))
		for _, role := range conditionRoles {
			if t.shape != nil && t.shape.Field(role) != nil && slices.Equal(t.shape.Field(role).Index, []int{i}) {
				f.role = role
			}
		}
		t.fields = append(t.fields, f)
	}
	return t.fields
}

// conditionRoles are the parts of a condition's record, in order.
var conditionRoles = []model.Role{model.Type, model.Status, model.Reason}

const (
	partType = iota
	partStatus
	partReason
)

// leadsToList reports whether a field is a list of conditions in an API type, or on the way to one.
func (tt *typeTable) leadsToList(f *field) bool {
	return f.served && f.path != "spec" && f.path != "metadata" && !f.typ.kind && (f.typ.class == classList || tt.holds(f.typ))
}

// holds reports whether t is a struct, or a collection of structs, with a served list of conditions somewhere inside.
func (tt *typeTable) holds(t *typ) bool {
	return t != nil && t.holds.ask(func() bool {
		if t.class == classCollection {
			return !t.elem.kind && tt.holds(t.elem)
		}
		return t.class == classStruct && slices.ContainsFunc(tt.fieldsOf(t), tt.leadsToList)
	})
}

// tracks reports whether the contents of t's values are followed: it is a condition, or helps to make one.
func (tt *typeTable) tracks(t *typ) bool {
	return t != nil && t.tracked.ask(func() bool {
		switch t.class {
		case classInterface:
			return !strings.HasPrefix(t.name, "context.")
		case classCollection:
			return tt.tracks(t.elem) || t.elem.kind
		case classStruct:
			return !t.kind && !tt.holds(t) && (namesReason(t.shortName()) || slices.ContainsFunc(tt.fieldsOf(t), tt.isTelling))
		}
		return t.class != classOther && t.class != classBool
	})
}

// isTelling reports whether a field may decide which condition is set, or on what.
func (tt *typeTable) isTelling(f *field) bool {
	if f.Pkg() == nil || model.IsLibrary(f.Pkg().Path()) {
		return false
	}
	switch f.typ.class {
	case classCondition, classList, classFunc:
		return true
	case classInterface:
		return mayHoldConditions(f.Type()) || tt.weighsConditions(f.typ)
	case classStruct:
		return !f.typ.kind && tt.holds(f.typ) || (namesReason(f.Name()) || f.Embedded()) && tt.tracks(f.typ)
	case classCollection:
		return (namesReason(f.Name()) || f.typ.elem.class == classFunc) && tt.tracks(f.typ)
	}
	return carriesReason(f.Var)
}

// mayHoldConditions reports whether an interface or type parameter may stand for an object or its status.
func mayHoldConditions(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	for i := 0; ok && i < iface.NumMethods(); i++ {
		if name := iface.Method(i).Name(); name == "DeepCopyObject" || name == "GetResourceVersion" || strings.Contains(name, "ondition") {
			return true
		}
	}
	return false
}

// weighsConditions reports whether an interface has a method that takes conditions and returns text, as a strategy for merging them has.
func (tt *typeTable) weighsConditions(t *typ) bool {
	has := func(tuple *types.Tuple, classes ...class) bool {
		return slices.ContainsFunc(slices.Collect(tuple.Variables()), func(v *types.Var) bool { return slices.Contains(classes, tt.of(v.Type()).class) })
	}
	for method := range t.goType.Underlying().(*types.Interface).Methods() {
		if sig := method.Signature(); has(sig.Params(), classCondition, classList) && has(sig.Results(), classText, classCondition) {
			return true
		}
	}
	return false
}

// maxRecord is the number of fields past which a struct is taken for the state of a pass, and not for a description of a condition.
const maxRecord = 10

// describes reports whether a struct's fields belong together as those of a condition do.
func (tt *typeTable) describes(t *typ) bool {
	return t.class == classCondition || t.describes.ask(func() bool {
		fields := tt.fieldsOf(t)
		return len(fields) <= maxRecord && tt.tracks(t) && (namesReason(t.shortName()) || slices.ContainsFunc(fields, isPartOfCondition))
	})
}

func isPartOfCondition(f *field) bool {
	return carriesReason(f.Var) || f.typ.class == classCondition || f.typ.class == classFunc && namesReason(f.Name())
}

// follows reports whether what is stored in a field is followed at all. In a description, any text but the Message may matter.
func (tt *typeTable) follows(f *field) bool {
	return f.followed.ask(func() bool {
		switch {
		case !tt.tracks(f.owner):
			return false
		case tt.isTelling(f):
			return true
		case tt.describes(f.owner):
			return !strings.EqualFold(f.Name(), "Message") && (tt.tracks(f.typ) || f.typ.class == classBool)
		}
		return f.typ.class == classInterface && model.IsError(f.Type())
	})
}

// records reports whether each record of a struct has its own value for a field. A large struct has it only for text and objects.
func (tt *typeTable) records(f *field) bool {
	return tt.follows(f) && (len(f.owner.fields) <= maxRecord || f.typ.class == classText || f.typ.class == classInterface)
}

// paths calls visit with the JSON path of everything in t that is, or leads to, a list of conditions.
func (tt *typeTable) paths(t *typ, path string, visit func(t *typ, path string)) {
	visit(t, path)
	switch {
	case !tt.holds(t) || len(path) > maxPath:
	case t.class == classCollection:
		tt.paths(t.elem, path+"[]", visit)
	default:
		for _, f := range tt.fieldsOf(t) {
			if tt.leadsToList(f) && (f.path != "" || f.typ != t) {
				tt.paths(f.typ, joinPath(path, f.path), visit)
			}
		}
	}
}

// maxPath ends the descent into a recursive type.
const maxPath = 100

func joinPath(path, step string) string {
	if path == "" || step == "" || step[0] == '[' {
		return path + step
	}
	return path + "." + step
}
