// Package forms makes a patch from two encoded objects.
package forms

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/send"
)

func BaseEncodedLate(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
	services := c.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	send.Mark(&s.Status.Conditions, "True")
	before, _ := json.Marshal(s) // want `\[stale-snapshot\]`
	after, _ := json.Marshal(s)
	body, err := strategicpatch.CreateTwoWayMergePatch(before, after, corev1.Service{})
	if err != nil {
		return err
	}
	_, err = services.Patch(ctx, key.Name, types.StrategicMergePatchType, body, metav1.PatchOptions{}, "status")
	return err
}

func BaseEncodedFirst(ctx context.Context, c kubernetes.Interface, key client.ObjectKey) error {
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
