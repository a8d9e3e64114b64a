package catalog_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/testutil"
)

// A program makes a condition, sends it on its way, and stores it, in one of several spellings each. All of it
// may lie behind a test. n is the program's input, and # stands for its number, so that it has a Type of its own.
var (
	makings = []string{
		`c := metav1.Condition{Type: "T#", Status: "True", Reason: "Plain#"}`,
		`c := metav1.Condition{Type: "T#", Status: "False", Reason: "Late#"}
		if n == 0 { c.Status, c.Reason = "True", "Early#"; goto made }
		c.Reason = "Later#"
		made:`,
		`staged := []metav1.Condition{{Type: "T#", Status: "False", Reason: "Staged#"}}
		found := meta.FindStatusCondition(staged, "T#")
		if n == 0 { found.Status, found.Reason = "True", "Edited#" }
		c := staged[0]`,
		`notes := map[string]*note{"T#": {Status: "Unknown", Reason: "Unseen#"}}
		if seen := notes["T#"]; n == 0 { seen.Status, seen.Reason = "True", "Seen#" }
		var c metav1.Condition
		for kind, v := range notes { c = metav1.Condition{Type: kind, Status: v.Status, Reason: v.Reason} }`,
		`reason := "Default#"
		json.Unmarshal([]byte("\"Decoded\""), &reason)
		c := metav1.Condition{Type: "T#", Status: "True", Reason: reason}`,
	}
	routes = []string{
		`STORE`,
		`later(func() { STORE })`,
		`queue.add(func() { STORE }); queue.run()`,
		`pipe := make(chan metav1.Condition, 1); pipe <- c; { c := <-pipe; STORE }`,
		`var box any = c; { c := box.(metav1.Condition); STORE }`,
	}
	stores = []string{
		`meta.SetStatusCondition(&k.Status.Conditions, c)`,
		`k.SetConditions(append(k.GetConditions(), c))`,
	}
	gates = []string{
		`true`,
		`func() bool { found := false; scan(&found); return found }()`,
		`func() bool { found := false; p := &found; *p = true; return found }()`,
	}
	removals = []string{
		`meta.RemoveStatusCondition(&k.Status.Conditions, "Old")`,
		`if i, c := position(k, "Old"); c != nil { k.Status.Conditions = append(k.Status.Conditions[:i], k.Status.Conditions[i+1:]...) }`,
		`for i, c := range k.Status.Conditions { if c.Message == "old" { k.Status.Conditions = append(k.Status.Conditions[:i], k.Status.Conditions[i+1:]...); break } }`,
		`k.Status.Conditions = slices.DeleteFunc(k.Status.Conditions, func(c metav1.Condition) bool { return c.Reason == "Aged" })`,
		`var kept []metav1.Condition; for _, c := range k.Status.Conditions { if c.Status == "False" { continue }; kept = append(kept, c) }; k.Status.Conditions = kept`,
		`var kept []metav1.Condition; for _, c := range k.Status.Conditions { if !isOld(c) { kept = append(kept, c) } }; k.Status.Conditions = kept`,
		`k.Status.Conditions = k.Status.Conditions[1:]`,
	}
	// keepers look like removals, and are none.
	keepers = []string{
		`var kept []metav1.Condition; for _, c := range k.Status.Conditions { if c.Status == "False" { n++ }; kept = append(kept, c) }; k.Status.Conditions = kept`,
		`k.Status.Conditions = k.Status.Conditions[:len(k.Status.Conditions)]`,
	}
)

const kit = `
type note struct { Status metav1.ConditionStatus; Reason string }
type jobs struct{ list []any }
var queue jobs
func (j *jobs) add(f func()) { j.list = append(j.list, f) }
func (j *jobs) run() { for _, f := range j.list { reflect.ValueOf(f).Call(nil) }; j.list = nil }
func later(f func()) { defer f() }
func scan(into ...any) { reflect.ValueOf(into[0]).Elem().SetBool(true) }
func isOld(c metav1.Condition) bool { return c.Message == "old" }
func position(k *api.Kiln, kind string) (int, *metav1.Condition) {
	for i, c := range k.Status.Conditions { if c.Type == kind { return i, &c } }
	return -1, nil
}
`

