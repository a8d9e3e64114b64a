package condusage

import (
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/check/textflow"
	"example.com/condlint/internal/rule"
)

const longMessage rule.Name = "long-message"

var _ = rules.Add(check.Rule{Name: longMessage, Traces: textflow.Unbounded, Scan: findLongMessages})

var unboundedSources = map[textflow.Cause]string{
	textflow.Collection:    "a collection of any size",
	textflow.CommandOutput: "a command's output",
	textflow.ResponseBody:  "a response body",
}

func findLongMessages(p *check.Pass) {
	p.ReportFlows(longMessage, textflow.Unbounded, func(cause textflow.Cause) (problem, remedy string) {
		return unboundedSources[cause] + " goes uncut into a condition's Message, and past 32768 characters a CRD refuses the whole status write", "cut the text to a fixed length"
	})
}
