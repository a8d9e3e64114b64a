package ir

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// An ObjectKind is the name of an object's Go type. It leaves the package out, so that the versions of a kind are one.
type ObjectKind string

// AnyKind stands for an object whose type is not known. Among what a function saves, it stands for whatever the function is given.
const AnyKind ObjectKind = ""

// Among reports whether an object of the kind may be one of the others.
func (k ObjectKind) Among(kinds []ObjectKind) bool {
	return k == AnyKind && len(kinds) > 0 || slices.Contains(kinds, k) || slices.Contains(kinds, AnyKind)
}

// Kinds returns the kinds of object whose conditions a value of the type leads to.
func (t *Type) Kinds() (kinds []ObjectKind) {
	if t != nil {
		for i := range t.Lists {
			kinds = WithKinds(kinds, t.Lists[i].Kind)
		}
	}
	return kinds
}

// WithKinds adds to a set of kinds.
func WithKinds(kinds []ObjectKind, more ...ObjectKind) []ObjectKind {
	for _, kind := range more {
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Handling says which kinds of object a function may send to the server, and which it may give to code that is not known.
type Handling struct{ Saves, Loses []ObjectKind }

var (
	whateverIsGiven = []ObjectKind{AnyKind}
	unknownHandling = Handling{Saves: whateverIsGiven, Loses: whateverIsGiven}
)

// add takes in what a callee does. Where that is to whatever it is given, it is to the given kinds.
func (h *Handling) add(callee Handling, given []ObjectKind) {
	merge := func(into, kinds []ObjectKind) []ObjectKind {
		for _, kind := range kinds {
			if kind == AnyKind {
				into = WithKinds(into, given...)
			} else {
				into = WithKinds(into, kind)
			}
		}
		return into
	}
	h.Saves, h.Loses = merge(h.Saves, callee.Saves), merge(h.Loses, callee.Loses)
}

// handlings works out each function's Handling on the call graph, since most
// of the functions that are handed an object never touch its conditions, and get no IR.
type handlings struct {
	*Package
	nodes map[*callgraph.Node]Handling
	known map[*types.Func]knownHandling
}

// A knownHandling is that of a function whose body, if it has one, does not decide.
type knownHandling struct {
	Handling
	ok bool
}

func (s *handlings) solve() {
	s.graph.Propagate(func(n *callgraph.Node) bool {
		before := s.nodes[n]
		h := Handling{slices.Clip(before.Saves), slices.Clip(before.Loses)}
		for _, fn := range n.Uses {
			h.add(s.of(fn), nil)
		}
		for _, call := range n.Calls {
			s.addCall(&h, call)
		}
		for _, value := range n.Sent {
			h.add(unknownHandling, s.kindsOf(s.info.TypeOf(value)))
		}
		if len(h.Saves)+len(h.Loses) == len(before.Saves)+len(before.Loses) {
			return false
		}
		s.nodes[n] = h
		return true
	})
}

// in returns the handling of a node, and so of its literals.
func (s *handlings) in(n *callgraph.Node) Handling {
	switch {
	case n == nil:
		return Handling{Saves: whateverIsGiven}
	case n.Func != nil:
		return s.of(n.Func)
	}
	return s.nodes[n]
}

func (s *handlings) of(fn *types.Func) Handling {
	fn = fn.Origin()
	known, asked := s.known[fn]
	if !asked {
		known.Handling, known.ok = s.withoutBody(fn)
		s.known[fn] = known
	}
	if known.ok {
		return known.Handling
	}
	return s.nodes[s.graph.Node(fn)]
}

func (s *handlings) withoutBody(fn *types.Func) (h Handling, ok bool) {
	switch b := s.typer.behaviourOf(fn, nil); {
	case b == model.PatchesStatus:
		return Handling{Saves: WithKinds(s.kindsOf(fn.Signature().Results().At(0).Type()), AnyKind)}, true
	case b.Saves(), b == model.Modelled && s.funcOf(fn).Traits.Has(Saves):
	case b != model.UnknownBehaviour, s.isAccessor(fn):
		return h, true
	case model.IsLibrary(model.PackagePath(fn)) && fn.Pkg() != s.pkg:
		h.Loses = whateverIsGiven
	case callgraph.IsAbstract(fn):
		h.Loses = whateverIsGiven
	case s.graph != nil && s.graph.Node(fn) != nil:
		return h, false
	case fn.Pkg() != s.pkg:
		if bundle := s.imported(fn); len(bundle) > 0 {
			return bundle[0].Handling, true
		}
	}
	if talksToServer := anyVar(fn.Signature(), model.IsContext); model.BehaviourByName(fn) != model.UnknownBehaviour && !talksToServer {
		return Handling{}, true
	}
	h.Saves = whateverIsGiven
	return h, true
}

// ofTargets returns the handling of all that a dynamic call may run.
func (s *handlings) ofTargets(call *ast.CallExpr) (h Handling) {
	targets := s.graph.Targets(call)
	for _, c := range targets.Candidates {
		switch {
		case c.Func != nil:
			h.add(s.of(c.Func), whateverIsGiven)
		case c.Lit != nil:
			h.add(s.in(s.graph.Enclosing(c.Lit.Pos())), whateverIsGiven)
		default:
			targets.Open = true
		}
	}
	// controller-runtime's root package exports functions as variables.
	if v, ok := typeutil.Callee(s.info, call).(*types.Var); ok && !v.IsField() && model.IsLibrary(model.PackagePath(v)) {
		h.Saves = whateverIsGiven
	} else if targets.Open {
		h.add(unknownHandling, whateverIsGiven)
	}
	return h
}

// isAccessor matches a method of an interface that an object itself fills.
func (s *handlings) isAccessor(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type()) && (model.MayBeObject(recv.Type()) || s.typer.Of(recv.Type()) != nil ||
		strings.Contains(fn.Name(), "Conditions") && fn.Signature().Params().Len()+fn.Signature().Results().Len() == 1)
}

func (s *handlings) addCall(h *Handling, call *ast.CallExpr) {
	var callee Handling
	fn, named := typeutil.Callee(s.info, call).(*types.Func)
	if named {
		callee = s.of(fn)
	}
	if !named || callgraph.IsAbstract(fn) && len(callee.Loses) > 0 {
		callee = s.ofTargets(call)
	}
	if len(callee.Saves)+len(callee.Loses) == 0 {
		return
	}
	var given []ObjectKind
	for i, arg := range call.Args {
		if given = WithKinds(given, s.kindsOf(s.info.TypeOf(arg))...); s.printsRest(call, i+1) {
			break
		}
	}
	// An object behind an interface does not save itself.
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && s.info.Selections[method] != nil && !model.MayBeObject(s.info.TypeOf(method.X)) {
		given = WithKinds(given, s.kindsOf(s.info.TypeOf(method.X))...)
	}
	if len(given) == 0 && named && slices.Equal(callee.Saves, whateverIsGiven) && s.typer.behaviourOf(fn, nil).SavesStatus() {
		// The object may be an unstructured copy.
		given = whateverIsGiven
	}
	h.add(callee, given)
}

// printsRest reports whether the arguments from the ith on go to a parameter ...any, as a logger's do.
func (s *handlings) printsRest(call *ast.CallExpr, i int) bool {
	sig, ok := s.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok || !sig.Variadic() || i != sig.Params().Len()-1 {
		return false
	}
	rest, ok := sig.Params().At(i).Type().(*types.Slice)
	return ok && model.IsAny(rest.Elem())
}

func (s *handlings) kindsOf(t types.Type) []ObjectKind {
	if t == nil {
		return nil
	}
	// An interface for data, such as an apply configuration, may stand for an object too.
	if described := s.typer.Of(t); described != nil || !model.MayBeObject(t) && (!types.IsInterface(t) || !model.IsData(t)) {
		return described.Kinds()
	}
	return whateverIsGiven
}

func (s *handlings) takesObjects(sig *types.Signature) bool {
	leads := func(v *types.Var) bool { return v != nil && len(s.kindsOf(v.Type())) > 0 }
	return leads(sig.Recv()) || slices.ContainsFunc(slices.Collect(sig.Params().Variables()), leads)
}
