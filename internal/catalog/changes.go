package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Verb says what happened to a type or a reason.
type Verb string

// The verbs.
const (
	Added   Verb = "added"
	Removed Verb = "removed"
	Renamed Verb = "renamed"
	// Obscured means that it is no longer in the table, but that code which cannot be resolved may still set it.
	Obscured Verb = "unresolved"
)

// A Change is a difference in one type, or in one reason of a type if Reason is set.
type Change struct {
	Change Verb   `json:"change"`
	Kind   string `json:"kind"`
	Group  string `json:"group"`
	List   string `json:"list"`
	Type   string `json:"type"`
	Reason string `json:"reason,omitempty"`
	// To is the new name.
	To string `json:"to,omitempty"`
	// Place is in today's code, and zero for what was removed.
	Place
}

// Breaks reports whether users who rely on the old table are let down.
func (c Change) Breaks() bool { return c.Change == Removed || c.Change == Renamed }

type listKey struct{ kind, group, list string }

// A name is a type, or a reason of a type, with the rows that have it.
type name struct {
	constant string
	rows     []Row
}

type names map[string]name

func (n names) add(text, constant string, row Row) {
	n[text] = name{cmp.Or(n[text].constant, constant), append(n[text].rows, row)}
}

// A version is one side of a comparison.
type version struct {
	types map[listKey]names
	// hiding holds the unresolved sets of each kind, under a key without a list.
	hiding  map[listKey][]Unresolved
	catalog *Catalog
}

func versionOf(c *Catalog) version {
	v := version{map[listKey]names{}, map[listKey][]Unresolved{}, c}
	for _, api := range c.APIs() {
		v.hiding[listKey{api.Kind, api.Group, ""}] = api.Unresolved
		for _, row := range api.Rows {
			key := listKey{api.Kind, api.Group, row.List}
			if v.types[key] == nil {
				v.types[key] = names{}
			}
			v.types[key].add(row.Type, row.TypeConstant.Name, row)
		}
	}
	return v
}

// mayHide returns the places of the unresolved sets that may be of a type.
func (v version) mayHide(key listKey, conditionType string) (places []Place) {
	key.list = ""
	for _, u := range slices.Concat(v.hiding[key], hiding(v.catalog.Unresolved)) {
		if u.Type == "" || u.Type == conditionType {
			places = append(places, u.Place)
		}
	}
	return places
}

// Since returns what changed from an earlier catalogue, in order of kind, list, type and reason.
func (c *Catalog) Since(earlier *Catalog) []Change {
	d := &differ{then: versionOf(earlier), now: versionOf(c), changes: []Change{}}
	keys := maps.Clone(d.then.types)
	maps.Copy(keys, d.now.types)
	for key := range keys {
		d.compareList(key)
	}
	slices.SortFunc(d.changes, func(a, b Change) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Group, b.Group), strings.Compare(a.List, b.List),
			strings.Compare(a.Type, b.Type), strings.Compare(a.Reason, b.Reason))
	})
	return d.changes
}

type differ struct {
	then, now version
	changes   []Change
}

func (d *differ) compareList(key listKey) {
	then, now := d.then.types[key], d.now.types[key]
	change := func(conditionType string) Change {
		return Change{Kind: key.kind, Group: key.group, List: key.list, Type: conditionType}
	}
	hiders := func(conditionType string) (before, after []Place) {
		return d.then.mayHide(key, conditionType), d.now.mayHide(key, conditionType)
	}
	kept := d.compare(then, now, func(r Row) string { return r.Status + "\n" + r.Reason }, hiders, change)
	for old, current := range kept {
		reasonsThen, vagueThen := reasonsOf(then[old])
		reasonsNow, vagueNow := reasonsOf(now[current])
		d.compare(reasonsThen, reasonsNow, func(r Row) string { return r.Status }, func(string) (before, after []Place) {
			before, after = hiders(current)
			return slices.Concat(vagueThen, before), slices.Concat(vagueNow, after)
		}, func(reason string) Change {
			c := change(current)
			c.Reason = reason
			return c
		})
	}
}

// reasonsOf also returns the places where the reason is not constant. An empty reason is none.
func reasonsOf(conditionType name) (reasons names, vague []Place) {
	reasons = names{}
	for _, row := range conditionType.rows {
		if row.Reason == Any {
			vague = append(vague, row.Places...)
		} else if row.Reason != "" {
			reasons.add(row.Reason, row.ReasonConstant.Name, row)
		}
	}
	return reasons, vague
}

// compare records the changes among the types of a list, or among the reasons of a type.
// It returns the new name of each that is still there.
func (d *differ) compare(then, now names, outline func(Row) string, hiders func(string) (before, after []Place), change func(string) Change) map[string]string {
	kept := map[string]string{}
	var gone, added []string
	for _, text := range slices.Sorted(maps.Keys(then)) {
		if _, ok := now[text]; ok {
			kept[text] = text
		} else {
			gone = append(gone, text)
		}
	}
	for _, text := range slices.Sorted(maps.Keys(now)) {
		if _, ok := then[text]; !ok {
			added = append(added, text)
		}
	}
	record := func(text string, verb Verb, to string, at Place) {
		c := change(text)
		c.Change, c.To, c.Place = verb, to, at
		d.changes = append(d.changes, c)
	}
	// A rename keeps the Go constant, or else is the only change among those that are set in the same way.
	for _, likeness := range []func(name) string{
		func(n name) string { return n.constant },
		func(n name) string { return outlineOf(n, outline) },
	} {
		for _, old := range slices.Clone(gone) {
			alike := func(side names, texts []string) []string {
				return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return likeness(side[text]) != likeness(then[old]) })
			}
			if to := alike(now, added); likeness(then[old]) != "" && len(to) == 1 && len(alike(then, gone)) == 1 {
				record(old, Renamed, to[0], now[to[0]].rows[0].Places[0])
				kept[old] = to[0]
				gone, added = without(gone, old), without(added, to[0])
			}
		}
	}
	for _, text := range gone {
		// Code that was as unresolved before explains a loss only if the name is still in use.
		_, unexplained := d.now.catalog.module.Unexplained(text)
		if before, after := hiders(text); len(after) > len(before) || len(after) > 0 && unexplained {
			record(text, Obscured, "", newest(before, after))
		} else {
			record(text, Removed, "", Place{})
		}
	}
	for _, text := range added {
		record(text, Added, "", now[text].rows[0].Places[0])
	}
	return kept
}

func outlineOf(n name, outline func(Row) string) string {
	var parts []string
	for _, row := range n.rows {
		parts = append(parts, outline(row))
	}
	return strings.Join(parts, "\n")
}

func without(texts []string, text string) []string {
	return slices.DeleteFunc(texts, func(other string) bool { return other == text })
}

// newest returns a place that is not among the earlier ones, if there is one.
func newest(before, after []Place) Place {
	return after[max(0, slices.IndexFunc(after, func(p Place) bool { return !slices.Contains(before, p) }))]
}
