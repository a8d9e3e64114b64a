package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const staleTime rule.Name = "stale-time"

var _ = rules.Add(check.Rule{
	Name:    staleTime,
	Exposed: check.InPass,
	Watch: eachSlot(func(v *outcomes, s *slot) {
		for _, p := range slices.Concat(s.pairs, s.newPairs) {
			if p.isStale() {
				v.stale(s, &p)
			}
		}
	}),
	Word: func(*check.Fault) (string, string) {
		return "Status changes while LastTransitionTime keeps its old value", "set the time whenever Status changes"
	},
	Serves: []rule.Name{resetOnMessage, resetAlways},
	Steps:  map[check.Role]string{check.Write: "Status is written here", check.Store: "it is stored here"},
})

func (v *outcomes) stale(s *slot, p *pair) {
	edited := symexec.Same(p.old.Value.Base(), p.stored.Value.Base()) && !s.kind.single()
	f := v.newFault(staleTime, s, p.outcome, p.stored, p).On(p.flipped())
	f.Proof = manifest(f.Proof)
	f.Unless(check.Mirroring, s.kind == returnedOne && !p.old.Value.InList() && p.Matched(p.old.Status))
	f.Unless(check.StagedList, !s.kind.single() && p.after.Path.Staged && !s.stamps())
	f.Unless(check.Mirroring, !edited && (p.borrowed || s.kind.single()) && !s.stamps())
	t := p.follow(p.stored, ir.StatusField)
	if !t.place(f) {
		return
	}
	if edited {
		// The edit is the fault, wherever the list goes afterwards.
		if origin := t.origin(ir.StatusField); origin != nil {
			f.At = origin.Own().Site()
		}
	}
	if origin := t.origin(ir.StatusField); edited && origin != nil && origin.Innermost() != origin.Own() {
		f.Setter = origin
	}
	f.Add(check.Write, t.origin(ir.StatusField))
	f.Add(check.Store, t.store.Place)
	if !s.kind.single() || !slices.ContainsFunc(v.Raised(), func(known *check.Fault) bool { return known.Rule == staleTime }) {
		v.reportUnstamped(f)
	}
}
