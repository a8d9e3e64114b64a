// Package steps spells a pass in the ways that only the call graph sees through.
// Each faulty pass has a twin whose step saves, or saves in time.
package steps

import (
	"context"
	"log/slog"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

type step func(context.Context, client.Client, *api.Kiln) error

func fire(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
}

func store(ctx context.Context, c client.Client, k *api.Kiln) error { return c.Status().Update(ctx, k) }

func reload(ctx context.Context, c client.Client, k *api.Kiln) error {
	return c.Get(ctx, client.ObjectKeyFromObject(k), k)
}

func note(_ context.Context, _ client.Client, k *api.Kiln) error {
	slog.Info("fired", "kiln", k.Name, "namespace", k.Namespace, "celsius", k.Spec.Celsius, "generation", k.Generation, "uid", k.UID)
	return nil
}
