package aliases

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/inplacecond/edits"
)

func StructCopy(kiln *api.Kiln) bool {
	before := kiln.Status // want `shares Conditions.*the comparison.*\[stale-snapshot\]$`
	edits.MarkReady(kiln)
	return edits.Changed(before, kiln.Status)
}

func DereferencedDeepCopy(kiln *api.Kiln) bool {
	before := *kiln.Status.DeepCopy()
	edits.MarkReady(kiln)
	return edits.Changed(before, kiln.Status)
}

func AllocatingSetter(kiln *api.Kiln) bool {
	before := kiln.Status
	kiln.Status.Conditions = edits.With(kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return edits.Changed(before, kiln.Status)
}

func ComparesAnotherField(kiln *api.Kiln) bool {
	before := kiln.Status
	edits.MarkReady(kiln)
	return before.Celsius != kiln.Status.Celsius
}

func Getter(obj api.Conditioned) string {
	before := obj.GetConditions() // want `\[stale-snapshot\]$`
	edits.MarkReady(obj)
	return cmp.Diff(before, obj.GetConditions())
}

func ClonedGetter(obj api.Conditioned) string {
	before := slices.Clone(obj.GetConditions())
	edits.MarkReady(obj)
	return cmp.Diff(before, obj.GetConditions())
}

func Reslice(kiln *api.Kiln) bool {
	before := kiln.Status.Conditions[:] // want `\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return slices.Equal(before, kiln.Status.Conditions)
}

func AppendToNil(kiln *api.Kiln) bool {
	before := append([]metav1.Condition(nil), kiln.Status.Conditions...)
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return slices.Equal(before, kiln.Status.Conditions)
}

func ClonedPointers(list []*metav1.Condition) bool {
	before := slices.Clone(list) // want `\[stale-snapshot\]$`
	for _, c := range list {
		c.Message = "cooling"
	}
	return reflect.DeepEqual(before, list)
}

func ShallowPatchBase(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	base := *kiln // want `shares.*the patch.*\[stale-snapshot\]$`
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return cl.Status().Patch(ctx, kiln, client.MergeFrom(&base))
}

func LatePatchBase(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	base := kiln.DeepCopy() // want `taken after.*the patch.*\[stale-snapshot\]$`
	return cl.Status().Patch(ctx, kiln, client.MergeFrom(base))
}

func TimelyPatchBase(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	patch := client.MergeFrom(kiln.DeepCopyObject().(client.Object))
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return cl.Status().Patch(ctx, kiln, patch)
}

func SecondPatchBase(ctx context.Context, cl client.Client, kiln *api.Kiln) error {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	if err := cl.Status().Update(ctx, kiln); err != nil {
		return err
	}
	base := kiln.DeepCopy()
	kiln.Finalizers = nil
	return cl.Patch(ctx, kiln, client.MergeFrom(base))
}

func DeferredShallow(ctx context.Context, cl client.Client, key client.ObjectKey) (err error) {
	kiln := &api.Kiln{}
	if err := cl.Get(ctx, key, kiln); err != nil {
		return client.IgnoreNotFound(err)
	}
	before := kiln.Status // want `\[stale-snapshot\]$`
	defer func() {
		if !reflect.DeepEqual(before, kiln.Status) {
			err = errors.Join(err, cl.Status().Update(ctx, kiln))
		}
	}()
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return nil
}

func DeferredDeep(ctx context.Context, cl client.Client, key client.ObjectKey) (err error) {
	kiln := &api.Kiln{}
	if err := cl.Get(ctx, key, kiln); err != nil {
		return client.IgnoreNotFound(err)
	}
	before := kiln.DeepCopy().Status
	defer func() {
		if !reflect.DeepEqual(before, kiln.Status) {
			err = errors.Join(err, cl.Status().Update(ctx, kiln))
		}
	}()
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return nil
}

func PointerReadAfterSet(kiln *api.Kiln, c metav1.Condition) bool {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
	return old == nil || old.Status != c.Status // want `the old Status is read.*\[stale-pointer\]$`
}

func PointerReadBeforeSet(kiln *api.Kiln, c metav1.Condition) bool {
	old := meta.FindStatusCondition(kiln.Status.Conditions, c.Type)
	flipped := old == nil || old.Status != c.Status
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
	return flipped
}

func CopyReadAfterSet(kiln *api.Kiln, c metav1.Condition) bool {
	old := edits.CopyOf(kiln, c.Type)
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
	return old == nil || old.Status != c.Status
}

func PointerToAnotherType(kiln *api.Kiln) bool {
	old := meta.FindStatusCondition(kiln.Status.Conditions, "Stalled")
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return old != nil && old.Status != metav1.ConditionTrue
}

func EmptyStatusFilledWithACopy(ctx context.Context, c client.Client, kiln *api.Kiln) error {
	next := api.KilnStatus{Conditions: []metav1.Condition{}}
	next.Conditions = append(next.Conditions, kiln.Status.Conditions...)
	if reflect.DeepEqual(kiln.Status, next) {
		return nil
	}
	kiln.Status = next
	return c.Status().Update(ctx, kiln)
}
