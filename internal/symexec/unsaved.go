package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// An Unsaved is a tracked condition that a path has set in an object since it was last fetched or saved.
type Unsaved struct {
	Condition
	Path *ir.Path
	// Old is the stored condition of the same type, or nil if the path has not found one.
	Old *Condition
	// Set is the latest write to it.
	Set  *Event
	list List
}

// A SetID tells one set from another on all paths. The write itself would not do, since a joined path keeps only its witness's.
type SetID struct {
	statement      ir.Site
	typ            uint64
	status, reason string
}

// ID identifies the set that left a condition.
func (u *Unsaved) ID() SetID {
	id := SetID{statement: u.Set.Place.Own().Site(), typ: u.Type.hash}
	if u.Status.isName() {
		id.status = u.Status.name
	}
	if u.Reason.isName() {
		id.reason = u.Reason.name
	}
	return id
}

// Completes returns the earlier sets that a condition still shows: all that was written since is its time, its generation or a field that was empty.
func (s *State) Completes(u Unsaved) (sets []SetID) {
	for {
		field, _ := u.Set.Addr.Field()
		if field != ir.TimeField && field != ir.GenerationField && (!ir.IsRole(field) || !u.Set.Other.IsZero()) {
			return sets
		}
		if field == ir.ReasonField {
			u.Reason = Zero
		}
		if u.Set = s.At(u.Set).LastWrite(&u.list); u.Set == nil {
			return sets
		}
		sets = append(sets, u.ID())
	}
}

// Unsaved returns the conditions that the path has set in an object, and that the server does not have.
// It knows them of an object that an event or an exit is about; another may differ between paths that are still joined.
func (s *State) Unsaved(object *Term) (all []Unsaved) {
	if !s.HasEdited() || s.choiceIn(object) != nil {
		return nil
	}
	for before, after := range s.Changes(object) {
		for _, c := range after.Conditions {
			// A condition that is copied whole from another list was set, if at all, elsewhere.
			if before.Holds(c.Value) || c.Value.InList() || c.Value.Base().Has(Havocked) {
				continue
			}
			u := Unsaved{Condition: c, Path: after.Path, Set: s.LastWrite(&after), list: after}
			if i := slices.IndexFunc(before.Conditions, func(old Condition) bool { return s.Equal(old.Type, c.Type) }); i >= 0 {
				u.Old = &before.Conditions[i]
			}
			// The type is given as the function names it, which is the same on every path.
			for _, tracked := range s.pass.tracked {
				if s.Equal(tracked.Value, c.Type) {
					u.Type = tracked.Value
				}
			}
			if u.Set != nil {
				all = append(all, u)
			}
		}
	}
	return all
}

// LastWrite returns the latest write to the tracked conditions of a list.
func (s *State) LastWrite(list *List) *Event {
	for e := range s.Trace() {
		if e.Kind != Write || e.Value.GrewRest() || Same(e.Value, e.Other) {
			continue
		}
		if _, array := e.Addr.Element(); array != nil {
			if Same(array, list.Array) {
				return e
			}
		} else if typ := e.Value.typ; typ != nil && (!typ.Pointer || !typ.Object) && !typ.Is(ir.Condition) && !list.heldBefore(e) &&
			slices.ContainsFunc(s.At(e).Lists(e.Value), func(l List) bool { return Same(l.Array, list.Array) && len(l.Conditions) > 0 }) {
			return e
		}
	}
	return nil
}

// heldBefore reports whether an object had the list before a write, which then only passes it on to another.
func (l *List) heldBefore(write *Event) bool {
	return l.holder.typ.IsPointer(ir.Holder) && Same(write.memory.walk(l.holder, l.Path.Steps), l.Value)
}

// Failed reports whether a path leaves the entry function with an error.
func (s *State) Failed(results []*Term) bool {
	return s.pass.Entry.Traits.Has(ir.Fails) && s.failed(results[len(results)-1])
}

// Signals reports whether some result may be an error that is not nil, or a struct that is not empty, such as a request to be called again.
func (s *State) Signals(results []*Term) bool {
	return slices.ContainsFunc(results, func(result *Term) bool {
		for t := range result.Alternatives() {
			if t.Has(inexact) || t.typ == nil && (t.kind == record && !Same(t, Zero) || t.kind != record && t.kind != constant && s.Differ(t, Zero)) {
				return true
			}
		}
		return false
	})
}

// isEdited reports whether one of the path's edits lies on the way from a value to a list, or in it.
func (s *State) isEdited(t *Term, path *ir.Path) (edited bool) {
	s.memory.eachOwner(t, path, func(owner *Term, path *ir.Path) { edited = edited || s.isEditedAlong(owner, path) })
	return edited
}

