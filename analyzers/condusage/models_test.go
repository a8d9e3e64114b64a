package condusage_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/analyzers/condusage"
	"example.com/condlint/internal/testutil"
)

// Each probe calls a library function, and ends with a question about what it did.
// The list holds a, whose Status is True and whose time is set, with room for more; b is of the same Type, and False.
const probeSetting = `
	a := metav1.Condition{Type: "Fired", Status: "True", Reason: "Hot", LastTransitionTime: metav1.Now()}
	b := metav1.Condition{Type: "Fired", Status: "False", Reason: "Cold"}
	list := append(make([]metav1.Condition, 0, 4), a)
	hot := func(c metav1.Condition) bool { return c.Status == "True" }
	_, _, _ = b, list, hot
`

// decided holds the probes whose answer the analysis must know.
var decided = []string{
	`meta.SetStatusCondition(&list, b); ? list[0].Status == "False" && list[0].Reason == "Cold"`,
	`held := &list[0]; meta.SetStatusCondition(&list, b); ? held.Status == "False"`,
	`list = nil; meta.SetStatusCondition(&list, b); ? list[0].LastTransitionTime.IsZero()`,
	`list[0].LastTransitionTime = metav1.Time{}; meta.SetStatusCondition(&list, a); ? list[0].LastTransitionTime.IsZero()`,
	`list[0].LastTransitionTime = metav1.Time{}; meta.SetStatusCondition(&list, b); ? list[0].LastTransitionTime.IsZero()`,
	`? meta.SetStatusCondition(&list, a)`,
	`? meta.SetStatusCondition(&list, b)`,
	`? meta.RemoveStatusCondition(&list, "Fired")`,
	`before := list; meta.RemoveStatusCondition(&list, "Fired"); ? before[0].Status == "True"`,
	`meta.RemoveStatusCondition(&list, "Fired"); ? meta.FindStatusCondition(list, "Fired") == nil`,
	`meta.FindStatusCondition(list, "Fired").Status = "False"; ? list[0].Status == "False"`,
	`? meta.IsStatusConditionTrue(list, "Fired")`,
	`? meta.IsStatusConditionFalse(list, "Fired")`,
	`list = nil; ? meta.IsStatusConditionFalse(list, "Fired")`,
	`? meta.IsStatusConditionPresentAndEqual(list, "Fired", "Unknown")`,

	`slices.Clone(list)[0].Status = "False"; ? list[0].Status == "True"`,
	`slices.Concat(list)[0].Status = "False"; ? list[0].Status == "True"`,
	`slices.Clip(list)[0].Status = "False"; ? list[0].Status == "True"`,
	`? slices.Contains(list, a)`,
	`? slices.Index(list, b) < 0`,
	`? slices.ContainsFunc(list, hot)`,
	`? slices.IndexFunc(list, hot) == 0`,
	`? slices.Equal(list, []metav1.Condition{b})`,
	`? slices.EqualFunc(list, []metav1.Condition{b}, func(x, y metav1.Condition) bool { return x.Type == y.Type })`,
	`_ = slices.Delete(list, 0, 1); ? list[0].Status == "True"`,
	`_ = slices.Delete(list, 0, 0); ? list[0].Status == "True"`,
	`slices.Delete(list, 1, 1)[0].Status = "False"; ? list[0].Status == "True"`,
	`_ = slices.DeleteFunc(list, hot); ? list[0].Status == "True"`,
	`slices.DeleteFunc(list, func(c metav1.Condition) bool { return !hot(c) })[0].Status = "False"; ? list[0].Status == "True"`,
	`? slices.Insert(list, 0, b)[0].Status == "False"`,
	`list = append(list, b); _ = slices.Delete(list, 0, 1); ? list[0].Status == "False"`,
	`list = append(list, b); _ = slices.Delete(list, 0, 1); ? list[1].Status == "False"`,
	`list = append(list, b); _ = slices.DeleteFunc(list, hot); ? list[0].Status == "False"`,
	`list = append(list, b); _ = slices.DeleteFunc(list, hot); ? list[1].Status == "False"`,
	`held := &list[0]; meta.RemoveStatusCondition(&list, "Glazed"); held.Status = "False"; ? list[0].Status == "True"`,
	`_ = slices.Replace(list, 0, 1, b); ? list[0].Status == "True"`,
	`_ = slices.Replace(list, 0, 1); ? list[0].Status == "True"`,
	`for _, c := range slices.All(list) { b = c }; ? b.Status == "True"`,
	`for _, c := range slices.Backward(list) { b = c }; ? b.Status == "True"`,
	`slices.Collect(slices.Values(list))[0].Status = "False"; ? list[0].Status == "True"`,
	`slices.SortedFunc(slices.Values(list), func(x, y metav1.Condition) int { return 0 })[0].Status = "False"; ? list[0].Status == "True"`,
	`byType := map[string]metav1.Condition{"Fired": a}; maps.Clone(byType)["Fired"] = b; ? byType["Fired"].Status == "True"`,
	`for c := range maps.Values(map[string]metav1.Condition{"Fired": a}) { b = c }; ? b.Status == "True"`,

	`ptr.To(a).Status = "False"; ? a.Status == "True"`,
	`? ptr.Deref(nil, b).Status == "False"`,
	`? ptr.Deref(&a, b).Status == "False"`,
	`? ptr.Equal(&a.Status, &b.Status)`,
	`? ptr.Equal(&a.Status, nil)`,
	`? order.Or("", b.Status, a.Status) == "False"`,
	`? reflect.DeepEqual(a, b)`,
	`? reflect.DeepEqual(list, slices.Clone(list))`,
	`? equality.Semantic.DeepEqual(a, b)`,
	`? cmp.Diff(a, a) == ""`,
	`? a.LastTransitionTime.Rfc3339Copy().Time.UTC().IsZero()`,
	`a.DeepCopy().Status = "False"; ? a.Status == "True"`,
	`a.DeepCopyInto(&b); ? b.Status == "True"`,
	`_ = retry.RetryOnConflict(retry.DefaultRetry, func() error { list[0] = b; return nil }); ? list[0].Status == "True"`,
	`_ = retry.OnError(retry.DefaultRetry, apierrors.IsConflict, func() error { list[0] = b; return nil }); ? list[0].Status == "True"`,
	`n := 0; _ = retry.OnError(retry.DefaultRetry, func(error) bool { return true }, func() error { if n++; n == 1 { return errors.New("again") }; return nil }); ? n == 2`,
	`n := 0; _ = retry.OnError(retry.DefaultRetry, func(error) bool { return false }, func() error { n++; return errors.New("final") }); ? n == 1`,
	`? wait.PollUntilContextCancel(context.TODO(), 1, true, func(context.Context) (bool, error) { list[0] = b; return true, nil }) == nil && list[0].Status == "False"`,
	`? wait.PollUntilContextTimeout(context.TODO(), 1, 1, true, func(context.Context) (bool, error) { return false, nil }) == nil`,
	`? wait.ExponentialBackoff(retry.DefaultRetry, func() (bool, error) { return true, errors.New("cracked") }) == nil`,
	`? wait.ExponentialBackoffWithContext(context.TODO(), retry.DefaultRetry, func(context.Context) (bool, error) { return true, nil }) == nil`,
	`? wait.PollImmediate(1, 1, func() (bool, error) { return true, nil }) == nil`,
	`var once sync.Once; once.Do(func() { list[0] = b }); once.Do(func() { list[0] = a }); ? list[0].Status == "True"`,
	`var all sync.WaitGroup; all.Go(func() { list[0] = b }); all.Wait(); ? list[0].Status == "True"`,
	`var all errgroup.Group; all.SetLimit(1); all.Go(func() error { list[0] = b; return nil }); ? all.Wait() == nil && list[0].Status == "False"`,
	`all, _ := errgroup.WithContext(context.TODO()); all.Go(func() error { return errors.New("cracked") }); all.Go(func() error { return nil }); ? all.Wait() == nil`,
	`type key struct{}; context.WithValue(context.TODO(), key{}, &a).Value(key{}).(*metav1.Condition).Status = "False"; ? a.Status == "True"`,
	`type x struct{}; type y struct{}; ctx := context.WithoutCancel(context.WithValue(context.WithValue(context.TODO(), x{}, a), y{}, b)); ? ctx.Value(x{}).(metav1.Condition).Status == "True"`,

	`? time.Unix(0, 0).IsZero()`,
	`b.LastTransitionTime = metav1.Unix(0, 0); ? b.LastTransitionTime.IsZero()`,
	`b = a; b.LastTransitionTime = metav1.Time{}; ? cmp.Equal(a, b, cmpopts.EquateEmpty())`,
	`b = a; b.LastTransitionTime = metav1.Time{}; ? cmp.Equal(a, b, cmpopts.IgnoreFields(metav1.Condition{}, "LastTransitionTime"))`,
	`b = a; b.LastTransitionTime = metav1.Time{}; ? cmp.Equal(a, b, cmp.Options{cmpopts.IgnoreTypes(metav1.Time{})})`,
	`b = a; b.Reason = "Warm"; ? cmp.Equal(a, b, cmpopts.IgnoreFields(metav1.Condition{}, "Reason"))`,
	`b = a; b.Reason = "Warm"; ? cmp.Diff(a, b, cmpopts.IgnoreFields(metav1.Condition{}, "Message")) == ""`,
}

