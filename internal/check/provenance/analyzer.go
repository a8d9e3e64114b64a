// Package provenance finds where the text of a condition's Message comes from.
//
// It interprets each function once, on syntax and types, with a set of marks for each variable.
// A function's summary gives the marks of its results and of the Messages that it stores, in terms
// of its parameters. What is not followed carries no hazard, so a gap costs a finding and never makes one.
package provenance

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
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

// A Flow is one hazardous text that is stored as a Message.
type Flow struct {
	Hazard Hazard
	Cause  Cause
	// At is where the package makes the text, or takes it from another package.
	At ast.Node
	// Steps lead from the source to the stored condition.
	Steps []rule.Step
}

// A Result holds the flows of one package, in the order of the source.
type Result struct {
	Flows []Flow
	// Failures name the functions that could not be traced.
	Failures []string
}

// A site is a position that means the same in every process.
type site struct {
	File         string
	Line, Column int32
}

// A summary is what a call does with text. That of an exported function is its fact.
type summary struct {
	Results value
	// Stored holds the marks of the Messages that the function stores. One with a Path goes to the field of that key instead.
	Stored value
	// Effects holds what is assigned through pointers and maps, under the parameter's number.
	Effects    value
	Extensions []extension
	// Sorts is set if the function may reorder what it is given.
	Sorts bool
	// Sets is set if the function handles conditions at all.
	Sets bool
}

func (*summary) AFact() {}

func (s *summary) String() string {
	return fmt.Sprintf("returns %d marks, stores %d", len(s.Results), len(s.Stored))
}

// New returns the analyzer whose result is a *Result. It traces only the hazards that are wanted.
func New(known *model.Config, wanted func() Hazard) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condprovenance",
		Doc:        "find where the text of each Message comes from",
		FactTypes:  []analysis.Fact{(*summary)(nil)},
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			hazards := wanted()
			if hazards == 0 {
				return &Result{}, nil
			}
			return newTracer(pass, known, hazards).run(), nil
		},
	}
}

func (t *tracer) run() *Result {
	for _, fn := range t.declared {
		if fn.traits&setsMessage != 0 {
			t.summaryOf(fn)
		}
		if t.worthExporting(fn) {
			// Without a fact, a collection that the function returns would count as unbounded.
			if fact := t.summaryOf(fn).portable(); fact.Sets || len(fact.Results)+len(fact.Effects)+len(fact.Extensions) > 0 || t.wanted&many != 0 {
				t.pass.ExportObjectFact(fn.object, fact)
			}
		}
	}
	t.resolveFields()
	// Across files, the order of positions is that in which a driver happened to parse them.
	slices.SortStableFunc(t.result.Flows, func(a, b Flow) int {
		return cmp.Or(cmp.Compare(t.site(a.At).File, t.site(b.At).File), cmp.Compare(a.At.Pos(), b.At.Pos()))
	})
	return t.result
}

// portable leaves out what has a meaning only inside the package, and what the package reports itself.
func (s *summary) portable() *summary {
	fact := *s
	detach := func(m mark) (mark, bool) {
		m.at, m.set = nil, nil
		return m, m.Kind != fromField
	}
	fact.Results, fact.Effects = s.Results.rewrite(detach), s.Effects.rewrite(detach)
	fact.Stored = s.Stored.keep(func(m *mark) bool { return m.Kind == fromParameter && m.Path == "" }).rewrite(detach)
	return &fact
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

type origin struct {
	source site
	hazard Hazard
}

// report records a mark that is known to reach a stored Message. The first account of a place,
// and of a source that one edit would mend, is kept.
func (t *tracer) report(m mark) {
	flow := Flow{Hazard: Volatile, Cause: m.Cause, At: m.at}
	if m.To == long {
		flow.Hazard, flow.Cause = Unbounded, cmp.Or(m.Cause, Collection)
	}
	if m.at == nil || slices.ContainsFunc(t.result.Flows, func(f Flow) bool { return f.At == flow.At && f.Hazard == flow.Hazard }) {
		return
	}
	if m.Source.Line > 0 && !m.momentary() {
		if slices.Contains(t.reported, origin{m.Source, flow.Hazard}) {
			return
		}
		t.reported = append(t.reported, origin{m.Source, flow.Hazard})
	}
	seen := []site{t.site(m.at)}
	step := func(at site, message string) {
		if at.Line > 0 && !slices.ContainsFunc(seen, func(s site) bool { return s.File == at.File && s.Line == at.Line }) {
			seen = append(seen, at)
			flow.Steps = append(flow.Steps, rule.Step{At: token.Position{Filename: at.File, Line: int(at.Line), Column: int(at.Column)}, Message: message})
		}
	}
	step(m.Source, sourceSteps[flow.Cause])
	step(m.Text, "it becomes text here")
	step(m.Message, "the text becomes a Message here")
	if m.set != nil {
		step(t.site(m.set.node), "the condition is set here")
	}
	t.result.Flows = append(t.result.Flows, flow)
}

func (t *tracer) site(node ast.Node) site {
	at := t.pass.Fset.Position(node.Pos())
	return site{at.Filename, int32(at.Line), int32(at.Column)}
}
