// Package knative sets conditions through Knative's condition sets.
package knative

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"knative.dev/pkg/apis"
	duckv1 "knative.dev/pkg/apis/duck/v1"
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
	duckv1.Status `json:",inline"`
}

func (k *Kiln) DeepCopyObject() runtime.Object { panic("never run") }

var kilnConditions = apis.NewLivingConditionSet("Fired")

func (s *KilnStatus) MarkFired() { kilnConditions.Manage(s).MarkTrue("Fired") }

func (s *KilnStatus) MarkFiring() { kilnConditions.Manage(s).MarkUnknown("Fired", "Firing", "not yet") }

func NeverSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Status.MarkFired() // want `\[unsaved-return\]`
	return nil
}

func Saved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Status.MarkFired()
	return c.Status().Update(ctx, k)
}

func SetBeforeUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Status.MarkFired()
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
	k.Status.MarkFired()
	return c.Status().Update(ctx, k)
}

func UnknownOnEveryPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Status.MarkFiring() // want `\[status-flap\]`
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	k.Status.MarkFired()
	return c.Status().Update(ctx, k)
}

func UnknownOnFirstPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if kilnConditions.Manage(&k.Status).GetCondition("Fired") == nil {
		k.Status.MarkFiring()
		if err := c.Status().Update(ctx, k); err != nil {
			return err
		}
	}
	k.Status.MarkFired()
	return c.Status().Update(ctx, k)
}
