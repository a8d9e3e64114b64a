package model

import (
	"cmp"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// FuncName returns "import/path.Func" or "import/path.Type.Method", as the settings name functions.
func FuncName(fn *types.Func) string {
	if recv := fn.Signature().Recv(); recv != nil {
		return QualifiedName(Deref(recv.Type())) + "." + fn.Name()
	}
	return PackagePath(fn) + "." + fn.Name()
}

// PackagePath leaves out a vendor prefix and maps the forerunner of package slices to it.
func PackagePath(obj types.Object) string {
	if obj.Pkg() == nil {
		return ""
	}
	return strings.TrimPrefix(obj.Pkg().Path(), "golang.org/x/exp/")
}

// rowsByPackage holds a row for each package and name of the table.
var rowsByPackage = func() map[string][]row {
	rows := map[string][]row{}
	for _, r := range library {
		for path := range strings.FieldsSeq(r.packages) {
			for name := range strings.FieldsSeq(r.names) {
				rows[path] = append(rows[path], row{path, name, r.does, r.model})
			}
		}
	}
	return rows
}()

var (
	majorVersion = regexp.MustCompile(`/v[2-9](/|$)`)
	// packageRows caches rowsOf by import path.
	packageRows sync.Map
)

// rowsOf returns the rows that apply to a package, in order.
func rowsOf(pkgPath string) []row {
	if rows, ok := packageRows.Load(pkgPath); ok {
		return rows.([]row)
	}
	unversioned := majorVersion.ReplaceAllString(pkgPath, "$1")
	rows := slices.Clone(rowsByPackage[unversioned])
	for tree := unversioned; tree != "." && tree != "/"; tree = path.Dir(tree) {
		rows = append(rows, rowsByPackage[tree+"/..."]...)
	}
	packageRows.Store(pkgPath, rows)
	return rows
}

// rowOf looks up a function, or a variable that holds one.
func rowOf(obj types.Object) row {
	rows, name := rowsOf(PackagePath(obj)), obj.Name()
	if fn, ok := obj.(*types.Func); ok && len(rows) > 0 && fn.Signature().Recv() != nil {
		if owner, ok := Deref(fn.Signature().Recv().Type()).(*types.Named); ok {
			name = owner.Obj().Name() + "." + name
		}
	}
	// A prefix of functions does not match the methods of a type whose name begins so.
	method := name != obj.Name()
	for _, r := range rows {
		prefix, open := strings.CutSuffix(r.names, "*")
		if r.names == name || open && strings.HasPrefix(name, prefix) && (prefix == "" || method == strings.Contains(prefix, ".")) {
			return r
		}
	}
	return row{}
}

// ModelOf returns the name of the model in Go of a library's function or variable, or "".
func ModelOf(obj types.Object) string { return rowOf(obj).model }

// BehaviourOf recognises a function, or a method called on a receiver of type recv: by the settings, the table, or its shape.
func (c *Config) BehaviourOf(fn *types.Func, recv types.Type) Behaviour {
	named := func(names []string) bool {
		return len(names) > 0 && (slices.Contains(names, FuncName(fn)) || recv != nil && slices.Contains(names, QualifiedName(Deref(recv))+"."+fn.Name()))
	}
	listed := rowOf(fn)
	switch {
	case named(c.CacheSources):
		return ReadsCache
	case named(c.Copiers):
		return DeepCopies
	case named(c.Savers):
		return Submits
	case listed.does != UnknownBehaviour && listed.names != "*":
		return listed.does
	}
	b := behaviourByShape(fn, recv)
	if b == UnknownBehaviour && IsLibrary(PackagePath(fn)) {
		b = BehaviourByName(fn)
	}
	return cmp.Or(b, listed.does)
}

func behaviourByShape(fn *types.Func, recv types.Type) Behaviour {
	switch sig := fn.Signature(); {
	case configures(fn):
		return Configures
	case startsPatch(fn):
		return StartsPatch
	case sig.Recv() == nil:
		return UnknownBehaviour
	case recv == nil:
		recv = sig.Recv().Type()
	}
	return methodBehaviour(fn, recv)
}

// BehaviourByName guesses from a function's name what it does. It is for one whose body the caller does not have.
func BehaviourByName(fn *types.Func) Behaviour {
	name, sig, path := fn.Name(), fn.Signature(), PackagePath(fn)
	begins := func(verbs ...string) bool {
		return slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(name, verb) })
	}
	encodes := IsLibrary(path) || strings.Contains(path, "yaml") || strings.Contains(path, "json")
	ofErrors := sig.Recv() == nil && strings.HasSuffix(path, "errors")
	takesError := sig.Params().Len() > 0 && IsError(sig.Params().At(0).Type())
	switch {
	case begins("Add", "Remove") && strings.HasSuffix(name, "Finalizer"):
		return EditsMeta
	case begins("Fatal") && IsLibrary(path):
		return Exits
	case begins("Unmarshal", "Decode", "FromUnstructured", "Convert", "Into") && encodes:
		return Decodes
	case begins("Marshal", "ToUnstructured") && encodes && sig.Results().Len() == 2:
		return Encodes
	case ofErrors && Returns(sig, IsError) && takesError && begins("Wrap", "With"):
		return WrapsError
	case ofErrors && Returns(sig, IsError) && begins("Errorf", "New") && name != "NewAggregate":
		return MakesError
	case ofErrors && Returns(sig, IsBool) && takesError && sig.Params().Len() == 1:
		return TestsError
	case name == "IsNil" && sig.Recv() == nil && sig.Params().Len() == 1 && Returns(sig, IsBool):
		return TestsNil
	case beginsWithContext(sig.Params()) && beginsWithContext(sig.Results()):
		return DerivesContext
	}
	return UnknownBehaviour
}

