// Package listmarkers checks how condition lists in API types merge.
package listmarkers

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/edit"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

const (
	listTypeRule       rule.Name = "list-type"
	patchStrategyRule  rule.Name = "patch-strategy"
	listAtomicRule     rule.Name = "list-atomic"
	listKeyRule        rule.Name = "list-key"
	markerIgnoredRule  rule.Name = "marker-ignored"
	patchForbiddenRule rule.Name = "patch-forbidden"
	fieldOptionalRule  rule.Name = "field-optional"
	fieldFirstRule     rule.Name = "field-first"
	fieldTypeRule      rule.Name = "field-type"
	fieldProtobufRule  rule.Name = "field-protobuf"
)

// Analyzer runs the default rules. Use condlint.Analyzers for other settings.
var Analyzer = New(check.Default)

// New builds the analyzer for package condlint; other modules cannot name its argument.
func New(set *check.Engine) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "listmarkers",
		Doc:        "check the list and patch markers of condition lists",
		Requires:   []*analysis.Analyzer{set.Markers},
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			index := pass.ResultOf[set.Markers].(*marker.Index)
			reporter := rule.NewReporter(pass, set.Policy)
			reporter.Result.Failures = slices.Clone(index.Failures)
			reporter.Result.Details = slices.Clone(index.Skipped)
			reporter.Result.Appends = findAppends(pass, set.Known)
			shared := newPackageCheck(pass, set.Policy, reporter, index.Lists)
			for _, list := range index.Lists {
				c := &listCheck{List: list, packageCheck: shared}
				c.run()
			}
			return reporter.Done(), nil
		},
	}
}

// A packageCheck holds what the lists of a package share, so that none costs more for having many neighbours.
type packageCheck struct {
	pass     *analysis.Pass
	policy   *rule.Policy
	reporter *rule.Reporter
	sources  map[*ast.File]*edit.File
	byField  map[*ast.Field]*marker.List
	byVar    map[*types.Var]*marker.List
	layouts  map[*ast.FieldList]*layout
	// markable says for a named slice type whether all its fields may be keyed.
	markable  map[*types.TypeName]bool
	testsWith func() map[*types.Var][][]*types.Var
	structs   func() structTypes
}

func newPackageCheck(pass *analysis.Pass, policy *rule.Policy, reporter *rule.Reporter, lists []*marker.List) *packageCheck {
	p := &packageCheck{
		pass: pass, policy: policy, reporter: reporter, sources: map[*ast.File]*edit.File{},
		byField: map[*ast.Field]*marker.List{}, byVar: map[*types.Var]*marker.List{},
		layouts: map[*ast.FieldList]*layout{}, markable: map[*types.TypeName]bool{},
		testsWith: sync.OnceValue(func() map[*types.Var][][]*types.Var { return jointTests(pass) }),
		structs:   sync.OnceValue(func() structTypes { return findStructTypes(pass) }),
	}
	for _, l := range lists {
		p.byField[l.Field], p.byVar[l.Var] = l, l
	}
	return p
}

// A listCheck applies the rules to one list.
type listCheck struct {
	*marker.List
	*packageCheck

	// Each pair of markers has one fix, which fixes all that is wrong with the pair.
	// The first finding that wants it takes it, so that no two fixes edit one line.
	listFix, patchFix *rule.Fix
	// fixesType is set when listFix marks the slice type, not the field.
	fixesType bool
}

func (c *listCheck) run() {
	defer func() {
		if cause := recover(); cause != nil {
			c.reporter.Result.Failures = append(c.reporter.Result.Failures,
				fmt.Sprintf("%s: cannot check %s: %v", c.pass.Fset.Position(c.Var.Pos()), c.List, cause))
		}
	}()
	c.listFix, c.patchFix = c.planList(), c.planPatch()
	// Drivers put insertions at one point in the order of their findings.
	c.fieldOptional()
	c.listType()
	c.listKey()
	c.listAtomic()
	c.patchStrategy()
	c.patchForbidden()
	c.markerIgnored()
	c.fieldFirst()
	c.fieldType()
	c.fieldProtobuf()
}

// report places f on the field, and starts its problem with "Struct.Field". A fix for
// a slice type in another file takes f there, since drivers drop edits to other files.
func (c *listCheck) report(f rule.Finding) {
	f.Pos, f.End = c.Field.Pos(), c.Field.Type.End()
	if f.Fix != nil && c.elsewhere(f.Fix) {
		f.Steps = append([]rule.Step{{At: c.pass.Fset.Position(f.Pos), Message: c.String() + " has this type"}}, f.Steps...)
		f.Pos, f.End = c.Slice.Name.Pos(), c.Slice.Name.Pos()+token.Pos(len(c.Slice.Name.Name()))
	}
	f.Weigh(c.reporter.Result.Appends)
	f.Problem = c.String() + " " + f.Problem
	c.reporter.Report(f)
}

// elsewhere reports whether a fix edits a file other than the field's.
func (c *listCheck) elsewhere(fix *rule.Fix) bool {
	return c.pass.Fset.File(fix.Edits[0].Pos) != c.pass.Fset.File(c.Field.Pos())
}

// take hands a fix to the named rule, unless that is off.
func (c *listCheck) take(name rule.Name, fix **rule.Fix) *rule.Fix {
	if !c.policy.Enabled(name) {
		return nil
	}
	taken := *fix
	*fix = nil
	return taken
}

// regenerate ends a remedy.
func (c *listCheck) regenerate() string {
	if c.API.BuiltIn {
		return "regenerate the OpenAPI schema"
	}
	return "regenerate the CRD"
}

// enumerate joins items as prose does.
func enumerate(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
