package outcomes

import (
	"slices"

	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/rule"
)

// Habits holds what the functions of one package do with the times of each condition type.
type Habits map[string]habit

type habit struct {
	// restamps is set when times are set in a pass of their own, by comparing two lists.
	restamps bool
	// inCharge is set when some condition is stamped or saved.
	inCharge bool
}

func (h Habits) learn(s *slot) {
	known := h[s.shape.Name]
	known.inCharge = known.inCharge || s.stamps() || slices.ContainsFunc(s.outcomes, func(o *outcome) bool { return o.saved })
	h[s.shape.Name] = known
}

func (h Habits) learnRestamping(s *slot) { h[s.shape.Name] = habit{restamps: true, inCharge: true} }

// Restamps reports whether a fault is a kept or missing time that the package sets in a pass of its own.
func (h Habits) Restamps(f *fault.Fault) bool { return leavesTime(f) && h[f.Shape].restamps }

// minRefusals is how many writes that the API server would refuse show that none reaches it as it is.
const minRefusals = 3

// Delegates reports whether a fault is a kept or missing time that the package leaves to whoever
// saves: it neither stamps nor saves, and could not work at all otherwise. all holds its faults.
func (h Habits) Delegates(f *fault.Fault, all []*fault.Fault) bool {
	if !leavesTime(f) || h[f.Shape].inCharge {
		return false
	}
	refusals := 0
	for _, other := range all {
		if other.Rule == rule.MissingTime && other.Cause == fault.Empty && other.Shape == f.Shape {
			refusals++
		}
	}
	return refusals >= minRefusals
}

func leavesTime(f *fault.Fault) bool { return f.Rule == rule.StaleTime || f.Rule == rule.MissingTime }
