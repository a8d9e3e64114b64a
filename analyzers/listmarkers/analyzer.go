// Package listmarkers checks how condition lists in API types merge.
package listmarkers

import (
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/engines"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

// Analyzer runs the default rules. Use condlint.Analyzers for other settings.
var Analyzer = New(engines.Default)

// New builds the analyzer for package condlint; other modules cannot name its argument.
func New(set *engines.Set) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       string(rule.ListMarkers),
		Doc:        "check the list and patch markers of condition lists",
		Requires:   []*analysis.Analyzer{set.Markers},
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			index := pass.ResultOf[set.Markers].(*marker.Index)
			reporter := rule.NewReporter(pass, set.Policy)
			reporter.Result.Failures = slices.Clone(index.Failures)
			reporter.Result.Details = slices.Clone(index.Skipped)
			sources := map[*ast.File]*source{}
			for _, list := range index.Lists {
				file := list.Site.File
				if sources[file] == nil {
					sources[file] = readSource(pass, file)
				}
				c := &check{List: list, pass: pass, policy: set.Policy, reporter: reporter, source: sources[file], all: index.Lists}
				c.run()
			}
			return &reporter.Result, nil
		},
	}
}

// A check applies the rules to one list.
type check struct {
	*marker.List
	pass     *analysis.Pass
	policy   *rule.Policy
	reporter *rule.Reporter
	source   *source
	// all are the package's lists.
	all []*marker.List

	// Each pair of markers has one fix, which mends all that is wrong with the pair.
	// The first finding that wants it takes it, so that no two fixes edit one line.
	listFix, patchFix *rule.Fix
}

func (c *check) run() {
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

// report places f on the field's name, and starts its problem with "Struct.Field".
func (c *check) report(f rule.Finding) {
	f.Pos, f.End = c.Field.Pos(), c.Field.Type.End()
	f.Problem = c.List.String() + " " + f.Problem
	c.reporter.Report(f)
}

// take hands a fix to the named rule, unless that is off.
func (c *check) take(name rule.Name, fix **rule.Fix) *rule.Fix {
	if !c.policy.Enabled(name) {
		return nil
	}
	taken := *fix
	*fix = nil
	return taken
}

// regenerate ends a remedy.
func (c *check) regenerate() string {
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