// open holds the probes whose answer the analysis need not know. It must not rule out the right one.
var open = []string{
	`? meta.SetStatusCondition(nil, a)`,
	`? slices.Compact(list)[0].Status == "True"`,
	`slices.Grow(list, 1)[0].Status = "False"; ? list[0].Status == "True"`,
	`slices.Grow(list, 9)[0].Status = "False"; ? list[0].Status == "True"`,
	`_ = slices.Insert(list, 0, b); ? list[0].Status == "True"`,
	`_ = slices.Insert(slices.Clip(list), 0, b); ? list[0].Status == "True"`,
	`_ = slices.Replace(list, 0, 1, b, b); ? list[0].Status == "True"`,
	`list = append(list, b); slices.Reverse(list); ? list[0].Status == "True"`,
	`list = append(list, b); slices.SortFunc(list, func(x, y metav1.Condition) int { return order.Compare(x.Status, y.Status) }); ? list[0].Status == "True"`,
	`? cmp.Equal(a, b, cmp.Comparer(func(x, y metav1.Condition) bool { return true }))`,
	`? conversion.EqualitiesOrDie(func(x, y metav1.Condition) bool { return true }).DeepEqual(a, b)`,
	`var kept sync.Map; kept.Store(1, &a); held, _ := kept.Load(1); held.(*metav1.Condition).Status = "False"; ? a.Status == "True"`,
	`var kept atomic.Value; kept.Store(&a); kept.Load().(*metav1.Condition).Status = "False"; ? a.Status == "True"`,
	`reflect.ValueOf(&a).Elem().FieldByName("Status").SetString("False"); ? a.Status == "True"`,
	`byType := map[string]metav1.Condition{"Fired": a}; maps.Copy(byType, map[string]metav1.Condition{"Fired": b}); ? byType["Fired"].Status == "True"`,
	`? strings.EqualFold(string(a.Status), "true")`,
	`b = a; b.LastTransitionTime = metav1.Time{}; ? cmp.Equal(a, b, cmp.Comparer(func(x, y metav1.Time) bool { return true }))`,
	`? equality.Semantic.DeepEqual(list[:0], []metav1.Condition(nil))`,
	`? apierrors.IsNotFound(nil)`,
	`? errors.Join(nil, nil) == nil`,
	`? utilerrors.NewAggregate(nil) == nil`,
}

