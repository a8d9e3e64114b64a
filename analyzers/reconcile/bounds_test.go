package reconcile_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/analyzers/condusage"
	"example.com/condlint/analyzers/inplacecond"
	"example.com/condlint/analyzers/reconcile"
	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

// repeated writes a text n times, with # counting from 0 and $ one ahead of it.
func repeated(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "$", fmt.Sprint(i+1)).Replace(text) + "\n")
	}
	return all.String()
}

const kilns = `
type Kilns interface {
	Get(string, metav1.GetOptions) (*api.Kiln, error)
	UpdateStatus(*api.Kiln, metav1.UpdateOptions) (*api.Kiln, error)
}
func mark(k *api.Kiln, kind string, status metav1.ConditionStatus, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: status, Reason: reason})
}
func save(kilns Kilns, k *api.Kiln) error {
	_, err := kilns.UpdateStatus(k, metav1.UpdateOptions{})
	return err
}
`

func passOf(body string) string {
	return kilns + "func Pass(kilns Kilns, read func(int) int) error {\nk, err := kilns.Get(\"kiln\", metav1.GetOptions{})\nif err != nil {\nreturn err\n}\n" + body + "\n}\n"
}

// chain writes functions that lead through depth calls to the last, which has the body.
func chain(depth int, params, args, results, last string) string {
	return repeated(depth, fmt.Sprintf("func step#(%s) %s { return step$(%s) }", params, results, args)) +
		fmt.Sprintf("func step%d(%s) %s {\n%s\n}\n", depth, params, results, last)
}

