package check

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check/textflow"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// A Rule is the checker of one code rule. Its hooks are called in the order in which they
// stand here, and any may be nil. A rule that raises faults needs Word.
type Rule struct {
	Name rule.Name

	// Claim says of which paths its faults must hold, and Exposed in which objects unknown code may hide one.
	Claim   Claim
	Exposed Exposure

	// Watch subscribes to the paths of one function, before it is executed.
	Watch func(*Function)
	// Inspect looks at a function's SSA form, once the whole package has been executed.
	// It suits a claim about every path, which a bounded execution cannot make.
	Inspect func(*Function)
	// Dependency is told of a fault that a function of another module has, and in which call.
	Dependency func(p *Package, f *Fault, culprit *symexec.Place)
	// Review sees the package's faults after attribution. It may add to them, or name an exception for one.
	Review func(*Package)

	// Word says what happens to what, and what to do, each in one lower-case line.
	Word func(*Fault) (problem, remedy string)
	// Steps words the places that lead from cause to effect.
	Steps map[Role]string
	// Fix returns the edit that removes the fault, or nil.
	Fix func(*Pass, *Fault) *rule.Fix
	// Notice words what is said on standard error instead, while the rule is off.
	Notice func(*Fault) string
	// Scan reports what syntax and types alone show. It is called only while the rule is on.
	Scan func(*Pass)

	// Serves names the other rules that need its Watch.
	Serves []rule.Name
	// Kin names the rule as which this one's fault may show in a caller or a callee.
	Kin rule.Name
	// CausedBy names a rule whose fault in a callee makes its callers seem to break this one.
	CausedBy rule.Name
	// AtCall is set when a fault inside a dependency is reported at the call, which is all that the user can edit.
	AtCall bool
	// NeedsWriters is set when Scan calls Pass.Writers.
	NeedsWriters bool
	// Traces is the hazard that Scan reports with Pass.ReportFlows.
	Traces textflow.Hazard
}

// A Family holds the rules of one analyzer.
type Family struct {
	Name  rule.Family
	Doc   string
	rules []*Rule
}

// Add declares a rule, from the initialiser of a variable in the rule's own file.
func (f *Family) Add(r Rule) *Rule {
	f.rules = append(f.rules, &r)
	return &r
}

// A Pass is one analyzer's pass over a package, in which faults become findings.
type Pass struct {
	*analysis.Pass
	Reporter *rule.Reporter
	engine   *Engine
	sources  edit.Sources
}

// Sources returns what the package assigns to each variable, for the fixes that must know where a value comes from.
func (p *Pass) Sources() edit.Sources {
	if p.sources == nil {
		p.sources = edit.SourcesIn(p.TypesInfo, p.Files...)
	}
	return p.sources
}

// Known returns what the settings add to recognition.
func (p *Pass) Known() *model.Config { return p.engine.Known }

// Writers returns the fields of its receiver that each method assigns.
func (p *Pass) Writers() Writers { return p.ResultOf[p.engine.Receivers].(Writers) }

// Analyzer makes the engine run the family's rules, and returns the analyzer that reports for them.
func (f *Family) Analyzer(e *Engine) *analysis.Analyzer {
	if !slices.Contains(e.families, f) {
		e.families = append(e.families, f)
	}
	return &analysis.Analyzer{
		Name:       string(f.Name),
		Doc:        f.Doc,
		Requires:   []*analysis.Analyzer{e.Flow, e.Receivers},
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			p := &Pass{Pass: pass, Reporter: rule.NewReporter(pass, e.Policy), engine: e}
			f.report(p, pass.ResultOf[e.Flow].(*Result))
			return p.Reporter.Done(), nil
		},
	}
}
