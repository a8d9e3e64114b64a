package inplacecond

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/symexec"
)

const replacedArray check.Cause = "replaced"

// orphans holds the writes through a pointer into an array that the object no longer has.
type orphans struct {
	*check.Function
	writes *check.Notes[*orphan]
}

type orphan struct {
	*check.Fault
	object, pointer *symexec.Term
}

func watchOrphans(fn *check.Function) {
	w := &orphans{fn, check.NewNotes[*orphan](fn)}
	fn.On(w.write, symexec.Write)
	// What is read through the pointer again may be stored back.
	fn.On(func(s *symexec.State, e *symexec.Event) {
		w.writes.Drop(s, func(o *orphan) bool { return symexec.Same(e.Addr.Root(), o.pointer.Root()) })
	}, symexec.Read)
	fn.On(func(s *symexec.State, e *symexec.Event) {
		for _, o := range w.writes.On(s) {
			if e.OnStatus() && symexec.Same(e.Value, o.object) && len(s.Unsaved(o.object)) == 0 {
				fn.Report(o.Fault)
			}
		}
	}, symexec.Save)
}

func (w *orphans) write(s *symexec.State, write *symexec.Event) {
	_, array := write.Addr.Element()
	if array == nil || write.Addr.LookUp() == nil {
		return
	}
	has := func(then *symexec.State, object *symexec.Term) bool {
		return slices.ContainsFunc(then.Lists(object), func(l symexec.List) bool { return symexec.Same(l.Array, array) })
	}
	for e := range s.Trace() {
		if e.Kind == symexec.Find && e.Place == write.Addr.LookUp() {
			return
		}
		if e.Kind == symexec.Replace && has(s.At(e), e.Value) && !has(s, e.Value) {
			at := write.Place.Own().Site()
			w.writes.Pin(s, func(o *orphan) bool { return symexec.Same(o.pointer.Root(), array) }, func() *orphan {
				f := &check.Fault{Rule: lostWrite, Cause: replacedArray, At: at}
				f.Add(check.Find, write.Addr.LookUp())
				f.Add(check.Store, e.Place)
				f.Pass(write.Place)
				return &orphan{f, e.Value, write.Addr}
			})
			return
		}
	}
}
