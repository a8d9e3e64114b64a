package evidence

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
)

func cool(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Cooled"); c != nil {
		c.Status = "True" // want stale-time
	}
}

func LosesSightOfAManifestFault(k *api.Kiln, hook func(*api.Kiln)) { // undecided stale-time: may set or save conditions
	cool(k)
	hook(k)
}

func shutDoor(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Shut"); c != nil {
		c.Status = "True"
	}
}

func RepairsAManifestFault(k *api.Kiln) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Shut"); c != nil && c.Status != "True" {
		shutDoor(k)
		c.LastTransitionTime = metav1.Now()
	}
}

func relight(k *api.Kiln) { // undecided reset-always: hook (line
	if lit := meta.FindStatusCondition(k.Status.Conditions, "Lit"); lit != nil {
		lit.Status, lit.LastTransitionTime = "True", metav1.Now()
	}
}

func LosesSightOfAnotherFault(k *api.Kiln, hook func(*api.Kiln)) { // undecided stale-time: may set or save conditions
	relight(k)
	hook(k)
}

func rekindle(k *api.Kiln) {
	set(k, "Kindled", "False")
	set(k, "Kindled", "True") // want reset-always
}

func LosesSightOfAFlip(k *api.Kiln, hook func(*api.Kiln)) { // undecided stale-time: may set or save conditions
	rekindle(k)
	hook(k)
}

func reload(k *api.Kiln) {
	meta.RemoveStatusCondition(&k.Status.Conditions, "Loaded")
	set(k, "Loaded", "True")
}

func GuardsAnotherFault(k *api.Kiln) {
	if !meta.IsStatusConditionTrue(k.Status.Conditions, "Loaded") {
		reload(k)
	}
}

func reseal(k *api.Kiln) {
	meta.RemoveStatusCondition(&k.Status.Conditions, "Sealed")
	set(k, "Sealed", "True") // want reset-always
}

func MeetsAnotherFault(k *api.Kiln) { reseal(k) }

func glazeNote(k *api.Kiln) string { // undecided unchecked-find: has (line
	return meta.FindStatusCondition(k.Status.Conditions, "Glazed").Message
}

func LosesSightOfALatentFault(k *api.Kiln, has func([]metav1.Condition) bool) string {
	if has(k.Status.Conditions) {
		return glazeNote(k)
	}
	return ""
}

func bisqueNote(k *api.Kiln) string {
	return meta.FindStatusCondition(k.Status.Conditions, "Bisqued").Message // want unchecked-find
}

func MeetsALatentFault(k *api.Kiln, has func(string) bool) string {
	if has(k.Name) {
		return bisqueNote(k)
	}
	return ""
}

func restamp(report *api.KilnStatus, status metav1.ConditionStatus) { // undecided reset-always: does not show what becomes
	if c := meta.FindStatusCondition(report.Conditions, "Vented"); c != nil {
		c.Status, c.LastTransitionTime = status, metav1.Now()
	}
}

func PassesAWriteOn(load func() *api.KilnStatus, status metav1.ConditionStatus) {
	restamp(load(), status)
}

func restampDamper(report *api.KilnStatus, status metav1.ConditionStatus) {
	if c := meta.FindStatusCondition(report.Conditions, "Damped"); c != nil {
		c.Status, c.LastTransitionTime = status, metav1.Now()
	}
}

func GuardsAWrite(k *api.Kiln, status metav1.ConditionStatus) {
	if !meta.IsStatusConditionPresentAndEqual(k.Status.Conditions, "Damped", status) {
		restampDamper(&k.Status, status)
	}
}

// Functions in a cycle meet each other's faults, and neither is to blame the other for its own.

func descend(k *api.Kiln, depth int) string { return bottom(k, depth) }

func bottom(k *api.Kiln, depth int) string {
	if depth > 0 {
		return descend(k, depth-1)
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Deep").Reason // want unchecked-find
}

func EntersCycle(k *api.Kiln, depth int) string { return descend(k, depth) }

func descendGuarded(k *api.Kiln, depth int) string { return bottomGuarded(k, depth) }

func bottomGuarded(k *api.Kiln, depth int) string {
	if depth > 0 {
		return descendGuarded(k, depth-1)
	}
	if c := meta.FindStatusCondition(k.Status.Conditions, "Deep"); c != nil {
		return c.Reason
	}
	return ""
}

func EntersGuardedCycle(k *api.Kiln, depth int) string { return descendGuarded(k, depth) }
