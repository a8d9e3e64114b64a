package saves

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func UnknownOnEveryPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionUnknown, Reason: "Checking"}) // want "\\[status-flap\\]"
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, k)
}

func UnknownOnFirstPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if len(k.Status.Conditions) == 0 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionUnknown, Reason: "Checking"})
		if err := c.Status().Update(ctx, k); err != nil {
			return err
		}
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, k)
}

func FalseSavedAboveDefer(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "Heating"}) // want "\\[status-flap\\]"
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Status().Update(ctx, k)) }()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func FalseSavedOnlyWhileAbsent(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Fired") == nil {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "Heating"})
		if err := c.Status().Update(ctx, k); err != nil {
			return err
		}
	}
	defer func() { err = errors.Join(err, c.Status().Update(ctx, k)) }()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func publish(ctx context.Context, c client.Client, k *api.Kiln, status metav1.ConditionStatus, reason string) error {
	mark(k, status, reason)
	return c.Status().Update(ctx, k)
}

func ProgressOnEveryPass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if err := publish(ctx, c, k, metav1.ConditionFalse, "Heating"); err != nil { // want "\\[status-flap\\]"
		return err
	}
	return publish(ctx, c, k, metav1.ConditionTrue, "Hot")
}

func ProgressUntilTrue(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if !meta.IsStatusConditionTrue(k.Status.Conditions, "Fired") {
		if err := publish(ctx, c, k, metav1.ConditionFalse, "Heating"); err != nil {
			return err
		}
	}
	return publish(ctx, c, k, metav1.ConditionTrue, "Hot")
}

func ProgressWhateverTheGeneration(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fired := metav1.Condition{Type: "Fired", Status: metav1.ConditionUnknown, Reason: "Changed", ObservedGeneration: k.Generation}
	meta.SetStatusCondition(&k.Status.Conditions, fired) // want "\\[status-flap\\]"
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	fired.Status, fired.Reason = metav1.ConditionTrue, "Hot"
	meta.SetStatusCondition(&k.Status.Conditions, fired)
	return c.Status().Update(ctx, k)
}

func ProgressOnNewGeneration(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fired := metav1.Condition{Type: "Fired", Status: metav1.ConditionUnknown, Reason: "Changed", ObservedGeneration: k.Generation}
	if old := meta.FindStatusCondition(k.Status.Conditions, "Fired"); old == nil || old.ObservedGeneration != k.Generation {
		meta.SetStatusCondition(&k.Status.Conditions, fired)
		if err := c.Status().Update(ctx, k); err != nil {
			return err
		}
	}
	fired.Status, fired.Reason = metav1.ConditionTrue, "Hot"
	meta.SetStatusCondition(&k.Status.Conditions, fired)
	return c.Status().Update(ctx, k)
}
