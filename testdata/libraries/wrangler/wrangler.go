// Package wrangler sets conditions through Wrangler, which finds them by reflection.
package wrangler

import (
	"context"

	"github.com/rancher/wrangler/v3/pkg/condition"
	"github.com/rancher/wrangler/v3/pkg/genericcondition"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Kiln struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Status            KilnStatus `json:"status"`
}

type KilnStatus struct {
	Conditions []genericcondition.GenericCondition `json:"conditions"`
}

func (k *Kiln) DeepCopyObject() runtime.Object { panic("never run") }

const fired condition.Cond = "Fired"

func NeverSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fired.SetError(k, "", nil) // want `\[unsaved-return\]`
	return nil
}

func Saved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fired.SetError(k, "", nil)
	return c.Status().Update(ctx, k)
}

func SetBeforeUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fired.SetError(k, "", nil)
	if err := c.Update(ctx, k); err != nil { // want `\[lost-before-save\]`
		return err
	}
	return c.Status().Update(ctx, k)
}

func SetAfterUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if err := c.Update(ctx, k); err != nil {
		return err
	}
	fired.SetError(k, "", nil)
	return c.Status().Update(ctx, k)
}

func UnknownOnEveryPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fired.Unknown(&k.Status) // want `\[status-flap\]`
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	fired.SetError(k, "", nil)
	return c.Status().Update(ctx, k)
}

func UnknownOnFirstPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if fired.GetStatus(k) == "" {
		fired.Unknown(&k.Status)
		if err := c.Status().Update(ctx, k); err != nil {
			return err
		}
	}
	fired.SetError(k, "", nil)
	return c.Status().Update(ctx, k)
}
