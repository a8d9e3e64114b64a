// Package outcomes asks, of each condition that a function stores, what became
// of its transition time. It judges whole paths at their end, so a stamp that
// is later undone, or that a setter ignores, is no fault.
package outcomes

import (
	"fmt"
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
)

// These bound what is kept of one slot, in all and of the paths that leave it alone. Dropping the rest can only lose findings.
const (
	maxOutcomes  = 400
	maxUnchanged = 24
)

// A Judge watches one run.
type Judge struct {
	m      *machine.Machine
	faults *fault.Set
	slots  []*slot
	habits Habits
}

// New returns the judge of a run, which adds to faults and to its package's habits when it finishes.
func New(m *machine.Machine, faults *fault.Set, habits Habits) *Judge {
	return &Judge{m: m, faults: faults, habits: habits}
}

// A slot is one place where the function leaves conditions, on any path.
type slot struct {
	slotKey
	shape     *code.Shape
	outcomes  []*outcome
	unchanged int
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
	*machine.State
	before, after machine.List
	// saved is set when the list goes to the server.
	saved bool
}

// See takes a save for the end of a path, as far as the object goes.
func (j *Judge) See(s *machine.State, e *machine.Event) {
	if e.Kind == machine.Save || e.Kind == machine.Submit {
		j.observe(s, e.Value, heldList, "", true)
	}
}

// Exit collects what a path leaves to the caller.
func (j *Judge) Exit(s *machine.State, results []*machine.Term) {
	for i, param := range j.m.Params {
		kind := heldList
		if param.Type().Is(code.List) {
			kind = bareList
		}
		j.observe(s, param, kind, j.m.Entry.Params[i].Name, false)
	}
	for _, holder := range s.Edited() {
		if !slices.Contains(j.m.Params, holder) {
			j.observe(s, holder, heldList, "", false)
		}
	}
	for i, result := range results {
		if !slices.ContainsFunc(j.m.Params, func(param *machine.Term) bool {
			return param.Type().IsPointer(code.Holder) && machine.Same(param, result)
		}) {
			j.observe(s, result, returnedList, fmt.Sprint("result ", i), false)
		}
	}
}

// observe keeps what a path has left in each list of a value, or in a single condition.
func (j *Judge) observe(s *machine.State, value *machine.Term, kind slotKind, name string, saved bool) {
	typ := value.Type()
	if typ.Is(code.Condition) && typ.Shape.Timed {
		o := &outcome{State: s, after: machine.List{Conditions: []machine.Condition{s.Condition(value, typ)}}}
		if kind == returnedList {
			j.keep(slotKey{returnedOne, name}, &typ.Shape, o)
		} else if typ.Pointer {
			o.before.Conditions = []machine.Condition{s.SavedCondition(value, typ)}
			j.keep(slotKey{givenOne, name}, &typ.Shape, o)
		}
		return
	}
	before := s.SavedLists(value)
	for i, after := range s.Lists(value) {
		if !after.Path.Shape.Timed {
			continue
		}
		key := slotKey{kind, name}
		if kind == heldList {
			key.name = after.Path.Label
		}
		j.keep(key, &after.Path.Shape, &outcome{State: s, before: before[i], after: after, saved: saved})
	}
}

func (j *Judge) keep(key slotKey, shape *code.Shape, o *outcome) {
	i := slices.IndexFunc(j.slots, func(s *slot) bool { return s.slotKey == key && s.shape.Name == shape.Name })
	if i < 0 {
		i, j.slots = len(j.slots), append(j.slots, &slot{slotKey: key, shape: shape})
	}
	s := j.slots[i]
	if o.after.SameElements(&o.before) {
		if s.unchanged++; s.unchanged > maxUnchanged {
			return
		}
	}
	if len(s.outcomes) < maxOutcomes {
		o.State = o.Freeze()
		s.outcomes = append(s.outcomes, o)
	}
}

// Suspect returns where a path, if it ended now, would have mishandled a time in an object.
func (j *Judge) Suspect(s *machine.State) *machine.Place {
	for _, object := range slices.Concat(j.m.Params, s.Objects()) {
		if !object.Type().Is(code.Holder) {
			continue
		}
		for before, after := range s.Changes(object) {
			if after.Path.Shape.Timed {
				if place := (&outcome{State: s, before: before, after: after}).suspect(); place != nil {
					return place
				}
			}
		}
	}
	return nil
}

func (o *outcome) suspect() (place *machine.Place) {
	for _, p := range o.ownPairs() {
		if p.stored.Time.IsClock() && p.sameStatus() != nil {
			place = p.stored.Time.Place()
		} else if p.isStale() {
			place = p.lastWrite(code.StatusField)
		}
		if place != nil {
			break
		}
	}
	return place
}

// Finish judges the slots, lists first: a fault shows in a list and in the condition that went into it.
func (j *Judge) Finish() {
	slices.SortStableFunc(j.slots, func(a, b *slot) int { return int(a.kind) - int(b.kind) })
	v := &verdicts{Judge: j}
	for _, s := range j.slots {
		v.judge(s)
		j.habits.learn(s)
	}
	v.report()
}
