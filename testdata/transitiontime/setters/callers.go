package setters

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
)

func ConstructorIntoPut(kiln *api.Kiln) {
	stamps.Put(&kiln.Status.Conditions, stamps.New("Ready", metav1.ConditionTrue, "Fired")) // want `\[reset-always\]$`
}

func ConstructorIntoPreservingSetter(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, stamps.New("Ready", metav1.ConditionTrue, "Fired"))
}

func GuardedPut(kiln *api.Kiln) {
	if !meta.IsStatusConditionTrue(kiln.Status.Conditions, "Ready") {
		stamps.Put(&kiln.Status.Conditions, stamps.New("Ready", metav1.ConditionTrue, "Fired"))
	}
}

func transition(c *metav1.Condition, status metav1.ConditionStatus) {
	c.Status = status
	c.LastTransitionTime = metav1.Now()
}

func GuardInCaller(kiln *api.Kiln, status metav1.ConditionStatus) {
	if c := meta.FindStatusCondition(kiln.Status.Conditions, "Ready"); c != nil && c.Status != status {
		transition(c, status)
	}
}

func SetAt(kiln *api.Kiln, c metav1.Condition, at metav1.Time) {
	c.LastTransitionTime = at
	stamps.Put(&kiln.Status.Conditions, c)
}

func PassesClock(kiln *api.Kiln, c metav1.Condition) {
	SetAt(kiln, c, metav1.Now()) // A step of the finding at the first call of stamps.Put.
}

func PassesObservedTime(kiln *api.Kiln, c metav1.Condition, seen *corev1.Event) {
	SetAt(kiln, c, seen.LastTimestamp)
}
