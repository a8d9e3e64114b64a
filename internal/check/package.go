package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"regexp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check/textflow"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/model/callgraph"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
)

// A Result is what the rules found in one package.
type Result struct {
	Faults []*Fault
	// Setters names the functions that were seen to write conditions.
	Setters []string
	// Functions counts the declared functions that were executed.
	Functions int
	gaps      []gap
	Failures  []string
	// Account is set under a rule.Question, in the package that holds its line.
	Account *Account
	// silenced holds, under a rule.Question, the faults that are not reported.
	silenced []silence
	// inSupport holds the faults that only the exception TestSupport keeps from being reported.
	inSupport []*Fault
	absorbed  []absorbed
	flows     []textflow.Flow
}

// newFlow returns the analyzer whose result is a *Result.
func (e *Engine) newFlow() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condflow",
		Doc:        "follow what each function does to conditions",
		Requires:   []*analysis.Analyzer{e.Markers, callgraph.Analyzer},
		FactTypes:  []analysis.Fact{(*funcFact)(nil), (*textflow.Fact)(nil)},
		ResultType: reflect.TypeFor[*Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			return e.analyze(pass, func(obj types.Object) []*ir.Func {
				var fact funcFact
				if obj.Pkg() == nil || !pass.ImportObjectFact(obj, &fact) {
					return nil
				}
				return fact.open()
			}), nil
		},
	}
}

// A Package is the run of the rules over one package.
type Package struct {
	*ir.Package
	engine    *Engine
	rules     []*Rule
	result    *Result
	functions []*Function
	generated map[string]bool
	facts     states
	settled   map[settledFault]bool
	// awaited holds the writes of times that are at fault unless the callers guard them.
	awaited  map[ir.Site]bool
	reported faultSet
	// inquiry is nil unless the package holds the line of a rule.Question.
	inquiry *inquiry
}

func (e *Engine) analyze(pass *analysis.Pass, imported func(types.Object) []*ir.Func) (result *Result) {
	result = &Result{}
	p := &Package{engine: e, rules: e.rules(), result: result, settled: map[settledFault]bool{}, awaited: map[ir.Site]bool{}, generated: filesWhere(pass, rule.IsGenerated)}
	defer p.survive(pass.Pkg.Path(), nil)
	p.Package = ir.Load(pass, ir.Options{Known: e.Known, Markers: pass.ResultOf[e.Markers].(*marker.Index), Tests: e.Policy.Tests, Imported: imported})
	result.Failures, p.inquiry = p.Failures, newInquiry(p, pass)

	if len(p.Functions) > 0 {
		summary.Models()
	}
	byParent := map[string][]ir.Function{}
	for _, fn := range p.Functions {
		byParent[fn.Parent] = append(byParent[fn.Parent], fn)
	}
	for _, declared := range byParent[""] {
		p.runWithClosures(declared, byParent[declared.Name])
	}
	for _, f := range p.functions {
		p.inspect(f)
	}
	p.attribute()
	for _, r := range p.rules {
		if r.Review != nil {
			r.Review(p)
		}
	}
	p.conclude(pass)
	result.Account = p.inquiry.finish()
	p.traceText(pass)
	p.Export(func(obj types.Object, funcs []*ir.Func) { pass.ExportObjectFact(obj, &funcFact{&bundle{funcs: funcs}}) })
	return result
}

// conclude turns the faults that stand into the result.
func (p *Package) conclude(pass *analysis.Pass) {
	policy := p.engine.Policy
	support := filesWhere(pass, func(file *ast.File) bool { return !policy.Tests && supportsTests(file) })
	shunned := filesWhere(pass, func(file *ast.File) bool {
		return len(p.reported.all) > 0 && policy.Shuns(rule.Position(pass.Fset, file, file.Package).Filename, file) != ""
	})
	var faults []*Fault
	for _, f := range p.reported.all {
		if p.excused(f) {
			continue
		}
		if f.Unless(TestSupport, support[f.At.File]); p.excused(f) {
			p.result.inSupport = append(p.result.inSupport, f)
		} else {
			faults = append(faults, f)
		}
	}
	editable := func(at ir.Site) bool { return at.Package == p.Path() && !shunned[at.File] && !support[at.File] }
	part(faults, editable)
	p.result.Faults = p.join(faults, editable)
	for _, f := range slices.Concat(p.reported.all, p.result.Faults) {
		f.release()
	}
}

