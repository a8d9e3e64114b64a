// Package messages holds Messages that differ between passes, each beside a twin that does not.
// The oracle runs every exported function against an API server, on a kiln with many annotations and recipes.
package messages

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
	"example.com/fixtures/notes"
)

func fail(k *api.Kiln, message string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "Failed", Message: message})
}

func KeysJoined(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name) // want `map's order.*\[volatile-message\]`
	}
	fail(k, strings.Join(names, ", "))
	return c.Status().Update(ctx, k)
}

func KeysSortedAndJoined(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
	}
	sort.Strings(names)
	fail(k, strings.Join(names, ", "))
	return c.Status().Update(ctx, k)
}

func KeysSortedTooLate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name) // want `map's order.*\[volatile-message\]`
	}
	text := strings.Join(names, ", ")
	sort.Strings(names)
	fail(k, text)
	return c.Status().Update(ctx, k)
}

func KeysSortedThroughAnAlias(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
	}
	alias := sort.StringSlice(names)
	sort.Sort(sort.Reverse(alias))
	fail(k, fmt.Sprint(names))
	return c.Status().Update(ctx, k)
}

func KeysCounted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
	}
	fail(k, fmt.Sprintf("%d holds in a %T", len(names), names))
	return c.Status().Update(ctx, k)
}

func MapPrinted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, fmt.Sprint(k.Annotations))
	return c.Status().Update(ctx, k)
}

func KeysCollected(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, fmt.Sprint(slices.Collect(maps.Keys(k.Annotations)))) // want `map's order.*\[volatile-message\]`
	return c.Status().Update(ctx, k)
}

func KeysCollectedInOrder(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, fmt.Sprint(slices.Sorted(maps.Keys(k.Annotations))))
	return c.Status().Update(ctx, k)
}

func SetUnsorted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	notes.MarkFailed(k, "held by %v", sets.KeySet(k.Annotations).UnsortedList()) // want `map's order.*\[volatile-message\]`
	return c.Status().Update(ctx, k)
}

func SetSorted(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	notes.MarkFailed(k, "held by %v", sets.List(sets.KeySet(k.Annotations)))
	return c.Status().Update(ctx, k)
}

func KeysWritten(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var text strings.Builder
	for name, value := range k.Annotations {
		fmt.Fprintf(&text, "%s=%s;", name, value) // want `map's order.*\[volatile-message\]`
	}
	fail(k, text.String())
	return c.Status().Update(ctx, k)
}

func SameTextForEachKey(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	text := ""
	for range k.Annotations {
		text += "*"
	}
	fail(k, text)
	return c.Status().Update(ctx, k)
}

func OneKeyMatched(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	text := ""
	for name, value := range k.Annotations {
		if name != "hold-1" {
			continue
		}
		text += value
	}
	fail(k, text)
	return c.Status().Update(ctx, k)
}

func FirstMatchOnly(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		if strings.HasSuffix(name, "-7") {
			names = append(names, name)
			break
		}
	}
	fail(k, fmt.Sprint(names))
	return c.Status().Update(ctx, k)
}

func SoleKeyNamed(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
	}
	text := "several holds"
	if len(names) == 1 {
		text = fmt.Sprint(names)
	}
	fail(k, text)
	return c.Status().Update(ctx, k)
}

func KeysFilledInTurn(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	names, i := make([]string, len(k.Annotations)), 0
	for name := range k.Annotations {
		names[i] = name // want `map's order.*\[volatile-message\]`
		i++
	}
	fail(k, fmt.Sprint(names))
	return c.Status().Update(ctx, k)
}

func KeysFilledByRank(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	names := make([]string, len(k.Annotations))
	for name, value := range k.Annotations {
		rank, _ := strconv.Atoi(value)
		names[rank] = name
	}
	fail(k, fmt.Sprint(names))
	return c.Status().Update(ctx, k)
}

func KeysOfAnotherPackage(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, notes.List(notes.Keys(k.Annotations))) // want `map's order.*\[volatile-message\]`
	return c.Status().Update(ctx, k)
}

func KeysSortedByAnotherPackage(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	fail(k, notes.SortedList(notes.Keys(k.Annotations)))
	return c.Status().Update(ctx, k)
}

