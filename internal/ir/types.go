package ir

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A Kind says how a type relates to conditions.
type Kind uint8

// The kinds. A Holder is a struct, or an interface with a getter, that leads to a list.
const (
	Condition Kind = iota + 1
	List
	Holder
)

// A Type describes a type that holds conditions. Every other type is nil.
type Type struct {
	Kind Kind
	// Elem is what a pointer points to, or the element of a list or of records.
	Elem *Type
	// ElemAddr is the address of a list's element.
	ElemAddr *Type
	Pointer  bool
	Name     string
	// Shape describes the condition, or the elements of the list.
	Shape Shape
	// Lists holds the ways from a value of this type to its condition lists.
	Lists []Path
	// Object marks a Kubernetes object, and StatusSubresource one whose status is saved apart.
	Object, StatusSubresource bool
}

// Is reports whether t, or what it points to, is of the kind. A nil Type is of none.
func (t *Type) Is(kind Kind) bool { return t != nil && t.Kind == kind }

// IsValue reports whether t is of the kind and no pointer.
func (t *Type) IsValue(kind Kind) bool { return t.Is(kind) && !t.Pointer }

// IsPointer reports whether t is a pointer to the kind.
func (t *Type) IsPointer(kind Kind) bool { return t.Is(kind) && t.Pointer }

// A Shape is what the rules need to know of a condition type.
type Shape struct {
	Name string
	// Standard marks metav1.Condition and the types that embed it, which the API server validates.
	Standard bool
	Timed    bool
	// Indirect lists the fields that are pointers.
	Indirect []string
}

// BuiltIn reports whether Kubernetes itself declares the type.
func (s *Shape) BuiltIn() bool { return strings.HasPrefix(s.Name, "k8s.io/") }

// Partial reports whether the type is an apply configuration, in which any field may be left out.
func (s *Shape) Partial() bool { return slices.Contains(s.Indirect, TypeField) }

// Defaulted reports whether the API server fills in a missing time, as it does for a certificate request.
func (s *Shape) Defaulted() bool { return strings.HasPrefix(s.Name, "k8s.io/api/certificates/") }

// A Path leads to one condition list.
type Path struct {
	Steps []string
	// Label is the path as a selector, such as "Status.Conditions".
	Label string
	// Kind is that of the object in which the list lies, if the path goes through one.
	Kind ObjectKind
	// InSpec is set when the list is saved with the main resource.
	InSpec bool
	// Lenient is set where the API server takes conditions as they come: in a Service, a ServiceCIDR, or a field without a schema.
	Lenient bool
	Shape   Shape
	Map     bool
	// Pointers is set when the elements are pointers.
	Pointers bool
	Keying   Keying
	// Private is set when an unexported field lies on the way, so that the list is no part of an API.
	Private bool
	// Staged is set when the list is not serialised, but gathers conditions for a setter to store.
	Staged bool
}

// InRecord reports whether the list lies in an element of a slice or a map.
func (p *Path) InRecord() bool { return p.RecordStep() >= 0 }

// RecordStep returns the index of the first step into such an element, or -1.
func (p *Path) RecordStep() int {
	return slices.IndexFunc(p.Steps, func(step string) bool { return step == FirstStep || step == ValueStep })
}

// Validated reports whether the API server refuses a condition in the list that breaks metav1.Condition's rules.
func (p *Path) Validated() bool {
	return (p.Shape.Standard || p.Shape.Name == model.StandardConfigurationName) && !p.Lenient
}

// List describes the list at the end of the path.
func (p *Path) List() *Type {
	elem := &Type{Kind: Condition, Shape: p.Shape}
	if p.Pointers {
		elem = PointerTo(elem)
	}
	last := *p
	last.Steps = nil
	return &Type{Kind: List, Elem: elem, ElemAddr: PointerTo(elem), Shape: p.Shape, Lists: []Path{last}}
}

// Keying says whether a list holds one condition of each type.
type Keying uint8

// A list of an Undeclared keying may be a history.
const (
	Undeclared Keying = iota
	Keyed
	Unkeyed
)

// Markers is what the comments on API types say.
type Markers interface {
	HasStatusSubresource(*types.TypeName) bool
	DeclaredAtomic(*types.Var) bool
	DeclaredKeyed(*types.Var) bool
	Schemaless(*types.Var) bool
}

// lenientGroup matches the types of the built-in groups that do not validate a metav1.Condition.
var lenientGroup = regexp.MustCompile(`^k8s\.io/(api|client-go/applyconfigurations)/(core|networking)/`)

