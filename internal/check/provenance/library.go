package provenance

import (
	"go/ast"
	"go/types"
	"regexp"
	"strings"
	"time"

	"example.com/condlint/internal/model"
)

// A behaviour is what a function with no readable body does with text.
type behaviour uint8

const (
	unmodelled behaviour = iota
	readsClock
	drawsRandom
	takesMapOrder
	fetchesInto
	listsInto
	listsCache
	runsCommand
	readsAll
	formats
	joins
	prints
	writes
	resets
	keepsText
	keepsTime
	keepsSequence
	sortsInPlace
	sortsCopy
	inserts
	setsCondition
	buildsMessage
)

func (b behaviour) traits(wanted facet) traits {
	switch b {
	case readsClock, drawsRandom, takesMapOrder, listsInto, listsCache:
		return hasSource
	case runsCommand, readsAll, joins:
		if wanted&long != 0 {
			return hasSource
		}
	case prints, writes:
		return extends
	case sortsInPlace, sortsCopy:
		return sorts
	case setsCondition, buildsMessage:
		return setsMessage
	}
	return 0
}

const (
	utilPath   = "k8s.io/apimachinery/pkg/util/"
	metav1Path = "k8s.io/apimachinery/pkg/apis/meta/v1"
	clientPath = "sigs.k8s.io/controller-runtime/pkg/client"
)

// behaviours holds functions and methods by package and name.
var behaviours = func() map[string]map[string]behaviour {
	all := map[string]map[string]behaviour{}
	add := func(path string, b behaviour, names string) {
		if all[path] == nil {
			all[path] = map[string]behaviour{}
		}
		for name := range strings.FieldsSeq(names) {
			all[path][name] = b
		}
	}
	add("time", readsClock, "Now Since Until")
	add("time", keepsTime, "Add AddDate Sub UTC Local In String Format Round Truncate Unix UnixMilli UnixMicro UnixNano Seconds Milliseconds Microseconds Nanoseconds Abs")
	add("k8s.io/utils/clock", readsClock, "Now Since")
	add(metav1Path, readsClock, "Now NowMicro")
	add(metav1Path, keepsTime, "NewTime NewMicroTime Rfc3339Copy")
	for _, path := range []string{"math/rand", "math/rand/v2", "crypto/rand", utilPath + "rand"} {
		add(path, drawsRandom, "Int Intn IntN Int31 Int31n Int32 Int32N Int63 Int63n Int64 Int64N Uint32 Uint64 Float64 N String Text")
	}
	add(utilPath+"uuid", drawsRandom, "NewUUID")
	add("github.com/google/uuid", drawsRandom, "New NewString")
	add("github.com/google/uuid", keepsText, "String")
	add("maps", takesMapOrder, "Keys Values All")
	add(utilPath+"sets", takesMapOrder, "UnsortedList")
	add(utilPath+"sets", sortsCopy, "List")
	add(utilPath+"sets", inserts, "Insert")
	add(clientPath, fetchesInto, "Get")
	add(clientPath, listsInto, "List")
	add("k8s.io/client-go/tools/cache", listsCache, "List ListKeys ByIndex Index IndexKeys")
	add("os/exec", runsCommand, "Output CombinedOutput")
	add("io", readsAll, "ReadAll")
	add("io/ioutil", readsAll, "ReadAll")
	add("fmt", formats, "Sprintf Sprint Sprintln Errorf")
	add("fmt", prints, "Fprintf Fprint Fprintln")
	add("errors", formats, "New Join")
	add("github.com/pkg/errors", formats, "New Errorf Wrap Wrapf WithMessage WithMessagef WithStack")
	add("go.uber.org/multierr", formats, "Append Combine")
	add("github.com/hashicorp/go-multierror", formats, "Append")
	add(utilPath+"errors", joins, "NewAggregate")
	add(utilPath+"errors", keepsText, "Flatten Reduce")
	for _, path := range []string{"strings", "bytes"} {
		add(path, joins, "Join")
		add(path, writes, "WriteString Write")
		add(path, resets, "Reset Truncate")
		add(path, keepsText, "String Bytes TrimSpace Trim TrimLeft TrimRight TrimPrefix TrimSuffix ToLower ToUpper ToValidUTF8 Replace ReplaceAll Clone")
	}
	add("strconv", keepsText, "Itoa FormatInt FormatUint FormatFloat Quote")
	add("slices", keepsSequence, "Collect Values Clone Compact CompactFunc DeleteFunc Clip Grow")
	add("slices", sortsInPlace, "Sort SortFunc SortStableFunc")
	add("slices", sortsCopy, "Sorted SortedFunc SortedStableFunc")
	add("sort", sortsInPlace, "Sort Stable Strings Ints Float64s Slice SliceStable")
	add("sort", keepsSequence, "Reverse")
	add("k8s.io/apimachinery/pkg/api/meta", setsCondition, "SetStatusCondition")
	add("k8s.io/client-go/applyconfigurations/meta/v1", buildsMessage, "WithMessage")
	return all
}()

