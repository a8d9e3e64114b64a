package model

import (
	"go/types"
	"slices"
	"strings"
)

// A Behaviour is what a function with no usable body is known to do.
type Behaviour uint8

// The behaviours.
const (
	UnknownBehaviour Behaviour = iota
	ReadsClock
	KeepsValue // returns its first operand in another form, such as a time in UTC
	TestsZero
	TestsNil
	TestsFolded
	TestsEqual
	Compares
	Diffs
	DeepCopies
	Sorts
	FetchesInto
	Fetches
	Creates
	Saves
	SavesStatus
	PatchesStatus // sends bytes, to the subresource in its last argument
	PatchesAll    // a patch helper saves the status along with the rest
	HandsOff
	MergesFrom
	StartsPatch
	Configures // makes or fills an apply configuration
	Compacts
	BuildsText
	FormatsBool
	Trims
	UnwrapsAs
	ReadsCache
	Formats
	DescribesError
	MakesError
	GetsField
	ComparesBy // compares, with a function for the elements
	TestsError // is false for a nil error
	Decodes
	EditsMeta
	Collects
	Exits
	Modelled
)

// Saves reports whether the behaviour may send an object to the server.
func (b Behaviour) Saves() bool { return Creates <= b && b <= HandsOff }

// SavesStatus reports whether it is meant to send the status.
func (b Behaviour) SavesStatus() bool { return SavesStatus <= b && b <= PatchesAll }

// The import paths of the libraries that are known by name.
const (
	// LibraryPath is that of the models written in Go.
	LibraryPath = "condlint/library"
	MetaPath    = "k8s.io/apimachinery/pkg/api/meta"
	Metav1Path  = "k8s.io/apimachinery/pkg/apis/meta/v1"
	CachePath   = "k8s.io/client-go/tools/cache"
	RuntimePath = "sigs.k8s.io/controller-runtime"
	ClientPath  = RuntimePath + "/pkg/client"
	cmpPath     = "github.com/google/go-cmp/cmp"
)

// byName holds the functions that are known by "import/path.Name".
var byName = map[string]Behaviour{
	"time.Now": ReadsClock, Metav1Path + ".Now": ReadsClock, Metav1Path + ".NowMicro": ReadsClock,
	"time.Unix": KeepsValue, "time.UnixMilli": KeepsValue, Metav1Path + ".NewTime": KeepsValue,
	Metav1Path + ".NewMicroTime": KeepsValue, Metav1Path + ".Unix": KeepsValue,

	"strings.EqualFold": TestsFolded, "reflect.DeepEqual": Compares, cmpPath + ".Equal": Compares, cmpPath + ".Diff": Diffs,
	"slices.Equal": Compares, "slices.EqualFunc": ComparesBy, "maps.Equal": Compares, "maps.EqualFunc": Compares,

	"sort.Slice": Sorts, "sort.SliceStable": Sorts, "sort.Sort": Sorts, "sort.Stable": Sorts,
	"slices.SortFunc": Sorts, "slices.SortStableFunc": Sorts, "slices.Reverse": Sorts, "slices.Clip": KeepsValue, "slices.Grow": KeepsValue,

	// A patch is represented by its base.
	ClientPath + ".MergeFrom": MergesFrom, ClientPath + ".MergeFromWithOptions": MergesFrom, ClientPath + ".StrategicMergeFrom": KeepsValue,

	"slices.Compact": Compacts, "slices.CompactFunc": Compacts, "errors.Is": TestsError, "github.com/pkg/errors.Is": TestsError, "errors.As": UnwrapsAs, "github.com/pkg/errors.As": UnwrapsAs,

	"fmt.Sprintf": Formats, "fmt.Sprint": Formats, "strconv.FormatBool": FormatsBool, "strings.TrimSpace": Trims,
	"reflect.ValueOf": KeepsValue, "reflect.Value.IsNil": TestsNil,
	"fmt.Fprintf": BuildsText, "fmt.Fprint": BuildsText, "fmt.Fprintln": BuildsText,
	"os.Exit": Exits, "runtime.Goexit": Exits,

	LibraryPath + ".now": ReadsClock, LibraryPath + ".same": Compares, LibraryPath + ".fetch": FetchesInto,
	LibraryPath + ".save": Saves, LibraryPath + ".saveStatus": SavesStatus, LibraryPath + ".handOff": HandsOff, LibraryPath + ".cached": ReadsCache,
}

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

