package listmarkers

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/rule"
)

// said returns the attempts at a marker that decide for this list: the field's, or else its type's.
func said(l *marker.List, name marker.Name) marker.Markers {
	named := func(m *marker.Marker) bool { return m.Name == name }
	if own := l.Markers.Where(named); len(own) > 0 || l.Slice == nil {
		return own
	}
	inherited := l.Slice.Markers.Where(named)
	if name == marker.ListType {
		return append(inherited, &marker.Marker{Name: name, Value: l.Slice.Declared.ListType})
	}
	for _, key := range l.Slice.Declared.Keys {
		inherited = append(inherited, &marker.Marker{Name: name, Value: key})
	}
	return inherited
}

// meantUnkeyed reports whether anything, effective or not, asks for an atomic list or a set.
func meantUnkeyed(l *marker.List) bool {
	return l.Unkeyed() || slices.ContainsFunc(said(l, marker.ListType), (*marker.Marker).Unkeyed)
}

// keyChoice reports whether a fix may key the list by the type field alone, and
// whether that overrules a working key, which stored objects may rely on.
func (c *listCheck) keyChoice() (allowed, overrules bool) {
	var working []string
	for _, m := range said(c.List, marker.ListMapKey) {
		for key := range strings.FieldsFuncSeq(m.Value, func(r rune) bool { return r == ',' || r == ';' }) {
			if c.HasProperty(key) && !slices.Contains(working, key) {
				working = append(working, key)
			}
		}
	}
	chosen := slices.Contains(working, c.Key.Name)
	// A type field under another JSON name may be a slip, so that is for the author to confirm.
	usual := c.Key.Name == "type" || c.Shape.Custom || chosen
	return !meantUnkeyed(c.List) && c.Key.Presence != marker.Absent && usual && len(working) <= 1 && !c.severalOfAType(), len(working) == 1 && !chosen
}

// planList returns the fix that leaves the list with +listType=map and its one key, or nil.
func (c *listCheck) planList() *rule.Fix {
	allowed, overrules := c.keyChoice()
	if !allowed || c.Schemaless() || c.API.CRD && c.Key.Presence != marker.Required {
		return nil
	}
	title := "Key the list by " + c.Key.Name
	settings := []setting{{string(marker.ListType), marker.Map}, {string(marker.ListMapKey), c.Key.Name}}

	if c.mayMarkType() {
		e := c.editor(c.Slice.Site)
		// Each field of the type must come to the same edits, so no stray is judged by the field.
		if missing := c.settle(e, c.Slice.Markers, isList, settings...); missing != nil {
			e.addAbove(c.Slice.Site, missing)
		}
		e.removeAll(c.Markers.Where(func(m *marker.Marker) bool { return isList(m) && !mayServeOthers(m) }))
		if c.fixesType = !e.failed; c.fixesType {
			// To controller-gen before v0.23 a derived type is no array, just as a field of a named type is none.
			return c.keying(e.fix(title, overrules || c.Slice.Derived && c.Merging().ListType == ""), c.Slice.Users...)
		}
	}
	e := c.editor(c.Site)
	e.addToField(c.List, c.settle(e, c.Markers, c.isStray, settings...))
	return c.keying(e.fix(title, overrules || c.needsRecentGenerator()), c.Var)
}

// keying notes in a fix the fields that it keys, and that were not keyed before. Only a status's
// conditions of the standard type are sure to be meant that way: other lists are often histories.
func (c *listCheck) keying(fix *rule.Fix, fields ...*types.Var) *rule.Fix {
	for _, field := range fields {
		l := c.byVar[field]
		if m := l.Merging(); fix != nil && (m.ListType != marker.Map || !slices.Equal(m.Keys, []string{l.Key.Name})) {
			fix.Keys = append(fix.Keys, rule.FieldID(c.pass.Fset, field), rule.ElementID(l.Shape.Struct))
			fix.Unsafe = fix.Unsafe || l.JSONName != "conditions" || !l.Shape.Standard()
		}
	}
	return fix
}

// needsRecentGenerator reports whether marking the field would break a project on
// controller-gen before v0.23, which fails on +listType for a field of a named type.
// +kubebuilder:validation:Type=array is no way out: the two are applied in random order.
func (c *listCheck) needsRecentGenerator() bool {
	return c.API.CRD && c.Slice != nil && c.Markers.Last(marker.ListType) == ""
}

// mayMarkType reports whether the list markers belong on the slice type, where every
// controller-gen reads them, and no other field of the package would suffer for it.
func (c *listCheck) mayMarkType() bool {
	if c.API.BuiltIn || c.Slice == nil || c.Slice.Site == nil || rule.IsGenerated(c.Slice.Site.File) {
		return false
	}
	keyedOnField := c.Markers.Last(marker.ListType) == marker.Map && c.Markers.Last(marker.ListMapKey) != ""
	typeDiffers := slices.ContainsFunc(c.Slice.Markers, func(m *marker.Marker) bool {
		return m.Unkeyed() || m.Name == marker.ListMapKey && m.Value != c.Key.Name && slices.ContainsFunc(c.Markers, isList)
	})
	if keyedOnField || typeDiffers || c.Slice.Site.File != c.Site.File && (c.unchecked(c.Site.Pos) || c.unchecked(c.Slice.Site.Pos)) {
		return false
	}
	if _, known := c.markable[c.Slice.Name]; !known {
		c.markable[c.Slice.Name] = !slices.ContainsFunc(c.Slice.Users, func(field *types.Var) bool {
			l := c.byVar[field]
			return l == nil || meantUnkeyed(l) || optsOut(l.Field)
		})
	}
	return c.markable[c.Slice.Name]
}

// unchecked reports whether pos is in a file whose findings may not be wanted.
func (c *listCheck) unchecked(pos token.Pos) bool {
	name := c.pass.Fset.File(pos).Name()
	return strings.HasSuffix(name, "_test.go") || c.policy.Excludes(name)
}

// optsOut reports whether a comment on the field may silence list-type.
func optsOut(field *ast.Field) bool {
	return slices.ContainsFunc([]*ast.CommentGroup{field.Doc, field.Comment}, func(group *ast.CommentGroup) bool {
		return group != nil && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return silencer.MatchString(c.Text) })
	})
}

var silencer = regexp.MustCompile(`^// ?(condlint:ignore.*\blist(-type|markers)|nolint($|\s|:.*\b(condlint|all)\b))`)
