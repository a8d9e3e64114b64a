package textflow

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// An exit is a way in which text leaves a function.
type exit uint8

const (
	result exit = iota
	// effect is what a parameter leads to afterwards.
	effect
	// stores is into a stored Message.
	stores
)

// A question asks for the origins of one facet of what leaves a function, in terms of its parameters.
type question struct {
	Exit  exit
	Slot  int
	Path  path
	Facet facet
}

// A Fact answers, for an exported function, all the questions that its signature allows.
type Fact struct{ Answers []answer }

type answer struct {
	Question question
	Origins  origins
}

// AFact marks the type as a fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return fmt.Sprintf("%d answers about text", len(f.Answers)) }

func (t *tracer) factOf(fn *types.Func) *Fact {
	fact, ok := t.facts[fn]
	if !ok {
		if fact = new(Fact); fn == nil || fn.Pkg() == nil || fn.Pkg() == t.pass.Pkg || !t.pass.ImportObjectFact(fn, fact) {
			fact = nil
		}
		t.facts[fn] = fact
	}
	return fact
}

func (t *tracer) isReadable(to callee) bool {
	return to.literal != nil || t.nodeOf(to.fn) != nil || t.factOf(to.fn) != nil
}

// isUnknown reports whether a callee may do anything with what it is given.
func (b *body) isUnknown(to callee) bool {
	return (to.fn == nil || !model.IsLibrary(model.PackagePath(to.fn))) && !b.isReadable(to)
}

func (t *tracer) nodeOf(fn *types.Func) *callgraph.Node {
	if fn == nil || fn.Pkg() != t.pass.Pkg {
		return nil
	}
	return t.graph.Node(fn)
}

// ssaOf returns the SSA form of a declaration or a literal, and builds it if the executor has not.
func (t *tracer) ssaOf(syntax ast.Node) *ssa.Function {
	if node := t.graph.Enclosing(syntax.Pos()); t.forms[syntax] == nil && node != nil && node.Func != nil && t.forms[node.Syntax] == nil {
		t.register(ir.BuildFunc(t.pass, node.Syntax.(*ast.FuncDecl)))
	}
	return t.forms[syntax]
}

func (t *tracer) register(fn *ssa.Function) {
	t.forms[fn.Syntax()] = fn
	for _, literal := range fn.AnonFuncs {
		t.register(literal)
	}
}

// bodyOf returns nil for a callee that is not the package's own.
func (b *body) bodyOf(to callee) *body {
	if to.literal != nil {
		return b.body(b.ssaOf(to.literal))
	}
	if node := b.nodeOf(to.fn); node != nil {
		return b.body(b.ssaOf(node.Syntax))
	}
	return nil
}

func (t *tracer) body(fn *ssa.Function) *body {
	if t.bodies[fn] == nil {
		t.bodies[fn] = &body{tracer: t, fn: fn, answers: map[question]origins{}, steadies: map[*ssa.BasicBlock]bool{}, targets: map[ssa.CallInstruction][]callee{}}
	}
	return t.bodies[fn]
}

// ask puts a question to a readable callee.
func (b *body) ask(to callee, q question) origins {
	if fact := b.factOf(to.fn); fact != nil {
		if i := slices.IndexFunc(fact.Answers, func(a answer) bool { return a.Question == q }); i >= 0 {
			return fact.Answers[i].Origins
		}
		return b.anySize(q.Facet)
	}
	if q.Exit == result && to.fn != nil && !b.mayReturn(b.nodeOf(to.fn), q.Slot) {
		return b.anySize(q.Facet)
	}
	return b.bodyOf(to).answer(q)
}

func (b *body) answer(q question) origins {
	found, ok := b.answers[q]
	if ok {
		return found
	}
	// A recursive call adds nothing to the answer that it is part of.
	b.answers[q] = nil
	b.asked++
	defer func() { b.asked-- }()
	s := &search{body: b, solved: map[goal]origins{}}
	if q.Exit == stores {
		found = s.stored(q.Facet)
	} else {
		var ways []way
		for _, exit := range b.exits(q.Facet) {
			if q.Exit == result {
				ways = append(ways, way{found: s.trace(exit.Results[q.Slot], q.Path, q.Facet, pointOf(exit))})
			} else {
				ways = append(ways, way{found: s.before(s.cellOf(slotsOf(b.fn)[q.Slot], q.Path, q.Facet), pointOf(exit))})
			}
		}
		found = join(ways)
	}
	b.answers[q] = found
	return found
}

