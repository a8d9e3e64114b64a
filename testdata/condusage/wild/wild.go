// Package wild holds the kinds of code that are easiest to misjudge in real operators.
package wild

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func mark(k *api.Kiln, kind, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: "True", Reason: reason})
}

func ReasonForEachStage(k *api.Kiln, stage string) {
	reason := ""
	switch stage {
	case "bisque":
		reason = "Bisque"
	case "glaze":
		reason = "Glaze"
	}
	mark(k, "Firing", reason)
}

func ReasonOnlyForFailure(k *api.Kiln, err error) {
	reason := "" // want `an empty string.*\[invalid-value\]`
	if err != nil {
		reason = "Failed"
	}
	mark(k, "Firing", reason)
}

func parse(text string, into *metav1.Condition) error {
	if text == "" {
		return apierrors.NewBadRequest("no reason")
	}
	into.Reason = text
	return nil
}

func ReasonUnlessRefused(k *api.Kiln, text string) {
	c := metav1.Condition{Type: "Firing", Status: "True"}
	if parse(text, &c) == nil {
		meta.SetStatusCondition(&k.Status.Conditions, c)
	}
}

func ReasonEvenIfRefused(k *api.Kiln, text string) {
	c := metav1.Condition{Type: "Firing", Status: "True"} // want `\[invalid-value\]`
	_ = parse(text, &c)
	meta.SetStatusCondition(&k.Status.Conditions, c)
}

var required = []string{"Loaded", "Ready"}

func ReadAfterTable(k *api.Kiln) string {
	for _, kind := range required {
		mark(k, kind, "Pending")
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Ready").Reason
}

func ReadAfterOthers(k *api.Kiln) string {
	for _, kind := range []string{"Loaded", "Sealed"} {
		mark(k, kind, "Pending")
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Ready").Reason // want `\[unchecked-find\]`
}

func SaveEitherWay(ctx context.Context, c client.Client, k *api.Kiln, relabelled bool) error {
	mark(k, "Ready", "Hot")
	if relabelled {
		return c.Update(ctx, k)
	}
	return c.Status().Update(ctx, k)
}

func SaveOneWrongly(ctx context.Context, c client.Client, k *api.Kiln, cracked bool) error {
	if cracked {
		mark(k, "Cracked", "Shock")
		return c.Update(ctx, k) // want `\[status-not-saved\]`
	}
	mark(k, "Ready", "Hot")
	return c.Status().Update(ctx, k)
}
