// Package textflow finds where the text of a condition's Message comes from.
//
// It searches backwards on SSA form from each store of a Message, for one facet of one part of a value at a time.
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

// A Hazard is what is wrong with a text as a Message. The values combine as a set.
type Hazard uint8

const (
	// Volatile text differs from one pass to the next, though nothing else has changed.
	Volatile Hazard = 1 << iota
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
	source        site
}

// A tracer is the analysis of one package.
type tracer struct {
	pass    *analysis.Pass
	known   *model.Config
	graph   *callgraph.Graph
	lowered *ir.Package
	wanted  []facet
	flows   []Flow

	// entries holds the functions that bear on conditions, and called those of them whose callers were searched.
	entries map[ast.Node]bool
	called  map[*ssa.Function]bool

	forms      map[ast.Node]*ssa.Function
	bodies     map[*ssa.Function]*body
	traits     map[*callgraph.Node]*traits
	facts      map[*types.Func]*Fact
	behaviours map[*types.Func]model.Behaviour
	shapes     map[types.Type]*model.Shape
	askable    [maxExportedSteps + 1]map[types.Type][]question
	steps      map[*types.Var]path
}

// Trace returns the flows of a package that have one of the hazards, and exports its facts.
func Trace(pass *analysis.Pass, known *model.Config, lowered *ir.Package, hazards Hazard) []Flow {
	if hazards == 0 {
		return nil
	}
	t := &tracer{
		pass: pass, known: known, graph: callgraph.Of(pass), lowered: lowered,
		wanted:  slices.DeleteFunc([]facet{varies, long, order, many}, func(f facet) bool { return f.hazard()&hazards == 0 }),
		entries: map[ast.Node]bool{}, called: map[*ssa.Function]bool{}, forms: map[ast.Node]*ssa.Function{}, bodies: map[*ssa.Function]*body{},
		traits: map[*callgraph.Node]*traits{}, facts: map[*types.Func]*Fact{}, behaviours: map[*types.Func]model.Behaviour{},
		shapes: map[types.Type]*model.Shape{}, steps: map[*types.Var]path{},
	}
	if len(t.graph.Nodes) == 0 || pass.Pkg.Name() == "main" && len(lowered.Functions) == 0 {
		return nil
	}
	for _, fn := range lowered.Functions {
		t.forms[fn.SSA.Syntax()], t.entries[fn.SSA.Syntax()] = fn.SSA, true
	}
	for _, f := range t.wanted {
		if f.ofContent() {
			t.reportStores(f)
		}
	}
	t.exportAll()
	return t.merged()
}

// reportStores reports what reaches a stored Message. Volatile text is judged in the outermost callers, since each may come only on a transition.
func (t *tracer) reportStores(f facet) {
	q := question{Exit: stores, Facet: f}
	for _, fn := range t.lowered.Functions {
		t.body(fn.SSA).answer(q)
	}
	for _, fn := range t.lowered.Functions {
		b := t.body(fn.SSA)
		for _, o := range b.answer(q) {
			if o.Kind != fromParameter && (f == long || !t.called[b.fn]) || b.takesAnySize(&o) {
				t.report(o, f, b.fn)
			}
		}
	}
}

var sourceSteps = map[Cause]string{
	Clock:         "the clock is read here",
	Elapsed:       "the clock is read here",
	Random:        "the random value is drawn here",
	MapOrder:      "the map's order is taken here",
	CacheOrder:    "the cache lists the objects here, in no fixed order",
	CommandOutput: "the command's output is read here",
	ResponseBody:  "the response is read here",
}

// report records an origin that reaches a stored Message in a function. What a test does to other code is no finding in that code.
func (t *tracer) report(o origin, f facet, in *ssa.Function) {
	flow := Flow{Hazard: f.hazard(), Cause: o.Cause, Doubt: o.Doubt, Excuse: o.Excuse}
	switch {
	case o.Kind == cutShort:
		flow.At = rule.Span{Pos: in.Pos(), End: in.Pos()}
	case o.at == nil || t.inTest(in) && !t.inTest(o.at.Parent()):
		return
	default:
		flow.Cause, flow.At = cmp.Or(o.Cause, Collection), t.spanOf(o.at, o.at == o.looped)
	}
	if !o.momentary() {
		flow.source = o.Source
	}
	seen := []site{t.site(flow.At.Pos)}
	step := func(at site, message string) {
		if at.known() && message != "" && !slices.ContainsFunc(seen, func(s site) bool { return s.File == at.File && s.Line == at.Line }) {
			seen = append(seen, at)
			flow.Steps = append(flow.Steps, rule.Step{At: token.Position{Filename: at.File, Line: int(at.Line), Column: int(at.Column)}, Message: message})
		}
	}
	step(o.Source, sourceSteps[flow.Cause])
	step(o.Text, "it becomes text here")
	step(o.Message, "the text becomes a Message here")
	if o.set != nil {
		step(t.site(o.set.Pos()), "the condition is set here")
	}
	t.flows = append(t.flows, flow)
}

// merged keeps one flow for a place, and for a source that one edit would mend: a fault before a doubt before an excuse, and then the first.
func (t *tracer) merged() (kept []Flow) {
	rank := func(f Flow) int { return min(len(f.Doubt), 1) + 2*min(len(f.Excuse), 1) }
	// Across files, the order of positions is that in which a driver happened to parse them.
	slices.SortStableFunc(t.flows, func(a, b Flow) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(t.site(a.At.Pos).File, t.site(b.At.Pos).File), cmp.Compare(a.At.Pos, b.At.Pos))
	})
	for _, flow := range t.flows {
		i := slices.IndexFunc(kept, func(f Flow) bool {
			return f.Hazard == flow.Hazard && (f.At == flow.At || f.source.known() && f.source == flow.source)
		})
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
	pos := posOf(instr)
	i := slices.IndexFunc(t.pass.Files, func(file *ast.File) bool { return file.FileStart <= pos && pos < file.FileEnd })
	if i < 0 {
		return rule.Span{Pos: instr.Parent().Pos(), End: instr.Parent().Pos()}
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
	boxed, ok := instr.(*ssa.MakeInterface)
	switch {
	case !ok || boxed.Pos().IsValid():
		return instr.Pos()
	case is[*ssa.Call](boxed.X) || is[*ssa.UnOp](boxed.X) || is[*ssa.Alloc](boxed.X) || len(*boxed.Referrers()) == 0:
		return boxed.X.Pos()
	}
	return (*boxed.Referrers())[0].Pos()
}

func (t *tracer) inTest(fn *ssa.Function) bool {
	return strings.HasSuffix(t.site(fn.Pos()).File, "_test.go")
}

func (t *tracer) site(pos token.Pos) site {
	at := t.pass.Fset.Position(pos)
	return site{at.Filename, int32(at.Line), int32(at.Column)}
}

func (s site) String() string { return fmt.Sprintf("%s:%d", filepath.Base(s.File), s.Line) }
