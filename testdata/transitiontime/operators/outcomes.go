package operators

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/api"
	"example.com/fixtures/transitiontime/stamps"
)

func verify(kiln *api.Kiln, check func() error) bool {
	if err := check(); err != nil {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
		return false
	}
	return true
}

func StepsReturnOnFalse(kiln *api.Kiln, check func() error) {
	if verify(kiln, check) {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
}

func pause(kiln *api.Kiln) *reconcile.Result {
	if kiln.Spec.Celsius == 0 {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
		return &reconcile.Result{}
	}
	return nil
}

func StepsReturnOnResultPointer(kiln *api.Kiln) reconcile.Result {
	if result := pause(kiln); result != nil {
		return *result
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return reconcile.Result{}
}

func wrapFailure(kiln *api.Kiln, check func() error) error {
	if err := check(); err != nil {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
		return fmt.Errorf("checking: %w", err)
	}
	return nil
}

func StepsReturnOnWrappedError(kiln *api.Kiln, check func() error) error {
	if err := wrapFailure(kiln, check); err != nil {
		return err
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return nil
}

var errCold = errors.New("cold")

func sentinel(kiln *api.Kiln) error {
	if kiln.Status.Celsius == 0 {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
		return errCold
	}
	return nil
}

func StepsReturnOnSentinel(kiln *api.Kiln) error {
	if err := sentinel(kiln); err != nil {
		return err
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return nil
}

func ReadyUnlessMarkedFalse(kiln *api.Kiln, check func() error) {
	failed := check() != nil
	if failed {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
	}
	defer func() {
		if !failed {
			meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
		}
	}()
}

func ResetOnNewGeneration(kiln *api.Kiln) {
	if c := meta.FindStatusCondition(kiln.Status.Conditions, "Ready"); c != nil && c.ObservedGeneration != kiln.Generation {
		c.ObservedGeneration = kiln.Generation
		c.LastTransitionTime = metav1.Now() // want `\[reset-on-message\]$`
	}
}

func OneTypePerShelf(kiln *api.Kiln, shelves map[string]bool) {
	for name, hot := range shelves {
		status := metav1.ConditionFalse
		if hot {
			status = metav1.ConditionTrue
		}
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: name + "Hot", Status: status, Reason: "Measured"})
	}
}

func RemoveOrSet(kiln *api.Kiln) {
	if kiln.Spec.Celsius == 0 {
		meta.RemoveStatusCondition(&kiln.Status.Conditions, "Ready")
	}
	if kiln.Spec.Celsius != 0 {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
}

func RemoveOrSetByLength(kiln *api.Kiln) {
	if len(kiln.Finalizers) == 0 {
		meta.RemoveStatusCondition(&kiln.Status.Conditions, "Ready")
	}
	if len(kiln.Finalizers) > 0 {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
}

func CreateFromTemplate(ctx context.Context, cl client.Client, template *api.Kiln) error {
	kiln := template.DeepCopy()
	kiln.Name, kiln.ResourceVersion = "west", ""
	kiln.Status.Conditions = []metav1.Condition{stamps.New("Ready", metav1.ConditionUnknown, "Pending")}
	return cl.Create(ctx, kiln)
}

func ConvertInto(in *corev1.PodCondition, out *metav1.Condition) {
	out.Type, out.Status = string(in.Type), metav1.ConditionStatus(in.Status)
	out.Reason, out.LastTransitionTime = in.Reason, in.LastTransitionTime
}

func MirrorStatusByType(from, to *api.Kiln) {
	if c := meta.FindStatusCondition(from.Status.Conditions, "Ready"); c != nil {
		stamps.Put(&to.Status.Conditions, *c)
	}
}

func FilledAfterAppend(kiln *api.Kiln) {
	if meta.FindStatusCondition(kiln.Status.Conditions, "Ready") == nil {
		kiln.Status.Conditions = append(kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
	for i := range kiln.Status.Conditions {
		if c := &kiln.Status.Conditions[i]; c.LastTransitionTime.IsZero() {
			c.LastTransitionTime = metav1.Now()
		}
	}
}

func AppendPlaceholderThenFill(kiln *api.Kiln, status metav1.ConditionStatus) {
	c := meta.FindStatusCondition(kiln.Status.Conditions, "Ready")
	if c == nil {
		kiln.Status.Conditions = append(kiln.Status.Conditions, metav1.Condition{Type: "Ready"})
		c = &kiln.Status.Conditions[len(kiln.Status.Conditions)-1]
	}
	if c.Status != status {
		c.Status, c.LastTransitionTime = status, metav1.Now()
	}
}

func DefaultStatus(kiln *api.Kiln) {
	for i := range kiln.Status.Conditions {
		if c := &kiln.Status.Conditions[i]; c.Status == "" {
			c.Status = metav1.ConditionUnknown
		}
	}
}

func ParsedTime(kiln *api.Kiln, c metav1.Condition, text string) {
	at, _ := time.Parse(time.RFC3339, text)
	c.LastTransitionTime = metav1.NewTime(at)
	stamps.Put(&kiln.Status.Conditions, c)
}
