package marks

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/greenhouse/setter"
)

type Holder = setter.Holder

func At(h Holder, reason string, at metav1.Time) {
	setter.Put(h, metav1.Condition{Type: "Misted", Status: "True", Reason: reason, LastTransitionTime: at})
}

func Wide(h Holder, c metav1.Condition) {
	if old := meta.FindStatusCondition(h.GetConditions(), c.Type); old == nil || !setter.Alike(*old, c) {
		c.LastTransitionTime = metav1.Now()
		setter.Put(h, c)
	}
}
