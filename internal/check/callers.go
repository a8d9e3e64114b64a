package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/symexec"
)

// A ruling is the verdict on a fault once the function's callers have been heard, and the reason unless it is at fault.
type ruling struct {
	verdict verdict
	reason
}

func (a *attribution) rulingOn(fn *Function, f *Fault) ruling {
	ruled, known := a.rulings[f]
	if known {
		return ruled
	}
	first := len(a.heard)
	a.rulings[f] = ruling{reason: reason{text: "it is called only in a cycle"}}
	ruled = a.hearCallers(fn, f)
	// A caller in the same cycle has taken this fault for none, and must be heard again if that was wrong.
	for _, other := range a.heard[first:] {
		if milder, ok := a.rulings[other]; ok && milder.verdict < ruled.verdict {
			delete(a.rulings, other)
		}
	}
	a.rulings[f], a.heard = ruled, append(a.heard, f)
	return ruled
}

// hearCallers lets the callers acquit a function only by evidence: each must be shown to guard or repair the fault.
func (a *attribution) hearCallers(fn *Function, f *Fault) ruling {
	own := ruling{verdict: atFault}
	if f.doubt != nil {
		own = ruling{undecided, a.reasonAgainst(f)}
	}
	callers := a.callers[fn.Name]
	if f.Proof == Certain || len(callers) == 0 || fn.isExported() {
		return own
	}
	var lost *ruling
	var guards []string
	for _, caller := range callers {
		switch seen := a.seenFrom(caller, fn, f); {
		case seen.verdict == noFault:
			guards = appendNew(guards, caller.Label)
		case seen.verdict == atFault && f.doubt != nil && caller.entered[fn.Name]:
			return ruling{reason: reason{text: "its caller " + caller.Label + " knows more, and is reported"}}
		case seen.verdict == atFault, f.Proof == Manifest, f.doubt != nil:
			return own
		case lost == nil:
			lost = &seen
		}
	}
	if lost != nil {
		return *lost
	}
	slices.Sort(guards)
	return ruling{reason: reason{text: "every caller guards it: " + strings.Join(guards, ", ")}}
}

// seenFrom says whether a caller meets a fault, is shown to guard it, or has lost sight of it.
func (a *attribution) seenFrom(caller, fn *Function, f *Fault) ruling {
	best := ruling{}
	for _, again := range slices.Concat(caller.faults.all, caller.doubted.all) {
		if a.passes(again, f) && caller.entered[fn.Name] {
			if ruled := a.rulingOn(caller, again); ruled.verdict > best.verdict {
				best = ruled
			}
		}
	}
	lostSight := func(how string) ruling {
		return ruling{undecided, reason{text: fmt.Sprintf("line %d is at fault unless its caller %s guards it, which %s", f.At.Line, caller.Label, how)}}
	}
	switch {
	case best.verdict != noFault:
		return best
	case caller.partial != "":
		return lostSight("was cut short")
	case caller.skipped[fn.Name]:
		return lostSight("cannot follow so large or so deep a call")
	case !caller.entered[fn.Name] && f.Proof == Latent && fn.Parent == "":
		return lostSight("is not seen to run it")
	case !caller.entered[fn.Name]:
		// The function is as good as uncalled.
		return ruling{verdict: atFault}
	case f.Shape != "" && (caller.sights[f.At] == reached || caller.sights[f.At] == Lost):
		return lostSight("does not show what becomes of the condition")
	}
	return best
}

// A Sight says how far a caller sees what becomes of a write. The last that holds on any path counts.
type Sight uint8

const (
	// unreached writes are guarded.
	unreached Sight = iota
	reached
	// Shown writes go into a condition whose past and future the caller shows.
	Shown
	// Lost writes go into a condition whose past it does not know.
	Lost
)

// watchAwaited notes which of its callees' suspect writes the function reaches.
func (f *Function) watchAwaited() {
	if f.sights = map[ir.Site]Sight{}; len(f.Package.awaited) > 0 {
		f.On(func(_ *symexec.State, e *symexec.Event) { f.Sees(e, reached) }, symexec.Write)
	}
}

// ReachesSuspect reports whether a ruling depends on what the function Sees.
func (f *Function) ReachesSuspect() bool { return len(f.sights) > 0 }

// Sees notes what a path shows of a write.
func (f *Function) Sees(write *symexec.Event, sight Sight) {
	for at := range write.Place.Outward() {
		if at.Frame.Func.Package == f.Func.Package && f.Package.awaited[at.Site()] {
			f.sights[at.Site()] = max(f.sights[at.Site()], sight)
		}
	}
}
