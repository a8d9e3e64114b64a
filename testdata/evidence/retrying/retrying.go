// Package retrying wraps a status write, as the helpers of a project's other packages do.
package retrying

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func Edit(ctx context.Context, c client.Client, key client.ObjectKey, edit func(*api.Kiln)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k := &api.Kiln{}
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		before := k.DeepCopy()
		for _, label := range []string{"site", "hall", "row", "shelf", "batch", "owner", "shift", "fuel"} {
			if k.Labels[label] == "locked" {
				return errors.New("the kiln is locked")
			}
		}
		if edit(k); equality.Semantic.DeepEqual(before.Status, k.Status) {
			return nil
		}
		return c.Status().Update(ctx, k)
	})
}
