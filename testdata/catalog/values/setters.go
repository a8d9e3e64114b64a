// Package values holds the ways in which a Type, a Status and a Reason reach a list.
package values

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"example.com/fixtures/api"
	"example.com/legacyconditions"
)

func set(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

const fired = "Fired"

var glazed = "Glazed"

func Constants(k *api.Kiln, cone string) {
	set(k, fired, "True", "Hot")                                       // note: Kiln Fired=True/Hot
	set(k, glazed, "False", "Not"+glazed)                              // note: Kiln Glazed=False/NotGlazed
	set(k, fmt.Sprintf("%sTwice", fired), "True", cmp.Or("", "Again")) // note: Kiln FiredTwice=True/Again
	set(k, fired, metav1.ConditionStatus(k.Name), k.Labels[cone])      // note: Kiln Fired=*/*
}

func Dependency(k *api.Kiln) {
	legacyconditions.MarkTrue(k, "Old", "Kept") // note: Kiln Old=True/Kept
}

// The Status of one arm never meets the Reason of another.
func Arms(k *api.Kiln) {
	status, reason := metav1.ConditionTrue, "Level" // note: Kiln Shelved=True/Level
	switch {
	case k.Spec.Celsius > 900:
		status, reason = "False", "Sagging" // note: Kiln Shelved=False/Sagging
	case k.Spec.Celsius < 0:
		status, reason = "Unknown", "Frozen" // note: Kiln Shelved=Unknown/Frozen
	}
	set(k, "Shelved", status, reason)
}

// Only what reaches the list counts.
func Overwritten(k *api.Kiln) {
	c := metav1.Condition{Type: "Vented", Status: "True", Reason: "Draft"}
	c.Reason = "Opened" // note: Kiln Vented=True/Opened
	meta.SetStatusCondition(&k.Status.Conditions, c)
}

func Table(k *api.Kiln) {
	for kind, reason := range map[string]string{
		"Loaded": "Full", // note: Kiln Loaded=True/Full
		"Sealed": "Shut", // note: Kiln Sealed=True/Shut
	} {
		set(k, kind, "True", reason)
	}
}

func report(k *api.Kiln, reason, errMsg string) {
	if errMsg != "" {
		set(k, "Cracked", "True", reason)
		return
	}
	set(k, "Sound", "True", reason)
}

func EmptyMessage(k *api.Kiln, tap func() error) {
	if err := tap(); err != nil {
		report(k, "Dull", err.Error()) // note: Kiln Cracked=True/Dull
		return
	}
	report(k, "Ringing", "") // note: Kiln Sound=True/Ringing
}

func Deferred(k *api.Kiln) {
	if k.Name == "" {
		return
	}
	reason := "Unfinished" // note: Kiln Cooled=True/Unfinished
	defer func() { set(k, "Cooled", "True", reason) }()
	if k.Spec.Celsius > 0 {
		return
	}
	reason = "Finished" // note: Kiln Cooled=True/Finished
}

func ClosureOutlivesItsBlock(k *api.Kiln) error {
	var mark func()
	if k.Name != "" {
		reason := "Named" // note: Kiln Stamped=True/Named
		mark = func() { set(k, "Stamped", "True", reason) }
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if mark != nil {
			mark()
		}
		return nil
	})
}

func Copied(k *api.Kiln) {
	set(k, "Stuck", "True", "NoFuel") // note: Kiln Stuck=True/NoFuel
	set(k, "Stuck", "True", "NoAir")  // note: Kiln Stuck=True/NoAir
	if stuck := meta.FindStatusCondition(k.Status.Conditions, "Stuck"); stuck != nil { // note: Kiln read Stuck
		set(k, "Running", "False", stuck.Reason) // note: Kiln Running=False/NoAir; Kiln Running=False/NoFuel
	}
}

// The test of its Status leaves out some of the reasons.
func CopiedFromEitherStatus(k *api.Kiln) {
	set(k, "Fed", "True", "Full")                                                                         // note: Kiln Fed=True/Full
	set(k, "Fed", "False", "Empty")                                                                       // note: Kiln Fed=False/Empty
	if fed := meta.FindStatusCondition(k.Status.Conditions, "Fed"); fed != nil && fed.Status == "False" { // note: Kiln read Fed
		set(k, "Burning", "False", fed.Reason) // note: Kiln Burning=False/*
	}
}
