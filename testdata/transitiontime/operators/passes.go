package operators

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metaapply "k8s.io/client-go/applyconfigurations/meta/v1"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func SaveBetweenPhases(ctx context.Context, cl client.Client, kiln *api.Kiln, fire func() error) error {
	if kiln.Spec.Celsius == kiln.Status.Celsius {
		return nil
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
	if err := cl.Status().Update(ctx, kiln); err != nil {
		return err
	}
	if err := fire(); err != nil {
		return err
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return cl.Status().Update(ctx, kiln)
}

func checkFuel(kiln *api.Kiln, fuel func() error) error {
	if err := fuel(); err != nil {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
		return err
	}
	return nil
}

func StepsReturnOnError(kiln *api.Kiln, fuel func() error) error {
	if err := checkFuel(kiln, fuel); err != nil {
		return err
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return nil
}

func ErrorsCollected(kiln *api.Kiln, steps []func() error) {
	var errs []error
	for _, step := range steps {
		if err := step(); err != nil {
			meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
			errs = append(errs, err)
		}
	}
	if len(errs) == 0 {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
}

func FailuresCounted(kiln *api.Kiln, shelves []bool) {
	cold := 0
	for _, hot := range shelves {
		if !hot {
			meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
			cold++
		}
	}
	if cold == 0 {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
}

func ComplementaryTests(kiln *api.Kiln) {
	if kiln.Status.Celsius < kiln.Spec.Celsius {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Cold"})
	}
	if kiln.Status.Celsius >= kiln.Spec.Celsius {
		meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	}
}

func DefaultWhenAbsent(kiln *api.Kiln) {
	for _, kind := range []string{"Loaded", "Ready"} {
		if meta.FindStatusCondition(kiln.Status.Conditions, kind) == nil {
			meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: kind, Status: metav1.ConditionUnknown, Reason: "Pending"})
		}
	}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
}

func ApplySkeleton(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	skeleton := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Name: kiln.Name}}
	skeleton.Status.Conditions = slices.Clone(kiln.Status.Conditions)
	meta.SetStatusCondition(&skeleton.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return cl.Status().Patch(ctx, skeleton, client.Merge)
}

func EqualButForTimes(a, b *api.Kiln) bool {
	a, b = a.DeepCopy(), b.DeepCopy()
	for i := range a.Status.Conditions {
		a.Status.Conditions[i].LastTransitionTime = metav1.Time{}
	}
	for i := range b.Status.Conditions {
		b.Status.Conditions[i].LastTransitionTime = metav1.Time{}
	}
	return equality.Semantic.DeepEqual(a.Status, b.Status)
}

func StampAfterSetterSaysChanged(kiln *api.Kiln, c metav1.Condition) {
	if meta.SetStatusCondition(&kiln.Status.Conditions, c) {
		meta.FindStatusCondition(kiln.Status.Conditions, c.Type).LastTransitionTime = metav1.Now() // want `\[reset-on-message\]$`
	}
}

func ReuseFoundConditionWithoutTime(kiln *api.Kiln) {
	if old := meta.FindStatusCondition(kiln.Status.Conditions, "Ready"); old != nil {
		c := *old
		c.Status, c.Reason, c.LastTransitionTime = metav1.ConditionFalse, "Cold", metav1.Time{}
		meta.SetStatusCondition(&kiln.Status.Conditions, c)
	}
}

func StatusComparedAsBool(kiln *api.Kiln, ready bool) {
	old := meta.FindStatusCondition(kiln.Status.Conditions, "Ready")
	if old == nil || (old.Status == metav1.ConditionTrue) == ready {
		return
	}
	old.Status = metav1.ConditionFalse
	if ready {
		old.Status = metav1.ConditionTrue
	}
	old.LastTransitionTime = metav1.Now()
}

func StatusComparedFolded(kiln *api.Kiln, c metav1.Condition) {
	if old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type); old != nil && !strings.EqualFold(string(old.Status), string(c.Status)) {
		old.Status, old.LastTransitionTime = c.Status, metav1.Now()
	}
}

func ApplyPointerStatus(old, next *metaapply.ConditionApplyConfiguration, clk clock.PassiveClock) {
	if ptr.Equal(old.Type, next.Type) && ptr.Equal(old.Status, next.Status) {
		next.LastTransitionTime = old.LastTransitionTime
		return
	}
	next.WithLastTransitionTime(metav1.NewTime(clk.Now()))
}
