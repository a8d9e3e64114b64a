package evidence

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

// A function that calls chores is so large that it joins its paths early, and follows few of its calls.
func chores(k *api.Kiln) {
	sweep(k)
	sweep(k)
	sweep(k)
	sweep(k)
	sweep(k)
	sweep(k)
}

func sweep(k *api.Kiln) {
	set(k, "Swept", "True")
	set(k, "Swept", "True")
	set(k, "Swept", "True")
	set(k, "Swept", "True")
	set(k, "Swept", "True")
	set(k, "Swept", "True")
}

func isOverdue(c *metav1.Condition, limit int64) bool {
	if c == nil || c.ObservedGeneration > limit {
		return false
	}
	return c.Status == "True" || c.Reason == "Cracked" || c.Reason == "Warped" || c.Reason == "Melted" || c.Reason == "Burst"
}

func isInOrder(c *metav1.Condition, limit int64) bool {
	if c == nil || c.ObservedGeneration > limit {
		return true
	}
	return c.Status == "True" || c.Reason == "Cracked" || c.Reason == "Warped" || c.Reason == "Melted" || c.Reason == "Burst"
}

func PredicateRulesNilOut(k *api.Kiln) string {
	chores(k)
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); isOverdue(fired, k.Generation) {
		return fired.Message
	}
	return ""
}

func PredicateLetsNilThrough(k *api.Kiln) string {
	chores(k)
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); isInOrder(fired, k.Generation) {
		return fired.Message // want unchecked-find
	}
	return ""
}

func ReadsAfterTheSetAmongManyReturns(k *api.Kiln, check func(int) error) error {
	chores(k)
	old := meta.FindStatusCondition(k.Status.Conditions, "Fired")
	set(k, "Fired", "True")
	if err := check(1); err != nil {
		return err
	}
	if old != nil && old.Status != "True" { // want stale-pointer
		return errors.New("fired just now")
	}
	return check(2)
}

func SavesWronglyAfterManyReturns(ctx context.Context, c client.Client, k *api.Kiln, check func(int) error) error {
	chores(k)
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	set(k, "Fired", "True")
	if err := check(1); err != nil {
		return err
	}
	if err := check(2); err != nil {
		return err
	}
	return c.Update(ctx, k) // want status-not-saved
}

func SavesAfterManyReturns(ctx context.Context, c client.Client, k *api.Kiln, check func(int) error) error {
	chores(k)
	set(k, "Fired", "True")
	if err := check(1); err != nil {
		return err
	}
	if err := check(2); err != nil {
		return err
	}
	return c.Status().Update(ctx, k)
}

type Shelving struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   struct{ Shelves []string } `json:"spec"`
	Status ShelvingStatus             `json:"status"`
}

type ShelvingStatus struct {
	Shelves []Shelf `json:"shelves"`
}

type Shelf struct {
	Name       string             `json:"name"`
	Conditions []metav1.Condition `json:"conditions"`
}

func (s *Shelving) DeepCopyObject() runtime.Object { return nil }

func restock(ctx context.Context, c client.Client, s *Shelving, old map[string]Shelf) error { // undecided reset-always: does not show what becomes
	var status ShelvingStatus
	for _, name := range s.Spec.Shelves {
		shelf, ok := old[name]
		if !ok {
			shelf = Shelf{Name: name}
		}
		meta.SetStatusCondition(&shelf.Conditions, metav1.Condition{Type: "Stocked", Status: "True", Reason: "Counted"})
		status.Shelves = append(status.Shelves, shelf)
	}
	latest := &Shelving{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(s), latest); err != nil {
		return err
	}
	latest.Status = status
	return c.Status().Update(ctx, latest)
}

func CarriesRecordsOver(ctx context.Context, c client.Client, k *api.Kiln, s *Shelving) error {
	chores(k)
	if s.Generation == 1 {
		if err := c.Update(ctx, s); err != nil {
			return err
		}
	}
	old := map[string]Shelf{}
	for _, shelf := range s.Status.Shelves {
		old[shelf.Name] = shelf
	}
	return restock(ctx, c, s, old)
}

func DropsRecords(ctx context.Context, c client.Client, k *api.Kiln, s *Shelving) error {
	chores(k)
	var status ShelvingStatus
	for _, name := range s.Spec.Shelves {
		shelf := Shelf{Name: name}
		meta.SetStatusCondition(&shelf.Conditions, metav1.Condition{Type: "Stocked", Status: "True", Reason: "Counted"})
		status.Shelves = append(status.Shelves, shelf)
	}
	s.Status = status // want reset-always
	return c.Status().Update(ctx, s)
}

func zones(hot, reason string) []metav1.Condition {
	list := []metav1.Condition{{Type: "East", Status: "False", Reason: "Cold"}, {Type: "West", Status: "False", Reason: "Cold"}}
	switch hot {
	case "East":
		list[0].Status, list[0].Reason = "True", reason
	case "West":
		list[1].Status, list[1].Reason = "True", reason
	}
	return list
}

func hottest(read func() (int, error)) (string, error) {
	celsius, err := read()
	switch {
	case err != nil:
		return "West", err
	case celsius > 900:
		return "East", nil
	case celsius > 0:
		return "North", nil
	}
	return "South", nil
}

func report(k *api.Kiln, hot, reason string) {
	if !equality.Semantic.DeepEqual(zones(hot, reason), k.Status.Conditions) {
		for _, c := range zones(hot, reason) {
			meta.SetStatusCondition(&k.Status.Conditions, c)
		}
	}
}

func ErrorTextPassesJoins(k *api.Kiln, read func() (int, error)) {
	chores(k)
	hot, err := hottest(read)
	reason := hot
	if err != nil {
		reason = err.Error() // want invalid-value
	}
	report(k, hot, reason)
}

func NamesPassJoins(k *api.Kiln, read func() (int, error)) {
	chores(k)
	hot, err := hottest(read)
	reason := hot
	if err != nil {
		reason = "Unread"
	}
	report(k, hot, reason)
}
