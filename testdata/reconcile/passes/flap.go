package passes

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/patch"
)

func OneOfFiveTypesFlaps(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	inspect(k)
	mark(k, "Fired", metav1.ConditionUnknown, "Checking") // want `\[status-flap\]`
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

func EachSaveHasItsOwnTypes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	inspect(k)
	mark(k, "Checked", metav1.ConditionUnknown, "Checking")
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

func SerialPatchOnEveryPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(k, c)
	mark(k, "Fired", metav1.ConditionUnknown, "Checking") // want `\[status-flap\]`
	if err := patcher.Patch(ctx, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return patcher.Patch(ctx, k)
}

func SerialPatchUntilTrue(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(k, c)
	if !meta.IsStatusConditionTrue(k.Status.Conditions, "Fired") {
		mark(k, "Fired", metav1.ConditionUnknown, "Checking")
		if err := patcher.Patch(ctx, k); err != nil {
			return err
		}
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return patcher.Patch(ctx, k)
}
