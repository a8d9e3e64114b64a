package catalog_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/testutil"
)

const marker = `
func mark(k *api.Kiln, kind, reason string) {
	meta.SetStatusCondition(&k.Status.Conditions, metav1.Condition{Type: kind, Status: "True", Reason: reason})
}
`

// repeat fills a template for each number below n, with the number as [1] and the next as [2].
func repeat(n int, template string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("[1]", fmt.Sprint(i), "[2]", fmt.Sprint(i+1)).Replace(template))
	}
	return text.String()
}

// A shape is a program that grows with n.
type shape struct {
	name   string
	source func(n int) string
}

// wideShapes set the types T0 to Tn, each with a reason of the same number.
var wideShapes = []shape{
	{"chained implementations", func(n int) string {
		return "type Stage interface{ Fire(*api.Kiln) }\nfunc Start(s Stage, k *api.Kiln) { s.Fire(k) }\n" + repeat(n, `
type stage[1] struct{ next Stage }
func (s stage[1]) Fire(k *api.Kiln) { mark(k, "T[1]", "R[1]"); s.next.Fire(k) }
`)
	}},
	{"chained functions", func(n int) string {
		return repeat(n, `func Step[1](k *api.Kiln) { mark(k, "T[1]", "R[1]"); Step[2](k) }`+"\n") + fmt.Sprintf("func Step%d(*api.Kiln) {}\n", n)
	}},
	{"entries that share their code", func(n int) string {
		return repeat(n, "func Entry[1](k *api.Kiln) { all(k) }\n") + "func all(k *api.Kiln) {\n" + repeat(n, `mark(k, "T[1]", "R[1]")`+"\n") + "}\n"
	}},
	{"a list that is converted by index", func(n int) string {
		return `type note struct{ Type, Status, Reason string }
func convert(notes []note) []metav1.Condition {
	list := make([]metav1.Condition, len(notes))
	for i := range notes {
		list[i] = metav1.Condition{Type: notes[i].Type, Status: "True", Reason: notes[i].Reason}
	}
	return list
}
` + repeat(n/100, "func Store[1](k *api.Kiln) { k.Status = api.KilnStatus{Conditions: convert(notes[1])} }\n") + tables(n/100)
	}},
}

func tables(n int) (source string) {
	for i := range n {
		source += fmt.Sprintf("var notes%d = []note{\n", i)
		for j := 100 * i; j < 100*(i+1); j++ {
			source += fmt.Sprintf("{\"T%d\", \"True\", \"R%[1]d\"},\n", j)
		}
		source += "}\n"
	}
	return source
}

// deepShapes double their work with each of n levels, in a function deep.
var deepShapes = []shape{
	{"a Type that is extended in two ways", func(n int) string {
		return `func deep(k *api.Kiln) { level0(k, "T") }` + repeat(n, `
func level[1](k *api.Kiln, s string) { level[2](k, s+"a"); level[2](k, s+"b") }
`) + fmt.Sprintf(`func level%d(k *api.Kiln, s string) { mark(k, s, "Deep") }`, n)
	}},
	{"a condition that is edited through a pointer", func(n int) string {
		return `func deep(k *api.Kiln) {
	c := metav1.Condition{Type: "T", Status: "True"}
	level0(&c)
	meta.SetStatusCondition(&k.Status.Conditions, c)
}` + repeat(n, `
func level[1](c *metav1.Condition) { level[2](c); c.Type = c.Type + "a"; if os.Getenv("") == "" { c.Type = c.Type + "b" }; level[2](c) }
`) + fmt.Sprintf("func level%d(*metav1.Condition) {}", n)
	}},
	{"closures that call each other twice", func(n int) string {
		return "func deep(k *api.Kiln) {\nkind := \"T\"\nlevel0 := func() { kind += \"a\" }\n" +
			repeat(n, "level[2] := func() { level[1](); level[1]() }\n") + fmt.Sprintf("level%d()\nmark(k, kind, \"Deep\")\n}", n)
	}},
	{"nested loops over lists", func(n int) string {
		return "func deep(k *api.Kiln) {\nkind := \"T\"\n" + repeat(n, "for _, s[1] := range []string{\"a\", \"b\", \"c\"} {\nkind += s[1]\n") +
			strings.Repeat("}\n", n) + "mark(k, kind, \"Deep\")\n}"
	}},
}

func generated(t testing.TB, source string) *testutil.Module {
	m := testutil.New(t)
	m.Write("grown/grown.go", marker+source)
	return m
}

func tableOf(m *testutil.Module) *catalog.Kind {
	return m.Whole("./grown").Catalog(func(file string) string { return file }).Kinds[0]
}

// TestLargeProgramsAreResolved shows that the budget grows with the code, and that no Type meets another's Reason.
func TestLargeProgramsAreResolved(t *testing.T) {
	const n = 600
	for _, shape := range wideShapes {
		t.Run(shape.name, func(t *testing.T) {
			kind := tableOf(generated(t, shape.source(n)))
			if len(kind.Conditions) != n || len(kind.Unresolved) > 0 {
				t.Errorf("%d types of %d, and %d unresolved", len(kind.Conditions), n, len(kind.Unresolved))
			}
			for _, c := range kind.Conditions {
				if len(c.Set) != 1 || c.Set[0].Reason[1:] != c.Type[1:] {
					t.Fatalf("%s has %v", c.Type, c.Set)
				}
			}
		})
	}
}

const aroundDeep = `
func Run(k *api.Kiln) { mark(k, "Before", "Plain"); deep(k); mark(k, "After", "Plain") }
`

// TestPastTheBudget shows that what the budget cuts off is unresolved, and that the code around it is not.
func TestPastTheBudget(t *testing.T) {
	for _, shape := range deepShapes {
		t.Run(shape.name, func(t *testing.T) {
			for levels, cut := range map[int]bool{2: false, 50: true} {
				kind := tableOf(generated(t, shape.source(levels)+aroundDeep))
				if hides := slices.ContainsFunc(kind.Unresolved, func(u catalog.Unresolved) bool { return u.HidesTypes }); hides != cut {
					t.Errorf("%d levels: unresolved: %v", levels, kind.Unresolved)
				}
				for _, name := range []string{"Before", "After"} {
					if !slices.ContainsFunc(kind.Conditions, func(c *catalog.Condition) bool { return c.Type == name }) {
						t.Errorf("%d levels: %s is not listed", levels, name)
					}
				}
			}
		})
	}
}

// BenchmarkGrowth loads each shape in two sizes, and makes its table.
func BenchmarkGrowth(b *testing.B) {
	run := func(shapes []shape, rest string, sizes ...int) {
		for _, shape := range shapes {
			for _, n := range sizes {
				b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
					m := generated(b, shape.source(n)+rest)
					b.ReportAllocs()
					for b.Loop() {
						tableOf(m)
					}
				})
			}
		}
	}
	run(wideShapes, "", 400, 4000)
	run(deepShapes, aroundDeep, 30, 120)
}