// TestBounds shows that what is too deep or too large costs no false finding, and that the coverage tells of it.
func TestBounds(t *testing.T) {
	const fired = "mark(k, \"Fired\", \"True\", \"Hot\")\n"
	zones := "func zones(k *api.Kiln, read func(int) int) {\n" + repeated(60, "if read(#) > 0 {\nmark(k, \"Zone#\", \"True\", \"Hot\")\n}") + "}\n"
	tests := []struct {
		name, source string
		want         []rule.Name
		// cut is set when the coverage must name a function as partial.
		cut bool
	}{
		{name: "doubling", cut: true, source: passOf("step0(k)\nreturn save(kilns, k)") +
			repeated(60, "func step#(k *api.Kiln) { step$(k); step$(k) }") + "func step60(k *api.Kiln) {" + fired + "}"},
		{name: "doublingfault", cut: true, want: []rule.Name{"invalid-value"}, source: passOf("step0(k)\nreturn save(kilns, k)") +
			repeated(60, "func step#(k *api.Kiln) { step$(k); step$(k) }") + `func step60(k *api.Kiln) { mark(k, "Fired", "True", "too hot") }`},
		{name: "othertypes", cut: true, source: passOf("if read(0) > 0 {\n"+fired+"return save(kilns, k)\n}\nzones(k, read)\nreturn save(kilns, k)") + zones},
		{
			name: "othertypesfault", cut: true, want: []rule.Name{"unsaved-return"},
			source: passOf("if read(0) > 0 {\n"+fired+"return nil\n}\nzones(k, read)\nreturn save(kilns, k)") + zones,
		},
		{name: "exits", source: passOf(repeated(100, "if read(#) > 0 {\nmark(k, \"Fired\", \"False\", \"Step#\")\nreturn save(kilns, k)\n}") + fired + "return save(kilns, k)")},
		{name: "exitsfault", want: []rule.Name{"unsaved-return"},
			source: passOf(repeated(99, "if read(#) > 0 {\nmark(k, \"Fired\", \"False\", \"Step#\")\nreturn save(kilns, k)\n}") + fired + "return nil")},
		{name: "onereturn", want: []rule.Name{"unsaved-return"}, source: kilns + "func Pass(kilns Kilns, read func(int) int) (err error) {\ndefer read(0)\n" +
			"if k, err := kilns.Get(\"kiln\", metav1.GetOptions{}); err == nil {\n" + fired + "}\n" + repeated(20, "if read(#) > 0 {\nread($)\n}") + "return\n}\n"},
		{name: "emptyliteral", want: []rule.Name{"unsaved-return"}, source: passOf("failed := []string{}\n" +
			repeated(40, "if read(#) > 0 {\nfailed = append(failed, k.Name)\n}") + "if len(failed) > 0 {\nreturn save(kilns, k)\n}\n" + fired + "return nil")},
		{name: "text", source: passOf("text := \"Hot\"\n" + repeated(40, "text += text") +
			"meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: \"Fired\", Status: \"True\", Reason: \"Hot\", Message: text[:3]})\nreturn save(kilns, k)")},
		{name: "textfault", want: []rule.Name{"invalid-value"}, source: passOf("text := \"Hot\"\n" + repeated(40, "text += text") +
			"meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: \"Fired\", Status: \"True\", Reason: \"too hot\", Message: text})\nreturn save(kilns, k)")},

		// In each of these, what makes the pass sound lies beyond the depth that is followed.
		{name: "deepsave", cut: true, source: passOf(fired+"return step0(kilns, k)") + chain(60, "kilns Kilns, k *api.Kiln", "kilns, k", "error", "return save(kilns, k)")},
		{name: "deepguard", cut: true, source: passOf("if step0(k) {\n"+
			"k.Status.Conditions = append(k.Status.Conditions, metav1.Condition{Type: \"Fired\", Status: \"True\", Reason: \"Hot\", LastTransitionTime: metav1.Now()})\n}\nreturn save(kilns, k)") +
			chain(60, "k *api.Kiln", "k", "bool", `return meta.FindStatusCondition(k.Status.Conditions, "Fired") == nil`)},
		{name: "deepcopy", source: passOf("before := step0(k)\n"+fired+"if reflect.DeepEqual(before, k.Status) {\nreturn nil\n}\nreturn save(kilns, k)") +
			chain(60, "k *api.Kiln", "k", "api.KilnStatus", "return *k.Status.DeepCopy()")},
		{name: "deepreason", source: passOf("c := metav1.Condition{Type: \"Fired\", Status: \"True\"}\nstep0(&c)\nmeta.SetStatusCondition(&k.Status.Conditions, c)\nreturn save(kilns, k)") +
			chain(60, "c *metav1.Condition", "c", "bool", "c.Reason = \"Hot\"\nreturn true")},
		{name: "deeptime", cut: true, source: passOf("c := metav1.Condition{Type: \"Fired\", Status: \"True\", Reason: \"Hot\", LastTransitionTime: metav1.Now()}\nstep0(k, &c)\n"+
			"k.Status.Conditions = []metav1.Condition{c}\nreturn save(kilns, k)") +
			chain(60, "k *api.Kiln, c *metav1.Condition", "k, c", "bool",
				"old := meta.FindStatusCondition(k.Status.Conditions, c.Type)\nif old != nil && old.Status == c.Status {\nc.LastTransitionTime = old.LastTransitionTime\n}\nreturn true")},

		{name: "copies", source: passOf(repeated(40, "before# := k\nif read(#) > 0 {\nk = k.DeepCopy()\n"+fired+"}") +
			repeated(40, "if meta.IsStatusConditionFalse(before#.Status.Conditions, \"Fired\") {\nread(#)\n}") + "return save(kilns, k)")},
	}
	m := testutil.New(t)
	for _, test := range tests {
		m.Write(test.name+"/"+test.name+".go", test.source)
	}
	got, cut := map[string][]rule.Name{}, map[string]bool{}
	for _, analyzer := range []*analysis.Analyzer{transitiontime.Analyzer, inplacecond.Analyzer, condusage.Analyzer, reconcile.Analyzer} {
		for _, result := range m.Results(analyzer, "./...") {
			if len(result.Failures) > 0 {
				t.Error(result.Failures)
			}
			for _, f := range result.Findings {
				got[stem(f.Site.Start.Filename)] = append(got[stem(f.Site.Start.Filename)], f.Rule)
			}
			for _, u := range result.Undecided {
				cut[stem(u.At.Filename)] = true
			}
		}
	}
	for _, test := range tests {
		if !slices.Equal(got[test.name], test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got[test.name], test.want)
		}
		if cut[test.name] != test.cut {
			t.Errorf("%s: cut short: %t, want %t", test.name, cut[test.name], test.cut)
		}
	}
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), ".go") }
