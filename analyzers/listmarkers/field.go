package listmarkers

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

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

// A layout is what the rules ask about the fields of one struct.
type layout struct {
	// firstOther is the start of the first field that is no condition list, or the end of the struct.
	firstOther token.Pos
	// highest is the highest protobuf number. untagged holds, for each list, how many earlier ones have none.
	highest  int
	untagged map[*ast.Field]int
}

func (c *listCheck) layout() *layout {
	if l := c.layouts[c.Siblings]; l != nil {
		return l
	}
	l, untagged := &layout{firstOther: c.Siblings.End(), untagged: map[*ast.Field]int{}}, 0
	for _, field := range c.Siblings.List {
		number := protobufNumber(field)
		l.highest = max(l.highest, number)
		if c.byField[field] == nil {
			l.firstOther = min(l.firstOther, field.Pos())
		} else if l.untagged[field] = untagged; number == 0 {
			untagged++
		}
	}
	c.layouts[c.Siblings] = l
	return l
}

func (c *listCheck) fieldFirst() {
	if c.layout().firstOther < c.Field.Pos() {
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
	// Earlier lists without a tag get theirs in the same run.
	highest := c.layout().highest
	number := highest + 1 + c.layout().untagged[c.Field]
	e := c.editor(c.Site)
	e.appendTag(c.tagToEdit(), setting{"protobuf", fmt.Sprintf("bytes,%d,rep,name=%s", number, c.JSONName)})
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