func behaviourOf(fn *types.Func) behaviour {
	name, sig := fn.Name(), fn.Signature()
	if b := behaviours[model.PackagePath(fn)][name]; b != unmodelled || sig.Recv() == nil {
		return b
	}
	switch {
	case name == "Error" && types.IsInterface(sig.Recv().Type()) && sig.Params().Len() == 0:
		return keepsText
	case name == "List" && sig.Params().Len() == 1 && model.QualifiedName(sig.Params().At(0).Type()) == "k8s.io/apimachinery/pkg/labels.Selector":
		return listsCache
	}
	return unmodelled
}

// isLibrary reports whether a function is known to do nothing with text but what behaviours says.
func isLibrary(fn *types.Func) bool { return model.IsLibrary(model.PackagePath(fn)) }

func (f *frame) callLibrary(call *ast.CallExpr, callee *types.Func, sig *types.Signature, known behaviour) value {
	receiver := f.receiver(call)
	subject := receiver
	if subject == nil && len(call.Args) > 0 {
		subject = call.Args[0]
	}
	switch known {
	case readsClock:
		if callee.Name() == "Since" || callee.Name() == "Until" {
			return f.source(Elapsed, varies, call)
		}
		return f.source(Clock, varies, call)
	case drawsRandom:
		// A generator of its own may have a fixed seed.
		if receiver == nil {
			return f.source(Random, varies, call).under(resultStep(sig, 0))
		}
	case takesMapOrder:
		return f.source(MapOrder, order, call).union(f.eval(subject).without(order))
	case fetchesInto, listsInto:
		f.fetch(call, receiver, known)
	case listsCache:
		return f.source(CacheOrder, order, call).union(f.outside()).under(resultStep(sig, 0))
	case runsCommand:
		return f.source(CommandOutput, long, call).under(resultStep(sig, 0))
	case readsAll:
		if body, ok := subject.(*ast.SelectorExpr); ok && model.QualifiedName(model.Deref(f.typeOf(body.X))) == "net/http.Response" && !f.replaces(body) {
			return f.source(ResponseBody, long, call).under(resultStep(sig, 0))
		}
	case formats, joins:
		return f.format(call, sig, 0)
	case prints:
		f.write(call, subject, f.format(call, sig, 1))
	case writes:
		f.write(call, subject, f.format(call, sig, 0))
	case inserts:
		if root, path := f.place(subject); f.now != nil && !strings.Contains(path, elementStep) {
			f.store(root, f.load(root).union(f.growth(call, root, growingAt(path, f.typeOf(subject)), nil).under(path)))
		}
	case resets:
		f.strip(subject, allFacets)
	case keepsText:
		return f.content(f.eval(subject))
	case keepsTime:
		return f.timeMethod(call, callee, subject)
	case keepsSequence:
		return f.eval(subject)
	case sortsInPlace:
		f.sort(f.eval(subject))
	case sortsCopy:
		return f.eval(subject).without(order)
	case setsCondition:
		if len(call.Args) == 2 {
			f.commitConditions(f.eval(call.Args[1]), f.typeOf(call.Args[1]), call)
		}
	case buildsMessage:
		f.eval(receiver)
		f.commit(f.text(f.eval(call.Args[0]), call), call)
	}
	return nil
}