// Report adds a fault that belongs to no single function.
func (p *Package) Report(f *Fault) { p.reported.add(f) }

// Reported returns the package's faults after attribution.
func (p *Package) Reported() []*Fault { return p.reported.all }

func (p *Package) rule(name rule.Name) *Rule {
	return p.rules[slices.IndexFunc(p.rules, func(r *Rule) bool { return r.Name == name })]
}

// wants reports whether a rule is to watch the paths. Under a Question all do, so that the answer can tell what is switched off.
func (p *Package) wants(r *Rule) bool {
	policy := p.engine.Policy
	return policy.Question != nil || policy.Enabled(r.Name) || slices.ContainsFunc(r.Serves, policy.Enabled)
}

// survive turns a panic into a failure of what is named, and of nothing else. It must be deferred.
func (p *Package) survive(name string, f *Function) {
	if cause := recover(); cause != nil {
		p.result.Failures = append(p.result.Failures, fmt.Sprintf("%s was not checked: internal error: %v", name, cause))
		if f != nil {
			f.faults, f.doubted, f.entered = faultSet{}, faultSet{}, nil
		}
	}
}

// runWithClosures runs a function, and then those of its closures that it does not run itself, or that take conditions, or are light and write them.
func (p *Package) runWithClosures(declared ir.Function, closures []ir.Function) {
	first := len(p.functions)
	p.run(declared, true)
	for _, fn := range slices.Backward(closures) {
		entered := slices.ContainsFunc(p.functions[first:], func(f *Function) bool { return f.entered[fn.Name] })
		takes := slices.ContainsFunc(fn.Params[:len(fn.Params)-fn.Captured], func(p ir.Param) bool { return p.Type != nil })
		p.run(fn, !entered || takes || fn.Traits.Has(ir.Writes) && fn.Light())
		p.functions[len(p.functions)-1].enteredByParent = entered
	}
}

func (p *Package) run(fn ir.Function, execute bool) {
	f := &Function{Function: fn, Package: p, confirmed: map[account]bool{}}
	p.functions = append(p.functions, f)
	defer p.survive(fn.Name, f)
	// Nothing is reported in generated code, so only its small accessors are worth a summary.
	if !execute || !worthRunning(fn) || p.generated[fn.File] && fn.Weight > light {
		return
	}
	f.execute()
	if fn.Parent == "" {
		p.result.Functions++
	}
	if f.partial != "" {
		for _, name := range f.watchedRules() {
			p.leaveUndecided(f, name, reason{text: string(f.partial)})
		}
	}
	if len(fn.Summary.Edits) > 0 && fn.Parent == "" && fn.Light() && ast.IsExported(fn.SSA.Name()) {
		p.result.Setters = append(p.result.Setters, fn.Name)
	}
}

func (p *Package) inspect(f *Function) {
	defer p.survive(f.Name, f)
	for _, r := range p.rules {
		if r.Inspect != nil {
			r.Inspect(f)
		}
	}
}

// light is the weight up to which a function is run on a small chance of a gain, such as for what it may compare.
const light = 60

// worthRunning leaves out the functions that pass objects on and never look inside: no rule has anything to see in them.
func worthRunning(fn ir.Function) bool {
	mayCompare := fn.Weight <= light && fn.Traits.Has(ir.Affects)
	// Unknown code may set conditions in what such a function fetches or saves.
	mayBePass := fn.Traits.Has(ir.Calls) && fn.Traits.Has(ir.Saves|ir.Fetches|ir.Affects)
	return fn.Traits.Has(ir.Holds) && (fn.Traits.Has(ir.Reads|ir.Writes|ir.Finds) || mayCompare || mayBePass)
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
