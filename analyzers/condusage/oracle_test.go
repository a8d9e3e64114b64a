package condusage_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/condlint/analyzers/condusage"
	"example.com/condlint/internal/testutil"
)

// TestValuesAsApimachineryValidates holds invalid-value against the function that the API server calls.
func TestValuesAsApimachineryValidates(t *testing.T) {
	values := []string{
		"", "True", "False", "Unknown", "true", "Ready", "example.com/Ready", "Example.com/Ready", "a/b/c", "/Ready", "example.com/", "Grün", "Ready\n",
		// The server's own tests in integration/oracle hold the lengths between these, which only a CRD takes as a Type.
		strings.Repeat("a", 63), strings.Repeat("a", 317), strings.Repeat("a", 1024), strings.Repeat("a", 1025),
		strings.Repeat("a", 253) + "/Ready", strings.Repeat("a", 311) + "/Ready",
	}
	const alphabet = "aaaZZ09_,:-./ "
	for r := rand.New(rand.NewPCG(1, 0)); len(values) < 150; {
		word := make([]byte, 1+r.IntN(5))
		for i := range word {
			word[i] = alphabet[r.IntN(len(alphabet))]
		}
		values = append(values, string(word))
	}

	m := testutil.New(t)
	var literals []string
	table := "var setters = []func(*api.Kiln){\n"
	for _, value := range values {
		for _, form := range []string{`Type: %q, Status: "True", Reason: "Hot"`, `Type: "Ready", Status: %q, Reason: "Hot"`, `Type: "Ready", Status: "True", Reason: %q`} {
			name, literal := fmt.Sprint("Set", len(literals)), fmt.Sprintf(form, value)
			m.Write("near/"+name+".go", fmt.Sprintf("func %s(k *api.Kiln) { meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{%s}) }", name, literal))
			literals, table = append(literals, literal), table+"near."+name+",\n"
		}
	}
	m.Write("main/main.go", table+`}
func main() {
	var refused []bool
	for _, set := range setters {
		var k api.Kiln
		set(&k)
		refused = append(refused, len(validation.ValidateConditions(k.Status.Conditions, nil)) > 0)
	}
	json.NewEncoder(os.Stdout).Encode(refused)
}`)

	findings := m.Lint(condusage.Analyzer, "./near")
	for i, refused := range testutil.Execute[[]bool](m) {
		if reported := len(findings[fmt.Sprint("Set", i)]) > 0; reported != refused {
			t.Errorf("%.120s: reported %t, refused %t", literals[i], reported, refused)
		}
	}
}
