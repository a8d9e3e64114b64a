package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A State is one path, or several that have merged. Its slices other than regs
// are shared between states, so no element is ever overwritten.
type State struct {
	regs   []*Term
	caller *suspended
	memory memory
	// saved is memory as the server, or the caller, last saw it.
	saved       memory
	constraints []*constraint
	// history holds every test of the paths that the state stands for, where constraints holds those that they share.
	history *history
	notes   []Note
	marks   Marks
	trace   *Event
	pass    *pass
	progress
	// results holds what the running function returned, and returned says where the entry function did.
	results  []*Term
	returned *Place
}

// suspended is a call that waits for its callee.
type suspended struct {
	regs   []*Term
	caller *suspended
	hash   uint64
	newest int32
}

// suspend keeps the values of the registers that are live after a call.
func suspend(regs []*Term, caller *suspended) *suspended {
	waiting := &suspended{regs: regs, caller: caller}
	if caller != nil {
		waiting.hash, waiting.newest = caller.hash, caller.newest
	}
	for _, t := range regs {
		waiting.hash, waiting.newest = mix(waiting.hash, t.hash), max(waiting.newest, t.newest)
	}
	return waiting
}

// A Note is something that an observer must remember about a path. Paths with different notes do not merge.
type Note int32

// Marks record what may have happened on a path.
type Marks uint8

// The marks.
const (
	// EditedMeta: the spec or the metadata of an object was edited.
	EditedMeta Marks = 1 << iota
	// Finalized: a finalizer was removed.
	Finalized
	// leaked: a decision may rest on conditions in a way that was not followed.
	leaked
)

// Marked reports whether the path has any of the marks.
func (s *State) Marked(marks Marks) bool { return s.marks&marks != 0 }

// Clone returns a state that goes on independently.
func (s *State) Clone() *State {
	clone := *s
	clone.regs = slices.Clone(s.regs)
	return &clone
}

// Freeze returns the state as it is now, for questions only.
func (s *State) Freeze() *State {
	frozen := *s
	frozen.regs = nil
	return &frozen
}

// Notes returns the path's notes.
func (s *State) Notes() []Note { return s.notes }

// Note adds a note.
func (s *State) Note(n Note) {
	if !slices.Contains(s.notes, n) {
		s.notes = append(slices.Clip(s.notes), n)
	}
}

// DropNotes removes the notes that match.
func (s *State) DropNotes(match func(Note) bool) {
	if slices.ContainsFunc(s.notes, match) {
		s.notes = slices.DeleteFunc(slices.Clone(s.notes), match)
	}
}

// memory holds the cells that have been written. Any other holds zero if it
// was allocated, and otherwise what it held on entry.
type memory []cell

type cell struct{ root, value *Term }

func (m memory) load(addr *Term) *Term {
	if addr.kind == address {
		return m.load(addr.parent).get(addr.name)
	}
	if addr.kind == choice {
		return either(addr.join, m.load(addr.parts[0]), m.load(addr.parts[1]))
	}
	for _, c := range m {
		if c.root.hash == addr.hash {
			return c.value
		}
	}
	if addr.kind == allocated {
		return Zero
	}
	return addr.get(ir.DerefStep)
}

func (m memory) store(addr, value *Term) memory {
	for ; addr.kind == address; addr = addr.parent {
		value = m.load(addr.parent).with(addr.name, value)
	}
	if addr.kind == zeroKind || addr.kind == choice {
		return m
	}
	next := make(memory, 0, len(m)+1)
	for _, c := range m {
		if c.root.hash != addr.hash {
			next = append(next, c)
		}
	}
	if addr.kind == allocated || value.kind == record || value.hash != addr.get(ir.DerefStep).hash {
		next = append(next, cell{addr, value})
	}
	return next
}

func (m memory) holds(root *Term) bool {
	return slices.ContainsFunc(m, func(c cell) bool { return c.root.hash == root.hash })
}

// cells measures what a path remembers. Nothing bounds it: a cell behind a symbol is never collected, and a join keeps those of both paths.
func (s *State) cells() int { return max(len(s.memory), len(s.saved)) }

// Load returns what an address holds.
func (s *State) Load(addr *Term) *Term { return s.memory.load(addr) }

// Return returns where a path has left the entry function.
func (s *State) Return() *Place { return s.returned }
