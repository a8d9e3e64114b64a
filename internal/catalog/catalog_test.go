package catalog_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"example.com/condlint/internal/testutil"
)

// TestFixtures wants every entry of the table as a note on its line. A note with a question mark is unresolved.
func TestFixtures(t *testing.T) {
	module := testutil.Fixtures(t)
	for _, name := range []string{"values", "lists", "kinds", "unresolved", "command"} {
		t.Run(name, func(t *testing.T) {
			table := testutil.Whole(t, module, "./catalog/"+name+"/...").Catalog(func(file string) string { return file })
			notes := testutil.Notes{}
			for _, k := range table.Kinds {
				list := strings.TrimSuffix(k.Kind+"."+k.List, ".status.conditions")
				for _, c := range k.Conditions {
					for _, set := range c.Set {
						notes.Add(set.File, set.Line, fmt.Sprintf("%s %s=%s/%s", list, c.Type, set.Status, set.Reason))
					}
					for _, at := range c.Read {
						notes.Add(at.File, at.Line, list+" read "+c.Type)
					}
					for _, at := range c.Removed {
						notes.Add(at.File, at.Line, list+" removed "+c.Type)
					}
				}
				for _, u := range k.Unresolved {
					notes.Add(u.File, u.Line, list+"? "+u.What)
				}
			}
			for _, u := range table.Unresolved {
				notes.Add(u.File, u.Line, "? "+u.What)
			}
			notes.Check(t, filepath.Join(module, "catalog", name))
		})
	}
}
