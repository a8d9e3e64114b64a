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

// WithKin returns the name, and then that of the rule's kin if it has one.
func (n Name) WithKin() []Name {
	if r, _ := Lookup(n); r.Kin != "" {
		return []Name{n, r.Kin}
	}
	return []Name{n}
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

// maxShown is more bytes than any valid name has.
const maxShown = 80

// Unknown words the complaint about a name that is not among the valid ones, with the nearest that is.
func Unknown(kind, name string, valid []string) string {
	// The distance costs time in proportion to the name's length.
	if len(name) > maxShown {
		name = strings.ToValidUTF8(name[:maxShown], "") + "…"
	}
	distance := func(candidate string) int { return levenshtein.ComputeDistance(strings.ToLower(name), candidate) }
	nearest := slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
	return fmt.Sprintf("unknown %s %q; the nearest is %q", kind, name, nearest)
}
