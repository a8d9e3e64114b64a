// Package operatorpkg sets conditions through the condition sets of awslabs/operatorpkg.
package operatorpkg

import (
	"context"

	"github.com/awslabs/operatorpkg/status"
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
	Conditions []status.Condition `json:"conditions"`
}

func (k *Kiln) DeepCopyObject() runtime.Object { panic("never run") }

func (k *Kiln) GetConditions() []status.Condition { return k.Status.Conditions }

func (k *Kiln) SetConditions(list []status.Condition) { k.Status.Conditions = list }

func (k *Kiln) StatusConditions(options ...status.ForOption) status.ConditionSet {
	return status.NewReadyConditions("Glazed").For(k, options...)
}

func NeverSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.StatusConditions().SetTrue("Fired") // want `\[unsaved-return\]`
	return nil
}

func Saved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.StatusConditions().SetTrue("Fired")
	return c.Status().Update(ctx, k)
}

func SetBeforeUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.StatusConditions().SetTrue("Fired")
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
	k.StatusConditions().SetTrue("Fired")
	return c.Status().Update(ctx, k)
}

func UnknownOnEveryPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.StatusConditions().SetUnknown("Fired") // want `\[status-flap\]`
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	k.StatusConditions().SetTrue("Fired")
	return c.Status().Update(ctx, k)
}

func UnknownOnFirstPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.StatusConditions().Get("Fired") == nil {
		k.StatusConditions().SetUnknown("Fired")
		if err := c.Status().Update(ctx, k); err != nil {
			return err
		}
	}
	k.StatusConditions().SetTrue("Fired")
	return c.Status().Update(ctx, k)
}
