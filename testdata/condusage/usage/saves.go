package usage

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/marks"
)

func MainUpdate(ctx context.Context, cl client.Client, key client.ObjectKey) error {
	kiln := &api.Kiln{}
	if err := cl.Get(ctx, key, kiln); err != nil {
		return client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return cl.Update(ctx, kiln) // want `main resource of Kiln.*\[status-not-saved\]$`
}

func StatusUpdate(ctx context.Context, cl client.Client, key client.ObjectKey) error {
	kiln := &api.Kiln{}
	if err := cl.Get(ctx, key, kiln); err != nil {
		return client.IgnoreNotFound(err)
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return cl.Status().Update(ctx, kiln)
}

func MainPatch(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	patch := client.MergeFrom(kiln.DeepCopy())
	marks.False(kiln, "Ready", "Cold", "")
	return cl.Patch(ctx, kiln, patch) // want `\[status-not-saved\]$`
}

func StatusThenMain(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	if err := cl.SubResource("status").Update(ctx, kiln); err != nil {
		return err
	}
	controllerutil.AddFinalizer(kiln, "pottery.example.com/cool")
	return cl.Update(ctx, kiln)
}

func finalize(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
	return cl.Update(ctx, kiln)
}

func SavedInCallersDefer(ctx context.Context, cl client.Client, kiln *api.Kiln) (err error) {
	defer func() { err = errors.Join(err, cl.Status().Update(ctx, kiln)) }()
	return finalize(ctx, cl, kiln)
}

func MainUpdateInRetry(ctx context.Context, cl client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		kiln := &api.Kiln{}
		if err := cl.Get(ctx, key, kiln); err != nil {
			return err
		}
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
		return cl.Update(ctx, kiln) // want `\[status-not-saved\]$`
	})
}

func InCreateOrUpdate(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	_, err := controllerutil.CreateOrUpdate(ctx, cl, kiln, func() error { // want `\[status-not-saved\]$`
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
		return nil
	})
	return err
}

func InCreateOrPatch(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	_, err := controllerutil.CreateOrPatch(ctx, cl, kiln, func() error {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
		return nil
	})
	return err
}

func TypedUpdate(ctx context.Context, pods typedcore.PodInterface, pod *corev1.Pod, c corev1.PodCondition) error {
	pod.Status.Conditions = append(pod.Status.Conditions, c)
	_, err := pods.Update(ctx, pod, metav1.UpdateOptions{}) // want `\[status-not-saved\]$`
	return err
}

func TypedUpdateStatus(ctx context.Context, pods typedcore.PodInterface, pod *corev1.Pod, c corev1.PodCondition) error {
	pod.Status.Conditions = append(pod.Status.Conditions, c)
	_, err := pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

// +kubebuilder:object:root=true

// Wheel has no status subresource.
type Wheel struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Status api.KilnStatus
}

func (w *Wheel) DeepCopyObject() runtime.Object {
	return &Wheel{w.TypeMeta, *w.ObjectMeta.DeepCopy(), *w.Status.DeepCopy()}
}

func NoSubresource(ctx context.Context, cl client.Client, wheel *Wheel) error {
	meta.SetStatusCondition(&wheel.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return cl.Update(ctx, wheel)
}
