package transitiontime

import (
	"slices"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/symexec"
)

// timekeeping holds the condition types whose times a package takes care of.
type timekeeping struct {
	// restamped types get their times in a pass of their own, by comparing two lists.
	restamped []string
	// inCharge holds the types of which some condition is stamped or saved.
	inCharge []string
}

func (k *timekeeping) learn(s *slot) {
	if !slices.Contains(k.inCharge, s.shape.Name) && (s.stamps() || slices.ContainsFunc(s.outcomes, func(o *outcome) bool { return o.saved })) {
		k.inCharge = append(k.inCharge, s.shape.Name)
	}
}

func (k *timekeeping) learnRestamping(s *slot) {
	if !slices.Contains(k.restamped, s.shape.Name) {
		k.restamped = append(k.restamped, s.shape.Name)
	}
}

func (s *slot) stamps() bool {
	return slices.ContainsFunc(s.outcomes, func(o *outcome) bool {
		return slices.ContainsFunc(o.after.Conditions, func(c symexec.Condition) bool { return c.Time.IsClock() })
	})
}

// reportUnstamped raises a kept or missing time, which another function of the package may yet set.
func (v *outcomes) reportUnstamped(f *check.Fault) {
	facts := check.Facts[timekeeping](v.Package)
	f.Later = func(f *check.Fault) { f.Unless(check.RestampedLater, slices.Contains(facts.restamped, f.Shape)) }
	v.Report(f)
}

// minRefusals is how many writes that the API server would refuse show that none reaches it as it is.
const minRefusals = 3

// excuseDelegated marks the kept and missing times that a package leaves to whoever saves.
// Their functions stay at fault for attribution, so that callers in other packages are quiet too.
func excuseDelegated(p *check.Package) {
	refusals := map[string]int{}
	for _, f := range p.Reported() {
		if f.Rule == missingTime && f.Cause == refused {
			refusals[f.Shape]++
		}
	}
	for _, f := range p.Reported() {
		if f.Rule == staleTime || f.Rule == missingTime {
			f.Unless(check.DelegatedTimes, refusals[f.Shape] >= minRefusals && !slices.Contains(check.Facts[timekeeping](p).inCharge, f.Shape))
		}
	}
}