// Bounds on the search for lists in a type. A list beyond them is missed.
const (
	maxPaths = 6
	maxSteps = 7
)

// A Typer classifies the types of one package.
type Typer struct {
	known   *model.Config
	markers Markers
	types   map[types.Type]*Type
	shapes  map[types.Type]*model.Shape
}

// NewTyper returns a Typer for one goroutine.
func NewTyper(known *model.Config, markers Markers) *Typer {
	return &Typer{known: known, markers: markers, types: map[types.Type]*Type{}, shapes: map[types.Type]*model.Shape{}}
}

// shape returns the shape of a condition or of a pointer to one.
func (y *Typer) shape(t types.Type) *model.Shape {
	t = model.Deref(t)
	if _, ok := t.Underlying().(*types.Struct); !ok {
		return nil
	}
	shape, ok := y.shapes[t]
	if !ok {
		shape = y.known.Of(t)
		y.shapes[t] = shape
	}
	return shape
}

// direct reports, cheaply, whether t is a condition, a list, or a pointer to either.
func (y *Typer) direct(t types.Type) bool {
	switch u := model.Deref(t).Underlying().(type) {
	case *types.Slice:
		return y.shape(u.Elem()) != nil
	case *types.Map:
		return y.shape(u.Elem()) != nil
	}
	return y.shape(t) != nil
}

// Of describes t, or returns nil if it holds no conditions.
func (y *Typer) Of(t types.Type) *Type {
	t = types.Unalias(t)
	switch t.Underlying().(type) {
	case *types.Basic, *types.Signature, *types.Tuple, *types.Chan:
		return nil
	}
	described, ok := y.types[t]
	if !ok {
		y.types[t] = nil // A type that contains itself adds no path.
		described = y.describe(t)
		y.types[t] = described
	}
	return described
}

func (y *Typer) describe(t types.Type) *Type {
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		if elem := y.Of(u.Elem()); elem != nil {
			return PointerTo(elem)
		}
	case *types.Slice:
		return y.list(t, u.Elem(), false)
	case *types.Map:
		// Conditions under a number or a flag are templates, and not there by their Type.
		if !model.IsInteger(u.Key()) && !model.IsBool(u.Key()) || y.shape(u.Elem()) == nil {
			return y.list(t, u.Elem(), true)
		}
	case *types.Struct:
		if lists := y.fieldPaths(u, isNamedStatus(t)); len(lists) > 0 {
			for i := range lists {
				lists[i].Lenient = lists[i].Lenient || lenientGroup.MatchString(model.QualifiedName(t))
			}
			holder := &Type{Kind: Holder, Name: shortName(t), Lists: lists, Object: model.IsKind(t)}
			if named, ok := t.(*types.Named); ok && holder.Object {
				holder.StatusSubresource = y.markers.HasStatusSubresource(named.Obj())
				for i := range lists {
					lists[i].Kind = ObjectKind(named.Obj().Name())
				}
			}
			return holder
		}
		if shape := y.shape(t); shape != nil {
			return &Type{Kind: Condition, Name: shortName(t), Shape: describeShape(shape)}
		}
	case *types.Interface:
		return y.getters(t, u)
	}
	return nil
}

// PointerTo describes a pointer to elem.
func PointerTo(elem *Type) *Type {
	pointer := *elem
	pointer.Pointer, pointer.Elem, pointer.Lists = true, elem, prefixed(DerefStep, "", elem.Lists)
	if elem.Pointer {
		// The cell of a variable that holds a pointer is no condition itself.
		pointer.Kind = Holder
	}
	return &pointer
}

func (y *Typer) list(t, elem types.Type, isMap bool) *Type {
	if y.shape(elem) == nil {
		return y.records(t, elem, isMap)
	}
	described := y.Of(elem)
	if !described.Is(Condition) {
		return nil
	}
	path := Path{Shape: described.Shape, Map: isMap, Staged: isMap, Pointers: described.Pointer}
	if described.Shape.Standard || described.Shape.BuiltIn() {
		path.Keying = Keyed
	}
	return &Type{Kind: List, Elem: described, ElemAddr: PointerTo(described), Name: shortName(t), Shape: described.Shape, Lists: []Path{path}}
}

