package output

import (
	"fmt"
	"strings"

	"example.com/condlint/internal/rule"
)

// Coverage says on how much of the code every rule has a verdict.
type Coverage struct {
	// Functions counts those that touch conditions.
	Functions int       `json:"functions"`
	Partial   []Partial `json:"partial"`
}

// A Partial is a function on which some rules are undecided.
type Partial struct {
	Function string      `json:"function"`
	File     string      `json:"file"`
	Line     int         `json:"line"`
	Rules    []rule.Name `json:"rules"`
	Reason   string      `json:"reason"`
}

// Text says in one line what is undecided, and why.
func (p *Partial) Text() string {
	names := make([]string, len(p.Rules))
	for i, name := range p.Rules {
		names[i] = string(name)
	}
	return fmt.Sprintf("%s is undecided for %s: %s", p.Function, strings.Join(names, ", "), p.Reason)
}

// Gaps says in one line how many functions have an undecided verdict, or returns "" if none has.
func (r *Report) Gaps() string {
	if len(r.Coverage.Partial) == 0 {
		return ""
	}
	return fmt.Sprintf("some rules are undecided in %s of the %d that touch conditions, so faults there may be missed",
		Count(len(r.Coverage.Partial), "function"), r.Coverage.Functions)
}
