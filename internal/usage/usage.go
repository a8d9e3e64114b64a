// Package usage finds conditions that the API server refuses, that are read
// without being there, or that never reach the server.
package usage

import (
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// A Watcher watches one run.
type Watcher struct {
	m      *machine.Machine
	faults *fault.Set
	// updates holds the saves through the main resource that carried changed conditions.
	updates     []*update
	savesStatus bool
	// savedWrites holds the writes that some path saves properly.
	savedWrites []code.Site
}

type update struct {
	*fault.Fault
	// lost is set when a path ends without a status write after it, and followed when one has such a write.
	lost, followed bool
	// forMeta is set when the update also carries a change that it can save.
	forMeta bool
}

// Notes from this one on are the indexes of updates; the observers of a run share the notes.
const firstUpdate machine.Note = 1 << 16

// New returns the watcher of a run, which adds to faults.
func New(m *machine.Machine, faults *fault.Set) *Watcher { return &Watcher{m: m, faults: faults} }

// See checks one event.
func (w *Watcher) See(s *machine.State, e *machine.Event) {
	switch e.Kind {
	case machine.Write:
		w.written(s, e)
	case machine.Escape:
		w.released(s, e.Value, e.Place)
	case machine.NilUse:
		w.uncheckedFind(s, e)
	case machine.Save, machine.Submit:
		w.left(s, e.Value)
		w.save(s, e)
	}
}

// Exit checks what a path leaves to the caller.
func (w *Watcher) Exit(s *machine.State, results []*machine.Term) {
	for _, result := range results {
		w.released(s, result, nil)
	}
	for _, holder := range s.Edited() {
		w.left(s, holder)
	}
	for _, param := range w.m.Params {
		if param.Type().IsPointer(code.List) {
			w.left(s, param)
		}
	}
	for _, n := range s.Notes() {
		if n >= firstUpdate {
			u := w.updates[n-firstUpdate]
			u.lost = true
			u.followed = u.followed || s.Marked(machine.MaySave)
		}
	}
}

// Finish reports what needed every path.
func (w *Watcher) Finish() {
	for _, u := range w.updates {
		// An update for a finalizer is no attempt to save the conditions, where other paths do save them.
		write, _ := u.Step(fault.Write)
		if u.lost && !u.followed && !slices.Contains(w.savedWrites, write) && (!u.forMeta || !w.savesStatus) {
			w.faults.Add(u.Fault)
		}
	}
}

func (w *Watcher) save(s *machine.State, e *machine.Event) {
	if e.Kind == machine.Submit || e.OnStatus() {
		w.savesStatus = true
		for _, list := range s.Lists(e.Value) {
			if write := lastWrite(s, &list); write != nil {
				w.savedWrites = append(w.savedWrites, write.Own().Site())
			}
		}
		s.DropNotes(func(n machine.Note) bool {
			if n >= firstUpdate {
				w.updates[n-firstUpdate].followed = true
			}
			return n >= firstUpdate
		})
		return
	}
	typ := e.Value.Type()
	if typ == nil || !typ.StatusSubresource || s.Marked(machine.MaySave) {
		return
	}
	for before, after := range s.Changes(e.Value) {
		set := slices.ContainsFunc(after.Conditions, func(c machine.Condition) bool { return !before.Holds(c.Value) && !c.Value.InList() })
		write := lastWrite(s, &after)
		if !set || write == nil {
			continue
		}
		at := e.Place.Own().Site()
		n := slices.IndexFunc(w.updates, func(u *update) bool { return u.At == at })
		if n < 0 {
			f := &fault.Fault{Rule: rule.StatusNotSaved, At: at, Subject: typ.Name, Proof: fault.UnlessGuarded}
			f.AddSite(fault.Write, write.Own().Site())
			f.Add(fault.Use, e.Place)
			n, w.updates = len(w.updates), append(w.updates, &update{Fault: f})
		}
		w.updates[n].forMeta = w.updates[n].forMeta || s.Marked(machine.EditedMeta)
		s.Note(firstUpdate + machine.Note(n))
	}
}

// lastWrite returns the latest write to a list since any status was saved.
func lastWrite(s *machine.State, list *machine.List) *machine.Place {
	for e := range s.Trail() {
		if e.Kind == machine.Save && e.OnStatus() {
			break
		}
		if e.Kind != machine.Write {
			continue
		}
		if _, array := e.Addr.Element(); array != nil && machine.Same(array, list.Array) || machine.Same(e.Value, list.Value) {
			return e.Place
		}
	}
	return nil
}

func (w *Watcher) uncheckedFind(s *machine.State, e *machine.Event) {
	lookUp := e.Value.Place()
	searched := s.Tested(func(t *machine.Term) bool {
		typ, sought := t.Type(), lookUp.Instr.Type
		if owner, _ := t.Owner(); typ == nil && owner != nil {
			typ = owner.Type()
		}
		// Reading conditions of another type is no search for this one.
		return t.Has(machine.Listed) && t.Has(machine.Stored) && (typ == nil || sought == nil || typ.Shape.Name == sought.Shape.Name)
	})
	murky := s.Tested(func(t *machine.Term) bool { return t.Has(machine.Murky | machine.Probing) })
	// Code that goes through a table of types has likely made sure of this one.
	if !searched || murky || w.m.OpaqueTypes || w.m.Entry.Traits.Has(code.Builder) || s.Marked(machine.Forgot|machine.Presumed|machine.Leaked) || s.GuardedByProxy() {
		return
	}
	f := &fault.Fault{Rule: rule.UncheckedFind, At: e.Place.Own().Site(), Proof: fault.IfReached}
	f.Add(fault.Find, lookUp)
	f.Add(fault.Use, e.Place)
	w.faults.Add(f)
}
