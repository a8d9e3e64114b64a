// Package textflow finds where the text of a condition's Message comes from.
//
// It searches backwards on SSA form from each store of a Message, for one hazard in one part of a value at a time.
// A call is a question to each candidate, which answers in terms of its parameters, so only the functions that
// a search meets need SSA form. What an unknown call or a bound may undo is a doubt, and never a finding.
package textflow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
	"example.com/condlint/internal/rule"
)

// A Hazard is what is wrong with a text as a Message.
type Hazard uint8

const (
	// Volatile text differs from one pass to the next, though nothing else has changed.
	Volatile Hazard = iota + 1
	// Unbounded text has no limit on its length.
	Unbounded
)

// A Cause is the kind of source that gives a text its hazard.
type Cause uint8

// The causes of volatile text, and then those of unbounded text.
const (
	Clock Cause = iota + 1
	// Elapsed is the time between now and some other moment.
	Elapsed
	Random
	MapOrder
	CacheOrder
	Collection
	CommandOutput
	ResponseBody
)

var causes = map[Cause]struct {
	hazard Hazard
	// in is the part of the source's value that has the hazard.
	in   path
	step string
}{
	Clock:         {Volatile, "", "the clock is read here"},
	Elapsed:       {Volatile, "", "the clock is read here"},
	Random:        {Volatile, "", "the random value is drawn here"},
	MapOrder:      {Volatile, spine, "the map's order is taken here"},
	CacheOrder:    {Volatile, spine, "the cache lists the objects here, in no fixed order"},
	CommandOutput: {Unbounded, "", "the command's output is read here"},
	ResponseBody:  {Unbounded, "", "the response is read here"},
}

// A Flow is one hazardous text that is stored as a Message. One with no Cause stands for a search that was cut short.
type Flow struct {
	Hazard Hazard
	Cause  Cause
	// At is where the package makes the text, or takes it from another package. Also holds the other places that one edit would mend.
	At   rule.Span
	Also []rule.Span
	// Steps lead from the source to the stored condition.
	Steps []rule.Step
	// Doubt names what may undo the hazard on its way, and Excuse what does.
	Doubt, Excuse string
	source        token.Position
}

// A tracer is the analysis of one package for one hazard.
type tracer struct {
	pass    *analysis.Pass
	known   *model.Config
	graph   *callgraph.Graph
	lowered *ir.Package
	hazard  Hazard
	flows   []Flow

	// entries holds the functions that bear on conditions, and called those of them whose callers were searched.
	entries, called map[ast.Node]bool

	forms     map[ast.Node]*ssa.Function
	bodies    map[*ssa.Function]*body
	traits    map[*callgraph.Node]*traits
	functions map[*types.Func]callee
	shapes    map[types.Type]*model.Shape
	parts     map[typeWithin][]path
}

// Trace returns the flows of a package that have a hazard, and exports its facts.
func Trace(pass *analysis.Pass, known *model.Config, lowered *ir.Package, hazard Hazard) []Flow {
	if len(callgraph.Of(pass).Nodes) == 0 || pass.Pkg.Name() == "main" && len(lowered.Functions) == 0 {
		return nil
	}
	t := &tracer{
		pass: pass, known: known, graph: callgraph.Of(pass), lowered: lowered, hazard: hazard,
		entries: map[ast.Node]bool{}, called: map[ast.Node]bool{}, forms: map[ast.Node]*ssa.Function{}, bodies: map[*ssa.Function]*body{},
		traits: map[*callgraph.Node]*traits{}, functions: map[*types.Func]callee{},
		shapes: map[types.Type]*model.Shape{}, parts: map[typeWithin][]path{},
	}
	for _, fn := range lowered.Functions {
		t.forms[fn.SSA.Syntax()], t.entries[fn.SSA.Syntax()] = fn.SSA, true
	}
	for _, fn := range lowered.Functions {
		t.body(fn.SSA).answer(question{Exit: stores})
	}
	// Volatile text is judged in the outermost callers, now known, since each may come only on a transition.
	for _, fn := range lowered.Functions {
		b := t.body(fn.SSA)
		for _, o := range b.answer(question{Exit: stores}) {
			if o.Kind != fromParameter && (hazard == Unbounded || !t.called[b.fn.Syntax()]) || b.takesAnySize(&o) {
				b.report(o)
			}
		}
	}
	t.exportAll()
	return t.merged()
}

