package passes

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/reconcile/patch"
)

// The oracle's kiln is cold: its Spec.Celsius is 0.

func OneOfFiveTypesSetAfterSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	inspect(k)
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot") // want `\[unsaved-return\]`
	return nil
}

func AllFiveTypesSetBeforeSave(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	inspect(k)
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

func OnlyLogged(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold") // want `\[unsaved-return\]`
		slog.Info("too cold", "kiln", k, "key", client.ObjectKeyFromObject(k))
		return nil
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

// A sink may do anything with an object.
type sink func(context.Context, client.Client, client.Object) error

var sinks = map[string]sink{"": func(ctx context.Context, c client.Client, object client.Object) error {
	return c.Status().Update(ctx, object)
}}

func HandedToAnUnknownFunction(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold")
		return sinks[k.Labels["sink"]](ctx, c, k)
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return c.Status().Update(ctx, k)
}

func announce(ctx context.Context, c client.Client, k *api.Kiln) error {
	s := &corev1.Service{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(k), s); err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Announced", Status: metav1.ConditionTrue, Reason: "Cold"})
	return c.Status().Update(ctx, s)
}

func HelperSavesAnotherKind(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionFalse, "TooCold") // want `\[unsaved-return\]`
	return announce(ctx, c, k)
}

func announceAndSave(ctx context.Context, c client.Client, k *api.Kiln) error {
	return errors.Join(announce(ctx, c, k), c.Status().Update(ctx, k))
}

func HelperSavesBothKinds(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionFalse, "TooCold")
	return announceAndSave(ctx, c, k)
}

func DeferredMethodLogs(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	f := &firing{client: c, kiln: k}
	defer f.log()
	mark(k, "Fired", metav1.ConditionTrue, "Hot") // want `\[unsaved-return\]`
	return nil
}

func DeferredMethodSaves(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	f := &firing{client: c, kiln: k}
	defer f.close(ctx, &err)
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return nil
}

func ReturnAboveHelpersPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	helper, err := patch.NewHelper(k, c)
	if err != nil {
		return err
	}
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold") // want `\[unsaved-return\]`
		return nil
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, k)) }()
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return nil
}

func ReturnBelowHelpersPatch(ctx context.Context, c client.Client, key client.ObjectKey) (err error) {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	helper, err := patch.NewHelper(k, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, k)) }()
	if k.Spec.Celsius < 600 {
		mark(k, "Fired", metav1.ConditionFalse, "TooCold")
		return nil
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return nil
}

func SetAfterLastSerialPatch(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(k, c)
	inspect(k)
	if err := patcher.Patch(ctx, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot") // want `\[unsaved-return\]`
	return nil
}

func SetBetweenSerialPatches(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(k, c)
	inspect(k)
	if err := patcher.Patch(ctx, k); err != nil {
		return err
	}
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return patcher.Patch(ctx, k)
}

func AttemptReturnsEarly(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k := &api.Kiln{}
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		if k.Spec.Celsius < 600 {
			mark(k, "Fired", metav1.ConditionFalse, "TooCold") // want `\[unsaved-return\]`
			return nil
		}
		mark(k, "Fired", metav1.ConditionTrue, "Hot")
		return c.Status().Update(ctx, k)
	})
}

func AttemptAlwaysSaves(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		k := &api.Kiln{}
		if err := c.Get(ctx, key, k); err != nil {
			return err
		}
		if k.Spec.Celsius < 600 {
			mark(k, "Fired", metav1.ConditionFalse, "TooCold")
		} else {
			mark(k, "Fired", metav1.ConditionTrue, "Hot")
		}
		return c.Status().Update(ctx, k)
	})
}

func ClientsetSetAfterSave(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if s, err = services.UpdateStatus(ctx, s, metav1.UpdateOptions{}); err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"}) // want `\[unsaved-return\]`
	return nil
}

func ClientsetSetBeforeSave(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	services := cs.CoreV1().Services(key.Namespace)
	s, err := services.Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "Hot"})
	_, err = services.UpdateStatus(ctx, s, metav1.UpdateOptions{})
	return err
}

func markPod(pod *corev1.Pod) {
	if !slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == "Fired" }) {
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: "Fired", Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()})
	}
}

func ResizeSubResource(ctx context.Context, c client.Client, key client.ObjectKey) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, key, pod); err != nil {
		return err
	}
	markPod(pod) // want `\[unsaved-return\]`
	return c.SubResource("resize").Update(ctx, pod)
}

func StatusSubResource(ctx context.Context, c client.Client, key client.ObjectKey) error {
	pod := &corev1.Pod{}
	if err := c.Get(ctx, key, pod); err != nil {
		return err
	}
	markPod(pod)
	return c.SubResource("status").Update(ctx, pod)
}

func ClientsetResize(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	pod, err := cs.CoreV1().Pods(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	markPod(pod) // want `\[unsaved-return\]`
	_, err = cs.CoreV1().Pods(key.Namespace).UpdateResize(ctx, key.Name, pod, metav1.UpdateOptions{})
	return err
}

func ClientsetPodStatus(ctx context.Context, cs kubernetes.Interface, key client.ObjectKey) error {
	pod, err := cs.CoreV1().Pods(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	markPod(pod)
	_, err = cs.CoreV1().Pods(key.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func checkRecipe(ctx context.Context, c client.Client, k *api.Kiln) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(k), &corev1.ConfigMap{}); err != nil {
		mark(k, "Fired", metav1.ConditionFalse, "NoRecipe")
		return errors.Join(errors.New("no recipe"), err)
	}
	return nil
}

func JoinedErrorIsReturned(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if err := checkRecipe(ctx, c, k); err != nil { // want `\[unsaved-return\]`
		return err
	}
	return c.Status().Update(ctx, k)
}

func JoinedErrorIsSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if err := checkRecipe(ctx, c, k); err != nil {
		return errors.Join(err, c.Status().Update(ctx, k))
	}
	return nil
}

func saveOverLatest(ctx context.Context, c client.Client, k *api.Kiln) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &api.Kiln{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(k), latest); err != nil {
			return err
		}
		latest.Status = k.Status
		return c.Status().Update(ctx, latest)
	})
}

func SetAfterSaveOverLatest(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Sealed", metav1.ConditionTrue, "Shut")
	err := saveOverLatest(ctx, c, k)
	mark(k, "Fired", metav1.ConditionTrue, "Hot") // want `\[unsaved-return\]`
	return err
}

func SetBeforeSaveOverLatest(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	mark(k, "Sealed", metav1.ConditionTrue, "Shut")
	mark(k, "Fired", metav1.ConditionTrue, "Hot")
	return saveOverLatest(ctx, c, k)
}
