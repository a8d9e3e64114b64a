package optin

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	legacy "example.com/legacyconditions"
)

func FirstCall(kiln *api.Kiln) {
	legacy.Set(kiln, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `legacyconditions.Set resets.*\[resetting-setter\]$`
}

func SecondCall(kiln *api.Kiln) {
	legacy.Set(kiln, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
}

func PreservingDependency(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
}
