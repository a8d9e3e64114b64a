package inplacecond_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/analyzers/inplacecond"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

var (
	programs = flag.Int("programs", 450, "how many programs to generate")
	seed     = flag.Uint64("seed", 1, "the generator's seed")
)

// Every program is func(w *kit.World) bool, and means to make the Ready condition of k False.
var (
	// Each source sets k.
	sources = []string{
		"k := w.Own",
		"k, _ := w.Lister.Get(\"kiln\")",
		"all, _ := w.Lister.List(labels.Everything())\nk := all[0]",
		"item, _, _ := w.Store.GetByKey(\"kiln\")\nk := item.(*api.Kiln)",
		"k, ok := w.Indexer.List()[0].(*api.Kiln)\nif !ok {\nreturn false\n}",
		"k := kit.Fetch(w.Lister)",
	}
	copies = []string{
		"", "shallow := *k\nk = &shallow", "k = kit.Shallow(k)", "k = &api.Kiln{Status: k.Status}",
		"k = &api.Kiln{Status: api.KilnStatus{Conditions: k.GetConditions()[:]}}", "_ = k.DeepCopy()",
		"k = k.DeepCopy()", "k = k.DeepCopyObject().(*api.Kiln)", "into := new(api.Kiln)\nk.DeepCopyInto(into)\nk = into",
		"k = &api.Kiln{Status: *k.Status.DeepCopy()}", "k = kit.Private(k)",
		"own := *k\nown.Status.Conditions = slices.Clone(k.Status.Conditions)\nk = &own",
		"own := *k\nown.Status.Conditions = append([]metav1.Condition(nil), k.Status.Conditions...)\nk = &own",
	}
	writes = []string{
		"meta.SetStatusCondition(&k.Status.Conditions, kit.Cold())",
		"for i := range k.Status.Conditions {\nif k.Status.Conditions[i].Type == \"Ready\" {\nk.Status.Conditions[i].Status = \"False\"\n}\n}",
		"if c := meta.FindStatusCondition(k.GetConditions(), \"Ready\"); c != nil {\nc.Status = \"False\"\n}",
		"kit.Mark(k, kit.Cold())", "kit.MarkAny(k, kit.Cold())", "kit.Cool(k)",
		"func() { kit.Mark(k, kit.Cold()) }()",
		"func() {\ndefer kit.Cool(k)\n}()",
		"k.Status.Conditions = kit.Edited(k.Status.Conditions, kit.Cold())",
		"k.Status.Conditions = kit.With(k.Status.Conditions, kit.Cold())",
	}
	// Each baseline sets before, and says what it is later compared with.
	baselines = []struct {
		take, live string
		list       bool
	}{
		{"before := k.Status", "k.Status", false},
		{"before := *k", "*k", false},
		{"before := *kit.Shallow(k)", "*k", false},
		{"before := *k.Status.DeepCopy()", "k.Status", false},
		{"before := k.DeepCopy().Status", "k.Status", false},
		{"before := k.DeepCopy()", "k", false},
		{"before := k.Status.Conditions", "k.Status.Conditions", true},
		{"before := k.GetConditions()", "k.GetConditions()", true},
		{"before := k.Status.Conditions[:len(k.Status.Conditions)]", "k.Status.Conditions", true},
		{"before := slices.Clone(k.Status.Conditions)", "k.Status.Conditions", true},
		{"before := append(k.Status.Conditions[:0:0], k.Status.Conditions...)", "k.GetConditions()", true},
		{"before := make([]metav1.Condition, len(k.Status.Conditions))\ncopy(before, k.Status.Conditions)", "k.Status.Conditions", true},
	}
	comparisons = []string{
		"!reflect.DeepEqual(before, LIVE)", "!equality.Semantic.DeepEqual(LIVE, before)", "!cmp.Equal(before, LIVE)",
		"cmp.Diff(before, LIVE) != \"\"", "kit.Differ(before, LIVE)",
	}
	listComparisons = []string{
		"!slices.Equal(before, LIVE)", "!kit.SameStatuses(before, LIVE)",
		"!slices.EqualFunc(before, LIVE, func(a, b metav1.Condition) bool { return a.Status == b.Status })",
	}
	// Each target leads to a condition or a list, does WRITE or GROW to it, and may then store it back.
	targets = []struct{ reach, back string }{
		{"for i, c := range k.Status.Conditions {\nif _ = i; c.Type == \"Ready\" {\nWRITE\nBACK\n}\n}", "k.Status.Conditions[i] = c"},
		{"for i := range k.Status.Conditions {\nif c := &k.Status.Conditions[i]; c.Type == \"Ready\" {\nWRITE\n}\n}", ""},
		{"if c := kit.Copied(k, \"Ready\"); c != nil {\nWRITE\nBACK\n}", "kit.Mark(k, *c)"},
		{"if c := kit.Found(k, \"Ready\"); c != nil {\nWRITE\n}", ""},
		{"byType := kit.ByType(k)\nif c, ok := byType[\"Ready\"]; ok {\nWRITE\nBACK\n}\nkit.Mark(k, byType[\"Ready\"])", "byType[\"Ready\"] = c"},
		{"list := k.Status.Conditions\nGROW\nBACK", "k.Status.Conditions = list"},
		{"list := k.GetConditions()\nGROW\nBACK", "k.SetConditions(list)"},
		{"func(list []metav1.Condition) {\nGROW\nBACK\n}(k.Status.Conditions)", "k.Status.Conditions = list"},
		{"status := k.Status\nmeta.SetStatusCondition(&status.Conditions, kit.Vented())\nBACK", "k.Status = status"},
	}
	edits = []string{"c.Status = \"False\"", "c.Status, c.Reason = \"False\", \"Cold\""}
	grows = []string{"meta.SetStatusCondition(&list, kit.Vented())", "kit.Put(&list, kit.Vented())", "list = kit.With(list, kit.Vented())"}
)

