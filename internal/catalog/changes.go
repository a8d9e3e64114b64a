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

// about returns the change to a type of a list, or to a reason of a type.
func (c Change) about(text string) Change {
	if c.Type == "" {
		c.Type = text
	} else {
		c.Reason = text
	}
	return c
}

// A name is a type, or a reason of a type, with the rows that have it.
type name struct {
	// outline says how it is set.
	constant, outline string
	rows              []Row
}

// namesIn groups the rows of a list by type, or those of a type by reason. An empty reason is none.
func namesIn(subject Change, rows []Row) map[string]name {
	names := map[string]name{}
	for _, r := range rows {
		text, constant, outline := r.Type, r.TypeConstant, r.Status+"\n"+r.Reason
		if subject.Type != "" {
			text, constant, outline = r.Reason, r.ReasonConstant, r.Status
		}
		if n := names[text]; text != "" && text != Any {
			names[text] = name{cmp.Or(n.constant, constant.Name), n.outline + outline + "\n", append(n.rows, r)}
		}
	}
	return names
}

// lists returns the rows of each list, under a change that names only the list.
func (c *Catalog) lists() map[Change][]Row {
	lists := map[Change][]Row{}
	for _, api := range c.APIs() {
		for _, row := range api.Rows {
			key := Change{Kind: api.Kind, Group: api.Group, List: row.List}
			lists[key] = append(lists[key], row)
		}
	}
	return lists
}

// mayHide returns the places of the sets that may be of a type or a reason that is not among some rows.
func (c *Catalog) mayHide(lost Change, rows []Row) (places []Place) {
	for _, row := range rows {
		if lost.Reason != "" && row.Reason == Any {
			places = append(places, row.Places...)
		}
	}
	var unresolved []Unresolved
	for _, k := range c.Kinds {
		if k.Kind == lost.Kind && k.Group == lost.Group {
			unresolved = append(unresolved, k.Unresolved...)
		}
	}
	for _, u := range append(unresolved, c.Unresolved...) {
		if u.HidesTypes && (u.Type == "" || u.Type == lost.Type) {
			places = append(places, u.Place)
		}
	}
	return places
}

// Since returns what changed from an earlier catalogue, in order of kind, list, type and reason.
func (c *Catalog) Since(earlier *Catalog) []Change {
	d, then, now := &differ{earlier, c, []Change{}}, earlier.lists(), c.lists()
	all := maps.Clone(then)
	maps.Copy(all, now)
	for list := range all {
		d.compare(list, then[list], now[list])
	}
	slices.SortFunc(d.changes, func(a, b Change) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Group, b.Group), strings.Compare(a.List, b.List),
			strings.Compare(a.Type, b.Type), strings.Compare(a.Reason, b.Reason))
	})
	return d.changes
}

type differ struct {
	then, now *Catalog
	changes   []Change
}

func (d *differ) record(c Change, verb Verb, to string, at Place) {
	c.Change, c.To, c.Place = verb, to, at
	d.changes = append(d.changes, c)
}

// compare records the changes among the types of a list and their reasons, or among the reasons of a type.
func (d *differ) compare(subject Change, rowsThen, rowsNow []Row) {
	gone, added := namesIn(subject, rowsThen), namesIn(subject, rowsNow)
	match := func(old, current string) {
		if old != current {
			d.record(subject.about(old), Renamed, current, added[current].rows[0].Places[0])
		}
		if subject.Type == "" {
			d.compare(subject.about(current), gone[old].rows, added[current].rows)
		}
		delete(gone, old)
		delete(added, current)
	}
	for text := range gone {
		if _, ok := added[text]; ok {
			match(text, text)
		}
	}
	// A rename keeps the Go constant, or else is the only change among those that are set in the same way.
	for _, likeness := range []func(name) string{func(n name) string { return n.constant }, func(n name) string { return n.outline }} {
		for old, n := range gone {
			alike := func(side map[string]name) []string {
				return slices.DeleteFunc(slices.Collect(maps.Keys(side)), func(text string) bool { return likeness(side[text]) != likeness(n) })
			}
			if to := alike(added); likeness(n) != "" && len(to) == 1 && len(alike(gone)) == 1 {
				match(old, to[0])
			}
		}
	}
	for text := range gone {
		// Code that was as unresolved before explains a loss only if the name is still in use.
		_, unexplained := d.now.module.Unexplained(text)
		lost := subject.about(text)
		if before, after := d.then.mayHide(lost, rowsThen), d.now.mayHide(lost, rowsNow); len(after) > len(before) || len(after) > 0 && unexplained {
			d.record(lost, Obscured, "", newest(before, after))
		} else {
			d.record(lost, Removed, "", Place{})
		}
	}
	for text, n := range added {
		d.record(subject.about(text), Added, "", n.rows[0].Places[0])
	}
}

// newest returns a place that is not among the earlier ones, if there is one.
func newest(before, after []Place) Place {
	return after[max(0, slices.IndexFunc(after, func(p Place) bool { return !slices.Contains(before, p) }))]
}
