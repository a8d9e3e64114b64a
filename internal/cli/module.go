package cli

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// A moduleCheck runs the rules that need the whole module.
type moduleCheck struct {
	*project
	rules     []catalog.Rule
	collector *catalog.Collector
	// analyzers gather, for each package, what those rules need to know.
	analyzers []*analysis.Analyzer
}

func (p *project) newModuleCheck() *moduleCheck {
	m := &moduleCheck{project: p, rules: catalog.Rules(p.set.Policy.Enabled)}
	if len(m.rules) > 0 {
		m.collector = catalog.NewCollector(p.set.Known)
		m.analyzers = []*analysis.Analyzer{m.collector.Analyzer}
	}
	return m
}

// A moduleFinding is a finding that has yet to meet its file's comments.
type moduleFinding struct {
	catalog.Finding
	rule rule.Name
}

// report adds the findings that lie in the checked packages. A run on part of a module only
// raises suspicions; if there are any, the rest is loaded, and the whole module answers.
func (m *moduleCheck) report(c *inspection) {
	// A package that could not be read may be the one that sets or clears a condition.
	if len(m.rules) == 0 || len(c.outcome.Problems) > 0 {
		return
	}
	findings, err := m.ask(m.collector, c.outcome)
	rest := m.wholeModule(c.outcome)
	if err == nil && rest != nil {
		fresh := m.place(c.outcome, findings, false)
		if len(fresh) == 0 {
			return
		}
		if findings, err = rest.askAgain(); err != nil {
			c.notices = append(c.notices, "the rules that need the whole module were left out: "+err.Error())
			return
		}
	}
	if err != nil {
		c.problems = append(c.problems, err.Error())
		return
	}
	c.findings = append(c.findings, m.place(c.outcome, findings, rest == nil)...)
}

func (p *project) askAgain() ([]moduleFinding, error) {
	m := p.newModuleCheck()
	outcome, err := p.load(m.analyzers)
	if err != nil {
		return nil, err
	}
	if len(outcome.Problems) > 0 {
		return nil, errors.New(outcome.Problems[0])
	}
	return m.ask(m.collector, outcome)
}

func (m *moduleCheck) ask(collector *catalog.Collector, outcome *load.Outcome) (findings []moduleFinding, err error) {
	module, err := joinModule(collector, outcome)
	if err != nil {
		return nil, err
	}
	for _, r := range m.rules {
		for _, f := range r.Check(module) {
			findings = append(findings, moduleFinding{f, r.Name})
		}
	}
	return slices.DeleteFunc(findings, func(f moduleFinding) bool { return !f.At.IsValid() }), nil
}

// joinModule turns a panic into an error, as the loader does for an analyzer.
func joinModule(collector *catalog.Collector, outcome *load.Outcome) (module *catalog.Module, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the analysis of the whole module panicked: %v", cause)
		}
	}()
	var packages []*catalog.Package
	for _, pkg := range outcome.Packages {
		if result, ok := pkg.Results[collector.Analyzer].(*catalog.Package); ok {
			packages = append(packages, result)
		}
	}
	return collector.Module(packages), nil
}