const kit = `
type Lister interface {
	List(labels.Selector) ([]*api.Kiln, error)
	Get(name string) (*api.Kiln, error)
}
type World struct {
	Own     *api.Kiln
	Lister  Lister
	Store   cache.Store
	Indexer cache.Indexer
}
func Cold() metav1.Condition { return metav1.Condition{Type: "Ready", Status: "False", Reason: "Cold"} }
func Vented() metav1.Condition { return metav1.Condition{Type: "Vented", Status: "True", Reason: "Open"} }
func Fetch(l Lister) *api.Kiln { k, _ := l.Get("kiln"); return k }
func Shallow(k *api.Kiln) *api.Kiln { c := *k; return &c }
func Private(k *api.Kiln) *api.Kiln {
	c := Shallow(k)
	c.Status.Conditions = make([]metav1.Condition, len(k.Status.Conditions))
	copy(c.Status.Conditions, k.Status.Conditions)
	return c
}
func Put(list *[]metav1.Condition, c metav1.Condition) { meta.SetStatusCondition(list, c) }
func Mark(k api.Conditioned, c metav1.Condition) { list := k.GetConditions(); Put(&list, c); k.SetConditions(list) }
func MarkAny[T api.Conditioned](k T, c metav1.Condition) { k.SetConditions(Edited(k.GetConditions(), c)) }
func Cool(k *api.Kiln) { Mark(k, Cold()) }
func Edited(list []metav1.Condition, c metav1.Condition) []metav1.Condition { Put(&list, c); return list }
func With(list []metav1.Condition, c metav1.Condition) []metav1.Condition { return Edited(slices.Clone(list), c) }
func Found(k *api.Kiln, kind string) *metav1.Condition { return meta.FindStatusCondition(k.Status.Conditions, kind) }
func Copied(k *api.Kiln, kind string) *metav1.Condition {
	for _, c := range k.Status.Conditions { if c.Type == kind { return &c } }
	return nil
}
func ByType(k *api.Kiln) map[string]metav1.Condition {
	byType := map[string]metav1.Condition{}
	for _, c := range k.Status.Conditions { byType[c.Type] = c }
	return byType
}
func Differ(a, b any) bool { return !reflect.DeepEqual(a, b) }
func SameStatuses(a, b []metav1.Condition) bool {
	for i := range a { if i >= len(b) || a[i].Status != b[i].Status { return false } }
	return len(a) == len(b)
}
`

const harness = `
type lister struct{ cache.Indexer }
func (l lister) Get(name string) (*api.Kiln, error) { k, _, err := l.GetByKey(name); return k.(*api.Kiln), err }
func (l lister) List(s labels.Selector) (all []*api.Kiln, err error) {
	return all, cache.ListAll(l.Indexer, s, func(k any) { all = append(all, k.(*api.Kiln)) })
}
func kiln() *api.Kiln {
	k := &api.Kiln{ObjectMeta: metav1.ObjectMeta{Name: "kiln"}}
	for _, kind := range []string{"Loaded", "Ready", "Sealed"} {
		k.Status.Conditions = append(k.Status.Conditions, metav1.Condition{Type: kind, Status: "True", Reason: "Hot"})
	}
	return k
}
func main() {
	var seen []map[string]bool
	for _, program := range programs {
		indexer, cached, own := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil), kiln(), kiln()
		indexer.Add(cached)
		result := program(&kit.World{Own: own, Lister: lister{indexer}, Store: indexer, Indexer: indexer})
		seen = append(seen, map[string]bool{"Result": result, "CacheChanged": !reflect.DeepEqual(cached, kiln()), "OwnChanged": !reflect.DeepEqual(own, kiln())})
	}
	json.NewEncoder(os.Stdout).Encode(seen)
}
`

