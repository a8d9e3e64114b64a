// Package carried holds values that reach a condition in an error, a builder or a conversion, each beside a valid twin.
// The oracle runs every exported function against an API server, and sees whether the write is refused.
package carried

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func publish(ctx context.Context, c client.Client, key client.ObjectKey, status metav1.ConditionStatus, reason string) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: status, Reason: reason})
	return c.Status().Update(ctx, k)
}

type misfire struct{ Reason string }

func (m *misfire) Error() string { return "misfire: " + m.Reason }

func lightWithASentence(name string) error {
	if name != "" {
		return &misfire{Reason: "no gas"} // want `\[invalid-value\]`
	}
	return nil
}

func lightWithAWord(name string) error {
	if name != "" {
		return &misfire{Reason: "NoGas"}
	}
	return nil
}

func SentenceByAssertion(ctx context.Context, c client.Client, key client.ObjectKey) error {
	if m, ok := lightWithASentence(key.Name).(*misfire); ok {
		return publish(ctx, c, key, metav1.ConditionFalse, m.Reason)
	}
	return nil
}

func WordByAssertion(ctx context.Context, c client.Client, key client.ObjectKey) error {
	if m, ok := lightWithAWord(key.Name).(*misfire); ok {
		return publish(ctx, c, key, metav1.ConditionFalse, m.Reason)
	}
	return nil
}

func ventWithASentence(name string) error {
	if name != "" {
		return &misfire{Reason: "damper stuck"} // want `\[invalid-value\]`
	}
	return nil
}

func SentenceByErrorsAs(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var m *misfire
	if errors.As(ventWithASentence(key.Name), &m) {
		return publish(ctx, c, key, metav1.ConditionFalse, m.Reason)
	}
	return nil
}

func WordByErrorsAs(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var m *misfire
	if errors.As(lightWithAWord(key.Name), &m) {
		return publish(ctx, c, key, metav1.ConditionFalse, m.Reason)
	}
	return nil
}

func BuiltWithADash(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var reason strings.Builder
	reason.WriteString("Cone")
	fmt.Fprintf(&reason, "-%d", len(key.Name)) // want `\[invalid-value\]`
	return publish(ctx, c, key, metav1.ConditionTrue, reason.String())
}

func BuiltWithAnUnderscore(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var reason strings.Builder
	reason.WriteString("Cone")
	fmt.Fprintf(&reason, "_%d", len(key.Name))
	return publish(ctx, c, key, metav1.ConditionTrue, reason.String())
}

func BuiltAfterAReset(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var reason strings.Builder
	reason.WriteString("not a word")
	reason.Reset()
	reason.WriteString("Hot")
	return publish(ctx, c, key, metav1.ConditionTrue, reason.String())
}

func BoolAsStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return publish(ctx, c, key, metav1.ConditionStatus(strconv.FormatBool(key.Name != "")), "Probed") // want `\[invalid-value\]`
}

func BoolAsReason(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return publish(ctx, c, key, metav1.ConditionTrue, strconv.FormatBool(key.Name != ""))
}

func SentenceBehindOtherTypes(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Sealed", Status: metav1.ConditionTrue, Reason: "Shut"})
	if meta.IsStatusConditionTrue(k.Status.Conditions, "Sealed") && !meta.IsStatusConditionTrue(k.Status.Conditions, "Vented") {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "very hot"}) // want `\[invalid-value\]`
	}
	return c.Status().Update(ctx, k)
}

func SentenceOnAKiln(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "too hot"}) // want `\[invalid-value\]`
	return c.Status().Update(ctx, k)
}

func SentenceOnAService(ctx context.Context, c client.Client, key client.ObjectKey) error {
	s := &corev1.Service{}
	if err := c.Get(ctx, key, s); err != nil {
		return err
	}
	meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionTrue, Reason: "too hot"})
	return c.Status().Update(ctx, s)
}

func coneWithASpace(k *api.Kiln) (metav1.ConditionStatus, string) {
	for _, kind := range []string{"Sealed", "Vented", "Loaded"} {
		if meta.IsStatusConditionFalse(k.Status.Conditions, kind) {
			return metav1.ConditionFalse, "Not" + kind
		}
	}
	return metav1.ConditionTrue, "Cone Down" // want `\[invalid-value\]`
}

func SentenceFromAJudge(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	status, reason := coneWithASpace(k)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: status, Reason: reason})
	return c.Status().Update(ctx, k)
}

func coneAsAWord(k *api.Kiln) (metav1.ConditionStatus, string) {
	for _, kind := range []string{"Sealed", "Vented", "Loaded"} {
		if meta.IsStatusConditionFalse(k.Status.Conditions, kind) {
			return metav1.ConditionFalse, "Not" + kind
		}
	}
	return metav1.ConditionTrue, "ConeDown"
}

func WordFromAJudge(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	status, reason := coneAsAWord(k)
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: status, Reason: reason})
	return c.Status().Update(ctx, k)
}