// BehaviourOf recognises a function, or a method called on a receiver of type recv.
func (c *Config) BehaviourOf(fn *types.Func, recv types.Type) Behaviour {
	name, sig := FuncName(fn), fn.Signature()
	named := func(names []string) bool {
		return slices.Contains(names, name) || recv != nil && slices.Contains(names, QualifiedName(Deref(recv))+"."+fn.Name())
	}
	switch {
	case named(c.CacheSources):
		return ReadsCache
	case named(c.Copiers):
		return DeepCopies
	case byName[name] != UnknownBehaviour:
		return byName[name]
	case strings.HasSuffix(fn.Name(), "Finalizer") && (strings.HasPrefix(fn.Name(), "Add") || strings.HasPrefix(fn.Name(), "Remove")),
		PackagePath(fn) == RuntimePath+"/pkg/controller/controllerutil" && strings.HasSuffix(fn.Name(), "Reference"),
		PackagePath(fn) == Metav1Path && strings.HasPrefix(fn.Name(), "Set"):
		return EditsMeta
	case strings.HasPrefix(fn.Name(), "Fatal") && IsLibrary(PackagePath(fn)):
		return Exits
	case slices.ContainsFunc([]string{"Unmarshal", "Decode", "FromUnstructured", "Convert", "Into"}, func(verb string) bool {
		return strings.HasPrefix(fn.Name(), verb)
	}) && (IsLibrary(PackagePath(fn)) || strings.Contains(PackagePath(fn), "yaml") || strings.Contains(PackagePath(fn), "json")):
		return Decodes
	case PackagePath(fn) == "k8s.io/apimachinery/pkg/util/sets" && (fn.Name() == "Insert" || strings.HasPrefix(fn.Name(), "New")):
		return Collects
	case sig.Recv() == nil && Returns(sig, IsError) && (strings.HasSuffix(PackagePath(fn), "errors") || PackagePath(fn) == "fmt"):
		return errorBehaviour(fn)
	case sig.Recv() == nil && Returns(sig, IsBool) && strings.HasSuffix(PackagePath(fn), "errors") && sig.Params().Len() == 1 && IsError(sig.Params().At(0).Type()):
		return TestsError
	case strings.HasPrefix(name, "strings.Builder."):
		return BuildsText
	case fn.Name() == "IsNil" && sig.Recv() == nil && sig.Params().Len() == 1 && Returns(sig, IsBool):
		return TestsNil
	case configures(fn):
		return Configures
	case startsPatch(fn):
		return StartsPatch
	case sig.Recv() == nil:
		return UnknownBehaviour
	}
	if recv == nil {
		recv = sig.Recv().Type()
	}
	return methodBehaviour(fn, recv)
}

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
	case path == CachePath && slices.Contains([]string{"Get", "GetByKey", "List", "ByIndex", "Index", "ByTypedIndex", "TypedIndex"}, name) && sig.Results().Len() > 0 && !takes(sig, Metav1Path+".ListOptions"),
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

// errorBehaviour tells the functions that make an error from those that wrap one, and so keep a nil.
func errorBehaviour(fn *types.Func) Behaviour {
	switch name := fn.Name(); {
	case strings.HasPrefix(name, "Wrap") || strings.HasPrefix(name, "With"):
		if params := fn.Signature().Params(); params.Len() > 0 && IsError(params.At(0).Type()) {
			return KeepsValue
		}
	case strings.HasPrefix(name, "Errorf") || strings.HasPrefix(name, "New") && name != "NewAggregate":
		return MakesError
	}
	return UnknownBehaviour
}

var timeMethods = map[string]Behaviour{
	"UTC": KeepsValue, "Local": KeepsValue, "In": KeepsValue, "Truncate": KeepsValue, "Round": KeepsValue,
	"Rfc3339Copy": KeepsValue, "Format": KeepsValue, "String": KeepsValue, "Unix": KeepsValue, "UnixMilli": KeepsValue,
	"IsZero": TestsZero, "Equal": TestsEqual,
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

// IsLibrary reports whether a package is one whose functions leave conditions
// alone and save nothing, except as the table above says.
func IsLibrary(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	if !strings.Contains(first, ".") {
		return slices.Contains(standardRoots, first)
	}
	return Within(path, libraries)
}

var (
	libraries = []string{
		"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "k8s.io/klog", "k8s.io/utils", RuntimePath,
		"github.com/go-logr", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/pkg/errors", cmpPath,
	}
	// A user's module may have no dot in its path either, so the standard library is listed.
	standardRoots = []string{
		"", "bytes", "cmp", "context", "encoding", "errors", "fmt", "io", "log", "maps", "math", "net", "os", "path",
		"reflect", "regexp", "runtime", "slices", "sort", "strconv", "strings", "sync", "testing", "text", "time", "unicode",
	}
)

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