// seen is what running a program showed.
type seen struct{ Result, CacheChanged, OwnChanged bool }

// compose returns a program's body, and how to tell from a run which rules it breaks.
func compose(r *rand.Rand) (string, func(seen) []rule.Name) {
	when := func(broken bool, rules ...rule.Name) []rule.Name {
		if broken {
			return rules
		}
		return nil
	}
	switch r.IntN(5) {
	case 0, 1:
		body := testutil.Pick(r, sources) + "\n" + testutil.Pick(r, copies) + "\n" + testutil.Pick(r, writes) + "\nreturn meta.IsStatusConditionFalse(k.Status.Conditions, \"Ready\")"
		return body, func(s seen) []rule.Name { return when(s.CacheChanged, "cache-write") }
	case 2, 3:
		baseline, compare := testutil.Pick(r, baselines), testutil.Pick(r, comparisons)
		if baseline.list {
			compare = testutil.Pick(r, slices.Concat(comparisons, listComparisons))
		}
		steps := []string{baseline.take, testutil.Pick(r, writes)}
		if r.IntN(5) == 0 {
			slices.Reverse(steps)
		}
		body := "k := w.Own\n" + strings.Join(steps, "\n") + "\nreturn " + strings.ReplaceAll(compare, "LIVE", baseline.live)
		return body, func(s seen) []rule.Name { return when(s.OwnChanged && !s.Result, "stale-snapshot") }
	}
	target := testutil.Pick(r, targets)
	body := strings.NewReplacer("WRITE", testutil.Pick(r, edits), "GROW", testutil.Pick(r, grows), "BACK", testutil.Pick(r, []string{target.back, ""})).Replace(target.reach)
	return "k := w.Own\n" + body + "\nreturn false", func(s seen) []rule.Name { return when(!s.OwnChanged, "lost-write", "lost-append") }
}

func TestGeneratedPrograms(t *testing.T) {
	m, r := testutil.New(t), rand.New(rand.NewPCG(*seed, 0))
	names, oracles := make([]string, *programs), make([]func(seen) []rule.Name, *programs)
	table := "var programs = []func(*kit.World) bool{\n"
	for i := range names {
		var body string
		names[i] = fmt.Sprint("Run", i)
		body, oracles[i] = compose(r)
		m.Write("near/"+names[i]+".go", fmt.Sprintf("func %s(w *kit.World) bool {\n%s\n}\n", names[i], body))
		table += "near." + names[i] + ",\n"
	}
	m.Write("kit/kit.go", kit)
	m.Write("main/main.go", table+"}\n"+harness)
	source := func(name string) string { return m.Read("near/" + name + ".go") }
	engine := func() *check.Engine {
		// That rule states a convention, which no run can confirm.
		return check.NewEngine(&rule.Policy{Switches: map[rule.Name]bool{"slice-param": false}}, &model.Config{})
	}
	lint := func() map[string]testutil.Verdict { return m.Verdicts(inplacecond.New(engine()), "./near", "./kit") }

	before, verdicts := testutil.Execute[[]seen](m), lint()
	joined := m.Verdicts(inplacecond.New(engine().Joining()), "./near")
	score, joinedScore := testutil.Score{Name: "as run", Floor: 95}, testutil.Score{Name: "always joining", Floor: 80}
	for i, name := range names {
		score.Add(t, verdicts[name], oracles[i](before[i]), source(name))
		joinedScore.Add(t, joined[name], oracles[i](before[i]), source(name))
	}
	score.Add(t, verdicts["kit"], nil, kit)
	score.Check(t)
	joinedScore.Check(t)

	fixed := map[string]bool{}
	for name, v := range verdicts {
		if found := v.Findings; len(found) == 1 && found[0].Fix != nil {
			m.Apply(found[0])
			fixed[name] = true
		}
	}
	after, verdicts := testutil.Execute[[]seen](m), lint()
	for i, name := range names {
		if fixed[name] && (!after[i].OwnChanged || len(oracles[i](after[i])) > 0 || len(verdicts[name].Findings) > 0) {
			t.Errorf("after its fix, this does %+v and has %d findings:\n%s", after[i], len(verdicts[name].Findings), source(name))
		}
	}
	if t.Logf("ran %d fixed programs", len(fixed)); len(fixed)*10 < score.Faulty {
		t.Error("too few programs were fixed")
	}
}
