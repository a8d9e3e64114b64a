package transitiontime_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/condlint/analyzers/transitiontime"
	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/testutil"
)

var (
	setters = flag.Int("setters", 600, "how many setters to generate")
	seed    = flag.Uint64("seed", 1, "the generator's seed")
)

// The choices that a setter is composed of. Each works on list, the stored conditions, and c, the new one.
var (
	accesses = []struct{ param, get, set string }{
		{"k *api.Kiln", "k.Status.Conditions", "k.Status.Conditions = LIST"},
		{"k *api.Kiln", "k.GetConditions()", "k.SetConditions(LIST)"},
		{"k api.Conditioned", "k.GetConditions()", "k.SetConditions(LIST)"},
	}
	// Each look-up sets old, a pointer into the list or nil.
	lookUps = []string{
		"old := meta.FindStatusCondition(list, c.Type)",
		"var old *metav1.Condition\nfor i := range list {\nif list[i].Type == c.Type {\nold = &list[i]\nbreak\n}\n}",
		"var old *metav1.Condition\nfor i, each := range list {\nif each.Type != c.Type {\ncontinue\n}\nold = &list[i]\n}",
		"var old *metav1.Condition\nif i := slices.IndexFunc(list, func(each metav1.Condition) bool { return each.Type == c.Type }); i >= 0 {\nold = &list[i]\n}",
		"var old *metav1.Condition\nif i, ok := kit.IndexOf(list, c.Type); ok {\nold = &list[i]\n}",
		"old := kit.First(list, func(each *metav1.Condition) bool { return each.Type == c.Type })",
		"var old *metav1.Condition\nfor i := len(list) - 1; i >= 0; i-- {\nif list[i].Type == c.Type {\nold = &list[i]\ngoto found\n}\n}\nfound:",
		"var old *metav1.Condition\nfor i, each := range slices.All(list) {\nif each.Type == c.Type {\nold = &list[i]\nbreak\n}\n}",
		"byType := map[string]*metav1.Condition{}\nfor i := range list {\nbyType[list[i].Type] = &list[i]\n}\nold := byType[c.Type]",
	}
	// Each guard says whether the time moves, after the statements that it needs.
	guards = []struct{ before, moves string }{
		{"", "old.Status != c.Status"},
		{"", "!(c.Status == old.Status)"},
		{"", "kit.Flipped(*old, c)"},
		{"", "!kit.Alike(old, &c) && old.Status != c.Status"},
		{"", "old.Status != c.Status || old.LastTransitionTime.IsZero()"},
		{"", "string(old.Status) != string(c.Status)"},
		{"var moved bool\nswitch {\ncase old.Status != c.Status:\nmoved = true\ncase old.Message != c.Message:\nmoved = false\n}", "moved"},
		{"was := old.Status\nflipped := func() bool { return was != c.Status }", "flipped()"},
		{"", "old.Status != c.Status || old.Message != c.Message"},
		{"", "old.Reason != c.Reason || old.Status != c.Status"},
		{"", "!kit.Alike(old, &c)"},
		{"a, b := *old, c\na.LastTransitionTime, b.LastTransitionTime = metav1.Time{}, metav1.Time{}", "!reflect.DeepEqual(a, b)"},
		{"probe := c\nprobe.LastTransitionTime = old.LastTransitionTime", "probe != *old"},
		{"moved := false\nif old.Status != c.Status {\nmoved = true\n}\nif old.Reason != c.Reason {\nmoved = true\n}", "moved"},
		{"", "old.Message != c.Message"},
		{"", "old.Status == c.Status"},
		{"", "old != nil"},
		{"", "old.LastTransitionTime.IsZero()"},
	}
	clocks = []string{
		"metav1.Now()", "metav1.NewTime(time.Now().UTC().Truncate(time.Second))", "metav1.Time{Time: kit.Ticker.Now()}",
		"kit.Clock()", "kit.Stamp()", "kit.Stamped(c).LastTransitionTime",
	}
	// Each stamp leaves in c the time that is to be stored.
	stamps = []string{
		"c.LastTransitionTime = old.LastTransitionTime\nif MOVES {\nc.LastTransitionTime = NOW\n}",
		"c.LastTransitionTime = NOW\nif !(MOVES) {\nc.LastTransitionTime = old.LastTransitionTime\n}",
		"if MOVES {\nc.LastTransitionTime = NOW\n} else {\nc.LastTransitionTime = old.LastTransitionTime\n}",
		"c.LastTransitionTime = kit.Choose(MOVES, NOW, old.LastTransitionTime)",
	}
	stores = []string{
		"*old = c",
		"old.Status, old.Reason, old.Message, old.LastTransitionTime = c.Status, c.Reason, c.Message, c.LastTransitionTime",
		"list = append(kit.Without(list, c.Type), c)\nSET",
		"list = append(slices.DeleteFunc(slices.Clone(list), func(each metav1.Condition) bool { return each.Type == c.Type }), c)\nSET",
		"list = kit.Replaced(list, c)\nSET",
		"meta.SetStatusCondition(&list, c)\nSET",
		"defer func() { *old = c }()",
	}
	// Each of these stamps and stores in one go.
	updates = []string{
		"if MOVES {\nold.LastTransitionTime = NOW\n}\nold.Status, old.Reason, old.Message = c.Status, c.Reason, c.Message",
		"if MOVES {\nold.Status = c.Status\nold.LastTransitionTime = NOW\n}\nold.Status, old.Reason, old.Message = c.Status, c.Reason, c.Message",
		"if MOVES {\nc.LastTransitionTime = NOW\n*old = c\nreturn\n}\nold.Status, old.Reason, old.Message = c.Status, c.Reason, c.Message",
	}
)

