// Package saves holds passes that lose, never save or keep changing a condition, each beside a twin that does not.
// The oracle runs every exported function against an API server, and looks for the condition Fired.
package saves

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

const finalizer = "pottery.example.com/cool-down"

func mark(k *api.Kiln, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: status, Reason: reason})
}
