package passes

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/framework"
)

// The oracle's kiln is cold: its Spec.Celsius is 0.

type hasty struct{ client.Client }

func (h hasty) Reconcile(ctx context.Context, k *api.Kiln) (reconcile.Result, error) {
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold") // want `\[unsaved-return\]`
		return reconcile.Result{}, nil
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return reconcile.Result{}, h.Status().Update(ctx, k)
}

func AdaptedReturnsEarly(ctx context.Context, c client.Client, key client.ObjectKey) error {
	_, err := reconcile.AsReconciler(c, hasty{c}).Reconcile(ctx, reconcile.Request{NamespacedName: key})
	return err
}

type patient struct{ client.Client }

func (p patient) Reconcile(ctx context.Context, k *api.Kiln) (reconcile.Result, error) {
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold")
	} else {
		mark(k, "Fired", metav1.ConditionTrue, "Hot")
	}
	return reconcile.Result{}, p.Status().Update(ctx, k)
}

func AdaptedAlwaysSaves(ctx context.Context, c client.Client, key client.ObjectKey) error {
	_, err := reconcile.AsReconciler(c, patient{c}).Reconcile(ctx, reconcile.Request{NamespacedName: key})
	return err
}

func stepAlone(ctx context.Context, c client.Client, k *api.Kiln) error {
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold") // want `\[unsaved-return\]`
		return nil
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

func FrameworkOnlyFetches(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return (&framework.Fetcher{Client: c, Step: stepAlone}).Run(ctx, key)
}

func stepBeforeSave(ctx context.Context, c client.Client, k *api.Kiln) error {
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold")
		return nil
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

func FrameworkSavesAfterwards(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return (&framework.Saver{Client: c, Step: stepBeforeSave}).Run(ctx, key)
}
