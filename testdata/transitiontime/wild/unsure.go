package wild

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func note(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

func withReasons(all []metav1.Condition) (kept []metav1.Condition) {
	for _, c := range all {
		if c.Reason != "" {
			kept = append(kept, c)
		}
	}
	return kept
}

// Every stored condition has a Reason, so the filter does not hide that the first set is a step forward.
func FilteredThenLitOnce(ctx context.Context, c client.Client, k *api.Kiln) error {
	k.Status.Conditions = withReasons(k.Status.Conditions)
	if k.Status.Celsius == 0 {
		note(k, "Lit", metav1.ConditionFalse, "Cold")
		k.Status.Celsius = 20
	}
	note(k, "Lit", metav1.ConditionTrue, "Warm")
	return c.Status().Update(ctx, k)
}

func FilteredThenLitAlways(ctx context.Context, c client.Client, k *api.Kiln) error {
	k.Status.Conditions = withReasons(k.Status.Conditions)
	note(k, "Lit", metav1.ConditionFalse, "Cold")
	note(k, "Lit", metav1.ConditionTrue, "Warm") // want `\[reset-always\]`
	return c.Status().Update(ctx, k)
}

// The flip needs a Reason that the pass does not leave behind.
func RelitAfterFailure(ctx context.Context, c client.Client, k *api.Kiln) error {
	if lit := meta.FindStatusCondition(k.Status.Conditions, "Lit"); lit == nil || lit.Reason == "NoGas" {
		note(k, "Lit", metav1.ConditionFalse, "Cold")
	}
	note(k, "Lit", metav1.ConditionTrue, "Warm")
	return c.Status().Update(ctx, k)
}

func RelitAfterSuccess(ctx context.Context, c client.Client, k *api.Kiln) error {
	if lit := meta.FindStatusCondition(k.Status.Conditions, "Lit"); lit == nil || lit.Reason == "Warm" {
		note(k, "Lit", metav1.ConditionFalse, "Cold")
	}
	note(k, "Lit", metav1.ConditionTrue, "Warm") // want `\[reset-always\]`
	return c.Status().Update(ctx, k)
}

// Nothing says that the burner has a condition of the kiln's type.
func MirrorsAnyType(ctx context.Context, c client.Client, k *api.Kiln, burner []metav1.Condition) error {
	note(k, "Lit", metav1.ConditionFalse, "Cold")
	for _, b := range burner {
		note(k, b.Type, metav1.ConditionTrue, "Mirrored")
	}
	return c.Status().Update(ctx, k)
}

func MirrorsTheSameType(ctx context.Context, c client.Client, k *api.Kiln, burner []metav1.Condition) error {
	note(k, "Lit", metav1.ConditionFalse, "Cold")
	for _, b := range burner {
		if b.Type == "Lit" {
			note(k, b.Type, metav1.ConditionTrue, "Mirrored") // want `\[reset-always\]`
		}
	}
	return c.Status().Update(ctx, k)
}

func propose(stored []metav1.Condition, patch *[]metav1.Condition, kind string, status metav1.ConditionStatus) {
	next := metav1.Condition{Type: kind, Status: status, Reason: "Drafted", LastTransitionTime: metav1.Now()}
	for _, c := range stored {
		if c.Type == kind && c.Status == status {
			next.LastTransitionTime = c.LastTransitionTime
		}
	}
	for i, c := range *patch {
		if c.Type == kind {
			(*patch)[i] = next
			return
		}
	}
	*patch = append(*patch, next)
}

// The hook may do anything to the kiln, and the setter looks at what it has left.
func ProposesAfterHook(k *api.Kiln, hook func(*api.Kiln)) *api.KilnStatus {
	patch := &api.KilnStatus{}
	if lit := meta.FindStatusCondition(k.Status.Conditions, "Lit"); lit != nil && lit.Reason == "Done" {
		return nil
	}
	if k.Spec.Celsius == 0 {
		propose(k.Status.Conditions, &patch.Conditions, "Lit", metav1.ConditionFalse)
		return patch
	}
	hook(k)
	propose(k.Status.Conditions, &patch.Conditions, "Lit", metav1.ConditionFalse)
	return patch
}

func ProposesBlindAfterHook(k *api.Kiln, hook func(*api.Kiln)) *api.KilnStatus {
	patch := &api.KilnStatus{}
	if lit := meta.FindStatusCondition(k.Status.Conditions, "Lit"); lit != nil && lit.Reason == "Done" {
		return nil
	}
	if k.Spec.Celsius == 0 {
		propose(k.Status.Conditions, &patch.Conditions, "Lit", metav1.ConditionFalse)
		return patch
	}
	hook(k)
	propose(nil, &patch.Conditions, "Lit", metav1.ConditionFalse) // want `\[reset-`
	return patch
}

// A condition that is updated where it is keeps its own time, so there is none to put back.
func UpdatedWhereItIs(ctx context.Context, c client.Client, k *api.Kiln, probed []metav1.Condition) error {
	for _, p := range probed {
		switch held := meta.FindStatusCondition(k.Status.Conditions, p.Type); {
		case held == nil || held.Status != p.Status:
		case held.Message != p.Message:
			held.Message = p.Message
		default:
			held.LastTransitionTime = p.LastTransitionTime
		}
	}
	return c.Status().Update(ctx, k)
}

func PutBackUnlessReworded(k *api.Kiln, earlier []metav1.Condition) {
	for _, e := range earlier {
		switch held := meta.FindStatusCondition(k.Status.Conditions, e.Type); {
		case held == nil || held.Status != e.Status:
		case held.Message != e.Message:
		default:
			held.LastTransitionTime = e.LastTransitionTime // want `\[reset-on-message\]`
		}
	}
}
