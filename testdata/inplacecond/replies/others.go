package replies

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

var glowing = metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Hot"}

func measure(k *api.Kiln) {
	before := k.DeepCopy()
	k.Status.Celsius = 900
	if !equality.Semantic.DeepEqual(k.Status, before.Status) {
		k.Status.Celsius++
	}
}

func BaselineForAnotherField(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, glowing)
	measure(k)
}

func measureAndSave(ctx context.Context, c client.Client, k *api.Kiln) {
	before := k.DeepCopy()
	k.Status.Celsius = 900
	if !equality.Semantic.DeepEqual(k.Status, before.Status) {
		_ = c.Status().Update(ctx, k)
	}
}

func BaselineForTheSave(ctx context.Context, c client.Client, k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, glowing)
	measureAndSave(ctx, c, k) // want `\[stale-snapshot\]`
}

func light(k api.Conditioned) {
	list := k.GetConditions()
	meta.SetStatusCondition(&list, glowing)
	k.SetConditions(list)
}

func GetterOfCopyWithOwnList(store cache.Store) {
	own := *store.List()[0].(*api.Kiln)
	own.Status.Conditions = slices.Clone(own.Status.Conditions)
	light(&own)
}

func GetterOfCopyWithCachedList(store cache.Store) {
	own := *store.List()[0].(*api.Kiln)
	light(&own) // want `\[cache-write\]`
}

func dropUnknown(status *api.KilnStatus) {
	kept := make([]metav1.Condition, 0, len(status.Conditions))
	for _, c := range status.Conditions {
		if c.Status != metav1.ConditionUnknown {
			kept = append(kept, c)
		}
	}
	status.Conditions = kept
}

func FilteredBeforeTheBaseline(ctx context.Context, c client.Client, k *api.Kiln) error {
	dropUnknown(&k.Status)
	before := k.Status.DeepCopy() // want `\[stale-snapshot\]`
	if equality.Semantic.DeepEqual(*before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func FilteredAfterTheBaseline(ctx context.Context, c client.Client, k *api.Kiln) error {
	before := k.Status.DeepCopy()
	dropUnknown(&k.Status)
	if equality.Semantic.DeepEqual(*before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func RebuiltAsItWas(ctx context.Context, c client.Client, k *api.Kiln) error {
	before := k.Status.DeepCopy()
	var same []metav1.Condition
	for _, c := range k.Status.Conditions {
		same = append(same, c)
	}
	k.Status.Conditions, k.Status.Celsius = same, k.Spec.Celsius
	if equality.Semantic.DeepEqual(*before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}
