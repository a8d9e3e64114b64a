package aliases

// In this file more than the baseline holds the array that is edited.

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

var glazed = metav1.Condition{Type: "Glazed", Status: metav1.ConditionTrue, Reason: "Dipped"}

func warmUp(kiln *api.Kiln) {
	warmer := kiln.DeepCopy()
	warmer.Status.Celsius++
	kiln.Status = warmer.Status
}

func glaze(kiln *api.Kiln) bool {
	before := kiln.Status // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, glazed)
	return reflect.DeepEqual(before, kiln.Status)
}

func AfterAHelperThatWritesBack(kiln *api.Kiln) bool {
	warmUp(kiln)
	return glaze(kiln)
}

func AfterWritingBack(kiln *api.Kiln) bool {
	warmer := kiln.DeepCopy()
	kiln.Status = warmer.Status
	return glaze(kiln)
}

func WhileTheCallerKeepsTheStatus(kiln *api.Kiln) (bool, int) {
	earlier := kiln.Status
	return glaze(kiln), earlier.Celsius
}

func OwnBaselineAfterAHelper(kiln *api.Kiln) bool {
	warmUp(kiln)
	before := kiln.Status // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, glazed)
	return reflect.DeepEqual(before, kiln.Status)
}

func OwnBaselineAfterWritingBack(kiln *api.Kiln) bool {
	warmer := kiln.DeepCopy()
	kiln.Status = warmer.Status
	before := kiln.Status // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, glazed)
	return reflect.DeepEqual(before, kiln.Status)
}

func DeepBaselineAfterAHelper(kiln *api.Kiln) bool {
	warmUp(kiln)
	before := *kiln.Status.DeepCopy()
	meta.SetStatusCondition(&kiln.Status.Conditions, glazed)
	return reflect.DeepEqual(before, kiln.Status)
}

func BaselineInAnotherObject(kiln *api.Kiln) bool {
	before := &api.Kiln{}
	before.Status = kiln.Status // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, glazed)
	return reflect.DeepEqual(before.Status, kiln.Status)
}