const kit = `
type clock interface{ Now() time.Time }
type wallClock struct{}
func (wallClock) Now() time.Time { return time.Now() }
var Ticker clock = wallClock{}
var Clock = metav1.Now
func Stamp() metav1.Time { return metav1.NewTime(Ticker.Now()) }
func Stamped(c metav1.Condition) metav1.Condition { c.LastTransitionTime = Stamp(); return c }
func Flipped(a, b metav1.Condition) bool { return a.Status != b.Status }
func Alike(a, b *metav1.Condition) bool { return a.Status == b.Status && a.Reason == b.Reason && a.Message == b.Message }
func Choose[T any](first bool, a, b T) T { if first { return a }; return b }
func IndexOf(list []metav1.Condition, kind string) (int, bool) {
	for i := range list { if list[i].Type == kind { return i, true } }
	return -1, false
}
func First[T any](list []T, match func(*T) bool) *T {
	for i := range list { if match(&list[i]) { return &list[i] } }
	return nil
}
func Without(list []metav1.Condition, kind string) (rest []metav1.Condition) {
	for _, c := range list { if c.Type != kind { rest = append(rest, c) } }
	return rest
}
func Replaced(list []metav1.Condition, c metav1.Condition) []metav1.Condition {
	next := make([]metav1.Condition, len(list))
	for i := range list { if next[i] = list[i]; next[i].Type == c.Type { next[i] = c } }
	return next
}
`

// harness prints, for each setter, whether the time moved on each input.
const harness = `
func moves(set func(*api.Kiln, metav1.Condition), change func(*metav1.Condition)) bool {
	past := metav1.NewTime(time.Unix(1e9, 0))
	c := metav1.Condition{Type: "Ready", Status: "True", Reason: "Hot", Message: "1200 degrees"}
	k := &api.Kiln{}
	for _, kind := range []string{"Loaded", "Ready", "Sealed"} {
		stored := c
		stored.Type, stored.LastTransitionTime = kind, past
		k.Status.Conditions = append(k.Status.Conditions, stored)
	}
	change(&c)
	set(k, c)
	return !meta.FindStatusCondition(k.Status.Conditions, "Ready").LastTransitionTime.Equal(&past)
}

func main() {
	var seen []map[string]bool
	for _, set := range setters {
		seen = append(seen, map[string]bool{
			"Same":    moves(set, func(*metav1.Condition) {}),
			"Message": moves(set, func(c *metav1.Condition) { c.Message = "1210 degrees" }),
			"Reason":  moves(set, func(c *metav1.Condition) { c.Reason = "Soaking" }),
			"Flipped": moves(set, func(c *metav1.Condition) { c.Status = "False" }),
		})
	}
	json.NewEncoder(os.Stdout).Encode(seen)
}
`

