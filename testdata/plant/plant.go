// Package plant holds sites for scripts/plant, each beside a twin that is none. A comment names the faults that fit its line.
package plant

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func heat(k *api.Kiln) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Hot"})
}

func CachedAndSet(ctx context.Context, pods corelisters.PodNamespaceLister, c kubernetes.Interface) error {
	pod, err := pods.Get("kiln")
	if err != nil {
		return err
	}
	pod = pod.DeepCopy() // cache-copy
	pod.Status.Conditions = nil
	_, err = c.CoreV1().Pods("kilns").UpdateStatus(ctx, pod, metav1.UpdateOptions{}) // drop-write main-endpoint
	return err
}

func CachedWithNoSet(ctx context.Context, pods corelisters.PodNamespaceLister, c kubernetes.Interface) error {
	pod, err := pods.Get("kiln")
	if err != nil {
		return err
	}
	pod = pod.DeepCopy()
	pod.Status.Phase = corev1.PodRunning
	_, err = c.CoreV1().Pods("kilns").UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func Compared(k *api.Kiln) bool {
	before := *k.Status.DeepCopy() // snapshot-copy
	heat(k)
	return equality.Semantic.DeepEqual(before, k.Status)
}

func ComparedAfterANewList(k *api.Kiln) bool {
	before := *k.Status.DeepCopy()
	k.Status.Conditions = nil
	return equality.Semantic.DeepEqual(before, k.Status)
}

func Patched(ctx context.Context, c client.Client, k *api.Kiln) error {
	base := client.MergeFrom(k.DeepCopy()) // snapshot-copy
	heat(k)
	return c.Status().Patch(ctx, k, base) // main-endpoint
}

func PatchedWithNoSet(ctx context.Context, c client.Client, k *api.Kiln) error {
	base := client.MergeFrom(k.DeepCopy())
	k.Status.Celsius++
	return c.Status().Patch(ctx, k, base)
}

func Stamped(k *api.Kiln, next metav1.Condition) {
	if old := meta.FindStatusCondition(k.Status.Conditions, next.Type); old != nil {
		if old.Status != next.Status { // stamp-always widen-test
			old.LastTransitionTime = metav1.Now()
		}
		old.Status, old.Message = next.Status, next.Message
	}
}

func StampedAfterTheMessage(k *api.Kiln, next metav1.Condition) {
	if old := meta.FindStatusCondition(k.Status.Conditions, next.Type); old != nil {
		old.Message = next.Message
		if old.Status != next.Status { // stamp-always
			old.LastTransitionTime = metav1.Now()
		}
		old.Status = next.Status
	}
}

func StampedAndOverwritten(k *api.Kiln, next metav1.Condition) {
	if old := meta.FindStatusCondition(k.Status.Conditions, next.Type); old != nil {
		if old.Status != next.Status {
			old.LastTransitionTime = metav1.Now()
		}
		old.Status, old.Message, old.LastTransitionTime = next.Status, next.Message, next.LastTransitionTime
	}
}

func StampedAfterTwoTests(k *api.Kiln, next metav1.Condition) {
	if old := meta.FindStatusCondition(k.Status.Conditions, next.Type); old != nil {
		if old.Status == next.Status {
			return
		}
		if old.Status != next.Status {
			old.LastTransitionTime = metav1.Now()
		}
		old.Status, old.Message = next.Status, next.Message
	}
}

func SavedOnce(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	heat(k)
	return c.Status().Update(ctx, // drop-write main-endpoint
		k)
}

func SavedTwice(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	heat(k)
	if err := c.Status().Update(ctx, k); err != nil { // main-endpoint
		return err
	}
	return c.Status().Update(ctx, k)
}
