package setters

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
)

func WideTest(kiln *api.Kiln, c metav1.Condition) {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	if old == nil {
		return
	}
	if old.Status != c.Status || old.Message != c.Message {
		old.LastTransitionTime = metav1.Now() // want `reset when only Message differs.*\[reset-on-message\]$`
	}
	old.Status, old.Message = c.Status, c.Message
}

func NarrowTestInsideWide(kiln *api.Kiln, c metav1.Condition) {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	if old == nil {
		return
	}
	if old.Status != c.Status || old.Message != c.Message {
		if old.Status != c.Status {
			old.LastTransitionTime = metav1.Now()
		}
		old.Status, old.Message = c.Status, c.Message
	}
}

func FlagRaisedByReason(kiln *api.Kiln, c metav1.Condition) {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	if old == nil {
		return
	}
	changed := false
	if old.Status != c.Status {
		old.Status, changed = c.Status, true
	}
	if old.Reason != c.Reason {
		old.Reason, changed = c.Reason, true
	}
	if changed {
		old.LastTransitionTime = metav1.Now() // want `reset when only Reason differs.*\[reset-on-message\]$`
	}
}

func FlagRaisedByStatus(kiln *api.Kiln, c metav1.Condition) {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	if old == nil {
		return
	}
	changed := false
	if old.Status != c.Status {
		old.Status, changed = c.Status, true
	}
	old.Reason = c.Reason
	if changed {
		old.LastTransitionTime = metav1.Now()
	}
}

func WidePredicate(kiln *api.Kiln, c metav1.Condition) {
	i := slices.IndexFunc(kiln.Status.Conditions, func(old metav1.Condition) bool { return old.Type == c.Type })
	c.LastTransitionTime = metav1.Now()
	switch {
	case i < 0:
		kiln.Status.Conditions = append(kiln.Status.Conditions, c)
	case !stamps.SameState(kiln.Status.Conditions[i], c):
		kiln.Status.Conditions[i] = c // want `\[reset-on-message\]$`
	}
}

func NarrowPredicate(kiln *api.Kiln, c metav1.Condition) {
	i := slices.IndexFunc(kiln.Status.Conditions, func(old metav1.Condition) bool { return old.Type == c.Type })
	c.LastTransitionTime = metav1.Now()
	switch {
	case i < 0:
		kiln.Status.Conditions = append(kiln.Status.Conditions, c)
	case !stamps.SameStatus(kiln.Status.Conditions[i], c):
		kiln.Status.Conditions[i] = c
	}
}

func BlankThenCompare(kiln *api.Kiln, c metav1.Condition) {
	for i, old := range kiln.Status.Conditions {
		if old.Type != c.Type {
			continue
		}
		old.LastTransitionTime, c.LastTransitionTime = metav1.Time{}, metav1.Time{}
		if reflect.DeepEqual(old, c) {
			return
		}
		c.LastTransitionTime = metav1.Now()
		kiln.Status.Conditions[i] = c // want `\[reset-on-message\]$`
	}
}

func BlankOnlyToCompare(a, b metav1.Condition) bool {
	a.LastTransitionTime, b.LastTransitionTime = metav1.Time{}, metav1.Time{}
	return reflect.DeepEqual(a, b)
}

func NoTest(kiln *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	for i := range kiln.Status.Conditions {
		if kiln.Status.Conditions[i].Type == c.Type {
			kiln.Status.Conditions[i] = c // want `reset even when nothing changed.*\[reset-always\]$`
			return
		}
	}
	kiln.Status.Conditions = append(kiln.Status.Conditions, c)
}

func StampThenRestore(kiln *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = metav1.Now()
	for i, old := range kiln.Status.Conditions {
		if old.Type == c.Type {
			if old.Status == c.Status {
				c.LastTransitionTime = old.LastTransitionTime
			}
			kiln.Status.Conditions[i] = c
			return
		}
	}
	kiln.Status.Conditions = append(kiln.Status.Conditions, c)
}

func RepairZeroTime(kiln *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type); old != nil {
		if old.Status != c.Status || old.LastTransitionTime.IsZero() {
			old.LastTransitionTime = metav1.Now()
		}
		old.Status = c.Status
	}
}

func JumpToStamp(kiln *api.Kiln, c metav1.Condition) {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	if old == nil {
		return
	}
	if old.Status == c.Status {
		goto store
	}
	old.LastTransitionTime = metav1.Now()
store:
	old.Status, old.Reason = c.Status, c.Reason
}

func timeFor(old *metav1.Condition, status metav1.ConditionStatus) metav1.Time {
	if old != nil && old.Status == status {
		return old.LastTransitionTime
	}
	return metav1.Now()
}

func HelperChoosesTime(kiln *api.Kiln, c metav1.Condition) {
	c.LastTransitionTime = timeFor(meta.FindStatusCondition(kiln.Status.Conditions, c.Type), c.Status)
	stamps.Put(&kiln.Status.Conditions, c)
}
