package operators

import (
	"context"
	"sort"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"example.com/fixtures/api"
	"example.com/fixtures/inplacecond/edits"
)

type Controller struct {
	pods   corelisters.PodLister
	writer typedcore.PodInterface
	client client.Client
}

func (c *Controller) Sync(ctx context.Context, name string) error {
	pod, err := c.pods.Pods("studio").Get(name)
	if err != nil {
		return err
	}
	return c.save(ctx, pod) // want `\[cache-write\]$`
}

func (c *Controller) save(ctx context.Context, pod *corev1.Pod) error {
	edits.RewordPod(&pod.Status)
	_, err := c.writer.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func (c *Controller) SyncStatusCopy(ctx context.Context, name string) error {
	cached, err := c.pods.Pods("studio").Get(name)
	if err != nil {
		return err
	}
	pod := *cached
	pod.Status = *cached.Status.DeepCopy()
	return c.save(ctx, &pod)
}

func (c *Controller) SyncCopyOnDemand(ctx context.Context, name string, dirty bool) error {
	pod, err := c.pods.Pods("studio").Get(name)
	if err != nil {
		return err
	}
	if dirty {
		pod = pod.DeepCopy()
	}
	if dirty {
		return c.save(ctx, pod)
	}
	return nil
}

func (c *Controller) SyncCachedStatusIntoCopy(ctx context.Context, name string) error {
	cached, err := c.pods.Pods("studio").Get(name)
	if err != nil {
		return err
	}
	pod := cached.DeepCopy()
	pod.Status = cached.Status
	return c.save(ctx, pod) // want `\[cache-write\]$`
}

func (c *Controller) SyncDeepCopyInto(ctx context.Context, name string) error {
	cached, err := c.pods.Pods("studio").Get(name)
	if err != nil {
		return err
	}
	var pod corev1.Pod
	cached.DeepCopyInto(&pod)
	return c.save(ctx, &pod)
}

func (c *Controller) SyncAfterUpdate(ctx context.Context, name string) error {
	pod, err := c.pods.Pods("studio").Get(name)
	if err != nil {
		return err
	}
	if pod, err = c.writer.Update(ctx, pod, metav1.UpdateOptions{}); err != nil {
		return err
	}
	return c.save(ctx, pod)
}

func (c *Controller) SyncCopiedList(ctx context.Context) {
	pods, _ := c.pods.List(labels.Everything())
	for i := range pods {
		pods[i] = pods[i].DeepCopy()
	}
	for _, pod := range pods {
		_ = c.save(ctx, pod)
	}
}

func (c *Controller) SortCached(name string) {
	if pod, err := c.pods.Pods("studio").Get(name); err == nil {
		sort.Slice(pod.Status.Conditions, func(i, j int) bool { return pod.Status.Conditions[i].Type < pod.Status.Conditions[j].Type }) // want `\[cache-write\]$`
	}
}

func (c *Controller) Refetch(ctx context.Context, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	latest := &api.Kiln{}
	if err := c.client.Get(ctx, client.ObjectKeyFromObject(kiln), latest); err != nil {
		return err
	}
	base := latest.DeepCopy()
	latest.Status = kiln.Status
	return c.client.Status().Patch(ctx, latest, client.MergeFrom(base))
}

func (c *Controller) EditCopyPatchFromOriginal(ctx context.Context, kiln *api.Kiln) error {
	next := kiln.DeepCopy()
	edits.MarkReady(next)
	return c.client.Status().Patch(ctx, next, client.MergeFromWithOptions(kiln, client.MergeFromWithOptimisticLock{}))
}

func (c *Controller) patchStatus(ctx context.Context, kiln *api.Kiln) error {
	base := kiln.DeepCopy()
	kiln.Status.Celsius = kiln.Spec.Celsius
	return c.client.Status().Patch(ctx, kiln, client.MergeFrom(base))
}

func (c *Controller) SetBeforeHelperTakesBase(ctx context.Context, kiln *api.Kiln) error {
	edits.MarkReady(kiln)
	return c.patchStatus(ctx, kiln) // want `\[stale-snapshot\]$`
}

func (c *Controller) PatchFinalizerThenUpdateStatus(ctx context.Context, kiln *api.Kiln) error {
	edits.MarkReady(kiln)
	status := kiln.Status.DeepCopy()
	base := kiln.DeepCopy()
	controllerutil.AddFinalizer(kiln, "pottery.example.com/cool")
	if err := c.client.Patch(ctx, kiln, client.MergeFrom(base)); err != nil {
		return err
	}
	kiln.Status = *status
	return c.client.Status().Update(ctx, kiln)
}
