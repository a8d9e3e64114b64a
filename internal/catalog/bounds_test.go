package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/condlint/internal/testutil"
)

// TestBoundOnAField shows that the values which a field holds past its bound are listed as unresolved, and cost the rest nothing.
func TestBoundOnAField(t *testing.T) {
	const job = `
type Job struct {
	kiln   *api.Kiln
	reason string
}
func (j *Job) Close() {
	meta.SetStatusCondition(&j.kiln.Status.Conditions, metav1.Condition{Type: "Closed", Status: "True", Reason: "Done"})
	meta.SetStatusCondition(&j.kiln.Status.Conditions, metav1.Condition{Type: "Ended", Status: "True", Reason: j.reason})
}
`
	for _, test := range []struct {
		reasons int
		whole   bool
	}{{200, true}, {2000, false}} {
		var source strings.Builder
		for i := range test.reasons {
			fmt.Fprintf(&source, "func (j *Job) Step%d() { j.reason = \"Step%[1]d\" }\n", i)
		}
		m := testutil.New(t)
		m.Write("jobs/jobs.go", job+source.String())
		reasons := map[string]bool{}
		for _, c := range m.Whole("./jobs").Catalog(func(file string) string { return file }).Kinds[0].Conditions {
			for _, set := range c.Set {
				reasons[set.Reason] = true
			}
		}
		// A star stands for what is not resolved.
		if whole := len(reasons) == test.reasons+1; whole != test.whole || reasons["*"] == whole || !reasons["Done"] || len(reasons) < 200 {
			t.Errorf("%d reasons: the catalogue has %d, Done: %t, unresolved: %t", test.reasons, len(reasons), reasons["Done"], reasons["*"])
		}
	}
}
