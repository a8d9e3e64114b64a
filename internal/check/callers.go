package check

import (
	"fmt"
	"slices"
	"strings"
)

// A ruling is the verdict on a fault once the function's callers have been heard, and the reason unless it is at fault.
type ruling struct {
	verdict verdict
	reason
}

func (a *attribution) rulingOn(fn *Function, f *Fault) ruling {
	ruled, known := a.rulings[f]
	if !known {
		a.rulings[f] = ruling{reason: reason{text: "it is called only in a cycle"}}
		ruled = a.hearCallers(fn, f)
		a.rulings[f] = ruled
	}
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
	case f.Proof == Manifest && !slices.Contains(caller.judged, f.Shape):
		return lostSight("does not show what becomes of the conditions")
	}
	return best
}
