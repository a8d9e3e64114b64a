package operators

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
)

func desired(kiln *api.Kiln) []metav1.Condition {
	list := []metav1.Condition{stamps.New("Loaded", metav1.ConditionTrue, "Loaded")}
	if kiln.Status.Celsius > 0 {
		list = append(list, stamps.New("Ready", metav1.ConditionTrue, "Fired"))
	}
	return list
}

func ComputeAndReplace(kiln *api.Kiln) {
	kiln.Status.Conditions = desired(kiln) // want `\[reset-always\]$`
}

func ComputeAndSetEach(kiln *api.Kiln) {
	for _, c := range desired(kiln) {
		meta.SetStatusCondition(&kiln.Status.Conditions, c)
	}
}

func RestoreInNestedLoops(kiln *api.Kiln) {
	next := desired(kiln)
	for i := range next {
		for _, old := range kiln.Status.Conditions {
			if old.Type == next[i].Type && old.Status == next[i].Status {
				next[i].LastTransitionTime = old.LastTransitionTime
			}
		}
	}
	kiln.Status.Conditions = next
}

func merge(old []metav1.Condition, next ...metav1.Condition) (out []metav1.Condition) {
	byType := map[string]metav1.Condition{}
	for _, c := range old {
		byType[c.Type] = c
	}
	for _, c := range next {
		if was, ok := byType[c.Type]; ok && was.Status == c.Status {
			c.LastTransitionTime = was.LastTransitionTime
		}
		out = append(out, c)
	}
	return out
}

func RestoreThroughMap(kiln *api.Kiln) {
	kiln.Status.Conditions = merge(kiln.Status.Conditions, desired(kiln)...)
}

func MergeWithNothing(kiln *api.Kiln) {
	kiln.Status.Conditions = merge(nil, desired(kiln)...) // want `\[reset-always\]$`
}

func RestoreThroughMapOfTimes(kiln *api.Kiln) {
	since := map[string]metav1.Time{}
	for _, c := range kiln.Status.Conditions {
		since[c.Type+"/"+string(c.Status)] = c.LastTransitionTime
	}
	next := desired(kiln)
	for i, c := range next {
		if at, ok := since[c.Type+"/"+string(c.Status)]; ok {
			next[i].LastTransitionTime = at
		}
	}
	kiln.Status.Conditions = next
}

func RestoreInDefer(kiln *api.Kiln) {
	before := kiln.Status.DeepCopy()
	defer func() {
		for i := range kiln.Status.Conditions {
			c := &kiln.Status.Conditions[i]
			if old := meta.FindStatusCondition(before.Conditions, c.Type); old != nil && old.Status == c.Status {
				c.LastTransitionTime = old.LastTransitionTime
			}
		}
	}()
	kiln.Status.Conditions = desired(kiln)
}

func NewStatusReplaces(kiln *api.Kiln) {
	status := api.KilnStatus{Celsius: kiln.Spec.Celsius}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	kiln.Status = status // want `\[reset-always\]$`
}

func NewStatusCarriesList(kiln *api.Kiln) {
	status := api.KilnStatus{Celsius: kiln.Spec.Celsius, Conditions: kiln.Status.Conditions}
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	kiln.Status = status
}
