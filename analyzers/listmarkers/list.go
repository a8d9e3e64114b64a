package listmarkers

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

func (c *listCheck) listType() {
	if c.Unkeyed() || c.Schemaless() {
		return
	}
	m := c.Merging()
	var lacking []string
	if m.ListType != marker.Map || c.SplitPair() {
		lacking = append(lacking, "+listType=map")
	}
	if m.Keys == nil {
		lacking = append(lacking, c.keyMarkers()...)
	}
	if lacking == nil {
		return
	}

	effect := "server-side apply cannot merge its conditions by type"
	switch {
	case m.ListType == marker.Map && c.SplitPair():
		effect = "controller-gen fails on the field's +listMapKey"
	case c.API.BuiltIn && m.ListType == "" && marker.Merges(m.PatchStrategy):
		effect = "only its patch strategy tells server-side apply how to merge it"
	}
	add := "add it"
	if len(lacking) == 2 {
		add = "add both"
	} else if len(lacking) > 2 {
		add = "add them all"
	}
	switch {
	case c.fixesType:
		add += " on type " + c.Slice.Name.Name()
	case c.needsRecentGenerator():
		add += " to the field, which needs controller-gen v0.23 or later,"
	}
	remedy := add + " and " + c.regenerate()
	switch {
	case meantUnkeyed(c.List):
		remedy = "drop the marker that asks for an atomic list or a set, then " + remedy
	case c.API.CRD && c.Key.Refused():
		remedy = c.keyRemedy() + ", or the API server will refuse the CRD, then " + remedy
	}
	c.report(rule.Finding{
		Rule:    listTypeRule,
		Problem: fmt.Sprintf("has no effective %s, so %s", strings.Join(lacking, " or "), effect),
		Remedy:  remedy,
		Fix:     c.take(listTypeRule, &c.listFix),
	})
}

func (c *listCheck) keyMarkers() (markers []string) {
	for _, key := range c.keys() {
		markers = append(markers, "+listMapKey="+key)
	}
	return markers
}

func (c *listCheck) listAtomic() {
	if !c.Unkeyed() {
		return
	}
	m := c.Merging()
	effect := "each writer's server-side apply replaces the conditions of the others"
	switch {
	case m.ListType == marker.Set && !c.API.BuiltIn:
		effect = "the API server refuses the CRD"
	case m.ListType == marker.Set:
		effect = "its conditions are not matched by type"
	case !c.API.BuiltIn && m.Keys != nil && c.Markers.Last(marker.ListMapKey) == "":
		effect = "the API server refuses the CRD, which keeps the +listMapKey of the slice type"
	}
	c.report(rule.Finding{
		Rule:    listAtomicRule,
		Problem: fmt.Sprintf("is +listType=%s, so %s", m.ListType, effect),
		Remedy:  fmt.Sprintf("use +listType=map and %s once no writer adds a type twice, and %s", enumerate(c.keyMarkers()), c.regenerate()),
	})
}

func (c *listCheck) listKey() {
	m := c.Merging()
	if c.Unkeyed() || c.Schemaless() || m.Keys == nil {
		return
	}
	f := rule.Finding{Rule: listKeyRule, Remedy: fmt.Sprintf("use %s alone and %s", enumerate(c.keyMarkers()), c.regenerate())}
	refused := c.Key.Refused() && !c.API.BuiltIn
	absent := slices.IndexFunc(m.Keys, func(key string) bool { return !c.HasProperty(key) })
	switch {
	case absent >= 0:
		f.Problem = fmt.Sprintf("is keyed by %q, which is no JSON field of %s, so ", m.Keys[absent], c.element())
		if c.API.BuiltIn {
			f.Problem += "server-side apply fails"
		} else {
			f.Problem += "the API server refuses the CRD"
		}
	case !slices.Equal(m.Keys, []string{c.Key.Name}) && (!c.severalOfAType() || !c.qualifies(m.Keys)):
		f.Problem = fmt.Sprintf("is keyed by %s, so it can hold two conditions of one type", enumerate(m.Keys))
	case refused:
		f.Problem = fmt.Sprintf("is keyed by %s.%s, which is %s, so the API server refuses the CRD", c.element(), c.Key.Var.Name(), c.Key.Presence)
		f.Remedy = c.regenerate()
	default:
		return
	}
	if refused {
		f.Remedy = c.keyRemedy() + ", then " + f.Remedy
		f.Steps = []rule.Step{{At: c.pass.Fset.Position(c.Key.Var.Pos()), Message: "the key is " + c.Key.Presence.String()}}
	}
	f.Fix = c.take(listKeyRule, &c.listFix)
	c.report(f)
}

func (c *listCheck) element() string {
	if named, ok := c.Shape.Struct.(*types.Named); ok {
		return named.Obj().Name()
	}
	return "element"
}

// keyRemedy says how to make the key one that the API server accepts.
func (c *listCheck) keyRemedy() string {
	field := c.element() + "." + c.Key.Var.Name()
	switch {
	case c.Key.Presence == marker.Absent:
		return fmt.Sprintf("make %s a JSON field of the element itself", field)
	case c.Key.Var.Pkg() != c.pass.Pkg:
		return fmt.Sprintf("use an element type whose key is required, such as metav1.Condition (%s is %s)", field, c.Key.Presence)
	case c.Key.Presence == marker.Nullable:
		return "remove +nullable from " + field
	}
	return fmt.Sprintf("mark %s +required in place of any optional marker", field)
}
