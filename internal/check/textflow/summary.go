package textflow

import (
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

// A question asks for the origins of one part of what leaves a function, in terms of its parameters.
type question struct {
	Exit exit
	Slot int
	Path path
}

// A Fact answers, for an exported function and by hazard, all the questions that its signature allows.
type Fact struct{ Answers [Unbounded + 1][]answer }

type answer struct {
	Question question
	Origins  origins
}

// AFact marks the type as a fact.
func (*Fact) AFact() {}

func (*Fact) String() string { return "answers about text" }

// ssaOf returns the SSA form of a declaration or a literal, and builds it if the executor has not.
func (t *tracer) ssaOf(syntax ast.Node) *ssa.Function {
	if node := t.graph.Enclosing(syntax.Pos()); t.forms[syntax] == nil && node != nil && node.Func != nil && t.forms[node.Syntax] == nil {
		for queue := []*ssa.Function{ir.BuildFunc(t.pass, node.Syntax.(*ast.FuncDecl))}; len(queue) > 0; queue = append(queue[1:], queue[0].AnonFuncs...) {
			t.forms[queue[0].Syntax()] = queue[0]
		}
	}
	return t.forms[syntax]
}

func (t *tracer) bodyOf(to callee) *body { return t.body(t.ssaOf(to.syntax)) }

// ask puts a question to a readable callee.
func (t *tracer) ask(to callee, q question) origins {
	if to.fact != nil {
		for _, a := range to.fact.Answers[t.hazard] {
			if a.Question == q {
				return a.Origins
			}
		}
	} else if q.Exit != result || to.fn == nil || t.mayReturn(t.graph.Node(to.fn), q.Slot) {
		return t.bodyOf(to).answer(q)
	}
	return t.anySize(q.Path)
}

func (b *body) answer(q question) origins {
	if found, ok := b.answers[q]; ok {
		return found
	}
	// A recursive call adds nothing to the answer that it is part of.
	b.answers[q] = nil
	b.asked++
	defer func() { b.asked-- }()
	s := &search{body: b, solved: map[goal]origins{}}
	if q.Exit == stores {
		b.answers[q] = s.stored()
		return b.answers[q]
	}
	var ways []origins
	for _, exit := range b.exits() {
		if q.Exit == result {
			ways = append(ways, s.trace(exit.Results[q.Slot], q.Path, b.at(exit)))
		} else {
			ways = append(ways, s.before(b.cellOf(b.slots[q.Slot], q.Path), b.at(exit)))
		}
	}
	b.answers[q] = join(ways)
	return b.answers[q]
}

// exits returns the return statements, and for volatile text those of a steady pass.
func (b *body) exits() (all []*ssa.Return) {
	for _, block := range b.fn.Blocks {
		if exit, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok && block != b.fn.Recover && (b.hazard == Unbounded || b.steady(block)) {
			all = append(all, exit)
		}
	}
	return all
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
	sig, to := node.Func.Signature(), t.declared(node.Func)
	for i := range sig.Results().Len() {
		if paths := t.paths(sig.Results().At(i).Type()); results && len(paths) > 0 && t.mayReturn(node, i) {
			for _, p := range paths {
				all = append(all, answer{question{result, i, p}, t.bodyOf(to).answer(question{result, i, p})})
			}
		}
	}
	if has := t.traitsOf(node); !has.sorts && len(has.edits) == 0 {
		return all
	}
	for i, param := range parameters(sig) {
		for _, p := range t.paths(param.Type()) {
			q, unchanged := question{effect, i, p}, origins{{Kind: fromParameter, Slot: i, Path: p}}
			if isShared(param.Type()) && t.mayEdit(to, p) && !slices.Equal(t.ask(to, q), unchanged) {
				all = append(all, answer{q, t.ask(to, q)})
			}
		}
	}
	return all
}

// export gives an exported function its fact. One that takes a sequence gets it anyway, or importers would doubt whether it sorts.
func (t *tracer) export(node *callgraph.Node) {
	answers := t.answers(node, true)
	if q := (question{Exit: stores}); t.entries[node.Syntax] {
		answers = append(answers, answer{q, t.body(t.forms[node.Syntax]).answer(q)})
	}
	for i, a := range answers {
		answers[i].Origins = nil
		for _, o := range a.Origins {
			if !t.body(t.forms[node.Syntax]).settles(a.Question, &o) {
				o.local = local{}
				answers[i].Origins = append(answers[i].Origins, o)
			}
		}
	}
	if len(answers) > 0 || slices.ContainsFunc(parameters(node.Func.Signature()), func(v *types.Var) bool { return isSequence(v.Type()) }) {
		fact := new(Fact)
		t.pass.ImportObjectFact(node.Func, fact) // It may have the answers for the other hazard.
		fact.Answers[t.hazard] = answers
		t.pass.ExportObjectFact(node.Func, fact)
	}
}

// exportAll gives facts, in a module that has nothing to do with Kubernetes, only to generic helpers, such as those for maps.
func (t *tracer) exportAll() {
	origin, inFull := model.OriginOf(t.pass), t.usesKubernetes()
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