// replaces reports whether the function assigns a field of the same name, as one does that wraps a body in a limit.
func (f *frame) replaces(field *ast.SelectorExpr) bool {
	for node := range ast.Preorder(f.fn.decl.Body) {
		if assignment, ok := node.(*ast.AssignStmt); ok {
			if target, ok := assignment.Lhs[0].(*ast.SelectorExpr); ok && f.info.Uses[target.Sel] == f.info.Uses[field.Sel] {
				return true
			}
		}
	}
	return false
}

func (f *frame) write(call *ast.CallExpr, buffer ast.Expr, text value) {
	if root, path := f.place(buffer); f.now != nil && isBuffer(f.typeOf(buffer)) && !strings.Contains(path, elementStep) {
		if text = text.union(f.growth(call, root, growingAt(path, f.typeOf(buffer)), text)); f.now.transient {
			text = text.steady()
		}
		f.store(root, f.load(root).union(text.under(path)))
	}
}

// uncached matches the usual names of a client that reads from the server, which sorts what it lists.
var uncached = regexp.MustCompile(`(?i)uncached|nocache|noncach|live|direct|apireader`)

// isManagersClient takes a client that was handed over to be the manager's. The manager's reader of the server is
// a mere Reader, and a client that a call gives is mostly one that client.New made, which has no cache.
func (f *frame) isManagersClient(reader ast.Expr) bool {
	if call, ok := f.resolve(reader).(*ast.CallExpr); ok {
		if callee := f.callee(call); callee == nil || callee.Name() != "GetClient" {
			return false
		}
	}
	return model.QualifiedName(f.typeOf(reader)) != clientPath+".Reader" && !uncached.MatchString(types.ExprString(reader))
}

// fetch fills the object that controller-runtime's Get or List is given.
func (f *frame) fetch(call *ast.CallExpr, reader ast.Expr, known behaviour) {
	for _, arg := range call.Args {
		typ := f.typeOf(arg)
		root, path := f.place(arg)
		if root == nil || !model.IsPointer(typ) {
			continue
		}
		v := f.outside()
		// A manager's client caches only typed objects.
		if known == listsInto && isSequence(typ) && !strings.HasSuffix(model.QualifiedName(model.Deref(typ)), ".UnstructuredList") && f.isManagersClient(reader) {
			v = v.union(f.source(CacheOrder, order, call).under("/Items"))
		}
		f.store(root, f.load(root).with(path, v))
		return
	}
}

// timeMethod keeps the clock in a time or a duration, unless the result is coarser than seconds.
func (f *frame) timeMethod(call *ast.CallExpr, callee *types.Func, subject ast.Expr) value {
	v := f.content(f.eval(subject))
	switch callee.Name() {
	case "Round", "Truncate":
		if unit, ok := f.intConstant(call.Args[0]); !ok || time.Duration(unit) > time.Second {
			return v.elements()
		}
	case "Format":
		if layout, _ := f.stringConstant(call.Args[0]); !strings.Contains(layout, "05") {
			return v.elements()
		}
	case "Add":
		// The present plus the time until a deadline is the deadline.
		if other := f.content(f.eval(call.Args[0])); !v.has((*mark).momentary) || !other.has((*mark).momentary) {
			return v.union(other)
		}
		return v.elements()
	case "Sub":
		return v.union(f.content(f.eval(call.Args[0]))).rewrite(func(m mark) (mark, bool) {
			if m.Cause == Clock {
				m.Cause = Elapsed
			}
			return m, true
		})
	}
	return v
}