// runner prints, for each program, the lists that it leaves for the inputs 0 and 1.
const runner = `package main

import (
	"encoding/json"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fixtures/api"
	"example.com/fixtures/writes"
)

func main() {
	var all [][2][]metav1.Condition
	for _, program := range []func(*api.Kiln, int){%s} {
		var lists [2][]metav1.Condition
		for n := range lists {
			k := &api.Kiln{}
			k.Status.Conditions = []metav1.Condition{{Type: "Old", Status: "False", Reason: "Aged", Message: "old"}}
			program(k, n)
			lists[n] = k.Status.Conditions
		}
		all = append(all, lists)
	}
	json.NewEncoder(os.Stdout).Encode(all)
}
`

// TestNoWriteIsLost runs programs, and wants all that each did to the list in the table or among what is unresolved, at a place in that program.
func TestNoWriteIsLost(t *testing.T) {
	programs := slices.Concat(removals, keepers)
	for _, making := range makings {
		for _, route := range routes {
			for _, store := range stores {
				for _, gate := range gates {
					programs = append(programs, fmt.Sprintf("if !%s { return }\n%s\n%s", gate, making, strings.ReplaceAll(route, "STORE", store)))
				}
			}
		}
	}
	m := testutil.New(t)
	m.Write("writes/kit.go", kit)
	var names string
	for i, body := range programs {
		m.Write(fmt.Sprintf("writes/p%d.go", i), strings.ReplaceAll("func P#(k *api.Kiln, n int) {\n"+body+"\n}\n", "#", fmt.Sprint(i)))
		names += fmt.Sprintf("writes.P%d, ", i)
	}
	m.WriteRaw("main/main.go", fmt.Sprintf(runner, names))
	table := m.Whole("./writes").Catalog(func(file string) string { return file })
	for i, lists := range testutil.Execute[[][2][]condition](m) {
		own := accountOf(table, fmt.Sprintf("/p%d.go", i))
		for _, list := range lists {
			if removed := len(list) == 0 || list[0].Type != "Old"; removed != own.removes {
				t.Errorf("removes: %t, and the catalogue says %t:\n%s", removed, own.removes, programs[i])
			}
			for _, c := range list {
				if c.Type != "Old" && !own.covers(c) {
					t.Errorf("%v is not among %v:\n%s", c, own.sets, programs[i])
				}
			}
		}
	}
}

type condition struct{ Type, Status, Reason string }

// An account is what a catalogue says of one file. What it does not know of a set is catalog.Any.
type account struct {
	sets    []condition
	removes bool
}

func accountOf(table *catalog.Catalog, file string) (a account) {
	unresolved := table.Unresolved
	for _, kind := range table.Kinds {
		unresolved = slices.Concat(unresolved, kind.Unresolved)
		for _, c := range kind.Conditions {
			a.removes = a.removes || slices.ContainsFunc(c.Removed, func(at catalog.Place) bool { return strings.HasSuffix(at.File, file) })
			for _, set := range c.Set {
				if strings.HasSuffix(set.File, file) {
					a.sets = append(a.sets, condition{c.Type, set.Status, set.Reason})
				}
			}
		}
	}
	for _, u := range unresolved {
		if strings.HasSuffix(u.File, file) {
			if a.removes = a.removes || strings.HasPrefix(u.What, "removes"); u.HidesTypes {
				a.sets = append(a.sets, condition{cmp.Or(u.Type, catalog.Any), catalog.Any, catalog.Any})
			}
		}
	}
	return a
}

func (a account) covers(c condition) bool {
	fits := func(listed, real string) bool { return listed == real || listed == catalog.Any }
	return slices.ContainsFunc(a.sets, func(set condition) bool {
		return fits(set.Type, c.Type) && fits(set.Status, c.Status) && fits(set.Reason, c.Reason)
	})
}
