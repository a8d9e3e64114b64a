package reconcile_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/analyzers/inplacecond"
	"example.com/condlint/analyzers/reconcile"
	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

var (
	passes = flag.Int("passes", 30, "how many passes each generator composes; each is written in four forms")
	seed   = flag.Uint64("seed", 1, "the generators' seed")
)

// A pass is a list of statements that mean to store the condition c in one of the lists of k. @Name( calls a helper.
// Unrelated code may stand at these two marks; at the first it sets other types on k itself.
const onOwn, onOther = "k", "w.Other"

const (
	fetch  = "k, err := w.Studios.Get(\"studio\", metav1.GetOptions{})\nif err != nil {\nreturn err\n}"
	choose = "c := metav1.Condition{Type: \"Ready\", Status: \"False\", Reason: \"Probed\", Message: w.Message}\nif w.Hot {\nc.Status = \"True\"\n}"
	insert = "if old == nil {\nc.LastTransitionTime = metav1.Now()\n*list = append(*list, c)\n} else "
)

var (
	// Each place sets list, a pointer to one of the lists.
	places = []string{
		"list := &k.Status.Conditions",
		"list := &k.Status.Conditions",
		"shelf := kit.ShelfOf(k, \"top\")\nif shelf == nil {\nreturn nil\n}\nlist := &shelf.Conditions",
		"room := k.Status.Rooms[\"north\"]\nif room == nil {\nreturn nil\n}\nlist := &room.Conditions",
	}
	soundSets = []string{
		"@Set(list, c)",
		"if old := @Find(*list, c.Type); old != nil {\nc.LastTransitionTime = @Since(*list, c)\n*old = c\n} else {\n@Set(list, c)\n}",
		"old := @Find(*list, c.Type)\n" + insert + "{\nif @Flipped(*old, c) {\nold.LastTransitionTime = metav1.Now()\n}\nold.Status, old.Message = c.Status, c.Message\n}",
	}
	timedSets = []string{
		"old := @Find(*list, c.Type)\n" + insert + "{\nc.LastTransitionTime = metav1.Now()\n*old = c\n}",
		"old := @Find(*list, c.Type)\n" + insert + "if @Flipped(*old, c) || old.Message != c.Message {\nc.LastTransitionTime = metav1.Now()\n*old = c\n}",
		"old := @Find(*list, c.Type)\n" + insert + "{\nold.Status, old.Message = c.Status, c.Message\n}",
		"c.LastTransitionTime = @Since(*list, c)\nmeta.RemoveStatusCondition(list, c.Type)\n*list = append(*list, c)",
		"earlier := slices.Clone(*list)\nmeta.RemoveStatusCondition(list, c.Type)\n@Set(list, c)\n@Restore(*list, earlier)",
	}
	openings = []string{
		"@Set(list, metav1.Condition{Type: \"Ready\", Status: \"Unknown\", Reason: \"Probing\"})",
		"meta.RemoveStatusCondition(list, \"Ready\")",
		"if @Lacks(*list, \"Ready\") {\n@Set(list, metav1.Condition{Type: \"Ready\", Status: \"Unknown\", Reason: \"Probing\"})\n}",
		"@Set(list, metav1.Condition{Type: \"Probing\", Status: \"Unknown\", Reason: \"Probing\"})",
		"meta.RemoveStatusCondition(list, \"Probing\")",
	}
	saves = []string{"_, err = w.Studios.UpdateStatus(k, metav1.UpdateOptions{})", "err = @Save(w.Studios, k)"}
	// Only the first three make k wholly private.
	copies = []string{
		"k = k.DeepCopy()", "k = @Private(k)", "own := *k\nk = &own\n@Detach(k)", "", "own := *k\nk = &own",
		"own := *k\nown.Status.Conditions = slices.Clone(k.Status.Conditions)\nk = &own",
	}
	baselines = []string{
		"before := k.Status", "before := k.DeepCopy().Status", "before := @Private(k).Status", "before := k.Status\n@Detach(k)",
		"before := k.Status\nbefore.Conditions = slices.Clone(before.Conditions)",
	}
	edits = []string{
		"for _, each := range *list {\nif each.Type == c.Type {\neach.Status = c.Status\n}\n}",
		"for _, each := range *list {\nif each.Type == c.Type {\neach.Status = c.Status\n@Set(list, each)\n}\n}",
		"if old := @Find(*list, c.Type); old != nil {\nold.Status = c.Status\n}",
		"if old := @Find(*list, c.Type); old != nil {\nnext := *old\nnext.Status = c.Status\n}",
	}
)

// A generator composes a pass, and says how to tell from its runs which rules it breaks.
type generator struct {
	name     string
	analyzer func(*check.Engine) *analysis.Analyzer
	compose  func(*rand.Rand) ([]string, func(harms) []rule.Name)
}

var generators = []generator{{"times", transitiontime.New, composeTimes}, {"aliases", inplacecond.New, composeAliases}, {"saves", reconcile.New, composeSaves}}

