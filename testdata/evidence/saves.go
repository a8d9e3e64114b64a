package evidence

import (
	"context"
	"encoding/json"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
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

func SuccessSharesAReturnWithFailure(ctx context.Context, c client.Client, fire func() (bool, error)) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True") // want unsaved-return
	if done, err := fire(); err != nil || done {
		return err
	}
	return c.Status().Update(ctx, k)
}

func FailureHasItsOwnReturn(ctx context.Context, c client.Client, fire func() (bool, error)) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Ready", "True")
	if _, err := fire(); err != nil {
		return err
	}
	return c.Status().Update(ctx, k)
}

func DeletionSharesAReturnWithFailure(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil || k.DeletionTimestamp != nil {
		return err
	}
	set(k, "Ready", "Unknown") // want status-flap
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	set(k, "Ready", "True")
	return c.Status().Update(ctx, k)
}

func FirstSaveIsBehindAnotherType(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil || k.DeletionTimestamp != nil {
		return err
	}
	if meta.FindStatusCondition(k.Status.Conditions, "Loaded") == nil {
		set(k, "Ready", "Unknown")
		if err := c.Status().Update(ctx, k); err != nil {
			return err
		}
	}
	set(k, "Ready", "True")
	return c.Status().Update(ctx, k)
}

func DefersTheMainWrite(ctx context.Context, c client.Client) {
	k, err := fetch(ctx, c)
	if err != nil {
		return
	}
	defer c.Update(ctx, k) // want status-not-saved
	set(k, "Ready", "True")
}

func DefersTheStatusWrite(ctx context.Context, c client.Client) {
	k, err := fetch(ctx, c)
	if err != nil {
		return
	}
	defer c.Status().Update(ctx, k)
	set(k, "Ready", "True")
}

func DefersTheStatusWriteTooLate(ctx context.Context, c client.Client) {
	k, err := fetch(ctx, c)
	if err != nil {
		return
	}
	if k.Spec.Celsius == 0 {
		set(k, "Ready", "False") // want unsaved-return
		return
	}
	defer c.Status().Update(ctx, k)
	set(k, "Ready", "True")
}

type kilnConfiguration struct {
	Conditions []metav1ac.ConditionApplyConfiguration
}

func (*kilnConfiguration) IsApplyConfiguration() {}

func configurationOf(k *api.Kiln) *kilnConfiguration {
	configuration := &kilnConfiguration{}
	for _, c := range k.Status.Conditions {
		configuration.Conditions = append(configuration.Conditions, metav1ac.ConditionApplyConfiguration{
			Type: &c.Type, Status: &c.Status, Reason: &c.Reason, Message: &c.Message, LastTransitionTime: &c.LastTransitionTime,
		})
	}
	return configuration
}

func applyAsData(ctx context.Context, c client.Client, configuration runtime.ApplyConfiguration) error {
	data, err := json.Marshal(configuration)
	if err != nil {
		return err
	}
	u := &unstructured.Unstructured{}
	if err := json.Unmarshal(data, u); err != nil {
		return err
	}
	return c.Status().Update(ctx, u)
}

func applyConfiguration(ctx context.Context, c client.Client, configuration runtime.ApplyConfiguration) error {
	return applyAsData(ctx, c, configuration)
}

func applyKiln(ctx context.Context, c client.Client, k *api.Kiln) error {
	return applyConfiguration(ctx, c, configurationOf(k))
}

func SavesThroughConfiguration(ctx context.Context, c client.Client, key client.ObjectKey) error { // undecided unsaved-return: may save
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	set(k, "Lit", "True")
	chores(&api.Kiln{})
	return applyKiln(ctx, c, k)
}

func OnlyBuildsConfiguration(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	set(k, "Lit", "True") // want unsaved-return
	_ = configurationOf(k)
	return nil
}

func OtherPathHandsOff(ctx context.Context, c client.Client, key client.ObjectKey, save func(context.Context, *api.Kiln) error) error { // undecided status-not-saved: save (line
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	set(k, "Lit", "True")
	if k.Spec.Celsius == 0 {
		return c.Update(ctx, k)
	}
	return save(ctx, k)
}

func NoPathHandsOff(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	set(k, "Lit", "True")
	return c.Update(ctx, k) // want status-not-saved
}
