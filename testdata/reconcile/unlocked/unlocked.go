// Package unlocked holds patches that replace another writer's conditions, each beside a twin that does not.
// The oracle runs every exported function against an API server, and adds a condition just before the patch.
package unlocked

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func MergePatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	base := k.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Patch(ctx, k, client.MergeFrom(base)) // want "\\[unlocked-patch\\]"
}

func LockedMergePatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	base := k.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Patch(ctx, k, client.MergeFromWithOptions(base, client.MergeFromWithOptimisticLock{}))
}

func DeferredPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patch := client.MergeFrom(k.DeepCopy())
	defer func() {
		err = errors.Join(err, c.Status().Patch(ctx, k, patch)) // want "\\[unlocked-patch\\]"
	}()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func DeferredPatchOfAnotherField(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patch := client.MergeFrom(k.DeepCopy())
	defer func() {
		err = errors.Join(err, c.Status().Patch(ctx, k, patch))
	}()
	k.Status.Celsius = 900
	return nil
}

// With no lock there is no conflict to retry on.
func RetriedPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k := &api.Kiln{}
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		patch := client.MergeFromWithOptions(k.DeepCopy())
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
		return c.Status().Patch(ctx, k, patch) // want "\\[unlocked-patch\\]"
	})
}

func RetriedLockedPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k := &api.Kiln{}
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		patch := client.MergeFromWithOptions(k.DeepCopy(), client.MergeFromWithOptimisticLock{})
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
		return c.Status().Patch(ctx, k, patch)
	})
}
