package oracle

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"testing"
	"time"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/condusage/carried"
	endpoints "example.com/fixtures/condusage/saves"
	"example.com/fixtures/inplacecond/replies"
	"example.com/fixtures/reconcile/passes"
	"example.com/fixtures/transitiontime/whole"
)

func TestLostAmongOtherCode(t *testing.T) {
	hold(t, "lost-before-save", "reconcile/passes/lost.go",
		each(kilnLacksCondition,
			passes.OneOfFiveTypesSetBeforeUpdate, passes.AllFiveTypesSetAfterUpdate, passes.LoggedAndRefetched, passes.LoggedAndAnotherFetched,
			passes.UpdateAboveDeferredMethod, passes.UpdateOfACopyAboveDeferredMethod, passes.RefetchedOnEachAttempt, passes.CarriedIntoEachAttempt,
			passes.UpdateAboveHelpersPatch, passes.SpecLeftToHelpersPatch, passes.SetBeforeCreateOrUpdate, passes.SetAfterCreateOrUpdate,
			passes.RestoredUnlessFetchFails, passes.RestoredOnlyIfFetchFails),
		each(byClientset(serviceLacksCondition), passes.ClientsetReplyTaken, passes.ClientsetReplyTakenFirst))
}

func TestUnsavedAmongOtherCode(t *testing.T) {
	hold(t, "unsaved-return", "reconcile/passes/unsaved.go",
		each(kilnLacksCondition,
			passes.OneOfFiveTypesSetAfterSave, passes.AllFiveTypesSetBeforeSave, passes.OnlyLogged, passes.HandedToAnUnknownFunction,
			passes.DeferredMethodLogs, passes.DeferredMethodSaves, passes.ReturnAboveHelpersPatch, passes.ReturnBelowHelpersPatch,
			passes.SetAfterLastSerialPatch, passes.SetBetweenSerialPatches, passes.AttemptReturnsEarly, passes.AttemptAlwaysSaves,
			passes.SetAfterSaveOverLatest, passes.SetBeforeSaveOverLatest),
		each(func(w *world, run pass) bool {
			w.create(&api.Kiln{})
			if err := run(w.ctx, w.client, w.key); !apierrors.IsNotFound(err) {
				w.Fatalf("the pass must fail for want of a recipe: %v", err)
			}
			return meta.FindStatusCondition(w.kiln().Status.Conditions, fired) == nil
		}, passes.JoinedErrorIsReturned, passes.JoinedErrorIsSaved),
		each(func(w *world, run pass) bool {
			w.create(newService())
			return kilnLacksCondition(w, run)
		}, passes.HelperSavesAnotherKind, passes.HelperSavesBothKinds),
		each(byClientset(serviceLacksCondition), passes.ClientsetSetAfterSave, passes.ClientsetSetBeforeSave),
		each(podLacksCondition, passes.ResizeSubResource, passes.StatusSubResource),
		each(byClientset(podLacksCondition), passes.ClientsetResize, passes.ClientsetPodStatus))
}

func TestUnsavedInACallback(t *testing.T) {
	hold(t, "unsaved-return", "reconcile/passes/handed.go", each(kilnLacksCondition,
		passes.AdaptedReturnsEarly, passes.AdaptedAlwaysSaves, passes.FrameworkOnlyFetches, passes.FrameworkSavesAfterwards))
}

func TestFlapAmongOtherCode(t *testing.T) {
	hold(t, "status-flap", "reconcile/passes/flap.go",
		each(flaps, passes.OneOfFiveTypesFlaps, passes.EachSaveHasItsOwnTypes, passes.SerialPatchOnEveryPass, passes.SerialPatchUntilTrue))
}

func TestEndpoints(t *testing.T) {
	hold(t, "status-not-saved", "condusage/saves/endpoints.go",
		each(byClientset(newServiceLacksCondition), endpoints.ClientsetCreate, endpoints.ClientsetCreateThenStatus),
		each(byClientset(serviceLacksCondition), endpoints.ClientsetUpdateThenPatch, endpoints.ClientsetUpdateThenStatusPatch),
		each(byClientset(requestLacksCondition), endpoints.ApprovedByUpdate, endpoints.ApprovedByUpdateApproval),
		each(requestLacksCondition, endpoints.ApprovedBySubResource),
		each(kilnLacksCondition, endpoints.DeferredMethodUpdates, endpoints.DeferredMethodUpdatesStatus),
		each(newKilnLacksCondition, endpoints.CreatedByCreateOrPatch))
}

func TestCarriedValues(t *testing.T) {
	hold(t, "invalid-value", "condusage/carried/carried.go", each(isRefused,
		carried.SentenceByAssertion, carried.WordByAssertion, carried.SentenceByErrorsAs, carried.WordByErrorsAs,
		carried.BuiltWithADash, carried.BuiltWithAnUnderscore, carried.BuiltAfterAReset, carried.BoolAsStatus, carried.BoolAsReason,
		carried.SentenceBehindOtherTypes, carried.SentenceOnAKiln, carried.SentenceOnAService, carried.SentenceFromAJudge, carried.WordFromAJudge))
}

