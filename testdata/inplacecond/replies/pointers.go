package replies

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func PointerTakenBeforeReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fired := meta.FindStatusCondition(k.Status.Conditions, "Fired")
	k.Spec.Celsius++
	if err := c.Update(ctx, k); err != nil {
		return err
	}
	if fired != nil {
		fired.Reason = "Soaking" // want `\[lost-write\]`
	}
	return c.Status().Update(ctx, k)
}

func PointerTakenAfterReply(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	k.Spec.Celsius++
	if err := c.Update(ctx, k); err != nil {
		return err
	}
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); fired != nil {
		fired.Reason = "Soaking"
	}
	return c.Status().Update(ctx, k)
}

func PointerTakenBeforeClientsetUpdate(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	fired := meta.FindStatusCondition(s.Status.Conditions, "Fired")
	if _, err := services.Update(ctx, s, metav1.UpdateOptions{}); err != nil {
		return err
	}
	if fired != nil {
		fired.Reason = "Soaking"
	}
	_, err = services.UpdateStatus(ctx, s, metav1.UpdateOptions{})
	return err
}