func when(broken bool, rules ...rule.Name) []rule.Name {
	if broken {
		return rules
	}
	return nil
}

func composeTimes(r *rand.Rand) ([]string, func(harms) []rule.Name) {
	opening, set := testutil.Pick(r, openings), testutil.Pick(r, soundSets)
	if r.IntN(2) == 0 {
		opening, set = testutil.Pick(r, openings[2:]), testutil.Pick(r, timedSets)
	}
	steps := []string{fetch, onOwn, testutil.Pick(r, places), opening, onOwn, choose, set, onOwn, testutil.Pick(r, saves), "return err"}
	return steps, func(h harms) []rule.Name {
		return slices.Concat(when(h.ResetAlways, "reset-always"), when(h.ResetOnMessage && !h.ResetAlways, "reset-on-message"), when(h.StaleTime, "stale-time"))
	}
}

func composeAliases(r *rand.Rand) ([]string, func(harms) []rule.Name) {
	place, set, save := testutil.Pick(r, places), testutil.Pick(r, soundSets), testutil.Pick(r, saves)
	switch r.IntN(3) {
	case 0:
		i, mark := r.IntN(len(copies)), onOther
		if i < 3 {
			mark = onOwn
		}
		steps := []string{"k, err := w.Lister.Get(\"studio\")\nif err != nil {\nreturn err\n}", onOther, copies[i], mark, place, choose, set, mark, save, "return err"}
		return steps, func(h harms) []rule.Name { return when(h.CacheChanged, "cache-write") }
	case 1:
		steps := []string{fetch, onOther, testutil.Pick(r, baselines), onOther, place, choose, set, onOther, "if !reflect.DeepEqual(before, k.Status) {\n" + save + "\n}", "return err"}
		return steps, func(h harms) []rule.Name { return when(h.NotStored, "stale-snapshot") }
	}
	steps := []string{fetch, onOwn, place, choose, onOwn, testutil.Pick(r, edits), onOwn, save, "return err"}
	return steps, func(h harms) []rule.Name { return when(h.NotStored, "lost-write") }
}

func composeSaves(r *rand.Rand) ([]string, func(harms) []rule.Name) {
	set, save := choose+"\n"+testutil.Pick(r, soundSets), testutil.Pick(r, saves)
	deferred := "defer func() { " + save + " }()"
	middle := testutil.Pick(r, [][]string{
		{onOwn, set, onOwn, save},
		{onOwn, save, onOther, set},
		{onOwn, set, "if !w.Hot {\nreturn nil\n}", onOwn, save},
		{onOwn, set, "if !w.Hot {\n" + save + "\nreturn err\n}", onOwn, save},
		{deferred, onOwn, set, "if !w.Hot {\nreturn nil\n}", onOwn},
		{onOther, set, "if !w.Hot {\nreturn nil\n}", deferred, onOwn},
	})
	steps := slices.Concat([]string{fetch, testutil.Pick(r, places)}, middle, []string{"return err"})
	return steps, func(h harms) []rule.Name { return when(h.NotStored, "unsaved-return") }
}

// In unrelated code, K is an object and # a number. The first three set a type on each branch.
var unrelated = []string{
	"if w.Flag(#) {\nkit.Mark(K, \"Zone#\", \"True\", \"Hot\")\n} else {\nkit.Mark(K, \"Zone#\", \"False\", \"Cold\")\n}",
	"if w.Flag(#) {\nmeta.SetStatusCondition(&K.Status.Conditions, metav1.Condition{Type: \"Zone#\", Status: \"True\", Reason: \"Hot\"})\n} else {\n" +
		"meta.SetStatusCondition(&K.Status.Conditions, metav1.Condition{Type: \"Zone#\", Status: \"False\", Reason: \"Cold\"})\n}",
	"if failure := w.Step(#); failure != nil {\nkit.Mark(K, \"Zone#\", \"False\", \"Failed\")\n} else {\nkit.Mark(K, \"Zone#\", \"True\", \"Hot\")\n}",
	"if failure := w.Step(#); failure != nil {\nreturn fmt.Errorf(\"step # of %s: %w\", K.Name, failure)\n}",
	"wide# := w.Flag(#) && K.Name != \"\"\nif wide# || w.Flag(#+1) {\n_ = fmt.Sprint(K, wide#)\n}",
	"if meta.IsStatusConditionFalse(K.Status.Conditions, \"Zone1\") && w.Flag(#) {\nmeta.RemoveStatusCondition(&K.Status.Conditions, \"Spare#\")\n}",
}

// A form is one way to write a pass. Its weight, in IR instructions, decides whether paths are joined and calls summarised.
type form struct {
	name             string
	zones, minWeight int
}

var forms = []form{{"Plain", 0, 0}, {"Joined", 6, 501}, {"Summarised", 18, 2001}}

var helperCall = regexp.MustCompile(`@(\w+)\(`)

