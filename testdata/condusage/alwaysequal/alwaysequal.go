// Package alwaysequal holds comparisons that never hold, and have no fix since they would then always hold.
package alwaysequal

import (
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func fire(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
}

func SameStatus(k *api.Kiln) bool {
	status := &k.Status
	before := status
	fire(k)
	return reflect.DeepEqual(k.Status, before) // want `\[never-equal\]`
}

func ShallowCopy(k *api.Kiln) bool {
	before := k.Status
	fire(k)
	return reflect.DeepEqual(&k.Status, before) // want `\[never-equal\]`
}

func LateCopy(k *api.Kiln) bool {
	fire(k)
	before := k.Status.DeepCopy()
	return reflect.DeepEqual(k.Status, before) // want `\[never-equal\]`
}

func SharedByTheCaller(k *api.Kiln) bool {
	before := k.Status
	fire(k)
	return same(before, &k.Status)
}

func same(before api.KilnStatus, after *api.KilnStatus) bool {
	return reflect.DeepEqual(before, after) // want `\[never-equal\]`
}
