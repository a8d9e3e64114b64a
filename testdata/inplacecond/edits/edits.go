package edits

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func MarkReady(obj api.Conditioned) {
	list := obj.GetConditions()
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	obj.SetConditions(list)
}

// Reword edits its argument's elements.
func Reword(list []metav1.Condition, message string) {
	for i := range list {
		list[i].Message = message
	}
}

// With leaves its argument alone.
func With(list []metav1.Condition, c metav1.Condition) []metav1.Condition {
	out := make([]metav1.Condition, len(list))
	copy(out, list)
	meta.SetStatusCondition(&out, c)
	return out
}

func CopyOf(kiln *api.Kiln, kind string) *metav1.Condition {
	for _, c := range kiln.Status.Conditions {
		if c.Type == kind {
			return &c
		}
	}
	return nil
}

func Changed(a, b api.KilnStatus) bool { return !equality.Semantic.DeepEqual(a, b) }

func RewordPod(status *corev1.PodStatus) {
	for i := range status.Conditions {
		status.Conditions[i].Message = "evicted"
	}
}
