package reconcile_test

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"example.com/condlint/analyzers/reconcile"
	"example.com/condlint/internal/testutil"
)

const messageHelpers = `package messages

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fixtures/api"
)

var _ = []any{context.TODO, fmt.Sprint, maps.Clone[map[int]int], slices.Clip[[]int], sort.Ints, strings.Join, time.Hour, corev1.Pod{}, client.ObjectKey{}}

func hold(k *api.Kiln, text string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "False", Reason: "Held", Message: text})
}

func keys(k *api.Kiln) (names []string) {
	for name := range k.Annotations {
		names = append(names, name)
	}
	return names
}
`

// Each case is a package. Its verdict is "fault", "none", or a part of the reason why it is undecided.
var messageVerdicts = map[string]struct{ verdict, source string }{
	"clock_of_the_project": {"fault", `
type Clock interface{ Now() time.Time }
func Mark(k *api.Kiln, clock Clock) { hold(k, "at "+clock.Now().String()) }`},
	"clock_that_is_no_clock": {"none", `
type Clock interface{ Started() time.Time }
func Mark(k *api.Kiln, clock Clock) { hold(k, "at "+clock.Started().String()) }`},
	"clock_in_a_variable": {"fault", `
var now = time.Now
func Mark(k *api.Kiln) { hold(k, "at "+now().String()) }`},
	"time_under_a_test_of_the_spec": {"fault", `
func Mark(k *api.Kiln) {
	if k.Spec.Celsius > 900 {
		hold(k, "at "+time.Now().String())
	}
}`},
	"time_under_a_test_that_the_pass_turns": {"none", `
func Mark(k *api.Kiln) {
	if k.Status.Celsius != 900 {
		k.Status.Celsius = 900
		hold(k, "at "+time.Now().String())
	}
}`},
	"time_under_another_test": {"the test at case.go:", `
func Mark(k *api.Kiln, lit func() bool) {
	if lit() {
		hold(k, "at "+time.Now().String())
	}
}`},
	"behind_an_interface": {"fault", `
type namer interface{ names(*api.Kiln) []string }
type plain struct{}
func (plain) names(k *api.Kiln) []string { return keys(k) }
var source namer = plain{}
func Mark(k *api.Kiln) { hold(k, strings.Join(source.names(k), ",")) }`},
	"sorted_behind_an_interface": {"none", `
type namer interface{ names(*api.Kiln) []string }
type plain struct{}
func (plain) names(k *api.Kiln) []string { return slices.Sorted(slices.Values(keys(k))) }
var source namer = plain{}
func Mark(k *api.Kiln) { hold(k, strings.Join(source.names(k), ",")) }`},
	"handed_to_unknown_code": {"arrange (case.go:", `
func Mark(k *api.Kiln, arrange func([]string)) {
	names := keys(k)
	arrange(names)
	hold(k, strings.Join(names, ","))
}`},
	"handed_to_code_that_only_reads": {"fault", `
func count(names []string) int { return len(names) }
func Mark(k *api.Kiln) {
	names := keys(k)
	k.Status.Celsius = count(names)
	hold(k, strings.Join(names, ","))
}`},
	"sorted_through_an_adapter": {"none", `
type byName struct{ names []string }
func (b *byName) Len() int { return len(b.names) }
func (b *byName) Less(i, j int) bool { return b.names[i] < b.names[j] }
func (b *byName) Swap(i, j int) { b.names[i], b.names[j] = b.names[j], b.names[i] }
func Mark(k *api.Kiln) {
	names := keys(k)
	sort.Sort(&byName{names})
	hold(k, strings.Join(names, ","))
}`},
	"sorted_by_a_helper_with_a_literal": {"none", `
func arrange(names []string) { sort.Slice(names, func(i, j int) bool { return names[i] < names[j] }) }
func Mark(k *api.Kiln) {
	names := keys(k)
	arrange(names)
	hold(k, strings.Join(names, ","))
}`},
	"only_a_copy_is_sorted": {"fault", `
func Mark(k *api.Kiln) {
	names := keys(k)
	sorted := append([]string(nil), names...)
	sort.Slice(sorted, func(i, j int) bool { return sorted[i] < sorted[j] })
	hold(k, strings.Join(names, ",")+sorted[0])
}`},
	"conditions_are_sorted_and_not_their_text": {"fault", `
func Mark(k *api.Kiln) {
	list := []metav1.Condition{{Type: "Fired", Status: "False", Reason: "Held", Message: fmt.Sprint(keys(k))}}
	sort.Slice(list, func(i, j int) bool { return list[i].Type < list[j].Type })
	k.Status.Conditions = list
}`},
	"range_over_a_function": {"fault", `
func Mark(k *api.Kiln) {
	text := ""
	for name := range maps.Keys(k.Annotations) {
		text += name
	}
	hold(k, text)
}`},
	"range_over_a_function_that_stops": {"none", `
func Mark(k *api.Kiln) {
	text := ""
	for name := range maps.Keys(k.Annotations) {
		if strings.HasSuffix(name, "-7") {
			text += name
			break
		}
	}
	hold(k, text)
}`},
	"map_with_one_entry": {"none", `
func Mark(k *api.Kiln, parts map[string]string) {
	if len(parts) != 1 {
		return
	}
	text := fmt.Sprint(slices.Collect(maps.Keys(parts)))
	for name := range parts {
		text += name
	}
	hold(k, text)
}`},
	"map_with_some_entries": {"fault", `
func Mark(k *api.Kiln, parts map[string]string) {
	if len(parts) < 1 {
		return
	}
	text := ""
	for name := range parts {
		text += name
	}
	hold(k, text)
}`},
	"map_with_one_entry_and_then_another": {"fault", `
func Mark(k *api.Kiln, parts map[string]string) {
	if 1 < len(parts) {
		return
	}
	parts["lid"] = "shut"
	hold(k, fmt.Sprint(slices.Collect(maps.Keys(parts))))
}`},
	"captured_by_an_option": {"fault", `
func saying(text string) func(*metav1.Condition) { return func(c *metav1.Condition) { c.Message = text } }
func Mark(k *api.Kiln, mark func(...func(*metav1.Condition))) { mark(saying(fmt.Sprint(keys(k)))) }`},
	"not_captured_by_an_option": {"none", `
func saying(text string) func(*metav1.Condition) { return func(c *metav1.Condition) { c.Message = "held" } }
func Mark(k *api.Kiln, mark func(...func(*metav1.Condition))) { mark(saying(fmt.Sprint(keys(k)))) }`},
	"matched_in_an_inner_loop": {"fault", `
func Mark(k *api.Kiln, parts map[string]*api.Kiln) {
	text := ""
	for name, part := range parts {
		for _, owner := range part.OwnerReferences {
			if owner.UID == k.UID {
				text += name
			}
		}
	}
	hold(k, text)
}`},
	"matched_in_the_outer_loop": {"none", `
func Mark(k *api.Kiln, parts map[string]*api.Kiln) {
	text := ""
	for name, part := range parts {
		if part.UID == k.UID {
			for _, owner := range part.OwnerReferences {
				text += name + owner.Name
			}
		}
	}
	hold(k, text)
}`},
	"error_read_by_a_deferred_call": {"fault", `
func finish(k *api.Kiln, err *error) {
	if *err != nil {
		hold(k, (*err).Error())
	}
}
func Mark(k *api.Kiln) (err error) {
	defer finish(k, &err)
	return fmt.Errorf("held by %v", keys(k))
}`},
	"error_replaced_before_a_deferred_call": {"none", `
func finish(k *api.Kiln, err *error) {
	if *err != nil {
		hold(k, (*err).Error())
	}
}
func Mark(k *api.Kiln) (err error) {
	defer finish(k, &err)
	defer func() { err = fmt.Errorf("held") }()
	return fmt.Errorf("held by %v", keys(k))
}`},
	"recursion": {"fault", `
func describe(k *api.Kiln, depth int) string {
	if depth == 0 {
		return strings.Join(keys(k), ",")
	}
	return " " + describe(k, depth-1)
}
func Mark(k *api.Kiln) { hold(k, describe(k, 2)) }`},
	"past_the_depth_of_fields": {"fields deep", `
type link struct {
	next *link
	text string
}
func Mark(k *api.Kiln, l *link) {
	for l.next != nil {
		l = l.next
	}
	hold(k, l.text)
}`},
	"client_by_any_name": {"fault", `
func Mark(ctx context.Context, live client.Client, k *api.Kiln) {
	var list corev1.PodList
	_ = live.List(ctx, &list)
	hold(k, fmt.Sprint(list.Items))
}`},
	"second_client": {"may have no cache", `
type Reconciler struct{ First, Second client.Client }
func (r *Reconciler) Mark(ctx context.Context, k *api.Kiln) {
	var list corev1.PodList
	_ = r.Second.List(ctx, &list)
	hold(k, fmt.Sprint(list.Items))
}`},
	"setter_that_finds_by_index": {"none", `
func put(k *api.Kiln, c metav1.Condition) {
	if i := slices.IndexFunc(k.Status.Conditions, func(old metav1.Condition) bool { return old.Type == c.Type }); i < 0 {
		k.Status.Conditions = append(k.Status.Conditions, c)
	} else if k.Status.Conditions[i].Status != c.Status {
		k.Status.Conditions[i] = c
	}
}
func Mark(k *api.Kiln) { put(k, metav1.Condition{Type: "Fired", Status: "False", Message: fmt.Sprint(keys(k))}) }`},
	"setter_that_compares_the_message": {"fault", `
func put(k *api.Kiln, c metav1.Condition) {
	if i := slices.IndexFunc(k.Status.Conditions, func(old metav1.Condition) bool { return old.Type == c.Type }); i < 0 {
		k.Status.Conditions = append(k.Status.Conditions, c)
	} else if k.Status.Conditions[i].Message != c.Message {
		k.Status.Conditions[i] = c
	}
}
func Mark(k *api.Kiln) { put(k, metav1.Condition{Type: "Fired", Status: "False", Message: fmt.Sprint(keys(k))}) }`},
}

func TestVolatileMessageVerdicts(t *testing.T) {
	m := testutil.New(t)
	for name, c := range messageVerdicts {
		m.WriteRaw(name+"/case.go", messageHelpers+c.source+"\n")
	}
	got := map[string]string{}
	for _, result := range m.Results(reconcile.Analyzer, "./...") {
		if len(result.Failures) > 0 {
			t.Error(result.Failures)
		}
		for _, u := range result.Undecided {
			if u.Rule == "volatile-message" {
				got[filepath.Base(filepath.Dir(u.At.Filename))] += u.Reason
			}
		}
		for _, f := range result.Findings {
			if f.Rule == "volatile-message" {
				got[filepath.Base(filepath.Dir(f.Site.Start.Filename))] += "fault"
			}
		}
	}
	for name, c := range messageVerdicts {
		if verdict := cmp.Or(got[name], "none"); verdict != c.verdict && (c.verdict == "fault" || !strings.Contains(verdict, c.verdict)) {
			t.Errorf("%s: got %q, want %q", name, verdict, c.verdict)
		}
	}
}
