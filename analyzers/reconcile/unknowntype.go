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
		return len(sets[list]) > 0 && !slices.ContainsFunc(sets[list], func(e flow.Effect) bool { return e.Type.Value == conditionType }) &&
			!m.MaySet(list, conditionType)
	}
	report := func(at token.Position, list flow.List, conditionType, problem string) {
		f := catalog.Finding{At: at, Problem: problem, Remedy: "set it, or name a type that is set"}
		if near, ok := nearestSet(sets[list], conditionType); ok {
			f.Remedy = fmt.Sprintf("the nearest that is set is %q", near.Type.Value)
			f.Steps = []rule.Step{{At: near.At, Message: fmt.Sprintf("%q is set here", near.Type.Value)}}
		}
		findings = append(findings, f)
	}

	for _, reads := range readsByMention(m) {
		// Code that serves several kinds is right if any of them has the type.
		first := reads[0]
		if slices.ContainsFunc(reads, func(e flow.Effect) bool { return !e.Resolved() || !unset(e.Lists[0], e.Type.Value) }) || isRetired(m, first) {
			continue
		}
		// A list of types to own, sort or summarise may name more than are set.
		if _, slip := nearestSet(sets[first.Lists[0]], first.Type.Value); slip || !first.Type.Listed {
			report(first.Type.Written, first.Lists[0], first.Type.Value,
				fmt.Sprintf("condition %q is read, but nothing in the module sets it on %s, so it is never found", first.Type.Value, first.Lists[0].Kind.Name))
		}
	}
	for _, column := range m.Columns {
		for list := range sets {
			if list.Kind.Package == column.Package && list.Kind.Name == column.Kind && list.Path == column.List && unset(list, column.Type) {
				report(column.At, list, column.Type,
					fmt.Sprintf("the print column shows condition %q, but nothing in the module sets it on %s, so the column stays empty", column.Type, column.Kind))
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

// isRetired reports whether the type that is read is one that an earlier release set: its constant says so, or the module removes it.
func isRetired(m *catalog.Module, read flow.Effect) bool {
	return retiredName.MatchString(read.Type.Name) || slices.ContainsFunc(m.Effects, func(e flow.Effect) bool {
		return e.Op == flow.Remove && e.Type.Known && e.MayBe(read.Lists[0], read.Type.Value)
	})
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
