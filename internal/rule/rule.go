// Package rule holds what every rule shares: its identity, its page, the
// policy that turns it on, ignore comments, and the way it reports.
package rule

import (
	"cmp"
	"slices"
)

// A Name identifies a rule in flags, settings, comments and output. Scripts and baselines rely on it.
type Name string

// A Family is the name of the analyzer that a rule belongs to.
type Family string

// Directives is the analyzer that checks ignore comments, and that none can silence.
const Directives Family = "directives"

// A Level says how much a rule's findings weigh.
type Level string

// Error is for proven harm, and Warning for a convention or a lesser harm.
const (
	Error   Level = "error"
	Warning Level = "warning"
)

// Levels holds the levels that a project gives to rules in place of their own.
type Levels map[Name]Level

// Of returns the level of a rule's findings.
func (l Levels) Of(name Name) Level {
	r, _ := Lookup(name)
	return cmp.Or(l[name], r.Level)
}

// A Rule is what the head of a rule's page declares.
type Rule struct {
	Name   Name   `yaml:"-"`
	Family Family `yaml:"analyzer"`
	Level  Level  `yaml:"level"`
	OptIn  bool   `yaml:"opt-in"`
	// Replaces names a rule that asks for the opposite, and so is off while this one is on.
	Replaces   Name `yaml:"replaces"`
	replacedBy Name
	// Kin names a rule as which the same fault may be reported. Comments and baseline entries for either cover both.
	Kin  Name `yaml:"kin"`
	page string
}

// All lists the rules by analyzer and name.
func All() []Rule { return slices.Clone(rules()) }

// Lookup finds a rule by name.
func Lookup(name Name) (Rule, bool) {
	all := rules()
	for i := range all {
		if all[i].Name == name {
			return all[i], true
		}
	}
	return Rule{}, false
}
