package evidence

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/fixtures/api"
)

func observe(k *api.Kiln) {
	for i := range k.Status.Conditions {
		k.Status.Conditions[i].ObservedGeneration = k.Generation
	}
}

func FailsBeforeSetIsCompleted(ctx context.Context, c client.Client, vent func() error) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Lit", "True")
	if err := vent(); err != nil {
		return err
	}
	observe(k)
	return c.Status().Update(ctx, k)
}

func SucceedsBeforeSetIsCompleted(ctx context.Context, c client.Client, vent func() error) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	set(k, "Lit", "True") // want unsaved-return
	if err := vent(); err != nil {
		return nil
	}
	observe(k)
	return c.Status().Update(ctx, k)
}

func AppendsAndObserves(k *api.Kiln) {
	k.Status.Conditions = append(k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "True", Reason: "On", LastTransitionTime: metav1.Now()}) // want blind-append
	observe(k)
}

func SetsAndObserves(k *api.Kiln) {
	set(k, "Lit", "True")
	observe(k)
}

func LosesAndSavesACopy(ctx context.Context, c client.Client, k *api.Kiln) error {
	set(k, "Lit", "True")
	if err := c.Update(ctx, k); err != nil { // want lost-before-save
		return err
	}
	return c.Status().Update(ctx, k.DeepCopy())
}

func KeepsAndSavesACopy(ctx context.Context, c client.Client, k *api.Kiln) error {
	if err := c.Update(ctx, k); err != nil {
		return err
	}
	set(k, "Lit", "True")
	return c.Status().Update(ctx, k.DeepCopy())
}

func FillsInATime(ctx context.Context, c client.Client, k *api.Kiln) error {
	for i := range k.Status.Conditions {
		if k.Status.Conditions[i].LastTransitionTime.IsZero() {
			k.Status.Conditions[i].LastTransitionTime = metav1.Now()
		}
	}
	latest, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	latest.Status = k.Status
	return c.Status().Update(ctx, latest)
}

func read[T any, P interface {
	*T
	client.Object
}](ctx context.Context, c client.Client) (P, error) {
	var object P = new(T)
	return object, c.Get(ctx, client.ObjectKey{Name: "kiln"}, object)
}

func ReadsGenericallyAndDrops(ctx context.Context, c client.Client) error {
	k, err := read[api.Kiln](ctx, c)
	if err == nil {
		set(k, "Lit", "True") // want unsaved-return
	}
	return err
}

func ReadsGenericallyAndSaves(ctx context.Context, c client.Client) error {
	k, err := read[api.Kiln](ctx, c)
	if err != nil {
		return err
	}
	set(k, "Lit", "True")
	return c.Status().Update(ctx, k)
}

func MadeElsewhereAndDropped(ctx context.Context, c client.Client, blank func() client.Object) error {
	object := blank()
	err := c.Get(ctx, client.ObjectKey{Name: "kiln"}, object)
	if err == nil {
		set(object.(*api.Kiln), "Lit", "True") // want unsaved-return
	}
	return err
}

func MadeElsewhereAndSaved(ctx context.Context, c client.Client, blank func() client.Object) error {
	object := blank()
	if err := c.Get(ctx, client.ObjectKey{Name: "kiln"}, object); err != nil {
		return err
	}
	set(object.(*api.Kiln), "Lit", "True")
	return c.Status().Update(ctx, object)
}

func EditsThroughPointerAndDrops(ctx context.Context, c client.Client, hot bool) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	lit, reason := meta.FindStatusCondition(k.Status.Conditions, "Lit"), "Cold"
	if hot {
		reason = "Hot"
	}
	if lit != nil && lit.Status != "False" {
		lit.Status, lit.Reason, lit.LastTransitionTime = "False", reason, metav1.Now() // want unsaved-return
	}
	return nil
}

func EditsThroughPointerAndSaves(ctx context.Context, c client.Client, hot bool) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	lit, reason := meta.FindStatusCondition(k.Status.Conditions, "Lit"), "Cold"
	if hot {
		reason = "Hot"
	}
	if lit != nil && lit.Status != "False" {
		lit.Status, lit.Reason, lit.LastTransitionTime = "False", reason, metav1.Now()
	}
	return c.Status().Update(ctx, k)
}

