// Package lists holds the ways in which code reads, edits and shortens a list.
package lists

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func Reads(k *api.Kiln) bool {
	for _, c := range k.Status.Conditions {
		if c.Type == "Compared" { // note: Kiln read Compared
			return true
		}
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Found") != nil { // note: Kiln read Found
		return true
	}
	return slices.ContainsFunc(k.Status.Conditions, func(c metav1.Condition) bool { return c.Type == "Searched" }) // note: Kiln read Searched
}

// Count visits every condition, and so reads none in particular.
func Count(k *api.Kiln) (n int) {
	for _, c := range k.Status.Conditions {
		if c.Status == "True" {
			n++
		}
	}
	return n
}

func has(k *api.Kiln, pattern metav1.Condition) bool {
	return meta.IsStatusConditionPresentAndEqual(k.Status.Conditions, pattern.Type, pattern.Status)
}

func Pattern(k *api.Kiln) bool {
	return has(k, metav1.Condition{Type: "Matched", Status: "True"}) // note: Kiln read Matched
}

func without(list []metav1.Condition, kind string) (kept []metav1.Condition) {
	for _, c := range list {
		if c.Type != kind {
			kept = append(kept, c)
		}
	}
	return kept
}

func Removes(k *api.Kiln) {
	meta.RemoveStatusCondition(&k.Status.Conditions, "Dropped")    // note: Kiln removed Dropped
	k.Status.Conditions = without(k.Status.Conditions, "Filtered") // note: Kiln removed Filtered
}

type list []metav1.Condition

func (l *list) put(kind string, status metav1.ConditionStatus, reason string) {
	for i := range *l {
		if (*l)[i].Type == kind {
			(*l)[i].Status = status
			(*l)[i].Reason = reason
			return
		}
	}
	*l = append(*l, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

// A setter's own look-up is no read.
func OwnSetter(k *api.Kiln) {
	(*list)(&k.Status.Conditions).put("Put", "True", "ByHand") // note: Kiln Put=True/ByHand
}

func InPlace(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Edited"); c != nil {
		c.Status = "False"
		c.Reason = "Touched" // note: Kiln Edited=False/Touched
	}
}

// A reason stays with its type in a list that is stored later.
func Staged(k *api.Kiln) {
	var staged list
	staged.put("First", "True", "One")   // note: Kiln First=True/One
	staged.put("Second", "False", "Two") // note: Kiln Second=False/Two
	for _, c := range staged {
		meta.SetStatusCondition(&k.Status.Conditions, c)
	}
}

func ByPosition(k *api.Kiln) {
	all := []metav1.Condition{
		{Type: "Top", Status: "False", Reason: "Cold"}, // note: Kiln Top=False/Cold
		{Type: "Bottom", Status: "False", Reason: "Cold"},
	}
	all[1].Status = "True"
	all[1].Reason = "Warm" // note: Kiln Bottom=True/Warm
	k.Status.Conditions = all
}

// Merge carries conditions over to a fresh copy, which sets nothing new.
func Merge(latest, changed *api.Kiln) {
	for _, c := range changed.Status.Conditions {
		if old := meta.FindStatusCondition(latest.Status.Conditions, c.Type); old != nil {
			old.Status, old.Reason = c.Status, c.Reason
		}
	}
}
