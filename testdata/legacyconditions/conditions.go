// Package legacyconditions stands for a library whose setter resets the time by design.
package legacyconditions

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Object is what holds conditions.
type Object interface {
	GetConditions() []metav1.Condition
	SetConditions([]metav1.Condition)
}

// Set restamps a condition whenever anything about it changes.
func Set(o Object, c metav1.Condition) {
	list := o.GetConditions()
	c.LastTransitionTime = metav1.Now()
	for i := range list {
		if list[i].Type == c.Type {
			if !unchanged(list[i], c) {
				list[i] = c
			}
			return
		}
	}
	o.SetConditions(append(list, c))
}

// MarkTrue goes through Set.
func MarkTrue(o Object, kind, reason string) {
	Set(o, metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: reason})
}

func unchanged(a, b metav1.Condition) bool {
	return a.Status == b.Status && a.Reason == b.Reason && a.Message == b.Message
}
