package ir

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// Sizes, in identifiers, above which a function that never mentions a condition is left opaque.
const (
	maxSupport = 400
	maxHelper  = 120
	maxTrivial = 24
)

// A need says why a function is lowered.
type need uint8

const (
	unneeded need = iota
	// support is what carries objects around: wrappers of clients, caches, clocks and comparisons.
	support
	// reasoned returns an error that carries a Reason.
	reasoned
	// core mentions conditions, or calls what does.
	core
)

// A unit is what the chooser knows of a node of the call graph.
type unit struct {
	fn   *types.Func
	need need
	size int
	// asserts is set when it takes what holds conditions out of an interface, such as a context's value.
	asserts bool
}

// hasCheapResult matches a small test or conversion, and a step that does next to nothing and so cannot fail.
func (u *unit) hasCheapResult() bool {
	return u.fn != nil && (u.size <= maxHelper && computesScalar(u.fn) || u.size <= maxTrivial && anyVar(u.fn.Signature(), model.IsError))
}

// A chooser picks the functions to build SSA for, by the types that they
// mention. In a package without conditions this scan is all that runs.
type chooser struct {
	*Package
	needs map[types.Object]need
	units map[*callgraph.Node]*unit
}

// choose returns the package's files and type information with every other body left out.
func (p *Package) choose(pass *analysis.Pass, tests bool) ([]*ast.File, *types.Info) {
	c := &chooser{Package: p, needs: map[types.Object]need{}, units: map[*callgraph.Node]*unit{}}
	for _, n := range p.graph.Nodes {
		// The loader may prune a dependency's variables.
		if (tests || !n.Test) && (n.Func == nil && !p.dependency || n.Func != nil && p.typer.behaviourOf(n.Func, nil) != model.Modelled) {
			c.units[n] = c.scan(n)
		}
	}
	chosen := c.spread()
	if len(chosen) == 0 {
		return nil, nil
	}

	info := *c.info
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool { return !chosen[init.Rhs] })
	files := make([]*ast.File, len(pass.Files))
	info.FileVersions = map[*ast.File]string{}
	for i, file := range pass.Files {
		files[i] = withBodies(file, chosen)
		info.FileVersions[files[i]] = c.info.FileVersions[file]
	}
	return files, &info
}

func holdsClosure(node ast.Node) bool {
	for node := range ast.Preorder(node) {
		if _, ok := node.(*ast.FuncLit); ok {
			return true
		}
	}
	return false
}

func withBodies(file *ast.File, chosen map[ast.Node]bool) *ast.File {
	pruned := *file
	pruned.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && !chosen[decl] {
			bare := *decl
			bare.Body = nil
			pruned.Decls[i] = &bare
		}
	}
	return &pruned
}

// spread passes needs up to callers, then takes the small callees of what is needed.
func (c *chooser) spread() map[ast.Node]bool {
	c.graph.Propagate(func(n *callgraph.Node) (raised bool) {
		u := c.units[n]
		for _, callee := range n.Callees {
			if from := c.units[callee]; u != nil && from != nil && u.need < from.need && (from.need == core || c.carries(u, from.need)) {
				u.need, raised = from.need, true
			}
		}
		return raised
	})

	chosen, taken := map[ast.Node]bool{}, map[*callgraph.Node]bool{}
	var take func(n *callgraph.Node)
	take = func(n *callgraph.Node) {
		if taken[n] {
			return
		}
		if taken[n] = true; n.Func != nil || holdsClosure(n.Syntax) {
			chosen[n.Syntax] = true
		}
		for _, callee := range n.Callees {
			if u := c.units[callee]; u != nil && (u.need != unneeded || u.hasCheapResult()) {
				take(callee)
			}
		}
	}
	for n, u := range c.units {
		offered := u.need != unneeded && u.fn != nil && u.fn.Exported()
		if offered {
			c.offered[u.fn] = true
		}
		if u.need == core {
			c.presumed[n] = Reads | Writes
		} else if len(c.handling.in(n).Saves) > 0 {
			c.presumed[n] = Saves
		}
		if offered || u.need == core {
			take(n)
		}
	}
	return chosen
}

