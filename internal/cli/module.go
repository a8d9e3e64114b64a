package cli

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

const moduleRulesLeftOut = "the rules that need the whole module were left out: "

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
	if len(m.rules) == 0 {
		return
	}
	findings, err := m.ask(c.outcome)
	if err != nil {
		c.problems = append(c.problems, err.Error())
		return
	}
	rest := m.wholeModule(c.outcome)
	complete := rest == nil && len(c.outcome.Problems) == 0 && m.unreadWriter(c.outcome) == nil
	placed := m.place(c.outcome, findings, complete)
	switch {
	case complete || len(placed.findings) == 0:
	case rest == nil:
		err = m.unreadWriter(c.outcome)
	default:
		findings, err = rest.newModuleCheck().loadAndAsk()
		placed = m.place(c.outcome, findings, false)
	}
	if err != nil {
		c.notices = append(c.notices, moduleRulesLeftOut+err.Error())
		return
	}
	c.findings = append(c.findings, placed.findings...)
	c.withheld, c.undecided = append(c.withheld, placed.withheld...), append(c.undecided, placed.undecided...)
}

func (m *moduleCheck) loadAndAsk() ([]moduleFinding, error) {
	outcome, err := m.load(m.analyzers)
	if err == nil {
		err = m.unreadWriter(outcome)
	}
	if err != nil {
		return nil, err
	}
	return m.ask(outcome)
}

func (m *moduleCheck) ask(outcome *load.Outcome) (findings []moduleFinding, err error) {
	if len(m.collector.APIPackages()) == 0 {
		return nil, nil
	}
	module, err := joinModule(m.collector, outcome)
	if err != nil {
		return nil, err
	}
	for _, r := range m.rules {
		for _, f := range r.Check(module) {
			findings = append(findings, moduleFinding{f, r.Name})
		}
	}
	return findings, nil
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
	return collector.Module(packages, len(outcome.Problems) > 0), nil
}
