package reconcile_test

import (
	"path/filepath"
	"testing"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

func TestWholeModuleRules(t *testing.T) {
	module := testutil.Fixtures(t)
	for _, name := range []string{"cleared", "unknown"} {
		t.Run(name, func(t *testing.T) {
			m, notes := testutil.Whole(t, module, "./whole/"+name), testutil.Notes{}
			for _, r := range catalog.Rules(func(rule.Name) bool { return true }) {
				for _, f := range r.Check(m) {
					notes.Add(f.At.Filename, f.At.Line, string(r.Name))
				}
			}
			notes.Check(t, filepath.Join(module, "whole", name))
		})
	}
}
