package evidence

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	legacy "example.com/legacyconditions"
)

func door(k *api.Kiln) metav1.Condition {
	return metav1.Condition{Type: "Shut", Status: "True", Reason: "Latched", LastTransitionTime: metav1.Now()} // want reset-always
}

func flue(k *api.Kiln) metav1.Condition {
	return metav1.Condition{Type: "Drawing", Status: "True", Reason: "Clear", LastTransitionTime: metav1.Now()} // want reset-always
}

func TwoStampsShareAStore(k *api.Kiln) {
	k.Status.Conditions = []metav1.Condition{door(k), flue(k)}
}

func stamped(kind string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: "True", Reason: "Checked", LastTransitionTime: metav1.Now()}
}

func OneStampServesTwo(k *api.Kiln) {
	k.Status.Conditions = []metav1.Condition{stamped("Shut"), stamped("Drawing")} // want reset-always
}

func TwoStampsAreSet(k *api.Kiln) {
	k.Status.Conditions = append([]metav1.Condition(nil), k.Status.Conditions...)
	for _, c := range []metav1.Condition{door(k), flue(k)} {
		set(k, c.Type, c.Status)
	}
}

func OneReadingServesTwoStamps(k *api.Kiln, message string) {
	now := metav1.Now()
	var list []metav1.Condition
	for _, c := range k.Status.Conditions {
		if message == "" {
			c.Status, c.LastTransitionTime = "Unknown", now
		} else if c.Message != message {
			c.Message, c.LastTransitionTime = message, now
		}
		list = append(list, c)
	}
	k.Status.Conditions = list // want reset-always reset-on-message
}

func FlipsThroughASetterThatResets(ctx context.Context, c client.Client, k *api.Kiln) error {
	legacy.Set(k, metav1.Condition{Type: "Lit", Status: "Unknown", Reason: "Probing"})
	legacy.MarkTrue(k, "Lit", "Burning") // want reset-always
	return c.Status().Update(ctx, k)
}

func SetsThroughASetterThatResets(ctx context.Context, c client.Client, k *api.Kiln) error {
	legacy.MarkTrue(k, "Lit", "Burning")
	return c.Status().Update(ctx, k)
}

func FlipsBeforeAnUnreadSave(ctx context.Context, ledger *legacy.Ledger, k *api.Kiln) error {
	set(k, "Lit", "Unknown")
	set(k, "Lit", "True") // want reset-always
	return ledger.PatchObject(ctx, k)
}

func SetsBeforeAnUnreadSave(ctx context.Context, c client.Client, ledger *legacy.Ledger) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Lit", "True")
	return ledger.PatchObject(ctx, k)
}

func replaced(list []metav1.Condition, c metav1.Condition) []metav1.Condition {
	next := make([]metav1.Condition, len(list))
	for i := range list {
		if next[i] = list[i]; next[i].Type == c.Type {
			next[i] = c
		}
	}
	return next
}

func putIfReworded(k api.Conditioned, c metav1.Condition) {
	if old := meta.FindStatusCondition(k.GetConditions(), c.Type); old != nil && (old.Status != c.Status || old.Message != c.Message) {
		c.LastTransitionTime = metav1.Now()
		k.SetConditions(replaced(k.GetConditions(), c))
	}
}

func putIfReasoned(k api.Conditioned, c metav1.Condition) {
	if old := meta.FindStatusCondition(k.GetConditions(), c.Type); old != nil && (old.Status != c.Status || old.Reason != c.Reason) {
		c.LastTransitionTime = metav1.Now()
		k.SetConditions(replaced(k.GetConditions(), c))
	}
}

func putIfFlipped(k api.Conditioned, c metav1.Condition) {
	if old := meta.FindStatusCondition(k.GetConditions(), c.Type); old != nil && old.Status != c.Status {
		c.LastTransitionTime = metav1.Now()
		k.SetConditions(replaced(k.GetConditions(), c))
	}
}

// Two wide tests are two faults, though one helper stores for both.
func PutsIfReworded(k *api.Kiln, c metav1.Condition) { putIfReworded(k, c) } // want reset-on-message
func PutsIfReasoned(k *api.Kiln, c metav1.Condition) { putIfReasoned(k, c) } // want reset-on-message
func PutsIfFlipped(k *api.Kiln, c metav1.Condition)  { putIfFlipped(k, c) }

func OneRemovalResetsTwoSets(k *api.Kiln, hot bool) {
	meta.RemoveStatusCondition(&k.Status.Conditions, "Hot")
	if hot {
		set(k, "Hot", "True") // want reset-always
	} else {
		set(k, "Hot", "False")
	}
}

func TwoRemovalsResetTwoSets(k *api.Kiln, hot bool) {
	if hot {
		meta.RemoveStatusCondition(&k.Status.Conditions, "Hot")
		set(k, "Hot", "True") // want reset-always
	} else {
		meta.RemoveStatusCondition(&k.Status.Conditions, "Hot")
		set(k, "Hot", "False") // want reset-always
	}
}