func FlapsAfterRetriedRead(ctx context.Context, c client.Client) error {
	k := &api.Kiln{}
	if err := retry.RetryOnConflict(retry.DefaultRetry, func() error { return c.Get(ctx, client.ObjectKey{Name: "kiln"}, k) }); err != nil {
		return client.IgnoreNotFound(err)
	}
	set(k, "Lit", "Unknown") // want status-flap
	if err := c.Status().Update(ctx, k); err != nil {
		return err
	}
	set(k, "Lit", "True")
	return c.Status().Update(ctx, k)
}

func SteadyAfterRetriedRead(ctx context.Context, c client.Client) error {
	k := &api.Kiln{}
	if err := retry.RetryOnConflict(retry.DefaultRetry, func() error { return c.Get(ctx, client.ObjectKey{Name: "kiln"}, k) }); err != nil {
		return client.IgnoreNotFound(err)
	}
	set(k, "Lit", "True")
	return c.Status().Update(ctx, k)
}

var (
	byName = map[string]metav1.Condition{"on": {Type: "Lit", Status: "True", Reason: "On"}}
	byFlag = map[bool]metav1.Condition{true: {Type: "Lit", Status: "True", Reason: "On"}, false: {Type: "Lit", Status: "False", Reason: "Off"}}
)

func SetsTemplates(k *api.Kiln, lit bool) {
	meta.SetStatusCondition(&k.Status.Conditions, byName["on"])
	meta.SetStatusCondition(&k.Status.Conditions, byFlag[lit])
}

// Stoker keeps the object of the running pass.
type Stoker struct {
	client.Client
	kiln *api.Kiln
}

func (s *Stoker) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	s.kiln = &api.Kiln{}
	if err := s.Get(ctx, req.NamespacedName, s.kiln); err != nil {
		return reconcile.Result{}, err
	}
	if s.kiln.Spec.Celsius == 0 {
		set(s.kiln, "Cold", "True") // want unsaved-return
		return reconcile.Result{}, nil
	}
	set(s.kiln, "Lit", "Unknown")
	set(s.kiln, "Lit", "True") // want reset-always
	return reconcile.Result{}, s.Status().Update(ctx, s.kiln)
}

// Load leaves the object to its caller.
func (s *Stoker) Load(ctx context.Context, req reconcile.Request) error {
	s.kiln = &api.Kiln{}
	if err := s.Get(ctx, req.NamespacedName, s.kiln); err != nil {
		return err
	}
	set(s.kiln, "Cold", "True")
	return nil
}

func isOwnedBy[T metav1.Object](object T, owner metav1.Object) bool {
	return metav1.IsControlledBy(object, owner)
}

func OwnerCannotGuard(k, owner *api.Kiln) string {
	if !isOwnedBy(k, owner) {
		return ""
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message // want unchecked-find
}

func OwnedAndTested(k, owner *api.Kiln) string {
	if !isOwnedBy(k, owner) || !meta.IsStatusConditionTrue(k.Status.Conditions, "Fired") {
		return ""
	}
	return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message
}

func SetsAfterTheReplyToABuiltObject(ctx context.Context, c client.Client) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Name: "kiln"}}
	if err := c.Patch(ctx, k, client.Merge); err != nil {
		return err
	}
	set(k, "Lit", "True")
	return c.Status().Update(ctx, k)
}

func SetsInABuiltObject(ctx context.Context, c client.Client) error {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Name: "kiln"}}
	set(k, "Lit", "True") // want reset-always
	return c.Status().Patch(ctx, k, client.Merge)
}

// Queuer leaves some objects to whoever empties its map.
type Queuer struct {
	client.Client
	pending map[string]*api.Kiln
}

func (q *Queuer) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	k := &api.Kiln{}
	if err := q.Get(ctx, req.NamespacedName, k); err != nil {
		return reconcile.Result{}, err
	}
	if set(k, "Lit", "True"); k.Spec.Celsius == 0 {
		q.pending[k.Name] = k
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, q.Status().Update(ctx, k)
}
