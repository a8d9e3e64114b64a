// Package controller reconciles Greenhouses. It has faults on purpose.
package controller

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/greenhouse/api"
)

// Reconcile records how a humidity reading compares with the spec.
func Reconcile(house *api.Greenhouse, reading int) {
	if reading < house.Spec.Humidity {
		setCondition(&house.Status, metav1.Condition{
			Type:    "Ready",
			Status:  metav1.ConditionFalse,
			Reason:  "Too dry",
			Message: fmt.Sprintf("humidity is %d%%", reading),
		})
		return
	}
	setCondition(&house.Status, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Humid"})
}

// Acknowledge notes that the conditions describe the current spec.
func Acknowledge(house *api.Greenhouse) {
	for _, c := range house.Status.Conditions {
		c.ObservedGeneration = house.Generation
	}
}

func setCondition(status *api.GreenhouseStatus, next metav1.Condition) {
	for i := range status.Conditions {
		old := &status.Conditions[i]
		if old.Type != next.Type {
			continue
		}
		if old.Status != next.Status || old.Message != next.Message {
			old.LastTransitionTime = metav1.Now()
		}
		old.Status, old.Reason, old.Message = next.Status, next.Reason, next.Message
		return
	}
	next.LastTransitionTime = metav1.Now()
	status.Conditions = append(status.Conditions, next)
}
