package fixes

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func StatusWrittenOnce(k *api.Kiln) {
	if old := meta.FindStatusCondition(k.Status.Conditions, "Ready"); old != nil {
		old.Status = metav1.ConditionTrue
		// This comment moves with the stamp.
		old.LastTransitionTime = metav1.Now() // want `\[reset-always\]`
	}
}

// A test of the first Status would lose the stamp for the second, so there is no fix.
func StatusWrittenTwice(k *api.Kiln, cracked bool) {
	if old := meta.FindStatusCondition(k.Status.Conditions, "Ready"); old != nil {
		old.Status = metav1.ConditionTrue
		old.LastTransitionTime = metav1.Now() // want `\[reset-always\]`
		if cracked {
			old.Status = metav1.ConditionFalse
		}
	}
}
