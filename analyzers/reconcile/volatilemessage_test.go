package reconcile_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"example.com/condlint/analyzers/reconcile"
	"example.com/condlint/internal/testutil"
)

func TestVolatileMessage(t *testing.T) {
	analysistest.Run(t, testutil.Fixtures(t), reconcile.Analyzer, "example.com/fixtures/reconcile/messages")
}

func TestVolatileMessageIsTracedAcrossPackages(t *testing.T) {
	m := testutil.New(t)
	m.WriteRaw("far/far.go", `package far

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func Held(text string) metav1.Condition {
	return metav1.Condition{Type: "Fired", Status: "False", Reason: "Held", Message: text}
}
`)
	m.WriteRaw("near/near.go", `package near

import (
	"strings"

	"example.com/fixtures/api"
	"example.com/fixtures/far"
	"k8s.io/apimachinery/pkg/api/meta"
)

func Mark(k *api.Kiln) {
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
		names = append(names, name+"!")
	}
	text := strings.Join(names, ", ")
	meta.SetStatusCondition(&k.Status.Conditions, far.Held(text))
}
`)
	var got []string
	for _, f := range m.Lint(reconcile.Analyzer, "./near")["near"] {
		got = append(got, fmt.Sprintf("%d: %s", f.Site.Start.Line, f.Rule))
		for _, step := range f.Steps {
			got = append(got, fmt.Sprintf("%s:%d: %s", filepath.Base(step.At.Filename), step.At.Line, step.Message))
		}
	}
	want := []string{
		"14: volatile-message",
		"near.go:13: the map's order is taken here",
		"near.go:17: it becomes text here",
		"far.go:6: the text becomes a Message here",
		"near.go:18: the condition is set here",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
