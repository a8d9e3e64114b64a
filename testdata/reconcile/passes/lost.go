package passes

import (
	"context"
	"errors"
	"log/slog"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/patch"
)

func OneOfFiveTypesSetBeforeUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	k.Spec.Celsius++
	if err := c.Update(ctx, k); err != nil { // want `\[lost-before-save\]`
		return err
	}
	inspect(k)
	return c.Status().Update(ctx, k)
}

func AllFiveTypesSetAfterUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Spec.Celsius++
	if err := c.Update(ctx, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	inspect(k)
	return c.Status().Update(ctx, k)
}

func LoggedAndRefetched(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	slog.Info("fired", "kiln", k, "name", k.GetName())
	if err := c.Get(ctx, key, k); err != nil { // want `\[lost-before-save\]`
		return err
	}
	return c.Status().Update(ctx, k)
}

func LoggedAndAnotherFetched(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	slog.Info("fired", "kiln", k, "name", k.GetName())
	if err := c.Get(ctx, key, &api.Kiln{}); err != nil {
		return err
	}
	return c.Status().Update(ctx, k)
}

func UpdateAboveDeferredMethod(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	f := &firing{client: c, kiln: k}
	defer f.close(ctx, &err)
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	k.Spec.Celsius++
	return c.Update(ctx, k) // want `\[lost-before-save\]`
}

func UpdateOfACopyAboveDeferredMethod(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	f := &firing{client: c, kiln: k}
	defer f.close(ctx, &err)
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	hotter := k.DeepCopy()
	hotter.Spec.Celsius++
	err = c.Update(ctx, hotter)
	k.ResourceVersion = hotter.ResourceVersion
	return err
}

func RefetchedOnEachAttempt(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return retry.OnError(retry.DefaultBackoff, func(error) bool { return true }, func() error {
		if err := c.Get(ctx, key, k); err != nil { // want `\[lost-before-save\]`
			return err
		}
		inspect(k)
		return c.Status().Update(ctx, k)
	})
}

func CarriedIntoEachAttempt(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	wanted := k.Status.DeepCopy()
	return retry.OnError(retry.DefaultBackoff, func(error) bool { return true }, func() error {
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		k.Status = *wanted
		inspect(k)
		return c.Status().Update(ctx, k)
	})
}

func UpdateAboveHelpersPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	helper, err := patch.NewHelper(k, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, k)) }()
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	k.Spec.Celsius++
	return c.Update(ctx, k) // want `\[lost-before-save\]`
}

func SpecLeftToHelpersPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	helper, err := patch.NewHelper(k, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, k)) }()
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	k.Spec.Celsius++
	return nil
}

func SetBeforeCreateOrUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	if _, err := controllerutil.CreateOrUpdate(ctx, c, k, func() error { return nil }); err != nil { // want `\[lost-before-save\]`
		return err
	}
	return c.Status().Update(ctx, k)
}

func SetAfterCreateOrUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if _, err := controllerutil.CreateOrUpdate(ctx, c, k, func() error { return nil }); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

func ClientsetReplyTaken(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	s.Labels = map[string]string{"glaze": "celadon"}
	if s, err = services.Update(ctx, s, metav1.UpdateOptions{}); err != nil { // want `\[lost-before-save\]`
		return err
	}
	_, err = services.UpdateStatus(ctx, s, metav1.UpdateOptions{})
	return err
}

func ClientsetReplyTakenFirst(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	s.Labels = map[string]string{"glaze": "celadon"}
	if s, err = services.Update(ctx, s, metav1.UpdateOptions{}); err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	_, err = services.UpdateStatus(ctx, s, metav1.UpdateOptions{})
	return err
}

func RestoredUnlessFetchFails(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	kept := k.DeepCopy().Status
	if c.Get(ctx, key, k) == nil {
		k.Status = kept
	}
	return c.Status().Update(ctx, k)
}

func RestoredOnlyIfFetchFails(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	kept := k.DeepCopy().Status
	if c.Get(ctx, key, k) != nil { // want `\[lost-before-save\]`
		k.Status = kept
	}
	return c.Status().Update(ctx, k)
}
