package baseline

import (
	"go/token"
	"slices"

	"example.com/condlint/internal/rule"
)

// At returns the entry for a rule at a site of a package.
func At(pkg string, name rule.Name, site rule.Site) Entry {
	return Entry{Package: pkg, Declaration: site.Declaration, Rule: name, Construct: site.Construct}
}

// WithKin returns the entry, and then the one for its rule's kin at the same place.
func (e Entry) WithKin() (entries []Entry) {
	for _, e.Rule = range e.Rule.WithKin() {
		entries = append(entries, e)
	}
	return entries
}

// A Claim holds the entries that would accept one finding.
type Claim struct {
	Own Entry
	// At tells two equal constructs of a declaration apart.
	At token.Position
	// Also is for the other places that stand for the same fault.
	Also []Entry
}

// Match says which findings are accepted, and returns the entries that are left over. An entry
// accepts one finding at its own place, the earliest, and any that has it among its other places.
func Match(entries []Entry, findings []Claim) (accepted []bool, unmatched []Entry) {
	// An entry that is used up keeps its key.
	spare := map[Entry]int{}
	for _, entry := range entries {
		spare[entry]++
	}
	take := func(entry Entry) bool {
		if spare[entry] == 0 {
			return false
		}
		spare[entry]--
		return true
	}
	accepted = make([]bool, len(findings))
	for i, finding := range findings {
		accepted[i] = take(finding.Own)
	}
	takeKin := func(entry Entry) bool { return slices.ContainsFunc(entry.WithKin()[1:], take) }
	exact := slices.Clone(accepted)
	for i, finding := range findings {
		accepted[i] = exact[i] || takeKin(finding.Own)
	}
	// One finding may stand where two kin were reported, but those without an entry had the first pick.
	for i, finding := range findings {
		if exact[i] {
			takeKin(finding.Own)
		}
	}
	// Kin at the very same place have one entry, as they have one comment.
	type kinAt struct {
		rule rule.Name
		at   token.Position
	}
	covered := map[kinAt]bool{}
	for i, finding := range findings {
		if kin := finding.Own.Rule.WithKin(); accepted[i] && len(kin) > 1 && finding.At.IsValid() {
			covered[kinAt{kin[0], finding.At}], covered[kinAt{kin[1], finding.At}] = true, true
		}
	}
	for i, finding := range findings {
		accepted[i] = accepted[i] || covered[kinAt{finding.Own.Rule, finding.At}]
		for _, place := range finding.Also {
			for _, entry := range place.WithKin() {
				if _, known := spare[entry]; known {
					accepted[i] = true
					take(entry)
				}
			}
		}
	}
	for _, entry := range entries {
		if take(entry) {
			unmatched = append(unmatched, entry)
		}
	}
	return accepted, unmatched
}
