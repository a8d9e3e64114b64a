package oracle

import (
	"context"
	"errors"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"example.com/fixtures/api"
	endpoints "example.com/fixtures/condusage/saves"
	"example.com/fixtures/reconcile/saves"
	"example.com/fixtures/reconcile/unlocked"
)

// fired is the type that every fixture sets.
const fired = "Fired"

func TestLostBeforeSave(t *testing.T) {
	hold(t, "lost-before-save", "reconcile/saves/lost.go",
		each(kilnLacksCondition,
			saves.FinalizerAfterSet, saves.FinalizerBeforeSet, saves.RefetchAfterSet, saves.RefetchBeforeSet,
			saves.LabelPatchedInPlace, saves.LabelPatchedOnACopy, saves.UpdateAboveDeferredSave, saves.StatusPutBackForDeferredSave),
		each(newKilnLacksCondition, saves.CreateThenSave, saves.CreateSetThenSave))
}

func TestUnsavedReturn(t *testing.T) {
	failingPass := func(w *world, run pass) bool {
		w.create(&api.Kiln{})
		if err := run(w.ctx, w.client, w.key); !errors.Is(err, saves.ErrNoRecipe) {
			w.Fatalf("the pass did not take its path of failure: %v", err)
		}
		return meta.FindStatusCondition(w.kiln().Status.Conditions, fired) == nil
	}
	hold(t, "unsaved-return", "reconcile/saves/unsaved.go",
		each(kilnLacksCondition,
			saves.ReturnSkipsSave, saves.EachReturnSaves, saves.ReturnAboveDefer, saves.ReturnBelowDefer,
			saves.SetAfterLastSave, saves.SetBeforeLastSave),
		each(failingPass, saves.ErrorReturnedUnsaved, saves.ErrorSavedByCaller))
}

func TestStatusFlap(t *testing.T) {
	hold(t, "status-flap", "reconcile/saves/flap.go",
		each(flaps,
			saves.UnknownOnEveryPass, saves.UnknownOnFirstPass, saves.FalseSavedAboveDefer, saves.FalseSavedOnlyWhileAbsent,
			saves.ProgressOnEveryPass, saves.ProgressUntilTrue, saves.ProgressWhateverTheGeneration, saves.ProgressOnNewGeneration))
}

func TestUnlockedPatch(t *testing.T) {
	hold(t, "unlocked-patch", "reconcile/unlocked/unlocked.go",
		each(replacesRivalsCondition,
			unlocked.MergePatch, unlocked.LockedMergePatch, unlocked.DeferredPatch, unlocked.DeferredPatchOfAnotherField,
			unlocked.RetriedPatch, unlocked.RetriedLockedPatch))
}

func TestStatusNotSaved(t *testing.T) {
	hold(t, "status-not-saved", "condusage/saves/saves.go",
		each(newKilnLacksCondition, endpoints.CreateWithCondition),
		each(kilnLacksCondition,
			endpoints.SetInCreateOrUpdate, endpoints.SetAfterCreateOrUpdate, endpoints.SetInCreateOrPatch,
			endpoints.RetriedUpdate, endpoints.RetriedStatusUpdate, endpoints.DeferredPatch, endpoints.DeferredSubResourcePatch),
		each(newNodeLacksCondition, endpoints.CreateNode),
		each(func(w *world, run pass) bool {
			w.create(&corev1.Node{})
			return newNodeLacksCondition(w, run)
		}, endpoints.UpdateNode, endpoints.UpdateNodeStatus),
		each(byClientset(serviceLacksCondition), endpoints.ClientsetUpdate, endpoints.ClientsetUpdateThenStatus))
}

func flaps(w *world, run pass) bool {
	w.create(&api.Kiln{})
	const passes = 3
	changed := w.changingPasses(w.client, run, passes)
	if changed != 0 && changed != passes {
		w.Fatalf("%d of %d steady passes changed the kiln", changed, passes)
	}
	return changed > 0
}

func kilnLacksCondition(w *world, run pass) bool {
	w.create(&api.Kiln{})
	return newKilnLacksCondition(w, run)
}

func newKilnLacksCondition(w *world, run pass) bool {
	w.must(run(w.ctx, w.client, w.key))
	return meta.FindStatusCondition(w.kiln().Status.Conditions, fired) == nil
}

func newNodeLacksCondition(w *world, run pass) bool {
	w.must(run(w.ctx, w.client, w.key))
	node := &corev1.Node{}
	w.must(w.client.Get(w.ctx, client.ObjectKey{Name: w.key.Name}, node))
	return !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == fired })
}

// changingPasses settles the kiln with one pass, and counts how many of the next ones change it.
// The resource version moves exactly when a watcher gets an event.
func (w *world) changingPasses(c client.Client, run pass, passes int) (changed int) {
	w.must(run(w.ctx, c, w.key))
	settled := w.kiln()
	if meta.FindStatusCondition(settled.Status.Conditions, fired) == nil {
		w.Fatal("the first pass stored no condition")
	}
	version := settled.ResourceVersion
	for range passes {
		w.must(run(w.ctx, c, w.key))
		if now := w.kiln().ResourceVersion; now != version {
			version = now
			changed++
		}
	}
	return changed
}

// replacesRivalsCondition lets another writer store a condition between a pass's fetch and its first patch.
func replacesRivalsCondition(w *world, run pass) bool {
	w.create(&api.Kiln{})
	raced := false
	racing := interceptor.NewClient(w.client, interceptor.Funcs{
		SubResourcePatch: func(ctx context.Context, c client.Client, name string, object client.Object, patch client.Patch, options ...client.SubResourcePatchOption) error {
			if !raced {
				raced = true
				k := w.kiln()
				meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Vented", Status: metav1.ConditionTrue, Reason: "Open"})
				w.must(c.Status().Update(ctx, k))
			}
			return c.SubResource(name).Patch(ctx, object, patch, options...)
		},
	})
	if err := run(w.ctx, racing, w.key); !apierrors.IsConflict(err) {
		w.must(err)
	}
	if !raced {
		w.Fatal("the pass sent no patch")
	}
	return meta.FindStatusCondition(w.kiln().Status.Conditions, "Vented") == nil
}
