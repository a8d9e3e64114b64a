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

func overwrite(c *metav1.Condition, status metav1.ConditionStatus) {
	c.Status, c.LastTransitionTime = status, metav1.Now()
}

func OpaqueGuard(k *api.Kiln, status metav1.ConditionStatus, differs func(metav1.Condition) bool) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Ready"); c != nil && differs(*c) {
		overwrite(c, status)
	}
}

// No guard could mend a kept time, so a test that is not understood does not clear cool.
func cool(k *api.Kiln, status metav1.ConditionStatus) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Cooled"); c != nil {
		c.Status = status // want stale-time
	}
}

func OpaqueGuardOfKeptTime(k *api.Kiln, status metav1.ConditionStatus, due func(metav1.Condition) bool) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Cooled"); c != nil && due(*c) {
		cool(k, status)
	}
}
