// Package forms saves a status in forms other than its own object.
package forms

import (
	"context"
	"encoding/json"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/send"
)

func UnstructuredUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(k)
	u := &unstructured.Unstructured{}
	u.SetUnstructuredContent(fields)
	u.SetGroupVersionKind(send.Kind)
	return c.Update(ctx, u) // want `\[status-not-saved\]`
}

func UnstructuredStatusUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	send.Mark(&k.Status.Conditions, "True")
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(k)
	u := &unstructured.Unstructured{}
	u.SetUnstructuredContent(fields)
	u.SetGroupVersionKind(send.Kind)
	return c.Status().Update(ctx, u)
}

func DiffPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before, _ := json.Marshal(k)
	send.Mark(&k.Status.Conditions, "True")
	after, _ := json.Marshal(k)
	body, err := jsonpatch.CreateMergePatch(before, after)
	if err != nil {
		return err
	}
	return c.Patch(ctx, k, client.RawPatch(types.MergePatchType, body)) // want `\[status-not-saved\]`
}

func DiffStatusPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	before, _ := json.Marshal(k)
	send.Mark(&k.Status.Conditions, "True")
	after, _ := json.Marshal(k)
	body, err := jsonpatch.CreateMergePatch(before, after)
	if err != nil {
		return err
	}
	return c.Status().Patch(ctx, k, client.RawPatch(types.MergePatchType, body))
}

func ClientsetPatch(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	services := c.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, _ := json.Marshal(s)
	send.Mark(&s.Status.Conditions, "True")
	after, _ := json.Marshal(s)
	body, err := strategicpatch.CreateTwoWayMergePatch(before, after, corev1.Service{})
	if err != nil {
		return err
	}
	_, err = services.Patch(ctx, key.Name, types.StrategicMergePatchType, body, metav1.PatchOptions{}) // want `\[status-not-saved\]`
	return err
}

func ClientsetStatusPatch(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	services := c.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, _ := json.Marshal(s)
	send.Mark(&s.Status.Conditions, "True")
	after, _ := json.Marshal(s)
	body, err := strategicpatch.CreateTwoWayMergePatch(before, after, corev1.Service{})
	if err != nil {
		return err
	}
	_, err = services.Patch(ctx, key.Name, types.StrategicMergePatchType, body, metav1.PatchOptions{}, "status")
	return err
}

func ClientsetApply(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	services := c.CoreV1().Services(key.Namespace)
	fired := metav1ac.Condition().WithType("Fired").WithStatus("True").WithReason("Checked").WithMessage("").WithLastTransitionTime(metav1.Unix(1, 0))
	config := corev1ac.Service(key.Name, key.Namespace).WithStatus(corev1ac.ServiceStatus().WithConditions(fired))
	_, err := services.Apply(ctx, config, metav1.ApplyOptions{FieldManager: "potter", Force: true}) // want `\[status-not-saved\]`
	return err
}

func ClientsetApplyStatus(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	services := c.CoreV1().Services(key.Namespace)
	fired := metav1ac.Condition().WithType("Fired").WithStatus("True").WithReason("Checked").WithMessage("").WithLastTransitionTime(metav1.Unix(1, 0))
	config := corev1ac.Service(key.Name, key.Namespace).WithStatus(corev1ac.ServiceStatus().WithConditions(fired))
	_, err := services.ApplyStatus(ctx, config, metav1.ApplyOptions{FieldManager: "potter", Force: true})
	return err
}
