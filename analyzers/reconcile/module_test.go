package reconcile_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

var place = regexp.MustCompile(`^\w+\.go:\d+ |, and so may write .*`)

// TestWholeModuleRules wants each finding as a note on its line. A note with a question mark is undecided, and gives the reason.
func TestWholeModuleRules(t *testing.T) {
	module := testutil.Fixtures(t)
	for _, name := range []string{"cleared", "unknown"} {
		t.Run(name, func(t *testing.T) {
			m, notes := testutil.Whole(t, module, "./whole/"+name), testutil.Notes{}
			for _, r := range catalog.Rules(func(rule.Name) bool { return true }) {
				for _, f := range r.Check(m) {
					note := string(r.Name)
					if f.Doubt != "" {
						note += "? " + place.ReplaceAllString(f.Doubt, "")
					}
					notes.Add(f.At.Filename, f.At.Line, note)
				}
			}
			notes.Check(t, filepath.Join(module, "whole", name))
		})
	}
}
