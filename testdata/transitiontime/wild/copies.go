// Package wild holds the kinds of correct code that are easiest to misjudge in real operators.
package wild

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func hot() metav1.Condition {
	return metav1.Condition{Type: "Ready", Status: "True", Reason: "Hot", LastTransitionTime: metav1.Now()}
}

func put(k *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(k.Status.Conditions, c.Type); old != nil {
		*old = c // want `\[reset-always\]`
		return
	}
	k.Status.Conditions = append(k.Status.Conditions, c)
}

func CopyBackFromLatest(ctx context.Context, c client.Client, k *api.Kiln) error {
	var latest api.Kiln
	if err := c.Get(ctx, client.ObjectKeyFromObject(k), &latest); err != nil {
		return err
	}
	meta.SetStatusCondition(&latest.Status.Conditions, hot())
	err := c.Status().Update(ctx, &latest)
	k.Status = latest.Status
	return err
}

func CopyBackFromBlank(k *api.Kiln) {
	var blank api.Kiln
	meta.SetStatusCondition(&blank.Status.Conditions, hot())
	k.Status = blank.Status // want `replaced without a look.*\[reset-always\]`
}

func GuardedByEarlierRead(seen, latest *api.Kiln) {
	if !meta.IsStatusConditionTrue(seen.Status.Conditions, "Ready") {
		put(latest, hot())
	}
}

func BadlyGuardedByEarlierRead(seen, latest *api.Kiln) {
	if meta.IsStatusConditionTrue(seen.Status.Conditions, "Ready") {
		put(latest, hot()) // A step of the finding in put.
	}
}

func StartWhenAbsent(ctx context.Context, c client.Client, k *api.Kiln) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(k), k); apierrors.IsNotFound(err) {
		k.Status.Conditions = []metav1.Condition{hot()}
	}
	return c.Status().Update(ctx, k)
}

func StartWhenPresent(ctx context.Context, c client.Client, k *api.Kiln) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(k), k); !apierrors.IsNotFound(err) {
		k.Status.Conditions = []metav1.Condition{hot()} // want `\[reset-always\]`
	}
	return c.Status().Update(ctx, k)
}

type Shelf struct{ Status *api.KilnStatus }

func (s *Shelf) KeepIfAny() {
	var next api.KilnStatus
	if s.Status != nil {
		next.Conditions = append(next.Conditions, s.Status.Conditions...)
	}
	meta.SetStatusCondition(&next.Conditions, hot())
	s.Status = &next
}

func (s *Shelf) KeepNone() {
	var next api.KilnStatus
	if s.Status != nil {
		next.Celsius = s.Status.Celsius
	}
	meta.SetStatusCondition(&next.Conditions, hot())
	s.Status = &next // want `\[reset-always\]`
}
