package evidence

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func WritesToTheOldArray(k *api.Kiln) {
	ready := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	k.Status.Conditions = slices.Clone(k.Status.Conditions)
	if ready != nil {
		ready.ObservedGeneration = k.Generation // want lost-write
	}
}

func WritesToTheNewArray(k *api.Kiln) {
	k.Status.Conditions = slices.Clone(k.Status.Conditions)
	ready := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	if ready != nil {
		ready.ObservedGeneration = k.Generation
	}
}

func StoresTheOldElementBack(k *api.Kiln) {
	ready := meta.FindStatusCondition(k.Status.Conditions, "Ready")
	k.Status.Conditions = slices.Clone(k.Status.Conditions)
	if ready != nil {
		ready.ObservedGeneration = k.Generation
		meta.SetStatusCondition(&k.Status.Conditions, *ready)
	}
}

func sameReport(a, b *api.KilnStatus) bool {
	return a.Celsius == b.Celsius && slices.EqualFunc(a.Conditions, b.Conditions, func(x, y metav1.Condition) bool {
		return x.Type == y.Type && x.Status == y.Status && x.Reason == y.Reason
	})
}

func OwnComparerGetsAShallowCopy(ctx context.Context, c client.Client, k *api.Kiln) error {
	before := k.Status // want stale-snapshot
	set(k, "Ready", "True")
	if sameReport(&before, &k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func OwnComparerGetsADeepCopy(ctx context.Context, c client.Client, k *api.Kiln) error {
	before := *k.Status.DeepCopy()
	set(k, "Ready", "True")
	if sameReport(&before, &k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func OwnComparerIgnoresWhatIsShared(ctx context.Context, c client.Client, k *api.Kiln, celsius int) error {
	before := k.Status
	k.Status.Celsius = celsius
	if ready := meta.FindStatusCondition(k.Status.Conditions, "Ready"); ready != nil && ready.LastTransitionTime.IsZero() {
		ready.LastTransitionTime = metav1.Now()
	}
	if sameReport(&before, &k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func sameStatuses(a, b *api.KilnStatus) bool {
	for i := range a.Conditions {
		if i >= len(b.Conditions) || a.Conditions[i].Status != b.Conditions[i].Status {
			return false
		}
	}
	return a.Celsius == b.Celsius && len(a.Conditions) == len(b.Conditions)
}

func OwnLoopGetsAShallowCopy(ctx context.Context, c client.Client, k *api.Kiln) error {
	before := k.Status // want stale-snapshot
	set(k, "Ready", "True")
	if sameStatuses(&before, &k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func OwnLoopIgnoresWhatIsShared(ctx context.Context, c client.Client, k *api.Kiln, celsius int) error {
	before := k.Status
	k.Status.Celsius = celsius
	if ready := meta.FindStatusCondition(k.Status.Conditions, "Ready"); ready != nil && ready.LastTransitionTime.IsZero() {
		ready.LastTransitionTime = metav1.Now()
	}
	if sameStatuses(&before, &k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}
