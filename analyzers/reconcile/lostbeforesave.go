package reconcile

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const lostBeforeSave rule.Name = "lost-before-save"

const (
	byReply     check.Cause = "reply"
	replaceRole check.Role  = "replace"
)

var _ = rules.Add(check.Rule{
	Name:    lostBeforeSave,
	Exposed: check.InPass,
	Watch: func(fn *check.Function) {
		w := &losses{Function: fn, notes: check.NewNotes[*loss](fn)}
		fn.On(w.replace, symexec.Replace, symexec.Reply)
		fn.On(w.save, symexec.Save, symexec.Submit, symexec.HandOff)
		fn.OnExit(func(s *symexec.State, _ []*symexec.Term) {
			for _, l := range w.notes.On(s) {
				if l.save != nil {
					w.report(s, l)
				}
			}
		})
	},
	Word: func(f *check.Fault) (string, string) {
		if f.Cause == byReply {
			return "the reply to this write replaces the object's status, so " + f.Subject + " is lost before the status is saved",
				"set it afterwards, or write a copy of the object"
		}
		return "this fetch replaces the object's status, so " + f.Subject + " is lost before the status is saved", "set it after the fetch"
	},
	Steps: map[check.Role]string{setRole: "it is set here", replaceRole: "the object is replaced here", saveRole: "the status is saved without it here"},
})

// losses holds the conditions that a path has set and then lost, until it sets them again.
type losses struct {
	*check.Function
	notes *check.Notes[*loss]
}

type loss struct {
	symexec.Unsaved
	object *symexec.Term
	name   string
	// replace is where the condition was lost, and save the status write after that, if there has been one.
	replace, save *symexec.Place
	// savedBy is what may have saved it before it was lost, or may write the status after that.
	savedBy *symexec.Event
}

func (w *losses) replace(s *symexec.State, e *symexec.Event) {
	for _, u := range s.Unsaved(e.Value) {
		if mayMatter(s, u) {
			w.pin(s, &loss{Unsaved: u, object: cmp.Or(e.Other, e.Value), name: conditionName(s, u.Condition), replace: e.Place, savedBy: s.SavedBy(&u)})
		}
	}
}

func (w *losses) pin(s *symexec.State, l *loss) {
	w.notes.Pin(s, func(known *loss) bool {
		alike := (known.save == nil) == (l.save == nil) && (known.savedBy == nil) == (l.savedBy == nil)
		return alike && known.replace == l.replace && symexec.Same(known.object, l.object)
	}, func() *loss { return l })
}

// save asks about the paths on which the list now lacks the type. On those any setter would add it, so none has run.
func (w *losses) save(s *symexec.State, e *symexec.Event) {
	for _, l := range w.notes.On(s) {
		if !e.MayStore(l.Path.Kind) {
			continue
		}
		w.notes.Drop(s, func(known *loss) bool { return known == l })
		if (e.Kind == symexec.HandOff || sends(s, e, l.object)) && lacks(s, l) {
			saved := *l
			if e.Kind == symexec.HandOff {
				saved.savedBy = cmp.Or(l.savedBy, e)
			}
			saved.save = cmp.Or(l.save, e.Place)
			w.pin(s, &saved)
		}
	}
}

// sends reports whether a save is of an object, or of a copy that has been given its conditions.
func sends(s *symexec.State, save *symexec.Event, object *symexec.Term) bool {
	if symexec.Same(save.Value, object) {
		return true
	}
	sent := s.Lists(save.Value)
	return len(sent) > 0 && slices.EqualFunc(sent, s.Lists(object), func(a, b symexec.List) bool { return a.SameElements(&b) })
}

func lacks(s *symexec.State, l *loss) bool {
	return !slices.ContainsFunc(s.Lists(l.object), func(list symexec.List) bool {
		// A fetch that has failed has replaced nothing.
		return !s.MayReach(list.Value) || slices.ContainsFunc(list.Conditions, func(c symexec.Condition) bool {
			return !s.Differ(c.Type, l.Type) && (s.Matched(c.Type) || !c.Value.InList() || !c.Value.Has(symexec.Stored))
		})
	})
}

func (w *losses) report(s *symexec.State, l *loss) {
	f := &check.Fault{Rule: lostBeforeSave, At: l.replace.Own().Site(), Subject: l.name, Proof: check.UnlessGuarded}
	if l.replace.Instr.Op != ir.OpFetch {
		f.Cause = byReply
	}
	f.AddSite(setRole, chooser(w.Function, l.Set))
	f.Add(replaceRole, l.replace)
	f.AddSite(saveRole, l.save.Own().Site())
	f.Question = symexec.Question{Assumes: symexec.AnyConditions, List: l.Path}
	f.On(s).Past(l.savedBy)
	w.Report(f)
}
