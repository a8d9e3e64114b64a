package check

import (
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// A Fault is one thing that goes wrong when a function runs.
type Fault struct {
	Rule  rule.Name
	Cause Cause
	// At is where the user would edit.
	At ir.Site
	// Subject names what suffers, such as a list; Detail is whatever else the message needs.
	Subject, Detail string
	// Shape names the condition type, where what else the package does with it decides the matter.
	Shape string
	Steps []Step
	Proof Proof
	// Question says what the fault needs of its path.
	symexec.Question
	// Origin is the stamp or the test that causes the fault, where several may share At.
	Origin ir.Site
	// Through holds the places on the way to the fault, in the function and in its callees.
	// A callee with a fault at one of them is the one to blame.
	Through []*symexec.Place
	// Needs holds the steps of a fault that takes several. A callee that does not take them all has a different fault.
	Needs []*symexec.Place
	// Anchor is the place in the function by which callers recognise the fault, if that is not At.
	Anchor ir.Site
	// Sources, if any, are the clocks that the fault needs: a caller that brings its own has a fault of its own.
	Sources []ir.Site
	// Setter, if set, is the place in a callee at which one edit would mend the fault for every caller.
	Setter *symexec.Place
	// Group, if set, makes the package's faults of the rule that share it one finding, at the first.
	Group string
	// Constant, if set, is the string that is at fault. The finding moves to the expression that chooses it.
	Constant string
	// Later, if set, names the exceptions that take the whole package to know.
	Later func(*Fault)

	exceptions []Exception
	// paths and undoing are the evidence, until the fault is judged. doubt is set if that leaves it undecided.
	paths   []*symexec.State
	undoing *symexec.Event
	doubt   *symexec.Doubt
	// types holds those in whose passes the fault shows.
	types []*symexec.ConditionType
	// also holds the places at which callers meet the fault, and peers the rest of its Group.
	also, peers []ir.Site
	// calls holds the faults that have this one's Setter in common, if it stands for them.
	calls []*Fault
}

// A Proof says what the callers of an unexported function can do about its fault.
type Proof uint8

const (
	// Certain faults do not depend on the caller.
	Certain Proof = iota
	// Manifest faults stand unless every caller is shown to guard or repair them.
	Manifest
	// UnlessGuarded faults stand if a caller meets them, or the function is handed to code that is not known.
	UnlessGuarded
	// Latent faults need a certain input, and stand only if a caller is seen to give it.
	Latent
	// CallerEvidence is never reported, but counts as meeting a callee's fault.
	CallerEvidence
)

// A Cause tells the ways to break one rule apart. Each rule declares its own, and "" is the plain one.
type Cause string

// A Step is one place on the way from cause to effect.
type Step struct {
	Role Role
	Site ir.Site
}

// A Role says what happens at a step. Rule.Steps words it.
type Role string

// The roles that several rules have.
const (
	Clock    Role = "clock"
	Test     Role = "test"
	Build    Role = "build"
	Store    Role = "store"
	Source   Role = "source"
	Snapshot Role = "snapshot"
	Write    Role = "write"
	Use      Role = "use"
	Find     Role = "find"
)

// The roles that attribution adds, and words itself.
const (
	called   Role = "caller"
	repeated Role = "again"
)

var attributedSteps = map[Role]string{called: "it shows in this call", repeated: "the same happens here"}

// Add appends a step and notes its place as one that the fault goes through.
// A nil place adds nothing, and a step at the fault's own place only the latter.
func (f *Fault) Add(role Role, place *symexec.Place) {
	if place != nil {
		f.Pass(place)
		f.AddSite(role, place.Site())
	}
}

// maxSteps is more than a finding shows. A fault may have thousands of callers.
const maxSteps = 16

// AddSite appends a step, unless the fault or an earlier step is on its line.
func (f *Fault) AddSite(role Role, site ir.Site) {
	onLine := func(other ir.Site) bool { return other.File == site.File && other.Line == site.Line }
	if site.Line > 0 && len(f.Steps) < maxSteps && !onLine(f.At) && !slices.ContainsFunc(f.Steps, func(s Step) bool { return onLine(s.Site) }) {
		f.Steps = append(f.Steps, Step{role, site})
	}
}

// Step returns the site of the fault's first step with the role.
func (f *Fault) Step(role Role) (ir.Site, bool) {
	for _, step := range f.Steps {
		if step.Role == role {
			return step.Site, true
		}
	}
	return ir.Site{}, false
}

// Pass notes that the fault goes through a place and the calls around it.
func (f *Fault) Pass(place *symexec.Place) {
	for at := range place.Outward() {
		if !slices.Contains(f.Through, at) {
			f.Through = append(f.Through, at)
		}
	}
}

// release drops what only the analysis needs. The paths are large, and a driver may keep the result for long.
func (f *Fault) release() {
	f.Through, f.Needs, f.Setter, f.Later, f.Question = nil, nil, nil, nil, symexec.Question{}
	f.paths, f.undoing, f.doubt, f.types = nil, nil, nil, nil
}

// A faultSet holds one fault of each rule at a place, in the order in which they were found.
type faultSet struct {
	all     []*Fault
	byPlace map[faultKey]*Fault
}

type faultKey struct {
	rule rule.Name
	at   ir.Site
	// One call may be given several bad constants.
	constant string
	origin   ir.Site
}

func (f *Fault) key() faultKey { return faultKey{f.Rule, f.At, f.Constant, f.Origin} }

// add keeps the first account of a fault, and all the places that any account goes through.
func (s *faultSet) add(f *Fault) {
	known := s.byPlace[f.key()]
	switch {
	case known == nil:
		if s.byPlace == nil {
			s.byPlace = map[faultKey]*Fault{}
		}
		s.all, s.byPlace[f.key()] = append(s.all, f), f
		return
	case f.Proof < known.Proof:
		*known, *f = *f, *known
	}
	for _, c := range f.types {
		known.types = appendNew(slices.Clip(known.types), c)
	}
	if len(known.paths) <= maxWitnesses && known.Assumes == f.Assumes && slices.EqualFunc(known.Values, f.Values, symexec.Same) {
		known.paths = append(slices.Clip(known.paths), f.paths...)
	}
	for _, place := range f.Through {
		if !slices.Contains(known.Through, place) {
			known.Through = append(known.Through, place)
		}
	}
}
