package setters

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
)

type Reconciler struct{ client.Client }

func (r *Reconciler) ReconcileFromUnknown(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	kiln := &api.Kiln{}
	if err := r.Get(ctx, req.NamespacedName, kiln); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown, Reason: "Firing"})
	if kiln.Status.Celsius >= kiln.Spec.Celsius {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[reset-always\]$`
	}
	return reconcile.Result{}, r.Status().Update(ctx, kiln)
}

func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	kiln := &api.Kiln{}
	if err := r.Get(ctx, req.NamespacedName, kiln); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if len(kiln.Status.Conditions) == 0 {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionUnknown, Reason: "Firing"})
	}
	if kiln.Status.Celsius >= kiln.Spec.Celsius {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
	return reconcile.Result{}, r.Status().Update(ctx, kiln)
}

func (r *Reconciler) ReplaceInRetry(ctx context.Context, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		kiln := &api.Kiln{}
		if err := r.Get(ctx, key, kiln); err != nil {
			return err
		}
		kiln.Status.Conditions = []metav1.Condition{stamps.New("Ready", metav1.ConditionTrue, "Fired")} // want `\[reset-always\]$`
		return r.Status().Update(ctx, kiln)
	})
}

func (r *Reconciler) SetInDefer(ctx context.Context, kiln *api.Kiln, fire func() error) (err error) {
	defer func() {
		c := stamps.New("Ready", metav1.ConditionTrue, "Fired")
		if err != nil {
			c.Status, c.Reason = metav1.ConditionFalse, "Cracked"
		}
		meta.SetStatusCondition(&kiln.Status.Conditions, c)
		err = errors.Join(err, r.Status().Update(ctx, kiln))
	}()
	return fire()
}
