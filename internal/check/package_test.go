package check

import (
	"strings"
	"testing"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
	"example.com/condlint/internal/testutil"
)

func TestPanicLosesOneFunction(t *testing.T) {
	const name rule.Name = "lost-write"
	family := &Family{Name: "probe", Doc: "probe"}
	family.Add(Rule{
		Name: name,
		Watch: func(fn *Function) {
			fn.On(func(_ *symexec.State, e *symexec.Event) {
				fn.Report(&Fault{Rule: name, At: e.Place.Own().Site()})
				if fn.Label == "Clear" {
					panic("damaged")
				}
			}, symexec.Write)
		},
		Word: func(*Fault) (string, string) { return "written", "" },
	})
	m := testutil.New(t)
	m.Write("near/near.go", "func Clear(k *api.Kiln) { k.SetConditions(nil) }\nfunc Drop(k *api.Kiln) { k.SetConditions(nil) }")
	result := m.Results(family.Analyzer(NewEngine(&rule.Policy{}, &model.Config{})), "./near")[0]
	if len(result.Failures) != 1 || !strings.Contains(result.Failures[0], "near.Clear was not checked") {
		t.Errorf("failures: %q", result.Failures)
	}
	if len(result.Findings) != 1 || result.Findings[0].Site.Declaration != "Drop" {
		t.Errorf("findings: %+v", result.Findings)
	}
}
