// Package fault is how the engines hand what they found to the analyzers,
// which put it in words.
package fault

import (
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// A Fault is one thing that goes wrong when a function runs.
type Fault struct {
	Rule  rule.Name
	Cause Cause
	// At is where the user would edit.
	At code.Site
	// Subject names what suffers, such as a list; Detail is whatever else the message needs.
	Subject, Detail string
	// Shape names the condition type, where what else the package does with it decides the matter.
	Shape string
	Steps []Step
	Proof Proof
	// Through holds the places on the way to the fault, in the function and in its callees.
	// A callee with a fault at one of them is the one to blame.
	Through []*machine.Place
	// Anchor is the place in the function by which callers recognise the fault, if that is not At.
	Anchor code.Site
	// Sources, if any, are the clocks that the fault needs: a caller that brings its own has a fault of its own.
	Sources []code.Site
}

// A Proof says what more it takes for a fault to be reported.
type Proof uint8

const (
	// Certain faults do not depend on the caller.
	Certain Proof = iota
	// UnlessGuarded faults of an unexported function stand unless every caller is seen to avoid them.
	UnlessGuarded
	// IfReached faults of an unexported function stand only if a caller is seen to meet them.
	IfReached
	// Echo is never reported, but counts as meeting a callee's fault.
	Echo
)

// A Cause tells the ways to break one rule apart.
type Cause uint8

// The causes.
const (
	Plain Cause = iota

	Rebuilt
	Removed
	Flipped
	// Passed: the time comes from the caller, not from a clock.
	Passed

	Late

	RangeCopy
	MapCopy
	ValueParam
	LocalCopy
	FinderCopy
	DroppedResult

	Empty
	ErrorText
)

// A Step is one place on the way from cause to effect.
type Step struct {
	Role Role
	Site code.Site
}

// A Role says what happens at a step.
type Role uint8

// The roles.
const (
	Clock Role = iota
	Test
	Build
	Store
	Undo
	Source
	Snapshot
	Write
	Use
	Find
)

// Add appends a step and notes its place as one that the fault goes through.
// A nil place adds nothing, and a step at the fault's own place only the latter.
func (f *Fault) Add(role Role, place *machine.Place) {
	if place != nil {
		f.Pass(place)
		f.AddSite(role, place.Site())
	}
}

// AddSite appends a step, unless the fault or an earlier step is on its line.
func (f *Fault) AddSite(role Role, site code.Site) {
	onLine := func(other code.Site) bool { return other.File == site.File && other.Line == site.Line }
	if site.Line > 0 && !onLine(f.At) && !slices.ContainsFunc(f.Steps, func(s Step) bool { return onLine(s.Site) }) {
		f.Steps = append(f.Steps, Step{role, site})
	}
}

// Pass notes that the fault goes through a place and the calls around it.
func (f *Fault) Pass(place *machine.Place) {
	for at := range place.Outward() {
		if !slices.Contains(f.Through, at) {
			f.Through = append(f.Through, at)
		}
	}
}

// A Set holds the faults of one function, one of each rule at a place.
type Set struct{ faults []*Fault }

// Find returns the fault of a rule at a place, or nil.
func (s *Set) Find(name rule.Name, at code.Site) *Fault {
	for _, f := range s.faults {
		if f.Rule == name && f.At == at {
			return f
		}
	}
	return nil
}

// Add keeps the first account of a fault, and all the places that any account goes through.
func (s *Set) Add(f *Fault) {
	known := s.Find(f.Rule, f.At)
	switch {
	case known == nil:
		s.faults = append(s.faults, f)
		return
	case f.Proof < known.Proof:
		*known, *f = *f, *known
	}
	for _, place := range f.Through {
		if !slices.Contains(known.Through, place) {
			known.Through = append(known.Through, place)
		}
	}
}

// All returns the faults in the order in which they were found.
func (s *Set) All() []*Fault { return s.faults }
