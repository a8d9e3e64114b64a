package aliases

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	typedcore "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/listers"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"example.com/fixtures/api"
	"example.com/fixtures/inplacecond/edits"
)

func Lister(pods corelisters.PodLister) error {
	pod, err := pods.Pods("studio").Get("wheel")
	if err != nil {
		return err
	}
	edits.RewordPod(&pod.Status) // want `cache are written.*DeepCopy.*\[cache-write\]$`
	return nil
}

func ListerRebound(pods corelisters.PodLister) error {
	pod, err := pods.Pods("studio").Get("wheel")
	if err != nil {
		return err
	}
	pod = pod.DeepCopy()
	edits.RewordPod(&pod.Status)
	return nil
}

func ListedShallowCopy(pods corelisters.PodLister) {
	all, _ := pods.List(labels.Everything())
	for _, pod := range all {
		status := pod.Status
		edits.RewordPod(&status) // want `\[cache-write\]$`
	}
}

func ListedShallowCopyNewHeader(pods corelisters.PodLister) (out []corev1.PodStatus) {
	all, _ := pods.List(labels.Everything())
	for _, pod := range all {
		status := pod.Status
		status.Conditions = nil
		out = append(out, status)
	}
	return out
}

func TypedClient(ctx context.Context, pods typedcore.PodInterface) error {
	pod, err := pods.Get(ctx, "wheel", metav1.GetOptions{})
	if err != nil {
		return err
	}
	edits.RewordPod(&pod.Status)
	_, err = pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func GenericLister(kilns listers.ResourceIndexer[*api.Kiln]) {
	if kiln, err := kilns.Get("east"); err == nil {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"}) // want `\[cache-write\]$`
	}
}

func fromIndexer(indexer cache.Indexer) *api.Kiln {
	obj, ok, err := indexer.GetByKey("east")
	if err != nil || !ok {
		return nil
	}
	return obj.(*api.Kiln)
}

func IndexerInRetry(ctx context.Context, cl client.Client, indexer cache.Indexer) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		kiln := fromIndexer(indexer)
		edits.MarkReady(kiln) // want `\[cache-write\]$`
		return cl.Status().Update(ctx, kiln)
	})
}

func IndexerCopiedInRetry(ctx context.Context, cl client.Client, indexer cache.Indexer) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		kiln := fromIndexer(indexer).DeepCopy()
		edits.MarkReady(kiln)
		return cl.Status().Update(ctx, kiln)
	})
}

func ControllerRuntimeList(ctx context.Context, cl client.Client) error {
	var pods corev1.PodList
	err := cl.List(ctx, &pods)
	for i := range pods.Items {
		edits.RewordPod(&pods.Items[i].Status)
	}
	return err
}

func Handlers() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			edits.MarkReady(obj.(*api.Kiln)) // want `\[cache-write\]$`
		},
		UpdateFunc: func(_, obj any) { edits.MarkReady(obj.(*api.Kiln).DeepCopy()) },
	}
}

type watcher struct{}

func (watcher) added(obj any) {
	if kiln, ok := obj.(*api.Kiln); ok {
		kiln.Status.Conditions = nil // want `\[cache-write\]$`
	}
}

func MethodHandler(w watcher) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{AddFunc: w.added}
}

func Predicates() predicate.Predicate {
	return predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool {
			kiln := e.ObjectNew.(*api.Kiln)
			kiln.Status.Conditions = nil // want `\[cache-write\]$`
			return reflect.DeepEqual(e.ObjectOld, kiln)
		},
		CreateFunc: func(e event.CreateEvent) bool {
			kiln := e.Object.DeepCopyObject().(*api.Kiln)
			kiln.Status.Conditions = nil
			return reflect.DeepEqual(e.Object, kiln)
		},
	}
}
