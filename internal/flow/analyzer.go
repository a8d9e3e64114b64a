// Package flow runs the engines on each function of a package, callees first,
// and decides which function is to blame for each fault.
package flow

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/effects"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/outcomes"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/usage"
)

// A Result is what the engines found in one package.
type Result struct {
	Faults []*fault.Fault
	// Setters names the functions that were seen to write conditions.
	Setters []string
	// Partial names the functions that have too many paths to follow them all.
	Partial  []string
	Failures []string
}

// sketchFact holds the sketch of an exported function, and then those that it leads to.
type sketchFact struct{ Funcs []*code.Func }

func (*sketchFact) AFact() {}

func (f *sketchFact) String() string { return fmt.Sprintf("sketch of weight %d", f.Funcs[0].Weight) }

// New returns the analyzer whose result is a *Result. markers is the analyzer of package marker.
func New(policy *rule.Policy, model *cond.Model, markers *analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condflow",
		Doc:        "follow what each function does to conditions",
		Requires:   []*analysis.Analyzer{markers},
		FactTypes:  []analysis.Fact{(*sketchFact)(nil)},
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			return analyze(pass, code.Options{
				Model: model, Markers: pass.ResultOf[markers].(*marker.Index), Tests: policy.Tests,
				Imported: func(fn *types.Func) []*code.Func {
					var fact sketchFact
					if fn.Pkg() == nil || !pass.ImportObjectFact(fn, &fact) {
						return nil
					}
					return fact.Funcs
				},
			}), nil
		},
	}
}

// A run is one function taken as the entry.
type run struct {
	code.Sketch
	faults  fault.Set
	entered map[string]bool
	partial bool
	// enteredByParent is set for a closure whose function runs it, and so judges it in context.
	enteredByParent bool
}

// A survey holds the runs of one package.
type survey struct {
	*Result
	pkg       *code.Package
	runs      []*run
	generated map[string]bool
	ledger    *effects.Ledger
	habits    outcomes.Habits
}

func analyze(pass *analysis.Pass, opts code.Options) (result *Result) {
	result = &Result{}
	defer func() {
		if cause := recover(); cause != nil {
			result.Failures = append(result.Failures, fmt.Sprintf("%s was not checked: internal error: %v", pass.Pkg.Path(), cause))
		}
	}()
	s := &survey{Result: result, pkg: code.Load(pass, opts), ledger: effects.NewLedger(), habits: outcomes.Habits{}}
	s.Failures, s.generated = s.pkg.Failures, filesWhere(pass, rule.IsGenerated)
	byParent := map[string][]code.Sketch{}
	for _, sketch := range s.pkg.Sketches {
		byParent[sketch.Parent] = append(byParent[sketch.Parent], sketch)
	}
	for _, declared := range byParent[""] {
		s.runWithClosures(declared, byParent[declared.Name])
	}
	// Whether positions mean anything depends on what every function does.
	for _, r := range s.runs {
		usage.Positions(s.pkg, r.SSA, &r.faults)
	}
	s.blame()
	if !opts.Tests {
		support := filesWhere(pass, supportsTests)
		s.Faults = slices.DeleteFunc(s.Faults, func(f *fault.Fault) bool { return support[f.At.File] })
	}
	s.pkg.Export(func(fn *types.Func, funcs []*code.Func) { pass.ExportObjectFact(fn, &sketchFact{funcs}) })
	return result
}

// runWithClosures runs a function, and then those of its closures that it does not run itself, or that take or write conditions.
func (s *survey) runWithClosures(declared code.Sketch, closures []code.Sketch) {
	first := len(s.runs)
	s.run(declared, true)
	for _, sketch := range slices.Backward(closures) {
		entered := slices.ContainsFunc(s.runs[first:], func(r *run) bool { return r.entered[sketch.Name] })
		takes := slices.ContainsFunc(sketch.Params[:len(sketch.Params)-sketch.Captured], func(p code.Param) bool { return p.Type != nil })
		s.run(sketch, !entered || takes || sketch.Traits.Has(code.Writes))
		if entered {
			s.runs[len(s.runs)-1].enteredByParent = true
		}
	}
}

func (s *survey) run(sketch code.Sketch, execute bool) {
	r := &run{Sketch: sketch}
	s.runs = append(s.runs, r)
	defer func() {
		if cause := recover(); cause != nil {
			r.faults, r.entered = fault.Set{}, nil
			s.Failures = append(s.Failures, fmt.Sprintf("%s was not checked: internal error: %v", sketch.Name, cause))
		}
	}()
	m := machine.New(sketch.Func, s.pkg.Lookup)
	times, aliases, uses := outcomes.New(m, &r.faults, s.habits), effects.New(m, &r.faults, s.ledger), usage.New(m, &r.faults)
	// Nothing is reported in generated code, so only its small accessors are worth a summary.
	if execute && worthRunning(sketch) && (!s.generated[sketch.File] || sketch.Weight <= light) {
		m.Suspect = times.Suspect
		m.Run(times, aliases, uses)
		times.Finish()
		aliases.Finish()
		uses.Finish()
		r.entered, r.partial = m.Entered, m.Partial
	}
	aliases.Inspect(s.pkg, sketch.SSA)

	if m.Partial {
		s.Partial = append(s.Partial, sketch.Name)
	}
	if len(sketch.Summary.Edits) > 0 && sketch.Parent == "" && sketch.Followed() && ast.IsExported(sketch.SSA.Name()) {
		s.Setters = append(s.Setters, sketch.Name)
	}
}

// light is the weight up to which a function is run on a small chance of a gain, such as for what it may compare.
const light = 60

// worthRunning leaves out the functions that only read: no observer has anything to see in them.
func worthRunning(sketch code.Sketch) bool {
	if !sketch.Traits.Has(code.Holds) {
		return false
	}
	return sketch.Traits.Has(code.Writes|code.Finds) || sketch.Traits.Has(code.Reads) && sketch.Traits.Has(code.Saves|code.Calls|code.Yields) ||
		sketch.Weight <= light && sketch.Traits.Has(code.Affects)
}

func filesWhere(pass *analysis.Pass, match func(*ast.File) bool) map[string]bool {
	files := map[string]bool{}
	for _, file := range pass.Files {
		if match(file) {
			files[pass.Fset.File(file.FileStart).Name()] = true
		}
	}
	return files
}

// supportsTests reports whether a file is a test in all but name.
func supportsTests(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return testLibrary.MatchString(spec.Path.Value) })
}

var testLibrary = regexp.MustCompile(`^"(testing"|github\.com/onsi/(ginkgo|gomega)|github\.com/stretchr/testify)`)
