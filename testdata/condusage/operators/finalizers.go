package operators

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

type Reconciler struct {
	client.Client
	writer StatusWriter
}

type StatusWriter interface {
	Write(ctx context.Context, kiln *api.Kiln) error
}

func (r *Reconciler) SavedThroughInterface(ctx context.Context, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	if err := r.writer.Write(ctx, kiln); err != nil {
		return err
	}
	return r.Update(ctx, kiln)
}

func (r *Reconciler) save(ctx context.Context, obj client.Object) error { return r.Update(ctx, obj) }

func (r *Reconciler) SavedByHelper(ctx context.Context, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return r.save(ctx, kiln) // want `\[status-not-saved\]$`
}

func (r *Reconciler) MainThenStatus(ctx context.Context, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	status := kiln.Status.DeepCopy()
	if err := r.Update(ctx, kiln); err != nil {
		return err
	}
	kiln.Status = *status
	return r.Status().Update(ctx, kiln)
}

func (r *Reconciler) StatusSavedIfChanged(ctx context.Context, kiln *api.Kiln) error {
	if meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) {
		if err := r.Status().Update(ctx, kiln); err != nil {
			return err
		}
	}
	return r.Update(ctx, kiln)
}

func (r *Reconciler) StatusSavedIfDifferent(ctx context.Context, kiln *api.Kiln) error {
	before := kiln.Status.DeepCopy()
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	if !equality.Semantic.DeepEqual(before, &kiln.Status) {
		if err := r.Status().Update(ctx, kiln); err != nil {
			return err
		}
	}
	return r.Update(ctx, kiln)
}

func (r *Reconciler) UpdatesAnotherObject(ctx context.Context, kiln *api.Kiln, pod *corev1.Pod) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return r.Update(ctx, pod)
}

// CreateOrSave is sound: the next pass finds the object, and saves its status.
func CreateOrSave(ctx context.Context, c client.Client, k *api.Kiln, exists bool) error {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Built", Status: metav1.ConditionTrue, Reason: "Bricks"})
	if exists {
		return c.Status().Update(ctx, k)
	}
	return c.Create(ctx, k)
}

func AlwaysCreatedByAHelper(ctx context.Context, c client.Client) error {
	return CreateOrSave(ctx, c, &api.Kiln{}, false) // want `\[status-not-saved\]$`
}

func CreatedOrSavedByAHelper(ctx context.Context, c client.Client, k *api.Kiln) error {
	return CreateOrSave(ctx, c, k, k.ResourceVersion != "")
}

func CreatedWithNoHelper(ctx context.Context, c client.Client) error {
	k := &api.Kiln{}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Built", Status: metav1.ConditionTrue, Reason: "Bricks"})
	return c.Create(ctx, k) // want `\[status-not-saved\]$`
}
