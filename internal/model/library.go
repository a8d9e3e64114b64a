package model

// The import paths of the libraries that are known by name.
const (
	// LibraryPath is that of the models written in Go.
	LibraryPath = "condlint/library"
	MetaPath    = "k8s.io/apimachinery/pkg/api/meta"
	Metav1Path  = "k8s.io/apimachinery/pkg/apis/meta/v1"
	CachePath   = "k8s.io/client-go/tools/cache"
	RuntimePath = "sigs.k8s.io/controller-runtime"
	ClientPath  = RuntimePath + "/pkg/client"

	cmpPath        = "github.com/google/go-cmp/cmp"
	utilPath       = "k8s.io/apimachinery/pkg/util/"
	controllerutil = RuntimePath + "/pkg/controller/controllerutil"
	waitPath       = utilPath + "wait"
	errgroup       = "golang.org/x/sync/errgroup"
	pkgErrors      = "github.com/pkg/errors"
	wrangler       = "github.com/rancher/wrangler/pkg/condition"
)

// Frameworks test the deletion timestamp themselves, and then call a method of this name (Knative), or what was handed to one (Wrangler).
const (
	FinalizerMethod  = "FinalizeKind"
	RemovalRegistrar = "OnRemove"
)

// A row says what some library functions do.
type row struct {
	// packages holds import paths without a major version. One that ends in "/..." includes those below it.
	packages string
	// names holds "Func" and "Type.Method". One that ends in "*" is a prefix.
	names string
	does  Behaviour
	// model names the function of ir/models_source.go that the executor runs instead.
	model string
}

