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
	"example.com/condlint/internal/symexec"
)

const unsavedReturn rule.Name = "unsaved-return"

const exitRole check.Role = "exit"

var _ = rules.Add(check.Rule{
	Name:    unsavedReturn,
	Claim:   check.EveryPath,
	Exposed: check.InPass,
	Watch: func(fn *check.Function) {
		w := &returns{Function: fn, saved: map[symexec.SetID]bool{}, updating: map[ir.Site]bool{}, retrying: map[ir.Site]bool{}, offered: check.NewNotes[ir.ObjectKind](fn)}
		fn.On(w.offer, symexec.Save, symexec.Submit, symexec.HandOff, symexec.Compare, symexec.Escape)
		fn.On(func(s *symexec.State, e *symexec.Event) {
			if e.EditsObject() {
				w.offered.Drop(s, func(ir.ObjectKind) bool { return true })
			}
		}, symexec.Write)
		if mayReturnObjects(fn.SSA.Signature) {
			fn.OnExit(w.exitWithDraft)
		} else {
			fn.OnExit(w.exit)
		}
		fn.OnEnd(w.end)
	},
	Word: func(f *check.Fault) (string, string) {
		return f.Subject + " is set, and then a path returns with no status write, so it is never stored", "save the status before that return, or in a defer statement above it"
	},
	Steps: map[check.Role]string{setRole: "it is set here", exitRole: "this returns without saving it"},
})

// mayReturnObjects reports whether an object that a function fetches can leave it as a result, in whatever form.
func mayReturnObjects(sig *types.Signature) bool {
	return slices.ContainsFunc(slices.Collect(sig.Results().Variables()), func(result *types.Var) bool {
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
	saved map[symexec.SetID]bool
	// updating holds the statements that some path runs on a condition which is there already.
	updating map[ir.Site]bool
	// retrying holds the return statements by which a pass may end with an error, or a request to be called again.
	retrying map[ir.Site]bool
	// drafts holds the edited copies of a status that some path returns.
	drafts []*symexec.Term
	found  []unsavedSet
}

type unsavedSet struct {
	*check.Fault
	set    symexec.SetID
	exit   ir.Site
	object *symexec.Term
	// refetchFailed is set when the path tried to fetch the object again, as it would to save it, and could not.
	refetchFailed bool
	// handedOff is set when the path itself may have saved it.
	handedOff bool
	// succeeds is set when the path is known to return no error and no request to be called again.
	succeeds bool
}

func (w *returns) offer(s *symexec.State, e *symexec.Event) {
	if !s.HasEdited() || e.Kind == symexec.Compare && e.Addr.IsZero() {
		return
	}
	for _, object := range w.Owned(s) {
		for _, kind := range object.Type().Kinds() {
			// A write that drops the condition is status-not-saved's to report, and a comparison that misses it stale-snapshot's.
			if !e.MayStore(kind) && (e.Kind == symexec.HandOff || !kind.Among(e.Value.Type().Kinds())) {
				continue
			}
			for _, u := range s.Unsaved(object) {
				if e.MayStore(kind) && !s.MaySave(e, &u) {
					continue
				}
				stores := e.Kind == symexec.Save && symexec.Same(e.Value, object) && e.Stores(u.Path)
				if !stores && e.Kind != symexec.HandOff {
					w.offered.Pin(s, func(k ir.ObjectKind) bool { return k == kind }, func() ir.ObjectKind { return kind })
				}
				if e.Kind != symexec.Compare {
					for _, set := range append(s.Completes(u), u.ID()) {
						w.saved[set] = true
					}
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
	for _, object := range w.Owned(s) {
		for _, u := range s.Unsaved(object) {
			if s.Signals(results) || w.Traits.Has(ir.Fails) && !s.Equal(results[len(results)-1], symexec.Zero) {
				w.retrying[s.Return().Site()] = true
			}
			w.noteUpdate(u)
			if mayMatter(s, u) && !slices.Contains(w.offered.On(s), u.Path.Kind) && (w.isWholePass() && s.InReceiver(object) || !s.Shares(object)) && w.owns(object, u.Set) {
				w.add(s, u, object, results)
			}
		}
	}
}

// isWholePass reports whether controller-runtime calls the function, and so nothing saves what it leaves in its receiver.
func (w *returns) isWholePass() bool {
	params := w.SSA.Signature.Params()
	return w.SSA.Name() == "Reconcile" && w.SSA.Signature.Recv() != nil && params.Len() == 2 && model.QualifiedName(params.At(1).Type()) == model.RuntimePath+"/pkg/reconcile.Request"
}

// exitWithDraft checks a function that edits a copy of a status for its caller to save: it must return it, or fail.
func (w *returns) exitWithDraft(s *symexec.State, results []*symexec.Term) {
	for _, draft := range s.Objects() {
		returned := slices.ContainsFunc(results, func(result *symexec.Term) bool { return symexec.Same(result, draft) })
		for _, u := range s.Unsaved(draft) {
			if returned {
				w.drafts = append(w.drafts, draft)
			} else if allZero(s, results) && !draft.Type().Object && mayMatter(s, u) && len(w.offered.On(s)) == 0 && !s.Shares(draft) {
				w.add(s, u, draft, results)
			}
		}
	}
}

func allZero(s *symexec.State, results []*symexec.Term) bool {
	return !slices.ContainsFunc(results, func(result *symexec.Term) bool { return !s.Equal(result, symexec.Zero) })
}

// owns reports whether the function itself holds the object. One that a callee fetches, edits and drops is the callee's.
func (w *returns) owns(object *symexec.Term, set *symexec.Event) bool {
	made := object.Origin().Place()
	return made == nil || made.Own().Instr != set.Place.Own().Instr
}

func (w *returns) add(s *symexec.State, u symexec.Unsaved, object *symexec.Term, results []*symexec.Term) {
	exit := s.Return().Site()
	f := &check.Fault{Rule: unsavedReturn, At: u.Set.Place.Own().Site(), Subject: conditionName(s, u.Condition), Group: fmt.Sprint(exit)}
	f.Question = symexec.Question{Assumes: symexec.AnyConditions | symexec.NeverSaved, List: u.Path}
	f.Unless(check.BeingDeleted, s.Deleting())
	savedBy := s.SavedBy(&u)
	f.On(s).Past(savedBy)
	addSet(f, w.Function, u.Set)
	f.AddSite(exitRole, exit)
	w.found = append(w.found, unsavedSet{f, u.ID(), exit, object, s.FetchFailed(&u), savedBy != nil, allZero(s, results)})
}

func (w *returns) end() {
	for _, u := range w.found {
		if !u.object.Type().Object && !slices.Contains(w.drafts, u.object) {
			continue // No path means that copy to be saved.
		}
		u.Unless(check.FrameworkSaves, slices.Contains(w.Executor.Params, u.object) && len(w.saved) == 0)
		if !u.handedOff && (w.retrying[u.exit] && !u.succeeds || u.refetchFailed) {
			u.Assumes |= symexec.SavedNowhere
			u.Unless(check.RetriedPass, w.saved[u.set])
		}
		u.Unless(check.Placeholder, !u.handedOff && !w.updating[u.At] && len(w.saved) > 0)
		w.Report(u.Fault)
	}
}
