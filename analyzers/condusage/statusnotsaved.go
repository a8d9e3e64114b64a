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
	Name: statusNotSaved,
	Watch: func(fn *check.Function) {
		w := &updates{Function: fn, pending: check.NewNotes[*update](fn)}
		fn.On(w.save, symexec.Save, symexec.Submit)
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
	pending     *check.Notes[*update]
	savesStatus bool
	// savedWrites holds the writes that some path saves properly.
	savedWrites []ir.Site
}

type update struct {
	*check.Fault
	// lost is set when a path ends without a status write after it, and followed when one has such a write.
	lost, followed bool
	// forMeta is set when the update also carries a change that it can save.
	forMeta bool
}

func (w *updates) exit(s *symexec.State, _ []*symexec.Term) {
	for _, u := range w.pending.On(s) {
		u.lost, u.followed = true, u.followed || s.Marked(symexec.MaySave)
	}
}

func (w *updates) end() {
	for _, u := range w.pending.Values {
		if write, _ := u.Step(check.Write); u.lost && !u.followed && !slices.Contains(w.savedWrites, write) {
			u.Unless(check.FinalizerUpdate, u.forMeta && w.savesStatus)
			w.Report(u.Fault)
		}
	}
}

func (w *updates) save(s *symexec.State, e *symexec.Event) {
	if e.Kind == symexec.Submit || e.OnStatus() {
		w.savesStatus = true
		for _, list := range s.Lists(e.Value) {
			if write := lastWrite(s, &list); write != nil {
				w.savedWrites = append(w.savedWrites, write.Own().Site())
			}
		}
		w.pending.Drop(s, func(u *update) bool {
			u.followed = true
			return true
		})
		return
	}
	typ := e.Value.Type()
	if typ == nil || !typ.StatusSubresource || s.Marked(symexec.MaySave) {
		return
	}
	for before, after := range s.Changes(e.Value) {
		set := slices.ContainsFunc(after.Conditions, func(c symexec.Condition) bool { return !before.Holds(c.Value) && !c.Value.InList() })
		write := lastWrite(s, &after)
		if !set || write == nil {
			continue
		}
		at := e.Place.Own().Site()
		u := w.pending.Pin(s, func(u *update) bool { return u.At == at }, func() *update {
			f := &check.Fault{Rule: statusNotSaved, At: at, Subject: typ.Name, Proof: check.UnlessGuarded}
			f.AddSite(check.Write, write.Own().Site())
			f.Add(check.Use, e.Place)
			return &update{Fault: f}
		})
		u.forMeta = u.forMeta || s.Marked(symexec.EditedMeta)
	}
}

// lastWrite returns the latest write to a list since any status was saved.
func lastWrite(s *symexec.State, list *symexec.List) *symexec.Place {
	for e := range s.Trace() {
		if e.Kind == symexec.Save && e.OnStatus() {
			break
		}
		if e.Kind != symexec.Write {
			continue
		}
		if _, array := e.Addr.Element(); array != nil && symexec.Same(array, list.Array) || symexec.Same(e.Value, list.Value) {
			return e.Place
		}
	}
	return nil
}
