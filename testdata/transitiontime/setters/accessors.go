package setters

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
	legacy "example.com/legacyconditions"
)

func GenericWide[T api.Conditioned](obj T, c metav1.Condition) {
	list := obj.GetConditions()
	if old := meta.FindStatusCondition(list, c.Type); old != nil && !stamps.SameState(*old, c) {
		old.Status, old.Reason, old.Message = c.Status, c.Reason, c.Message
		old.LastTransitionTime = metav1.Now() // want `\[reset-on-message\]$`
	}
	obj.SetConditions(list)
}

func GenericPreserving[T api.Conditioned](obj T, c metav1.Condition) {
	list := obj.GetConditions()
	meta.SetStatusCondition(&list, c)
	obj.SetConditions(list)
}

func LibraryResetsByDesign(kiln *api.Kiln) { legacy.MarkTrue(kiln, "Ready", "Fired") }

func ForwardToApply(kiln *api.Kiln) (out []*metaapply.ConditionApplyConfiguration) {
	for _, c := range kiln.Status.Conditions {
		out = append(out, metaapply.Condition().WithType(c.Type).WithStatus(c.Status).WithLastTransitionTime(c.LastTransitionTime))
	}
	return out
}

func ApplyWithoutTime() []*metaapply.ConditionApplyConfiguration {
	return []*metaapply.ConditionApplyConfiguration{metaapply.Condition().WithType("Ready").WithStatus(metav1.ConditionTrue)}
}

func Mirror(kiln *api.Kiln, pod *corev1.Pod) {
	var list []metav1.Condition
	for _, c := range pod.Status.Conditions {
		list = append(list, metav1.Condition{Type: string(c.Type), Status: metav1.ConditionStatus(c.Status), Reason: c.Reason, LastTransitionTime: c.LastTransitionTime})
	}
	kiln.Status.Conditions = list
}
