// Package summary records, from the paths of a function, its effect on the conditions
// that its caller can see. Functions run callees first, so each summary builds on those below it.
package summary

import (
	"slices"
	"sync"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// maxEdits bounds a summary. Dropping the rest can only lose findings.
const maxEdits = 16

// A Recorder watches one function, and fills in its summary.
type Recorder struct {
	x       *symexec.Executor
	results resultKinds
	// readsGiven is set once some path has looked into a list that the function was given.
	readsGiven bool
}

// NewRecorder returns the observer for an execution.
func NewRecorder(x *symexec.Executor) *Recorder { return &Recorder{x: x} }

// See records the writes that a parameter leads to.
func (r *Recorder) See(s *symexec.State, e *symexec.Event) {
	if len(s.Tracked()) == 0 {
		r.seeUnnamed(s, e)
	} else if e.Kind == symexec.Save {
		r.leaves(s, e.Value, 0)
	}
	kind, target, ok := Edit(s, e)
	if !ok || !target.Root().IsSymbolic() {
		return
	}
	// A function that compares two of its objects may copy one only where they are the same.
	if origin := target.Origin(); !slices.ContainsFunc(r.x.Params, func(param *symexec.Term) bool { return param.Type() != nil && s.Differ(origin, param) }) {
		r.edit(e, kind, target)
	}
}

// Exit records what a path returns.
func (r *Recorder) Exit(s *symexec.State, results []*symexec.Term) {
	r.results.see(s, results)
	if len(s.Tracked()) == 0 {
		r.leaveUnnamed(s)
	} else if s.HasEdited() {
		for _, holder := range slices.Concat(r.x.Params, s.Edited()) {
			r.leaves(s, holder, ir.SetsType)
		}
	}
}

// EndPass has nothing to record.
func (r *Recorder) EndPass() {}

// Finish records what needed every path.
func (r *Recorder) Finish() {
	summary := &r.x.Entry.Summary
	summary.Result, summary.Complete, summary.Steps, summary.FirstSteps = r.results.kind(), r.x.FirstSteps <= ir.MaxFollowedSteps, r.x.Steps, r.x.FirstSteps
	for _, c := range r.x.Types {
		if ref, ok := typeRef(c); ok {
			for _, ref.Shape = range c.Shapes {
				summary.Types = append(summary.Types, ref)
			}
			if len(c.Shapes) == 0 {
				summary.Types = append(summary.Types, ref)
			}
		} else {
			summary.Open, summary.ReadsAll = true, summary.ReadsAll || r.readsGiven
		}
	}
	for _, addr := range r.x.Stores {
		param, steps, _ := addr.Pointee()
		summary.Stores = append(summary.Stores, ir.Access{Param: param, Steps: steps})
	}
}

// Models makes sure that the models of library functions have their summaries.
var Models = sync.OnceFunc(func() {
	library := ir.Models()
	for _, fn := range library.Functions {
		if fn.Traits.Has(ir.Reads) {
			x := symexec.New(fn.Func, library.Lookup)
			r := NewRecorder(x)
			x.Run(r)
			r.Finish()
		}
	}
})

func (r *Recorder) edit(e *symexec.Event, kind ir.EditKind, target *symexec.Term) {
	param, steps, ok := target.Param()
	if kind >= ir.EditHeader {
		param, steps, ok = target.Pointee()
	}
	summary := &r.x.Entry.Summary
	if !ok || len(summary.Edits) >= maxEdits {
		return
	}
	alike := slices.DeleteFunc(append(make([]ir.Edit, 0, maxEdits), summary.Edits...), func(other ir.Edit) bool {
		return other.Param != param || other.Kind != kind || !slices.Equal(other.Steps, steps)
	})
	if len(alike) >= maxEdits/4 {
		return
	}
	edit := ir.Edit{Access: ir.Access{Param: param, Steps: steps}, Kind: kind, Route: Route(e)}
	if len(edit.Route) == 0 {
		// A model is followed wherever its own type is tracked, and has no place to show.
		if kind >= ir.EditHeader && !slices.ContainsFunc(summary.Edits, func(other ir.Edit) bool { return other.Kind == kind }) {
			summary.Edits = append(summary.Edits, edit)
		}
		return
	}
	last := LastIn(edit.Route, r.x.Entry.Package)
	if !slices.ContainsFunc(alike, func(other ir.Edit) bool { return LastIn(other.Route, r.x.Entry.Package) == last }) {
		summary.Edits = append(summary.Edits, edit)
	}
}
