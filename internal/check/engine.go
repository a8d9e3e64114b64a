// Package check is the contract between the code rules and the executor. It runs
// each function of a package past the rules, callees first, applies the named
// exceptions, and attributes each fault to one function.
package check

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// An Engine is what an analyzer is built from. A driver accepts each fact type from
// one analyzer only, so all the analyzers of a run must come from the same Engine.
// Its fields are first read when a pass runs, after flags are parsed.
type Engine struct {
	Policy *rule.Policy
	Known  *model.Config
	// Markers reads comments, Flow follows code, and Receivers finds the methods that write their receiver.
	Markers, Flow, Receivers *analysis.Analyzer
	// Waived holds the exceptions that do not apply, for the test that each of them is needed.
	Waived     []Exception
	joinAlways bool
	// families holds the rules of the analyzers that were built from the engine. One run serves them all.
	families []*Family
}

// Default is the Engine behind each analyzer package's Analyzer variable.
var Default = NewEngine(&rule.Policy{}, &model.Config{})

// NewEngine builds the shared analyzers.
func NewEngine(policy *rule.Policy, known *model.Config) *Engine {
	e := &Engine{Policy: policy, Known: known, Markers: marker.New(known)}
	e.Flow = e.newFlow()
	e.Receivers = newReceivers(func() bool {
		return slices.ContainsFunc(e.rules(), func(r *Rule) bool { return r.NeedsWriters && policy.Enabled(r.Name) })
	})
	return e
}

func (e *Engine) rules() (all []*Rule) {
	for _, family := range e.families {
		all = append(all, family.rules...)
	}
	return all
}

// Joining makes the engine treat every function as a large one, for the tests that a join can lose a finding and never makes one.
func (e *Engine) Joining() *Engine {
	e.joinAlways = true
	return e
}
