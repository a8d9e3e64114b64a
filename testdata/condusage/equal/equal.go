// Package equal holds comparisons that never hold, each beside a twin that can.
// The oracle runs every exported function against an API server, and counts the writes of a steady pass.
package equal

import (
	"context"
	"reflect"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func ValueAndPointer(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := k.Status.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if reflect.DeepEqual(k.Status, before) { // want `api.KilnStatus is compared with \*api.KilnStatus.*\[never-equal\]`
		return nil
	}
	return c.Status().Update(ctx, k)
}

func TwoPointers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := k.Status.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if reflect.DeepEqual(&k.Status, before) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func AddressAndValue(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := *k.Status.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if equality.Semantic.DeepEqual(&k.Status, before) { // want `\[never-equal\]`
		return nil
	}
	return c.Status().Update(ctx, k)
}

func TwoValues(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := *k.Status.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if equality.Semantic.DeepEqual(k.Status, before) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func PointerAndDereference(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := k.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if cmp.Equal(k, *before) { // want `\[never-equal\]`
		return nil
	}
	return c.Status().Update(ctx, k)
}

func ListAndStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := k.Status.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if cmp.Diff(k.Status.Conditions, before) == "" { // want `\[never-equal\]`
		return nil
	}
	return c.Status().Update(ctx, k)
}

func TwoLists(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := k.Status.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if cmp.Diff(k.Status.Conditions, before.Conditions) == "" {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func BehindAnInterface(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := k.DeepCopyObject()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if reflect.DeepEqual(k, before) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func same[T any](before T, after api.KilnStatus) bool { return reflect.DeepEqual(before, after) }

func BehindATypeParameter(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before := *k.Status.DeepCopy()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if same(before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}
