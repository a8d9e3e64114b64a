// Package saves holds conditions that go to an endpoint that drops them, each beside a twin that stores them.
// The oracle runs every exported function against an API server, and looks for the condition Fired.
package saves

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api"
)

func CreateWithCondition(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionUnknown, Reason: "New"})
	return c.Create(ctx, k) // want "\\[status-not-saved\\]"
}

func CreateNode(ctx context.Context, c client.Client, key client.ObjectKey) error {
	fired := corev1.NodeCondition{Type: "Fired", Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}
	return c.Create(ctx, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: key.Name},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{fired}},
	})
}

func UpdateNode(ctx context.Context, c client.Client, key client.ObjectKey) error {
	node := &corev1.Node{}
	if err := c.Get(ctx, client.ObjectKey{Name: key.Name}, node); err != nil {
		return err
	}
	node.Status.Conditions = []corev1.NodeCondition{{Type: "Fired", Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}}
	return c.Update(ctx, node) // want "\\[status-not-saved\\]"
}

func UpdateNodeStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	node := &corev1.Node{}
	if err := c.Get(ctx, client.ObjectKey{Name: key.Name}, node); err != nil {
		return err
	}
	node.Status.Conditions = []corev1.NodeCondition{{Type: "Fired", Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}}
	return c.Status().Update(ctx, node)
}

func SetInCreateOrUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, k, func() error { // want "\\[status-not-saved\\]"
		k.Spec.Celsius = 900
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
		return nil
	})
	return err
}

func SetAfterCreateOrUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, k, func() error {
		k.Spec.Celsius = 900
		return nil
	})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return c.Status().Update(ctx, k)
}

// CreateOrPatch writes the status of an object that exists.
func SetInCreateOrPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	_, err := controllerutil.CreateOrPatch(ctx, c, k, func() error {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
		return nil
	})
	return err
}

func RetriedUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k := &api.Kiln{}
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
		return c.Update(ctx, k) // want "\\[status-not-saved\\]"
	})
}

func RetriedStatusUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k := &api.Kiln{}
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
		return c.Status().Update(ctx, k)
	})
}

func DeferredPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patch := client.MergeFrom(k.DeepCopy())
	defer func() {
		err = errors.Join(err, c.Patch(ctx, k, patch)) // want "\\[status-not-saved\\]"
	}()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func DeferredSubResourcePatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patch := client.MergeFrom(k.DeepCopy())
	defer func() {
		err = errors.Join(err, c.SubResource("status").Patch(ctx, k, patch))
	}()
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	return nil
}

func ClientsetUpdate(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	_, err = services.Update(ctx, s, metav1.UpdateOptions{}) // want "\\[status-not-saved\\]"
	return err
}

// A clientset leaves its argument alone, so the condition is still there for the second write.
func ClientsetUpdateThenStatus(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	s.Labels = map[string]string{"glaze": "celadon"}
	reply, err := services.Update(ctx, s, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	s.ResourceVersion = reply.ResourceVersion
	_, err = services.UpdateStatus(ctx, s, metav1.UpdateOptions{})
	return err
}
