package values

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

type builder struct{ c metav1.Condition }

func about(kind string) *builder { return &builder{metav1.Condition{Type: kind, Status: "Unknown"}} }

func (b *builder) holds() *builder {
	b.c.Status = "True"
	return b
}

func (b *builder) because(reason string) *builder {
	b.c.Reason = reason
	return b
}

func Built(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, about("Stacked").holds().because("Tight").c) // note: Kiln Stacked=True/Tight
	meta.SetStatusCondition(&k.Status.Conditions, about("Stacked").because("Dark").c)          // note: Kiln Stacked=Unknown/Dark
}

type strategy interface {
	merge([]metav1.Condition) (metav1.ConditionStatus, string)
}

type summary struct{ strategy }

type byCount struct {
	positive bool
	reason   func(bad []metav1.Condition) string
}

func (b byCount) merge(all []metav1.Condition) (metav1.ConditionStatus, string) {
	var bad []metav1.Condition
	for _, c := range all {
		if c.Status != "True" {
			bad = append(bad, c)
		}
	}
	status := metav1.ConditionFalse
	if len(bad) == 0 && b.positive {
		status = "True"
	}
	return status, b.reason(bad)
}

func either(bad, good string) func([]metav1.Condition) string {
	return func(list []metav1.Condition) string {
		if len(list) > 0 {
			return bad
		}
		return good
	}
}

type option interface{ apply(*byCount) }

type reasonFunc func([]metav1.Condition) string

func (f reasonFunc) apply(b *byCount) { b.reason = f }

func counting(options ...option) strategy {
	b := &byCount{positive: true, reason: either("SomeBad", "NoneBad")}
	for _, o := range options {
		o.apply(b)
	}
	return *b
}

func summarise(k *api.Kiln, kind string, s summary) {
	status, reason := s.merge(k.Status.Conditions)
	set(k, kind, status, reason)
}

// An option replaces the default reasons.
func Summarised(k *api.Kiln) {
	summarise(k, "Ready", summary{counting(reasonFunc(either("Unready", "AllReady")))}) // note: Kiln Ready=False/Unready; Kiln Ready=True/AllReady
}
