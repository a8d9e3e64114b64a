// Package replies shows that the reply to a write gives an object a new array, and that a clientset's does not.
// The oracle runs every exported function against an API server, where Fired is True, and sees whether it gets the Reason Soaking.
package replies

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/patch"
)

var soaking = metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Soaking"}

func SnapshotAfterReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Spec.Celsius++
	if err := c.Update(ctx, k); err != nil {
		return err
	}
	before := k.Status // want `\[stale-snapshot\]`
	meta.SetStatusCondition(&k.Status.Conditions, soaking)
	if equality.Semantic.DeepEqual(before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func SnapshotBeforeReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := k.Status
	k.Spec.Celsius++
	if err := c.Update(ctx, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, soaking)
	if equality.Semantic.DeepEqual(before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func SnapshotBeforeClientsetUpdate(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before := s.Status // want `\[stale-snapshot\]`
	if _, err := services.Update(ctx, s, metav1.UpdateOptions{}); err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, soaking)
	if equality.Semantic.DeepEqual(before, s.Status) {
		return nil
	}
	_, err = services.UpdateStatus(ctx, s, metav1.UpdateOptions{})
	return err
}

func HelperMadeAfterSet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, soaking)
	helper, err := patch.NewHelper(k, c) // want `\[stale-snapshot\]`
	if err != nil {
		return err
	}
	return helper.Patch(ctx, k)
}

func HelperMadeBeforeSet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	helper, err := patch.NewHelper(k, c)
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, soaking)
	return helper.Patch(ctx, k)
}
