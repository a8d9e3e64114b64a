package evidence

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sort"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

func UnknownCodeSeesTheNil(k *api.Kiln, holds func(*metav1.Condition) bool) string { // undecided unchecked-find: holds
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); holds(fired) {
		return fired.Message
	}
	return ""
}

func UnknownCodeSeesAnotherNil(k *api.Kiln, holds func(*metav1.Condition) bool) string {
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); holds(nil) {
		return fired.Message // want unchecked-find
	}
	return ""
}

func UnknownCodeRefusesTheNil(k *api.Kiln, check func(*metav1.Condition) error) string { // undecided unchecked-find: check
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); check(fired) == nil {
		return fired.Message
	}
	return ""
}

func UnknownCodeSeesTheTest(k *api.Kiln, holds func(bool) bool) string { // undecided unchecked-find: holds
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); holds(fired != nil) {
		return fired.Message
	}
	return ""
}

func UnknownCodeSeesAnotherTest(k *api.Kiln, holds func(bool) bool) string {
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); holds(k.Generation > 1) {
		return fired.Message // want unchecked-find
	}
	return ""
}

func UnknownCodeRunsTheTest(k *api.Kiln, holds func(func() bool) bool) string { // undecided unchecked-find: holds
	if fired := meta.FindStatusCondition(k.Status.Conditions, "Fired"); holds(func() bool { return fired != nil }) {
		return fired.Message
	}
	return ""
}

func light(k *api.Kiln) bool {
	return meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Lit", Status: "True", Reason: "On"})
}

func SavesByTheFlagThatItRaised(ctx context.Context, c client.Client, dirty *atomic.Bool) error { // undecided unsaved-return: dirty.Load
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	if light(k) {
		dirty.Store(true)
	}
	if dirty.Load() {
		return c.Status().Update(ctx, k)
	}
	return nil
}

func SavesByAnotherFlag(ctx context.Context, c client.Client, dirty, leading *atomic.Bool) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	if light(k) { // want unsaved-return
		dirty.Store(true)
	}
	if leading.Load() {
		return c.Status().Update(ctx, k)
	}
	return nil
}

type latch struct{ on bool }

func (l *latch) note(changed bool) { l.on = l.on || changed }

func SavesByItsLatch(ctx context.Context, c client.Client) error { // undecided unsaved-return: dirty.note
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	var dirty latch
	if dirty.note(light(k)); dirty.on {
		return c.Status().Update(ctx, k)
	}
	return nil
}

func SavesByTheLatchOfOtherNews(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	var dirty latch
	light(k) // want unsaved-return
	if dirty.note(k.Generation > 1); dirty.on {
		return c.Status().Update(ctx, k)
	}
	return nil
}

func digest(v any) [sha256.Size]byte { return sha256.Sum256(fmt.Append(nil, v)) }

func SavesIfTheDigestChanged(ctx context.Context, c client.Client) error { // undecided unsaved-return: not understood
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	before := digest(k)
	if light(k); before != digest(k) {
		return c.Status().Update(ctx, k)
	}
	return nil
}

func SavesIfTheSpecChanged(ctx context.Context, c client.Client) error {
	k, err := fetch(ctx, c)
	if err != nil {
		return err
	}
	before := digest(k.Spec)
	if light(k); before != digest(k.Spec) { // want unsaved-return
		return c.Status().Update(ctx, k)
	}
	return nil
}

type Register struct{ seen, asked map[string]bool }

func (r *Register) ReadsWhatItNoted(k *api.Kiln) string { // undecided unchecked-find: r.seen
	for _, c := range k.Status.Conditions {
		r.seen[c.Type] = true
	}
	if r.seen["Fired"] {
		return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message
	}
	return ""
}

func (r *Register) ReadsOtherNotes(k *api.Kiln) string {
	for _, c := range k.Status.Conditions {
		r.seen[c.Type] = true
	}
	if r.asked["Fired"] {
		return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message // want unchecked-find
	}
	return ""
}

func SearchesTheList(k *api.Kiln) string { // undecided unchecked-find: sort.Search
	if sort.Search(9, func(i int) bool { return k.Status.Conditions[i].Type >= "Fired" }) < 9 {
		return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message
	}
	return ""
}

func SearchesOtherData(k *api.Kiln, names []string) string {
	if sort.Search(9, func(i int) bool { return names[i] >= "Fired" }) < 9 {
		return meta.FindStatusCondition(k.Status.Conditions, "Fired").Message // want unchecked-find
	}
	return ""
}
