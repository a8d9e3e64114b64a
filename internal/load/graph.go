package load

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// A graph is one attempt at loading the packages of a job.
type graph struct {
	fset  *token.FileSet
	sizes types.Sizes
	nodes []*node
	byID  map[string]*node
	roots []*node
	// whole is set if pruning is off: every dependency is parsed in full.
	whole bool
}

// A node is a package on its way through the loader. Once the node is done, others may read it.
type node struct {
	*listed
	origin model.Origin
	root   bool
	// files is nil while no name of the package is needed.
	files []*source
	// deps holds the packages that the kept source imports.
	deps []*node

	types *types.Package
	facts facts
	// informants holds the packages that have facts, among all that this one needs.
	informants []*node
	// result and sums are set for a root that was checked.
	result *Package
	sums   map[string][32]byte
	health
}

func newGraph(list []*listed, isRoot map[string]bool, arch string) *graph {
	g := &graph{fset: token.NewFileSet(), sizes: types.SizesFor("gc", arch), byID: map[string]*node{}}
	for _, l := range list {
		n := &node{listed: l, origin: model.Main, root: isRoot[l.ImportPath]}
		if l.Standard {
			n.origin = model.Standard
		} else if l.Module != nil {
			n.origin = model.ModuleOrigin(l.Module)
		}
		g.nodes = append(g.nodes, n)
		g.byID[l.ImportPath] = n
		if n.root {
			g.roots = append(g.roots, n)
		}
	}
	return g
}

// rootsOf picks the packages to report in. A package with tests is replaced by its test variant.
func rootsOf(list []*listed) map[string]bool {
	roots := map[string]bool{}
	for _, l := range list {
		if !l.DepOnly {
			roots[l.ImportPath] = true
		}
	}
	for _, l := range list {
		if l.ForTest != "" && !l.DepOnly {
			delete(roots, l.ForTest+".test")
			if l.path() == l.ForTest {
				delete(roots, l.ForTest)
			}
		}
	}
	return roots
}

// imported returns the package that an import path means in n, or nil.
func (g *graph) imported(n *node, path string) *node {
	if id, ok := n.ImportMap[path]; ok {
		path = id
	}
	return g.byID[path]
}

// imports reports whether a package imports one that matches, itself or through the user's other packages.
func (g *graph) imports(n *node, match func(*node) bool, seen map[*node]bool) bool {
	seen[n] = true
	return slices.ContainsFunc(n.Imports, func(path string) bool {
		dep := g.byID[path]
		return dep != nil && (match(dep) || dep.origin.Editable() && !seen[dep] && g.imports(dep, match, seen))
	})
}

func (n *node) isKubernetes() bool { return strings.Contains(n.ImportPath, "k8s.io/") }

// analysed reports whether the package can have facts. The standard library and
// client-go have neither readable bodies nor API types, and are the bulk of most programs.
func (n *node) analysed() bool {
	return n.root || n.origin.Editable() || n.origin == model.External && !strings.HasPrefix(n.ImportPath, "k8s.io/client-go/")
}

// missing reports whether go found no source for the package.
func (n *node) missing() bool { return n.Error != nil && len(n.GoFiles)+len(n.CgoFiles) == 0 }

func (n *node) dependOn(dep *node) {
	if dep != nil && !slices.Contains(n.deps, dep) {
		n.deps = append(n.deps, dep)
	}
}

// postorder returns the roots and all that they need, dependencies first. It
// removes the edges that close import cycles, which go list has reported.
func (g *graph) postorder() (order []*node) {
	open, seen := map[*node]bool{}, map[*node]bool{}
	var visit func(n *node)
	visit = func(n *node) {
		if seen[n] {
			return
		}
		seen[n], open[n] = true, true
		if closes := func(dep *node) bool { return open[dep] }; slices.ContainsFunc(n.deps, closes) {
			n.deps = slices.DeleteFunc(n.deps, closes)
			n.cycles = slices.DeleteFunc(slices.Clone(g.nodes), func(other *node) bool {
				return other.Error == nil || !strings.Contains(other.Error.Err, "import cycle")
			})
		}
		for _, dep := range n.deps {
			visit(dep)
		}
		open[n] = false
		order = append(order, n)
	}
	for _, root := range g.roots {
		visit(root)
	}
	return order
}

// upstream calls visit once for n and for each package that it needs.
func (n *node) upstream(visit func(*node)) {
	seen := map[*node]bool{n: true}
	for queue := []*node{n}; len(queue) > 0; queue = queue[1:] {
		visit(queue[0])
		for _, dep := range queue[0].deps {
			if !seen[dep] {
				seen[dep] = true
				queue = append(queue, dep)
			}
		}
	}
}
