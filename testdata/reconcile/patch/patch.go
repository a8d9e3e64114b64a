// Package patch has helpers that remember an object, and later send what has changed in it, status included.
package patch

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A Helper sends one patch.
type Helper struct {
	client client.Client
	before client.Object
}

func NewHelper(object client.Object, c client.Client) (*Helper, error) {
	if object == nil {
		return nil, errors.New("no object")
	}
	return &Helper{client: c, before: object.DeepCopyObject().(client.Object)}, nil
}

// Patch leaves its argument alone.
func (h *Helper) Patch(ctx context.Context, object client.Object) error {
	return send(ctx, h.client, h.before, object)
}

// A SerialPatcher sends what has changed since its last patch.
type SerialPatcher struct {
	client client.Client
	before client.Object
}

func NewSerialPatcher(object client.Object, c client.Client) *SerialPatcher {
	return &SerialPatcher{client: c, before: object.DeepCopyObject().(client.Object)}
}

// Patch leaves its argument alone.
func (p *SerialPatcher) Patch(ctx context.Context, object client.Object) error {
	if err := send(ctx, p.client, p.before, object); err != nil {
		return err
	}
	p.before = object.DeepCopyObject().(client.Object)
	return nil
}

func send(ctx context.Context, c client.Client, before, after client.Object) error {
	body, err := client.MergeFrom(before).Data(after)
	if err != nil {
		return err
	}
	change := client.RawPatch(types.MergePatchType, body)
	if err := c.Patch(ctx, after.DeepCopyObject().(client.Object), change); err != nil {
		return err
	}
	return c.Status().Patch(ctx, after.DeepCopyObject().(client.Object), change)
}
