package transitiontime_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

// largeReconciler writes branches in a row, each with a type of its own, of which one overwrites its condition blindly.
func largeReconciler(t testing.TB, branches, faulty int) *testutil.Module {
	var body strings.Builder
	for i := range branches {
		setter := "keep"
		if i == faulty {
			setter = "overwrite"
		}
		fmt.Fprintf(&body, `
			if celsius := read(%[1]d); celsius > k.Spec.Celsius {
				%[2]s(k, metav1.Condition{
					Type: "Zone%[1]d", Status: "True", Reason: "Hot",
					LastTransitionTime: metav1.Now(),
				})
			} else {
				k.Status.Celsius = celsius
				meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Zone%[1]d", Status: "False", Reason: "Cold"})
			}
		`, i, setter)
	}
	m := testutil.New(t)
	m.Write("near/large.go", "func Reconcile(k *api.Kiln, read func(int) int) {"+body.String()+`}
		func keep(k *api.Kiln, c metav1.Condition) {
			if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil && old.Status == c.Status {
				c.LastTransitionTime = old.LastTransitionTime
			}
			overwrite(k, c)
		}
		func overwrite(k *api.Kiln, c metav1.Condition) {
			for i := range k.Status.Conditions {
				if k.Status.Conditions[i].Type == c.Type {
					k.Status.Conditions[i] = c
					return
				}
			}
			k.Status.Conditions = append(k.Status.Conditions, c)
		}`)
	return m
}

func TestOneFaultInALargeReconciler(t *testing.T) {
	for _, faulty := range []int{0, 20, 39} {
		m := largeReconciler(t, 40, faulty)
		findings := m.Lint(transitiontime.Analyzer, "./near")["large"]
		if len(findings) != 1 || !strings.Contains(strings.Split(m.Read("near/large.go"), "\n")[findings[0].Site.Start.Line-1], "overwrite") {
			t.Errorf("with a fault in branch %d: %+v", faulty, findings)
		}
	}
}

func TestAReconcilerWithTooManyTypesIsUndecided(t *testing.T) {
	result := largeReconciler(t, 200, 199).Results(transitiontime.Analyzer, "./near")[0]
	declared := slices.ContainsFunc(result.Undecided, func(u rule.Undecided) bool { return u.Rule == "reset-always" })
	if len(result.Findings) > 0 || !declared {
		t.Errorf("findings %+v, undecided %+v", result.Findings, result.Undecided)
	}
}

// BenchmarkLargeReconciler includes loading the package and its dependencies.
func BenchmarkLargeReconciler(b *testing.B) {
	m := largeReconciler(b, 40, 20)
	for b.Loop() {
		m.Lint(transitiontime.Analyzer, "./near")
	}
}

// The caller has too many paths to keep the one on which the helper resets the time.
func TestWideHelperOfALargeCaller(t *testing.T) {
	m := testutil.New(t)
	var calls strings.Builder
	for i := range 12 {
		fmt.Fprintf(&calls, "zone(k, \"Zone%d\", read()),\n", i)
	}
	for name, test := range map[string]string{"wide": "old.Status == c.Status && old.Reason == c.Reason", "narrow": "old.Status == c.Status"} {
		m.Write(name+"/"+name+".go", `
			func Reconcile(k *api.Kiln, read func() bool) { k.Status.Conditions = []metav1.Condition{`+calls.String()+`} }
			func zone(k *api.Kiln, kind string, hot bool) metav1.Condition {
				c := metav1.Condition{Type: kind, Status: "False", Reason: "Cold", LastTransitionTime: metav1.Now()}
				if hot {
					c.Status, c.Reason = "True", "Hot"
				}
				if old := meta.FindStatusCondition(k.Status.Conditions, kind); old != nil && `+test+` {
					c.LastTransitionTime = old.LastTransitionTime
				}
				return c
			}`)
	}
	if findings := m.Lint(transitiontime.Analyzer, "./wide", "./narrow"); len(findings["wide"]) != 1 || len(findings["narrow"]) != 0 {
		t.Errorf("%+v", findings)
	}
}