// moved says on which inputs a setter moved the time.
type moved struct{ Same, Message, Reason, Flipped bool }

func (m moved) broken() (rules []rule.Name) {
	if m.Same {
		rules = append(rules, "reset-always")
	} else if m.Message || m.Reason {
		rules = append(rules, "reset-on-message")
	}
	if !m.Flipped {
		rules = append(rules, "stale-time")
	}
	return rules
}

// writeSetter writes near.Name, which holds the logic itself or leaves it to a helper in either package.
func writeSetter(m *testutil.Module, r *rand.Rand, name string) {
	access, guard := testutil.Pick(r, accesses), testutil.Pick(r, guards)
	update := testutil.Pick(r, stamps) + "\n" + testutil.Pick(r, stores)
	if r.IntN(3) == 0 {
		update = testutil.Pick(r, updates)
	}
	body := "list := " + access.get + "\n" + testutil.Pick(r, lookUps) +
		"\nif old == nil {\nc.LastTransitionTime = NOW\nlist = append(list, c)\nSET\nreturn\n}\n" + guard.before + "\n" + update
	body = strings.NewReplacer("MOVES", guard.moves, "NOW", testutil.Pick(r, clocks), "SET", strings.ReplaceAll(access.set, "LIST", "list")).Replace(body)
	declare := func(name string) string {
		return fmt.Sprintf("func %s(%s, c metav1.Condition) {\n%s\n}\n", name, access.param, body)
	}
	caller := "func " + name + "(k *api.Kiln, c metav1.Condition) { %s(k, c) }\n"
	switch r.IntN(3) {
	case 0:
		m.Write("near/"+name+".go", declare(name))
	case 1:
		m.Write("near/"+name+".go", fmt.Sprintf(caller, "do"+name)+declare("do"+name))
	default:
		m.Write("near/"+name+".go", fmt.Sprintf(caller, "far."+name))
		m.Write("far/"+name+".go", declare(name))
	}
}

func TestGeneratedSetters(t *testing.T) {
	m, r := testutil.New(t), rand.New(rand.NewPCG(*seed, 0))
	names, table := make([]string, *setters), "var setters = []func(*api.Kiln, metav1.Condition){\n"
	for i := range names {
		names[i] = fmt.Sprint("Set", i)
		writeSetter(m, r, names[i])
		table += "func(k *api.Kiln, c metav1.Condition) { near." + names[i] + "(k, c) },\n"
	}
	m.Write("kit/kit.go", kit)
	m.Write("main/main.go", table+"}\n"+harness)
	source := func(name string) string { return m.Read("near/"+name+".go") + m.Read("far/"+name+".go") }

	before, verdicts := testutil.Execute[[]moved](m), m.Verdicts(transitiontime.Analyzer, "./near", "./far", "./kit")
	score, joinedScore := testutil.Score{Name: "as run", Floor: 95}, testutil.Score{Name: "always joining", Floor: 80}
	for i, name := range names {
		score.Add(t, verdicts[name], before[i].broken(), source(name))
	}
	score.Add(t, verdicts["kit"], nil, kit)
	score.Check(t)
	joined := m.Verdicts(transitiontime.New(check.NewEngine(&rule.Policy{}, &model.Config{}).Joining()), "./near", "./far")
	for i, name := range names {
		joinedScore.Add(t, joined[name], before[i].broken(), source(name))
	}
	joinedScore.Check(t)

	fixed := map[string]bool{}
	for name, v := range verdicts {
		if found := v.Findings; len(found) == 1 && found[0].Fix != nil {
			m.Apply(found[0])
			fixed[name] = true
		}
	}
	after, verdicts := testutil.Execute[[]moved](m), m.Verdicts(transitiontime.Analyzer, "./near", "./far")
	for i, name := range names {
		if fixed[name] && (after[i] != moved{Flipped: before[i].Flipped} || len(verdicts[name].Findings) > 0) {
			t.Errorf("after its fix, this moves the time on %+v and has %d findings:\n%s", after[i], len(verdicts[name].Findings), source(name))
		}
	}
	if t.Logf("ran %d fixed setters", len(fixed)); len(fixed)*10 < score.Faulty {
		t.Error("too few setters were fixed")
	}
}
