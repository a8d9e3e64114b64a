package exceptions

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func publish(ctx context.Context, c client.Client, k *api.Kiln, status metav1.ConditionStatus) error {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Purged", Status: status, Reason: "Purging"})
	return c.Status().Update(ctx, k)
}

func StepOfAPass(ctx context.Context, c client.Client, k *api.Kiln) error {
	if err := publish(ctx, c, k, "Unknown"); err != nil {
		return err
	}
	return publish(ctx, c, k, "True")
}

func PassRunsTheStep(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	return StepOfAPass(ctx, c, k) // want status-flap
}

func PassRunsTheStepOnce(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.IsStatusConditionTrue(k.Status.Conditions, "Purged") {
		return nil
	}
	return StepOfAPass(ctx, c, k)
}

func PassRunsTheStepOnDeletion(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.DeletionTimestamp == nil {
		return nil
	}
	return StepOfAPass(ctx, c, k)
}

func PassRunsTheStepUntilDeletion(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.DeletionTimestamp != nil {
		return nil
	}
	return StepOfAPass(ctx, c, k) // want status-flap
}
