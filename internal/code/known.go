package code

import (
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/bodies"
	"example.com/condlint/internal/cond"
)

// A behaviour is what a function with no usable body is known to do.
type behaviour uint8

const (
	unknownBehaviour behaviour = iota
	readsClock
	keepsValue // returns its first operand in another form, such as a time in UTC
	testsZero
	testsEqual
	compares
	diffs
	deepCopies
	sorts
	fetchesInto
	fetches
	saves
	savesStatus
	readsCache
	formats
	describesError
	makesError
	getsField
	comparesBy // compares, with a function for the elements
	testsError // is false for a nil error
	decodes
	editsMeta
	collects
	exits
	inPrelude
)

const (
	metaPath    = "k8s.io/apimachinery/pkg/api/meta"
	metav1Path  = "k8s.io/apimachinery/pkg/apis/meta/v1"
	cachePath   = "k8s.io/client-go/tools/cache"
	runtimePath = "sigs.k8s.io/controller-runtime"
	clientPath  = runtimePath + "/pkg/client"
	cmpPath     = "github.com/google/go-cmp/cmp"
)

// byName holds the functions that are known by "import/path.Name".
var byName = map[string]behaviour{
	"time.Now": readsClock, metav1Path + ".Now": readsClock, metav1Path + ".NowMicro": readsClock,
	"time.Unix": keepsValue, "time.UnixMilli": keepsValue, metav1Path + ".NewTime": keepsValue,
	metav1Path + ".NewMicroTime": keepsValue, metav1Path + ".Unix": keepsValue,

	"strings.EqualFold": testsEqual, "reflect.DeepEqual": compares, cmpPath + ".Equal": compares, cmpPath + ".Diff": diffs,
	"slices.Equal": compares, "slices.EqualFunc": comparesBy, "maps.Equal": compares, "maps.EqualFunc": compares,

	"sort.Slice": sorts, "sort.SliceStable": sorts, "sort.Sort": sorts, "sort.Stable": sorts,
	"slices.SortFunc": sorts, "slices.SortStableFunc": sorts, "slices.Reverse": sorts, "slices.Clip": keepsValue, "slices.Grow": keepsValue,

	// A patch is represented by its base.
	clientPath + ".MergeFrom": keepsValue, clientPath + ".MergeFromWithOptions": keepsValue, clientPath + ".StrategicMergeFrom": keepsValue,

	"fmt.Sprintf": formats, "fmt.Sprint": formats,
	"os.Exit": exits, "runtime.Goexit": exits,

	preludePath + ".now": readsClock, preludePath + ".same": compares, preludePath + ".fetch": fetchesInto,
	preludePath + ".save": saves, preludePath + ".saveStatus": savesStatus,
}

// QualifiedName returns "import/path.Func" or "import/path.Type.Method", as the settings name functions.
func QualifiedName(fn *types.Func) string {
	if recv := fn.Signature().Recv(); recv != nil {
		return cond.QualifiedName(cond.Deref(recv.Type())) + "." + fn.Name()
	}
	return packagePath(fn) + "." + fn.Name()
}

// packagePath leaves out a vendor prefix and maps the forerunner of package slices to it.
func packagePath(obj types.Object) string {
	if obj.Pkg() == nil {
		return ""
	}
	return strings.TrimPrefix(obj.Pkg().Path(), "golang.org/x/exp/")
}