func KeysAddedToAReport(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	report := &notes.Report{}
	for name := range k.Annotations {
		report.Add(name) // want `map's order.*\[volatile-message\]`
	}
	notes.MarkFailed(k, "%s", report)
	return c.Status().Update(ctx, k)
}

func KeysAddedToASortedReport(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	report := &notes.Report{}
	for name := range k.Annotations {
		report.Add(name)
	}
	report.Sort()
	notes.MarkFailed(k, "%s", report)
	return c.Status().Update(ctx, k)
}

func KeysOnlyInAnError(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
	}
	fail(k, "held")
	if len(names) > 1000 {
		return fmt.Errorf("held by %v", names)
	}
	return c.Status().Update(ctx, k)
}

func KeysInAnOverwrittenMessage(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
	}
	failure := notes.Failure(fmt.Sprint(names))
	failure.Message = "held"
	meta.SetStatusCondition(&k.Status.Conditions, failure)
	return c.Status().Update(ctx, k)
}

func KeysSetOnce(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name)
	}
	if !meta.IsStatusConditionFalse(k.Status.Conditions, "Fired") {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "Held", Message: fmt.Sprint(names)})
	}
	return c.Status().Update(ctx, k)
}

func KeysSetUnlessAnotherTypeHolds(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var names []string
	for name := range k.Annotations {
		names = append(names, name) // want `map's order.*\[volatile-message\]`
	}
	if !meta.IsStatusConditionTrue(k.Status.Conditions, "Vented") {
		meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: metav1.ConditionFalse, Reason: "Held", Message: fmt.Sprint(names)})
	}
	return c.Status().Update(ctx, k)
}

type scope struct {
	kiln          *api.Kiln
	held, counted string
}

func findHolds(s *scope) {
	for name := range s.kiln.Annotations {
		s.held += name + " " // want `map's order.*\[volatile-message\]`
	}
}

func reportHolds(s *scope) { fail(s.kiln, s.held) }

func KeysInAScope(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	s := &scope{kiln: k}
	for _, step := range []func(*scope){findHolds, reportHolds} {
		step(s)
	}
	return c.Status().Update(ctx, k)
}

func countHolds(s *scope) { s.counted = strconv.Itoa(len(s.kiln.Annotations)) }

func reportCount(s *scope) { fail(s.kiln, s.counted) }

func CountInAScope(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	s := &scope{kiln: k}
	for _, step := range []func(*scope){countHolds, reportCount} {
		step(s)
	}
	return c.Status().Update(ctx, k)
}

type heldError struct{ names []string }

func (e heldError) Error() string { return "held by " + strings.Join(e.names, ", ") }

func checkHolds(k *api.Kiln) error {
	var names []string
	for name := range k.Annotations {
		names = append(names, name) // want `map's order.*\[volatile-message\]`
	}
	return heldError{names}
}

func KeysInADeferredError(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var cause error
	func() {
		defer func() { fail(k, cause.Error()) }()
		cause = fmt.Errorf("firing: %w", checkHolds(k))
	}()
	return c.Status().Update(ctx, k)
}

func ItemsAggregated(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var recipes corev1.ConfigMapList
	if err := c.List(ctx, &recipes, client.InNamespace(key.Namespace)); err != nil {
		return err
	}
	var errs []error
	for _, recipe := range recipes.Items {
		errs = append(errs, fmt.Errorf("%s is unfit", recipe.GetName())) // want `cached List.*\[volatile-message\]`
	}
	fail(k, utilerrors.NewAggregate(errs).Error())
	return c.Status().Update(ctx, k)
}

func ItemsSortedAndAggregated(ctx context.Context, c client.Client, key client.ObjectKey) error {
	k := &api.Kiln{}
	if err := c.Get(ctx, key, k); err != nil {
		return err
	}
	var recipes corev1.ConfigMapList
	if err := c.List(ctx, &recipes, client.InNamespace(key.Namespace)); err != nil {
		return err
	}
	slices.SortFunc(recipes.Items, func(a, b corev1.ConfigMap) int { return strings.Compare(a.Name, b.Name) })
	var errs []error
	for _, recipe := range recipes.Items {
		errs = append(errs, fmt.Errorf("%s is unfit", recipe.GetName()))
	}
	fail(k, errors.Join(errs...).Error())
	return c.Status().Update(ctx, k)
}
