package inplacecond

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// The ways in which an object comes to have a new array.
const (
	replacedArray check.Cause = "replaced"
	rebuiltArray  check.Cause = "rebuilt"
)

// orphans holds the writes through a pointer into an array that the object no longer has.
type orphans struct {
	*check.Function
	writes *check.Notes[*orphan]
}

type orphan struct {
	check.Fault
	object, array *symexec.Term
}

func watchOrphans(fn *check.Function) {
	w := &orphans{fn, check.NewNotes[*orphan](fn)}
	fn.On(w.write, symexec.Write)
	// What is read through the pointer again may be stored back.
	fn.On(func(s *symexec.State, e *symexec.Event) { w.use(s, cmp.Or(e.Addr, e.Value)) }, symexec.Read, symexec.Escape)
	fn.On(func(s *symexec.State, e *symexec.Event) {
		w.report(s, func(o *orphan) bool { return e.OnStatus() && symexec.Same(e.Value, o.object) })
	}, symexec.Save)
	fn.OnExit(func(s *symexec.State, results []*symexec.Term) {
		for _, result := range results {
			w.use(s, result)
		}
		w.report(s, func(o *orphan) bool { return slices.Contains(fn.Executor.Params, o.object) })
	})
}

func (w *orphans) use(s *symexec.State, pointer *symexec.Term) {
	w.writes.Drop(s, func(o *orphan) bool { return symexec.Same(pointer.Root(), o.array) })
}

// report raises the writes to the objects that are now saved, or left to the caller, without them.
func (w *orphans) report(s *symexec.State, leaves func(*orphan) bool) {
	for _, o := range w.writes.On(s) {
		if leaves(o) && !hasArray(s, o.object, o.array) && len(s.Unsaved(o.object)) == 0 {
			f := o.Fault
			w.Report(f.On(s))
		}
	}
}

func hasArray(s *symexec.State, object, array *symexec.Term) bool {
	return slices.ContainsFunc(s.Lists(object), func(l symexec.List) bool { return symexec.Same(l.Array, array) })
}

func (w *orphans) write(s *symexec.State, write *symexec.Event) {
	_, array := write.Addr.Element()
	lookUp := write.Addr.LookUp()
	if array == nil || lookUp == nil {
		return
	}
	var reply *symexec.Place
	for e := range s.Trace() {
		if e.Kind == symexec.Replace && hasArray(s.At(e), e.Value, array) {
			reply = e.Place
		}
		if e.Kind != symexec.Find || e.Place != lookUp {
			continue
		}
		for _, object := range slices.Concat(w.Executor.Params, s.Own()) {
			if object.Type().IsPointer(ir.Holder) && !hasArray(s, object, array) && hasArray(s.At(e), object, array) {
				w.pin(s, write, object, reply)
			}
		}
		return
	}
}

// pin notes a write to what an object has lost, by the server's reply if there is one.
func (w *orphans) pin(s *symexec.State, write *symexec.Event, object *symexec.Term, reply *symexec.Place) {
	array := write.Addr.Root()
	w.writes.Pin(s, func(o *orphan) bool { return symexec.Same(o.array, array) }, func() *orphan {
		o := &orphan{check.Fault{Rule: lostWrite, Cause: rebuiltArray, At: write.Place.Own().Site()}, object, array}
		if reply != nil {
			o.Cause = replacedArray
		}
		for _, list := range s.Lists(object) {
			o.Values = append(o.Values, list.Value)
		}
		o.Add(check.Find, write.Addr.LookUp())
		o.Add(check.Store, reply)
		o.Pass(write.Place)
		return o
	})
}
