package fixes

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func WideTest(kiln *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type); old != nil {
		if old.Status != c.Status || old.Message != c.Message {
			old.LastTransitionTime = metav1.Now() // want `\[reset-on-message\]$`
		}
		old.Status, old.Message = c.Status, c.Message
	}
}

func StampAfterStatus(kiln *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type); old != nil {
		old.Status = c.Status
		old.Reason = c.Reason
		old.LastTransitionTime = metav1.Now() // want `\[reset-always\]$`
	}
}

func StampBeforeStatus(kiln *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type); old != nil {
		old.LastTransitionTime = metav1.Now() // want `\[reset-always\]$`
		old.Status = c.Status
	}
}

func WholeElement(kiln *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	for i := range kiln.Status.Conditions {
		if kiln.Status.Conditions[i].Type == c.Type {
			kiln.Status.Conditions[i] = c // want `\[reset-always\]$`
			return
		}
	}
	kiln.Status.Conditions = append(kiln.Status.Conditions, c)
}
