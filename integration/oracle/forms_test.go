package oracle

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	endpoints "example.com/fixtures/condusage/forms"
	bases "example.com/fixtures/inplacecond/forms"
	"example.com/fixtures/reconcile/forms"
	"example.com/fixtures/reconcile/wrappers"
	resets "example.com/fixtures/transitiontime/forms"
)

func TestFlapInEachForm(t *testing.T) {
	hold(t, "status-flap", "reconcile/forms/flap.go",
		each(flaps,
			forms.MergePatchFlaps, forms.MergePatchSettles, forms.PrintedPatchFlaps, forms.PrintedPatchSettles, forms.JSONPatchFlaps, forms.JSONPatchSettles,
			forms.UnstructuredFlaps, forms.UnstructuredSettles, forms.RefetchedFlaps, forms.RefetchedSettles))
}

func TestWhatASaveCarries(t *testing.T) {
	hold(t, "unsaved-return", "reconcile/forms/unsaved.go",
		each(kilnLacksCondition,
			forms.SetAfterEncoding, forms.SetBeforeEncoding, forms.EncodedForALog, forms.SetBesideWhatIsSaved, forms.CopiedIntoWhatIsSaved,
			forms.SavedOrLogged, forms.DryRun, forms.EmptyPatchSkipped))
}

func TestEndpointOfEachForm(t *testing.T) {
	hold(t, "status-not-saved", "condusage/forms/endpoints.go",
		each(kilnLacksCondition, endpoints.UnstructuredUpdate, endpoints.UnstructuredStatusUpdate, endpoints.DiffPatch, endpoints.DiffStatusPatch),
		each(byClientset(serviceLacksCondition), endpoints.ClientsetPatch, endpoints.ClientsetStatusPatch, endpoints.ClientsetApply, endpoints.ClientsetApplyStatus))
}

func TestBaseOfAPatch(t *testing.T) {
	hold(t, "stale-snapshot", "inplacecond/forms/bases.go", each(byClientset(serviceLacksCondition), bases.BaseEncodedLate, bases.BaseEncodedFirst))
}

func TestResetInEachForm(t *testing.T) {
	ofKiln := func(w *world, run pass) bool {
		k := &api.Kiln{}
		return w.movesTime(run, k, &k.Status.Conditions)
	}
	ofService := func(w *world, run pass) bool {
		s := newService()
		return w.movesTime(run, s, &s.Status.Conditions)
	}
	hold(t, "reset-always", "transitiontime/forms/resets.go",
		each(ofKiln,
			resets.AppliedAnew, resets.AppliedFromStored, resets.AppliedWithStoredTime, resets.FlippedThenRefetched, resets.SetThenRefetched,
			resets.ReaddedThenConverted, resets.SetThenConverted),
		each(ofService, resets.ConfiguredWithNow, resets.ConfiguredWithStoredTime))
}

func TestSecondAttempt(t *testing.T) {
	lacksAfterConflict := func(w *world, run pass) bool {
		w.create(&api.Kiln{})
		w.must(run(w.ctx, &conflicting{Client: w.client, world: w}, w.key))
		return meta.FindStatusCondition(w.kiln().Status.Conditions, fired) == nil
	}
	hold(t, "lost-before-save", "reconcile/wrappers/retry.go",
		each(lacksAfterConflict, wrappers.SetBeforeRetry, wrappers.SetInEachAttempt, wrappers.StatusCarriedIntoEachAttempt))
}

// conflicting is a client whose first status write comes just after another writer's.
type conflicting struct {
	client.Client
	world *world
	raced bool
}

func (c *conflicting) Status() client.SubResourceWriter {
	if !c.raced {
		c.raced = true
		k := c.world.kiln()
		k.Spec.Celsius++
		c.world.must(c.Update(c.world.ctx, k))
	}
	return c.Client.Status()
}

// movesTime stores an object with a condition that has long been True, and tells whether a pass gives that another time.
func (w *world) movesTime(run pass, object client.Object, list *[]metav1.Condition) bool {
	since := metav1.Unix(1e9, 0)
	w.create(object)
	*list = []metav1.Condition{{Type: fired, Status: metav1.ConditionTrue, Reason: "Earlier", LastTransitionTime: since}}
	w.must(w.client.Status().Update(w.ctx, object))
	w.must(run(w.ctx, w.client, w.key))
	w.must(w.client.Get(w.ctx, w.key, object))
	stored := meta.FindStatusCondition(*list, fired)
	if stored == nil || stored.Reason == "Earlier" {
		w.Fatal("the pass stored no condition")
	}
	return !stored.LastTransitionTime.Equal(&since)
}
