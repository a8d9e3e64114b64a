package saves

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api"
)

func FinalizerAfterSet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	if controllerutil.AddFinalizer(k, finalizer) {
		if err := c.Update(ctx, k); err != nil { // want "\\[lost-before-save\\]"
			return err
		}
	}
	return c.Status().Update(ctx, k)
}

func FinalizerBeforeSet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if controllerutil.AddFinalizer(k, finalizer) {
		if err := c.Update(ctx, k); err != nil {
			return err
		}
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, k)
}

func RefetchAfterSet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, k); err != nil { // want "\\[lost-before-save\\]"
			return err
		}
		return c.Status().Update(ctx, k)
	})
}

func RefetchBeforeSet(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
		return c.Status().Update(ctx, k)
	})
}

func LabelPatchedInPlace(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, metav1.ConditionTrue, "Hot")
	base := k.DeepCopy()
	k.Labels = map[string]string{"glaze": "celadon"}
	if err := c.Patch(ctx, k, client.MergeFrom(base)); err != nil { // want "\\[lost-before-save\\]"
		return err
	}
	return c.Status().Update(ctx, k)
}

func LabelPatchedOnACopy(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, metav1.ConditionTrue, "Hot")
	labelled := k.DeepCopy()
	labelled.Labels = map[string]string{"glaze": "celadon"}
	if err := c.Patch(ctx, labelled, client.MergeFrom(k)); err != nil {
		return err
	}
	k.ResourceVersion = labelled.ResourceVersion
	return c.Status().Update(ctx, k)
}

func UpdateAboveDeferredSave(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Status().Update(ctx, k)) }()
	mark(k, metav1.ConditionTrue, "Hot")
	k.Spec.Celsius++
	return c.Update(ctx, k) // want "\\[lost-before-save\\]"
}

func StatusPutBackForDeferredSave(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Status().Update(ctx, k)) }()
	mark(k, metav1.ConditionTrue, "Hot")
	k.Spec.Celsius++
	status := k.Status.DeepCopy()
	err = c.Update(ctx, k)
	k.Status = *status
	return err
}

func CreateThenSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionUnknown, Reason: "New"})
	if err := c.Create(ctx, k); err != nil { // want "\\[lost-before-save\\]"
		return err
	}
	return c.Status().Update(ctx, k)
}

func CreateSetThenSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	if err := c.Create(ctx, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionUnknown, Reason: "New"})
	return c.Status().Update(ctx, k)
}
