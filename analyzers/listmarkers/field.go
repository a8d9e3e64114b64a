package listmarkers

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"example.com/condlint/internal/marker"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

func (c *listCheck) fieldOptional() {
	if c.Flags.Has("optional", "k8s:optional", "kubebuilder:validation:Optional") {
		return
	}
	f := rule.Finding{
		Rule:    fieldOptionalRule,
		Problem: "is not marked +optional, though a new object has no conditions",
		Remedy:  "add the marker",
	}
	if c.Flags.Has("required", "k8s:required", "kubebuilder:validation:Required") {
		f.Remedy = "put it in place of the required marker and " + c.regenerate()
	} else {
		// Without omitempty the schema requires the field today, and clients may rely on that.
		options := strings.Split(c.Tag.Get("json"), ",")[1:]
		e := c.editor(c.Site)
		e.addToField(c.List, []string{"optional"})
		f.Fix = e.fix("Mark the list +optional", !slices.Contains(options, "omitempty") && !slices.Contains(options, "omitzero"))
	}
	c.report(f)
}

// listAt returns the condition list that a sibling field is, or nil.
func (c *listCheck) listAt(field *ast.Field) *marker.List {
	if i := slices.IndexFunc(c.all, func(l *marker.List) bool { return l.Field == field }); i >= 0 {
		return c.all[i]
	}
	return nil
}

func (c *listCheck) earlierSiblings() []*ast.Field {
	return c.Siblings.List[:slices.Index(c.Siblings.List, c.Field)]
}

func (c *listCheck) fieldFirst() {
	if slices.ContainsFunc(c.earlierSiblings(), func(field *ast.Field) bool { return c.listAt(field) == nil }) {
		c.report(rule.Finding{
			Rule:    fieldFirstRule,
			Problem: "is not the first field of its struct",
			Remedy:  "move it to the top and keep its protobuf number",
		})
	}
}

func (c *listCheck) fieldType() {
	if slice, ok := types.Unalias(c.Var.Type()).(*types.Slice); ok && model.QualifiedName(slice.Elem()) == model.StandardName {
		return
	}
	c.report(rule.Finding{
		Rule:    fieldTypeRule,
		Problem: fmt.Sprintf("has type %s, not []metav1.Condition", c.typeText()),
		Remedy:  "use the standard type, in a new API version if this one is released",
	})
}

func (c *listCheck) typeText() string {
	if _, named := c.Shape.Struct.(*types.Named); !named && c.Slice == nil {
		return "[]struct{...}"
	}
	return types.ExprString(c.Field.Type)
}

func (c *listCheck) fieldProtobuf() {
	if _, ok := c.Tag.Lookup("protobuf"); ok {
		return
	}
	highest := 0
	for _, field := range c.Siblings.List {
		highest = max(highest, protobufNumber(field))
	}
	// Earlier lists without a tag get theirs in the same run.
	number := highest + 1
	for _, field := range c.earlierSiblings() {
		if c.listAt(field) != nil && protobufNumber(field) == 0 {
			number++
		}
	}
	e := c.editor(c.Site)
	e.appendTag(parseTag(c.Field.Tag), setting{"protobuf", fmt.Sprintf("bytes,%d,rep,name=%s", number, c.JSONName)})
	c.report(rule.Finding{
		Rule:    fieldProtobufRule,
		Problem: "has no protobuf tag",
		Remedy:  "add one, with a number that the struct has never used",
		// A removed field may have had the next number.
		Fix: e.fix("Add a protobuf tag", highest > 0 || c.API.BuiltIn),
	})
}

// protobufNumber returns a field's number, or 0.
func protobufNumber(field *ast.Field) int {
	if field.Tag == nil {
		return 0
	}
	t := parseTag(field.Tag)
	if i := t.find("protobuf"); i >= 0 {
		for part := range strings.SplitSeq(t.pairs[i].value, ",") {
			if number, err := strconv.Atoi(part); err == nil {
				return number
			}
		}
	}
	return 0
}
