// Package given holds resets that read no clock: the new time is the caller's, or was in the list already.
package given

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func RestoreUnlessReasonChanged(k *api.Kiln, earlier []metav1.Condition) {
	for i := range k.Status.Conditions {
		c := &k.Status.Conditions[i]
		if old := meta.FindStatusCondition(earlier, c.Type); old != nil && old.Status == c.Status && old.Reason == c.Reason {
			c.LastTransitionTime = old.LastTransitionTime // want `the earlier LastTransitionTime is not put back when only Reason differs`
		}
	}
}

func Restore(k *api.Kiln, earlier []metav1.Condition) {
	for i := range k.Status.Conditions {
		c := &k.Status.Conditions[i]
		if old := meta.FindStatusCondition(earlier, c.Type); old != nil && old.Status == c.Status {
			c.LastTransitionTime = old.LastTransitionTime
		}
	}
}

func NoteAtEachMessage(k *api.Kiln, status metav1.ConditionStatus, message string, at metav1.Time) {
	c := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if c == nil {
		return
	}
	if c.Status != status || c.Message != message {
		c.LastTransitionTime = at // want `LastTransitionTime is replaced by the caller's when only Message differs`
	}
	c.Status, c.Message = status, message
}

func NoteAtEachTransition(k *api.Kiln, status metav1.ConditionStatus, message string, at metav1.Time) {
	c := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if c == nil {
		return
	}
	if c.Status != status {
		c.LastTransitionTime = at
	}
	c.Status, c.Message = status, message
}
