package reconcile

import (
	"fmt"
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
		w := &returns{Function: fn, updating: map[ir.Site]bool{}, retrying: map[ir.Site]bool{}, offered: check.NewNotes[ir.ObjectKind](fn)}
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
	// retrying holds the return statements by which a pass may end with an error, or a request to be called again.
	retrying map[ir.Site]bool
	found    []unsavedSet
}

type unsavedSet struct {
	*check.Fault
	route []ir.Site
	exit  ir.Site
	// given is set when the object is a parameter.
	given bool
}

// objects returns those that the function has to save.
func (w *returns) objects(s *symexec.State) []*symexec.Term {
	objects := s.Own()
	for _, param := range w.Executor.Params {
		if typ := param.Type(); w.Traits.Has(ir.Owner) && typ.IsPointer(ir.Holder) && typ.Object {
			objects = append(objects, param)
		}
	}
	return objects
}

func (w *returns) offer(s *symexec.State, e *symexec.Event) {
	if !s.HasEdited() || e.Kind == symexec.Compare && e.Addr.IsZero() {
		return
	}
	for _, object := range w.objects(s) {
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
	if s.Signals(results) || w.Traits.Has(ir.Fails) && !s.Equal(results[len(results)-1], symexec.Zero) {
		w.retrying[s.Return().Site()] = true
	}
	for _, object := range w.objects(s) {
		for _, u := range s.Unsaved(object) {
			w.noteUpdate(u)
			if mayMatter(s, u) && !slices.Contains(w.offered.On(s), u.Path.Kind) && !s.MayBeStored(&u) && !s.Shares(object) && w.owns(object, u.Set) {
				w.add(s, u, slices.Contains(w.Executor.Params, object))
			}
		}
	}
}

// owns reports whether the function itself holds the object. One that a callee fetches, edits and drops is the callee's.
func (w *returns) owns(object *symexec.Term, set *symexec.Event) bool {
	made := object.Origin().Place()
	return made == nil || made.Own().Instr != set.Place.Own().Instr
}

func (w *returns) add(s *symexec.State, u symexec.Unsaved, given bool) {
	route, exit := summary.Route(u.Set), s.Return().Site()
	f := &check.Fault{Rule: unsavedReturn, At: u.Set.Place.Own().Site(), Subject: conditionName(s, u.Condition), Group: fmt.Sprint(exit)}
	f.Unless(check.OpaqueGuard, s.Uncertain())
	f.Unless(check.BeingDeleted, s.Deleting())
	if w.Excused(f) || slices.ContainsFunc(w.found, func(known unsavedSet) bool { return known.exit == exit && slices.Equal(known.route, route) }) {
		return
	}
	addSet(f, w.Function, u.Set)
	f.AddSite(exitRole, exit)
	w.found = append(w.found, unsavedSet{f, route, exit, given})
}

func (w *returns) end() {
	// That no path saves a set is known only of a function that was followed in full.
	if w.Executor.Partial != "" {
		return
	}
	// A callback that never saves leaves that to whoever started its framework.
	if w.Traits.Has(ir.Owner) && len(w.saved) == 0 {
		w.found = slices.DeleteFunc(w.found, func(u unsavedSet) bool { return u.given })
	}
	for _, u := range w.found {
		u.Unless(check.RetriedPass, w.retrying[u.exit] && w.saved.Has(u.route))
		u.Unless(check.Placeholder, !w.updating[u.At] && len(w.saved) > 0)
		w.Report(u.Fault)
	}
}
