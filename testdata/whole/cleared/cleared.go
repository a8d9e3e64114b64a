// Package cleared holds the fixtures of never-cleared. Each function has types of its own.
package cleared

import (
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func set(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

func Unmatched(k *api.Kiln, fire func() error) {
	if err := fire(); err != nil {
		set(k, "Lit", "False", "NoFlame") // note: never-cleared
	}
}

func SetOnSuccess(k *api.Kiln, fire func() error) {
	if err := fire(); err != nil {
		set(k, "Burning", "False", "NoFlame")
		set(k, "Hot", "False", "NoFlame")
		return
	}
	set(k, "Hot", "True", "Flame")
}

func Abnormal(k *api.Kiln, fire func() error) {
	if err := fire(); err != nil {
		set(k, "FlueDegraded", "True", "Soot") // note: never-cleared
		set(k, "DoorDegraded", "True", "Soot")
		set(k, "Choked", "True", "Soot")      // note: never-cleared
		set(k, "Measured", "Unknown", "Soot") // note: never-cleared
		set(k, "Reconciling", "False", "Soot")
	}
}

func RemovedElsewhere(k *api.Kiln) { meta.RemoveStatusCondition(&k.Status.Conditions, "DoorDegraded") }

func NewError(k *api.Kiln) error {
	if k.Spec.Celsius < 0 {
		set(k, "Plausible", "False", "TooCold") // note: never-cleared
		return errors.New("too cold")
	}
	if k.Spec.Celsius > 2000 {
		set(k, "Cheap", "False", "TooHot")
	}
	return nil
}

func SecondTry(k *api.Kiln, get, create func() error) {
	if err := get(); err != nil {
		if err := create(); err != nil {
			set(k, "Created", "False", "Refused")
			set(k, "Stocked", "False", "Refused") // note: never-cleared
			return
		}
		set(k, "Created", "True", "Made")
	}
}

func Logged(k *api.Kiln, fire func() error) {
	if err := fire(); err != nil {
		set(k, "Aglow", "False", "Dark") // note: never-cleared
		fmt.Println("Aglow", err)
	}
}

func Expected(k *api.Kiln, get func() error) {
	if err := get(); apierrors.IsNotFound(err) {
		set(k, "Shelved", "False", "NoShelf")
	}
}

func Final(k *api.Kiln, fire func() error) {
	if meta.IsStatusConditionTrue(k.Status.Conditions, "Failed") {
		return
	}
	if err := fire(); err != nil {
		set(k, "Failed", "True", "NoFlame")
	}
}

func Going(k *api.Kiln, empty func() error) {
	if k.DeletionTimestamp.IsZero() {
		return
	}
	if err := empty(); err != nil {
		set(k, "Emptied", "False", "Stuck")
	}
}

func Initialised(k *api.Kiln, fire func() error) {
	if len(k.Status.Conditions) == 0 {
		set(k, "Dry", "Unknown", "New")
	}
	if err := fire(); err != nil {
		set(k, "Dry", "False", "Damp") // note: never-cleared
	}
}

func ClearedAsJSON(k *api.Kiln, fire func() error, patch func(string)) {
	if err := fire(); err != nil {
		set(k, "Vented", "False", "Shut") // note: never-cleared? uses the string "Vented" in a way that is not followed
		return
	}
	patch(`{"type":"Vented","status":"True"}`)
}

var (
	shown     = []string{"Tabled", "Printed"}
	patchable = []string{"Patched", "Printed"}
)

func IsShown(kind string) bool { return slices.Contains(shown, kind) }

func PatchAll(patch func(string)) {
	for _, kind := range patchable {
		patch(`{"status":{"conditions":[{"type":"` + kind + `"}]}}`)
	}
}

func InTables(k *api.Kiln, fire func() error) {
	if err := fire(); err != nil {
		set(k, "Tabled", "False", "Cold")  // note: never-cleared
		set(k, "Patched", "False", "Cold") // note: never-cleared? uses the string "Patched" in a way that is not followed
	}
}

func classified(err error) error {
	if apierrors.IsConflict(err) {
		return nil
	}
	return err
}

func record(k *api.Kiln, kind string, err error) {
	status := metav1.ConditionTrue
	if classified(err) != nil {
		status = "False"
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status})
}

func RecordedOnFailure(k *api.Kiln, check func() error) {
	if err := check(); err != nil {
		record(k, "Accepted", err) // note: never-cleared
	}
}

func RecordedAlways(k *api.Kiln, check func() error) { record(k, "Admitted", check()) }

// An error is only a test's answer here, so the rest is no path of failure.
func RecordedAfterATest(k *api.Kiln, parse, check func() error) {
	if err := parse(); err == nil {
		return
	}
	if err := check(); err != nil {
		record(k, "Checked", err)
		return
	}
	set(k, "Checked", "True", "Sound")
}

func Poll(k *api.Kiln) { set(k, "Accepted", "True", "Polled") }

func MadeOnSecondTry(k *api.Kiln, get, create func() error) error {
	if err := get(); err != nil {
		if err := create(); err != nil {
			return err
		}
		set(k, "ShelfMade", "True", "Made")
	}
	return nil
}

func SecondTryOnlyLogged(k *api.Kiln, get, create func() error) error {
	if err := get(); err != nil {
		if err := create(); err != nil {
			fmt.Println(err)
		}
		set(k, "ShelfMissing", "True", "Gone") // note: never-cleared
	}
	return nil
}
