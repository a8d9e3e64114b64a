package wild

import (
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/api"
)

func await(k *api.Kiln, patience time.Duration) reconcile.Result {
	if k.Spec.Celsius > 0 {
		mark(k, "Ready", "False")
		return reconcile.Result{RequeueAfter: patience}
	}
	return reconcile.Result{}
}

func StopOnRequeue(k *api.Kiln) {
	if result := await(k, time.Minute); result.RequeueAfter == 0 {
		mark(k, "Ready", "True")
	}
}

func StopOnAnyResult(k *api.Kiln) {
	if result := await(k, time.Hour); result.IsZero() {
		mark(k, "Ready", "True")
	}
}

func waitQuietly(k *api.Kiln) reconcile.Result {
	if k.Spec.Celsius > 0 {
		mark(k, "Ready", "False")
	}
	return reconcile.Result{}
}

func NeverStop(k *api.Kiln) {
	if result := waitQuietly(k); result.IsZero() {
		mark(k, "Ready", "True") // want `\[reset-always\]`
	}
}

func StopOnJoinedError(k *api.Kiln, first, second error) {
	if first != nil {
		mark(k, "Ready", "False")
	}
	if errors.Join(first, second) == nil {
		mark(k, "Ready", "True")
	}
}

func StopOnOtherError(k *api.Kiln, first, second error) {
	if first != nil {
		mark(k, "Ready", "False")
	}
	if errors.Join(second) == nil {
		mark(k, "Ready", "True") // want `\[reset-always\]`
	}
}

func FieldAndItsGetter(k *api.Kiln) {
	if k.DeletionTimestamp != nil {
		meta.RemoveStatusCondition(&k.Status.Conditions, "Ready")
	}
	if k.GetDeletionTimestamp() == nil {
		mark(k, "Ready", "True")
	}
}

func FieldAndAnotherGetter(k *api.Kiln) {
	if k.DeletionTimestamp != nil {
		meta.RemoveStatusCondition(&k.Status.Conditions, "Ready")
	}
	if k.GetDeletionGracePeriodSeconds() == nil {
		mark(k, "Ready", "True") // want `removed and then added.*\[reset-always\]`
	}
}

func ReplaceOnFlip(k *api.Kiln) {
	next := []metav1.Condition{hot()}
	if !slices.EqualFunc(k.Status.Conditions, next, func(a, b metav1.Condition) bool { return a.Type == b.Type && a.Status == b.Status }) {
		k.Status.Conditions = next
	}
}

func ReplaceOnNewReason(k *api.Kiln) {
	next := []metav1.Condition{hot()}
	if !slices.EqualFunc(k.Status.Conditions, next, func(a, b metav1.Condition) bool { return a.Type == b.Type && a.Reason == b.Reason }) {
		k.Status.Conditions = next // want `only Reason differs.*\[reset-on-message\]`
	}
}

func restartIfReasonWas(k *api.Kiln, reason string) {
	if c := meta.FindStatusCondition(k.Status.Conditions, "Ready"); c == nil || c.Reason == reason {
		mark(k, "Ready", "True")
	}
}

func RestartWhenNew(k *api.Kiln) {
	restartIfReasonWas(k, "")
	mark(k, "Ready", "False")
}

func RestartWhenChecked(k *api.Kiln) {
	restartIfReasonWas(k, "Checked")
	mark(k, "Ready", "False") // want `\[reset-always\]`
}
