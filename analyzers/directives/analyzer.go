// Package directives checks //condlint:ignore comments.
package directives

import (
	"fmt"
	"go/ast"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/rule"
)

const (
	badIgnore    rule.Name = "bad-ignore"
	unusedIgnore rule.Name = "unused-ignore"
)

// New builds the analyzer for package condlint; other modules cannot name its first argument.
// It learns which comments are in use from the results of the other analyzers of the run.
func New(engine *check.Engine, others []*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       string(rule.Directives),
		Doc:        "check //condlint:ignore comments",
		Requires:   slices.Clone(others),
		ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(pass *analysis.Pass) (any, error) {
			c := checker{engine.Policy, rule.NewReporter(pass, engine.Policy), map[rule.Family]bool{}, map[rule.Use]bool{}}
			for analyzer, result := range pass.ResultOf {
				if result, ok := result.(*rule.Result); ok {
					c.complete[rule.Family(analyzer.Name)] = len(result.Failures) == 0
					for _, use := range result.Ignored {
						c.used[use] = true
					}
				}
			}
			for _, file := range pass.Files {
				for _, ignore := range rule.Ignores(file) {
					c.check(&ignore)
				}
			}
			return c.reporter.Done(), nil
		},
	}
}

type checker struct {
	policy   *rule.Policy
	reporter *rule.Reporter
	// complete holds the analyzers that ran over the whole package, and used what their findings were silenced by.
	complete map[rule.Family]bool
	used     map[rule.Use]bool
}

func (c *checker) check(ignore *rule.Ignore) {
	report := func(name rule.Name, problem, remedy string) {
		c.reporter.Report(rule.Finding{Rule: name, Pos: ignore.Comment.Pos(), End: ignore.Comment.End(), Problem: problem, Remedy: remedy})
	}
	const form = "write //condlint:ignore rule reason"
	switch {
	case ignore.Verb != rule.IgnoreVerb:
		report(badIgnore, fmt.Sprintf("condlint has no directive %q", ignore.Verb), form)
		return
	case len(ignore.Rules) == 0:
		report(badIgnore, "the ignore comment names no rule", form)
		return
	case ignore.Reason == "":
		report(badIgnore, "the ignore comment gives no reason, so it silences nothing", "say after the rule why the code is right")
	}
	for _, name := range ignore.Rules {
		switch family := name.Family(); {
		case len(rule.Family(name).Rules()) > 0:
			report(badIgnore, fmt.Sprintf("%s is an analyzer, not a rule", name), "name the rule that is shown in brackets")
		case family == "":
			report(badIgnore, "the ignore comment names the "+rule.Unknown("rule", string(name), rule.Names()), "")
		case family == rule.Directives:
			report(badIgnore, fmt.Sprintf("an ignore comment cannot silence %s", name), "turn that rule off in the settings")
		case ignore.Reason != "" && c.unused(rule.Use{Comment: ignore.Comment.Pos(), Rule: name}):
			c.reporter.Report(unusedFinding(ignore, name))
		}
	}
}

// unused speaks only for a rule that ran over the whole package.
func (c *checker) unused(use rule.Use) bool {
	return !catalog.IsRule(use.Rule) && c.complete[use.Rule.Family()] && c.policy.Enabled(use.Rule) && !c.used[use]
}

// ReportUnused serves the command, the only driver that can tell whether an ignore comment for a whole-module
// rule is in use. The reporter must have been given all such findings in the file.
func ReportUnused(reporter *rule.Reporter, policy *rule.Policy, file *ast.File) {
	for _, ignore := range rule.Ignores(file) {
		for _, name := range ignore.Rules {
			if ignore.Verb == rule.IgnoreVerb && ignore.Reason != "" && catalog.IsRule(name) && policy.Enabled(name) &&
				!slices.Contains(reporter.Result.Ignored, rule.Use{Comment: ignore.Comment.Pos(), Rule: name}) {
				reporter.Report(unusedFinding(&ignore, name))
			}
		}
	}
}

func unusedFinding(ignore *rule.Ignore, name rule.Name) rule.Finding {
	return rule.Finding{
		Rule: unusedIgnore, Pos: ignore.Comment.Pos(), End: ignore.Comment.End(),
		Problem: fmt.Sprintf("the ignore comment matches no %s finding", name), Remedy: "remove it",
	}
}
