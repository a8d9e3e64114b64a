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

func set(k *api.Kiln, kind string, status metav1.ConditionStatus) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: "Measured", ObservedGeneration: k.Generation})
}

func DistinctTypes(k *api.Kiln, left, entered string) {
	set(k, left, "False")
	set(k, entered, "True")
}

func OneTypeTwice(k *api.Kiln, kind string) {
	set(k, kind, "False")
	set(k, kind, "True") // want reset-always
}

func NewGeneration(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Ready"); c != nil && c.ObservedGeneration != k.Generation {
		set(k, "Ready", "Unknown")
	}
	set(k, "Ready", "True")
}

func SameGeneration(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Ready"); c != nil {
		set(k, "Ready", "Unknown")
	}
	set(k, "Ready", "True") // want reset-always
}
