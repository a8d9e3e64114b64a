// Package catalog lists the conditions that a module sets, reads and removes,
// compares two such lists, and serves the rules that need the whole module.
package catalog

import (
	"fmt"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/catalog/flow"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// A Collector gathers what the packages of one run do to conditions.
type Collector struct {
	// Analyzer must run on every package. Its result is a *Package.
	Analyzer *analysis.Analyzer
	program  *flow.Program
}

// A Package is what the comments of a package that was asked for add to its code.
type Package struct {
	path    string
	columns []Column
	// Ignoring holds the files with an ignore comment for a whole-module rule.
	Ignoring []string
}

// everywhere is never exported. Declaring it makes a driver run the analyzer on dependencies too.
type everywhere struct{}

func (*everywhere) AFact() {}

// NewCollector returns a collector for one run.
func NewCollector(known *model.Config) *Collector {
	c := &Collector{program: flow.NewProgram(known)}
	c.Analyzer = &analysis.Analyzer{
		Name:       "condcatalog",
		Doc:        "gather the code that sets, reads and removes conditions",
		FactTypes:  []analysis.Fact{(*everywhere)(nil)},
		ResultType: reflect.TypeFor[*Package](),
		Run: func(pass *analysis.Pass) (any, error) {
			c.program.Add(pass)
			pkg := &Package{path: pass.Pkg.Path()}
			for _, file := range pass.Files {
				pkg.columns = append(pkg.columns, columnsIn(pass, file)...)
				if slices.ContainsFunc(rule.Ignores(file), func(i rule.Ignore) bool { return slices.ContainsFunc(i.Rules, IsRule) }) {
					pkg.Ignoring = append(pkg.Ignoring, pass.Fset.File(file.FileStart).Name())
				}
			}
			return pkg, nil
		},
	}
	return c
}

// APIPackages returns the paths of the user's packages that declare a kind with conditions.
func (c *Collector) APIPackages() []string { return c.program.APIPackages() }

// A Module is all that is known of the code that was collected.
type Module struct {
	*flow.Result
	Columns []Column
	// byType holds the effects on each Type, and vague those whose Type is not known or that reached no list.
	byType map[string][]*flow.Effect
	vague  []*flow.Effect
}

// Module joins the packages that were asked for with what they call. It may be called once.
// If some could not be read, open must be set, since those may call any exported function.
func (c *Collector) Module(packages []*Package, open bool) *Module {
	m, scope := &Module{byType: map[string][]*flow.Effect{}}, flow.Scope{Roots: map[string]bool{}, Open: open}
	for _, pkg := range packages {
		scope.Roots[pkg.path] = true
		m.Columns = append(m.Columns, pkg.columns...)
	}
	m.Result = c.program.Solve(scope)
	for i := range m.Effects {
		if e := &m.Effects[i]; e.Type.Known && !e.Unplaced {
			m.byType[e.Type.Value] = append(m.byType[e.Type.Value], e)
		} else {
			m.vague = append(m.vague, e)
		}
	}
	return m
}

// On returns the effects that may be on one type in one list.
func (m *Module) On(list flow.List, conditionType string) []*flow.Effect {
	return slices.DeleteFunc(slices.Concat(m.byType[conditionType], m.vague), func(e *flow.Effect) bool { return !e.MayBe(list, conditionType) })
}

// reasonsOf returns the Reason of a resolved set. One that is copied from a condition of a single Status is each Reason of that.
// Where that has several, a test of its Status may pick among them, and to list them all would invent rows.
func (m *Module) reasonsOf(set *flow.Effect) (reasons []flow.Text) {
	if set.ReasonOf != "" && set.Lists[0].Kind.Local {
		sources := slices.DeleteFunc(m.On(set.Lists[0], set.ReasonOf), func(e *flow.Effect) bool { return e.Op != flow.Set })
		for _, e := range sources {
			if !e.Resolved() || !e.Status.Known || e.Status.Value != sources[0].Status.Value {
				return []flow.Text{set.Reason}
			}
			reasons = append(reasons, e.Reason)
		}
	}
	if len(reasons) == 0 {
		return []flow.Text{set.Reason}
	}
	return reasons
}

// Doubt names code that may write a type in a list and is not resolved, or returns "". Of the effects, it heeds those that matter.
func (m *Module) Doubt(list flow.List, conditionType string, matters func(*flow.Effect) bool) string {
	doubt := func(at token.Position, what string) string {
		return fmt.Sprintf("%s:%d %s, and so may write %s on %s", filepath.Base(at.Filename), at.Line, what, conditionType, list.Kind.Name)
	}
	for _, e := range m.On(list, conditionType) {
		if !e.Resolved() && matters(e) {
			return doubt(e.At, describe(e))
		}
	}
	if at, ok := m.Unexplained(conditionType); ok {
		return doubt(at, fmt.Sprintf("uses the string %q in a way that is not followed", conditionType))
	}
	return ""
}

// A Rule is a question that only the whole module answers, so no analyzer of single packages can ask it.
type Rule struct {
	Name  rule.Name
	Check func(*Module) []Finding
}

// A Finding is placed by position, since the syntax is gone when a module is complete.
type Finding struct {
	// At is the start of an expression, a statement or a comment.
	At              token.Position
	Problem, Remedy string
	Steps           []rule.Step
	// Doubt names what may make the finding false. With one, the rule is undecided at that place.
	Doubt string
}

var rules []Rule

// AddRule declares a rule, from the initialiser of a variable in the rule's own file.
func AddRule(r Rule) Rule {
	rules = append(rules, r)
	return r
}

// Rules returns the whole-module rules that are on.
func Rules(enabled func(rule.Name) bool) []Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return !enabled(r.Name) })
}

// IsRule reports whether a rule needs the whole module.
func IsRule(name rule.Name) bool {
	return slices.ContainsFunc(rules, func(r Rule) bool { return r.Name == name })
}
