package catalog

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"example.com/condlint/internal/catalog/flow"
)

// Any stands for a Status or Reason that is not constant.
const Any = "*"

// A Catalog is the table of a module's conditions. Its slices are sorted, and never nil.
type Catalog struct {
	Kinds []*Kind `json:"kinds"`
	// Unresolved holds what could not be tied to any kind.
	Unresolved []Unresolved `json:"unresolved"`

	module *Module
}

// A Kind is one list of conditions in one version of a kind.
type Kind struct {
	Kind       string       `json:"kind"`
	Group      string       `json:"group"`
	Package    string       `json:"package"`
	List       string       `json:"list"`
	Conditions []*Condition `json:"conditions"`
	Unresolved []Unresolved `json:"unresolved"`
}

// A Condition is one type in a list.
type Condition struct {
	Type    string  `json:"type"`
	Set     []Set   `json:"set"`
	Read    []Place `json:"read"`
	Removed []Place `json:"removed"`
	// Constant is the one that names the type.
	Constant Constant `json:"-"`
}

// A Set is one status and reason that a condition is given.
type Set struct {
	Status string `json:"status"`
	Reason string `json:"reason"`
	Place
	// Constant is the one that names the reason.
	Constant Constant `json:"-"`
}

// A Constant is a Go name for a type or a reason. It is zero for a literal.
type Constant struct{ Name, Doc string }

// A Place is the line that chooses the values.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// An Unresolved is code of which something is not known.
type Unresolved struct {
	Place
	What string `json:"what"`
	// HidesTypes is set if the code may set a condition that is not in the table. That is then of Type, unless Type is empty.
	HidesTypes bool   `json:"-"`
	Type       string `json:"-"`
}

type builder struct {
	*Catalog
	sources
	kinds map[flow.List]*Kind
	name  func(file string) string
}

// Catalog builds the table. name gives the name by which to show a file, or "" to leave out what it does.
func (m *Module) Catalog(name func(file string) string) *Catalog {
	b := &builder{
		Catalog: &Catalog{Kinds: []*Kind{}, Unresolved: []Unresolved{}, module: m},
		sources: sources{groups: map[string]string{}, docs: map[string]map[string]string{}},
		kinds:   map[flow.List]*Kind{}, name: name,
	}
	for _, e := range m.Effects {
		if at := b.place(e.At); at.File != "" && e.Op != flow.Reset {
			b.add(&e, at)
		}
	}
	for _, position := range m.Untyped {
		if at := b.place(position); at.File != "" {
			b.Unresolved = append(b.Unresolved, Unresolved{at, "may write conditions by reflection, in an unstructured object or as JSON", true, ""})
		}
	}
	b.sort()
	return b.Catalog
}

func (b *builder) place(at token.Position) Place { return Place{b.name(at.Filename), at.Line} }

func (b *builder) kind(list flow.List) *Kind {
	k := b.kinds[list]
	if k == nil {
		k = &Kind{
			Kind: list.Kind.Name, Group: b.group(list.Kind.Declared.Filename), Package: list.Kind.Package, List: list.Path,
			Conditions: []*Condition{}, Unresolved: []Unresolved{},
		}
		b.kinds[list], b.Kinds = k, append(b.Kinds, k)
	}
	return k
}

func (b *builder) constant(t flow.Text) Constant {
	return Constant{t.Name, b.doc(t.Declared.Filename, t.Name)}
}

