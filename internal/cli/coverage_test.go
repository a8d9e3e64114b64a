package cli

import (
	"go/token"
	"reflect"
	"testing"

	"example.com/condlint/internal/cli/baseline"
	"example.com/condlint/internal/cli/output"
	"example.com/condlint/internal/rule"
)

func TestCoverageListsEachFunctionOnce(t *testing.T) {
	run, stop := token.Position{Filename: "a.go", Line: 9}, token.Position{Filename: "a.go", Line: 3}
	c := &inspection{functions: 7}
	c.undecided = []rule.Undecided{
		{Rule: "stale-time", Package: "p", Declaration: "Run", At: run, Reason: "hook"},
		{Rule: "lost-write", Package: "p", Declaration: "Stop", At: stop, Reason: "bound"},
		{Rule: "reset-always", Package: "p", Declaration: "Run", At: run, Reason: "hook"},
		{Rule: "unsaved-return", Package: "p", Declaration: "Run", At: run, Reason: "queue"},
	}
	want := output.Coverage{Functions: 7, Partial: []output.Partial{
		{Function: "p.Stop", File: "a.go", Line: 3, Rules: []rule.Name{"lost-write"}, Reason: "bound"},
		{Function: "p.Run", File: "a.go", Line: 9, Rules: []rule.Name{"reset-always", "stale-time", "unsaved-return"}, Reason: "hook; queue"},
	}}
	if got := c.coverage(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if !c.isUndecided(baseline.Entry{Rule: "reset-on-message", Package: "p", Declaration: "Run"}) || c.isUndecided(baseline.Entry{Rule: "lost-write", Package: "p", Declaration: "Run"}) {
		t.Error("a rule is undecided with its kin, and with no other")
	}
}
