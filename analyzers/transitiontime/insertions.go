package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// passedTime is the cause of a fault whose time comes from the caller, not from a clock.
const passedTime check.Cause = "passed"

// An insertion is a condition that a path adds under a new type.
type insertion struct {
	*outcome
	stored symexec.Condition
}

// insertions returns the conditions that a setter adds with a clock's time, and those that it adds with the caller's.
// Some faults show only between paths: the caller's time is treated one way on insert and another way afterwards.
func (v *outcomes) insertions(s *slot) (stamping, keeping []insertion) {
	if s.kind.single() {
		return nil, nil
	}
	paired := map[*outcome]bool{}
	for _, p := range s.pairs {
		paired[p.outcome] = true
	}
	for _, o := range s.outcomes {
		if o.before.Guard != nil || paired[o] || slices.ContainsFunc(o.before.Conditions, func(old symexec.Condition) bool { return o.Matched(old.Type) }) {
			continue
		}
		for _, c := range o.changed() {
			if c.Time.IsClock() {
				stamping = append(stamping, insertion{o, c})
			} else if v.isCallers(s, c.Time) {
				keeping = append(keeping, insertion{o, c})
			}
		}
	}
	return stamping, keeping
}

// updates reports whether the path found the old condition by its type, in a function that is in charge of it.
func (p *pair) updates() bool { return p.Matched(p.old.Type) && !p.evidence }

// isCallers reports whether a time is a parameter, or the time of a condition that is
// one. For an object's setter, that includes the elements of a variadic parameter.
func (v *outcomes) isCallers(s *slot, time *symexec.Term) bool {
	owner, _ := time.Owner()
	index, _, ok := time.Param()
	if !ok || !time.IsSymbolic() || index >= len(v.Params)-v.Captured {
		return false
	}
	typ := v.Params[index].Type
	return owner == nil || typ.Is(ir.Condition) || typ.IsValue(ir.List) && s.kind == heldList
}
