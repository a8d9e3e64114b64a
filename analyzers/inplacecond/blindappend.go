package inplacecond

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const blindAppend rule.Name = "blind-append"

var _ = rules.Add(check.Rule{
	Name: blindAppend,
	Watch: func(fn *check.Function) {
		check.Shared(fn, (*keyedEdits).watch)
		fn.On(func(s *symexec.State, e *symexec.Event) { checkDuplicates(fn, s, e.Value, nil) }, symexec.Save, symexec.Submit)
		fn.On(func(s *symexec.State, e *symexec.Event) { checkDuplicates(fn, s, e.Value, e) }, symexec.Escape)
		fn.OnExit(func(s *symexec.State, _ []*symexec.Term) {
			for _, holder := range s.Edited() {
				if holder.Has(symexec.Stored) {
					checkDuplicates(fn, s, holder, nil)
				}
			}
		})
	},
	Word: func(f *check.Fault) (string, string) {
		return "a condition is appended to " + listName(f) + " though one of its type may be there, so the list gains duplicates", "look the type up and update it"
	},
	Steps: map[check.Role]string{check.Write: "the condition is appended here"},
})

// checkDuplicates asks whether a stored list can now hold two conditions of one type. An escape, if any, is where it goes to unknown code.
func checkDuplicates(fn *check.Function, s *symexec.State, object *symexec.Term, escape *symexec.Event) {
	if !s.HasEdited() {
		return
	}
	for before, after := range s.Changes(object) {
		if after.Path.Keying == ir.Unkeyed || after.Path.Map || !before.HasPast() {
			continue
		}
		for _, added := range after.Conditions {
			if before.Holds(added.Value) {
				continue
			}
			for _, old := range before.Conditions {
				if isOld := versionOf(old); !isOld(added) && slices.ContainsFunc(after.Conditions, isOld) && s.MayReach(old.Value) && mayShareType(s, old, added) {
					reportAppend(fn, s, &after, old, added, escape)
				}
			}
		}
	}
}

// versionOf matches a condition before and after edits in place, such as a loop over the whole list makes.
func versionOf(c symexec.Condition) func(symexec.Condition) bool {
	return func(other symexec.Condition) bool {
		return symexec.Same(other.Value.Base(), c.Value.Base()) && symexec.Same(other.Type, c.Type)
	}
}

func mayShareType(s *symexec.State, old, added symexec.Condition) bool {
	switch {
	case !old.Value.IsSymbolic() || s.KeyedApart(old):
		return false
	case s.Matched(old.Type):
		return s.Equal(old.Type, added.Type)
	}
	return s.Suppose(old.Type, added.Type, true) != nil && !s.Tested(func(t *symexec.Term) bool {
		// The look-up may have been made in a copy of the object.
		owner, field := t.Owner()
		return field == ir.TypeField && owner.InList() && !symexec.Same(owner, old.Value) ||
			t.Type().IsValue(ir.List) && s.Equal(t, symexec.Zero)
	})
}

func reportAppend(fn *check.Function, s *symexec.State, list *symexec.List, old, added symexec.Condition, escape *symexec.Event) {
	var grow *symexec.Event
	for e := range s.Trace() {
		if e.Kind == symexec.Write && e.Value.Appended() && slices.ContainsFunc(s.At(e).Lists(e.Value)[0].Conditions, versionOf(added)) && (grow == nil || e.Addr.Root().Type().Is(ir.Holder)) {
			grow = e
		}
	}
	if grow == nil {
		return
	}
	f := &check.Fault{Rule: blindAppend, At: grow.Place.Own().Site(), Subject: list.Path.Label, Proof: check.Latent}
	f.Question = symexec.Question{Assumes: symexec.AnyConditions | symexec.AnyPhase | symexec.Present, List: list.Path, Type: added.Type}
	// A test of one type may guard all those that are added with it.
	if slices.ContainsFunc(fn.Executor.Types, func(c *symexec.ConditionType) bool {
		return c.Use&ir.SetsType != 0 && !symexec.Same(c.Value, added.Type)
	}) {
		f.Assumes |= symexec.AnySiblings
	}
	f.Stored, f.Values = []*symexec.Term{old.Type}, []*symexec.Term{old.Value, added.Type}
	f.On(s.Suppose(old.Type, added.Type, true)).Past(escape)
	f.Add(check.Write, grow.Value.Place())
	f.Pass(grow.Place)

	shape := &list.Path.Shape
	owner, _ := added.Type.Owner()
	status, _ := added.Status.Literal()
	f.Unless(check.BuilderMethod, fn.Traits.Has(ir.Builder))
	f.Unless(check.MergedList, added.Type.Has(symexec.Listed) && added.Value.Base().InList() || owner != nil && owner.InList())
	f.Unless(check.AlreadyTrue, s.Matched(old.Type) && !shape.Standard && status == "True" && s.Differ(old.Status, added.Status))
	if list.Path.Keying == ir.Undeclared {
		f.Later = func(f *check.Fault) {
			_, keyed := check.Facts[keyedEdits](fn.Package).sites[shape.Name]
			f.Unless(check.HistoryList, !keyed)
		}
	}
	fn.Report(f)
}
