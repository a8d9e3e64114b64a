package condusage

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const statusNotSaved rule.Name = "status-not-saved"

var _ = rules.Add(check.Rule{
	Name:    statusNotSaved,
	Claim:   check.EveryPath,
	Exposed: check.InPass,
	Watch: func(fn *check.Function) {
		w := &updates{Function: fn, stored: map[symexec.SetID]bool{}, handedOff: map[symexec.SetID]*symexec.Event{}, pending: check.NewNotes[*update](fn)}
		fn.On(w.store, symexec.Save, symexec.Submit, symexec.HandOff)
		fn.On(w.drop, symexec.Save, symexec.Replace)
		fn.OnExit(w.exit)
		fn.OnEnd(w.end)
	},
	Word: func(f *check.Fault) (string, string) {
		return "conditions are set and then saved through the main resource of " + f.Subject + ", which ignores its status",
			"save them with Status().Update, Status().Patch or UpdateStatus"
	},
	Steps: map[check.Role]string{check.Write: "a condition is set here", check.Use: "this saves everything but the status"},
})

// updates holds the saves through the main resource that carried changed conditions.
type updates struct {
	*check.Function
	pending *check.Notes[*update]
	// stored holds the sets that some path saves properly.
	stored map[symexec.SetID]bool
	// handedOff holds those that some path gives to code which may.
	handedOff map[symexec.SetID]*symexec.Event
}

// An update is a save that drops what one set has changed.
type update struct {
	*check.Fault
	set    symexec.SetID
	object *symexec.Term
	kind   ir.ObjectKind
	// savedBefore is set when something may have saved the change already.
	savedBefore bool
	// replied is set when the reply took the change out of memory too.
	replied bool
	// lost is set when a path ends without a status write after it, and restored when one puts the change back for the caller.
	lost, restored bool
	// saves holds what may write the status after it, on any path.
	saves []*symexec.Event
}

func (w *updates) store(s *symexec.State, e *symexec.Event) {
	if e.Kind != symexec.HandOff {
		for _, u := range s.Unsaved(e.Value) {
			if e.Stores(u.Path) {
				w.stored[u.ID()] = true
			}
		}
	} else if s.HasEdited() {
		for _, object := range s.Holders() {
			if !slices.ContainsFunc(object.Type().Kinds(), e.MayStore) {
				continue
			}
			for _, u := range s.Unsaved(object) {
				if e.MayStore(u.Path.Kind) {
					w.handedOff[u.ID()] = e
				}
			}
		}
	}
	w.pending.Drop(s, func(u *update) bool {
		if e.MayStore(u.kind) {
			u.saves = append(u.saves, e)
		}
		return e.Kind != symexec.HandOff && e.MayStore(u.kind)
	})
}

// drop notes a write of the main resource. One that has a reply is seen when that arrives, on the path where it succeeds.
func (w *updates) drop(s *symexec.State, e *symexec.Event) {
	if e.Place.Instr.Op != ir.OpSave || e.OnStatus() || e.Replies() != (e.Kind == symexec.Replace) {
		return
	}
	for _, unsaved := range s.Unsaved(e.Value) {
		if e.Stores(unsaved.Path) {
			continue
		}
		at, set := e.Place.Own().Site(), unsaved.ID()
		savedBy := s.SavedBy(&unsaved)
		w.pending.Pin(s, func(u *update) bool {
			return u.At == at && u.set == set && u.savedBefore == (savedBy != nil)
		}, func() *update {
			f := &check.Fault{Rule: statusNotSaved, At: at, Subject: e.Value.Type().Name, Proof: check.UnlessGuarded}
			if e.Replies() && slices.Contains(s.Own(), e.Value) {
				f.Proof = check.Certain // No caller has the object, and the reply has taken the change out of it.
			}
			if unsaved.Set.Place.Own() == e.Place.Own() && e.Place.Innermost() != e.Place.Own() {
				f.Setter = e.Place
			}
			f.Past(savedBy)
			f.AddSite(check.Write, unsaved.Set.Place.Own().Site())
			f.Add(check.Use, e.Place)
			f.Unless(check.BeingDeleted, s.Deleting())
			f.Question = symexec.Question{Assumes: symexec.AnyConditions | symexec.SavedNowhere, List: unsaved.Path}
			return &update{Fault: f, set: set, object: e.Value, kind: unsaved.Path.Kind, replied: e.Replies(), savedBefore: savedBy != nil}
		})
	}
}

func (w *updates) exit(s *symexec.State, _ []*symexec.Term) {
	for _, u := range w.pending.On(s) {
		// What is put back after the reply is left for the caller to save.
		u.lost, u.restored = true, u.restored || u.object.Given() && u.replied && len(s.Unsaved(u.object)) > 0
		u.On(s)
	}
}

func (w *updates) end() {
	for _, u := range w.pending.Values {
		restored := false
		u.Past(w.handedOff[u.set])
		for _, other := range w.pending.Values {
			if other.At == u.At {
				restored = restored || other.restored
				for _, save := range other.saves {
					u.Past(save)
				}
			}
		}
		if u.lost && !restored && !w.stored[u.set] {
			w.Report(u.Fault)
		}
	}
}
