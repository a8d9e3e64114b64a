package setters

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
)

func ReplaceList(kiln *api.Kiln) {
	kiln.Status.Conditions = []metav1.Condition{stamps.New("Ready", metav1.ConditionTrue, "Fired")} // want `\[reset-always\]$`
}

func SeedEmptyList(kiln *api.Kiln) {
	if len(kiln.Status.Conditions) == 0 {
		kiln.Status.Conditions = []metav1.Condition{stamps.New("Ready", metav1.ConditionUnknown, "Pending")}
	}
}

func NewKiln() *api.Kiln {
	kiln := &api.Kiln{}
	kiln.Status.Conditions = []metav1.Condition{stamps.New("Ready", metav1.ConditionUnknown, "Pending")}
	return kiln
}

func RebuildThenMerge(kiln *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	if old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type); old != nil && old.Status == c.Status {
		c.LastTransitionTime = old.LastTransitionTime
	}
	kiln.Status.Conditions = []metav1.Condition{c}
}

func ClearThenSet(kiln *api.Kiln) {
	kiln.Status.Conditions = nil
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[reset-always\]$`
}

func MergeIntoEmpty(kiln *api.Kiln) {
	var list []metav1.Condition
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	kiln.Status.Conditions = list // want `\[reset-always\]$`
}

func MergeIntoClone(kiln *api.Kiln) {
	list := slices.Clone(kiln.Status.Conditions)
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	kiln.Status.Conditions = list
}

func RemoveThenSet(kiln *api.Kiln) {
	meta.RemoveStatusCondition(&kiln.Status.Conditions, "Ready")
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `removed and then added again.*\[reset-always\]$`
}

func RemoveAnotherThenSet(kiln *api.Kiln) {
	meta.RemoveStatusCondition(&kiln.Status.Conditions, "Stalled")
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
}

func FlipAndFlipBack(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `flips and flips back.*\[reset-always\]$`
}

func OneOrTheOther(kiln *api.Kiln) {
	if kiln.Status.Celsius < kiln.Spec.Celsius {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
		return
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
}

func DeleteFuncThenAppend(kiln *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	rest := slices.DeleteFunc(kiln.Status.Conditions, func(old metav1.Condition) bool { return old.Type == c.Type })
	kiln.Status.Conditions = append(rest, c) // want `\[reset-always\]$`
}

func DeleteFuncKeepingTime(kiln *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = timeFor(meta.FindStatusCondition(kiln.Status.Conditions, c.Type), c.Status)
	rest := slices.DeleteFunc(kiln.Status.Conditions, func(old metav1.Condition) bool { return old.Type == c.Type })
	kiln.Status.Conditions = append(rest, c)
}
