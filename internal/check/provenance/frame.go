package provenance

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"example.com/condlint/internal/model"
)

// maxSteps bounds the statements that are interpreted for one function. Past it the function has an empty summary.
const maxSteps = 20000

// A frame is the interpretation of one declared function, closures included.
type frame struct {
	*tracer
	fn     *function
	params []*types.Var
	// now is nil in code that no path reaches.
	now   *state
	slots map[*types.Var]int
	body  *body
	loops []*loop
	// closures holds the literals that variables were given, and running those that are being interpreted.
	closures map[*types.Var]*ast.FuncLit
	running  []*ast.FuncLit
	// sorted holds the orders that a sort has undone, in whichever variable shares the array.
	sorted []mark
	steps  int

	out    summary
	setter setterHabits
}

// A body is the declared function or a closure in it.
type body struct {
	signature *types.Signature
	results   value
	exit      *state
	deferred  []*ast.FuncLit
	targets   []*target
}

// A state is what holds on the paths to one point.
type state struct {
	values []value
	guards *guard
	// transient is set where a pass comes only while the stored condition is absent or differs in more than its Message.
	transient bool
}

func (s *state) clone() *state {
	if s == nil {
		return nil
	}
	return &state{slices.Clone(s.values), s.guards, s.transient}
}

// join merges other into s, and gives up both.
func (s *state) join(other *state) *state {
	if s == nil {
		return other
	}
	if other == nil {
		return s
	}
	if len(s.values) < len(other.values) {
		s, other = other, s
	}
	for i, v := range other.values {
		s.values[i] = s.values[i].join(v)
	}
	s.guards, s.transient = s.guards.common(other.guards), s.transient && other.transient
	return s
}

func (f *frame) load(v *types.Var) value {
	if slot, ok := f.slots[v]; ok && f.now != nil && slot < len(f.now.values) {
		return f.now.values[slot]
	}
	return nil
}

// store ignores package variables, which outlive a pass.
func (f *frame) store(v *types.Var, marks value) {
	if v == nil || f.now == nil || v.Pos() < f.fn.decl.Pos() || v.Pos() > f.fn.decl.End() {
		return
	}
	slot, ok := f.slots[v]
	if !ok {
		if len(marks) == 0 {
			return
		}
		slot = len(f.slots)
		f.slots[v] = slot
	}
	for len(f.now.values) <= slot {
		f.now.values = append(f.now.values, nil)
	}
	f.now.values[slot] = marks
}

// summaryOf interprets a function once.
func (t *tracer) summaryOf(fn *function) *summary {
	if fn.summary == nil {
		fn.summary = &summary{Sorts: fn.traits&sorts != 0, Sets: fn.traits&setsMessage != 0}
		t.interpret(fn)
	}
	return fn.summary
}

func (t *tracer) interpret(fn *function) {
	defer func() {
		if cause := recover(); cause != nil {
			t.result.Failures = append(t.result.Failures, fmt.Sprintf("the messages of %s were not checked: internal error: %v", fn.object.FullName(), cause))
		}
	}()
	f := &frame{tracer: t, fn: fn, params: parameters(fn.object.Signature()), now: &state{}, slots: map[*types.Var]int{}, out: *fn.summary}
	for i, param := range f.params {
		if !model.IsBool(param.Type()) && model.QualifiedName(param.Type()) != "context.Context" {
			f.store(param, value{{Kind: fromParameter, Index: int32(i), From: allFacets}})
		}
	}
	f.out.Results = f.runBody(fn.object.Signature(), fn.decl.Body)
	if f.steps <= maxSteps {
		f.noteEffects()
		f.finish()
		*fn.summary = f.out
	}
}

// parameters counts the receiver as the first.
func parameters(sig *types.Signature) (all []*types.Var) {
	if sig.Recv() != nil {
		all = append(all, sig.Recv())
	}
	return slices.AppendSeq(all, sig.Params().Variables())
}

// resultStep is the path of one result in the value of a call.
func resultStep(sig *types.Signature, i int) string {
	if sig.Results().Len() == 1 {
		return ""
	}
	return tupleStep(i)
}

func tupleStep(i int) string { return "/" + strconv.Itoa(i) }

