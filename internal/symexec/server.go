package symexec

import (
	"cmp"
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

// fetched returns the results of a call that reads from the server.
func (x *operation) fetched() *Term {
	reply := x.make(symbol, Stored)
	if x.Instr.Flags.Has(ir.Creates) {
		// What has just been made has no past.
		reply.traits &^= Stored
	}
	x.exchanges, reply.place = true, x.Place
	return reply
}

// save sends an object, or the data that a patch holds.
func (x *operation) save(s *State) {
	target, patch := x.arg(s, 0), Zero
	if len(x.Instr.Args) > 1 {
		patch = x.arg(s, 1)
	}
	if target.IsZero() && x.Instr.Flags.Has(ir.Replies|ir.OnStatus) && x.Instr.Dst == ir.NoReg {
		// Its defer statement was not reached.
		x.yield(s, nil)
		return
	}
	e := &Event{Kind: Save, Place: x.Place, Value: target}
	if data := cmp.Or(s.dataIn(patch), s.dataIn(target)); data != nil && x.read(s, e, data) {
		if !Same(e.Value, target) {
			x.sendFor(s, e, target)
			return
		}
	} else if len(x.Instr.Kinds) > 0 {
		if !x.Instr.Flags.Has(ir.MainOnly) {
			x.handOff(s, nil, x.Instr.Kinds)
		}
		x.yield(s, nil)
		return
	} else if patch.typ != nil {
		e.Other = patch
	}
	x.send(s, e)
}

// read makes a Save that of the holder from which data was made, and reports whether the data is that of the object which is written.
func (x *operation) read(s *State, save *Event, data *Term) bool {
	sent, kinds := content(data), x.Instr.Kinds
	if len(kinds) == 0 {
		kinds = save.Value.typ.Kinds()
	}
	if sources := s.sources(sent); len(sources) > 0 {
		sent = sources[0]
	}
	fits := len(kinds) == 0 || slices.ContainsFunc(sent.typ.Kinds(), func(kind ir.ObjectKind) bool { return kind.Among(kinds) })
	// A bare status in a write of the main resource may be the text of an annotation.
	if !fits || !save.OnStatus() && !content(data).typ.Object {
		return false
	}
	if save.Value = sent; data.Overrides(baseField) {
		save.Other = data.get(baseField)
	}
	return true
}

// sendFor saves a holder on behalf of another object, which gets the reply.
func (x *operation) sendFor(s *State, save *Event, target *Term) {
	x.announceSave(s, save)
	x.accept(s, save.Value, save.Stores)
	if save.Replies() && target.typ.IsPointer(ir.Holder) {
		x.fetch(s, target)
	}
	x.yield(s, x.make(symbol, 0))
}

// announceSave shows a Save to the observers. It is first a Submit of each holder that the conditions were copied from.
func (x *operation) announceSave(s *State, save *Event) {
	if save.OnStatus() {
		for _, source := range s.sources(save.Value) {
			save.forwards = true
			x.notify(s, &Event{Kind: Submit, Place: x.Place, Value: source})
			x.accept(s, source, func(path *ir.Path) bool { return !path.InSpec })
		}
	}
	x.emit(s, save)
}

// accept takes those lists of a holder that match for stored.
func (x *operation) accept(s *State, holder *Term, match func(*ir.Path) bool) {
	if changed := s.changed(holder); holder.typ.IsPointer(ir.Holder) {
		if x.overwrite(s.memory, &s.saved, holder, match); changed {
			s.settle(holder, !s.changed(holder))
		}
	}
}

// send saves an object itself.
func (x *operation) send(s *State, e *Event) {
	object := e.Value
	x.refuse(s, *e)
	x.announceSave(s, e)
	if !object.typ.IsPointer(ir.Holder) {
		x.yield(s, x.make(symbol, 0))
		return
	}
	// The reply for an object that was decoded, or built, has a status that the path has never seen.
	isUnread := object.kind == allocated && !s.saved.holds(object) && !e.Creates() && !e.OnStatus() && object.typ.StatusSubresource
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
	if (isUnread || x.Instr.Flags.Has(ir.Applies)) && e.Replies() && !slices.ContainsFunc(s.Lists(object), func(l List) bool { return len(l.Conditions) > 0 }) {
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

// Forwards reports whether a Save sends conditions that were set in another holder, whose Submit came just before.
func (e *Event) Forwards() bool { return e.forwards }

// Unlocked reports whether a Save is a merge patch with no optimistic lock.
func (e *Event) Unlocked() bool { return e.Other != nil && e.Other.Has(unlocked) }

// Stores reports whether the server keeps a list of the object that a Save or a Submit sends.
func (e *Event) Stores(path *ir.Path) bool {
	typ := e.Value.typ
	if e.Kind == Submit || typ == nil || !typ.StatusSubresource && !e.Place.Instr.Flags.Has(ir.MainOnly) {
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
