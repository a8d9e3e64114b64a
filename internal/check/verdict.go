package check

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// A verdict is what the evidence says of a fault.
type verdict uint8

const (
	noFault verdict = iota
	undecided
	atFault
)

// A Claim says of which paths a rule's fault must hold.
type Claim uint8

const (
	// SomePath: one path that can happen shows the fault.
	SomePath Claim = iota
	// EveryPath: the fault also needs that no path does better, so a pass that was cut short cannot show it.
	EveryPath
)

// maxWitnesses bounds the paths that are kept of one fault. Past it, a fault that they all fail to show is undecided.
const maxWitnesses = 16

// On adds a path that shows the fault. A fault with none must follow from the SSA form alone.
func (f *Fault) On(s *symexec.State) *Fault {
	if f.types = s.Tracked(); len(f.paths) <= maxWitnesses {
		f.paths = append(f.paths, s.Freeze())
	}
	return f
}

// Past notes an event that may undo the fault: a save, or code that is not known. The surest of them counts.
func (f *Fault) Past(e *symexec.Event) {
	if e != nil && (f.undoing == nil || isSure(e)) {
		f.undoing = e
	}
}

func isSure(e *symexec.Event) bool { return e.Kind == symexec.Save || e.Kind == symexec.Submit }

// Report raises a fault. The first account of a rule's fault at a place is kept.
func (f *Function) Report(fault *Fault) {
	if f.Holds(fault) {
		f.faults.add(fault)
	}
}

// Holds judges a fault on the function's own evidence. Report asks this too; a rule needs
// it only for a fault that it holds back, or that would change what else it reports.
func (f *Function) Holds(fault *Fault) bool {
	if fault.undoing != nil && isSure(fault.undoing) || f.Package.excused(fault) {
		return false
	}
	key := account{fault.key(), fault.Cause, fault.Detail}
	v := atFault
	if (!f.confirmed[key] || fault.undoing != nil) && !f.Package.liesAbroad(fault) {
		v = f.weigh(fault)
	}
	switch v {
	case atFault:
		f.confirmed[key], fault.paths = true, nil
	case undecided:
		doubted := *fault
		f.doubted.add(&doubted)
	case noFault:
		f.Package.noteSilence(fault, func() string { return "its path cannot happen: the tests on it contradict each other" })
	}
	return v == atFault
}

// IsSure reports whether a path can happen beyond doubt, as one must that a rule takes for evidence against a fault.
func IsSure(s *symexec.State, assumes symexec.Premise) bool {
	possible, doubt := symexec.Recheck(&symexec.Question{Assumes: assumes}, s)
	return possible && doubt == nil
}

// An account is one way in which a fault shows. Once a path has confirmed it, others need no recheck.
type account struct {
	faultKey
	cause  Cause
	detail string
}

// weigh rechecks a fault's paths, and leaves the doubt in a fault that is undecided.
func (f *Function) weigh(fault *Fault) verdict {
	if known := f.doubted.byPlace[fault.key()]; known != nil && len(known.paths) > maxWitnesses {
		fault.doubt = known.doubt
		return undecided
	}
	v, bound := atFault, f.partial
	if len(fault.paths) > 0 {
		bound = cmp.Or(bound, fault.paths[0].Bound())
		v = recheck(fault)
	}
	switch {
	case v == noFault:
		return noFault
	case fault.undoing != nil:
		doubt := fault.undoing.Doubt()
		fault.doubt, fault.paths = &doubt, nil
	case f.Package.rule(fault.Rule).Claim == EveryPath && bound != "":
		fault.doubt, fault.paths = &symexec.Doubt{Cause: bound}, nil
	default:
		return v
	}
	return undecided
}

// recheck looks for a path that is sure alone, and then asks of all together, since they may take both sides of an unknown test.
func recheck(fault *Fault) verdict {
	var possible []*symexec.State
	for _, s := range fault.paths {
		ok, doubt := symexec.Recheck(&fault.Question, s)
		if ok && doubt == nil {
			fault.doubt = nil
			return atFault
		}
		if ok {
			possible, fault.doubt = append(possible, s), doubt
		}
	}
	if len(possible) == 0 && len(fault.paths) > maxWitnesses {
		fault.doubt = &symexec.Doubt{Cause: symexec.TooManyCases}
		return undecided
	}
	if fault.paths = possible; len(possible) == 0 {
		return noFault
	}
	return undecided
}

// settleDoubts asks again about each undecided fault, with all its paths together: they may take both sides of an unknown test.
func (f *Function) settleDoubts() {
	for _, fault := range f.doubted.all {
		if len(fault.paths) > 1 && !f.has(fault) {
			if ok, doubt := symexec.Recheck(&fault.Question, fault.paths...); ok && doubt == nil {
				sure := *fault
				sure.doubt, sure.paths = nil, nil
				f.faults.add(&sure)
			}
		}
		fault.paths = nil
	}
	f.doubted.all = slices.DeleteFunc(f.doubted.all, f.has)
}

// has reports whether the function surely has a fault, under its rule or a kindred one.
func (f *Function) has(fault *Fault) bool {
	return slices.ContainsFunc(f.faults.all, func(sure *Fault) bool {
		return sure.At == fault.At && f.Package.kin(sure.Rule) == f.Package.kin(fault.Rule) && sure.Proof <= fault.Proof
	})
}

// CutShort says that a rule keeps no more paths of the function.
func (f *Function) CutShort() { f.partial = symexec.TooManyPaths }

func (f *Function) cutShort() symexec.Cause {
	if f.Executor != nil && f.Executor.Partial != "" {
		return f.Executor.Partial
	}
	return f.partial
}

// watchedRules returns those whose faults come from the function's paths.
func (f *Function) watchedRules() (names []rule.Name) {
	for _, r := range f.Package.rules {
		if r.Watch != nil {
			names = append(append(names, r.Name), r.Serves...)
		}
	}
	return names
}
