package reconcile

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"example.com/condlint/internal/catalog"
	"example.com/condlint/internal/catalog/flow"
	"example.com/condlint/internal/rule"
)

var _ = catalog.AddRule(catalog.Rule{Name: "unknown-type", Check: findUnknownTypes})

func findUnknownTypes(m *catalog.Module) (findings []catalog.Finding) {
	// sets holds the sets in each list that the module defines and writes.
	sets := map[flow.List][]flow.Effect{}
	for _, e := range m.Effects {
		if e.Op == flow.Set && e.Resolved() && e.Lists[0].Kind.Local {
			sets[e.Lists[0]] = append(sets[e.Lists[0]], e)
		}
	}
	unset := func(list flow.List, conditionType string) bool {
		return len(sets[list]) > 0 && !slices.ContainsFunc(m.On(list, conditionType), func(e *flow.Effect) bool { return isSet(e) && e.Resolved() })
	}
	report := func(at token.Position, list flow.List, conditionType, problem, doubt string) {
		f := catalog.Finding{At: at, Problem: problem, Remedy: "set it, or name a type that is set", Doubt: doubt}
		if near, ok := nearestSet(sets[list], conditionType); ok {
			f.Remedy = fmt.Sprintf("the nearest that is set is %q", near.Type.Value)
			f.Steps = []rule.Step{{At: near.At, Message: fmt.Sprintf("%q is set here", near.Type.Value)}}
		}
		findings = append(findings, f)
	}

	for _, reads := range readsByMention(m) {
		// Code that serves several kinds is right if any of them has the type.
		first := reads[0]
		if slices.ContainsFunc(reads, func(e flow.Effect) bool { return !e.Resolved() || !unset(e.Lists[0], e.Type.Value) }) || isRemoved(m, first) {
			continue
		}
		// A list of types to own, sort or summarise may name more than are set.
		if _, slip := nearestSet(sets[first.Lists[0]], first.Type.Value); slip || !first.Type.Listed {
			report(first.Type.Written, first.Lists[0], first.Type.Value,
				fmt.Sprintf("condition %q is read, but nothing in the module sets it on %s, so it is never found", first.Type.Value, first.Lists[0].Kind.Name), doubtOn(m, reads))
		}
	}
	for _, column := range m.Columns {
		for list := range sets {
			if list.Kind.Package == column.Package && list.Kind.Name == column.Kind && list.Path == column.List && unset(list, column.Type) {
				at, doubt := column.At, m.Doubt(list, column.Type, isSet)
				if doubt != "" {
					at = list.Kind.Declared // A rule is undecided on a declaration, and the marker lies before it.
				}
				report(at, list, column.Type,
					fmt.Sprintf("the print column shows condition %q, but nothing in the module sets it on %s, so the column stays empty", column.Type, column.Kind), doubt)
			}
		}
	}
	return findings
}

// readsByMention groups the reads by the place that names their type.
func readsByMention(m *catalog.Module) (groups [][]flow.Effect) {
	index := map[flow.Text]int{}
	for _, e := range m.Effects {
		if e.Op != flow.Read || !e.Type.Known {
			continue
		}
		i, ok := index[e.Type]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			index[e.Type] = i
		}
		groups[i] = append(groups[i], e)
	}
	return groups
}

var retiredName = regexp.MustCompile(`(^|[a-z.])(Old|Legacy|Deprecated|Obsolete)([A-Z]|$)|^(old|legacy|deprecated|obsolete)[A-Z]`)

// doubtOn names what may yet set the type of some reads, or returns "".
func doubtOn(m *catalog.Module, reads []flow.Effect) string {
	for _, read := range reads {
		if doubt := m.Doubt(read.Lists[0], read.Type.Value, isSet); doubt != "" {
			return doubt
		}
	}
	if name := reads[0].Type.Name; retiredName.MatchString(name) {
		return fmt.Sprintf("the name %s says that an earlier release may have set %s", name, reads[0].Type.Value)
	}
	return ""
}

func isSet(e *flow.Effect) bool { return e.Op == flow.Set }

// isRemoved reports whether the module removes the type that is read, as it does with one that an earlier release set.
func isRemoved(m *catalog.Module, read flow.Effect) bool {
	return slices.ContainsFunc(m.On(read.Lists[0], read.Type.Value), func(e *flow.Effect) bool { return e.Op == flow.Remove && e.Type.Known })
}

// maxTypos is the edit distance up to which one type is taken for a slip of another.
const maxTypos = 2

func nearestSet(sets []flow.Effect, conditionType string) (flow.Effect, bool) {
	distance := func(e flow.Effect) int {
		return levenshtein.ComputeDistance(strings.ToLower(e.Type.Value), strings.ToLower(conditionType))
	}
	near := slices.MinFunc(sets, func(a, b flow.Effect) int { return distance(a) - distance(b) })
	return near, distance(near) <= maxTypos
}
