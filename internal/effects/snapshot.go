package effects

import (
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// baselines holds the comparisons that may have been given a baseline too late.
// Such a one is a fault only if it sees a change of the conditions on no path,
// and the change is then not saved some other way.
type baselines struct {
	late      []*lateBaseline
	sawChange []*code.Instr
}

type lateBaseline struct {
	*fault.Fault
	use     *code.Instr
	outcome *machine.Term
	lost    bool
}

// Notes below this are the indexes of late baselines; the observers of a run share the notes.
const lateNotes machine.Note = 1 << 16

func isLateNote(n machine.Note) bool { return n < lateNotes }

func (w *Watcher) save(s *machine.State, e *machine.Event) {
	status := e.Kind == machine.Submit || e.OnStatus()
	if status || e.Value.Type() != nil && !e.Value.Type().StatusSubresource {
		s.DropNotes(isLateNote)
	}
	if e.Other != nil && (status || !e.Other.Type().StatusSubresource && !s.Marked(machine.EditedMeta)) {
		w.compare(s, e)
	}
}

// compare checks a comparison, or a patch against a base, for a baseline that already shows the edit.
func (w *Watcher) compare(s *machine.State, e *machine.Event) {
	left, right := s.Lists(e.Value), s.Lists(e.Other)
	for i := range min(len(left), len(right)) {
		a, b := &left[i], &right[i]
		w.noteCompared(a, e.Place)
		w.noteCompared(b, e.Place)
		if !a.SameElements(b) {
			w.baselines.sawChange = append(w.baselines.sawChange, e.Place.Own().Instr)
			continue
		}
		edit := unsavedEdit(s, a, b)
		if edit == nil {
			continue
		}
		f := &fault.Fault{Rule: rule.StaleSnapshot, Subject: a.Path.Label, Detail: "comparison"}
		if e.Kind == machine.Save {
			f.Detail = "patch"
		}
		if e.Value.Type().Pointer && machine.Same(e.Value, e.Other) {
			// The baseline is the object itself.
			f.At = e.Place.Own().Site()
			addWrite(f, edit)
			f.Pass(e.Place)
			w.faults.Add(f)
		} else if snapshot := sharedSnapshot(s, e, edit, a, b); snapshot != nil {
			f.At = snapshot.Place.Own().Site()
			f.Add(fault.Snapshot, snapshot.Place)
			addWrite(f, edit)
			f.Add(fault.Use, e.Place)
			w.faults.Add(f)
		} else if !s.Marked(machine.MaySave) && (e.Kind != machine.Save || e.OnStatus()) {
			w.baselines.suspect(s, f, e, edit)
		}
	}
}

func addWrite(f *fault.Fault, edit *machine.Event) {
	f.Pass(edit.Place)
	f.AddSite(fault.Write, edit.Place.Own().Site())
}

// unsavedEdit returns the latest write, since the last save, that changed either list.
func unsavedEdit(s *machine.State, a, b *machine.List) *machine.Event {
	either := func(array *machine.Term) bool {
		return !array.IsZero() && (machine.Same(array, a.Array) || machine.Same(array, b.Array))
	}
	for e := range s.Trail() {
		if e.Kind == machine.Save && e.OnStatus() {
			break
		}
		if e.Kind != machine.Write || s.Equal(e.Value, e.Other) {
			continue
		}
		if _, array := e.Addr.Element(); array != nil {
			// Filling a new array is no edit.
			if either(array) && !e.Other.IsZero() {
				return e
			}
		} else if e.Value.Appended() && either(s.Lists(e.Value)[0].Array) && e.Addr.Root().Type().Is(code.Holder) {
			return e
		}
	}
	return nil
}

// sharedSnapshot returns where the list was put aside before an element was written.
func sharedSnapshot(s *machine.State, use, edit *machine.Event, a, b *machine.List) (oldest *machine.Event) {
	if element, _ := edit.Addr.Element(); element == nil || !machine.Same(a.Array, b.Array) && !a.Path.Pointers {
		return nil
	}
	for e := range s.Trail() {
		// A setter that has returned held the list only for its own work.
		if e.Kind != machine.Snapshot || !e.Before(edit) || e.Value.Type().Is(code.List) && !use.Place.In(e.Place.Frame) {
			continue
		}
		if slices.ContainsFunc(s.Lists(e.Value), func(l machine.List) bool { return machine.Same(l.Array, a.Array) || machine.Same(l.Array, b.Array) }) {
			oldest = e
		}
	}
	return oldest
}

func (b *baselines) suspect(s *machine.State, f *fault.Fault, use, edit *machine.Event) {
	f.Cause, f.Proof, f.At = fault.Late, fault.UnlessGuarded, use.Place.Own().Site()
	var baseline *machine.Place
	for e := range s.Trail() {
		if (e.Kind == machine.Copy || e.Kind == machine.Snapshot) && edit.Before(e) && use.Place.In(e.Place.Frame) {
			baseline = e.Place
		}
	}
	if baseline != nil {
		f.At = baseline.Own().Site()
	}
	addWrite(f, edit)
	f.Add(fault.Snapshot, baseline)
	f.Add(fault.Use, use.Place)
	i := slices.IndexFunc(b.late, func(l *lateBaseline) bool { return l.At == f.At && l.outcome == use.Addr })
	if i < 0 {
		i, b.late = len(b.late), append(b.late, &lateBaseline{Fault: f, use: use.Place.Own().Instr, outcome: use.Addr})
	}
	s.Note(machine.Note(i))
}

func (b *baselines) exit(s *machine.State) {
	for _, n := range s.Notes() {
		if isLateNote(n) && !s.Marked(machine.MaySave) && (b.late[n].outcome == nil || !s.Refuted(b.late[n].outcome)) {
			b.late[n].lost = true
		}
	}
}

func (b *baselines) report(faults *fault.Set) {
	for _, l := range b.late {
		if l.lost && !slices.Contains(b.sawChange, l.use) {
			faults.Add(l.Fault)
		}
	}
}
