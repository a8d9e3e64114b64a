package listmarkers

import (
	"fmt"
	"slices"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

// isStray reports whether a marker that does not work is a mistake. One that only
// repeats, harmlessly, what is in effect is not; nor is one meant for validation-gen.
func (c *listCheck) isStray(m *marker.Marker) bool {
	merging := c.Merging()
	inEffect := map[marker.Name][]string{
		marker.ListType:      {merging.ListType},
		marker.ListMapKey:    merging.Keys,
		marker.PatchStrategy: {merging.PatchStrategy},
		marker.PatchMergeKey: {merging.PatchMergeKey},
	}[m.Name]
	switch m.Fault {
	case marker.Sound, marker.Gated:
		return false
	case marker.Disabled:
		return len(inEffect) == 0 || inEffect[0] == ""
	case marker.Misplaced:
		return c.breaksStruct(m) || !slices.Contains(inEffect, m.Value)
	}
	return true
}

// breaksStruct reports whether controller-gen fails on m for being a list marker on a struct.
func (c *listCheck) breaksStruct(m *marker.Marker) bool {
	return m.Place == marker.OnStruct && isList(m) && !c.API.BuiltIn
}

var places = map[marker.Place]string{
	marker.Doc:       "in a block comment",
	marker.Opening:   "in a block comment",
	marker.Detached:  "apart from the doc comment",
	marker.Distant:   "more than one comment group above the declaration",
	marker.Preceding: "at the end of the line above",
	marker.Trailing:  "at the end of the line",
	marker.Below:     "below the field",
	marker.InTag:     "in the struct tag",
	marker.OnSlice:   "on the slice type",
	marker.OnAlias:   "on a type alias",
	marker.OnStruct:  "on a struct type",
}

// whyStray completes "has MARKER".
func (c *listCheck) whyStray(m *marker.Marker) string {
	generator := c.Generator(m.Name)
	switch m.Fault {
	case marker.Misspelt:
		return fmt.Sprintf(", a spelling that %s ignores", generator)
	case marker.Disabled:
		return fmt.Sprintf(", which %s takes for prose", generator)
	case marker.Malformed:
		return fmt.Sprintf(", whose value %s cannot read", generator)
	}
	place := places[m.Place]
	if m.Line.Form == marker.BlockComment && generator == marker.ControllerGen {
		place = places[marker.Doc]
	}
	if c.breaksStruct(m) {
		return fmt.Sprintf(" %s, where %s fails on it", place, generator)
	}
	return fmt.Sprintf(" %s, where %s ignores it", place, generator)
}

// clash says how a working marker repeats or contradicts another of the same declaration, or returns "".
func clash(m *marker.Marker, all marker.Markers) string {
	for _, other := range all[:slices.Index(all, m)] {
		switch {
		case other.Fault != marker.Sound || other.Name != m.Name:
		case other.Value == m.Value && other.Prefixed == m.Prefixed:
			return " twice"
		case other.Value != m.Value && m.Name != marker.ListMapKey:
			return fmt.Sprintf(", which contradicts %#q", other.Line.Text)
		}
	}
	if listType := all.Last(marker.ListType); m.Name == marker.ListMapKey && listType != "" && listType != marker.Map {
		return ", which contradicts +listType=" + listType
	}
	return ""
}

func (c *listCheck) markerIgnored() {
	declarations := []marker.Markers{c.Markers}
	if c.Slice != nil {
		declarations = append(declarations, c.Slice.Markers)
	}
	f := rule.Finding{Rule: markerIgnoredRule}
	var faulty marker.Markers
	for _, markers := range declarations {
		for _, m := range markers {
			why := ""
			switch {
			case isPatch(m) && c.policy.Enabled(patchForbiddenRule):
			case m.Fault == marker.Sound:
				why = clash(m, markers)
			case c.isStray(m):
				why = c.whyStray(m)
			}
			if why != "" {
				faulty = append(faulty, m)
				f.Steps = append(f.Steps, rule.Step{At: c.pass.Fset.Position(m.Line.Pos), Message: fmt.Sprintf("has %#q%s", m.Line.Text, why)})
			}
		}
	}
	if faulty == nil {
		return
	}
	f.Problem = f.Steps[0].Message
	if more := len(faulty) - 1; more > 0 {
		f.Problem += fmt.Sprintf(" (and %d more)", more)
	}
	f.Remedy = "write each marker once, as a line `// +name=value` of the field's doc comment"

	if slices.ContainsFunc(faulty, isList) {
		f.Fix = c.take(f.Rule, &c.listFix)
	}
	if slices.ContainsFunc(faulty, isPatch) {
		f.Fix = c.join(f.Fix, c.take(f.Rule, &c.patchFix))
	}
	c.report(f)
}

// join makes one fix of two. An unsafe fix that is not wanted never holds a safe one back.
func (c *listCheck) join(a, b *rule.Fix) *rule.Fix {
	switch {
	case a == nil:
		return b
	case b == nil, c.elsewhere(a), b.Unsafe && !c.policy.UnsafeFixes:
		return a
	case a.Unsafe && !c.policy.UnsafeFixes:
		return b
	}
	edits := slices.Concat(a.Edits, b.Edits)
	slices.SortStableFunc(edits, byPosition)
	return &rule.Fix{Title: "Correct the markers", Edits: slices.CompactFunc(edits, sameEdit), Unsafe: a.Unsafe || b.Unsafe, Keys: slices.Concat(a.Keys, b.Keys)}
}
