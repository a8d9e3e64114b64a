package baseline

import (
	"go/token"
	"slices"

	"example.com/condlint/internal/rule"
)

// At returns the entries for a rule at some sites.
func At(name rule.Name, sites ...rule.Site) (entries []Entry) {
	for _, site := range sites {
		entries = append(entries, Entry{site.Package, site.Declaration, name, site.Construct})
	}
	return entries
}

// Of returns a finding's identity.
func Of(f *rule.Finding) Entry { return At(f.Rule, f.Site)[0] }

// WithKin returns each entry, followed by the one for its rule's kin at the same place.
func WithKin(entries ...Entry) (all []Entry) {
	for _, e := range entries {
		for _, e.Rule = range e.Rule.WithKin() {
			all = append(all, e)
		}
	}
	return all
}

// Match says which findings are accepted, and returns the entries that are left over. An entry
// accepts one finding at its own place, the earliest, and any that has it among its other places.
func Match(entries []Entry, findings []rule.Finding) (accepted []bool, unmatched []Entry) {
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
		accepted[i] = take(Of(&finding))
	}
	takeKin := func(entry Entry) bool { return slices.ContainsFunc(WithKin(entry)[1:], take) }
	exact := slices.Clone(accepted)
	for i, finding := range findings {
		accepted[i] = exact[i] || takeKin(Of(&finding))
	}
	// One finding may stand where two kin were reported, but those without an entry had the first pick.
	for i, finding := range findings {
		if exact[i] {
			takeKin(Of(&finding))
		}
	}
	// Kin at the very same place have one entry, as they have one comment.
	type kinAt struct {
		rule rule.Name
		at   token.Position
	}
	covered := map[kinAt]bool{}
	for i, finding := range findings {
		if kin := finding.Rule.WithKin(); accepted[i] && len(kin) > 1 && finding.Site.Start.IsValid() {
			covered[kinAt{kin[0], finding.Site.Start}], covered[kinAt{kin[1], finding.Site.Start}] = true, true
		}
	}
	for i, finding := range findings {
		accepted[i] = accepted[i] || covered[kinAt{finding.Rule, finding.Site.Start}]
		for _, entry := range WithKin(At(finding.Rule, slices.Concat(finding.PeerSites, finding.AlsoSites)...)...) {
			if _, known := spare[entry]; known {
				accepted[i] = true
				take(entry)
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