// report records an origin that reaches a stored Message in the function. What a test does to other code is no finding in that code.
func (b *body) report(o origin) {
	flow := Flow{Hazard: b.hazard, Doubt: o.Doubt, Excuse: o.Excuse}
	switch {
	case o.Kind == cutShort:
		flow.At = rule.Span{Pos: b.fn.Pos(), End: b.fn.Pos()}
	case o.at == nil || b.inTest(b.fn) && !b.inTest(o.at.Parent()):
		return
	default:
		flow.Cause, flow.At = cmp.Or(o.Cause, Collection), b.spanOf(o.at, o.at == o.looped)
	}
	if !o.momentary() {
		flow.source = o.Source
	}
	seen := []token.Position{b.site(flow.At.Pos)}
	for _, step := range []rule.Step{
		{At: o.Source, Message: causes[flow.Cause].step},
		{At: o.Text, Message: "it becomes text here"},
		{At: o.Message, Message: "the text becomes a Message here"},
		{At: b.site(posOf(o.set)), Message: "the condition is set here"},
	} {
		sameLine := func(at token.Position) bool { return at.Filename == step.At.Filename && at.Line == step.At.Line }
		if step.At.IsValid() && step.Message != "" && !slices.ContainsFunc(seen, sameLine) {
			seen, flow.Steps = append(seen, step.At), append(flow.Steps, step)
		}
	}
	b.flows = append(b.flows, flow)
}

// merged keeps one flow for a place, and for a source that one edit would mend: a fault before a doubt before an excuse, and then the first.
func (t *tracer) merged() (kept []Flow) {
	rank := func(f Flow) int { return min(len(f.Doubt), 1) + 2*min(len(f.Excuse), 1) }
	// Across files, the order of positions is that in which a driver happened to parse them.
	slices.SortStableFunc(t.flows, func(a, b Flow) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(t.site(a.At.Pos).Filename, t.site(b.At.Pos).Filename), cmp.Compare(a.At.Pos, b.At.Pos))
	})
	for _, flow := range t.flows {
		i := slices.IndexFunc(kept, func(f Flow) bool { return f.At == flow.At || f.source.IsValid() && f.source == flow.source })
		if i < 0 {
			kept = append(kept, flow)
		} else if known := &kept[i]; rank(flow) == rank(*known) && flow.At != known.At && !slices.Contains(known.Also, flow.At) {
			known.Also = append(known.Also, flow.At)
		}
	}
	return kept
}

// spanOf returns the call, sum, field of a literal or statement that an instruction stands for. What grows is shown by its assignment.
func (t *tracer) spanOf(instr ssa.Instruction, grows bool) rule.Span {
	pos := cmp.Or(posOf(instr), instr.Parent().Pos())
	i := slices.IndexFunc(t.pass.Files, func(file *ast.File) bool { return file.FileStart <= pos && pos < file.FileEnd })
	if i < 0 {
		return rule.Span{}
	}
	nodes, _ := astutil.PathEnclosingInterval(t.pass.Files[i], pos, pos+1)
	i = slices.IndexFunc(nodes, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			return node.Lparen == pos && !grows
		case *ast.BinaryExpr:
			return node.OpPos == pos && !grows
		case *ast.CompositeLit:
			return node.Lbrace == pos
		case *ast.KeyValueExpr, ast.Stmt:
			return true
		}
		return false
	})
	node := nodes[max(i, 0)]
	return rule.Span{Pos: node.Pos(), End: node.End()}
}

// posOf gives a conversion that the source does not spell the position of its operand, or else of its use.
func posOf(instr ssa.Instruction) token.Pos {
	switch boxed, ok := instr.(*ssa.MakeInterface); {
	case instr == nil:
		return token.NoPos
	case !ok || boxed.Pos().IsValid():
		return instr.Pos()
	case is[*ssa.Call](boxed.X) || is[*ssa.UnOp](boxed.X) || is[*ssa.Alloc](boxed.X) || len(*boxed.Referrers()) == 0:
		return boxed.X.Pos()
	default:
		return (*boxed.Referrers())[0].Pos()
	}
}

func (t *tracer) inTest(fn *ssa.Function) bool {
	return strings.HasSuffix(t.site(fn.Pos()).Filename, "_test.go")
}

func (t *tracer) site(pos token.Pos) token.Position { return t.pass.Fset.Position(pos) }

func brief(at token.Position) string {
	return fmt.Sprintf("%s:%d", filepath.Base(at.Filename), at.Line)
}
