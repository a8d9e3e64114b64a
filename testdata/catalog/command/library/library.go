// Package library is imported by no command, so other modules may call it.
package library

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func Mark(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Called", Status: "True", Reason: "ByOthers"}) // note: Kiln Called=True/ByOthers
}
