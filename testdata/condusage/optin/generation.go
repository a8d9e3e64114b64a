package optin

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func Without(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `without ObservedGeneration.*\[observed-generation\]$`
}

func InLiteral(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired", ObservedGeneration: kiln.Generation})
}

func set(kiln *api.Kiln, c metav1.Condition) {
	c.ObservedGeneration = kiln.Generation
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
}

func InHelper(kiln *api.Kiln) {
	set(kiln, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
}
