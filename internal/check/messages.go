package check

import (
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/check/textflow"
	"example.com/condlint/internal/rule"
)

// traceText searches for the hazards of the rules that are on. It runs with the executor, to use the SSA form that was built for that.
func (p *Package) traceText(pass *analysis.Pass) {
	defer p.survive("the text of the Messages in "+pass.Pkg.Path(), nil)
	for _, r := range p.rules {
		if r.Traces != 0 && p.engine.Policy.Enabled(r.Name) {
			p.result.flows = append(p.result.flows, textflow.Trace(pass, p.engine.Known, p.Package, r.Traces)...)
		}
	}
}

// ReportFlows gives a rule's verdict on each text that reaches a Message with a hazard.
func (p *Pass) ReportFlows(name rule.Name, hazard textflow.Hazard, word func(textflow.Cause) (problem, remedy string)) {
	for _, flow := range p.ResultOf[p.engine.Flow].(*Result).flows {
		if flow.Hazard != hazard {
			continue
		}
		finding := rule.Finding{Rule: name, Pos: flow.At.Pos, End: flow.At.End, Also: flow.Also, Steps: flow.Steps}
		finding.Problem, finding.Remedy = word(flow.Cause)
		switch {
		case flow.Excuse != "":
			p.Reporter.Withhold(finding, flow.Excuse)
		case flow.Doubt != "":
			p.Reporter.Undecided(name, flow.At.Pos, flow.Doubt)
		default:
			p.Reporter.Report(finding)
		}
	}
}
