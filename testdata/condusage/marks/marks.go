package marks

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func False(obj api.Conditioned, kind, reason, message string) {
	list := obj.GetConditions()
	meta.SetStatusCondition(&list, metav1.Condition{Type: kind, Status: metav1.ConditionFalse, Reason: reason, Message: message})
	obj.SetConditions(list)
}

func Pod(pod *corev1.Pod, kind corev1.PodConditionType) *corev1.PodCondition {
	for i := range pod.Status.Conditions {
		if pod.Status.Conditions[i].Type == kind {
			return &pod.Status.Conditions[i]
		}
	}
	return nil
}
