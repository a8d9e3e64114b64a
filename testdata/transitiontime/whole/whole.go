// Package whole holds resets that only a whole pass shows, each beside a twin that keeps the time.
// The oracle runs every exported function against an API server, where Fired has long been True.
package whole

import (
	"context"
	"errors"
	"log/slog"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/patch"
)

func mark(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}

func begin(k *api.Kiln) { mark(k, "Fired", metav1.ConditionFalse, "Heating") }

func beginAnother(k *api.Kiln) { mark(k, "Idle", metav1.ConditionFalse, "Heating") }

func finish(k *api.Kiln) {
	mark(k, "Sealed", metav1.ConditionTrue, "Shut")
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
}

func FlippedAcrossHelpers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	begin(k)
	slog.Info("heating", "kiln", k)
	finish(k) // want `\[reset-always\]`
	return c.Status().Update(ctx, k)
}

func AnotherTypeBetweenHelpers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	beginAnother(k)
	slog.Info("heating", "kiln", k)
	finish(k)
	return c.Status().Update(ctx, k)
}

func FlippedUnlessTrue(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if !meta.IsStatusConditionTrue(k.Status.Conditions, "Fired") {
		begin(k)
	}
	finish(k)
	return c.Status().Update(ctx, k)
}

func forget(k *api.Kiln, kind string) { meta.RemoveStatusCondition(&k.Status.Conditions, kind) }

func RemovedAndSetAcrossHelpers(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	forget(k, "Fired")
	finish(k) // want `\[reset-always\]`
	return c.Status().Update(ctx, k)
}

func AnotherTypeRemoved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	forget(k, "Idle")
	finish(k)
	return c.Status().Update(ctx, k)
}

func FlippedAboveHelpersPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	helper, err := patch.NewHelper(k, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, k)) }()
	begin(k)
	finish(k) // want `\[reset-always\]`
	return nil
}

func SetOnceAboveHelpersPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	helper, err := patch.NewHelper(k, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, k)) }()
	finish(k)
	return nil
}

func apply(ctx context.Context, c client.Client, key client.ObjectKey, fired *metav1ac.ConditionApplyConfiguration) error {
	status := corev1ac.ServiceStatus().WithConditions(fired)
	return c.Status().Apply(ctx, corev1ac.Service(key.Name, key.Namespace).WithStatus(status), client.FieldOwner("kiln"), client.ForceOwnership)
}

func AppliedWithTheClock(ctx context.Context, c client.Client, key client.ObjectKey) error {
	fired := metav1ac.Condition().WithType("Fired").WithStatus(metav1.ConditionTrue).WithReason("Hot")
	return apply(ctx, c, key, fired.WithLastTransitionTime(metav1.Now())) // want `\[reset-always\]`
}

func AppliedWithTheStoredTime(ctx context.Context, c client.Client, key client.ObjectKey) error {
	s := &corev1.Service{}
	if err := c.Get(ctx, key, s); err != nil {
		return err
	}
	fired := metav1ac.Condition().WithType("Fired").WithStatus(metav1.ConditionTrue).WithReason("Hot")
	if old := meta.FindStatusCondition(s.Status.Conditions, "Fired"); old != nil && old.Status == metav1.ConditionTrue {
		return apply(ctx, c, key, fired.WithLastTransitionTime(old.LastTransitionTime))
	}
	return apply(ctx, c, key, fired.WithLastTransitionTime(metav1.Now()))
}

// relabel applies a label alone, and takes the server's answer as the object.
func relabel(ctx context.Context, c client.Client, s *corev1.Service) error {
	partial := &corev1.Service{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Service"},
		ObjectMeta: metav1.ObjectMeta{Name: s.Name, Namespace: s.Namespace, Labels: map[string]string{"glaze": "celadon"}},
	}
	if err := c.Patch(ctx, partial, client.Apply, client.FieldOwner("kiln")); err != nil {
		return err
	}
	partial.DeepCopyInto(s)
	return nil
}

func SetOnTheReplyToAnApply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	s := &corev1.Service{}
	if err := c.Get(ctx, key, s); err != nil {
		return err
	}
	if err := relabel(ctx, c, s); err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, s)
}

func SetOnTheEmptiedReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	s := &corev1.Service{}
	if err := c.Get(ctx, key, s); err != nil {
		return err
	}
	if err := relabel(ctx, c, s); err != nil {
		return err
	}
	s.Status.Conditions = nil
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"}) // want `\[reset-always\]`
	return c.Status().Update(ctx, s)
}