func beginsWithContext(vars *types.Tuple) bool { return vars.Len() > 0 && IsContext(vars.At(0).Type()) }

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return QualifiedName(t) == "context.Context" }

func methodBehaviour(fn *types.Func, recv types.Type) Behaviour {
	name, sig, path := fn.Name(), fn.Signature(), PackagePath(fn)
	switch {
	case strings.HasPrefix(name, "DeepCopy") && sig.Params().Len()+sig.Results().Len() == 1:
		return DeepCopies
	case name == "String" && Returns(sig, IsStringValue) && (IsStatusLike(recv) || types.IsInterface(recv) && !returnsList(recv)):
		// A condition's type is its string, even behind an interface.
		return KeepsValue
	case IsTime(recv):
		return timeMethods[name]
	case name == "Error" && sig.Params().Len() == 0 && Returns(sig, IsString) && !IsStringValue(recv):
		return DescribesError
	case strings.Contains(name, "Now") && sig.Params().Len() == 0 && Returns(sig, IsTime) && (types.IsInterface(recv) || IsLibrary(path)):
		return ReadsClock
	case name == "DeepEqual" && sig.Params().Len() == 2 && strings.HasPrefix(path, "k8s.io/apimachinery/"):
		return Compares
	case name == "IsZero" && strings.HasPrefix(path, RuntimePath):
		return TestsZero
	case path == Metav1Path && FieldBehind(fn, recv) != "":
		return GetsField
	case path == ClientPath:
		return clientMethod(fn)
	case name == "Patch" && isPatchHelper(recv):
		return PatchesAll
	case takes(sig, Metav1Path+".GetOptions") || name == "List" && takes(sig, Metav1Path+".ListOptions"):
		return Fetches
	case path == CachePath && slices.Contains([]string{"Get", "GetByKey", "List", "ListKeys", "ByIndex", "Index", "IndexKeys", "ByTypedIndex", "TypedIndex"}, name) && sig.Results().Len() > 0 && !takes(sig, Metav1Path+".ListOptions"),
		(name == "Get" || name == "List") && isLister(recv, fn.Pkg()):
		return ReadsCache
	}
	return clientsetMethod(fn)
}

// IsClient reports whether a type is one of the interfaces through which a controller writes to the server.
func IsClient(t types.Type) bool {
	switch QualifiedName(t) {
	case ClientPath + ".Client", ClientPath + ".StatusClient", ClientPath + ".SubResourceWriter", "k8s.io/client-go/kubernetes.Interface":
		return true
	}
	return false
}

// FieldBehind returns the field of a struct that a getter such as GetGeneration returns, or "".
func FieldBehind(getter *types.Func, recv types.Type) string {
	name, ok := strings.CutPrefix(getter.Name(), "Get")
	field, index, _ := types.LookupFieldOrMethod(recv, true, getter.Pkg(), name)
	if !ok || len(index) != 1 || !IsPointer(recv) || !Returns(getter.Signature(), func(t types.Type) bool { return types.Identical(t, field.Type()) }) {
		return ""
	}
	return name
}

func takes(sig *types.Signature, typeName string) bool {
	for param := range sig.Params().Variables() {
		if QualifiedName(param.Type()) == typeName {
			return true
		}
	}
	return false
}

// Returns reports whether a signature has one result, of a type that matches.
func Returns(sig *types.Signature, is func(types.Type) bool) bool {
	return sig.Results().Len() == 1 && is(sig.Results().At(0).Type())
}

// NamedForClock reports whether the name of a function value says that it tells the time. It counts only where the function is not known.
func NamedForClock(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "now") || strings.HasSuffix(name, "now") || strings.Contains(name, "clock")
}

// IsLibrary reports whether a package is one whose functions are known by the table or by shape, and not from their bodies.
func IsLibrary(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	if !strings.Contains(first, ".") {
		return slices.Contains(standardRoots, first)
	}
	return Within(path, libraries)
}

// returnsList reports whether an interface has a getter of a slice, as one that holds conditions does.
func returnsList(t types.Type) bool {
	isSlice := func(t types.Type) bool {
		_, ok := t.Underlying().(*types.Slice)
		return ok
	}
	return slices.ContainsFunc(slices.Collect(t.Underlying().(*types.Interface).Methods()), func(m *types.Func) bool {
		return strings.Contains(m.Name(), "ondition") && Returns(m.Signature(), isSlice)
	})
}