// behaviourOf recognises a function, or a method called on a receiver of type recv.
func (y *Typer) behaviourOf(fn *types.Func, recv types.Type) behaviour {
	name, sig := QualifiedName(fn), fn.Signature()
	named := func(names []string) bool {
		return slices.Contains(names, name) || recv != nil && slices.Contains(names, cond.QualifiedName(cond.Deref(recv))+"."+fn.Name())
	}
	switch {
	case named(y.model.CacheSources):
		return readsCache
	case named(y.model.Copiers):
		return deepCopies
	case preludeNames[name] != "":
		return inPrelude
	case byName[name] != unknownBehaviour:
		return byName[name]
	case strings.HasSuffix(fn.Name(), "Finalizer") && (strings.HasPrefix(fn.Name(), "Add") || strings.HasPrefix(fn.Name(), "Remove")),
		packagePath(fn) == runtimePath+"/pkg/controller/controllerutil" && strings.HasSuffix(fn.Name(), "Reference"),
		packagePath(fn) == metav1Path && strings.HasPrefix(fn.Name(), "Set"):
		return editsMeta
	case strings.HasPrefix(fn.Name(), "Fatal") && IsLibrary(packagePath(fn)):
		return exits
	case slices.ContainsFunc([]string{"Unmarshal", "Decode", "FromUnstructured", "Convert", "Into"}, func(verb string) bool {
		return strings.HasPrefix(fn.Name(), verb)
	}) && (IsLibrary(packagePath(fn)) || strings.Contains(packagePath(fn), "yaml") || strings.Contains(packagePath(fn), "json")):
		return decodes
	case packagePath(fn) == "k8s.io/apimachinery/pkg/util/sets" && (fn.Name() == "Insert" || strings.HasPrefix(fn.Name(), "New")):
		return collects
	case sig.Recv() == nil && returns(sig, isError) && (strings.HasSuffix(packagePath(fn), "errors") || packagePath(fn) == "fmt"):
		return errorBehaviour(fn)
	case sig.Recv() == nil && returns(sig, isBool) && strings.HasSuffix(packagePath(fn), "errors") && sig.Params().Len() == 1 && isError(sig.Params().At(0).Type()):
		return testsError
	case sig.Recv() == nil:
		return unknownBehaviour
	}
	if recv == nil {
		recv = sig.Recv().Type()
	}
	return y.methodBehaviour(fn, recv)
}

func (y *Typer) methodBehaviour(fn *types.Func, recv types.Type) behaviour {
	name, sig, path := fn.Name(), fn.Signature(), packagePath(fn)
	switch {
	case strings.HasPrefix(name, "DeepCopy") && sig.Params().Len()+sig.Results().Len() == 1:
		return deepCopies
	case name == "String" && returns(sig, isString) && (isStatusLike(recv) || types.IsInterface(recv) && y.Of(recv) == nil):
		// A condition's type is its string, even behind an interface.
		return keepsValue
	case cond.IsTime(recv):
		return timeMethods[name]
	case name == "Error" && sig.Params().Len() == 0 && returns(sig, cond.IsString) && !isString(recv):
		return describesError
	case strings.Contains(name, "Now") && sig.Params().Len() == 0 && returns(sig, cond.IsTime) && (types.IsInterface(recv) || IsLibrary(path)):
		return readsClock
	case name == "DeepEqual" && sig.Params().Len() == 2 && strings.HasPrefix(path, "k8s.io/apimachinery/"):
		return compares
	case name == "IsZero" && strings.HasPrefix(path, runtimePath):
		return testsZero
	case path == metav1Path && fieldBehind(fn, recv) != "":
		return getsField
	case path == clientPath:
		return clientMethod(fn)
	case takes(sig, metav1Path+".GetOptions") || name == "List" && takes(sig, metav1Path+".ListOptions"):
		return fetches
	case name == "UpdateStatus" && takes(sig, metav1Path+".UpdateOptions"), name == "UpdateStatus" && isRoundTrip(sig):
		return savesStatus
	case name == "Update" && takes(sig, metav1Path+".UpdateOptions"):
		return saves
	case path == cachePath && slices.Contains([]string{"Get", "GetByKey", "List", "ByIndex", "Index"}, name) && sig.Results().Len() > 0 && !takes(sig, metav1Path+".ListOptions"),
		(name == "Get" || name == "List") && isLister(recv, fn.Pkg()):
		return readsCache
	}
	return unknownBehaviour
}

// errorBehaviour tells the functions that make an error from those that wrap one, and so keep a nil.
func errorBehaviour(fn *types.Func) behaviour {
	switch name := fn.Name(); {
	case strings.HasPrefix(name, "Wrap") || strings.HasPrefix(name, "With"):
		if params := fn.Signature().Params(); params.Len() > 0 && isError(params.At(0).Type()) {
			return keepsValue
		}
	case strings.HasPrefix(name, "Errorf") || strings.HasPrefix(name, "New") && name != "NewAggregate":
		return makesError
	}
	return unknownBehaviour
}

