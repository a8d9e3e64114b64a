// Package delegated never sets a time and never saves. The API server would
// refuse all that it writes, so whoever saves must be setting the times.
package delegated

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func only(reason string) []metav1.Condition {
	return []metav1.Condition{{Type: "Ready", Status: "False", Reason: reason}}
}

func Empty(k *api.Kiln) { k.Status.Conditions = only("Empty") }

func Cold(k *api.Kiln) { k.Status.Conditions = only("Cold") }

func Cracked(k *api.Kiln) { k.Status.Conditions = only("Cracked") }

func Shut(k *api.Kiln) {
	for i := range k.Status.Conditions {
		k.Status.Conditions[i].Status = "False"
	}
}
