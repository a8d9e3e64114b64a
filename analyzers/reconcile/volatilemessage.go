package reconcile

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/check/textflow"
	"example.com/condlint/internal/rule"
)

const volatileMessage rule.Name = "volatile-message"

var _ = rules.Add(check.Rule{Name: volatileMessage, Traces: textflow.Volatile, Scan: findVolatileMessages})

var volatileWords = map[textflow.Cause]struct{ source, remedy string }{
	textflow.Clock:      {"the current time", "leave it out, or quote a time that is stored"},
	textflow.Elapsed:    {"a duration up to the current time", "quote the stored time instead"},
	textflow.Random:     {"a random value", "log it instead"},
	textflow.MapOrder:   {"a map's order", "sort the entries first"},
	textflow.CacheOrder: {"the order of a cached List", "sort the items first"},
}

func findVolatileMessages(p *check.Pass) {
	p.ReportFlows(volatileMessage, textflow.Volatile, func(cause textflow.Cause) (problem, remedy string) {
		words := volatileWords[cause]
		return words.source + " goes into a condition's Message, so a pass can change the status and wake its watchers when nothing has happened", words.remedy
	})
}
