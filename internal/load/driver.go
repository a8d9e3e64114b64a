package load

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/types"
	"os"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// A driver analyses each package as soon as it is type-checked. Unlike
// checker.Analyze it need not hold every package's syntax and types.Info at
// once, copies no facts from package to package, and survives a panic.
type driver struct {
	graph *graph
	// asked holds the analyzers whose results the caller gets.
	asked []*analysis.Analyzer
	// forRoots and forDeps have prerequisites first. forDeps is what facts need.
	forRoots, forDeps []*analysis.Analyzer
	// owners maps a *types.Package to its facts.
	owners sync.Map
}

// facts holds the facts that one package exports.
type facts map[factKey]analysis.Fact

type factKey struct {
	object types.Object
	kind   reflect.Type
}

func newDriver(g *graph, analyzers []*analysis.Analyzer) *driver {
	all := withPrerequisites(nil, analyzers)
	factual := slices.DeleteFunc(slices.Clone(all), func(a *analysis.Analyzer) bool { return len(a.FactTypes) == 0 })
	return &driver{graph: g, asked: analyzers, forRoots: all, forDeps: withPrerequisites(nil, factual)}
}

func withPrerequisites(order, analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	for _, a := range analyzers {
		if !slices.Contains(order, a) {
			order = append(withPrerequisites(order, a.Requires), a)
		}
	}
	return order
}

// process type-checks and analyses a package whose dependencies are done.
func (d *driver) process(n *node) {
	stage := "the type checker"
	defer func() {
		if cause := recover(); cause != nil {
			n.crash = fmt.Sprintf("%s panicked: %v", stage, cause)
			if n.types != nil && !n.types.Complete() {
				n.types, n.tainted = nil, true
			}
		}
		n.files = nil
	}()
	n.findInformants()
	t := d.graph.typeCheck(n)
	if len(t.syntax) == 0 || !n.analysed() {
		return
	}
	n.facts = facts{}
	d.owners.Store(n.types, n.facts)
	analyzers := d.forDeps
	if n.root && !n.lost {
		analyzers = d.forRoots
	}
	results := map[*analysis.Analyzer]any{}
	for _, a := range analyzers {
		stage = "analyzer " + a.Name
		result, err := a.Run(d.pass(n, t, a, results))
		if err != nil {
			n.crash = fmt.Sprintf("%s failed: %v", stage, err)
			return
		}
		results[a] = result
	}
	if n.root && !n.lost {
		d.publish(n, results)
	}
}

func (d *driver) publish(n *node, results map[*analysis.Analyzer]any) {
	n.result = &Package{
		ID: n.ImportPath, PkgPath: n.path(), Dir: n.Dir, GoFiles: n.goFiles(),
		Module: n.Module, Fset: d.graph.fset, Results: only(results, d.asked),
	}
	n.sums = map[string][sha256.Size]byte{}
	// Of a cgo file only the translation is parsed. Without a sum the file gets no excerpt and no fix.
	for _, name := range n.absolute(n.CgoFiles) {
		if text, err := os.ReadFile(name); err == nil {
			n.sums[name] = sha256.Sum256(text)
		}
	}
	for _, file := range n.files {
		n.sums[file.name] = sha256.Sum256(file.text)
	}
}

func (d *driver) pass(n *node, t typed, a *analysis.Analyzer, results map[*analysis.Analyzer]any) *analysis.Pass {
	return &analysis.Pass{
		Analyzer: a, Fset: d.graph.fset, Files: t.syntax, Pkg: n.types, TypesInfo: t.info, TypesSizes: d.graph.sizes,
		Module: cmp.Or(n.Module, &analysis.Module{}), ResultOf: only(results, a.Requires),
		// Findings reach the command through results, which carry more than diagnostics.
		Report:   func(analysis.Diagnostic) {},
		ReadFile: n.readFile,

		// No analyzer has facts about packages.
		ImportObjectFact: d.importFact,
		ExportObjectFact: n.exportFact,
		AllObjectFacts:   func() []analysis.ObjectFact { return n.objectFacts(a) },
	}
}

func only(results map[*analysis.Analyzer]any, analyzers []*analysis.Analyzer) map[*analysis.Analyzer]any {
	kept := make(map[*analysis.Analyzer]any, len(analyzers))
	for _, a := range analyzers {
		kept[a] = results[a]
	}
	return kept
}

// readFile returns a file as it was parsed, so that offsets from the syntax fit it.
func (n *node) readFile(name string) ([]byte, error) {
	for _, file := range n.files {
		if file.name == name {
			return slices.Clone(file.text), file.err
		}
	}
	return nil, &os.PathError{Op: "read", Path: name, Err: os.ErrNotExist}
}

func (n *node) exportFact(object types.Object, fact analysis.Fact) {
	if object.Pkg() != n.types {
		panic(fmt.Sprintf("fact %T about %v, which belongs to another package", fact, object))
	}
	n.facts[factKey{object, reflect.TypeOf(fact)}] = fact
}

// importFact needs no lock on the facts: their owner is the caller's package, or is done.
func (d *driver) importFact(object types.Object, into analysis.Fact) bool {
	owner, ok := d.owners.Load(object.Pkg())
	if !ok {
		return false
	}
	fact, ok := owner.(facts)[factKey{object, reflect.TypeOf(into)}]
	if ok {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return ok
}

func (n *node) objectFacts(a *analysis.Analyzer) (all []analysis.ObjectFact) {
	for _, owner := range append(slices.Clip(n.informants), n) {
		for key, fact := range owner.facts {
			if slices.ContainsFunc(a.FactTypes, func(own analysis.Fact) bool { return reflect.TypeOf(own) == key.kind }) {
				all = append(all, analysis.ObjectFact{Object: key.object, Fact: fact})
			}
		}
	}
	return all
}

func (n *node) findInformants() {
	seen := map[*node]bool{}
	for _, dep := range n.deps {
		for _, owner := range append(slices.Clip(dep.informants), dep) {
			if len(owner.facts) > 0 && !seen[owner] {
				seen[owner] = true
				n.informants = append(n.informants, owner)
			}
		}
	}
}