// library is the one table of library functions. Of a package's own rows the first that matches holds, and then
// those of the trees around it. A row for all names gives way to what known.go recognises by its shape.
var library = []row{
	// Conditions.
	{MetaPath, "SetStatusCondition", SetsCondition, "setStatusCondition"},
	{MetaPath, "RemoveStatusCondition", RemovesCondition, "removeStatusCondition"},
	{MetaPath, "FindStatusCondition", FindsCondition, "findStatusCondition"},
	{MetaPath, "IsStatusConditionTrue", TestsCondition, "isTrue"},
	{MetaPath, "IsStatusConditionFalse", TestsCondition, "isFalse"},
	{MetaPath, "IsStatusConditionPresentAndEqual", TestsCondition, "hasStatus"},
	{wrangler, "setStatus", ReflectsStatus, "reflectStatus"},
	{wrangler, "Cond.Reason", ReflectsReason, "reflectReason"},
	{wrangler, "getStatus", ReflectsRead, "reflectedStatus"},
	{wrangler, "Cond.Message", ReflectsOther, "reflectMessage"},
	{wrangler, "Cond.GetMessage", ReflectsOther, "reflectedMessage"},
	{wrangler, "Cond.SetMessageIfBlank Cond.LastUpdated Cond.GetLastUpdated", ReflectsOther, ""},
	// These have bodies that the catalogue can read.
	{wrangler, "Cond.GetReason", UnknownBehaviour, "reflectedReason"},
	{"github.com/awslabs/operatorpkg/status", "ConditionTypes.For", UnknownBehaviour, "conditionSetFor"},

	// Objects and the server.
	{ClientPath, "MergeFrom MergeFromWithOptions", MergesFrom, ""},
	{ClientPath, "StrategicMergeFrom", KeepsValue, ""}, // A patch is represented by its base.
	{ClientPath, "RawPatch ApplyConfigurationFromUnstructured", Encodes, ""},
	{"sigs.k8s.io/yaml", "Marshal YAMLToJSON JSONToYAML", Encodes, ""},
	{ClientPath, "Patch.Data", MakesPatch, ""},
	{utilPath + "strategicpatch", "CreateTwoWay*", MakesPatch, ""},
	{"github.com/evanphx/json-patch gopkg.in/evanphx/json-patch.v4 gomodules.xyz/jsonpatch", "CreateMergePatch CreatePatch", MakesPatch, ""},
	{controllerutil + " " + RuntimePath, "CreateOrUpdate", RunsFunc, "createOrUpdate"},
	{controllerutil + " " + RuntimePath, "CreateOrPatch", RunsFunc, "createOrPatch"},
	{controllerutil, "AddFinalizer RemoveFinalizer SetControllerReference SetOwnerReference RemoveControllerReference RemoveOwnerReference", EditsMeta, ""},
	{Metav1Path, "Set* ObjectMeta.Set* TypeMeta.Set* ListMeta.Set* Object.Set*", EditsMeta, ""},
	{"github.com/crossplane/crossplane-runtime/pkg/meta", "WasDeleted", TestsDeletion, ""},
	{CachePath, "ListAll", RunsFunc, "listAll"},
	{CachePath, "ListAllByNamespace", RunsFunc, "listAllByNamespace"},
	{Metav1Path + "/unstructured", "Set*", SetsByName, ""},
	{Metav1Path + "/unstructured", "Unstructured.SetUnstructuredContent", SetsByName, "setContent"},

	// Wrappers.
	{"k8s.io/client-go/util/retry", "RetryOnConflict", RunsFunc, "retryOnConflict"},
	{"k8s.io/client-go/util/retry", "OnError", RunsFunc, "retryOnError"},
	{waitPath, "ExponentialBackoff PollInfinite PollImmediateInfinite PollUntil PollImmediateUntil", RunsFunc, "poll"},
	{waitPath, "Poll PollImmediate", RunsFunc, "pollTimeout"},
	{waitPath, "ExponentialBackoffWithContext PollInfiniteWithContext PollImmediateInfiniteWithContext", RunsFunc, "pollContext"},
	{waitPath, "PollUntilWithContext PollImmediateUntilWithContext", RunsFunc, "pollContext"},
	{waitPath, "PollWithContext PollImmediateWithContext PollUntilContextCancel", RunsFunc, "pollContextCancel"},
	{waitPath, "PollUntilContextTimeout", RunsFunc, "pollContextTimeout"},
	{"sync", "Once.Do", RunsFunc, "doOnce"},
	{"sync", "WaitGroup.Go", RunsFunc, "goAndWait"},
	{errgroup, "WithContext", Modelled, "newGroup"},
	{errgroup, "Group.Go", RunsFunc, "goInGroup"},
	{errgroup, "Group.Wait", Modelled, "waitForGroup"},
	{errgroup, "Group.SetLimit", Modelled, "setLimit"},
	{"context", "WithValue", AddsToContext, ""},
	{"context", "Context.Value", ReadsContext, ""},
	{"os", "Exit", Exits, ""},
	{"runtime", "Goexit", Exits, ""},

	// Values.
	{"k8s.io/utils/ptr", "To", PointsTo, "pointerTo"},
	{"k8s.io/utils/pointer", "String", PointsTo, "pointerTo"},
	{"k8s.io/utils/ptr", "Deref", FirstNonZero, "deref"},
	{"k8s.io/utils/ptr", "Equal", Reads, "pointersEqual"},
	{"cmp", "Or", FirstNonZero, "firstSet"},
	{"reflect", "TypeOf ValueOf Indirect New Type.Elem Value.Type Value.Elem Value.Interface", Reflects, ""},
	{"reflect", "Value.Kind Value.IsValid Value.IsZero Value.Len Value.String Value.Pointer Type.*", Reads, ""},
	{"reflect", "Value.Set*", SetsByName, ""},
	{"reflect", "Value.IsNil", TestsNil, ""},
	{"reflect", "DeepEqual", Compares, ""},
	{cmpPath + " bytes slices maps", "Equal", Compares, ""},
	{"maps", "EqualFunc", Compares, ""},
	{"slices", "EqualFunc", ComparesBy, ""},
	{cmpPath, "Diff", Diffs, ""},
	{cmpPath + "/cmpopts", "IgnoreFields", IgnoresFields, ""},
	{cmpPath + "/cmpopts", "IgnoreTypes", IgnoresTypes, ""},
	{cmpPath + "/cmpopts " + cmpPath, "EquateEmpty EquateErrors EquateNaNs SortSlices SortMaps IgnoreUnexported AllowUnexported", KeepsFields, ""},

	// Time. Its methods are known by the receiver's shape.
	{"time " + Metav1Path, "Now NowMicro", ReadsClock, ""},
	{"time", "Since Until", MeasuresElapsed, ""},
	{"k8s.io/utils/clock", "RealClock.Since PassiveClock.Since", MeasuresElapsed, ""},
	{"time " + Metav1Path, "Unix UnixMilli UnixMicro", FromEpoch, "fromEpoch"},
	{Metav1Path, "NewTime NewMicroTime", KeepsTime, ""},
	{"time", "Duration.String Duration.Round Duration.Truncate Duration.Abs Duration.Seconds Duration.Milliseconds Duration.Microseconds Duration.Nanoseconds", ShiftsTime, ""},

	// Slices, maps and sets.
	{"slices", "Clip", KeepsValue, ""},
	{"slices", "Grow", KeepsValue, "grow"},
	{"slices", "Clone", KeepsElements, "clone"},
	{"slices", "Values", KeepsElements, "values"},
	{"slices", "All", KeepsElements, "all"},
	{"slices", "Backward", KeepsElements, "backward"},
	{"slices", "Collect", KeepsElements, "collect"},
	{"slices", "Concat", Concatenates, "concat"},
	{"slices", "Contains", Reads, "contains"},
	{"slices", "Index", Reads, "index"},
	{"slices", "ContainsFunc", Searches, "containsFunc"},
	{"slices", "IndexFunc", Searches, "indexFunc"},
	{"slices", "DeleteFunc", Filters, "deleteFunc"},
	{"slices", "Delete", DeletesElement, "deleteRange"},
	{"slices", "Insert", Modelled, "insert"},
	{"slices", "Replace", Modelled, "replace"},
	{"slices", "Compact CompactFunc", Compacts, ""},
	{"slices", "Reverse", Reverses, ""},
	{"slices", "Sort SortFunc SortStableFunc", Sorts, ""},
	{"slices", "Sorted SortedFunc SortedStableFunc", SortsCopy, "collect"},
	{"sort", "Sort Stable Strings Ints Float64s Slice SliceStable", Sorts, ""},
	{"sort", "Reverse", KeepsValue, ""},
	{"maps", "Clone", KeepsElements, "cloneMap"},
	{"maps", "Keys All", ListsKeys, ""},
	{"maps", "Values", ListsValues, "mapValues"},
	{utilPath + "sets", "New* Insert Set.Insert String.Insert Int.Insert Int32.Insert Int64.Insert", Collects, ""},
	{utilPath + "sets", "Set.UnsortedList String.UnsortedList Int.UnsortedList Int32.UnsortedList Int64.UnsortedList", ListsKeys, ""},
	{utilPath + "sets", "List String.List Int.List Int32.List Int64.List", SortsCopy, ""},

	// Text.
	{"fmt", "Sprintf Sprint Sprintln", Formats, ""},
	{"fmt", "Fprintf Fprint Fprintln", Prints, ""},
	{"fmt", "Print*", Logs, ""},
	{"strconv", "FormatBool", FormatsBool, ""},
	{"strconv", "Itoa FormatInt FormatUint FormatFloat Quote", KeepsText, ""},
	{"strings", "EqualFold", TestsFolded, ""},
	{"strings", "TrimSpace", Trims, ""},
	{"strings bytes", "Trim* ToLower ToUpper ToValidUTF8 Replace ReplaceAll Clone", KeepsText, ""},
	{"strings bytes", "Join", JoinsText, ""},
	{"strings bytes", "Builder.Write* Buffer.Write Buffer.WriteString", WritesText, ""},
	{"strings bytes", "Builder.Reset Buffer.Reset Buffer.Truncate", ResetsText, ""},
	{"strings", "Builder.Len Builder.Cap Builder.Grow", Reads, ""},
	{"strings bytes", "Builder.String Buffer.String Buffer.Bytes", ReadsText, ""},
	{"math/rand crypto/rand " + utilPath + "rand", "Int* Uint* Float64 N String Text", DrawsRandom, ""},
	{utilPath + "uuid github.com/google/uuid", "NewUUID New NewString", DrawsRandom, ""},
	{"github.com/google/uuid", "UUID.String", KeepsText, ""},
	{"os/exec", "Cmd.Output Cmd.CombinedOutput", RunsCommand, ""},
	{"io io/ioutil", "ReadAll", ReadsAll, ""},

	// Errors.
	{"errors fmt " + pkgErrors, "New Errorf", MakesError, ""},
	{"k8s.io/apimachinery/pkg/api/errors", "New*", MakesError, ""},
	{pkgErrors, "Wrap* With*", WrapsError, ""},
	{"errors", "Join", JoinsErrors, ""},
	{utilPath + "errors", "NewAggregate Flatten Reduce", JoinsErrors, ""},
	{"go.uber.org/multierr github.com/hashicorp/go-multierror", "Append Combine", JoinsErrors, ""},
	{"errors k8s.io/apimachinery/pkg/api/errors " + pkgErrors, "Is*", TestsError, ""},
	{"errors " + pkgErrors, "As", UnwrapsAs, ""},

	// Logs and events.
	{"log", "Fatal* Logger.Fatal*", Exits, ""},
	{"k8s.io/klog", "Fatal* Exit*", Exits, ""},
	{"github.com/sirupsen/logrus go.uber.org/zap", "Fatal* Logger.Fatal* Entry.Fatal* FieldLogger.Fatal* SugaredLogger.Fatal*", Exits, ""},
	{"log/... k8s.io/klog/... github.com/go-logr/... github.com/sirupsen/logrus go.uber.org/zap/... " + RuntimePath + "/pkg/log/...", "*", Logs, ""},
	{"k8s.io/client-go/tools/record k8s.io/client-go/tools/events k8s.io/client-go/tools/internal/events " + RuntimePath + "/pkg/recorder", "*", Logs, ""},

	// What only reads. Any other function of a library may keep or write what it is given.
	{"slices sort", "BinarySearch* IsSorted* Max* Min* Search* SliceIsSorted", Reads, ""},
	{CachePath, "MetaNamespaceKeyFunc DeletionHandlingMetaNamespaceKeyFunc MetaObjectToName ObjectToName DeletionHandlingObjectToName", Reads, ""},
	{"bytes cmp encoding/... errors fmt io/... math/... net/... os/... path/... regexp strconv strings testing text/... time unicode/...", "*", Reads, ""},
	{pkgErrors + " " + cmpPath + "/... k8s.io/api/... k8s.io/utils/ptr k8s.io/client-go/tools/reference k8s.io/client-go/kubernetes/... k8s.io/client-go/applyconfigurations/...", "*", Reads, ""},
	{"k8s.io/apimachinery/pkg/api/... k8s.io/apimachinery/pkg/apis/... k8s.io/apimachinery/pkg/runtime/... k8s.io/apimachinery/pkg/conversion/...", "*", Reads, ""},
	{utilPath + "validation/... " + utilPath + "errors " + utilPath + "runtime " + utilPath + "diff " + utilPath + "dump " + utilPath + "json " + utilPath + "strategicpatch", "*", Reads, ""},
	{RuntimePath + " " + ClientPath + "/... " + controllerutil + " " + RuntimePath + "/pkg/webhook/...", "*", Reads, ""},
	{RuntimePath + "/pkg/builder " + RuntimePath + "/pkg/handler " + RuntimePath + "/pkg/predicate " + RuntimePath + "/pkg/source " + RuntimePath + "/pkg/scheme", "*", Reads, ""},

	// The operations of the executor, as the models call them.
	{LibraryPath, "now", ReadsClock, ""},
	{LibraryPath, "same", Compares, ""},
	{LibraryPath, "fetch", FetchesInto, ""},
	{LibraryPath, "save", Saves, ""},
	{LibraryPath, "saveStatus", SavesStatus, ""},
	{LibraryPath, "handOff", HandsOff, ""},
	{LibraryPath, "conditionsOf", FindsList, ""},
	{LibraryPath, "addUnnamed", AddsUnnamed, ""},
	{LibraryPath, "reorder", Sorts, ""},
	{LibraryPath, "IsConflict", TestsError, ""},
	{LibraryPath, "timeout", MakesError, ""},
	{LibraryPath, "cached", ReadsCache, ""},
}

