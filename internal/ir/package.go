package ir

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// A Package holds the IR functions of one package and of what it calls.
type Package struct {
	// Functions lists the package's own functions, callees first.
	Functions []Function
	// Failures name the functions that could not be lowered.
	Failures []string

	fset          *token.FileSet
	pkg           *types.Package
	dependency    bool
	typer         *Typer
	info          *types.Info
	graph         *callgraph.Graph
	handling      *handlings
	literals      map[*ast.FuncLit]*ssa.Function
	imported      func(types.Object) []*Func
	library       map[string]*Func
	models        func() *Package
	ssa           *ssa.Package
	started       map[*ssa.Function]bool
	handlers      map[string]bool
	registrations []registration
	// presumed holds what the syntax of a chosen function, and of its callees, says that it may do.
	presumed map[*callgraph.Node]Traits
	// resolvers holds, for each function, those in which it is a candidate.
	resolvers map[string][]*Func
	// offered holds the exported functions that are lowered for what they do. One that is
	// lowered only for a caller's sake may not be once the loader has pruned that caller.
	offered map[*types.Func]bool
	// keepers holds the declarations of the variables and fields that are told an answer about conditions.
	keepers map[token.Pos]bool
}

// A Function is a function of the package in both its forms.
type Function struct {
	*Func
	SSA *ssa.Function
}

// Options says how to read a package.
type Options struct {
	Known   *model.Config
	Markers Markers
	Tests   bool
	// Imported returns what Export gave for a function or an interface of another package.
	Imported func(types.Object) []*Func
}

// Load lowers the functions of a package that bear on conditions.
func Load(pass *analysis.Pass, opts Options) *Package {
	p := newPackage(pass.Fset, pass.Pkg, NewTyper(opts.Known, opts.Markers), opts.Imported)
	p.models = library
	p.dependency = model.OriginOf(pass) != model.Main
	p.info, p.graph = pass.TypesInfo, callgraph.Of(pass)
	p.handling.solve()
	if files, info := p.choose(pass, opts.Tests); files != nil {
		p.lowerAll(buildSSA(pass.Fset, pass.Pkg, files, info))
	}
	return p
}

func newPackage(fset *token.FileSet, pkg *types.Package, typer *Typer, imported func(types.Object) []*Func) *Package {
	p := &Package{
		fset: fset, pkg: pkg, typer: typer, imported: imported,
		library: map[string]*Func{}, started: map[*ssa.Function]bool{}, handlers: map[string]bool{}, offered: map[*types.Func]bool{},
	}
	p.literals, p.resolvers = map[*ast.FuncLit]*ssa.Function{}, map[string][]*Func{}
	p.presumed, p.keepers = map[*callgraph.Node]Traits{}, map[token.Pos]bool{}
	p.handling = &handlings{Package: p, nodes: map[*callgraph.Node]Handling{}, known: map[*types.Func]knownHandling{}}
	return p
}

func (p *Package) lowerAll(pkg *ssa.Package, funcs []*ssa.Function) {
	p.ssa = pkg
	p.survey(funcs)
	for _, fn := range funcs {
		p.build(fn)
	}
	for _, s := range p.Functions {
		p.markCached(s)
		p.markOwner(s)
	}
}

// survey records what lowering one function must know of the others.
func (p *Package) survey(funcs []*ssa.Function) {
	for _, fn := range funcs {
		if literal, ok := fn.Syntax().(*ast.FuncLit); ok {
			p.literals[literal] = fn
		}
		p.noteKeepers(fn)
		p.survey(fn.AnonFuncs)
	}
}

// build returns the IR function of a function of this package, or nil if it has no body.
// One that is still being lowered is recursive, and its callers in the cycle take the traits that are presumed of it.
func (p *Package) build(fn *ssa.Function) (f *Func) {
	name := nameOf(fn)
	if f := p.library[name]; f != nil || len(fn.Blocks) == 0 {
		if p.started[fn] {
			f.Traits |= Recursive | p.presumed[p.graph.Enclosing(fn.Pos())]
		}
		return f
	}
	f = &Func{Name: name, Label: labelOf(fn), Package: p.pkg.Path(), File: p.Site(fn.Pos()).File}
	for outer := fn.Parent(); outer != nil; outer = outer.Parent() {
		f.Parent = nameOf(outer)
	}
	if p.dependency {
		f.Traits |= Dependency
	}
	if p.graph != nil {
		f.Handling = p.handling.in(p.graph.Enclosing(fn.Pos()))
	}
	p.library[name], p.started[fn] = f, true
	defer func() {
		delete(p.started, fn)
		if cause := recover(); cause != nil {
			f.Blocks, f.Traits = nil, f.Traits|Reads|Writes|Saves
			p.Failures = append(p.Failures, fmt.Sprintf("%s was not checked: internal error: %v", f.Name, cause))
		}
	}()
	for _, closure := range fn.AnonFuncs {
		p.build(closure)
	}
	p.lower(fn, f)
	p.Functions = append(p.Functions, Function{f, fn})
	return f
}

