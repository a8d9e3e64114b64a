package cli

import (
	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/rule"
)

// An acceptance holds the findings that a run does not report. The zero value holds none.
type acceptance struct {
	entries []baseline.Entry
	// earlier holds the findings of the revision that -new-from-rev names.
	earlier []likeness
}

// A sifting is what an acceptance makes of one pass's findings.
type sifting struct {
	fresh []rule.Finding
	// accepted counts the findings that the baseline has, and old the others that the revision had.
	accepted, old int
	unmatched     []baseline.Entry
}

// sift shows every finding to both tests, or an accepted one would leave its earlier self to hide a new one.
func (a *acceptance) sift(c *inspection) (s sifting) {
	var accepted []bool
	accepted, s.unmatched = baseline.Match(a.entries, c.findings)
	old := c.pairWith(a.earlier)
	for i, f := range c.findings {
		switch {
		case accepted[i]:
			s.accepted++
		case old[i]:
			s.old++
		default:
			s.fresh = append(s.fresh, f)
		}
	}
	return s
}
