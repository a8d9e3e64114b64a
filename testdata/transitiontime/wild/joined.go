package wild

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// A probe's two results each rule out the success that follows.
type probe func() (cracked bool, err error)

func examine(k *api.Kiln, look probe) (bool, error) {
	cracked, err := look()
	if cracked {
		mark(k, "Sound", metav1.ConditionFalse)
	}
	if err != nil {
		mark(k, "Sound", metav1.ConditionFalse)
	}
	return cracked, err
}

func StopsOnEitherResult(k *api.Kiln, look probe) {
	if cracked, err := examine(k, look); !cracked && err == nil {
		mark(k, "Sound", metav1.ConditionTrue)
	}
}

func StopsOnOneResult(k *api.Kiln, look probe) {
	cracked, err := look()
	if cracked || err != nil {
		mark(k, "Sound", metav1.ConditionFalse)
	}
	if err == nil {
		mark(k, "Sound", metav1.ConditionTrue) // want `\[reset-always\]`
	}
}

func settle(k *api.Kiln, status metav1.ConditionStatus) {
	c := meta.FindStatusCondition(k.Status.Conditions, "Settled")
	if c == nil {
		return
	}
	changed := false
	if c.Status != status {
		c.Status, changed = status, true
	}
	if changed {
		c.LastTransitionTime = metav1.Now()
	}
}

// The reply to the first save gives the list a new array, on one path only.
func SettledAfterAnOptionalSave(ctx context.Context, c client.Client, k *api.Kiln) error {
	if k.Spec.Celsius > 0 {
		_ = c.Status().Update(ctx, k)
	}
	settle(k, metav1.ConditionTrue)
	return c.Status().Update(ctx, k)
}

func UnsettledAfterAnOptionalSave(ctx context.Context, c client.Client, k *api.Kiln) error {
	if k.Spec.Celsius > 0 {
		_ = c.Status().Update(ctx, k)
	}
	if old := meta.FindStatusCondition(k.Status.Conditions, "Settled"); old != nil {
		old.Status = metav1.ConditionTrue // want `\[stale-time\]`
	}
	return c.Status().Update(ctx, k)
}

func stampOnChange(list *[]metav1.Condition, c *metav1.Condition) bool {
	old := meta.FindStatusCondition(*list, c.Type)
	if old == nil {
		return false
	}
	if c.LastTransitionTime = metav1.Now(); c.Status == old.Status {
		c.LastTransitionTime = old.LastTransitionTime
	}
	same := c.Status == old.Status && c.Reason == old.Reason && c.Message == old.Message
	*old = *c
	return !same
}

// Which Status is chosen, and which time, must stay together.
func EitherStatusThroughASetter(k *api.Kiln) bool {
	status := metav1.ConditionFalse
	if k.Spec.Celsius > 0 {
		status = metav1.ConditionTrue
	}
	return stampOnChange(&k.Status.Conditions, &metav1.Condition{Type: "Warm", Status: status, Reason: "Measured", Message: k.Name})
}