func (b *builder) add(e *flow.Effect, at Place) {
	if !e.Resolved() {
		unresolved := Unresolved{at, describe(e), e.Op == flow.Set, e.Type.Value}
		for _, list := range e.Lists {
			b.kind(list).Unresolved = append(b.kind(list).Unresolved, unresolved)
		}
		if len(e.Lists) == 0 {
			b.Unresolved = append(b.Unresolved, unresolved)
		}
		return
	}
	k := b.kind(e.Lists[0])
	i, found := slices.BinarySearchFunc(k.Conditions, e.Type.Value, func(c *Condition, name string) int { return strings.Compare(c.Type, name) })
	if !found {
		k.Conditions = slices.Insert(k.Conditions, i, &Condition{Type: e.Type.Value, Set: []Set{}, Read: []Place{}, Removed: []Place{}})
	}
	switch c := k.Conditions[i]; e.Op {
	case flow.Set:
		for _, reason := range b.module.reasonsOf(e) {
			c.Set = append(c.Set, Set{shown(e.Status), shown(reason), at, b.constant(reason)})
		}
		c.Constant = better(c.Constant, b.constant(e.Type))
	case flow.Read:
		c.Read = append(c.Read, at)
	case flow.Remove:
		c.Removed = append(c.Removed, at)
	}
}

// better picks one of two constants for a value, whichever came first: a documented one, or else the first by name.
func better(a, b Constant) Constant {
	rank := func(c Constant) int { return min(len(c.Doc), 1) + min(len(c.Name), 1) }
	if cmp.Or(rank(b)-rank(a), strings.Compare(a.Name, b.Name), strings.Compare(a.Doc, b.Doc)) > 0 {
		return b
	}
	return a
}

func shown(t flow.Text) string {
	if !t.Known {
		return Any
	}
	return t.Value
}

var verbs = map[flow.Op]string{flow.Set: "sets", flow.Read: "reads", flow.Remove: "removes", flow.Reset: "replaces"}

func describe(e *flow.Effect) string {
	what := verbs[e.Op] + " a type that is not constant"
	switch {
	case e.Unplaced:
		return fmt.Sprintf("makes a condition of type %q, which was not seen to reach a list", e.Type.Value)
	case e.Type.Known:
		what = fmt.Sprintf("%s %q", verbs[e.Op], e.Type.Value)
	case e.Op == flow.Reset:
		what = verbs[e.Op] + " all conditions"
	case e.CutShort:
		what = verbs[e.Op] + " a type that was lost to the bound on steps or recursion"
	}
	if e.Status.Known || e.Reason.Known {
		what += fmt.Sprintf(" (status %q, reason %q)", shown(e.Status), shown(e.Reason))
	}
	switch len(e.Lists) {
	case 0:
		return what + " in a list whose kind is not known"
	case 1:
		return what
	}
	return what + " in a status that several kinds share"
}

func (p Place) compare(other Place) int {
	return cmp.Or(strings.Compare(p.File, other.File), p.Line-other.Line)
}

// statusOrder puts the usual values first, in their usual order.
func statusOrder(a, b string) int {
	rank := func(status string) int { return slices.Index([]string{"Unknown", "False", "True"}, status) }
	return cmp.Or(rank(b)-rank(a), strings.Compare(a, b))
}

func (s Set) compare(other Set) int {
	return cmp.Or(statusOrder(s.Status, other.Status), strings.Compare(s.Reason, other.Reason), s.Place.compare(other.Place))
}

func (u Unresolved) compare(other Unresolved) int {
	return cmp.Or(u.Place.compare(other.Place), strings.Compare(u.What, other.What))
}

func distinct[T comparable](list []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(list, compare)
	return slices.CompactFunc(list, func(a, b T) bool { return compare(a, b) == 0 })
}

func (c *Catalog) sort() {
	slices.SortFunc(c.Kinds, func(a, b *Kind) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Group, b.Group), strings.Compare(a.Package, b.Package), strings.Compare(a.List, b.List))
	})
	c.Unresolved = distinct(c.Unresolved, Unresolved.compare)
	for _, k := range c.Kinds {
		k.Unresolved = distinct(k.Unresolved, Unresolved.compare)
		for _, condition := range k.Conditions {
			condition.Set = distinct(condition.Set, Set.compare)
			condition.Read, condition.Removed = distinct(condition.Read, Place.compare), distinct(condition.Removed, Place.compare)
		}
	}
}