var timeMethods = map[string]behaviour{
	"UTC": keepsValue, "Local": keepsValue, "In": keepsValue, "Truncate": keepsValue, "Round": keepsValue,
	"Rfc3339Copy": keepsValue, "Format": keepsValue, "String": keepsValue, "Unix": keepsValue, "UnixMilli": keepsValue,
	"IsZero": testsZero, "Equal": testsEqual,
}

// fieldBehind returns the field of a struct that a getter such as GetGeneration returns, or "".
func fieldBehind(getter *types.Func, recv types.Type) string {
	name, ok := strings.CutPrefix(getter.Name(), "Get")
	field, index, _ := types.LookupFieldOrMethod(recv, true, getter.Pkg(), name)
	if !ok || len(index) != 1 || !cond.IsPointer(recv) || !returns(getter.Signature(), func(t types.Type) bool { return types.Identical(t, field.Type()) }) {
		return ""
	}
	return name
}

// clientMethod recognises controller-runtime's client. Its Get and List copy what they read.
func clientMethod(fn *types.Func) behaviour {
	owner := cond.QualifiedName(fn.Signature().Recv().Type())
	subresource := strings.Contains(owner, "SubResource") || strings.Contains(owner, "Status")
	switch fn.Name() {
	case "Get", "List":
		if !subresource {
			return fetchesInto
		}
	case "Update", "Patch":
		if subresource {
			return savesStatus
		}
		return saves
	}
	return unknownBehaviour
}

// isLister matches a lister's shape: a List method that takes a label selector and no context.
func isLister(recv types.Type, pkg *types.Package) bool {
	list, _, _ := types.LookupFieldOrMethod(recv, true, pkg, "List")
	fn, ok := list.(*types.Func)
	return ok && takes(fn.Signature(), "k8s.io/apimachinery/pkg/labels.Selector") && !takes(fn.Signature(), "context.Context")
}

// isRoundTrip matches the typed clients from before contexts: func(*T) (*T, error).
func isRoundTrip(sig *types.Signature) bool {
	return sig.Params().Len() == 1 && sig.Results().Len() == 2 && types.Identical(sig.Params().At(0).Type(), sig.Results().At(0).Type())
}

func takes(sig *types.Signature, typeName string) bool {
	for param := range sig.Params().Variables() {
		if cond.QualifiedName(param.Type()) == typeName {
			return true
		}
	}
	return false
}

func returns(sig *types.Signature, is func(types.Type) bool) bool {
	return sig.Results().Len() == 1 && is(sig.Results().At(0).Type())
}

// IsLibrary reports whether a package is one whose functions leave conditions
// alone and save nothing, except as the table above says.
func IsLibrary(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	if !strings.Contains(first, ".") {
		return slices.Contains(standardRoots, first)
	}
	return bodies.Within(path, libraries)
}

var (
	libraries = []string{
		"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "k8s.io/klog", "k8s.io/utils", runtimePath,
		"github.com/go-logr", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/pkg/errors", cmpPath,
	}
	// A user's module may have no dot in its path either, so the standard library is listed.
	standardRoots = []string{
		"", "bytes", "cmp", "context", "encoding", "errors", "fmt", "io", "log", "maps", "math", "net", "os", "path",
		"reflect", "regexp", "runtime", "slices", "sort", "strconv", "strings", "sync", "testing", "text", "time", "unicode",
	}
)

func isBool(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsBoolean != 0
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

func isString(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

var errorType = types.Universe.Lookup("error").Type()

// isError is asked of every value, so it rules out the types without methods first. A type parameter is no error.
func isError(t types.Type) bool {
	switch types.Unalias(t).(type) {
	case *types.Named, *types.Pointer, *types.Interface, *types.Struct:
		return t == errorType || types.Implements(t, errorType.Underlying().(*types.Interface))
	}
	return false
}

// isStatusLike reports whether t is a string type named for a condition's status or type.
func isStatusLike(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && isString(t) && (strings.Contains(named.Obj().Name(), "Condition") || strings.HasSuffix(named.Obj().Name(), "Status"))
}

// mayBeObject reports whether t is an interface or type parameter that an API object could fill.
func mayBeObject(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return false
	}
	for method := range iface.Methods() {
		if method.Name() == "DeepCopyObject" || method.Name() == "GetResourceVersion" {
			return true
		}
	}
	return iface.NumMethods() == 0
}
