// Package forms saves a status in forms other than its own object.
package forms

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/send"
)

func AppliedAnew(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	status := &api.KilnStatus{}
	send.Mark(&status.Conditions, "True") // want `\[reset-always\]`
	patch, err := send.ApplyPatch(status)
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, send.Named(key), patch, client.FieldOwner("potter"), client.ForceOwnership)
}

func AppliedFromStored(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	status := k.Status.DeepCopy()
	send.Mark(&status.Conditions, "True")
	patch, err := send.ApplyPatch(status)
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, send.Named(key), patch, client.FieldOwner("potter"), client.ForceOwnership)
}

func AppliedWithStoredTime(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	status := &api.KilnStatus{}
	send.Mark(&status.Conditions, "True")
	if old := meta.FindStatusCondition(k.Status.Conditions, "Fired"); old != nil && old.Status == "True" {
		status.Conditions[0].LastTransitionTime = old.LastTransitionTime
	}
	patch, err := send.ApplyPatch(status)
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, send.Named(key), patch, client.FieldOwner("potter"), client.ForceOwnership)
}

func FlippedThenRefetched(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "Unknown")
	send.Mark(&k.Status.Conditions, "True") // want `\[reset-always\]`
	return send.Refetched(ctx, c, key, &k.Status)
}

func SetThenRefetched(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.Refetched(ctx, c, key, &k.Status)
}

func ReaddedThenConverted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.RemoveStatusCondition(&k.Status.Conditions, "Fired")
	send.Mark(&k.Status.Conditions, "True") // want `\[reset-always\]`
	return send.ApplyUnstructured(ctx, c, k)
}

func SetThenConverted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	return send.ApplyUnstructured(ctx, c, k)
}

func ConfiguredWithNow(ctx context.Context, c client.Client, key client.ObjectKey) error {
	fired := metav1ac.Condition().WithType("Fired").WithStatus("True").WithReason("Checked").WithMessage("").WithLastTransitionTime(metav1.Now()) // want `\[reset-always\]`
	config := corev1ac.Service(key.Name, key.Namespace).WithStatus(corev1ac.ServiceStatus().WithConditions(fired))
	return c.Status().Apply(ctx, config, client.FieldOwner("potter"), client.ForceOwnership)
}

func ConfiguredWithStoredTime(ctx context.Context, c client.Client, key client.ObjectKey) error {
	s := &corev1.Service{}
	if err := c.Get(ctx, key, s); err != nil {
		return err
	}
	since := metav1.Now()
	if old := meta.FindStatusCondition(s.Status.Conditions, "Fired"); old != nil && old.Status == "True" {
		since = old.LastTransitionTime
	}
	fired := metav1ac.Condition().WithType("Fired").WithStatus("True").WithReason("Checked").WithMessage("").WithLastTransitionTime(since)
	config := corev1ac.Service(key.Name, key.Namespace).WithStatus(corev1ac.ServiceStatus().WithConditions(fired))
	return c.Status().Apply(ctx, config, client.FieldOwner("potter"), client.ForceOwnership)
}