var timeMethods = map[string]Behaviour{
	"UTC": KeepsTime, "Local": KeepsTime, "In": KeepsTime, "Truncate": KeepsTime, "Round": KeepsTime, "Rfc3339Copy": KeepsTime,
	"Format": KeepsTime, "String": KeepsTime, "Unix": KeepsTime, "UnixMilli": KeepsTime, "UnixMicro": KeepsTime, "UnixNano": KeepsTime,
	"Add": ShiftsTime, "AddDate": ShiftsTime, "Sub": ShiftsTime, "IsZero": TestsZero, "Equal": TestsEqual,
}

var (
	// libraries holds the modules whose bodies are not read.
	libraries = []string{
		"k8s.io/api", "k8s.io/apimachinery", "k8s.io/client-go", "k8s.io/klog", "k8s.io/utils", RuntimePath,
		"github.com/go-logr", "github.com/sirupsen/logrus", "go.uber.org/zap", pkgErrors, cmpPath,
	}
	// A user's module may have no dot in its path either, so the standard library is listed.
	standardRoots = []string{
		"", "bytes", "cmp", "context", "encoding", "errors", "fmt", "io", "log", "maps", "math", "net", "os", "path",
		"reflect", "regexp", "runtime", "slices", "sort", "strconv", "strings", "sync", "testing", "text", "time", "unicode",
	}
)
