package rule

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Family returns the analyzer of a rule, or "" for an unknown name.
func (n Name) Family() Family {
	r, _ := Lookup(n)
	return r.Family
}

// Rules lists the rules of an analyzer, or none for an unknown name.
func (f Family) Rules() []Rule {
	return slices.DeleteFunc(All(), func(r Rule) bool { return r.Family != f })
}

// Names lists the names of all rules.
func Names() []string {
	names := make([]string, len(rules()))
	for i, r := range rules() {
		names[i] = string(r.Name)
	}
	return names
}

// Unknown words the complaint about a name that is not among the valid ones, with the nearest that is.
func Unknown(kind, name string, valid []string) string {
	distance := func(candidate string) int { return levenshtein.ComputeDistance(strings.ToLower(name), candidate) }
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
	return fmt.Sprintf("unknown %s %q; the nearest is %q", kind, name, nearest)
}
