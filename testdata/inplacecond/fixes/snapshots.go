package fixes

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func Status(kiln *api.Kiln) bool {
	before := kiln.Status // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return reflect.DeepEqual(before, kiln.Status)
}

func Object(kiln *api.Kiln) bool {
	before := *kiln // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return reflect.DeepEqual(before.Status, kiln.Status)
}

func List(kiln *api.Kiln) bool {
	before := kiln.Status.Conditions // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return reflect.DeepEqual(before, kiln.Status.Conditions)
}
