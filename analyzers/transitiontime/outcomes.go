package transitiontime

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// These bound what one pass keeps of one slot, in all and of the paths that leave it alone. Past the first the function is cut short.
const (
	maxOutcomes  = 1000
	maxUnchanged = 24
)

// outcomes holds what the paths of one function leave in each slot. The rules ask about
// whole paths at their end, so a stamp that is later undone, or that a setter ignores, is no fault.
type outcomes struct {
	*check.Function
	slots     []*slot
	questions []func(*outcomes, *slot)
	// escape is set while conditions go to unknown code, which is as far as they can be followed.
	escape *symexec.Event
	// save is set while they go to the server.
	save *symexec.Event
}

// eachSlot returns the Watch hook that asks a question of each slot, once all the paths of a pass have ended.
func eachSlot(ask func(*outcomes, *slot)) func(*check.Function) {
	return func(fn *check.Function) {
		v := check.Shared(fn, (*outcomes).watch)
		v.questions = append(v.questions, ask)
	}
}

func (v *outcomes) watch(fn *check.Function) {
	v.Function = fn
	// A save is the end of a path, as far as the object goes.
	fn.On(func(s *symexec.State, e *symexec.Event) {
		if e.Kind == symexec.Submit || !e.Creates() && !e.Forwards() {
			v.save = e
			v.observe(s, e.Value, heldList, "", true)
			v.save = nil
		}
	}, symexec.Save, symexec.Submit)
	fn.On(func(s *symexec.State, e *symexec.Event) {
		if typ := e.Value.Type(); s.HasEdited() && (typ.Is(ir.Holder) || typ.IsPointer(ir.List)) {
			v.escape = e
			v.observe(s, e.Value, heldList, "", false)
			v.escape = nil
		}
	}, symexec.Escape)
	fn.OnExit(v.exit)
	fn.OnPassEnd(v.end)
}

// A slot is one place where the function leaves conditions, on any path.
type slot struct {
	slotKey
	shape    *ir.Shape
	outcomes []*outcome
	// unchanged counts the outcomes that leave it alone.
	unchanged int
	// pairs holds the conditions that are known to have a past, and newPairs those that may be new.
	pairs, newPairs []pair
	// carriers holds the conditions from elsewhere that the function takes for the old versions of the slot's.
	carriers []*symexec.Term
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
	saved        bool
	escape, save *symexec.Event
}

// isApplied reports whether a list that was built from nothing is sent for an object that has a status already.
func (o *outcome) isApplied() bool {
	if !o.saved || o.after.Path.Shape.Partial() {
		return o.saved
	}
	for e := range o.Trace() {
		if e.Kind == symexec.Save && e.Creates() {
			return false
		}
	}
	return o.save.Kind == symexec.Save && o.save.OnStatus() && o.before.Value.IsZero()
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
	// Only a setter's own paths that change nothing say something of those that do.
	for before, after := range s.Versions(value, saved || kind != heldList || v.Light()) {
		if !after.Path.Shape.Timed || !saved && s.Mirrors(&after) {
			continue
		}
		key := slotKey{kind, name}
		if kind == heldList {
			key.name = after.Path.Label
		}
		v.keep(key, &after.Path.Shape, &outcome{State: s, before: before, after: after, saved: saved})
	}
}

func (v *outcomes) keep(key slotKey, shape *ir.Shape, o *outcome) {
	i := slices.IndexFunc(v.slots, func(s *slot) bool { return s.slotKey == key && s.shape.Name == shape.Name })
	if i < 0 {
		i, v.slots = len(v.slots), append(v.slots, &slot{slotKey: key, shape: shape})
	}
	s := v.slots[i]
	if o.after.SameElements(&o.before) {
		if s.unchanged++; s.unchanged > maxUnchanged {
			return
		}
	}
	if len(s.outcomes) == maxOutcomes {
		v.CutShort()
		return
	}
	o.State, o.escape, o.save = o.Freeze(), v.escape, v.save
	s.outcomes = append(s.outcomes, o)
}

// end pairs the conditions, in lists first: a fault shows in a list and in the condition that went into it.
func (v *outcomes) end() {
	slices.SortStableFunc(v.slots, func(a, b *slot) int { return int(a.kind) - int(b.kind) })
	for _, s := range v.slots {
		v.pair(s)
		check.Facts[timekeeping](v.Package).learn(s)
		if v.ReachesSuspect() {
			v.judge(s)
		}
	}
	for _, ask := range v.questions {
		for _, s := range v.slots {
			ask(v, s)
		}
	}
	v.slots = nil
}

// judge says of the writes that went into a slot whether it shows their effect: the condition has a known past, or the stored list lacked it.
func (v *outcomes) judge(s *slot) {
	for _, o := range s.outcomes {
		for _, c := range o.changed() {
			holds := func(p pair) bool { return p.outcome == o && !p.evidence && symexec.Same(p.stored.Value, c.Value) }
			sight := check.Shown
			switch {
			case o.escape != nil:
				continue
			case slices.ContainsFunc(s.pairs, holds):
			case slices.ContainsFunc(s.newPairs, holds):
				sight = check.Lost
			case o.before.Path == nil || !o.before.HasPast():
				continue
			}
			for _, write := range slices.Concat(o.follow(c, ir.TimeField).writes, o.follow(c, ir.StatusField).writes) {
				v.Sees(write, sight)
			}
		}
	}
}

// newFault starts a fault in a condition that a path leaves. p pairs that with its past, if it has one.
func (v *outcomes) newFault(name rule.Name, s *slot, o *outcome, c symexec.Condition, p *pair) *check.Fault {
	f := &check.Fault{Rule: name, Proof: check.UnlessGuarded, Shape: s.shape.Name}
	f.Question = symexec.Question{Assumes: symexec.AnyConditions, List: cmp.Or(o.after.Path, &ir.Path{Shape: *s.shape}), Values: []*symexec.Term{c.Type, c.Status}}
	if c.Time.IsClock() {
		f.Values = append(f.Values, c.Time)
	}
	if p != nil {
		f.Stored = p.complete()
		// What is kept of the old condition is the same whatever it is.
		f.Values = slices.DeleteFunc(f.Values, func(t *symexec.Term) bool { return symexec.Same(t, p.old.Type) || symexec.Same(t, p.old.Status) })
	}
	f.Past(o.escape)
	if s.kind == heldList {
		f.Subject = s.name
	}
	switch {
	case p != nil && p.evidence, v.Traits.Has(ir.Builder) && (p == nil || !p.examined()):
		f.Proof = check.CallerEvidence
	case c.Type.Given() && !c.Value.Base().InList():
		f.Proof = check.Manifest
	}
	f.Unless(check.NewCondition, p != nil && p.isNew)
	return f
}

// manifest returns the proof of a fault that callers seldom guard against.
func manifest(proof check.Proof) check.Proof {
	if proof == check.UnlessGuarded {
		return check.Manifest
	}
	return proof
}
