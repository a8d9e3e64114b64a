package cli

import (
	"slices"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/rule"
)

// absorb lets the comments and baseline entries for faults cover the findings that are their causes.
func (c *inspection) absorb(faults []rule.Absorbed) {
	type ruleInFile struct {
		rule rule.Name
		file string
	}
	candidates := map[ruleInFile][]int{}
	for i, f := range c.findings {
		for _, name := range f.Rule.WithKin() {
			key := ruleInFile{name, f.Site.Start.Filename}
			candidates[key] = append(candidates[key], i)
		}
	}
	silenced := make([]bool, len(c.findings))
	causes := make([][]int, len(faults))
	for n, fault := range faults {
		for _, i := range candidates[ruleInFile{fault.Rule, fault.Cause.Filename}] {
			if c.findings[i].Site.Around(fault.Cause) {
				causes[n], silenced[i] = append(causes[n], i), silenced[i] || fault.Silenced
			}
		}
	}
	c.elsewhere = map[baseline.Entry]bool{}
	for n, fault := range faults {
		for _, i := range causes[n] {
			c.findings[i].AlsoSites = append(slices.Clip(c.findings[i].AlsoSites), fault.Site)
		}
		if !slices.ContainsFunc(causes[n], func(i int) bool { return !silenced[i] }) {
			c.keep(fault.Rule, fault.Site)
		}
	}
	var reported []rule.Finding
	for i, f := range c.findings {
		if silenced[i] {
			c.keep(f.Rule, append(slices.Concat(f.AlsoSites, f.PeerSites), f.Site)...)
			c.withheld = append(c.withheld, rule.Withheld{Finding: f, Reason: "a comment covers it at a call in another package"})
		} else {
			reported = append(reported, f)
		}
	}
	c.findings = reported
}

// keep records that the entries for a fault are not gone, though no finding will match them.
func (c *inspection) keep(name rule.Name, sites ...rule.Site) {
	for _, entry := range baseline.WithKin(baseline.At(name, sites...)...) {
		c.elsewhere[entry] = true
	}
}
