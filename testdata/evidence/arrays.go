package evidence

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func CopyMayBeDetached(pods corelisters.PodLister, hook func(*corev1.Pod)) { // undecided cache-write: hook (line
	cached, _ := pods.Pods("studio").Get("wheel")
	own := *cached
	hook(&own)
	for i := range own.Status.Conditions {
		own.Status.Conditions[i].Reason = "Turned"
	}
}

func CopyMayBeDetachedBeforeItIsRead(pods corelisters.PodLister, hook func(*corev1.Pod), read func([]corev1.PodCondition)) { // undecided cache-write: hook (line
	cached, _ := pods.Pods("studio").Get("wheel")
	own := *cached
	hook(&own)
	read(own.Status.Conditions)
	for i := range own.Status.Conditions {
		own.Status.Conditions[i].Reason = "Turned"
	}
}

func CopyIsOnlyRead(pods corelisters.PodLister, read func([]corev1.PodCondition)) {
	cached, _ := pods.Pods("studio").Get("wheel")
	own := *cached
	read(own.Status.Conditions)
	for i := range own.Status.Conditions {
		own.Status.Conditions[i].Reason = "Turned" // want cache-write
	}
}

func CopyIsShallow(pods corelisters.PodLister) {
	cached, _ := pods.Pods("studio").Get("wheel")
	own := *cached
	for i := range own.Status.Conditions {
		own.Status.Conditions[i].Reason = "Turned" // want cache-write
	}
}

func BaselineMayBeDetached(ctx context.Context, c client.Client, k *api.Kiln, hook func(*api.Kiln)) error { // undecided stale-snapshot: hook (line
	before := k.Status
	hook(k)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Vented", Status: "True", Reason: "Opened"})
	if reflect.DeepEqual(before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

func BaselineFollowsTheHook(ctx context.Context, c client.Client, k *api.Kiln, hook func(*api.Kiln)) error { // undecided unsaved-return: hook (line
	hook(k)
	before := k.Status // want stale-snapshot
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Vented", Status: "True", Reason: "Opened"})
	if reflect.DeepEqual(before, k.Status) {
		return nil
	}
	return c.Status().Update(ctx, k)
}

// Each function that rebuilds a list needs its own edit, though they share their stamps.
func RebuildForFiring(k *api.Kiln) {
	k.Status.Conditions = []metav1.Condition{stampedWarm(), stampedDry()} // want reset-always
}

func RebuildForCooling(k *api.Kiln) {
	k.Status.Conditions = []metav1.Condition{stampedWarm(), stampedDry()} // want reset-always
}

func stampedWarm() metav1.Condition {
	return metav1.Condition{Type: "Warm", Status: "True", Reason: "Lit", LastTransitionTime: metav1.Now()}
}

func stampedDry() metav1.Condition {
	return metav1.Condition{Type: "Dry", Status: "True", Reason: "Lit", LastTransitionTime: metav1.Now()}
}
