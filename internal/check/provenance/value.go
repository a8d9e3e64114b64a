package provenance

import (
	"go/ast"
	"slices"
	"strings"
)

// A facet is one way in which a value can carry a hazard. The values combine as a set.
type facet uint8

const (
	// varies: the content differs between passes.
	varies facet = 1 << iota
	// order: the order of a sequence differs between passes. A sort undoes this, but not once it is text.
	order
	// long: a text has no bound on its length.
	long
	// many: a collection has no bound on its size.
	many

	allFacets = varies | order | long | many
)

type markKind uint8

const (
	// fromSource marks have the facet To, for the reason Cause.
	fromSource markKind = iota
	// fromParameter marks stand for what the argument Index holds at InPath.
	fromParameter
	// fromField marks stand for whatever the package assigns to the field whose key is InPath.
	fromField
	// fromOutside marks stand for data that was not followed, whose collections may have any size.
	fromOutside
	// fromElement marks say that a value depends on the current element of the loop at depth Index.
	fromElement
	// overwritten marks hide, at their Path, what a mark further up stands for.
	overwritten
)

// A mark is one thing that is known of a value. Its exported fields travel in facts.
type mark struct {
	Kind markKind
	// A mark that stands for other data turns that data's facet From into To. Where To is zero,
	// it stands for all of the data, of whose own facets only those in From remain.
	From, To facet
	Cause    Cause
	Index    int32
	InPath   string
	// Path leads to the marked part of the value, by steps such as "/Items/[]".
	Path string
	// Source, Text and Message are where the hazard arose, first became text, and first became a Message.
	Source, Text, Message site

	// pending is the depth of a loop that must come round again for the mark to hold.
	pending int32
	// at is where the user would edit, and set where the condition is stored.
	at  ast.Node
	set *setting
}

func (m *mark) whole() bool { return m.To == 0 && m.Kind != fromElement && m.Kind != overwritten }

// momentary marks come from a value that a reconciler commonly draws once and then remembers.
func (m *mark) momentary() bool { return m.Cause == Clock || m.Cause == Elapsed || m.Cause == Random }

func (m *mark) raw() bool { return m.momentary() && m.Text.Line == 0 }

// A value is a set of marks. It is never changed in place.
type value []mark

const (
	elementStep = "/[]"
	// maxMarks and maxDepth bound a value. What lies past them is forgotten.
	maxMarks = 48
	maxDepth = 4
)

func below(path, prefix string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, prefix)
	return rest, ok && (rest == "" || rest[0] == '/')
}

// add appends to a value that is being built.
func (v value) add(m mark) value {
	// Marks of parameters are the most numerous, and must not crowd out a known hazard.
	if len(v) >= maxMarks && m.Kind == fromParameter || len(v) >= 2*maxMarks && m.Kind != overwritten || slices.Contains(v, m) {
		return v
	}
	return append(v, m)
}

func (v value) union(other value) value {
	if len(v) == 0 {
		return other
	}
	if len(other) == 0 || len(v) == len(other) && &v[0] == &other[0] {
		return v
	}
	v = slices.Clip(v)
	for _, m := range other {
		v = v.add(m)
	}
	return v
}

// join merges two paths. A time or a random value that only one of them has is a default for one that is stored.
func (v value) join(other value) value {
	if v.has((*mark).raw) != other.has((*mark).raw) {
		return v.union(other).drop((*mark).raw)
	}
	return v.union(other)
}

func (v value) has(match func(*mark) bool) bool {
	for i := range v {
		if match(&v[i]) {
			return true
		}
	}
	return false
}

func (v value) keep(match func(*mark) bool) value {
	return v.drop(func(m *mark) bool { return !match(m) })
}

func (v value) drop(match func(*mark) bool) (kept value) {
	if !v.has(match) {
		return v
	}
	for i := range v {
		if !match(&v[i]) {
			kept = append(kept, v[i])
		}
	}
	return kept
}

func (v value) rewrite(edit func(mark) (mark, bool)) (out value) {
	for _, m := range v {
		if m, ok := edit(m); ok {
			out = out.add(m)
		}
	}
	return out
}

func (v value) elements() value { return v.keep(func(m *mark) bool { return m.Kind == fromElement }) }

// part returns the value at a path.
func (v value) part(path string) value {
	if path == "" || len(v) == 0 {
		return v
	}
	hidden := -1
	for i := range v {
		if v[i].Kind == overwritten {
			if _, ok := below(path, v[i].Path); ok {
				hidden = max(hidden, len(v[i].Path))
			}
		}
	}
	return v.rewrite(func(m mark) (mark, bool) {
		if rest, ok := below(m.Path, path); ok {
			m.Path = rest
			return m, m.Kind != overwritten || rest != ""
		}
		rest, ok := below(path, m.Path)
		if !ok || !m.whole() || len(m.Path) < hidden {
			return m, m.Kind == fromElement
		}
		if m.Kind == fromParameter {
			m.InPath += rest
		}
		m.Path, m.From = "", allFacets
		return m, strings.Count(m.InPath, "/") <= maxDepth
	})
}

// under returns a value that holds v at a path.
func (v value) under(path string) value {
	if path == "" {
		return v
	}
	return v.rewrite(func(m mark) (mark, bool) {
		if m.Kind != fromElement {
			m.Path = path + m.Path
		}
		return m, m.Kind == overwritten || strings.Count(m.Path, "/") <= maxDepth
	})
}

// with returns the value after an assignment to a path. One element of a collection does not replace the others.
func (v value) with(path string, part value) value {
	switch {
	case path == "":
		return part
	case strings.Contains(path, elementStep):
		return v.union(part.under(path))
	}
	return v.drop(func(m *mark) bool {
		_, ok := below(m.Path, path)
		return ok
	}).union(value{{Kind: overwritten, Path: path}}).union(part.under(path))
}

// without takes facets off the value itself, and leaves those of its parts.
func (v value) without(facets facet) value {
	return v.rewrite(func(m mark) (mark, bool) {
		if m.Path == "" && m.whole() {
			m.From &^= facets
		}
		return m, m.Path != "" || m.To&facets == 0
	})
}

// turn returns the marks that give the value itself one facet, as marks of another.
func (v value) turn(from, to facet) value {
	return v.rewrite(func(m mark) (mark, bool) {
		switch {
		case m.Path != "":
			return m, false
		case m.whole() && m.From&from != 0 && (m.Kind != fromOutside || from == many):
			m.From = from
		case m.To != from:
			return m, false
		}
		m.To = to
		return m, true
	})
}

// steady drops all that differs between passes, for code that a steady pass does not run.
func (v value) steady() value {
	return v.drop(func(m *mark) bool { return m.To&(varies|order) != 0 })
}