func (s *State) isEditedAlong(t *Term, path *ir.Path) bool {
	edited := func(cell *Term) bool {
		return slices.ContainsFunc(s.edits, func(addr *Term) bool { return Same(addr.Root(), cell.Root()) })
	}
	for i, step := range path.Steps {
		if t.kind == choice || step == ir.DerefStep && edited(t) || step == ir.FirstStep && edited(viewOf(t).array) {
			return true
		}
		t = s.memory.walk(t, path.Steps[i:i+1])
	}
	return t.kind == choice || edited(viewOf(t).array) || path.Pointers && slices.ContainsFunc(viewOf(t).values(s.memory), edited)
}

// changed reports whether the path has edited a tracked condition in a value, and not saved that.
func (s *State) changed(object *Term) bool {
	for i := 0; object.typ != nil && i < len(object.typ.Lists); i++ {
		if s.changedList(object, &object.typ.Lists[i]) {
			return true
		}
	}
	return false
}

func (s *State) changedList(object *Term, path *ir.Path) bool {
	switch {
	case !s.HasEdited() || !s.isEdited(object, path):
		return false
	case s.choiceAlong(s.memory, object, path) != nil, s.choiceAlong(s.saved, object, path) != nil:
		return true
	case s.untouched(object, path):
		return false
	}
	before, after := s.list(s.saved, object, path), s.list(s.memory, object, path)
	return !before.SameElements(&after)
}

// HasEdited reports whether the path has written a tracked condition of any object.
func (s *State) HasEdited() bool { return len(s.edits) > 0 }

// SavedBy returns the event by which the server may have a condition all the same, such as the save of another object
// of its kind, or nil. One that came with a whole list may be from such an object, which was saved before.
func (s *State) SavedBy(u *Unsaved) *Event {
	if u.Set.copiesList() {
		return s.StoredBy(u.Path.Kind, nil)
	}
	return s.surestSince(u.Set, func(e *Event) bool { return e.MayStore(u.Path.Kind) && s.At(e).MaySave(e, u) })
}

// MaySave reports whether an event that is about to happen may bring a condition to the server.
// The save of another object of its kind does unless that is known to lack it.
func (s *State) MaySave(e *Event, u *Unsaved) bool {
	if !e.MayStore(u.Path.Kind) || e.Kind != Save || e.Value.typ == nil || s.choiceIn(e.Value) != nil {
		return e.MayStore(u.Path.Kind)
	}
	return slices.ContainsFunc(s.Lists(e.Value), func(l List) bool {
		return slices.ContainsFunc(l.Conditions, func(c Condition) bool {
			copiedBeforeSet := u.Old != nil && Same(c.Value, u.Old.Value)
			return !c.Value.Has(Stored) || s.Equal(c.Type, u.Type) && !copiedBeforeSet
		})
	})
}

// FetchFailed reports whether the path's last fetch, since a condition was set, is of its kind and may have failed.
func (s *State) FetchFailed(u *Unsaved) bool {
	for e := range s.Trace() {
		if e == u.Set {
			break
		}
		if e.Kind == Replace && e.Addr != nil {
			return u.Path.Kind.Among(e.Value.typ.Kinds()) && !s.Equal(e.Addr, Zero)
		}
	}
	return false
}

// Mirrors reports whether a list is a copy of one that the path has saved.
func (s *State) Mirrors(list *List) bool {
	for e := range s.Trace() {
		if e.Kind == Save && e.MayStore(list.Path.Kind) {
			write := s.LastWrite(list)
			return write != nil && write.copiesList() && e.Before(write) && slices.ContainsFunc(s.At(e).Lists(e.Value), func(saved List) bool { return saved.SameElements(list) })
		}
	}
	return false
}

func (e *Event) copiesList() bool {
	element, _ := e.Addr.Element()
	return element == nil && (!e.Value.typ.IsValue(ir.List) || !e.Value.Appended())
}

// Deleting reports whether the path is one for an object that is being deleted.
func (s *State) Deleting() bool {
	return s.Marked(Finalized) || slices.ContainsFunc(s.constraints, func(c *constraint) bool {
		t := c.a
		if t.kind == selected && t.name == ir.DerefStep {
			t = t.parent
		}
		return !c.equal && c.b.IsZero() && t.kind == selected && t.name == "DeletionTimestamp"
	})
}

// failed reports whether the path has shown an error not to be nil. One that wraps others is the test that they are not all nil.
func (s *State) failed(err *Term) bool {
	return s.Differ(err, Zero) || err.kind == not && s.Refuted(err.parts[0])
}
