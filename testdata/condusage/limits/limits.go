// Package limits holds values at the edge of what the API server takes. The oracle runs every exported function against one.
package limits

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

const (
	four    = "Fire"
	sixty   = "FiredFiredFiredFiredFiredFiredFiredFiredFiredFiredFiredFired"
	longest = sixty + sixty + sixty + sixty + sixty + four + four + four + four
)

func TypeOf64(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &api.Kiln{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: sixty + four, Status: "True", Reason: "Hot"})
	return c.Status().Update(ctx, o)
}

func TypeOf316(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &api.Kiln{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: longest, Status: "True", Reason: "Hot"})
	return c.Status().Update(ctx, o)
}

func TypeOf317(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &api.Kiln{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: longest + "d", Status: "True", Reason: "Hot"}) // want `\[invalid-value\]`
	return c.Status().Update(ctx, o)
}

func SentenceInAKiln(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &api.Kiln{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "too hot"}) // want `\[invalid-value\]`
	return c.Status().Update(ctx, o)
}

func SentenceWithoutASchema(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &Shard{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "too hot"})
	return c.Status().Update(ctx, o)
}

func SentenceInAService(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &corev1.Service{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "too hot"})
	return c.Status().Update(ctx, o)
}

func SentenceInAServiceCIDR(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &networkingv1.ServiceCIDR{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "too hot"})
	return c.Status().Update(ctx, o)
}

func SentenceInABudget(ctx context.Context, c client.Client, key client.ObjectKey) error {
	o := &policyv1.PodDisruptionBudget{}
	if err := c.Get(ctx, key, o); err != nil {
		return err
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "too hot"}) // want `\[invalid-value\]`
	return c.Status().Update(ctx, o)
}
