package operators

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	legacy "example.com/legacyconditions"
)

func ValidAfterValid(kiln *api.Kiln) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Loaded", Status: "True", Reason: "Loaded"})
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
}

func FoundThenOthersSet(kiln *api.Kiln) string {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Loaded", Status: "True", Reason: "Loaded"})
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Sealed", Status: "True", Reason: "Sealed"})
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func ProvedOnCopy(kiln *api.Kiln) string {
	if !meta.IsStatusConditionTrue(kiln.Status.Conditions, "Ready") {
		return ""
	}
	return meta.FindStatusCondition(kiln.DeepCopy().Status.Conditions, "Ready").Reason
}

func ProvedByContains(kiln *api.Kiln) string {
	if !slices.ContainsFunc(kiln.Status.Conditions, func(c metav1.Condition) bool { return c.Type == "Ready" }) {
		return ""
	}
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func SetThenSavedThenFound(ctx context.Context, cl client.Client, kiln *api.Kiln) (string, error) {
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	if err := cl.Status().Update(ctx, kiln); err != nil {
		return "", err
	}
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason, nil
}

func SetInClosure(kiln *api.Kiln) string {
	set := func(c metav1.Condition) { meta.SetStatusCondition(&kiln.Status.Conditions, c) }
	set(metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Fired"})
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func SetByLibrary(kiln *api.Kiln) string {
	legacy.MarkTrue(kiln, "Ready", "Fired")
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func reasonOfReady(kiln *api.Kiln) string {
	return meta.FindStatusCondition(kiln.Status.Conditions, "Ready").Reason
}

func ProvedInCaller(kiln *api.Kiln) string {
	if meta.IsStatusConditionTrue(kiln.Status.Conditions, "Ready") {
		return reasonOfReady(kiln)
	}
	return ""
}

func ReasonOverwritten(kiln *api.Kiln, err error) {
	c := metav1.Condition{Type: "Ready", Status: "False", Reason: err.Error()}
	c.Message, c.Reason = c.Reason, "Failed"
	meta.SetStatusCondition(&kiln.Status.Conditions, c)
}
