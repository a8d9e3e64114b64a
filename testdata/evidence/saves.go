package evidence

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func DraftIsDropped(k *api.Kiln) (*api.KilnStatus, error) {
	draft := k.Status.DeepCopy()
	if k.Spec.Celsius == 0 {
		meta.SetStatusCondition(&draft.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: "Off"}) // want unsaved-return
		return nil, nil
	}
	meta.SetStatusCondition(&draft.Conditions, metav1.Condition{Type: "Lit", Status: "True", Reason: "On"})
	return draft, nil
}

func DraftIsReturned(k *api.Kiln) (*api.KilnStatus, error) {
	draft := k.Status.DeepCopy()
	if k.Spec.Celsius == 0 {
		meta.SetStatusCondition(&draft.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: "Off"})
		return draft, nil
	}
	meta.SetStatusCondition(&draft.Conditions, metav1.Condition{Type: "Lit", Status: "True", Reason: "On"})
	return draft, nil
}

func DraftIsGivenUp(k *api.Kiln) (*api.KilnStatus, error) {
	draft := k.Status.DeepCopy()
	if k.Spec.Celsius == 0 {
		meta.SetStatusCondition(&draft.Conditions, metav1.Condition{Type: "Lit", Status: "False", Reason: "Off"})
		return nil, errors.New("no heat is asked for")
	}
	meta.SetStatusCondition(&draft.Conditions, metav1.Condition{Type: "Lit", Status: "True", Reason: "On"})
	return draft, nil
}

func SavesAnEarlierCopy(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	sent := k.DeepCopy()
	set(k, "Ready", "True") // want unsaved-return
	return c.Status().Update(ctx, sent)
}

func SavesALaterCopy(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	sent := k.DeepCopy()
	return c.Status().Update(ctx, sent)
}

func SavesAFreshObject(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True") // want unsaved-return
	latest, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	latest.Status.Celsius = k.Status.Celsius
	return c.Status().Update(ctx, latest)
}

func CarriesOverToAFreshObject(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	latest, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	latest.Status = k.Status
	return c.Status().Update(ctx, latest)
}

func StopsIfTheRefetchFails(ctx context.Context, c client.Client) {
	k, err := fetch(ctx, c)
	if err != nil {
		return
	}
	set(k, "Ready", "True")
	latest, err := fetch(ctx, c)
	if err != nil {
		return
	}
	latest.Status = k.Status
	_ = c.Status().Update(ctx, latest)
}

func StopsThoughTheRefetchSucceeds(ctx context.Context, c client.Client) {
	k, err := fetch(ctx, c)
	if err != nil {
		return
	}
	set(k, "Ready", "True") // want unsaved-return
	latest, err := fetch(ctx, c)
	if err != nil {
		return
	}
	if latest.Spec.Celsius == 0 {
		return
	}
	latest.Status = k.Status
	_ = c.Status().Update(ctx, latest)
}
