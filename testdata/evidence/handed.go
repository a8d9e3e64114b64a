package evidence

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/evidence/retrying"
)

func replace(ctx context.Context, c client.Client, k *api.Kiln, list []metav1.Condition) error {
	return retrying.Edit(ctx, c, client.ObjectKeyFromObject(k), func(latest *api.Kiln) { latest.Status.Conditions = list })
}

func HandsANewListToARetry(ctx context.Context, c client.Client, k, other *api.Kiln) error {
	chores(other)
	var list []metav1.Condition
	list = append(list, metav1.Condition{Type: "Fired", Status: "True", Reason: "Measured", LastTransitionTime: metav1.Now()})
	if k.Spec.Celsius == 0 {
		return replace(ctx, c, k, list) // want reset-always
	}
	return replace(ctx, c, k, list)
}

func HandsAKeptListToARetry(ctx context.Context, c client.Client, k, other *api.Kiln) error {
	chores(other)
	var list []metav1.Condition
	list = append(list, foundOrNew(k.Status.Conditions, "Fired"))
	if k.Spec.Celsius == 0 {
		return replace(ctx, c, k, list)
	}
	return replace(ctx, c, k, list)
}

type Glazing struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Status GlazingStatus `json:"status"`
}

type GlazingStatus struct {
	Conditions []metav1.Condition `json:"conditions"`
	Limits     []metav1.Condition `json:"limits"`
	Stage      string             `json:"stage"`
}

func (g *Glazing) DeepCopyObject() runtime.Object { return nil }

func (s *GlazingStatus) DeepCopy() *GlazingStatus { return nil }

func foundOrNew(list []metav1.Condition, kind string) metav1.Condition {
	if c := meta.FindStatusCondition(list, kind); c != nil {
		return *c
	}
	return metav1.Condition{Type: kind, Status: "Unknown", Reason: "Unmeasured", LastTransitionTime: metav1.Now()}
}

func LooksInTheListBeside(ctx context.Context, c client.Client, g *Glazing) error {
	g.Status.Limits = []metav1.Condition{foundOrNew(g.Status.Conditions, "Thickness")} // want reset-always
	return c.Status().Update(ctx, g)
}

func LooksInItsOwnList(ctx context.Context, c client.Client, g *Glazing) error {
	g.Status.Limits = []metav1.Condition{foundOrNew(g.Status.Limits, "Thickness")}
	return c.Status().Update(ctx, g)
}

func MirrorsIntoTheListBeside(ctx context.Context, c client.Client, g *Glazing) error {
	thickness := foundOrNew(g.Status.Conditions, "Thickness")
	g.Status.Conditions = []metav1.Condition{thickness}
	g.Status.Limits = []metav1.Condition{thickness}
	return c.Status().Update(ctx, g)
}

func RetiresEach(ctx context.Context, c client.Client, picked []*Glazing) error { // undecided blind-append: goes by a field beside the list
	for _, g := range picked {
		g.Status.Stage = "Retired"
		g.Status.Conditions = append(g.Status.Conditions, metav1.Condition{Type: "Retired", Status: "True", Reason: "Worn", LastTransitionTime: metav1.Now()})
		if err := c.Status().Update(ctx, g); err != nil {
			return err
		}
	}
	return nil
}

func RetiresOne(ctx context.Context, c client.Client, g *Glazing) error {
	g.Status.Stage = "Retired"
	g.Status.Conditions = append(g.Status.Conditions, metav1.Condition{Type: "Retired", Status: "True", Reason: "Worn", LastTransitionTime: metav1.Now()}) // want blind-append
	return c.Status().Update(ctx, g)
}

func blankTimes(list []metav1.Condition) {
	for i := range list {
		list[i].LastTransitionTime = metav1.Time{}
	}
}

func differButForTimes(a, b GlazingStatus) bool {
	left, right := a.DeepCopy(), b.DeepCopy()
	blankTimes(left.Conditions)
	blankTimes(right.Conditions)
	return !reflect.DeepEqual(left, right)
}

func SavesWhatACopyShowsToDiffer(ctx context.Context, c client.Client, k *api.Kiln, key client.ObjectKey) error {
	chores(k)
	g := &Glazing{}
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	before := *g.Status.DeepCopy()
	meta.SetStatusCondition(&g.Status.Conditions, metav1.Condition{Type: "Dry", Status: "True", Reason: "Measured"})
	if !differButForTimes(before, g.Status) {
		return nil
	}
	return c.Status().Update(ctx, g)
}

func ComparesACopyTakenLate(ctx context.Context, c client.Client, k *api.Kiln, key client.ObjectKey) error {
	chores(k)
	g := &Glazing{}
	if err := c.Get(ctx, key, g); err != nil {
		return err
	}
	meta.SetStatusCondition(&g.Status.Conditions, metav1.Condition{Type: "Dry", Status: "True", Reason: "Measured"})
	before := *g.Status.DeepCopy() // want stale-snapshot
	if !differButForTimes(before, g.Status) {
		return nil
	}
	return c.Status().Update(ctx, g)
}

// Each branch of restart leaves another state, so that its paths are joined.
func restart(g *Glazing, count func() int, wipe bool) {
	if count() > 1 {
		g.Status.Limits = []metav1.Condition{}
	}
	if count() > 2 {
		g.Status.Stage = "Second"
	}
	if count() > 3 {
		g.Status.Stage = "Third"
	}
	if wipe && count() > 4 {
		g.Status.Conditions = []metav1.Condition{}
	}
}

func ReadsAfterACalleeEmpties(k *api.Kiln, g *Glazing, count func() int) string {
	chores(k)
	if meta.FindStatusCondition(g.Status.Conditions, "Dry") == nil {
		return ""
	}
	restart(g, count, true)
	return meta.FindStatusCondition(g.Status.Conditions, "Dry").Reason // want unchecked-find
}

func ReadsAfterACalleeKeeps(k *api.Kiln, g *Glazing, count func() int) string {
	chores(k)
	if meta.FindStatusCondition(g.Status.Conditions, "Dry") == nil {
		return ""
	}
	restart(g, count, false)
	return meta.FindStatusCondition(g.Status.Conditions, "Dry").Reason
}
