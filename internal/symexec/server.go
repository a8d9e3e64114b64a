package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// An object is two lists: the one in memory, and the one that is stored, which State.saved holds.
// A fetch replaces both. A write of the status replaces the stored one. With controller-runtime,
// the reply to any write then replaces the one in memory by a copy of the stored one.

func (x *operation) fetch(s *State, object *Term) (err *Term) {
	content, err := x.make(symbol, Stored), x.make(symbol, 0)
	x.emit(s, &Event{Kind: Replace, Place: x.Place, Value: object, Addr: err})
	changed := s.changed(object)
	content.parts = []*Term{err}
	if object.typ.IsPointer(ir.Holder) {
		content.mark(object.typ.Elem)
	}
	s.memory, s.saved = s.memory.store(object, content), s.saved.store(object, content)
	if changed {
		s.settle(object, true)
	}
	return err
}

func (x *operation) save(s *State) {
	object := x.arg(s, 0)
	e := &Event{Kind: Save, Place: x.Place, Value: object}
	if len(x.Instr.Args) > 1 && x.arg(s, 1).typ != nil {
		e.Other = x.arg(s, 1)
	}
	x.refuse(s, *e)
	x.emit(s, e)
	if !object.typ.IsPointer(ir.Holder) {
		x.yield(s, x.make(symbol, 0))
		return
	}
	changed, drops := false, false
	for before, after := range s.Changes(object) {
		if !before.SameElements(&after) {
			changed, drops = true, drops || !e.Stores(after.Path)
		}
	}
	if drops && e.Replies() {
		// Only here does it matter whether the write succeeds: without a reply, memory keeps what the server dropped.
		x.yield(s.Clone(), x.make(symbol, nonZero))
	}
	x.overwrite(s.memory, &s.saved, object, e.Stores)
	if e.Replies() && !object.Has(Cached) {
		x.emit(s, &Event{Kind: Replace, Place: x.Place, Value: object})
		x.overwrite(s.saved, &s.memory, object, func(*ir.Path) bool { return true })
	}
	if x.Instr.Flags.Has(ir.Applies) && e.Replies() && !slices.ContainsFunc(s.Lists(object), func(l List) bool { return len(l.Conditions) > 0 }) {
		// What an apply leaves out may be another writer's, and then comes back in the reply.
		content := x.make(symbol, Stored).mark(object.typ.Elem)
		s.memory, s.saved = s.memory.store(object, content), s.saved.store(object, content)
	}
	if changed {
		s.settle(object, !drops)
	}
	if drops && e.Replies() {
		x.yield(s, Zero)
	} else {
		x.yield(s, x.make(symbol, 0))
	}
}

// refuse adds the path on which a save in a retry fails. That matters only for what was set before the retry, which no attempt sets again.
func (x *operation) refuse(s *State, save Event) {
	retry := x.Frame
	for retry.Call != nil && !retry.Func.Retries() {
		retry = retry.Call.Frame
	}
	setBefore := func(u Unsaved) bool { return save.Stores(u.Path) && !u.Set.Place.In(retry) }
	if retry.Call != nil && slices.ContainsFunc(s.Unsaved(save.Value), setBefore) {
		refused := s.Clone()
		save.refusedIn = retry
		refused.record(&save)
		x.yield(refused, newTerm(symbol, nonZero, x.id))
	}
}

// overwrite gives an object, in one memory, copies of those of its lists in another that match.
func (x *operation) overwrite(from memory, to *memory, object *Term, match func(*ir.Path) bool) {
	source, content := from.load(object), to.load(object)
	for i := range object.typ.Elem.Lists {
		if path := &object.typ.Elem.Lists[i]; match(path) && len(path.Steps) > 0 {
			field := path.Steps[0]
			content = content.with(field, x.duplicateAlong(from, to, source.get(field), content.get(field), path.Steps[1:], path))
		}
	}
	*to = to.store(object, content)
}

// moveLists gives those lists of a value that match new arrays.
func (x *operation) moveLists(s *State, t *Term, match func(*ir.Path) bool) {
	for i := range t.typ.Lists {
		path := &t.typ.Lists[i]
		if !match(path) || path.Map {
			continue
		}
		list, addr := s.memory.walk(t, path.Steps), s.memory.locate(t, path.Steps)
		// A list that this run has built or edited keeps its array, by which its writes are found.
		if addr != nil && addr.Root().kind != choice && (list.IsSymbolic() || !s.HasEdited()) && !list.Has(Cached) {
			moved := x.duplicateList(s.memory, &s.memory, list.markList(path), path)
			s.memory = s.memory.store(addr, moved)
		}
	}
}

// OnStatus reports whether a Save goes to the status subresource.
func (e *Event) OnStatus() bool { return e.Place.Instr.Flags.Has(ir.OnStatus) }

// Replies reports whether the server's reply to a Save replaces the object.
func (e *Event) Replies() bool { return e.Place.Instr.Flags.Has(ir.Replies) }

// Creates reports whether a Save makes the object.
func (e *Event) Creates() bool { return e.Place.Instr.Flags.Has(ir.Creates) }

// Unlocked reports whether a Save is a merge patch with no optimistic lock.
func (e *Event) Unlocked() bool { return e.Other != nil && e.Other.Has(unlocked) }

// Stores reports whether the server keeps a list of the object that a Save or a Submit sends.
func (e *Event) Stores(path *ir.Path) bool {
	typ := e.Value.typ
	if e.Kind == Submit || typ == nil || !typ.StatusSubresource {
		return true
	}
	// A Node registers itself with its status.
	return e.OnStatus() != path.InSpec || e.Creates() && path.Kind == "Node" && path.Shape.BuiltIn()
}

// MayStore reports whether an event may bring the conditions of a kind to the server. A
// write of any object of that kind may, since it may be a copy that was given them.
func (e *Event) MayStore(kind ir.ObjectKind) bool {
	switch {
	case e.Kind == HandOff:
		return kind.Among(e.Kinds)
	case e.Kind != Save && e.Kind != Submit:
		return false
	case e.Value.typ == nil:
		return e.OnStatus()
	}
	return slices.ContainsFunc(e.Value.typ.Lists, func(p ir.Path) bool { return e.Stores(&p) && kind.Among([]ir.ObjectKind{p.Kind}) })
}

// StoredBy returns an event since another that may have brought the conditions of a kind to the server, a save if there is one, or nil.
func (s *State) StoredBy(kind ir.ObjectKind, since *Event) *Event {
	return s.surestSince(since, func(e *Event) bool { return e.MayStore(kind) })
}

func (s *State) surestSince(since *Event, stores func(*Event) bool) (by *Event) {
	for e := range s.Trace() {
		if e == since || by != nil && by.Kind != HandOff {
			break
		}
		// A save that fails counts as one, once no attempt is left.
		if stores(e) && !s.pass.at.In(e.refusedIn) {
			by = e
		}
	}
	return by
}
