package reconcile

import (
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const unsavedReturn rule.Name = "unsaved-return"

const exitRole check.Role = "exit"

var _ = rules.Add(check.Rule{
	Name: unsavedReturn,
	Watch: func(fn *check.Function) {
		if !ownsItsObjects(fn.SSA.Signature) {
			return
		}
		w := &returns{Function: fn, updating: map[ir.Site]bool{}, offered: check.NewNotes[ir.ObjectKind](fn)}
		fn.On(w.offer, symexec.Save, symexec.Submit, symexec.HandOff, symexec.Compare, symexec.Escape)
		fn.On(func(s *symexec.State, e *symexec.Event) {
			if e.EditsObject() {
				w.offered.Drop(s, func(ir.ObjectKind) bool { return true })
			}
		}, symexec.Write)
		fn.OnExit(w.exit)
		fn.OnEnd(w.end)
	},
	Word: func(f *check.Fault) (string, string) {
		return f.Subject + " is set, and then a path returns with no status write, so it is never stored", "save the status before that return, or in a defer statement above it"
	},
	Steps: map[check.Role]string{setRole: "it is set here", exitRole: "this returns without saving it"},
})

// ownsItsObjects reports whether no object that a function fetches can leave it as a result.
func ownsItsObjects(sig *types.Signature) bool {
	return !slices.ContainsFunc(slices.Collect(sig.Results().Variables()), func(result *types.Var) bool {
		_, basic := result.Type().Underlying().(*types.Basic)
		return !basic && !model.IsError(result.Type()) && !strings.HasPrefix(model.QualifiedName(model.Deref(result.Type())), model.RuntimePath)
	})
}

// returns holds the sets that some path takes to the end of the function that fetched the object.
type returns struct {
	*check.Function
	// offered holds the kinds that a path has tried to save since its last edit, or has compared without seeing that it should.
	offered *check.Notes[ir.ObjectKind]
	// saved holds the sets that some path tries to save.
	saved summary.Routes
	// updating holds the statements that some path runs on a condition which is there already.
	updating map[ir.Site]bool
	found    []unsavedSet
}

type unsavedSet struct {
	*check.Fault
	route []ir.Site
	// retried is set when the path ends with an error, or a request to be called again.
	retried bool
}

func (w *returns) offer(s *symexec.State, e *symexec.Event) {
	if !s.HasEdited() || e.Kind == symexec.Compare && e.Addr.IsZero() {
		return
	}
	for _, object := range s.Own() {
		for _, kind := range object.Type().Kinds() {
			// A write that drops the condition is status-not-saved's to report, and a comparison that misses it stale-snapshot's.
			if !e.MayStore(kind) && (e.Kind == symexec.HandOff || !kind.Among(e.Value.Type().Kinds())) {
				continue
			}
			for _, u := range s.Unsaved(object) {
				if e.Kind != symexec.Save || !symexec.Same(e.Value, object) || !e.Stores(u.Path) {
					w.offered.Pin(s, func(k ir.ObjectKind) bool { return k == kind }, func() ir.ObjectKind { return kind })
				}
				if e.Kind != symexec.Compare {
					w.saved.Add(u.Set)
				}
				w.noteUpdate(u)
			}
		}
	}
}

func (w *returns) noteUpdate(u symexec.Unsaved) {
	if u.Old != nil {
		w.updating[u.Set.Place.Own().Site()] = true
	}
}

func (w *returns) exit(s *symexec.State, results []*symexec.Term) {
	for _, object := range s.Own() {
		for _, u := range s.Unsaved(object) {
			w.noteUpdate(u)
			if mayMatter(s, u) && !slices.Contains(w.offered.On(s), u.Path.Kind) && !s.MayBeStored(&u) && !s.Shares(object) && w.owns(object, u.Set) {
				w.add(s, u, s.Signals(results))
			}
		}
	}
}

// owns reports whether the function itself holds the object. One that a callee fetches, edits and drops is the callee's.
func (w *returns) owns(object *symexec.Term, set *symexec.Event) bool {
	made := object.Origin().Place()
	return made == nil || made.Own().Instr != set.Place.Own().Instr
}

func (w *returns) add(s *symexec.State, u symexec.Unsaved, retried bool) {
	route := summary.Route(u.Set)
	f := &check.Fault{Rule: unsavedReturn, At: u.Set.Place.Own().Site(), Subject: conditionName(s, u.Condition)}
	f.Unless(check.OpaqueGuard, s.Uncertain())
	f.Unless(check.BeingDeleted, s.Deleting())
	if w.Excused(f) || slices.ContainsFunc(w.found, func(known unsavedSet) bool { return known.retried == retried && slices.Equal(known.route, route) }) {
		return
	}
	addSet(f, w.Function, u.Set)
	f.AddSite(exitRole, s.Return().Site())
	w.found = append(w.found, unsavedSet{f, route, retried})
}

func (w *returns) end() {
	// That no path saves a set is known only of a function that was followed in full.
	if w.Executor.Partial != "" {
		return
	}
	for _, u := range w.found {
		u.Unless(check.RetriedPass, u.retried && w.saved.Has(u.route))
		u.Unless(check.Placeholder, !w.updating[u.At] && len(w.saved) > 0)
		w.Report(u.Fault)
	}
}