// funcOf returns the IR function of a declared function of any package, or nil.
func (p *Package) funcOf(fn *types.Func) *Func {
	fn = fn.Origin()
	if name := model.ModelOf(fn); name != "" {
		return p.Lookup(model.LibraryPath + "." + name)
	}
	if fn.Pkg() == p.pkg {
		if p.ssa == nil {
			return nil
		}
		if local := p.ssa.Prog.FuncValue(fn); local != nil {
			return p.build(local)
		}
		return nil
	}
	return p.adopt(fn)
}

// adopt takes in what another package has exported for an object, and returns the first of it, or nil.
func (p *Package) adopt(obj types.Object) *Func {
	bundle := p.imported(obj)
	if len(bundle) == 0 || bundle[0].Traits.Has(Unlowered) {
		return nil
	}
	if p.library[bundle[0].Name] == nil {
		for _, f := range bundle {
			p.library[f.Name] = cmp.Or(p.library[f.Name], f)
		}
	}
	return bundle[0]
}

// Callee returns the IR function of the function that a call names, or nil.
func (p *Package) Callee(call *ssa.CallCommon) *Func {
	fn := call.StaticCallee()
	if fn == nil {
		return nil
	}
	if obj, ok := fn.Object().(*types.Func); ok {
		return p.funcOf(obj)
	}
	return p.library[nameOf(fn)]
}

// Lookup returns the IR function with the name, or nil.
func (p *Package) Lookup(name string) *Func {
	if p.models != nil && strings.HasPrefix(name, model.LibraryPath+".") {
		return p.models().library[name]
	}
	return p.library[name]
}

// Reorders reports whether some function of the package, or one that it calls, stores lists of a condition type sorted.
func (p *Package) Reorders(shape *Shape) bool {
	for _, f := range p.library {
		if len(f.Summary.Edits) > 0 && f.has(func(in *Instr) bool { return in.Op == OpSort && in.Type.Is(List) && in.Type.Shape.Name == shape.Name }) {
			return true
		}
	}
	return false
}

// Typer returns the classifier of the package's types.
func (p *Package) Typer() *Typer { return p.typer }

// Path returns the package's import path.
func (p *Package) Path() string { return p.pkg.Path() }

// Export passes on the IR function of each function that other packages can use and, by
// name, every IR function that following it can reach: facts on functions reach direct importers only.
func (p *Package) Export(export func(types.Object, []*Func)) {
	p.exportImplementations(export)
	for _, s := range p.Functions {
		if fn, ok := s.SSA.Object().(*types.Func); ok && p.offered[fn] {
			export(fn, p.bundle(s.Func))
		}
	}
	for _, n := range p.graph.Nodes {
		if fn := n.Func; fn != nil && !p.offered[fn] && fn.Exported() && p.handling.takesObjects(fn.Signature()) {
			export(fn, []*Func{{Traits: Unlowered, Handling: p.handling.of(fn)}})
		}
	}
}

// maxExported is the weight above which only a function's summary leaves its package. Facts are written to disk under go vet.
const maxExported = 20_000

func (p *Package) bundle(f *Func) []*Func {
	reached := map[string]*Func{}
	var visit func(name string)
	visit = func(name string) {
		g := p.library[name]
		if g == nil || reached[name] != nil {
			return
		}
		if !g.Followable() || g.Weight > maxExported {
			bodiless := *g
			bodiless.Blocks = nil
			g = &bodiless
		}
		reached[name] = g
		g.Callees(visit)
	}
	visit(f.Name)
	bundle := []*Func{reached[f.Name]}
	for _, name := range slices.Sorted(maps.Keys(reached)) {
		if name != f.Name {
			bundle = append(bundle, reached[name])
		}
	}
	return bundle
}

// Site returns the place of pos.
func (p *Package) Site(pos token.Pos) Site {
	at := p.fset.PositionFor(pos, false)
	return Site{Package: p.pkg.Path(), File: at.Filename, Line: int32(at.Line), Column: int32(at.Column)}
}

func nameOf(fn *ssa.Function) string { return cmp.Or(fn.Origin(), fn).String() }

func labelOf(fn *ssa.Function) string {
	if fn.Parent() != nil {
		return labelOf(fn.Parent())
	}
	if recv := fn.Signature.Recv(); recv != nil {
		if named, ok := model.Deref(recv.Type()).(*types.Named); ok {
			return named.Obj().Name() + "." + fn.Name()
		}
	}
	return fn.Name()
}
