package exceptions

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/framework"
)

func BeingDeleted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.DeletionTimestamp != nil {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "False", Reason: "Leaving"})
		return nil
	}
	return c.Status().Update(ctx, k)
}

func Staying(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Spec.Celsius == 0 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "False", Reason: "Off"}) // want unsaved-return
		return nil
	}
	return c.Status().Update(ctx, k)
}

func Placeholder(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Ready") == nil {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "Unknown", Reason: "New"})
	}
	if k.Spec.Celsius == 0 {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func PlaceholderNeverSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Ready") == nil {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "Unknown", Reason: "New"}) // want unsaved-return
	}
	return nil
}

func RetriedPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Seen", Status: "True", Reason: "Fetched"})
	if k.Spec.Celsius == 0 {
		return errors.New("no heat yet")
	}
	return c.Status().Update(ctx, k)
}

func EndedPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Seen", Status: "True", Reason: "Fetched"}) // want unsaved-return
	if k.Spec.Celsius == 0 {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func neverSaves(_ context.Context, _ client.Client, k *api.Kiln) error {
	if k.Spec.Celsius == 0 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "False", Reason: "Off"})
		return nil
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "True", Reason: "On"})
	return nil
}

func FrameworkSaves(c client.Client) *framework.Fetcher {
	return &framework.Fetcher{Client: c, Step: neverSaves}
}

func savesAtTimes(ctx context.Context, c client.Client, k *api.Kiln) error {
	if k.Spec.Celsius == 0 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "False", Reason: "Off"}) // want unsaved-return
		return nil
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: "True", Reason: "On"})
	return c.Status().Update(ctx, k)
}

func CallbackSaves(c client.Client) *framework.Fetcher {
	return &framework.Fetcher{Client: c, Step: savesAtTimes}
}