func (c *chooser) scan(node *callgraph.Node) *unit {
	fn, readsClock, makesClock := node.Func, false, false
	u := &unit{fn: fn}
	for _, used := range node.Uses {
		u.need, readsClock = max(u.need, c.needOf(used)), readsClock || used.Name() == "Now"
	}
	ast.Inspect(node.Syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if u.size++; u.need < core && c.info.Uses[n] != nil {
				u.need = max(u.need, c.needOf(c.info.Uses[n]))
			}
		case *ast.FuncLit:
			sig, ok := c.info.TypeOf(n).(*types.Signature)
			makesClock = makesClock || ok && sig.Params().Len() == 0 && model.Returns(sig, model.IsTime)
		case *ast.TypeAssertExpr:
			u.asserts = u.asserts || n.Type != nil && c.typer.Of(c.info.TypeOf(n.Type)) != nil
		case *ast.CallExpr:
			c.noteReconciler(n)
		case *ast.CompositeLit:
			c.noteCallbacks(n)
		case *ast.KeyValueExpr:
			if _, copied := n.Value.(*ast.SelectorExpr); copied && u.need < core && c.holds(c.info.TypeOf(n.Value)) {
				u.need = core
			}
		case *ast.AssignStmt:
			for _, lhs := range n.Lhs {
				if _, local := lhs.(*ast.Ident); !local && n.Tok == token.ASSIGN && u.need < core && c.holds(c.info.TypeOf(lhs)) {
					u.need = core
				}
			}
		}
		return true
	})
	switch small := u.size <= maxHelper; {
	case u.need == core:
	case makesClock, fn != nil && u.size <= maxSupport && c.handlesCode(fn):
		u.need = max(u.need, support)
	case fn == nil:
	case u.size <= maxTrivial && c.handsOut(fn), small && (servesOthers(fn) || c.passesOn(fn) || readsClock && printsTime(fn)):
		u.need = support
	case !c.carries(u, u.need):
		u.need = unneeded
	}
	return u
}

// holds reports whether t is a status or an object, as a value or as the pointer that an object has to its status.
func (c *chooser) holds(t types.Type) bool {
	if t == nil {
		return false
	}
	if _, ok := model.Deref(t).Underlying().(*types.Struct); !ok {
		return false
	}
	described := c.typer.Of(t)
	return described.IsValue(Holder) || described.Is(Holder) && strings.HasSuffix(described.Name, "Status")
}

func (c *chooser) needOf(obj types.Object) need {
	n, ok := c.needs[obj]
	if ok {
		return n
	}
	switch obj := obj.(type) {
	case *types.Var, *types.TypeName:
		if c.typer.direct(obj.Type()) {
			n = core
		} else if _, named := obj.(*types.TypeName); named && !c.dependency && model.CarriesReason(obj.Type()) {
			n = reasoned
		}
	case *types.Func:
		n = c.needOfCall(obj)
	}
	c.needs[obj] = n
	return n
}

func (c *chooser) needOfCall(fn *types.Func) need {
	if anyVar(fn.Signature(), c.typer.direct) {
		return core
	}
	switch b := c.typer.behaviourOf(fn, nil); b {
	case model.ReadsCache, model.Compares, model.ComparesBy, model.Diffs, model.Fetches, model.FetchesInto, model.DeepCopies, model.StartsPatch, model.Encodes, model.MakesPatch:
		return support
	default:
		if b.Saves() {
			return support
		}
	}
	if callgraph.IsAbstract(fn) && c.implementationTraits(fn).Has(Writes) {
		return core
	}
	if fn.Pkg() != c.pkg || model.ModelOf(fn) != "" {
		if f := c.funcOf(fn); f != nil && f.Traits.Has(Reads|Writes) {
			return core
		} else if f != nil {
			return support
		}
	}
	return unneeded
}

