package check

import "slices"

// An Exception names a case in which a fault that a path shows is not reported.
// It is the last resort: where the analysis is wrong, the analysis is corrected.
type Exception string

// The exceptions.
const (
	AlreadyTrue     Exception = "already-true"
	BeingDeleted    Exception = "being-deleted"
	BuilderMethod   Exception = "builder-method"
	ComputedType    Exception = "computed-type"
	DelegatedTimes  Exception = "delegated-times"
	DryRun          Exception = "dry-run"
	GrowingMessage  Exception = "growing-message"
	HistoryList     Exception = "history-list"
	LatestLast      Exception = "latest-last"
	LivePointer     Exception = "live-pointer"
	MergedList      Exception = "merged-list"
	Mirroring       Exception = "mirroring"
	OpaqueGuard     Exception = "opaque-guard"
	OpaqueStatus    Exception = "opaque-status"
	PhaseGuard      Exception = "phase-guard"
	Placeholder     Exception = "placeholder"
	RestampedLater  Exception = "restamped-later"
	RetriedPass     Exception = "retried-pass"
	ReturnedEmpty   Exception = "returned-empty"
	ScratchCopy     Exception = "scratch-copy"
	ServerStamps    Exception = "server-stamps"
	SiblingGuard    Exception = "sibling-guard"
	SignalledStop   Exception = "signalled-stop"
	StagedList      Exception = "staged-list"
	TestSupport     Exception = "test-support"
	TypeTable       Exception = "type-table"
	UnmatchedSwitch Exception = "unmatched-switch"
)

// Exceptions gives the reason for each exception. A test switches each off in turn, and wants a fixture to fail.
var Exceptions = map[Exception]string{
	AlreadyTrue:     `"Unless it is already True" guards a project's condition that is only ever True, such as a Job's Complete.`,
	BeingDeleted:    "An object that is being deleted may be gone before anyone could read the condition.",
	BuilderMethod:   "A method that returns its receiver is one link of a chain, and a later link may finish the condition.",
	ComputedType:    "A Type that is given may be, by the function's contract, the one that was looked for.",
	DelegatedTimes:  "A package that never stamps or saves, and could not work at all otherwise, leaves the time to whoever saves.",
	DryRun:          "A caller that wants only the other results of a function that edits nothing is asking what would change.",
	GrowingMessage:  "A Message that quotes the old one gathers the reports of one pass, in a list that is stored later.",
	HistoryList:     "A list that no marker keys and no function edits by Type may be a history, in which types repeat.",
	LatestLast:      "A project's own setter may move what it sets to the end, so that the last condition is the latest.",
	LivePointer:     "Code that writes through a pointer from a look-up knows that the pointer is live.",
	MergedList:      "A condition out of another list is being converted or merged, and that list may have been sifted.",
	Mirroring:       "A function that stamps on no path has not taken charge of the time, and may be mirroring a condition.",
	OpaqueGuard:     "The path rests on a test of conditions that was not understood, which may be the guard that it seems to lack.",
	OpaqueStatus:    "A new condition may go unstamped for a Status that code which was not followed never gives.",
	PhaseGuard:      "The path rests on a field beside the list, such as a phase, that may let it run only on a transition.",
	Placeholder:     "A condition that is added only while it is absent, by a function that does save the status, is added again by the next pass.",
	RestampedLater:  "The package sets the times in a pass of its own, by comparing the old list with the new.",
	RetriedPass:     "A pass that fails or asks to run again may leave unsaved what other paths do save: the next pass sets it anew.",
	ReturnedEmpty:   "An empty string that a helper returns mostly comes with a result that tells the caller not to use it.",
	ScratchCopy:     "A copy whose field is written again after it was read is scratch space that is being put back in order.",
	ServerStamps:    "The API server fills in the time of a certificate request's condition.",
	SiblingGuard:    "The path has tested a condition of another type, which the project may set only together with this one.",
	SignalledStop:   "A helper that sets a condition and returns an error or a result mostly makes its caller stop.",
	StagedList:      "A list that is not serialised gathers conditions for a setter, which gives them their times.",
	TestSupport:     "A file that imports a test library is a test in all but name; -test checks it.",
	TypeTable:       "Code that goes through a table of types has likely made sure of the one that it looks up.",
	UnmatchedSwitch: "The path matches no case of a switch, which real input may never do.",
}

// Unless names an exception that silences the fault if it applies.
func (f *Fault) Unless(exception Exception, applies bool) {
	if applies && !slices.Contains(f.exceptions, exception) {
		f.exceptions = append(f.exceptions, exception)
	}
}

// Excused reports whether an exception silences a fault. Report asks this too; a rule
// needs it only for a fault that it holds back, or that would change what else it reports.
func (f *Function) Excused(fault *Fault) bool {
	excused := f.Package.excused(fault)
	if excused && slices.Equal(fault.exceptions, []Exception{OpaqueGuard}) {
		met := *fault
		f.doubted.add(&met)
	}
	return excused
}

func (p *Package) excused(f *Fault) bool {
	i := slices.IndexFunc(f.exceptions, func(e Exception) bool { return !slices.Contains(p.engine.Waived, e) })
	if i >= 0 {
		p.noteExcused(f)
	}
	return i >= 0
}
