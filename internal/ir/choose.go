package ir

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

// Sizes, in identifiers, above which a function that never mentions a condition is left opaque.
const (
	maxSupport = 400
	maxHelper  = 120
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

// A unit is a declared function, or the initialiser of a package's variable.
type unit struct {
	node ast.Node
	fn   *types.Func
	need need
	size int
	// readsClock is set if the function does so itself.
	readsClock bool
	callees    []*types.Func
	callers    []*unit
}

// A chooser picks the functions to build SSA for, by the types that they
// mention. In a package without conditions this scan is all that runs.
type chooser struct {
	*Package
	info  *types.Info
	needs map[types.Object]need
	units map[*types.Func]*unit
}

// choose returns the package's files and type information with every other body left out.
func (p *Package) choose(pass *analysis.Pass, tests bool) ([]*ast.File, *types.Info) {
	c := &chooser{Package: p, info: pass.TypesInfo, needs: map[types.Object]need{}, units: map[*types.Func]*unit{}}
	p.savers.info = c.info
	var all []*unit
	readable := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		return !tests && strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go")
	})
	if !p.dependency {
		p.targets = newTargets(p.pkg, readable, c.info)
	}
	for _, file := range readable {
		for decl := range model.Readable(pass, file) {
			if fn, ok := c.info.Defs[decl.Name].(*types.Func); ok && p.typer.behaviourOf(fn, nil) != model.Modelled {
				c.units[fn] = c.scan(decl, fn)
				all, p.savers.bodies[fn] = append(all, c.units[fn]), decl.Body
			}
		}
	}
	for _, init := range c.info.InitOrder {
		inFile := func(f *ast.File) bool { return f.FileStart <= init.Rhs.Pos() && init.Rhs.Pos() < f.FileEnd }
		if !p.dependency && slices.ContainsFunc(readable, inFile) && holdsClosure(init.Rhs) {
			all = append(all, c.scan(init.Rhs, nil))
		}
	}
	chosen := c.spread(all)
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

func holdsClosure(expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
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
func (c *chooser) spread(all []*unit) map[ast.Node]bool {
	for _, u := range all {
		for _, fn := range u.callees {
			if callee := c.units[fn]; callee != nil {
				callee.callers = append(callee.callers, u)
			}
		}
	}
	var raise func(u *unit)
	raise = func(u *unit) {
		for _, caller := range u.callers {
			if caller.need < u.need && (u.need == core || c.carries(caller, u.need)) {
				caller.need = u.need
				raise(caller)
			}
		}
	}
	for _, u := range all {
		raise(u)
	}

	chosen := map[ast.Node]bool{}
	var take func(u *unit)
	take = func(u *unit) {
		if chosen[u.node] {
			return
		}
		chosen[u.node] = true
		for _, fn := range u.callees {
			if callee := c.units[fn]; callee != nil && (callee.need != unneeded || callee.size <= maxHelper && computesScalar(fn)) {
				take(callee)
			}
		}
	}
	for _, u := range all {
		if u.need != unneeded && u.fn != nil && u.fn.Exported() {
			c.offered[u.fn] = true
		}
		if u.need == core || u.need != unneeded && u.fn != nil && u.fn.Exported() {
			take(u)
		}
	}
	return chosen
}

func (c *chooser) scan(node ast.Node, fn *types.Func) *unit {
	u := &unit{node: node, fn: fn}
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			u.size++
			obj := c.info.Uses[n]
			if callee, ok := obj.(*types.Func); ok && callee.Pkg() == c.pkg {
				u.callees = append(u.callees, callee.Origin())
			} else if ok && callee.Name() == "Now" {
				u.readsClock = true
			}
			if target := c.targetOf(obj); target != nil {
				u.callees = append(u.callees, target)
			}
			if obj != nil && u.need < core {
				u.need = max(u.need, c.needOf(obj))
			}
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
	if u.need < core && fn != nil {
		if u.size <= maxHelper && (servesOthers(fn) || c.passesOn(fn) || u.readsClock && printsTime(fn)) {
			u.need = support
		} else if !c.carries(u, u.need) {
			u.need = unneeded
		}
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
	case model.ReadsCache, model.Compares, model.ComparesBy, model.Diffs, model.Fetches, model.FetchesInto, model.DeepCopies, model.StartsPatch:
		return support
	default:
		if b.Saves() {
			return support
		}
	}
	if fn.Pkg() != c.pkg {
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
	if recv := u.fn.Signature().Recv(); recv != nil && c.typer.Of(recv.Type()) != nil {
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
	holds := func(v *types.Var) bool { return v != nil && c.typer.Of(v.Type()) != nil }
	return slices.ContainsFunc(slices.Collect(sig.Results().Variables()), holds) &&
		(holds(sig.Recv()) || slices.ContainsFunc(slices.Collect(sig.Params().Variables()), holds))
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

// targetOf guesses the function behind a method or a field through which objects or conditions go.
func (p *Package) targetOf(obj types.Object) *types.Func {
	if obj == nil || obj.Pkg() != p.pkg {
		return nil
	}
	sig, ok := obj.Type().Underlying().(*types.Signature)
	if fn, declared := obj.(*types.Func); !ok || declared && (fn.Signature().Recv() == nil || !types.IsInterface(fn.Signature().Recv().Type())) {
		return nil
	}
	// An accessor belongs to whichever object is behind the interface.
	if sig.Recv() != nil && p.typer.Of(sig.Recv().Type()) != nil || !anyVar(sig, func(t types.Type) bool { return p.typer.Of(t) != nil }) {
		return nil
	}
	return p.targets.of(obj)
}
