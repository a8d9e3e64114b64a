package callgraph

import (
	"go/ast"
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// A Set holds what may flow to a place. An open set is its candidates and one unknown.
type Set struct {
	Candidates []Candidate
	Open       bool
}

// A Candidate is one of Func, Lit, Type and Result.
type Candidate struct {
	// Func is a declared function or a method.
	Func *types.Func
	Lit  *ast.FuncLit
	// Type is the concrete type in an interface, or the type of a table.
	Type types.Type
	// Result stands for whatever that function returns. In Targets it is one of another package.
	Result *types.Func
	// Expr is where the value is made. It is nil for a type that is only known to implement the interface.
	Expr ast.Expr
	// Elements holds those of a table, in order.
	Elements []ast.Expr
}

// Targets returns the functions and literals that a call may run.
func (g *Graph) Targets(call *ast.CallExpr) Set {
	q := &query{Graph: g, entersCalls: true}
	q.callee(call)
	return q.done()
}

// Values returns what an expression may give to a place of type t.
func (g *Graph) Values(expr ast.Expr, t types.Type) Set {
	return g.ask(t, func(q *query) { q.expr(source{expr: expr}, 0) })
}

// Held returns what a variable, a field, a parameter or a result that carries code may hold.
func (g *Graph) Held(v *types.Var) Set {
	return g.ask(v.Type(), func(q *query) { q.variable(v.Origin(), 0) })
}

// Elements returns what the table in a variable may hold.
func (g *Graph) Elements(v *types.Var) Set {
	return g.ask(elementOf(v.Type()), func(q *query) { q.variable(v.Origin(), 1) })
}

// Implementations returns the open set of an interface of the package, of which nothing else is known.
func (g *Graph) Implementations(iface types.Type) Set { return g.ask(iface, func(*query) {}) }

// A query goes back from a use to the expressions that make its values.
// The depth of each step is how many times an element must still be taken.
type query struct {
	*Graph
	Set
	// iface is the interface whose dynamic types are wanted, if that is the question.
	iface types.Type
	// entersCalls takes a call within the package for what its callee returns.
	entersCalls bool
	// seen holds the places that this query has met, and asked the methods that are being resolved around it.
	seen  []place
	asked []*ast.CallExpr
}

type place struct {
	v     *types.Var
	depth int
}

func (g *Graph) ask(t types.Type, start func(*query)) Set {
	return (&query{Graph: g}).inner(t, start)
}

// inner answers a question about a value of type t on the way to another answer.
func (q *query) inner(t types.Type, start func(*query)) Set {
	inner := &query{Graph: q.Graph, entersCalls: q.entersCalls, asked: q.asked}
	if t == nil || !Carries(t) {
		return Set{Open: true}
	}
	if types.IsInterface(t) {
		inner.iface = types.Unalias(t)
	}
	start(inner)
	return inner.done()
}

// done completes the answer. What nothing is seen to fill is filled out of sight, perhaps with a type of this package.
func (q *query) done() Set {
	q.Open = q.Open || len(q.Candidates) == 0
	if q.Open && q.iface != nil {
		for _, t := range q.implementations() {
			if !q.isFull() && !slices.ContainsFunc(q.Candidates, func(c Candidate) bool { return c.Type != nil && types.Identical(c.Type, t) }) {
				q.add(Candidate{Type: t})
			}
		}
	}
	return q.Set
}

// implementations returns the types that the package puts into its own interface or, if it leaves that to others, those that they can name.
func (q *query) implementations() (found []types.Type) {
	if named, ok := q.iface.(*types.Named); !ok || named.Obj().Pkg() != q.pkg || named.TypeParams() != nil {
		return nil
	}
	if boxed := q.boxed[q.iface]; len(boxed) > 0 {
		return boxed
	}
	iface := q.iface.Underlying().(*types.Interface)
	for _, name := range q.declared {
		if t := name.Type(); types.Implements(t, iface) {
			found = append(found, t)
		} else if pointer := types.NewPointer(t); types.Implements(pointer, iface) {
			found = append(found, pointer)
		}
	}
	return found
}

// maxCandidates bounds a set, since n methods that each call their interface would cost n². One that reaches it is open.
const maxCandidates = 32

func (q *query) isFull() bool { return len(q.Candidates) >= maxCandidates }

func (q *query) add(c Candidate) {
	if q.isFull() {
		q.Open = true
	} else if !slices.ContainsFunc(q.Candidates, func(d Candidate) bool {
		return d.Func == c.Func && (c.Func != nil || c.Expr != nil && d.Expr == c.Expr)
	}) {
		q.Candidates = append(q.Candidates, c)
	}
}

// maxNesting bounds the calls whose results are themselves called.
const maxNesting = 4

func (q *query) callee(call *ast.CallExpr) {
	if len(q.asked) >= maxNesting || slices.Contains(q.asked, call) {
		q.Open = true
		return
	}
	q.asked = append(slices.Clip(q.asked), call)
	q.expr(source{expr: call.Fun}, 0)
}

// method adds the method that each value of a set has, and goes on through an embedded interface.
func (q *query) method(wanted *types.Func, receivers Set, at ast.Expr) {
	q.Open = q.Open || receivers.Open
	for _, c := range receivers.Candidates {
		if c.Type == nil {
			q.add(c)
		} else {
			q.selected(c.Type, wanted, at)
		}
	}
}

func (q *query) selected(recv types.Type, wanted *types.Func, at ast.Expr) {
	found, path, _ := types.LookupFieldOrMethod(recv, true, wanted.Pkg(), wanted.Name())
	method, ok := found.(*types.Func)
	if !ok || !IsAbstract(method) {
		if q.Open = q.Open || !ok; ok {
			q.add(Candidate{Func: method.Origin(), Expr: at})
		}
		return
	}
	var embedded *types.Var
	for _, i := range path[:len(path)-1] {
		embedded = model.Deref(recv).Underlying().(*types.Struct).Field(i)
		recv = embedded.Type()
	}
	if embedded == nil {
		q.Open = true
	} else if q.visit(place{embedded.Origin(), -1}) {
		q.method(wanted, q.inner(recv, func(q *query) { q.variable(embedded.Origin(), 0) }), at)
	}
}

func (q *query) visit(p place) (first bool) {
	if first = !slices.Contains(q.seen, p); first {
		q.seen = append(q.seen, p)
	}
	return first
}

func (q *query) expr(from source, depth int) {
	expr := ast.Unparen(from.expr)
	t := q.info.TypeOf(expr)
	if results, ok := t.(*types.Tuple); ok && from.result < results.Len() {
		t = results.At(from.result).Type()
	}
	switch {
	case from.packed != nil:
		q.table(expr, nil, from.packed, depth)
	case q.info.Types[expr].IsNil():
	case t == nil || depth > maxNesting || model.IsTypeParam(t):
		q.Open = true
	case depth == 0 && q.iface != nil && !types.IsInterface(t):
		// An assertion to another interface lets only some types through.
		if model.IsTypeParam(q.iface) || types.AssignableTo(t, q.iface) {
			q.add(Candidate{Type: t, Expr: expr})
		}
	default:
		q.trace(expr, t, from.result, depth)
	}
}

func (q *query) trace(expr ast.Expr, t types.Type, result, depth int) {
	if fn, ok := q.info.Uses[nameOf(expr)].(*types.Func); ok {
		q.function(fn, expr)
		return
	}
	if v := q.Graph.variable(expr); v != nil {
		q.variable(v, depth)
		return
	}
	switch expr := expr.(type) {
	case *ast.FuncLit:
		q.add(Candidate{Lit: expr, Expr: expr})
	case *ast.CompositeLit:
		q.table(expr, t, expr.Elts, depth)
	case *ast.IndexExpr:
		q.expr(source{expr: expr.X}, depth+1)
	case *ast.TypeAssertExpr:
		if q.iface != nil && depth == 0 && IsCode(q.info.TypeOf(expr.X)) {
			q.expr(source{expr: expr.X}, depth)
		} else {
			q.Open = true
		}
	case *ast.CallExpr:
		q.call(expr, t, result, depth)
	default:
		q.Open = true
	}
}

func (q *query) function(fn *types.Func, expr ast.Expr) {
	selector, ok := expr.(*ast.SelectorExpr)
	if !IsAbstract(fn) {
		q.add(Candidate{Func: fn.Origin(), Expr: expr})
	} else if !ok || q.info.Types[selector.X].IsType() {
		q.Open = true
	} else if recv := q.info.TypeOf(selector.X); types.IsInterface(recv) {
		q.method(fn, q.inner(recv, func(q *query) {
			q.entersCalls = true
			q.expr(source{expr: selector.X}, 0)
		}), expr)
	} else {
		q.selected(recv, fn, expr)
	}
}

func (q *query) table(expr ast.Expr, t types.Type, elements []ast.Expr, depth int) {
	if depth == 0 {
		q.add(Candidate{Type: t, Expr: expr, Elements: elements})
		return
	}
	for _, element := range elements {
		q.expr(source{expr: ValueOf(element)}, depth-1)
	}
}

func (q *query) call(call *ast.CallExpr, t types.Type, result, depth int) {
	called := q.info.Types[call.Fun]
	switch builtin := q.builtin(call); {
	case called.IsType():
		q.expr(source{expr: call.Args[0]}, depth)
	case builtin == "make" && depth > 0:
	case builtin == "append" && depth > 0:
		q.expr(source{expr: call.Args[0]}, depth)
		if call.Ellipsis.IsValid() {
			q.expr(source{expr: call.Args[1]}, depth)
		} else {
			q.table(call, t, call.Args[1:], depth)
		}
	case builtin != "":
		q.Open = true
	default:
		q.results(call, result, depth)
	}
}

func (q *query) builtin(call *ast.CallExpr) string {
	if builtin, ok := q.info.Uses[nameOf(call.Fun)].(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

func (q *query) results(call *ast.CallExpr, result, depth int) {
	callees := &query{Graph: q.Graph, entersCalls: true, asked: q.asked}
	callees.callee(call)
	q.Open = q.Open || callees.done().Open
	for _, c := range callees.Candidates {
		own, named := c.Func != nil && q.Node(c.Func) != nil, c.Func != nil && q.static(call) != nil
		switch {
		case c.Lit != nil:
			q.result(q.info.TypeOf(c.Lit).(*types.Signature), result, depth, callees.asked)
		case own && (q.entersCalls || depth > 0 || !named):
			q.result(c.Func.Signature(), result, depth, callees.asked)
		case named && depth == 0 && !model.IsLibrary(model.PackagePath(c.Func)):
			q.add(Candidate{Result: c.Func, Expr: call})
		default:
			q.Open = true
		}
	}
}

func (q *query) result(sig *types.Signature, i, depth int, asked []*ast.CallExpr) {
	outer := q.asked
	q.asked = asked
	q.variable(sig.Results().At(i), depth)
	q.asked = outer
}

func (q *query) variable(v *types.Var, depth int) {
	if !q.visit(place{v, depth}) {
		return
	}
	sources := q.sources[v]
	exported := v.Kind() == types.PackageVar && (!q.whole || v.Exported() && q.pkg.Name() != "main")
	q.Open = q.Open || exported || q.exposed[v] || len(sources) == 0
	if depth == 0 && slices.ContainsFunc(sources, func(from source) bool { return from.depth < 0 || q.appendsTo(v, from) != nil }) {
		q.grown(v, sources)
		return
	}
	for _, from := range sources {
		if depth+from.depth >= 0 {
			q.expr(from, depth+from.depth)
		}
	}
}

// appendsTo returns what a source appends to the variable itself, if it lists the elements.
func (q *query) appendsTo(v *types.Var, from source) []ast.Expr {
	call, ok := from.expr.(*ast.CallExpr)
	if !ok || from.packed != nil || q.builtin(call) != "append" || call.Ellipsis.IsValid() || q.Graph.variable(call.Args[0]) != v {
		return nil
	}
	return call.Args[1:]
}

// grown adds a table that one block makes and appends to. The order of any other that is edited is not known.
func (q *query) grown(v *types.Var, sources []source) {
	made := v.Pos()
	var elements []ast.Expr
	if literal, ok := sources[0].expr.(*ast.CompositeLit); ok && sources[0].depth == 0 {
		made, elements, sources = literal.Pos(), literal.Elts, sources[1:]
	}
	for _, from := range sources {
		added := q.appendsTo(v, from)
		if added == nil || q.pkg.Scope().Innermost(from.expr.Pos()) != q.pkg.Scope().Innermost(made) {
			q.Open = true
			return
		}
		elements = slices.Concat(elements, added)
	}
	q.table(sources[0].expr, v.Type(), elements, 0)
}