var probeImports = map[string]string{
	"apierrors": "k8s.io/apimachinery/pkg/api/errors", "errors": "errors", "maps": "maps", "order": "cmp", "ptr": "k8s.io/utils/ptr",
	"retry": "k8s.io/client-go/util/retry", "strings": "strings", "utilerrors": "k8s.io/apimachinery/pkg/util/errors",
	"context": "context", "atomic": "sync/atomic", "cmpopts": "github.com/google/go-cmp/cmp/cmpopts", "conversion": "k8s.io/apimachinery/pkg/conversion",
	"errgroup": "golang.org/x/sync/errgroup", "sync": "sync", "wait": "k8s.io/apimachinery/pkg/util/wait",
}

// TestLibraryModels runs each probe with the real library. Each answer leads to an invalid Reason
// of its own, so the findings show which answers the analysis holds possible.
func TestLibraryModels(t *testing.T) {
	m, probes := testutil.New(t), slices.Concat(decided, open)
	table := "var probes = []func(*api.Kiln){\n"
	for i, probe := range probes {
		var imports string
		for _, name := range slices.Sorted(maps.Keys(probeImports)) {
			if regexp.MustCompile(`\b` + name + `\.`).MatchString(probe) {
				imports += fmt.Sprintf("import %s %q\n", name, probeImports[name])
			}
		}
		call, question, _ := strings.Cut(probe, "? ")
		m.Write(fmt.Sprintf("near/Probe%d.go", i), fmt.Sprintf(`%sfunc Probe%d(k *api.Kiln) {%s%s
			if %s {
				meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "it is true"})
			} else {
				meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: "Fired", Status: "True", Reason: "it is false"})
			}
		}`, imports, i, probeSetting, call, question))
		table += fmt.Sprintf("near.Probe%d,\n", i)
	}
	m.Write("main/main.go", table+`}
func main() {
	var answers []string
	for _, probe := range probes {
		var k api.Kiln
		probe(&k)
		answers = append(answers, k.Status.Conditions[0].Reason)
	}
	json.NewEncoder(os.Stdout).Encode(answers)
}`)

	findings := m.Lint(condusage.Analyzer, "./near")
	for i, answer := range testutil.Execute[[]string](m) {
		var right, wrong bool
		for _, f := range findings[fmt.Sprint("Probe", i)] {
			if f.Rule == "invalid-value" {
				right, wrong = right || strings.Contains(f.Problem, answer), wrong || !strings.Contains(f.Problem, answer)
			}
		}
		if wrong && !right || i < len(decided) && (wrong || !right) {
			t.Errorf("%s\n\t%s; the analysis allows that: %t, and the opposite: %t", probes[i], answer, right, wrong)
		}
	}
}
