package summary

import (
	"slices"
	"strings"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// typeRef says how a caller finds a type, if it can.
func typeRef(c *symexec.ConditionType) (ir.TypeRef, bool) {
	if name, ok := c.Value.Literal(); ok {
		return ir.TypeRef{Constant: name, Use: c.Use}, true
	}
	param, steps, given := c.Value.Param()
	ref := ir.TypeRef{Global: c.Value.Global(), Access: ir.Access{Param: param, Steps: steps}, Use: c.Use}
	// A caller knows more of an interface, a map or a slice than a step can say.
	plain := !slices.ContainsFunc(steps, func(step string) bool { return ir.IsPseudoField(step) || strings.ContainsAny(step, "@?#[") })
	return ref, plain && (given || ref.Global != "")
}

// seeUnnamed watches the first pass, in which a list's element has a type that the function does not name.
func (r *Recorder) seeUnnamed(s *symexec.State, e *symexec.Event) {
	summary := &r.x.Entry.Summary
	switch e.Kind {
	case symexec.Escape:
		if typ := e.Value.Type(); typ.Pointer || !typ.Is(ir.Condition) {
			r.escape(e.Value)
		}
	case symexec.Replace:
		if !e.Value.Given() {
			break
		}
		kinds := e.Value.Type().Kinds()
		if len(kinds) == 0 {
			kinds = []ir.ObjectKind{ir.AnyKind}
		}
		summary.Refetches = ir.WithKinds(summary.Refetches, kinds...)
	case symexec.Save:
		r.compare(s, e.Value)
	}
}

func (r *Recorder) leaveUnnamed(s *symexec.State) {
	for _, holder := range slices.Concat(r.x.Params, s.Edited()) {
		r.compare(s, holder)
		if slices.ContainsFunc(s.Lists(holder), func(l symexec.List) bool { return l.Guard != nil && l.Guard.Has(symexec.Havocked) }) {
			r.escape(holder)
		}
	}
	summary := &r.x.Entry.Summary
	summary.ReadsAll = summary.ReadsAll || s.RestsOnUnknown() && len(summary.Escapes) > 0 || s.Tested(func(t *symexec.Term) bool {
		if !t.Has(symexec.Listed) || !t.Given() {
			return false
		}
		owner, field := t.Owner()
		r.readsGiven = true
		return owner != nil && owner.InList() && ir.IsRole(field) && field != ir.TypeField
	}) || s.RestsOnUnknown() && r.readsGiven
}

func (r *Recorder) compare(s *symexec.State, holder *symexec.Term) {
	summary := &r.x.Entry.Summary
	for before, after := range s.Changes(holder) {
		if len(before.Conditions) > 0 && !s.MayReach(before.Conditions[0].Value) {
			continue
		}
		if before.Guard != nil && after.Guard == nil || !before.SameElements(&after) {
			summary.Disturbs = true
			r.escape(holder)
		} else if len(after.Conditions) > 0 && !symexec.Same(before.Array, after.Array) {
			summary.Moves = true
		}
	}
}

func (r *Recorder) escape(holder *symexec.Term) {
	summary := &r.x.Entry.Summary
	param, steps, given := holder.Param()
	covers := func(known ir.Escape) bool {
		return known.Param == param && len(known.Steps) <= len(steps) && slices.Equal(known.Steps, steps[:len(known.Steps)])
	}
	if given && holder.IsSymbolic() && !slices.ContainsFunc(summary.Escapes, covers) {
		summary.Escapes = append(summary.Escapes, ir.Escape{Access: ir.Access{Param: param, Steps: steps}, Type: holder.Type()})
	}
}

// leaves records how a path leaves the tracked type in a holder.
func (r *Recorder) leaves(s *symexec.State, holder *symexec.Term, use ir.TypeUse) {
	given := func(t *symexec.Term) bool {
		_, computed := t.Template()
		owner, _ := t.Owner()
		return computed || t.Given() && (owner == nil || !owner.InList())
	}
	for _, u := range s.Unsaved(holder) {
		if !holder.OneOfMany() {
			use |= ir.OnOneObject
		}
		if given(u.Status) || given(u.Reason) || given(u.Time) {
			use |= ir.TakesValues
		}
	}
	for _, c := range s.Tracked() {
		c.Use |= use
	}
}
