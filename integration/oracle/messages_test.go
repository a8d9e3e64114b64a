package oracle

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/equal"
	"example.com/fixtures/condusage/long"
	"example.com/fixtures/reconcile/messages"
)

func TestVolatileMessage(t *testing.T) {
	hold(t, "volatile-message", "reconcile/messages/order.go", each(changesWhenSteady,
		messages.KeysJoined, messages.KeysSortedAndJoined, messages.KeysSortedTooLate, messages.KeysSortedThroughAnAlias,
		messages.KeysCounted, messages.MapPrinted, messages.KeysCollected, messages.KeysCollectedInOrder,
		messages.SetUnsorted, messages.SetSorted, messages.KeysWritten, messages.SameTextForEachKey,
		messages.OneKeyMatched, messages.FirstMatchOnly, messages.SoleKeyNamed, messages.KeysFilledInTurn,
		messages.KeysFilledByRank, messages.KeysOfAnotherPackage, messages.KeysSortedByAnotherPackage, messages.KeysAddedToAReport,
		messages.KeysAddedToASortedReport, messages.KeysOnlyInAnError, messages.KeysInAnOverwrittenMessage, messages.KeysSetOnce,
		messages.KeysSetUnlessAnotherTypeHolds, messages.KeysInAScope, messages.CountInAScope, messages.KeysInADeferredError,
		messages.ItemsAggregated, messages.ItemsSortedAndAggregated))
	hold(t, "volatile-message", "reconcile/messages/moments.go", each(changesWhenSteady,
		messages.TimeOfThePass, messages.TimeOfCreation, messages.AgeOfTheKiln, messages.AgeInDays,
		messages.AgeOnlyTested, messages.TimeAsADefault, messages.TimeOfATransition, messages.TimeOfAPhase,
		messages.TimeGivenToASetter, messages.TimeGivenToASetterOfTransitions, messages.NewIDOfThePass, messages.NewIDAsADefault,
		messages.TimeOfAFailure, messages.TimeOfAnEvent))
}

func TestLongMessage(t *testing.T) {
	hold(t, "long-message", "condusage/long/long.go", each(isRefusedAsTooLong,
		long.Joined, long.JoinedAndCut, long.JoinedAndTrimmed, long.JoinedWithPrecision,
		long.Printed, long.FirstFewJoined, long.FixedPartsJoined, long.Written,
		long.WrittenUpToALimit, long.ErrorsJoined, long.ErrorsJoinedForASetterThatCuts, long.Reported,
		long.ReportedAndCutInPlace, long.CommandOutput, long.CommandOutputCut, long.ResponseBody,
		long.ResponseBodyLimited, long.WrittenByAHelper, long.WrittenByAHelperThatCuts))
}

func TestNeverEqual(t *testing.T) {
	hold(t, "never-equal", "condusage/equal/equal.go", each(writesWhenSteady,
		equal.ValueAndPointer, equal.TwoPointers, equal.AddressAndValue, equal.TwoValues,
		equal.PointerAndDereference, equal.ListAndStatus, equal.TwoLists, equal.BehindAnInterface,
		equal.BehindATypeParameter))
}

func heldKiln(holds int) *api.Kiln {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{}}}
	for i := range holds {
		k.Annotations[fmt.Sprint("hold-", i)] = strconv.Itoa(i)
	}
	return k
}

// changesWhenSteady lists through a real informer cache, as a manager's client does.
func changesWhenSteady(w *world, run pass) bool {
	// Go starts a walk through eight entries at any of them, so all the passes agree by chance once in 8^passes.
	const entries, passes = 8, 12
	w.create(heldKiln(entries))
	for i := range entries {
		w.must(w.client.Create(w.ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.key.Namespace, Name: fmt.Sprint("recipe-", i)}}))
	}
	informers, err := cache.New(server, cache.Options{Scheme: w.client.Scheme(), DefaultNamespaces: map[string]cache.Config{w.key.Namespace: {}}})
	w.must(err)
	stopped := make(chan error, 1)
	go func() { stopped <- informers.Start(w.ctx) }()
	w.Cleanup(func() { w.must(<-stopped) })
	if !informers.WaitForCacheSync(w.ctx) {
		w.Fatal("the cache did not start")
	}
	cached := interceptor.NewClient(w.client, interceptor.Funcs{
		List: func(ctx context.Context, _ client.WithWatch, list client.ObjectList, options ...client.ListOption) error {
			return informers.List(ctx, list, options...)
		},
	})
	return w.changingPasses(cached, run, passes) > 0
}

func isRefusedAsTooLong(w *world, run pass) bool {
	probe := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(reply, strings.Repeat("hot ", 10000)) // A fixture may hang up early.
	}))
	defer probe.Close()
	k := heldKiln(5000)
	k.Annotations["probe"] = probe.URL
	w.create(k)

	err := run(w.ctx, w.client, w.key)
	refused := apierrors.IsInvalid(err) && apierrors.HasStatusCause(err, metav1.CauseTypeTooLong)
	if !refused {
		w.must(err)
	}
	if stored := meta.FindStatusCondition(w.kiln().Status.Conditions, fired) != nil; stored == refused {
		w.Fatalf("refused: %t, stored: %t", refused, stored)
	}
	return refused
}

// writesWhenSteady also shows that the needless write changes nothing, and so wakes nobody.
func writesWhenSteady(w *world, run pass) bool {
	w.create(&api.Kiln{})
	writes := 0
	counting := interceptor.NewClient(w.client, interceptor.Funcs{
		SubResourceUpdate: func(ctx context.Context, c client.Client, name string, object client.Object, options ...client.SubResourceUpdateOption) error {
			writes++
			return c.SubResource(name).Update(ctx, object, options...)
		},
	})
	const passes = 3
	if w.changingPasses(counting, run, passes) > 0 {
		w.Fatal("a steady pass changed the kiln")
	}
	if writes != 1 && writes != 1+passes {
		w.Fatalf("%d writes in %d passes", writes, 1+passes)
	}
	return writes > 1
}
