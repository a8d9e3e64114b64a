// Package callgraph says which functions of a package call which, and what may flow to a dynamic call.
// It reads syntax and types, because SSA is built only for the functions that the graph helps to choose.
package callgraph

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

// Analyzer lets the analyzers of a package share one graph, which the first to call Of builds.
var Analyzer = &analysis.Analyzer{
	Name:       "condcalls",
	Doc:        "build the call graph of a package",
	ResultType: reflect.TypeFor[func() *Graph](),
	Run: func(pass *analysis.Pass) (any, error) {
		return sync.OnceValue(func() *Graph { return build(pass) }), nil
	},
}

// Of returns the graph of a pass whose analyzer requires Analyzer.
func Of(pass *analysis.Pass) *Graph { return pass.ResultOf[Analyzer].(func() *Graph)() }

// A Graph is the call graph of one package. It does not change once it is built.
type Graph struct {
	// Nodes is in the order of positions.
	Nodes []*Node

	pkg    *types.Package
	info   *types.Info
	byFunc map[*types.Func]*Node
	// whole is set if every driver shows the whole package. In any other, only local variables and results are followed.
	whole bool
	flows
}

// A Node is a function with a readable body, or the initialiser of a package's variable. It includes its literals.
type Node struct {
	// Func is nil for an initialiser, whose Syntax is its expression.
	Func   *types.Func
	Syntax ast.Node
	Test   bool
	// Calls leaves out conversions and builtins.
	Calls []*ast.CallExpr
	// Sent holds what it sends on channels.
	Sent []ast.Expr
	// Uses holds the functions of any package that it names, puts into an interface as methods, or may call.
	Uses             []*types.Func
	Callees, Callers []*Node
}

func build(pass *analysis.Pass) *Graph {
	g := &Graph{pkg: pass.Pkg, info: pass.TypesInfo, byFunc: map[*types.Func]*Node{}, whole: model.OriginOf(pass) == model.Main, flows: newFlows()}
	for _, file := range pass.Files {
		test := strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go")
		for decl := range model.Readable(pass, file) {
			if fn, ok := g.info.Defs[decl.Name].(*types.Func); ok {
				n := &Node{Func: fn, Syntax: decl, Test: test}
				g.Nodes, g.byFunc[fn] = append(g.Nodes, n), n
				(&scanner{Graph: g, node: n}).scan(decl.Body, fn.Signature())
			}
		}
		g.scanDeclarations(file, test)
	}
	slices.SortFunc(g.Nodes, func(a, b *Node) int { return cmp.Compare(a.Syntax.Pos(), b.Syntax.Pos()) })
	for _, n := range g.Nodes {
		g.link(n)
	}
	return g
}

// link adds the edges of a node: to what it uses, and to where the functions that it calls or passes on were made.
func (g *Graph) link(n *Node) {
	var reached []Candidate
	for _, call := range n.Calls {
		if g.static(call) == nil {
			reached = append(reached, g.Targets(call).Candidates...)
		}
		for _, arg := range call.Args {
			if t := g.info.TypeOf(arg); Carries(t) {
				reached = append(reached, g.Values(arg, t).Candidates...)
			}
		}
	}
	for _, c := range reached {
		if fn := cmp.Or(c.Func, c.Result); fn != nil {
			n.use(fn)
		} else if c.Expr != nil {
			n.connect(g.Enclosing(c.Expr.Pos()))
		}
	}
	for _, fn := range n.Uses {
		n.connect(g.byFunc[fn])
	}
}

func (n *Node) use(fn *types.Func) {
	if fn = fn.Origin(); !slices.Contains(n.Uses, fn) {
		n.Uses = append(n.Uses, fn)
	}
}

func (n *Node) connect(callee *Node) {
	if callee != nil && callee != n && !slices.Contains(n.Callees, callee) {
		n.Callees, callee.Callers = append(n.Callees, callee), append(callee.Callers, n)
	}
}

// Node returns the node of a function, or nil if the package has no readable body for it.
func (g *Graph) Node(fn *types.Func) *Node { return g.byFunc[fn.Origin()] }

// Enclosing returns the node in which pos lies, or nil.
func (g *Graph) Enclosing(pos token.Pos) *Node {
	i, _ := slices.BinarySearchFunc(g.Nodes, pos, func(n *Node, pos token.Pos) int { return cmp.Compare(n.Syntax.End()-1, pos) })
	if i < len(g.Nodes) && g.Nodes[i].Syntax.Pos() <= pos {
		return g.Nodes[i]
	}
	return nil
}

// CallAt returns the call whose parenthesis opens at pos, which is the position that go/ssa gives it, or nil.
func (g *Graph) CallAt(pos token.Pos) *ast.CallExpr {
	if n := g.Enclosing(pos); n != nil {
		if i := slices.IndexFunc(n.Calls, func(call *ast.CallExpr) bool { return call.Lparen == pos }); i >= 0 {
			return n.Calls[i]
		}
	}
	return nil
}

// Propagate calls update with each node, and again with the callers of each that it changed.
// If update only ever adds, the result does not depend on where a cycle is entered.
func (g *Graph) Propagate(update func(*Node) (changed bool)) {
	queue, done := slices.Clone(g.Nodes), map[*Node]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if done[n] = true; !update(n) {
			continue
		}
		for _, caller := range n.Callers {
			if done[caller] {
				queue, done[caller] = append(queue, caller), false
			}
		}
	}
}
