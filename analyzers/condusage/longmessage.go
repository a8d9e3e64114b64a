package condusage

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/check/provenance"
	"example.com/condlint/internal/rule"
)

const longMessage rule.Name = "long-message"

var _ = rules.Add(check.Rule{Name: longMessage, Traces: provenance.Unbounded, Scan: findLongMessages})

var unboundedSources = map[provenance.Cause]string{
	provenance.Collection:    "a collection of any size",
	provenance.CommandOutput: "a command's output",
	provenance.ResponseBody:  "a response body",
}

func findLongMessages(p *check.Pass) {
	traced := p.Provenance()
	p.Reporter.Result.Failures = append(p.Reporter.Result.Failures, traced.Failures...)
	for _, flow := range traced.Flows {
		if flow.Hazard == provenance.Unbounded {
			p.Reporter.Report(rule.Finding{
				Rule: longMessage, Pos: flow.At.Pos(), End: flow.At.End(), Steps: flow.Steps,
				Problem: unboundedSources[flow.Cause] + " goes uncut into a condition's Message, and past 32768 characters a CRD refuses the whole status write",
				Remedy:  "cut the text to a fixed length",
			})
		}
	}
}
