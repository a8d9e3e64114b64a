// Package engines ties one set of settings to the fact-bearing analyzers that the rules share.
package engines

import (
	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/cond"
	"example.com/condlint/internal/flow"
	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/receivers"
	"example.com/condlint/internal/rule"
)

// A Set is what an analyzer is built from. A driver accepts each fact type from
// one analyzer only, so all the analyzers of a run must come from the same Set.
// Policy and Model are first read when a pass runs, after flags are parsed.
type Set struct {
	Policy *rule.Policy
	Model  *cond.Model
	// Markers reads comments, Flow follows code, and Receivers finds the methods that write their receiver.
	Markers, Flow, Receivers *analysis.Analyzer
}

// Default is the Set behind each analyzer package's Analyzer variable.
var Default = New(&rule.Policy{}, &cond.Model{})

// New builds the shared analyzers.
func New(policy *rule.Policy, model *cond.Model) *Set {
	markers := marker.New(model)
	return &Set{Policy: policy, Model: model, Markers: markers, Flow: flow.New(policy, model, markers), Receivers: receivers.New(policy)}
}
