package marker

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

// An API is what a package's markers and files say about how its types are served.
type API struct {
	// BuiltIn is set for a built-in or aggregated API; any other is a CRD.
	BuiltIn bool
	// CRD is set where controller-gen makes a CRD of the types, which some built-in packages also do.
	CRD bool
	// marked is set when the package shows that it holds Kubernetes API types at all.
	marked            bool
	optionalByDefault bool
	openAPI           bool
	// skipped is set when controller-gen makes no CRD of the package's kinds.
	skipped bool
	// Group and Version are empty where the package does not give them.
	Group, Version string
}

var (
	versionName = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)
	// apiMarker leaves out what controllers carry, such as +kubebuilder:rbac, and all
	// that a fix adds, or fixing one field would bring findings on others.
	apiMarker = regexp.MustCompile(`^\W*\+(groupName|genclient|k8s:|kubebuilder:(object|validation|resource|subresource))`)
	crdMarker = regexp.MustCompile(`^//\s*\+kubebuilder:(object:root|validation|resource|subresource)`)
	// kindMarker shows that a kind is served by a CRD. Validation markers do not: an aggregated API may share its types with one.
	kindMarker = regexp.MustCompile(`^//\s*\+kubebuilder:(object:root|resource|subresource|printcolumn|storageversion|skipversion)`)
)

func readAPI(pass *analysis.Pass) API {
	api := API{marked: versionName.MatchString(pass.Pkg.Name())}
	flags, customKind := Flags{}, false
	for _, file := range pass.Files {
		api.BuiltIn = api.BuiltIn || serialisesAPI(pass, file)
		for _, group := range outside(file, func(ast.Decl) bool { return true }) {
			flags.add(group)
		}
		for _, group := range outside(file, isFunc) {
			for _, comment := range group.List {
				if strings.Contains(comment.Text, "+") {
					api.marked = api.marked || apiMarker.MatchString(comment.Text)
					api.CRD = api.CRD || crdMarker.MatchString(comment.Text)
					customKind = customKind || kindMarker.MatchString(comment.Text)
				}
			}
		}
	}
	on := func(name string) bool { return flags.Has(name) && flags[name] != "false" }
	api.BuiltIn = (api.BuiltIn || on("k8s:protobuf-gen")) && !customKind
	api.skipped = flags.Has("kubebuilder:skip")
	api.CRD = api.CRD || !api.BuiltIn
	api.openAPI = api.BuiltIn || on("k8s:openapi-gen")
	api.optionalByDefault = flags.Has("kubebuilder:validation:Optional")
	api.Group, api.Version = flags["groupName"], flags["versionName"]
	if api.Version == "" && versionName.MatchString(pass.Pkg.Name()) {
		api.Version = pass.Pkg.Name()
	}
	return api
}

// serialisesAPI reports whether a file is go-to-protobuf's, which adds methods to the package's
// API types. The output of protoc, for a gRPC service say, declares types of its own.
func serialisesAPI(pass *analysis.Pass, file *ast.File) bool {
	return filepath.Base(pass.Fset.File(file.FileStart).Name()) == "generated.pb.go" && len(declarations(file)) == 0
}

func isFunc(decl ast.Decl) bool {
	_, ok := decl.(*ast.FuncDecl)
	return ok
}

// outside returns the comment groups that are neither in one of the chosen declarations nor its doc comment.
func outside(file *ast.File, chosen func(ast.Decl) bool) []*ast.CommentGroup {
	var groups []*ast.CommentGroup
	from := file.FileStart
	for _, decl := range file.Decls {
		if !chosen(decl) {
			continue
		}
		start := decl.Pos()
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Doc != nil {
			start = gen.Doc.Pos()
		} else if fn, ok := decl.(*ast.FuncDecl); ok && fn.Doc != nil {
			start = fn.Doc.Pos()
		}
		groups, from = append(groups, between(file, from, start)...), decl.End()
	}
	return append(groups, between(file, from, file.FileEnd)...)
}

// readers picks the generators. controller-gen has no use for patch markers, so in
// a CRD that openapi-gen never sees, any form that it would read is good enough.
func (a API) readers() readers {
	r := readers{list: ControllerGen, patch: ControllerGen}
	if a.BuiltIn {
		r.list = OpenAPIGen
	}
	if a.openAPI {
		r.patch = OpenAPIGen
	}
	return r
}

// jsonName returns a field's name in JSON, which is empty for an inline struct,
// and whether the field is serialised at all.
func jsonName(field *types.Var, tag reflect.StructTag) (string, bool) {
	value := tag.Get("json")
	name, _, _ := strings.Cut(value, ",")
	_, isStruct := model.Deref(field.Type()).Underlying().(*types.Struct)
	if field.Embedded() && isStruct {
		return name, value != "-"
	}
	if name == "" {
		name = field.Name()
	}
	return name, value != "-" && field.Exported()
}

// elementOf returns what t is, or holds through pointers, slices and maps.
func elementOf(t types.Type) types.Type {
	// The bound stops at `type T []T`.
	for range 8 {
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			t = container.Elem()
		}
	}
	return t
}

// structOf is elementOf for a struct, or nil.
func structOf(t types.Type) *types.Struct {
	fields, _ := elementOf(t).Underlying().(*types.Struct)
	return fields
}

func isSlice(t types.Type) bool {
	_, ok := model.Deref(t).Underlying().(*types.Slice)
	return ok
}

// A half is the spec or the status of an object.
type half uint8

const (
	inSpec half = 1 << iota
	inStatus
)

func halfNamed(name string) half {
	switch {
	case name == "status" || strings.HasSuffix(name, "Status"):
		return inStatus
	case name == "spec" || strings.HasSuffix(name, "Spec"):
		return inSpec
	}
	return 0
}

// halves tells under which halves each of the package's fields is found. A list
// found only under a spec selects or demands conditions; it does not report them.
func halves(pkg *types.Package) map[*types.Var]half {
	found := map[*types.Var]half{}
	var walk func(t types.Type, under half)
	walk = func(t types.Type, under half) {
		fields := structOf(t)
		if fields == nil {
			return
		}
		for i := range fields.NumFields() {
			field := fields.Field(i).Origin()
			before, seen := found[field]
			if field.Pkg() != pkg || seen && before&under == under {
				continue
			}
			found[field] = before | under
			name, _ := jsonName(field, reflect.StructTag(fields.Tag(i)))
			if under != inStatus && (name == "spec" || name == "status") {
				walk(field.Type(), halfNamed(name))
			} else {
				walk(field.Type(), under)
			}
		}
	}
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
			walk(obj.Type(), halfNamed(name))
		}
	}
	return found
}
