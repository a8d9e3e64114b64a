package outcomes

import (
	"slices"
	"strings"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// verdicts gathers a run's faults. Resets wait for the end, since the paths
// through one store decide together which rule it breaks.
type verdicts struct {
	*Judge
	resets []*reset
}

// A reset is a store at which the time moves while Status stays.
type reset struct {
	*fault.Fault
	slot  *slot
	clock *machine.Place
	// always is set when some path needs no field to differ; otherwise triggers holds those that do.
	always   bool
	triggers []string
}

func (v *verdicts) judge(s *slot) {
	partners := s.partners()
	var pairs []pair
	for _, o := range s.outcomes {
		if o.Uncertain() {
			continue
		}
		own := v.eligibleOwn(s, o, len(partners) > 0)
		pairs = append(pairs, own...)
		if len(own) == 0 && (o.before.Guard != nil || !s.looksUp(o)) {
			pairs = append(pairs, s.borrowedPairs(o, partners)...)
		}
		pairs = append(pairs, s.copyPairs(o, partners)...)
		v.missing(s, o)
	}
	for i := range pairs {
		p := &pairs[i]
		if same := p.sameStatus(); same != nil && p.stored.Time.IsClock() {
			v.reset(s, p, same)
		} else if p.isStale() {
			v.stale(s, p)
		}
	}
	if !s.kind.single() {
		v.judgeSetter(s, pairs)
	}
}

// looksUp reports whether a path chose what to store by the types in the slot's own list.
func (s *slot) looksUp(o *outcome) bool {
	if s.kind != heldList && s.kind != bareList {
		return false
	}
	return slices.ContainsFunc(o.changed(), func(c machine.Condition) bool {
		return !slices.ContainsFunc(o.before.Conditions, func(old machine.Condition) bool { return machine.Same(old.Status, c.Status) })
	})
}

// eligibleOwn returns the pairs in which the slot's own content is known to be the stored state.
func (v *verdicts) eligibleOwn(s *slot, o *outcome, hasPartner bool) (pairs []pair) {
	for _, p := range o.ownPairs() {
		restated := p.stored.Value.Overrides(code.StatusField) || p.stored.Value.Overrides(code.ReasonField) ||
			p.stored.Value.Overrides(code.MessageField) || !machine.Same(p.stored.Value.Base(), p.old.Value.Base())
		twins, ok := p.consultsOthers(s.shape)
		switch {
		case !ok:
		case s.kind == givenOne:
			ok = !hasPartner && p.examined() && restated
		case p.unread():
			ok = !hasPartner && o.before.HasPast() && (s.kind != returnedList || o.before.Value.IsSymbolic() || o.before.Guard != nil)
			if len(twins) > 0 {
				// The function did look, in an earlier read of the list.
				p.old, p.borrowed, twins = twins[0], true, twins[1:]
				p.path = supposeSameCondition(p.path, p.old, p.stored)
			}
		case !restated && len(twins) > 0 && s.kind == heldList:
			// Only the time is set, by a comparison with another list: that list is the past.
			if p.stored.Time.IsClock() {
				v.habits.learnRestamping(s)
			}
			p.old, p.borrowed, twins = twins[0], true, nil
			p.path = supposeSameCondition(p.path, p.old, p.stored)
		case !restated:
			// Stamping a list that is given as such, or that takes its times from another, prepares new conditions.
			ok = !hasPartner && s.kind == heldList
		}
		if p.twins = twins; ok && p.path != nil {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// unread reports whether the old condition was replaced without a look at its type.
func (p *pair) unread() bool {
	return !p.borrowed && (p.before.Guard != nil || !p.Matched(p.old.Type) && !machine.Same(p.old.Type, p.stored.Type) && p.old.Key == nil)
}

// consultsOthers applies what a path learnt from other lists of the same
// conditions, any of which may be an earlier or later copy of this one. It
// reports false if one of them lacked the type, and returns those that had it.
func (p *pair) consultsOthers(shape *code.Shape) (twins []machine.Condition, ok bool) {
	typ := &code.Type{Kind: code.Condition, Shape: *shape}
	alike := func(t *machine.Term) bool { return t.Type() == nil || t.Type().Shape.Name == shape.Name }
	lacking := p.Tested(func(t *machine.Term) bool {
		owner, field := t.Owner()
		if field != code.TypeField || machine.Same(owner, p.old.Value.Base()) || !alike(owner) {
			return t.Has(machine.Listed) && alike(t) && (t.Type().IsValue(code.List) || t.Has(machine.Murky) && owner == nil) && p.Equal(t, machine.Zero)
		}
		// A condition that is being stored is no twin of the one that it replaces.
		if twin := p.SavedCondition(owner, typ); p.Equal(t, p.stored.Type) && !machine.Same(twin.Status, p.stored.Status) {
			twins = append(twins, twin)
		}
		return owner.InList() && p.Differ(t, p.stored.Type)
	})
	return twins, !lacking
}

// copyPairs pairs a returned copy of a listed condition with its original.
// That shows no fault by itself, but lets a caller pass on its callee's.
func (s *slot) copyPairs(o *outcome, partners []*machine.Term) []pair {
	if s.kind != returnedList && s.kind != returnedOne || len(partners) > 0 {
		return nil
	}
	var originals []*machine.Term
	for _, c := range o.changed() {
		if base := c.Value.Base(); base.InList() {
			originals = append(originals, base)
		}
	}
	pairs := s.borrowedPairs(o, originals)
	for i := range pairs {
		pairs[i].echo = true
	}
	return pairs
}

func (v *verdicts) newFault(name rule.Name, s *slot, p *pair) *fault.Fault {
	f := &fault.Fault{Rule: name, Proof: fault.UnlessGuarded, Shape: s.shape.Name}
	if s.kind == heldList {
		f.Subject = s.name
	}
	if p != nil && p.echo || v.m.Entry.Traits.Has(code.Builder) && (p == nil || !p.examined()) {
		f.Proof = fault.Echo
	}
	return f
}

func (v *verdicts) reset(s *slot, p *pair, same *machine.State) {
	triggers := p.triggers(same)
	if len(triggers) == 0 && p.GuardedByProxy() || p.borrowed && !p.old.Value.InList() && !p.examined() {
		return
	}
	// A message that grows gathers the reports of one pass, in a list that is stored later.
	if p.stored.Message.Quotes(p.old.Message) {
		return
	}
	f := v.newFault(rule.ResetOnMessage, s, p)
	t := p.follow(p.stored, code.TimeField)
	if !t.place(f) {
		return
	}
	clock := p.stored.Time.Place()
	cause, undo := p.undoing(t.store)
	switch {
	case undo != nil && (p.Marked(machine.MaySave) || p.Marked(machine.Signalled) && undo.Own() != undo.Innermost() || p.path.Coincides(p.old.Type)):
		// Two steps conflict only if they surely name one type, and both run with no save between them.
		return
	case cause == fault.Removed && len(triggers) > 0:
		undo = nil
	case cause == fault.Removed && p.unread():
		f.Cause = fault.Rebuilt
	case undo != nil:
		f.Cause, triggers = cause, nil
		if clock.Own() != clock {
			f.At = clock.Own().Site()
		}
	case p.unread():
		f.Cause = fault.Rebuilt
	}
	f.Sources = []code.Site{clock.Site()}
	f.Add(fault.Undo, undo)
	f.Add(fault.Clock, clock)
	if len(triggers) > 0 {
		f.Add(fault.Test, p.wideTest())
	}
	if f.Cause == fault.Rebuilt {
		f.Add(fault.Build, t.build())
	}
	f.Add(fault.Store, t.store.Place)
	v.addReset(&reset{Fault: f, slot: s, clock: clock, always: len(triggers) == 0, triggers: triggers})
}

func (v *verdicts) addReset(r *reset) {
	i := slices.IndexFunc(v.resets, func(known *reset) bool { return known.At == r.At })
	if i < 0 {
		// The condition that went into a list shows the list's fault again, and so does a later copy of the list.
		again := func(known *reset) bool {
			return known.clock == r.clock && known.Proof <= r.Proof && (r.slot.kind.single() && known.slot != r.slot ||
				slices.ContainsFunc(r.Through, func(p *machine.Place) bool { return p.Site() == known.At }))
		}
		if !slices.ContainsFunc(v.resets, again) {
			v.resets = append(v.resets, r)
		}
		return
	}
	known := v.resets[i]
	if r.Proof < known.Proof || r.Proof == known.Proof && r.always && !known.always {
		v.resets[i], known, r = r, r, known
	}
	for _, place := range r.Through {
		known.Pass(place)
	}
	known.Sources = append(known.Sources, r.Sources...)
	for _, field := range r.triggers {
		if !slices.Contains(known.triggers, field) {
			known.triggers = append(known.triggers, field)
		}
	}
}

func (v *verdicts) report() {
	for _, r := range v.resets {
		if r.always {
			r.Rule = rule.ResetAlways
		} else {
			slices.Sort(r.triggers)
			r.Detail = strings.Join(r.triggers, " or ")
		}
		v.faults.Add(r.Fault)
	}
}

func (v *verdicts) stale(s *slot, p *pair) {
	// Only a function that stamps on some path has taken charge of the time; another may be mirroring.
	edited := machine.Same(p.old.Value.Base(), p.stored.Value.Base()) && !s.kind.single()
	staged := !s.kind.single() && p.after.Path.Staged
	if (staged || !edited && (p.borrowed || s.kind.single())) && !s.stamps() || s.kind == returnedOne && !p.old.Value.InList() && p.Matched(p.old.Status) {
		return
	}
	f := v.newFault(rule.StaleTime, s, p)
	t := p.follow(p.stored, code.StatusField)
	if !t.place(f) {
		return
	}
	if edited {
		// The edit is the fault, wherever the list goes afterwards.
		if origin := t.origin(code.StatusField); origin != nil {
			f.At = origin.Own().Site()
		}
	}
	f.Add(fault.Write, t.origin(code.StatusField))
	f.Add(fault.Store, t.store.Place)
	if !s.kind.single() || !slices.ContainsFunc(v.faults.All(), func(known *fault.Fault) bool { return known.Rule == rule.StaleTime }) {
		v.faults.Add(f)
	}
}

func (s *slot) stamps() bool {
	return slices.ContainsFunc(s.outcomes, func(o *outcome) bool {
		return slices.ContainsFunc(o.after.Conditions, func(c machine.Condition) bool { return c.Time.IsClock() })
	})
}

func (v *verdicts) missing(s *slot, o *outcome) {
	if s.kind != heldList && s.kind != bareList || s.shape.Partial() || s.shape.Defaulted() || (!o.before.HasPast() || !o.MayReach(o.before.Value)) && (!o.saved || !s.shape.Standard) {
		return
	}
	if o.after.Path.Staged && !o.saved {
		return
	}
	for _, c := range o.changed() {
		// A time that is blanked and nothing else is blanked for a comparison.
		if !c.Time.IsZero() || o.Equal(c.Status, machine.Zero) || !c.Value.Overrides(code.StatusField) {
			continue
		}
		// A new condition may go unstamped for a Status that unknown code never gives.
		if o.CameFromUnknown(c.Status) {
			continue
		}
		f := v.newFault(rule.MissingTime, s, nil)
		if s.kind == bareList {
			f.Proof = fault.Echo
		}
		if t := o.follow(c, code.StatusField); t.place(f) {
			f.Add(fault.Build, t.origin(code.StatusField))
			f.Add(fault.Store, t.store.Place)
			if s.shape.Standard {
				f.Cause = fault.Empty
			}
			v.faults.Add(f)
		}
	}
}
