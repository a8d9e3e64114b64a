package operators

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/inplacecond/edits"
)

func WouldChange(kiln *api.Kiln) bool {
	list := slices.Clone(kiln.Status.Conditions)
	return meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
}

func ChangedSinceLastStep(kiln *api.Kiln) bool {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	before := kiln.Status.DeepCopy()
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Loaded", Status: metav1.ConditionTrue, Reason: "Loaded"})
	return !reflect.DeepEqual(before, &kiln.Status)
}

func RemovalAllocates(kiln *api.Kiln) bool {
	before := kiln.Status
	meta.RemoveStatusCondition(&kiln.Status.Conditions, "Stalled")
	return edits.Changed(before, kiln.Status)
}

func RangeCopyCompared(kiln *api.Kiln, want metav1.Condition) bool {
	for _, c := range kiln.Status.Conditions {
		c.LastTransitionTime = want.LastTransitionTime
		if c == want {
			return true
		}
	}
	return false
}

func RangeCopyLogged(kiln *api.Kiln) {
	for _, c := range kiln.Status.Conditions {
		c.Message = strings.TrimSpace(c.Message)
		fmt.Println(c.Message)
	}
}

func RangeOverOwners(kilns []api.Kiln) {
	for _, kiln := range kilns {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[lost-append\]$`
	}
}

func RangeOverOwnersAndSave(ctx context.Context, cl client.Client, kilns []api.Kiln) {
	for _, kiln := range kilns {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
		_ = cl.Status().Update(ctx, &kiln)
	}
}

func StatusOutOfMap(byName map[string]api.KilnStatus) {
	status := byName["east"]
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[lost-append\]$`
}

func StatusByValueReturned(status api.KilnStatus) api.KilnStatus {
	meta.SetStatusCondition(&status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return status
}

func GetterWithoutSetter(obj api.Conditioned) {
	list := obj.GetConditions()
	meta.SetStatusCondition(&list, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[lost-append\]$`
}

func AppendAfterClearing(kiln *api.Kiln, c metav1.Condition) {
	kiln.Status.Conditions = append(kiln.Status.Conditions[:0], c)
}

func AppendUnlessIndexed(kiln *api.Kiln, wanted []metav1.Condition) {
	seen := map[string]bool{}
	for _, c := range kiln.Status.Conditions {
		seen[c.Type] = true
	}
	for _, c := range wanted {
		if !seen[c.Type] {
			kiln.Status.Conditions = append(kiln.Status.Conditions, c)
		}
	}
}

func AppendToEmpty(kiln *api.Kiln, c metav1.Condition) {
	if kiln.Status.Conditions == nil {
		kiln.Status.Conditions = append(kiln.Status.Conditions, c)
	}
}

func PointerReadAsNewValue(kiln *api.Kiln, c metav1.Condition) string {
	current := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
	if current == nil {
		return ""
	}
	return current.Type
}

func DereferencedBeforeSet(kiln *api.Kiln, c metav1.Condition) bool {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type).DeepCopy()
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
	return old != nil && old.Status != c.Status
}

func PointersCompared(kiln *api.Kiln, c metav1.Condition) bool {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
	return reflect.DeepEqual(old, meta.FindStatusCondition(kiln.Status.Conditions, c.Type)) // want `\[stale-pointer\]$`
}
