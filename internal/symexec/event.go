package symexec

import (
	"iter"

	"example.com/condlint/internal/ir"
)

// A Place is one instruction of one call.
type Place struct {
	Instr *ir.Instr
	Frame *Frame
	// id is the same in every pass for the same instruction, calls and rounds of loops.
	id uint64
	// treatment is what became of a call that some path did not follow.
	treatment Treatment
}

// A Frame is one call. The entry function's has no Call.
type Frame struct {
	Func  *ir.Func
	Call  *Place
	depth int
	id    uint64
	// typeArgs holds the methods of a generic function's type arguments.
	typeArgs []ir.Method
}

// Outward yields the place and then each call around it, leaving out the models of library functions.
func (p *Place) Outward() iter.Seq[*Place] {
	return func(yield func(*Place) bool) {
		for at := p; at != nil; at = at.Frame.Call {
			if !at.Frame.Func.Modelled() && !yield(at) {
				return
			}
		}
	}
}

// Innermost returns the place itself, or the call to the model that it lies in.
func (p *Place) Innermost() *Place {
	for at := range p.Outward() {
		return at
	}
	return p
}

// Own returns the innermost place, this one or a call around it, that is written in the entry function.
func (p *Place) Own() *Place {
	outermost := p
	for outermost.Frame.Call != nil {
		outermost = outermost.Frame.Call
	}
	for at := range p.Outward() {
		if f, entry := at.Frame.Func, outermost.Frame.Func; f == entry || f.Parent == entry.Name || f.Parent != "" && f.Parent == entry.Parent {
			return at
		}
	}
	return outermost
}

// In reports whether the place lies in the call, or in one that it made.
func (p *Place) In(frame *Frame) bool {
	for at := p; at != nil; at = at.Frame.Call {
		if at.Frame == frame {
			return true
		}
	}
	return false
}

// Site returns where the place is in the source.
func (p *Place) Site() ir.Site {
	p = p.Innermost()
	return ir.Site{Package: p.Frame.Func.Package, File: p.Frame.Func.File, Line: p.Instr.Line, Column: p.Instr.Column}
}

// An Event is something that a path did to conditions.
type Event struct {
	Kind  EventKind
	Place *Place
	// What Addr, Value and Other hold depends on the kind.
	Addr, Value, Other *Term
	// Edit is set on a Write that a callee's summary stands for.
	Edit *ir.Edit
	// Kinds holds the kinds of object that a HandOff may save.
	Kinds    []ir.ObjectKind
	forwards bool
	// refusedIn is set on a Save that fails, and is the retry that will try it again.
	refusedIn *Frame
	// memory is as it was just before; a cell in it may be gone from the path by now.
	memory memory
	prev   *Event
	// age counts the events before this one.
	age int
}

// An EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	// Write: Value replaces Other at Addr.
	Write EventKind = iota
	// RestWrite: a callee that only sets other types makes the Edit, at Addr.
	RestWrite
	// Sort: the elements of the array at Addr change places.
	Sort
	// Test: Value was found to differ from Other. Observers see it in the trace only.
	Test
	// Snapshot: the list or status in Value is kept in a variable.
	Snapshot
	// Copy: Value is a deep copy of Other.
	Copy
	// Find: a look-up returned the pointer in Value.
	Find
	// Read: the field at Addr is read through a pointer that a look-up returned.
	Read
	// NilUse: the nil in Value, which a look-up returned, is dereferenced.
	NilUse
	// Compare: Value and Other are compared; Addr is the outcome.
	Compare
	// Save: the object in Value is sent to the server, as a patch against Other if that is set.
	Save
	// Submit: the object in Value goes to an interface method that is named for saving.
	Submit
	// Escape: Value goes to code that is not followed.
	Escape
	// HandOff: code that is not followed may save objects of the Kinds.
	HandOff
	// Replace: a fetch, or the reply to a write, is about to replace the conditions of the object in Value. Addr is the error of a fetch.
	Replace
	// Reply: a clientset returns Other for the object in Value, which it leaves alone.
	Reply

	// EventKinds is the number of kinds.
	EventKinds
)

func (s *State) record(e *Event) {
	e.memory = s.memory
	e.prev, e.age, s.trace = s.trace, s.trace.nextAge(), e
}

func (e *Event) nextAge() int {
	if e == nil {
		return 0
	}
	return e.age + 1
}

// Trace yields the path's events, the latest first. Of paths that have merged it follows one.
func (s *State) Trace() iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for e := s.trace; e != nil && yield(e); {
			e = e.prev
		}
	}
}

// At returns the path with all that it knows now, but with its memory and its trace as they were just before one of its events.
func (s *State) At(e *Event) *State {
	then := s.Freeze()
	then.memory, then.trace = e.memory, e.prev
	return then
}

// Before reports whether e came before another event of the same path.
func (e *Event) Before(other *Event) bool { return e.age < other.age }

// An Observer watches an execution.
type Observer interface {
	// See is called before an event takes effect.
	See(s *State, e *Event)
	// Exit is called for each path that leaves the entry function.
	Exit(s *State, results []*Term)
	// EndPass is called when all the paths for one type have ended.
	EndPass()
}