// carries reports whether a function can pass on what its callee is needed for.
func (c *chooser) carries(u *unit, n need) bool {
	return c.carriesObjects(u) || n == reasoned && u.fn != nil && u.size <= maxSupport && anyVar(u.fn.Signature(), model.IsError)
}

// carriesObjects reports whether a function is small and takes or returns what may hold conditions.
func (c *chooser) carriesObjects(u *unit) bool {
	if u.fn == nil || u.size > maxSupport {
		return false
	}
	if recv := u.fn.Signature().Recv(); u.asserts || recv != nil && c.typer.Of(recv.Type()) != nil {
		return true
	}
	return anyVar(u.fn.Signature(), func(t types.Type) bool {
		switch container := t.Underlying().(type) {
		case *types.Slice:
			t = container.Elem()
		case *types.Map:
			t = container.Elem()
		}
		return model.MayBeObject(t) || c.typer.Of(t) != nil
	})
}

// passesOn reports whether a function takes and returns what holds conditions, so that the two may share a list.
func (c *chooser) passesOn(fn *types.Func) bool {
	sig := fn.Signature()
	holds := func(v *types.Var) bool { return v != nil && c.mayHold(v.Type()) && !model.IsAny(v.Type()) }
	return slices.ContainsFunc(slices.Collect(sig.Results().Variables()), holds) &&
		(holds(sig.Recv()) || slices.ContainsFunc(slices.Collect(sig.Params().Variables()), holds))
}

// handsOut matches the getter of a scope that keeps its object, and that of an error that carries a Reason.
func (c *chooser) handsOut(fn *types.Func) bool {
	recv := fn.Signature().Recv()
	return recv != nil && fn.Signature().Params().Len() == 0 && model.Returns(fn.Signature(), func(t types.Type) bool {
		return c.mayHold(t) && !model.IsAny(t) || model.IsStringValue(t) && fn.Name() != "Error" && model.CarriesReason(recv.Type())
	})
}

// servesOthers picks the helpers that condition code in other packages relies
// on: generic ones over slices, maps and pointers, clocks, and tests of a status.
func servesOthers(fn *types.Func) bool {
	sig := fn.Signature()
	if sig.TypeParams().Len() > 0 {
		return sig.Results().Len() > 0
	}
	return model.Returns(sig, model.IsTime) || computesScalar(fn) && anyVar(sig, model.IsStatusLike)
}

// handlesCode matches a wrapper, such as a lock or a trace, an iterator, and a constructor of steps. The code may bear on conditions.
func (c *chooser) handlesCode(fn *types.Func) bool {
	isTable := func(t types.Type) bool {
		slice, ok := t.Underlying().(*types.Slice)
		return ok && (isFunc(slice.Elem()) || callgraph.HasCode(slice.Elem()) && !model.IsPointer(slice.Elem()) || c.takesHolders(slice.Elem(), true))
	}
	recv := fn.Signature().Recv()
	return recv != nil && isTable(recv.Type()) || anyVar(fn.Signature(), func(t types.Type) bool { return isFunc(t) || isTable(t) || c.takesHolders(t, true) })
}

// printsTime matches a clock for conditions that keep their time as a string.
func printsTime(fn *types.Func) bool {
	return fn.Signature().Params().Len() == 0 && model.Returns(fn.Signature(), model.IsStringValue)
}

func computesScalar(fn *types.Func) bool {
	results := fn.Signature().Results()
	for result := range results.Variables() {
		if t := result.Type(); !model.IsBool(t) && !model.IsString(t) && !model.IsTime(t) {
			return false
		}
	}
	return results.Len() > 0
}

// anyVar reports whether a parameter or a result has a type that matches.
func anyVar(sig *types.Signature, match func(types.Type) bool) bool {
	for _, vars := range []*types.Tuple{sig.Params(), sig.Results()} {
		for v := range vars.Variables() {
			if match(v.Type()) {
				return true
			}
		}
	}
	return false
}
