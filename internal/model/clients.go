package model

import (
	"go/types"
	"slices"
	"strings"
)

// clientMethod recognises controller-runtime's client. Its Get and List copy what they read.
func clientMethod(fn *types.Func) Behaviour {
	owner := QualifiedName(fn.Signature().Recv().Type())
	subresource := strings.Contains(owner, "SubResource") || strings.Contains(owner, "Status")
	switch name := fn.Name(); {
	case subresource && (name == "Update" || name == "Patch" || name == "Apply"):
		return SavesStatus
	case subresource:
	case name == "Get" || name == "List":
		return FetchesInto
	case name == "Create":
		return Creates
	case name == "Update" || name == "Patch" || name == "Apply":
		return Saves
	}
	return UnknownBehaviour
}

// clientsetMethod recognises the writes of a typed or dynamic clientset by their options.
func clientsetMethod(fn *types.Func) Behaviour {
	sig := fn.Signature()
	with := func(options string) bool { return sig.Results().Len() == 2 && takes(sig, Metav1Path+"."+options) }
	switch name := fn.Name(); {
	case name == "UpdateStatus" && (with("UpdateOptions") || isRoundTrip(sig)), name == "UpdateApproval" && with("UpdateOptions"),
		name == "ApplyStatus" && with("ApplyOptions"):
		return SavesStatus
	case name == "Update" && with("UpdateOptions"), name == "Apply" && with("ApplyOptions"):
		return Saves
	case name == "Create" && with("CreateOptions"):
		return Creates
	case name == "Patch" && sig.Variadic() && sig.Results().Len() == 2 && takes(sig, "k8s.io/apimachinery/pkg/types.PatchType"):
		return PatchesStatus
	}
	return UnknownBehaviour
}

// isPatchHelper matches the helpers of Cluster API and Flux, and their copies in other projects. One is made from
// an object, and later sends what has changed in it, status included. Its body works on unstructured data.
func isPatchHelper(t types.Type) bool {
	named, ok := Deref(t).(*types.Named)
	return ok && (named.Obj().Name() == "Helper" || named.Obj().Name() == "SerialPatcher") && named.Obj().Pkg().Name() == "patch"
}

func startsPatch(fn *types.Func) bool {
	sig := fn.Signature()
	return sig.Recv() == nil && sig.Results().Len() > 0 && isPatchHelper(sig.Results().At(0).Type()) && sig.Params().Len() > 0 && MayBeObject(sig.Params().At(0).Type())
}

// configures matches what applyconfiguration-gen writes: Widget(…) makes a WidgetApplyConfiguration, and WithX sets its field X.
func configures(fn *types.Func) bool {
	sig := fn.Signature()
	if sig.Results().Len() != 1 {
		return false
	}
	named, ok := Deref(sig.Results().At(0).Type()).(*types.Named)
	if !ok {
		return false
	}
	kind, ok := strings.CutSuffix(named.Obj().Name(), "ApplyConfiguration")
	if sig.Recv() == nil {
		return ok && fn.Name() == kind && fn.Pkg() == named.Obj().Pkg()
	}
	return ok && strings.HasPrefix(fn.Name(), "With") && sig.Params().Len() == 1 && types.Identical(sig.Recv().Type(), sig.Results().At(0).Type())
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

// NamedForSaving reports whether a method of a project's own interface to the server is named as one that saves.
func NamedForSaving(name string) bool {
	return !strings.Contains(name, "ondition") && slices.ContainsFunc([]string{"Update", "Patch", "Apply", "Save"}, func(verb string) bool { return strings.HasPrefix(name, verb) })
}

// NamedForFetching reports whether such a method is named as one that reads an object.
func NamedForFetching(name string) bool {
	return (strings.HasPrefix(name, "Get") || strings.HasPrefix(name, "Fetch")) && !strings.Contains(name, "Create")
}

// IsData reports whether t is a form in which an object goes to the server without its Go type: bytes, unstructured data or a patch.
func IsData(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return types.Identical(u.Elem(), types.Typ[types.Byte])
	case *types.Map:
		return types.IsInterface(u.Elem())
	}
	switch QualifiedName(Deref(t)) {
	case Metav1Path + "/unstructured.Unstructured", ClientPath + ".Patch", "k8s.io/apimachinery/pkg/runtime.ApplyConfiguration":
		return true
	}
	return false
}
