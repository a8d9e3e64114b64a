package exceptions

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func Mirroring(k *api.Kiln, status metav1.ConditionStatus) *metav1.Condition {
	found := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if found == nil {
		return nil
	}
	view := *found
	view.Status = status
	return &view
}

func StampsOnlyTheNew(k *api.Kiln, status metav1.ConditionStatus) *metav1.Condition {
	found := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if found == nil {
		return &metav1.Condition{Type: "Ready", Status: status, Reason: "New", LastTransitionTime: metav1.Now()}
	}
	next := *found
	next.Status = status // want stale-time
	return &next
}
