package listmarkers

import (
	"fmt"
	"slices"
	"strings"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

// patchSettings returns what the two markers and their tags should say. A
// strategy that merges, such as merge,retainKeys, is kept.
func (c *listCheck) patchSettings() []setting {
	strategy := "merge"
	if tagged := c.Tag.Get(string(marker.PatchStrategy)); marker.Merges(tagged) {
		strategy = tagged
	} else if marked := c.Merging().PatchStrategy; marker.Merges(marked) {
		strategy = marked
	}
	return []setting{{string(marker.PatchStrategy), strategy}, {string(marker.PatchMergeKey), c.Key.Name}}
}

// patchGaps returns the patch items that are not in effect, and the wrong ones that stand in their place.
func (c *listCheck) patchGaps() (lacking, wrong []string) {
	m, settings := c.Merging(), c.patchSettings()
	compare := func(format string, s setting, found string) {
		if found == s.value {
			return
		}
		lacking = append(lacking, fmt.Sprintf(format, s.name, s.value))
		if found != "" {
			wrong = append(wrong, fmt.Sprintf(format, s.name, found))
		}
	}
	compare("+%s=%s", settings[0], m.PatchStrategy)
	compare("+%s=%s", settings[1], m.PatchMergeKey)
	for _, s := range settings {
		compare("%s:%q", s, c.Tag.Get(s.name))
	}
	return lacking, wrong
}

func isPatchTag(p tagPair) bool {
	return strings.EqualFold(p.key, string(marker.PatchStrategy)) || strings.EqualFold(p.key, string(marker.PatchMergeKey))
}

// patchItems returns the patch markers and tags as they are written, whether or not they work.
func (c *listCheck) patchItems() []string {
	var items []string
	for _, m := range c.writtenPatchMarkers() {
		if item := "+" + string(m.Name); !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	for _, p := range parseTag(c.Field.Tag).pairs {
		if isPatchTag(p) {
			items = append(items, "the "+p.key+" tag")
		}
	}
	return items
}

func (c *listCheck) writtenPatchMarkers() marker.Markers {
	return c.Attempts().Where(func(m *marker.Marker) bool { return isPatch(m) && m.Fault != marker.Disabled })
}

func (c *listCheck) patchStrategy() {
	lacking, wrong := c.patchGaps()
	// An atomic list with no patch item is consistent, and list-atomic has spoken for it.
	// A patch has one merge key, which cannot tell two entries of a type apart.
	if lacking == nil || c.Unkeyed() && c.patchItems() == nil || c.severalOfAType() {
		return
	}
	problem := "lacks " + enumerate(lacking)
	if wrong != nil {
		problem += " (it has " + enumerate(wrong) + ")"
	}
	remedy := "add what is missing"
	if !parseTag(c.Field.Tag).wellFormed {
		remedy = "mend the malformed struct tag and " + remedy
	}
	switch {
	case !c.API.BuiltIn:
		problem += ", which the API conventions ask for"
		remedy += ", or, as a CRD ignores patch items, turn the rule off with -disable patch-strategy"
	case !marker.Merges(c.Tag.Get(string(marker.PatchStrategy))):
		problem += ", so a strategic merge patch replaces the whole list"
		remedy += ", which in a released API changes how clients compute patches"
	default:
		problem += ", so its markers, its tags and the conventions disagree"
		remedy = "make them agree, which in a released API may change how clients compute patches"
	}
	c.report(rule.Finding{Rule: patchStrategyRule, Problem: problem, Remedy: remedy, Fix: c.take(patchStrategyRule, &c.patchFix)})
}

// planPatch returns the fix that leaves the list with both patch markers and both tags, or nil.
// They go in one fix since openapi-gen fails unless marker and tag agree.
func (c *listCheck) planPatch() *rule.Fix {
	allowed, overrules := c.keyChoice()
	if !allowed || c.policy.Enabled(patchForbiddenRule) {
		return nil
	}
	lacking, _ := c.patchGaps()
	if lacking == nil && !slices.ContainsFunc(c.Markers, isPatch) {
		return nil // all is said on the slice type
	}
	e, settings := c.editor(c.Site), c.patchSettings()
	e.addToField(c.List, c.settle(e, c.Markers, c.isStray, settings...))
	e.setTags(c.tagToEdit(), settings...)
	return c.keying(e.fix("Merge patches by "+c.Key.Name, overrules || c.API.BuiltIn && lacking != nil), c.Var)
}

func (c *listCheck) patchForbidden() {
	items := c.patchItems()
	if items == nil {
		return
	}
	e := c.editor(c.Site)
	e.removeAll(c.writtenPatchMarkers())
	e.removeTags(c.tagToEdit(), isPatchTag)
	remedy := "remove what a CRD ignores anyway"
	if c.API.BuiltIn {
		remedy = "remove markers and tags together, which in a released API changes how clients compute patches"
	}
	c.report(rule.Finding{
		Rule:    patchForbiddenRule,
		Problem: "has " + enumerate(items) + ", but this project wants no patch items",
		Remedy:  remedy,
		Fix:     e.fix("Remove the patch markers and tags", c.API.BuiltIn),
	})
}
