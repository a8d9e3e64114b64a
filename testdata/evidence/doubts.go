package evidence

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func MayBeGuarded(k *api.Kiln, status metav1.ConditionStatus, differs func(metav1.Condition) bool) { // undecided reset-always: differs (line
	if c := meta.FindStatusCondition(k.Status.Conditions, "Ready"); c != nil && differs(*c) {
		c.Status, c.LastTransitionTime = status, metav1.Now()
	}
}

func MayBeGuardedTwice(k *api.Kiln, status metav1.ConditionStatus, late, differs func(metav1.Condition) bool) { // undecided reset-always: is not known
	if c := meta.FindStatusCondition(k.Status.Conditions, "Ready"); c != nil && (late(*c) || differs(*c)) {
		c.Status, c.LastTransitionTime = status, metav1.Now()
	}
}

func StampedEitherWay(k *api.Kiln, status metav1.ConditionStatus, differs func(metav1.Condition) bool) {
	c := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if c == nil {
		return
	}
	if c.Reason = "Same"; differs(*c) {
		c.Reason = "Other"
	}
	c.Status, c.LastTransitionTime = status, metav1.Now() // want reset-always
}

func GuardOfAnotherKind(k *api.Kiln, d *appsv1.Deployment, status metav1.ConditionStatus, differs func(appsv1.DeploymentCondition) bool) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Ready"); c != nil && len(d.Status.Conditions) > 0 && slices.ContainsFunc(d.Status.Conditions, differs) {
		c.Status, c.LastTransitionTime = status, metav1.Now() // want reset-always
	}
}

func MayBeRepaired(k *api.Kiln, hook func(*api.Kiln)) { // undecided stale-time: hook (line
	if c := meta.FindStatusCondition(k.Status.Conditions, "Cooled"); c != nil {
		c.Status = "False"
	}
	hook(k)
}

func HookComesFirst(k *api.Kiln, hook func(*api.Kiln)) {
	hook(k)
	if c := meta.FindStatusCondition(k.Status.Conditions, "Cooled"); c != nil {
		c.Status = "False" // want stale-time
	}
}

func MayBeSaved(ctx context.Context, c client.Client, hook func(*api.Kiln)) error { // undecided unsaved-return: hook (line
	k, err := fetch(ctx, c)
	if err == nil {
		set(k, "Ready", "True")
		hook(k)
	}
	return err
}

func HookGetsTheName(ctx context.Context, c client.Client, hook func(string)) error {
	k, err := fetch(ctx, c)
	if err == nil {
		set(k, "Ready", "True") // want unsaved-return
		hook(k.Name)
	}
	return err
}

func OnlyPassesOn(k *api.Kiln, hook func(*api.Kiln)) {
	if !meta.IsStatusConditionTrue(k.Status.Conditions, "Ready") {
		hook(k)
	}
}