// exits returns the return statements, and for a volatile facet those of a steady pass.
func (b *body) exits(f facet) (all []*ssa.Return) {
	for _, block := range b.fn.Blocks {
		if exit, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && block != b.fn.Recover && (f.hazard() == Unbounded || b.steady(block)) {
			all = append(all, exit)
		}
	}
	return all
}

func slotsOf(fn *ssa.Function) (slots []ssa.Value) {
	for _, param := range fn.Params {
		slots = append(slots, param)
	}
	for _, captured := range fn.FreeVars {
		slots = append(slots, captured)
	}
	return slots
}

// parameters counts the receiver as the first.
func parameters(sig *types.Signature) (all []*types.Var) {
	if sig.Recv() != nil {
		all = append(all, sig.Recv())
	}
	return slices.AppendSeq(all, sig.Params().Variables())
}

// answers asks a function all that its signature allows of its effects and, if so wanted, of its results.
func (t *tracer) answers(node *callgraph.Node, results bool) (all []answer) {
	sig := node.Func.Signature()
	ask := func(q question) {
		found := t.body(t.ssaOf(node.Syntax)).answer(q)
		if unchanged := (origin{Kind: fromParameter, Slot: q.Slot, Path: q.Path, Facet: q.Facet}); q.Exit == result || !slices.Equal(found, origins{unchanged}) {
			all = append(all, answer{q, found})
		}
	}
	for i := range sig.Results().Len() {
		if typ := sig.Results().At(i).Type(); results && len(t.questions(typ)) > 0 && t.mayReturn(node, i) {
			for _, q := range t.questions(typ) {
				ask(question{result, i, q.Path, q.Facet})
			}
		}
	}
	if has := t.traitsOf(node); !has.sorts && len(has.edits) == 0 {
		return all
	}
	for i, param := range parameters(sig) {
		for _, q := range t.questions(param.Type()) {
			if isShared(param.Type()) && t.mayEdit(callee{fn: node.Func}, q.Path, q.Facet) {
				ask(question{effect, i, q.Path, q.Facet})
			}
		}
	}
	return all
}

// export gives an exported function its fact. One that takes a sequence gets it anyway, or importers would doubt whether it sorts.
func (t *tracer) export(node *callgraph.Node) {
	answers := t.answers(node, true)
	for _, f := range t.wanted {
		if q := (question{Exit: stores, Facet: f}); f.ofContent() && t.entries[node.Syntax] {
			answers = append(answers, answer{q, t.body(t.forms[node.Syntax]).answer(q)})
		}
	}
	for i, a := range answers {
		answers[i].Origins = nil
		for _, o := range a.Origins {
			if !t.settles(t.body(t.forms[node.Syntax]), a.Question, &o) {
				o.local = local{}
				answers[i].Origins = append(answers[i].Origins, o)
			}
		}
	}
	if len(answers) > 0 || slices.ContainsFunc(parameters(node.Func.Signature()), func(v *types.Var) bool { return isSequence(v.Type()) }) {
		t.pass.ExportObjectFact(node.Func, &Fact{answers})
	}
}

// exportAll gives facts in a module that has nothing to do with Kubernetes only to generic helpers, such as those for maps.
func (t *tracer) exportAll() {
	origin := model.OriginOf(t.pass)
	inFull := t.usesKubernetes()
	for _, file := range t.pass.Files {
		for _, decl := range file.Decls {
			node := t.graph.Enclosing(decl.Pos())
			if node == nil || node.Func == nil || !node.Func.Exported() || node.Test || !inFull && node.Func.Signature().TypeParams() == nil {
				continue
			}
			// An answer in a cycle depends on where that was entered, and of a dependency a driver may show only a part.
			if origin != model.Main {
				clear(t.bodies)
				clear(t.traits)
			}
			t.export(node)
		}
	}
}
