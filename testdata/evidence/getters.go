package evidence

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

var errUnfired = errors.New("not fired")

func firing(k *api.Kiln) *metav1.Condition {
	return meta.FindStatusCondition(k.Status.Conditions, "Fired")
}

func needFiring(k *api.Kiln) error {
	if firing(k) == nil {
		return fmt.Errorf("%s: %w", k.Name, errUnfired)
	}
	return nil
}

func giveUp(why string) { panic(why) }

func ReadsWhatAGetterFinds(k *api.Kiln) string {
	return firing(k).Message // want unchecked-find
}

func TestsWhatAGetterFinds(k *api.Kiln) string {
	if fired := firing(k); fired != nil {
		return fired.Message
	}
	return ""
}

func FlipsWhatAGetterFinds(k *api.Kiln) {
	if fired := firing(k); fired != nil {
		fired.Status = metav1.ConditionFalse // want stale-time
	}
}

func RewordsWhatAGetterFinds(k *api.Kiln) {
	if fired := firing(k); fired != nil {
		fired.Message = "cooling"
	}
}

func GivesUpWithoutIt(k *api.Kiln) string { // undecided unchecked-find: giveUp
	fired := firing(k)
	if fired == nil {
		giveUp("not fired")
	}
	return fired.Message
}

func OnlyPrintsWithoutIt(k *api.Kiln) string {
	fired := firing(k)
	if fired == nil {
		fmt.Println("not fired")
	}
	return fired.Message // want unchecked-find
}

func AssertsThatItIsThere(k *api.Kiln, require func(any)) string { // undecided unchecked-find: require
	fired := firing(k)
	require(fired)
	return fired.Message
}

func AssertsSomethingElse(k *api.Kiln, require func(any)) string {
	fired := firing(k)
	require(k.Name)
	return fired.Message // want unchecked-find
}

func StopsAtItsSentinel(k *api.Kiln) string { // undecided unchecked-find: errors.Is
	if errors.Is(needFiring(k), errUnfired) {
		return ""
	}
	return firing(k).Message
}

func StopsAtAnotherError(k *api.Kiln, err error) string {
	if errors.Is(err, errUnfired) {
		return ""
	}
	return firing(k).Message // want unchecked-find
}

func firingIndex(k *api.Kiln) int {
	return slices.IndexFunc(k.Status.Conditions, func(c metav1.Condition) bool { return c.Type == "Fired" })
}

func FlipsAtTheIndex(k *api.Kiln) {
	if i := firingIndex(k); i >= 0 {
		k.Status.Conditions[i].Status = metav1.ConditionFalse // want stale-time
	}
}

func RewordsAtTheIndex(k *api.Kiln) {
	if i := firingIndex(k); i >= 0 {
		k.Status.Conditions[i].Message = "cooling"
	}
}

func withFiring(k *api.Kiln, edit func(*metav1.Condition)) {
	if fired := firing(k); fired != nil {
		edit(fired)
	}
}

func FlipsInACallback(k *api.Kiln) {
	withFiring(k, func(c *metav1.Condition) { c.Status = metav1.ConditionFalse }) // want stale-time
}

func RewordsInACallback(k *api.Kiln) {
	withFiring(k, func(c *metav1.Condition) { c.Message = "cooling" })
}