// records describes a slice or a map of structs that each hold a list, such as a gateway's listeners. One record stands for all.
func (y *Typer) records(t, elem types.Type, isMap bool) *Type {
	if _, ok := model.Deref(elem).Underlying().(*types.Struct); !ok || model.IsPointer(elem) && !isMap {
		return nil
	}
	record, step := y.Of(elem), FirstStep
	if !record.Is(Holder) || slices.ContainsFunc(record.Lists, func(p Path) bool { return p.Kind != AnyKind || p.Private }) {
		return nil
	}
	if isMap {
		step = ValueStep
	}
	if lists := prefixed(step, "", record.Lists); len(lists) > 0 {
		return &Type{Kind: Holder, Elem: record, Name: shortName(t), Lists: lists}
	}
	return nil
}

// HoldsRecords reports whether t is a slice or a map of records.
func (t *Type) HoldsRecords() bool { return t.IsValue(Holder) && t.Elem != nil }

func (y *Typer) fieldPaths(fields *types.Struct, isStatus bool) []Path {
	var paths []Path
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if types.IsInterface(field.Type()) && !field.Exported() {
			continue
		}
		label := field.Name()
		if field.Embedded() {
			label = ""
		}
		var inner []Path
		if described := y.Of(field.Type()); described != nil {
			inner = prefixed(field.Name(), label, described.Lists)
			if described.Kind == List && len(inner) > 0 {
				tag := reflect.StructTag(fields.Tag(i))
				inner[0].Keying = y.keying(field, tag, inner[0].Keying)
				inner[0].Staged = tag.Get("json") == "" && !isStatus && (inner[0].Map || inner[0].Shape.Standard)
			}
		} else if slice, ok := field.Type().Underlying().(*types.Slice); ok {
			if elem := y.Of(slice.Elem()); elem != nil {
				inner = prefixed(field.Name(), label, prefixed(FirstStep, "", elem.Lists))
			}
		}
		if field.Name() == "Spec" {
			// A template in a spec has a status that nobody writes, and a condition with no time is a pattern to match.
			inner = slices.DeleteFunc(inner, func(p Path) bool { return len(p.Steps) > 2 || !p.Shape.Timed })
		}
		for i := range inner {
			inner[i].Lenient = inner[i].Lenient || y.markers.Schemaless(field)
			inner[i].Private, inner[i].InSpec = inner[i].Private || !field.Exported(), inner[i].InSpec || field.Name() == "Spec"
		}
		paths = append(paths, inner...)
	}
	slices.SortStableFunc(paths, func(a, b Path) int { return len(a.Steps) - len(b.Steps) })
	return paths[:min(len(paths), maxPaths)]
}

func (y *Typer) keying(field *types.Var, tag reflect.StructTag, byType Keying) Keying {
	switch {
	case y.markers.DeclaredKeyed(field) || tag.Get("patchMergeKey") == "type":
		return Keyed
	case y.markers.DeclaredAtomic(field) || tag.Get("json") == "" || !strings.HasSuffix(strings.ToLower(field.Name()), "conditions"):
		return Unkeyed
	}
	return byType
}

