package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const statusFlap rule.Name = "status-flap"

const againRole check.Role = "again"

// maxSkips bounds the exits that are kept to be asked about. Past it the function is cut short.
const maxSkips = 2000

var _ = rules.Add(check.Rule{
	Name:    statusFlap,
	Claim:   check.EveryPath,
	Exposed: check.InPass,
	Watch: func(fn *check.Function) {
		if fn.Traits.Has(ir.Saves | ir.Calls) {
			w := &flaps{Function: fn, saves: check.NewNotes[*savedStatus](fn)}
			fn.On(w.save, symexec.Save, symexec.Submit)
			fn.OnExit(w.exit)
			fn.OnPassEnd(w.end)
		}
	},
	Word: func(f *check.Fault) (string, string) {
		return f.Subject + " is saved as " + f.Detail + " on a pass in which nothing has changed, so each pass changes the status and wakes its watchers",
			"save the first Status only when the condition is absent or the spec has changed"
	},
	Steps: map[check.Role]string{setRole: "it is set here", saveRole: "that is saved here", againRole: "the other Status is saved here"},
})

// isStep reports whether a function is handed its object, and by no framework.
func isStep(fn *check.Function) bool {
	handed := slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Type != nil && p.Type.Object })
	return fn.Parent != "" || handed && !fn.Traits.Has(ir.Owner)
}

// flaps holds the paths that save one type with two statuses, and those that may show that a steady pass does not.
type flaps struct {
	*check.Function
	saves *check.Notes[*savedStatus]
	found []flap
	exits []*symexec.State
}

// A savedStatus is a save of the tracked condition with a constant Status.
type savedStatus struct {
	symexec.Unsaved
	status, name string
	save         *symexec.Place
	route        []ir.Site
	// after is the save of another Status that came first on the path, or nil.
	after *savedStatus
}

type flap struct {
	*symexec.State
	last *savedStatus
}

func (w *flaps) save(s *symexec.State, e *symexec.Event) {
	for _, u := range s.Unsaved(e.Value) {
		status, known := s.Resolve(u.Status).Literal()
		if !e.Stores(u.Path) || !known {
			continue
		}
		now := &savedStatus{Unsaved: u, status: status, name: conditionName(s, u.Condition), save: e.Place, route: summary.Route(e)}
		for _, earlier := range w.saves.On(s) {
			// The same statement saves another object in each round of a loop.
			if first := cmp.Or(earlier.after, earlier); first.Path.Kind == u.Path.Kind && first.Path.Label == u.Path.Label && s.Equal(first.Type, u.Type) &&
				!slices.Equal(first.route, now.route) {
				now.after = first
			}
		}
		if now.after == nil && (u.Old == nil || s.Equal(u.Old.Status, u.Status)) {
			continue // Only a pass that starts from another Status can end where it began.
		}
		w.saves.Drop(s, func(earlier *savedStatus) bool { return earlier.Path.Label == u.Path.Label })
		w.saves.Pin(s, func(known *savedStatus) bool {
			return known.save == now.save && known.status == status && known.after == now.after
		}, func() *savedStatus { return now })
	}
}

func (w *flaps) exit(s *symexec.State, results []*symexec.Term) {
	if len(s.Tracked()) == 0 || s.Failed(results) {
		return
	}
	if len(w.exits) == maxSkips {
		w.CutShort()
		return
	}
	// A variable that turns out to name a constant is judged in the constant's own pass, which sees the tests of that type too.
	tracked := s.Tracked()[0].Value
	_, constant := s.Resolve(tracked).Literal()
	judgedElsewhere := constant && tracked.IsSymbolic()
	exit := s.Freeze()
	for _, last := range w.saves.On(s) {
		if first := last.after; first != nil && !judgedElsewhere && first.status != last.status && isSteady(s, first.Old, last) {
			w.found = append(w.found, flap{exit, last})
		}
	}
	w.exits = append(w.exits, exit)
}

// isSteady reports whether a path can start from the condition that a pass has left.
func isSteady(s *symexec.State, old *symexec.Condition, left *savedStatus) bool {
	return s.MayReach(old.Status) && s.Suppose(old.Type, left.Type, true).Suppose(old.Status, left.Status, true).
		Suppose(old.Reason, left.Reason, true).Suppose(old.Generation, left.Generation, true) != nil
}

func (w *flaps) end() {
	avoided := map[*savedStatus]bool{}
	for _, found := range w.found {
		first := found.last.after
		if _, asked := avoided[found.last]; !asked {
			avoided[found.last] = slices.ContainsFunc(w.exits, found.isAvoidedBy)
		}
		if avoided[found.last] {
			continue
		}
		f := &check.Fault{Rule: statusFlap, At: first.Set.Place.Own().Site(), Subject: first.name, Proof: check.UnlessGuarded}
		f.Detail = fmt.Sprintf("%.20s and then as %.20s", first.status, found.last.status)
		addSet(f, w.Function, first.Set)
		f.AddSite(saveRole, first.save.Own().Site())
		f.AddSite(againRole, found.last.save.Own().Site())
		f.Question = symexec.Question{Assumes: symexec.AnyConditions | symexec.AnySiblings, List: first.Path}
		f.Unless(check.BeingDeleted, found.Deleting())
		f.Unless(check.StepOfAPass, isStep(w.Function))
		w.Report(f.On(found.State))
	}
	w.found, w.exits = nil, nil
}

// isAvoidedBy reports whether a steady pass over the same object may take a path that skips the first save.
func (f flap) isAvoidedBy(exit *symexec.State) bool {
	first := f.last.after
	if !isSteady(exit, first.Old, f.last) || !exit.HasRead(first.Old.Status) {
		return false
	}
	for e := range exit.Trace() {
		// A steady pass has no finalizer to add.
		if e.Place == first.save || e.Kind == symexec.Save && !e.OnStatus() && first.Path.Kind.Among(e.Value.Type().Kinds()) {
			return false
		}
	}
	return !exit.Opposes(f.State, func(t *symexec.Term) bool {
		_, steps, _ := t.Param()
		return t.Has(symexec.Stored) && symexec.Same(t.Origin(), first.Old.Status.Origin()) &&
			(slices.Contains(steps, "Spec") || slices.Contains(steps, "ObjectMeta") && !slices.Contains(steps, "Generation"))
	})
}
