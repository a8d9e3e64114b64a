// Package undelegated is package delegated with a save, after which nobody else can set the times.
package undelegated

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func only(reason string) []metav1.Condition {
	return []metav1.Condition{{Type: "Ready", Status: "False", Reason: reason}}
}

func Empty(k *api.Kiln) { k.Status.Conditions = only("Empty") } // want `\[missing-time\]`

func Cold(k *api.Kiln) { k.Status.Conditions = only("Cold") } // want `\[missing-time\]`

func Cracked(k *api.Kiln) { k.Status.Conditions = only("Cracked") } // want `\[missing-time\]`

func Shut(k *api.Kiln) {
	for i := range k.Status.Conditions {
		k.Status.Conditions[i].Status = "False" // want `\[stale-time\]`
	}
}

func Save(ctx context.Context, c client.Client, k *api.Kiln) error {
	Shut(k)
	return c.Status().Update(ctx, k)
}
