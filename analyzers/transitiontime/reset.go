package transitiontime

import (
	"fmt"
	"slices"
	"strings"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/summary"
	"example.com/condlint/internal/symexec"
)

const (
	resetOnMessage rule.Name = "reset-on-message"
	resetAlways    rule.Name = "reset-always"
)

const (
	rebuilt    check.Cause = "rebuilt"
	removed    check.Cause = "removed"
	flipped    check.Cause = "flipped"
	applied    check.Cause = "applied"
	unrestored check.Cause = "unrestored"
)

const keepAdvice = "keep the old time unless Status changes"

var undoRoles = map[check.Cause]check.Role{rebuilt: "empty", removed: "remove", flipped: "flip"}

var resetSteps = map[check.Role]string{
	check.Clock:        "the time is read here",
	check.Test:         "this test looks at more than Status",
	check.Build:        "the new list is built here",
	check.Store:        "it is stored here",
	undoRoles[rebuilt]: "the list is emptied here",
	undoRoles[removed]: "the old condition is removed here",
	undoRoles[flipped]: "Status is first changed here",
}

// One checker serves both rules: the paths through a store decide together which of them it breaks.
// A setter that changes a Status without its time makes any later sequence look like a flip, hence CausedBy.
var _ = rules.Add(check.Rule{
	Name:    resetOnMessage,
	Exposed: check.InPass,
	Watch:   watchResets,
	Word: func(f *check.Fault) (string, string) {
		switch f.Cause {
		case passedTime:
			return "LastTransitionTime is replaced by the caller's when only " + f.Detail + " differs", keepAdvice
		case unrestored:
			return "the earlier LastTransitionTime is not put back when only " + f.Detail + " differs", keepAdvice
		}
		return "LastTransitionTime is reset when only " + f.Detail + " differs", keepAdvice
	},
	Steps: resetSteps, Fix: keepTime, CausedBy: staleTime, Serves: []rule.Name{resetAlways, resettingSetter},
})

var _ = rules.Add(check.Rule{Name: resetAlways, Word: wordResetAlways, Steps: resetSteps, Fix: keepTime, CausedBy: staleTime, Kin: resetOnMessage, Exposed: check.InPass})

func wordResetAlways(f *check.Fault) (problem, remedy string) {
	const reset = "LastTransitionTime is reset even when nothing changed"
	switch f.Cause {
	case rebuilt:
		list := "the stored conditions are"
		if f.Subject != "" {
			list = f.Subject + " is"
		}
		return reset + ", because " + list + " replaced without a look at the old ones", "set each condition in the stored list, and " + keepAdvice
	case applied:
		return reset + ", because a condition is applied with the current time and no look at the stored one", keepAdvice
	case removed:
		return reset + ", because the condition is removed and then added again", "update it where it is"
	case flipped:
		return reset + ", because Status flips and flips back before it is saved", "work out the final Status first, and set it once"
	}
	return reset, keepAdvice
}

// resets gathers those of one function.
type resets struct {
	*outcomes
	found []*reset
}

// A reset is a store at which the time moves while Status stays.
type reset struct {
	*check.Fault
	slot slotKey
	// clock is where the time is read, and test the one that looks at more than Status. Either may be nil.
	clock, test *symexec.Place
	// stamp is where the reading goes into the condition. One reading may serve several.
	stamp ir.Site
	// always is set when some path needs no field to differ; otherwise triggers holds those that do.
	always   bool
	triggers []string
}

func watchResets(fn *check.Function) {
	v := &resets{outcomes: check.Shared(fn, (*outcomes).watch)}
	v.questions = append(v.questions, func(_ *outcomes, s *slot) { v.ask(s) })
	fn.OnEnd(v.report)
}

func (v *resets) ask(s *slot) {
	for _, p := range slices.Concat(s.pairs, s.newPairs) {
		if p.stored.Time.IsClock() {
			if same := p.sameStatus(); same != nil {
				v.reset(s, &p, same)
			}
		}
	}
	if slices.ContainsFunc(s.outcomes, (*outcome).isApplied) {
		v.appliedReset(s)
	}
	if !s.kind.single() {
		v.passedReset(s, s.pairs)
	}
	v.unrestored(s)
}

func (v *resets) report() {
	for _, r := range v.found {
		r.describe()
		v.Report(r.Fault)
	}
}

// describe picks the rule by the fields that must differ.
func (r *reset) describe() {
	slices.Sort(r.triggers)
	if r.Detail = strings.Join(r.triggers, " or "); r.always {
		r.Rule, r.Detail = resetAlways, ""
	} else if r.Cause != unrestored {
		r.Proof = manifest(r.Proof)
	}
}