// runBody leaves the state in which the body returns, and gives its results.
func (f *frame) runBody(sig *types.Signature, block *ast.BlockStmt) value {
	outer, b := f.body, &body{signature: sig}
	f.body = b
	if f.block(block.List); f.now != nil {
		f.leave(nil)
	}
	f.now, f.body = b.exit, outer
	for _, literal := range slices.Backward(b.deferred) {
		f.runClosure(literal, nil)
	}
	return b.results
}

func (f *frame) leave(exprs []ast.Expr) {
	b := f.body
	var results value
	for i := range b.signature.Results().Len() {
		step := resultStep(b.signature, i)
		switch {
		case len(exprs) == 0:
			results = results.union(f.load(b.signature.Results().At(i)).under(step))
		case len(exprs) == b.signature.Results().Len():
			v := f.evalAs(exprs[i], b.signature.Results().At(i).Type())
			f.store(b.signature.Results().At(i), v)
			results = results.union(v.under(step))
		case i == 0:
			results = f.eval(exprs[0])
		}
	}
	if f.now == nil {
		return
	}
	results = results.drop(func(m *mark) bool { return m.pending > 0 || f.isSorted(m) })
	if f.now.transient {
		results = results.steady()
	}
	if b.exit == nil {
		b.results = results
	} else {
		b.results = b.results.join(results)
	}
	b.exit, f.now = b.exit.join(f.now), nil
}

// runClosure interprets a literal in the present state, so that it sees and changes what it captures.
func (f *frame) runClosure(literal *ast.FuncLit, args []value) value {
	sig, ok := f.typeOf(literal).(*types.Signature)
	if !ok || f.now == nil || slices.Contains(f.running, literal) {
		return nil
	}
	before := f.now.clone()
	for i := range sig.Params().Len() {
		if i < len(args) {
			f.store(sig.Params().At(i), args[i])
		} else {
			f.store(sig.Params().At(i), f.outside())
		}
	}
	f.running = append(f.running, literal)
	results := f.runBody(sig, literal.Body)
	f.running = f.running[:len(f.running)-1]
	if f.now == nil {
		f.now = before
	}
	f.now.guards, f.now.transient = before.guards, before.transient
	return results
}

// outside is the value of data that was not followed.
func (f *frame) outside() value {
	if f.wanted&many == 0 {
		return nil
	}
	return value{{Kind: fromOutside, From: allFacets}}
}

// source returns a value that gets a facet at a node.
func (f *frame) source(cause Cause, to facet, node ast.Node) value {
	if f.wanted&to == 0 {
		return nil
	}
	return value{{Cause: cause, To: to, Source: f.site(node)}}
}

// sort undoes the order of a value, and of the sequences in it.
func (f *frame) sort(v value) {
	for _, m := range v {
		if m.Kind == fromSource && m.To == order && !f.isSorted(&m) {
			f.sorted = append(f.sorted, m)
		}
	}
}

func (f *frame) isSorted(m *mark) bool {
	return m.To == order && slices.ContainsFunc(f.sorted, func(s mark) bool { return s.Source == m.Source && s.at == m.at })
}

// definitionsOf returns the expressions that the function assigns to a variable. A nil one stands for any other write.
func (f *frame) definitionsOf(v *types.Var) []ast.Expr {
	if f.fn.definitions != nil {
		return f.fn.definitions[v]
	}
	all := map[*types.Var][]ast.Expr{}
	define := func(target ast.Expr, i int, values []ast.Expr) {
		if v := f.variable(target); v != nil && len(values) > 0 {
			all[v] = append(all[v], values[min(i, len(values)-1)])
		} else if v != nil {
			all[v] = append(all[v], nil)
		}
	}
	for node := range ast.Preorder(f.fn.decl.Body) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				define(target, i, node.Rhs)
			}
		case *ast.ValueSpec:
			for i, name := range node.Names {
				define(name, i, node.Values)
			}
		}
	}
	f.fn.definitions = all
	return all[v]
}

// resolve replaces a variable that is assigned once with its definition.
func (f *frame) resolve(expr ast.Expr) ast.Expr {
	if v := f.variable(expr); v != nil {
		if all := f.definitionsOf(v); len(all) == 1 && all[0] != nil && all[0].End() <= expr.Pos() {
			return ast.Unparen(all[0])
		}
	}
	return ast.Unparen(expr)
}