// render writes a pass among steps that set as many other types as there are zones, and as many steps that set none.
func render(r *rand.Rand, name string, steps []string, zones int, call string) string {
	var marks []int
	for i, step := range steps {
		if step == onOwn || step == onOther {
			marks = append(marks, i)
		}
	}
	text := slices.Clone(steps)
	for _, i := range marks {
		text[i] = ""
	}
	for n := range 2 * zones {
		i, kinds := testutil.Pick(r, marks), unrelated[n%2*3:][:3]
		text[i] += strings.NewReplacer("K", steps[i], "#", fmt.Sprint(n+1)).Replace(testutil.Pick(r, kinds)) + "\n"
	}
	return "func " + name + "(w *kit.World) error {\n" + helperCall.ReplaceAllString(strings.Join(text, "\n"), call) + "\n}\n"
}

const followed = "kit.$1("

var unfollowed = []string{"w.Funcs.$1(", "w.Methods.$1(", "kit.Deep$1(len(w.Message), "}

// weighing returns an engine that notes the weight of each function that it runs.
func weighing(weights *sync.Map) *check.Engine {
	// That rule states a convention, which no run can confirm.
	policy := &rule.Policy{Switches: map[rule.Name]bool{"slice-param": false}}
	engine, scales := check.NewEngine(policy, &model.Config{}), &check.Family{Name: "scales", Doc: "weigh functions"}
	scales.Add(check.Rule{Name: "invalid-value", Watch: func(fn *check.Function) { weights.Store(fn.Label, fn.Weight) }})
	scales.Analyzer(engine)
	return engine
}

func reported(v testutil.Verdict) (rules []rule.Name) {
	for _, f := range v.Findings {
		rules = append(rules, f.Rule)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// scores holds one for the engine as users run it, and one for the engine that always joins.
type scores [2]testutil.Score

// TestGeneratedPasses runs whole passes, and holds three analyzers against what they did.
func TestGeneratedPasses(t *testing.T) {
	m, r := testutil.New(t), rand.New(rand.NewPCG(*seed, 0))
	oracles := map[string]func(harms) []rule.Name{}
	var imports, table strings.Builder
	for _, g := range generators {
		fmt.Fprintf(&imports, "import \"example.com/fixtures/%s\"\n", g.name)
		for i := range *passes {
			var steps []string
			id := fmt.Sprint(g.name, i)
			steps, oracles[id] = g.compose(r)
			write := func(form string, zones int, call string) {
				m.Write(g.name+"/"+form+id+".go", render(r, form+id, steps, zones, call))
				fmt.Fprintf(&table, "%[1]q: %[2]s.%[1]s,\n", form+id, g.name)
			}
			for _, f := range forms {
				write(f.name, f.zones, followed)
			}
			write("Hidden", testutil.Pick(r, forms[:2]).zones, testutil.Pick(r, unfollowed))
		}
	}
	source, bindings := kitSource()
	m.Write("kit/kit.go", source)
	m.Write("main/main.go", imports.String()+"var passes = map[string]func(*kit.World) error{\n"+table.String()+"}\n"+bindings+harness)
	seen := testutil.Execute[map[string]harms](m)

	for _, g := range generators {
		t.Run(g.name, func(t *testing.T) {
			var weights sync.Map
			verdicts := m.Verdicts(g.analyzer(weighing(&weights)), "./"+g.name, "./kit")
			joined := m.Verdicts(g.analyzer(weighing(&sync.Map{}).Joining()), "./"+g.name)
			// Each program counts once for each form, so the share that is declared varies widely with the seed.
			shown := scores{{Name: "followed", Floor: 50}, {Name: "followed, always joining", Floor: 50}}
			// Where the helpers are hidden, every fault may be undecided.
			hidden := scores{{Name: "hidden"}, {Name: "hidden, always joining"}}
			for i := range *passes {
				id := fmt.Sprint(g.name, i)
				broken, plain := oracles[id](seen["Plain"+id]), reported(verdicts["Plain"+id])
				add := func(score *scores, name string) {
					if got := oracles[id](seen[name]); !slices.Equal(got, broken) {
						t.Fatalf("%s breaks %v, but its plain form %v", name, got, broken)
					}
					score[0].Add(t, verdicts[name], broken, m.Read(g.name+"/"+name+".go"))
					score[1].Add(t, joined[name], broken, m.Read(g.name+"/"+name+".go"))
				}
				for _, f := range forms {
					name := f.name + id
					add(&shown, name)
					if weight, _ := weights.LoadOrStore(name, 0); weight.(int) < f.minWeight {
						t.Errorf("%s weighs %d, want at least %d", name, weight, f.minWeight)
					}
					if got := reported(verdicts[name]); !slices.Equal(got, plain) {
						t.Errorf("unrelated code turns the verdict %v into %v:\n%s", plain, got, m.Read(g.name+"/"+name+".go"))
					}
				}
				add(&hidden, "Hidden"+id)
			}
			if got := reported(verdicts["kit"]); len(got) > 0 {
				t.Errorf("the sound helpers are reported for %v", got)
			}
			for _, score := range slices.Concat(shown[:], hidden[:]) {
				score.Check(t)
			}
		})
	}
}
