package saves

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// The oracle's kiln is cold: its Spec.Celsius is 0.

func ReturnSkipsSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Spec.Celsius < 600 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "TooCold"}) // want "\\[unsaved-return\\]"
		return nil
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, k)
}

func EachReturnSaves(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Spec.Celsius < 600 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "TooCold"})
		return c.Status().Update(ctx, k)
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, k)
}

func ReturnAboveDefer(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Spec.Celsius < 600 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "TooCold"}) // want "\\[unsaved-return\\]"
		return nil
	}
	defer func() { err = errors.Join(err, c.Status().Update(ctx, k)) }()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func ReturnBelowDefer(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Status().Update(ctx, k)) }()
	if k.Spec.Celsius < 600 {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "TooCold"})
		return nil
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func SetAfterLastSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Status.Celsius = 20
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"}) // want "\\[unsaved-return\\]"
	return nil
}

func SetBeforeLastSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Status.Celsius = 20
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	return nil
}

// ErrNoRecipe is the failure that a pass records in a condition.
var ErrNoRecipe = errors.New("no recipe")

func ErrorReturnedUnsaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if c.Get(ctx, key, &corev1.ConfigMap{}) != nil {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "NoRecipe"}) // want "\\[unsaved-return\\]"
		return ErrNoRecipe
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, k)
}

func followRecipe(ctx context.Context, c client.Client, k *api.Kiln) error {
	if c.Get(ctx, client.ObjectKeyFromObject(k), &corev1.ConfigMap{}) != nil {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "NoRecipe"})
		return ErrNoRecipe
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func ErrorSavedByCaller(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	err := followRecipe(ctx, c, k)
	return errors.Join(err, c.Status().Update(ctx, k))
}
