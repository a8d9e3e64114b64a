package exceptions

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func LivePointer(k *api.Kiln, status metav1.ConditionStatus) bool {
	ready := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if ready == nil {
		return false
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: status, Reason: "Measured"})
	ready.ObservedGeneration = k.Generation
	return ready.Status == metav1.ConditionTrue
}

func PointerTakenForCopy(k *api.Kiln, status metav1.ConditionStatus) bool {
	before := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if before == nil {
		return false
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: status, Reason: "Measured"})
	return before.Status != status // want stale-pointer
}

func NoGuard(k *api.Kiln) string {
	return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message // want unchecked-find
}