func (v *resets) reset(s *slot, p *pair, same *symexec.State) {
	triggers := p.triggers(same)
	f := v.newFault(resetOnMessage, s, p.outcome, p.stored, p)
	f.Replaced = p.old.Value
	f.Unless(check.NewCondition, p.borrowed && !p.old.Value.InList() && !p.examined())
	if len(triggers) == 0 {
		f.Assumes |= symexec.AnyPhase
	} else if p.wideTest() != nil {
		// The path lacks no guard: it has found Status to be the same, and goes on for another field.
		f.Assumes = 0
	}
	t := p.follow(p.stored, ir.TimeField)
	if !t.place(f) {
		return
	}
	clock := p.stored.Time.Place()
	cause, undoing := p.undoing(t.store)
	f.Unless(check.DistinctTypes, p.MirrorsNamed(p.old.Type))
	if cause == flipped && p.needsOtherReason() {
		same = same.Doubting(symexec.OtherReason, undoing.Place)
	}
	if f.On(same); !p.saved && p.old.Time.IsClock() {
		// The past that a later save has made is none of this store's.
		f.Past(p.StoredBy(p.kind(), t.store))
	}
	var undo *symexec.Place
	if undoing != nil {
		undo = undoing.Place
		f.Past(p.At(t.store).StoredBy(p.kind(), undoing))
		f.Unless(check.DistinctTypes, p.path.Coincides(p.old.Type))
		f.Unless(check.NewGeneration, cause == flipped && slices.Contains(triggers, ir.RoleLabel(ir.GenerationField)))
	}
	switch {
	case cause == removed && len(triggers) > 0:
		f.AddSite(undoRoles[removed], undo.Site())
		undo = nil
	case cause == removed && p.unread():
		f.Cause = rebuilt
	case undo != nil:
		f.Cause, triggers = cause, nil
		if clock.Own() != clock {
			f.At = clock.Own().Site()
		}
	case p.unread():
		f.Cause = rebuilt
	}
	// What the caller does before the call, no edit of the setter can mend.
	if undo != nil && undo.Own() != t.store.Place.Own() {
		// One edit of that step mends all the sets that follow it.
		f.Setter, f.Group = nil, fmt.Sprint(summary.Route(undoing))
	} else if test := p.wideTest(); f.Setter != nil && len(triggers) > 0 && test != nil {
		f.Setter = around(test, f.Setter)
	}
	if f.Sources = []ir.Site{clock.Site()}; undo != nil && !p.differsInDetail(same) {
		// Short of a save, a setter that resets times anyway may come with a step that puts them back.
		if f.Proof = manifest(f.Proof); p.saved {
			f.Needs = []*symexec.Place{undo, t.store.Place}
		}
	}
	f.Add(undoRoles[f.Cause], undo)
	f.Add(check.Clock, clock)
	if len(triggers) > 0 {
		f.Add(check.Test, p.wideTest())
	}
	if build := t.build(); f.Cause == rebuilt && build != nil {
		// One edit of a list that is built beforehand mends all the calls that are handed it.
		if f.Add(check.Build, build); f.Group == "" && build.Own() != t.store.Place.Own() && t.store.Place.Innermost() != t.store.Place.Own() {
			f.Group = fmt.Sprint(build.Own().Site())
		}
	}
	f.Add(check.Store, t.store.Place)
	if store := t.store.Place; f.Cause == rebuilt && store.Innermost() == store.Own() {
		// The setters that filled the new list never saw the old one, so a fault of theirs is another matter.
		f.Through = slices.DeleteFunc(f.Through, func(at *symexec.Place) bool { return at != at.Own() })
	}
	r := &reset{Fault: f, slot: s.slotKey, clock: clock, stamp: t.stamp(), always: len(triggers) == 0, triggers: triggers}
	switch {
	case !r.always && p.wideTest() != nil:
		r.test = p.wideTest()
		f.Origin = r.test.Site()
	case undo == nil && (f.Cause != rebuilt || clock == clock.Innermost()):
		// A library's setter rightly stamps what it does not find, so there the new list is the cause.
		f.Origin = clock.Site()
	}
	v.addReset(r)
}

// around returns the way to a store in the innermost callee that also makes a test, or nil if no callee does.
func around(test, store *symexec.Place) *symexec.Place {
	for at := range store.Outward() {
		for tested := range test.Outward() {
			if tested.Frame == at.Frame && at != at.Own() {
				return at
			}
		}
	}
	return nil
}

// sharesCause reports whether two resets at one store are mended together.
func (r *reset) sharesCause(other *reset) bool {
	sameFunction := func(a, b *symexec.Place) bool { return a.Innermost().Frame.Func == b.Innermost().Frame.Func }
	switch {
	case r.clock == nil || other.clock == nil:
		return true
	case r.always != other.always:
		return r.clock.Instr == other.clock.Instr && r.stamp == other.stamp
	case r.Origin.Line == 0 || other.Origin.Line == 0:
		return true
	case r.test != nil && other.test != nil:
		return sameFunction(r.test, other.test)
	}
	return r.Origin == other.Origin || r.Cause == rebuilt && sameFunction(r.clock, other.clock)
}

func (v *resets) addReset(r *reset) {
	if r.describe(); !v.Holds(r.Fault) {
		return
	}
	i := slices.IndexFunc(v.found, func(known *reset) bool {
		return known.At == r.At && known.sharesCause(r)
	})
	if i < 0 {
		// The condition that went into a list shows the list's fault again, and so does a later copy of the list.
		again := func(known *reset) bool {
			return known.clock == r.clock && known.Proof <= r.Proof && (r.slot.kind.single() && known.slot != r.slot ||
				slices.ContainsFunc(r.Through, func(p *symexec.Place) bool { return p.Site() == known.At }))
		}
		if !slices.ContainsFunc(v.found, again) {
			v.found = append(v.found, r)
		}
		return
	}
	known := v.found[i]
	if r.Proof < known.Proof || r.Proof == known.Proof && r.always && !known.always {
		v.found[i], known, r = r, r, known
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
