package check

import "slices"

// An Exception names a fact about Kubernetes, or a common intent, by which a fault that a path shows is none.
// That the path may not be feasible is no exception: that verdict is undecided.
type Exception string

// The exceptions.
const (
	AlreadyTrue    Exception = "already-true"
	BeingDeleted   Exception = "being-deleted"
	BuilderMethod  Exception = "builder-method"
	DelegatedTimes Exception = "delegated-times"
	DistinctTypes  Exception = "distinct-types"
	DryRun         Exception = "dry-run"
	FrameworkSaves Exception = "framework-saves"
	HistoryList    Exception = "history-list"
	LatestLast     Exception = "latest-last"
	LivePointer    Exception = "live-pointer"
	MergedList     Exception = "merged-list"
	Mirroring      Exception = "mirroring"
	NewCondition   Exception = "new-condition"
	NewGeneration  Exception = "new-generation"
	Placeholder    Exception = "placeholder"
	RestampedLater Exception = "restamped-later"
	RetriedPass    Exception = "retried-pass"
	ServerStamps   Exception = "server-stamps"
	StagedList     Exception = "staged-list"
	StepOfAPass    Exception = "step-of-a-pass"
	TestSupport    Exception = "test-support"
)

// Exceptions gives the reason for each exception. A test switches each off in turn, and wants a fixture to fail.
var Exceptions = map[Exception]string{
	AlreadyTrue:    `"Unless it is already True" guards a project's condition that is only ever True, such as a Job's Complete.`,
	BeingDeleted:   "An object that is being deleted may be gone before anyone could read the condition.",
	BuilderMethod:  "A method that returns its receiver is one link of a chain, and a later link may finish the condition.",
	DelegatedTimes: "A package that never stamps or saves, and could not work at all otherwise, leaves the time to whoever saves.",
	DistinctTypes:  "Two types that a function is given under different names are meant to differ.",
	DryRun:         "A caller that wants only the other results of a function that edits nothing is asking what would change.",
	FrameworkSaves: "A callback that never saves its object leaves that to whoever started its framework.",
	HistoryList:    "A list that no marker keys and no function edits by Type may be a history, in which types repeat.",
	LatestLast:     "A project's own setter may move what it sets to the end, so that the last condition is the latest.",
	LivePointer:    "Code that writes through a pointer from a look-up knows that the pointer is live.",
	MergedList:     "A condition out of another list is being converted or merged, and that list may have been sifted.",
	Mirroring:      "A function that stamps on no path has not taken charge of the time, and may be mirroring a condition.",
	NewCondition:   "A condition that is handed in to be stamped, or that another copy of the list lacks, is being prepared and has no past.",
	NewGeneration:  "A new generation is a change, on which a condition may well start over.",
	Placeholder:    "A condition that is added only while it is absent, by a function that does save the status, is added again by the next pass.",
	RestampedLater: "The package sets the times in a pass of its own, by comparing the old list with the new.",
	RetriedPass:    "A pass that fails, fails to save, or asks to run again may leave unsaved what other paths do save: the next pass sets it anew.",
	ServerStamps:   "The API server fills in the time of a certificate request's condition.",
	StagedList:     "A list that is not serialised gathers conditions for a setter, which gives them their times.",
	StepOfAPass:    "A function that is handed its object runs when its caller sees fit, so only the caller can show that every pass runs it.",
	TestSupport:    "A file that imports a test library is a test in all but name; -test checks it.",
}

// Unless names an exception that silences the fault if it applies.
func (f *Fault) Unless(exception Exception, applies bool) {
	if applies && !slices.Contains(f.exceptions, exception) {
		f.exceptions = append(f.exceptions, exception)
	}
}

func (p *Package) excused(f *Fault) bool {
	i := slices.IndexFunc(f.exceptions, func(e Exception) bool { return !slices.Contains(p.engine.Waived, e) })
	if i >= 0 {
		p.noteExcused(f)
	}
	return i >= 0
}
