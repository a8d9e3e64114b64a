package reconcile

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/check/provenance"
	"example.com/condlint/internal/rule"
)

const volatileMessage rule.Name = "volatile-message"

var _ = rules.Add(check.Rule{Name: volatileMessage, Traces: provenance.Volatile, Scan: findVolatileMessages})

var volatileWords = map[provenance.Cause]struct{ source, remedy string }{
	provenance.Clock:      {"the current time", "leave it out, or quote a time that is stored"},
	provenance.Elapsed:    {"a duration up to the current time", "quote the stored time instead"},
	provenance.Random:     {"a random value", "log it instead"},
	provenance.MapOrder:   {"a map's order", "sort the entries first"},
	provenance.CacheOrder: {"the order of a cached List", "sort the items first"},
}

func findVolatileMessages(p *check.Pass) {
	traced := p.Provenance()
	p.Reporter.Result.Failures = append(p.Reporter.Result.Failures, traced.Failures...)
	for _, flow := range traced.Flows {
		if flow.Hazard == provenance.Volatile {
			words := volatileWords[flow.Cause]
			p.Reporter.Report(rule.Finding{
				Rule: volatileMessage, Pos: flow.At.Pos(), End: flow.At.End(), Steps: flow.Steps,
				Problem: words.source + " goes into a condition's Message, so a pass can change the status and wake its watchers when nothing has happened",
				Remedy:  words.remedy,
			})
		}
	}
}