// getters treats an interface as a pointer to a struct with a field for each list that it can return, and for the status of an object.
func (y *Typer) getters(t types.Type, iface *types.Interface) *Type {
	var paths []Path
	for method := range iface.Methods() {
		sig := method.Signature()
		if sig.Params().Len() != 0 || sig.Results().Len() != 1 || strings.HasPrefix(method.Name(), "DeepCopy") {
			continue
		}
		// An object has its own way to the server, and is no part of what hands it out.
		if part := y.Of(sig.Results().At(0).Type()); part.Is(List) || part.Is(Holder) && !part.Object && model.MayBeObject(t) {
			paths = append(paths, prefixed(PseudoField(method.Name()), method.Name()+"()", part.Lists)...)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	return PointerTo(&Type{Kind: Holder, Name: shortName(t), Lists: paths[:min(len(paths), maxPaths)], Object: model.MayBeObject(t)})
}

// getterFor returns the getter whose list or status a method of an interface replaces, or "". They are paired by
// their names or else, if the interface has no other such pair and the name does not say that it merges, by their type.
func (y *Typer) getterFor(iface types.Type, setter *types.Func) string {
	sig, name := setter.Signature(), setter.Name()
	if sig.Params().Len() != 1 || sig.Results().Len() != 0 || sig.Variadic() {
		return ""
	}
	given := sig.Params().At(0).Type()
	if part := y.Of(given); !part.Is(List) && (!part.Is(Holder) || part.Object) {
		return ""
	}
	var getters []string
	setters := 0
	for method := range iface.Underlying().(*types.Interface).Methods() {
		other := method.Signature()
		if other.Params().Len() == 0 && model.Returns(other, func(t types.Type) bool { return types.Identical(t, given) }) {
			getters = append(getters, method.Name())
		} else if types.Identical(other.Params(), sig.Params()) {
			setters++
		}
	}
	merges := slices.ContainsFunc([]string{"add", "append", "merge", "remove", "delete"}, func(verb string) bool { return strings.HasPrefix(strings.ToLower(name), verb) })
	switch {
	case len(getters) == 1 && setters == 1 && !merges:
		return getters[0]
	case !strings.HasSuffix(PseudoField(name), name):
		return name
	}
	return ""
}

// PseudoField names the field that an interface's getter reads and its setter writes.
func PseudoField(method string) string {
	for _, verb := range []string{"Get", "Set", "Replace", "get", "set", "replace"} {
		if rest, ok := strings.CutPrefix(method, verb); ok {
			return "()" + rest
		}
	}
	return "()" + method
}

func prefixed(step, label string, paths []Path) []Path {
	var out []Path
	for _, path := range paths {
		if len(path.Steps) < maxSteps {
			path.Steps = append([]string{step}, path.Steps...)
			path.Label = strings.Trim(label+"."+path.Label, ".")
			out = append(out, path)
		}
	}
	return out
}

func isNamedStatus(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && strings.HasSuffix(named.Obj().Name(), "Status")
}

func shortName(t types.Type) string {
	return types.TypeString(t, func(*types.Package) string { return "" })
}

var roleFields = [...]string{
	model.Type: TypeField, model.Status: StatusField, model.Time: TimeField,
	model.Reason: ReasonField, model.Message: MessageField, model.Generation: GenerationField,
}

func describeShape(shape *model.Shape) Shape {
	out := Shape{Name: model.QualifiedName(shape.Struct), Timed: shape.Field(model.Time) != nil, Standard: shape.Standard()}
	if out.Name == model.LibraryPath+".Condition" {
		out.Name, out.Standard = model.StandardName, true
	}
	if out.Name == model.LibraryPath+".AnyCondition" {
		out.Name = ""
	}
	for role := model.Type; role <= model.Generation; role++ {
		field := shape.Field(role)
		if field == nil {
			continue
		}
		if _, ok := field.Var.Type().Underlying().(*types.Pointer); ok {
			out.Indirect = append(out.Indirect, roleFields[role])
		}
		if len(field.Index) > 1 {
			embedded := shape.Struct.Underlying().(*types.Struct).Field(field.Index[0]).Type()
			if _, ok := embedded.Underlying().(*types.Pointer); ok {
				// The fields lie in another cell, so nothing can be said of them.
				return Shape{Name: out.Name}
			}
			out.Standard = out.Standard || model.QualifiedName(embedded) == model.StandardName
		}
	}
	return out
}

// FieldName returns the name under which field i of a struct is stored. It is
// "" where the field is the struct for our purposes: the time inside a time
// wrapper, and a condition embedded in a larger one.
func (y *Typer) FieldName(t types.Type, i int) string {
	t = model.Deref(t)
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return "?" // The core type of a type parameter.
	}
	if fields.NumFields() == 1 && model.IsTime(t) {
		return ""
	}
	field := fields.Field(i)
	if shape := y.shape(t); shape != nil && y.Of(t).Is(Condition) {
		for role := model.Type; role <= model.Generation; role++ {
			if f := shape.Field(role); f != nil && f.Index[0] == i {
				if len(f.Index) == 1 {
					return roleFields[role]
				}
				if y.Of(field.Type()).IsValue(Condition) {
					return ""
				}
			}
		}
	}
	return field.Name()
}

// IsRole reports whether a stored field name is one of a condition's roles.
func IsRole(name string) bool { return strings.HasPrefix(name, "·") }

// RoleLabel returns a stored field name as a user would write it.
func RoleLabel(name string) string { return strings.TrimPrefix(name, "·") }

// IsPseudoField reports whether a step stands for an interface's getter.
func IsPseudoField(step string) bool { return strings.HasPrefix(step, "()") }

// ShapeName names the Go type of a condition or of a list's elements, and is "" for any other type.
func (t *Type) ShapeName() string {
	if t == nil {
		return ""
	}
	return t.Shape.Name
}

// IsInterface reports whether t holds its lists behind getters.
func (t *Type) IsInterface() bool {
	return t.IsPointer(Holder) && len(t.Lists) > 0 && len(t.Lists[0].Steps) > 1 && IsPseudoField(t.Lists[0].Steps[1])
}
