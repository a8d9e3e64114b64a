package mutations

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func SetOnObject(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `did not make.*\[any-mutation\]$`
}

func WriteElement(kiln *api.Kiln) {
	for i := range kiln.Status.Conditions {
		kiln.Status.Conditions[i].Message = "cooling" // want `\[any-mutation\]$`
	}
}

func SetOnOwnList(kiln *api.Kiln) {
	list := slices.Clone(kiln.Status.Conditions)
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	kiln.Status.Conditions = list
}