func SiblingMayGuard(k *api.Kiln) string { // undecided unchecked-find: tests another type
	if !meta.IsStatusConditionTrue(k.Status.Conditions, "Cooled") {
		return ""
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message
}

func StrangerCannotGuard(k *api.Kiln, d *appsv1.Deployment) string {
	if !slices.ContainsFunc(d.Status.Conditions, func(c appsv1.DeploymentCondition) bool { return c.Type == appsv1.DeploymentAvailable }) {
		return ""
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message // want unchecked-find
}

type Milestone struct{ Type, Status, Reason string }

type Batch struct {
	Phase string `json:"phase"`
	// +listType=map
	// +listMapKey=type
	Conditions []Milestone `json:"conditions,omitempty"`
}

func PhaseMayGuard(b *Batch) { // undecided blind-append: a field beside the list
	if b.Phase == "Loading" {
		b.Phase = "Loaded"
		b.Conditions = append(b.Conditions, Milestone{Type: "Loaded", Status: "True"})
	}
}

func PhaseIsBeside(b *Batch) {
	if b.Phase == "Loading" {
		b.Phase = "Loaded"
	}
	b.Conditions = append(b.Conditions, Milestone{Type: "Loaded", Status: "True"}) // want blind-append
}

func MayHaveMoved(k *api.Kiln) { // undecided stale-pointer: slices.SortFunc (line
	ready := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	slices.SortFunc(k.Status.Conditions, func(a, b metav1.Condition) int { return strings.Compare(a.Type, b.Type) })
	if ready != nil {
		ready.ObservedGeneration = k.Generation
	}
}

func FoundAfterTheSort(k *api.Kiln) {
	slices.SortFunc(k.Status.Conditions, func(a, b metav1.Condition) int { return strings.Compare(a.Type, b.Type) })
	if ready := meta.FindStatusCondition(k.Status.Conditions, "Ready"); ready != nil {
		ready.ObservedGeneration = k.Generation
	}
}

func installed(k *api.Kiln) (found bool) {
	for _, c := range k.Status.Conditions {
		found = found || c.Type == "Installed"
	}
	return found
}

func PastALoopForAnotherType(k *api.Kiln) {
	for _, c := range k.Status.Conditions {
		if c.Type == "Installed" && installed(k) {
			set(k, "Ready", "Unknown")
			set(k, "Ready", "True") // want reset-always
			return
		}
	}
}

func SoundPastALoopForAnotherType(k *api.Kiln) {
	for _, c := range k.Status.Conditions {
		if c.Type == "Installed" && installed(k) {
			set(k, "Ready", "True")
			return
		}
	}
}

func built(kind string, k *api.Kiln) metav1.Condition {
	c := metav1.Condition{Type: kind, Status: "True", Reason: "Built"}
	if k.Status.Conditions == nil {
		c.LastTransitionTime = metav1.Now()
	}
	return c
}

func TimesGoByIndex(k *api.Kiln) { // undecided missing-time: has an index that is not known
	list := []metav1.Condition{}
	list = append(list, built("Loaded", k))
	list = append(list, built("Lit", k))
	for i, old := range k.Status.Conditions {
		if list[i].LastTransitionTime = old.LastTransitionTime; old.Status != list[i].Status {
			list[i].LastTransitionTime = metav1.Now()
		}
	}
	k.Status.Conditions = list
}

func SomeTimesGoByIndex(k *api.Kiln) {
	list := []metav1.Condition{}
	list = append(list, built("Loaded", k))
	list = append(list, built("Lit", k))
	for i, old := range k.Status.Conditions {
		if old.Status != list[i].Status {
			list[i].LastTransitionTime = metav1.Now()
		}
	}
	k.Status.Conditions = list // want missing-time
}

type Outage struct{ Cause string }

type Watch struct {
	Outage *Outage
	down   bool
}

func (w *Watch) StateMayRuleOutAnEmptyReason(k *api.Kiln) { // undecided invalid-value: a field that other code sets
	var outage Outage
	if w.Outage != nil {
		outage = *w.Outage
	}
	if w.down {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Down", Status: "True", Reason: outage.Cause})
	}
}

func (w *Watch) NothingRulesOutAnEmptyReason(k *api.Kiln) {
	var outage Outage
	if w.Outage != nil {
		outage = *w.Outage
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Down", Status: "True", Reason: outage.Cause}) // want invalid-value
}

func TestsForNilTooLate(find func() *api.Kiln) bool {
	lit := meta.FindStatusCondition(find().Status.Conditions, "Lit")
	if lit.Reason == "Cold" { // want unchecked-find
		return false
	}
	return lit != nil
}

func CountsOnWhatUnknownCodeGives(find func() *api.Kiln) bool { // undecided unchecked-find: nothing is seen to fill
	return meta.FindStatusCondition(find().Status.Conditions, "Lit").Reason != "Cold"
}

func litReason(status api.KilnStatus) string { // undecided unchecked-find: nothing is seen to fill
	return meta.FindStatusCondition(status.Conditions, "Lit").Reason
}

func publishReason(status api.KilnStatus, publish func(string) error) error {
	return publish(litReason(status))
}

func TestsOnlyTheErrorForNil(find func() *api.Kiln, publish func(string) error) bool {
	return publishReason(find().Status, publish) != nil
}
