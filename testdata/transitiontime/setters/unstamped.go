package setters

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
)

func FlipKeepsTime(kiln *api.Kiln) {
	for i := range kiln.Status.Conditions {
		if kiln.Status.Conditions[i].Type == "Ready" {
			kiln.Status.Conditions[i].Status = metav1.ConditionFalse // want `keeps its old value.*\[stale-time\]$`
		}
	}
}

func RewordKeepsTime(kiln *api.Kiln) {
	for i := range kiln.Status.Conditions {
		if kiln.Status.Conditions[i].Type == "Ready" {
			kiln.Status.Conditions[i].Message = "cooling"
		}
	}
}

func AlwaysRestores(kiln *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type); old != nil {
		c.LastTransitionTime = old.LastTransitionTime
		*old = c // want `\[stale-time\]$`
	}
}

func AppendWithoutTime(kiln *api.Kiln) {
	if meta.FindStatusCondition(kiln.Status.Conditions, "Ready") == nil {
		kiln.Status.Conditions = append(kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `stored with no LastTransitionTime.*\[missing-time\]$`
	}
}

func AppendWithTime(kiln *api.Kiln) {
	if meta.FindStatusCondition(kiln.Status.Conditions, "Ready") == nil {
		kiln.Status.Conditions = append(kiln.Status.Conditions, stamps.New("Ready", metav1.ConditionTrue, "Fired"))
	}
}

func PutWithoutTime(kiln *api.Kiln) {
	stamps.Put(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[missing-time\]$`
}

func DiscardsCallersTime(list *[]metav1.Condition, c metav1.Condition) {
	if c.LastTransitionTime.IsZero() {
		c.LastTransitionTime = metav1.Now()
	}
	old := meta.FindStatusCondition(*list, c.Type)
	if old == nil {
		*list = append(*list, c)
		return
	}
	if old.Status != c.Status {
		old.Status = c.Status
		old.LastTransitionTime = metav1.Now() // want `discarded on a transition.*\[caller-time\]$`
	}
}

func KeepsCallersTime(list *[]metav1.Condition, c metav1.Condition) {
	if c.LastTransitionTime.IsZero() {
		c.LastTransitionTime = metav1.Now()
	}
	old := meta.FindStatusCondition(*list, c.Type)
	if old == nil {
		*list = append(*list, c)
		return
	}
	if old.Status != c.Status {
		old.Status = c.Status
		old.LastTransitionTime = c.LastTransitionTime
	}
}

func replace(kiln *api.Kiln, c metav1.Condition) {
	var others []metav1.Condition
	for _, old := range kiln.Status.Conditions {
		if old.Type != c.Type {
			others = append(others, old)
		}
	}
	kiln.Status.Conditions = append(others, c)
}

func StampedAndThenNot(kiln *api.Kiln, cold bool) {
	if cold && meta.IsStatusConditionTrue(kiln.Status.Conditions, "Ready") {
		replace(kiln, stamps.New("Ready", metav1.ConditionFalse, "Cold"))
	}
	if cold {
		replace(kiln, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"}) // want `\[missing-time\]$`
	}
}

func StampedOnly(kiln *api.Kiln, cold bool) {
	if cold && meta.IsStatusConditionTrue(kiln.Status.Conditions, "Ready") {
		replace(kiln, stamps.New("Ready", metav1.ConditionFalse, "Cold"))
	}
}
