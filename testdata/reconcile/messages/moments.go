package messages

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/notes"
)

func TimeOfThePass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, fmt.Sprintf("checked at %s", time.Now())) // want `current time.*\[volatile-message\]`
	return c.Status().Update(ctx, k)
}

func TimeOfCreation(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, fmt.Sprintf("made at %s", k.CreationTimestamp))
	return c.Status().Update(ctx, k)
}

func AgeOfTheKiln(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	age := time.Since(k.CreationTimestamp.Time)
	notes.MarkFailed(k, "cold for %s", age) // want `duration up to the current time.*\[volatile-message\]`
	return c.Status().Update(ctx, k)
}

func AgeInDays(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	age := time.Since(k.CreationTimestamp.Time)
	notes.MarkFailed(k, "cold for %s", age.Truncate(24*time.Hour))
	return c.Status().Update(ctx, k)
}

func AgeOnlyTested(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	text := "cold"
	if time.Since(k.CreationTimestamp.Time) > 24*time.Hour {
		text = "cold for a day"
	}
	fail(k, text)
	return c.Status().Update(ctx, k)
}

func TimeAsADefault(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	since := metav1.Now()
	if !k.CreationTimestamp.IsZero() {
		since = k.CreationTimestamp
	}
	fail(k, "cold since "+since.String())
	return c.Status().Update(ctx, k)
}

func markCold(k *api.Kiln) { fail(k, "cold since "+time.Now().String()) }

func TimeOfATransition(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if !meta.IsStatusConditionFalse(k.Status.Conditions, "Fired") {
		markCold(k)
	}
	return c.Status().Update(ctx, k)
}

func TimeOfAPhase(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Status.Celsius == 20 {
		return nil
	}
	k.Status.Celsius = 20
	fail(k, "cold since "+time.Now().String())
	return c.Status().Update(ctx, k)
}

func TimeGivenToASetter(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	notes.SetShortened(k, notes.Failure(time.Now().Format(time.RFC3339Nano))) // want `current time.*\[volatile-message\]`
	return c.Status().Update(ctx, k)
}

func TimeGivenToASetterOfTransitions(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	notes.SetOnTransition(k, notes.Failure(time.Now().Format(time.RFC3339Nano)))
	return c.Status().Update(ctx, k)
}

func NewIDOfThePass(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	report := func(id string) { fail(k, "see request "+id) } // want `random value.*\[volatile-message\]`
	report(string(uuid.NewUUID()))
	return c.Status().Update(ctx, k)
}

func NewIDAsADefault(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	id := string(k.UID)
	if id == "" {
		id = "new-" + string(uuid.NewUUID())
	}
	fail(k, "see request "+id)
	return c.Status().Update(ctx, k)
}

func TimeOfAFailure(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if err := c.Get(ctx, key, &corev1.Secret{}); err != nil {
		notes.MarkFailed(k, "%v at %s", err, time.Now()) // want `current time.*\[volatile-message\]`
	}
	return c.Status().Update(ctx, k)
}

func TimeOfAnEvent(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	if k.Spec.Celsius == 0 {
		k.Spec.Celsius = 20
		if err := c.Update(ctx, k); err != nil {
			return err
		}
		notes.MarkFailed(k, "reset at %s", time.Now())
	}
	return c.Status().Update(ctx, k)
}
