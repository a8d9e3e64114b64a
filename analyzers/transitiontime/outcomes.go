package transitiontime

import (
	"fmt"
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// These bound what one pass keeps of one slot, in all and of the paths that leave it alone. Dropping the rest can only lose findings.
const (
	maxOutcomes  = 400
	maxUnchanged = 24
)

// outcomes holds what the paths of one function leave in each slot. The rules ask about
// whole paths at their end, so a stamp that is later undone, or that a setter ignores, is no fault.
type outcomes struct {
	*check.Function
	slots []*slot
}

// eachSlot returns the Watch hook that asks a question of each slot, once all paths have ended.
func eachSlot(ask func(*outcomes, *slot)) func(*check.Function) {
	return func(fn *check.Function) {
		v := check.Shared(fn, (*outcomes).watch)
		fn.OnEnd(func() {
			for _, s := range v.slots {
				ask(v, s)
			}
		})
	}
}

func (v *outcomes) watch(fn *check.Function) {
	v.Function = fn
	// A save is the end of a path, as far as the object goes.
	fn.On(func(s *symexec.State, e *symexec.Event) {
		if e.Kind == symexec.Submit || !e.Creates() {
			v.observe(s, e.Value, heldList, "", true)
		}
	}, symexec.Save, symexec.Submit)
	fn.OnExit(v.exit)
	fn.OnEnd(v.end)
}

// A slot is one place where the function leaves conditions, on any path.
type slot struct {
	slotKey
	shape    *ir.Shape
	outcomes []*outcome
	// kept and unchanged count the outcomes of the pass that tracks the type.
	kept, unchanged int
	tracked         *symexec.ConditionType
	pairs           []pair
}

type slotKey struct {
	kind slotKind
	name string
}

type slotKind uint8

const (
	heldList     slotKind = iota // in an object or a status that is given or saved
	bareList                     // a parameter that is a list, or points to one
	returnedList                 // in a result
	givenOne                     // a parameter that points to a condition
	returnedOne
)

func (k slotKind) single() bool { return k == givenOne || k == returnedOne }

// An outcome is what one path leaves in a slot.
type outcome struct {
	*symexec.State
	before, after symexec.List
	// saved is set when the list goes to the server.
	saved, uncertain bool
}

// exit collects what a path leaves to the caller.
func (v *outcomes) exit(s *symexec.State, results []*symexec.Term) {
	for i, param := range v.Executor.Params {
		kind := heldList
		if param.Type().Is(ir.List) {
			kind = bareList
		}
		v.observe(s, param, kind, v.Params[i].Name, false)
	}
	for _, holder := range s.Edited() {
		if !slices.Contains(v.Executor.Params, holder) {
			v.observe(s, holder, heldList, "", false)
		}
	}
	for i, result := range results {
		if !slices.ContainsFunc(v.Executor.Params, func(param *symexec.Term) bool {
			return param.Type().IsPointer(ir.Holder) && symexec.Same(param, result)
		}) {
			v.observe(s, result, returnedList, fmt.Sprint("result ", i), false)
		}
	}
}

// observe keeps what a path has left in each list of a value, or in a single condition.
func (v *outcomes) observe(s *symexec.State, value *symexec.Term, kind slotKind, name string, saved bool) {
	typ := value.Type()
	if typ.Is(ir.Condition) && typ.Shape.Timed {
		o := &outcome{State: s, after: symexec.List{Conditions: []symexec.Condition{s.Condition(value, typ)}}}
		if kind == returnedList {
			v.keep(slotKey{returnedOne, name}, &typ.Shape, o)
		} else if typ.Pointer {
			o.before.Conditions = []symexec.Condition{s.SavedCondition(value, typ)}
			v.keep(slotKey{givenOne, name}, &typ.Shape, o)
		}
		return
	}
	before := s.SavedLists(value)
	for i, after := range s.Lists(value) {
		if !after.Path.Shape.Timed || !saved && s.Mirrors(&after) {
			continue
		}
		key := slotKey{kind, name}
		if kind == heldList {
			key.name = after.Path.Label
		}
		v.keep(key, &after.Path.Shape, &outcome{State: s, before: before[i], after: after, saved: saved})
	}
}

func (v *outcomes) keep(key slotKey, shape *ir.Shape, o *outcome) {
	i := slices.IndexFunc(v.slots, func(s *slot) bool { return s.slotKey == key && s.shape.Name == shape.Name })
	if i < 0 {
		i, v.slots = len(v.slots), append(v.slots, &slot{slotKey: key, shape: shape})
	}
	s := v.slots[i]
	if tracked := o.Tracked(); len(tracked) > 0 && tracked[0] != s.tracked {
		s.tracked, s.kept, s.unchanged = tracked[0], 0, 0
	}
	if o.after.SameElements(&o.before) {
		if s.unchanged++; s.unchanged > maxUnchanged {
			return
		}
	}
	if s.kept++; s.kept <= maxOutcomes {
		o.State = o.Freeze()
		s.outcomes = append(s.outcomes, o)
	}
}

// end pairs the conditions, in lists first: a fault shows in a list and in the condition that went into it.
func (v *outcomes) end() {
	slices.SortStableFunc(v.slots, func(a, b *slot) int { return int(a.kind) - int(b.kind) })
	for _, s := range v.slots {
		v.pair(s)
		check.Facts[timekeeping](v.Package).learn(s)
	}
}

func (v *outcomes) newFault(name rule.Name, s *slot, o *outcome, p *pair) *check.Fault {
	f := &check.Fault{Rule: name, Proof: check.UnlessGuarded, Shape: s.shape.Name}
	if s.kind == heldList {
		f.Subject = s.name
	}
	if p != nil && p.evidence || v.Traits.Has(ir.Builder) && (p == nil || !p.examined()) {
		f.Proof = check.CallerEvidence
	}
	if o.uncertain && o.OnlyInexact() {
		// The path is not sure enough for a finding of its own, but nothing on it guards a callee's fault.
		f.Proof = check.CallerEvidence
	} else {
		f.Unless(check.OpaqueGuard, o.uncertain)
	}
	return f
}
