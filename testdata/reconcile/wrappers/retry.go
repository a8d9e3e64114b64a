package wrappers

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func SetBeforeRetry(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		err := c.Status().Update(ctx, k)
		if apierrors.IsConflict(err) {
			_ = c.Get(ctx, key, k) // want `\[lost-before-save\]`
		}
		return err
	})
}

func SetInEachAttempt(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		fire(k)
		err := c.Status().Update(ctx, k)
		if apierrors.IsConflict(err) {
			_ = c.Get(ctx, key, k)
		}
		return err
	})
}

func StatusCarriedIntoEachAttempt(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fire(k)
	status := k.Status.DeepCopy()
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k.Status = *status.DeepCopy()
		err := c.Status().Update(ctx, k)
		if apierrors.IsConflict(err) {
			_ = c.Get(ctx, key, k)
		}
		return err
	})
}
