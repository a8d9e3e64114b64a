package reconcile

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const unlockedPatch rule.Name = "unlocked-patch"

var _ = rules.Add(check.Rule{
	Name: unlockedPatch,
	Watch: func(fn *check.Function) {
		fn.On(func(s *symexec.State, e *symexec.Event) { checkPatch(fn, s, e) }, symexec.Save)
	},
	Word: func(*check.Fault) (string, string) {
		return "conditions go out in a merge patch with no optimistic lock, which replaces the whole list and so undoes what another writer has set meanwhile",
			"use client.MergeFromWithOptions with client.MergeFromWithOptimisticLock{}"
	},
	Steps: map[check.Role]string{setRole: "a condition is set here", saveRole: "the patch is sent here"},
})

func checkPatch(fn *check.Function, s *symexec.State, e *symexec.Event) {
	if !e.Unlocked() {
		return
	}
	for _, u := range s.Unsaved(e.Value) {
		inBase := slices.ContainsFunc(s.Lists(e.Other), func(base symexec.List) bool { return base.Holds(u.Value) })
		if inBase || !e.Stores(u.Path) || u.Path.Map {
			continue
		}
		// The patch is to be locked where it is sent, whoever sets the conditions.
		f := &check.Fault{Rule: unlockedPatch, At: summary.LastIn(summary.Route(e), fn.Func.Package)}
		f.AddSite(setRole, chooser(fn, u.Set))
		f.AddSite(saveRole, e.Place.Site())
		fn.Report(f.On(s))
	}
}
