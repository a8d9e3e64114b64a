package stamps

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

// A Timekeeper's fields have one type, and only what flows to them says which are clocks.
type Timekeeper struct {
	named, literal, lit func() time.Time
}

func NewTimekeeper(lit time.Time) *Timekeeper {
	return &Timekeeper{named: time.Now, literal: func() time.Time { return time.Now().UTC() }, lit: func() time.Time { return lit }}
}

func (t *Timekeeper) ByNamedClock(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Fired"); c != nil {
		c.Status, c.LastTransitionTime = metav1.ConditionTrue, metav1.NewTime(t.named()) // want `\[reset-always\]`
	}
}

func (t *Timekeeper) ByLiteralClock(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Fired"); c != nil {
		c.Status, c.LastTransitionTime = metav1.ConditionTrue, metav1.NewTime(t.literal()) // want `\[reset-always\]`
	}
}

func (t *Timekeeper) ByFixedTime(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Fired"); c != nil {
		c.Status, c.LastTransitionTime = metav1.ConditionTrue, metav1.NewTime(t.lit())
	}
}

// What a caller passes is not known. A name may say that it is a clock; without one the verdict is undecided.
func ByGivenClock(k *api.Kiln, now func() metav1.Time) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Fired"); c != nil {
		c.Status, c.LastTransitionTime = metav1.ConditionTrue, now() // want `\[reset-always\]`
	}
}

func ByGivenTime(k *api.Kiln, litAt func() metav1.Time) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Fired"); c != nil {
		c.Status, c.LastTransitionTime = metav1.ConditionTrue, litAt()
	}
}