func TestResetsOfAWholePass(t *testing.T) {
	hold(t, "reset-always", "transitiontime/whole/whole.go", each(movesTheTime,
		whole.FlippedAcrossHelpers, whole.AnotherTypeBetweenHelpers, whole.FlippedUnlessTrue, whole.RemovedAndSetAcrossHelpers,
		whole.AnotherTypeRemoved, whole.FlippedAboveHelpersPatch, whole.SetOnceAboveHelpersPatch,
		whole.AppliedWithTheClock, whole.AppliedWithTheStoredTime, whole.SetOnTheReplyToAnApply, whole.SetOnTheEmptiedReply))
}

func TestRepliesReplaceTheArray(t *testing.T) {
	hold(t, "stale-snapshot", "inplacecond/replies/snapshots.go",
		each(keepsTheReason, replies.SnapshotAfterReply, replies.SnapshotBeforeReply, replies.HelperMadeAfterSet, replies.HelperMadeBeforeSet),
		each(byClientset(keepsTheReason), replies.SnapshotBeforeClientsetUpdate))
	hold(t, "lost-write", "inplacecond/replies/pointers.go",
		each(keepsTheReason, replies.PointerTakenBeforeReply, replies.PointerTakenAfterReply),
		each(byClientset(keepsTheReason), replies.PointerTakenBeforeClientsetUpdate))
}

// byClientset lets a test of a pass run one that uses a typed clientset.
func byClientset(harms func(*world, pass) bool) func(*world, clientsetPass) bool {
	return func(w *world, run clientsetPass) bool {
		return harms(w, func(ctx context.Context, _ client.Client, key client.ObjectKey) error {
			return run(ctx, w.clientset(), key)
		})
	}
}

func serviceLacksCondition(w *world, run pass) bool {
	w.create(newService())
	return newServiceLacksCondition(w, run)
}

func newServiceLacksCondition(w *world, run pass) bool {
	w.must(run(w.ctx, w.client, w.key))
	service := &corev1.Service{}
	w.must(w.client.Get(w.ctx, w.key, service))
	return meta.FindStatusCondition(service.Status.Conditions, fired) == nil
}

func podLacksCondition(w *world, run pass) bool {
	pod := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "wheel", Image: "wheel"}}}}
	w.create(pod)
	w.must(run(w.ctx, w.client, w.key))
	w.must(w.client.Get(w.ctx, w.key, pod))
	return !slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == fired })
}

func requestLacksCondition(w *world, run pass) bool {
	_, key, err := ed25519.GenerateKey(rand.Reader)
	w.must(err)
	der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{}, key)
	w.must(err)
	request := &certificatesv1.CertificateSigningRequest{Spec: certificatesv1.CertificateSigningRequestSpec{
		Request:    pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der}),
		SignerName: "pottery.example.com/kilns",
		Usages:     []certificatesv1.KeyUsage{certificatesv1.UsageClientAuth},
	}}
	w.create(request)
	w.must(run(w.ctx, w.client, w.key))
	w.must(w.client.Get(w.ctx, client.ObjectKey{Name: w.key.Name}, request))
	return len(request.Status.Conditions) == 0
}

func isRefused(w *world, run pass) bool {
	kiln, service := &api.Kiln{}, newService()
	w.create(kiln)
	w.create(service)
	err := run(w.ctx, w.client, w.key)
	if apierrors.IsInvalid(err) {
		return true
	}
	w.must(err)
	w.must(w.client.Get(w.ctx, w.key, service))
	if len(w.kiln().Status.Conditions)+len(service.Status.Conditions) == 0 {
		w.Fatal("the pass stored no condition")
	}
	return false
}

// longAgo is when the condition that afterPass stores became True.
var longAgo = metav1.NewTime(time.Unix(1e9, 0))

// afterPass gives the condition to a Kiln and a Service, and returns the two as they are stored after the pass.
func (w *world) afterPass(run pass) []metav1.Condition {
	hot := metav1.Condition{Type: fired, Status: metav1.ConditionTrue, Reason: "Hot", LastTransitionTime: longAgo}
	kiln, service := &api.Kiln{}, newService()
	w.create(kiln)
	w.create(service)
	kiln.Status.Conditions, service.Status.Conditions = []metav1.Condition{hot}, []metav1.Condition{hot}
	w.must(w.client.Status().Update(w.ctx, kiln))
	w.must(w.client.Status().Update(w.ctx, service))
	w.must(run(w.ctx, w.client, w.key))
	w.must(w.client.Get(w.ctx, w.key, service))
	var stored []metav1.Condition
	for _, list := range [][]metav1.Condition{w.kiln().Status.Conditions, service.Status.Conditions} {
		if !meta.IsStatusConditionTrue(list, fired) {
			w.Fatalf("the pass changed the Status: %v", list)
		}
		stored = append(stored, *meta.FindStatusCondition(list, fired))
	}
	return stored
}

func movesTheTime(w *world, run pass) bool {
	return slices.ContainsFunc(w.afterPass(run), func(c metav1.Condition) bool { return !c.LastTransitionTime.Equal(&longAgo) })
}

func keepsTheReason(w *world, run pass) bool {
	return !slices.ContainsFunc(w.afterPass(run), func(c metav1.Condition) bool { return c.Reason == "Soaking" })
}
