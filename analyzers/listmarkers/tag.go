package listmarkers

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A tagPair is one key:"value" of a struct tag, with its extent.
type tagPair struct {
	key, value string
	from, to   token.Pos
}

// A tag is a struct tag as it is written.
type tag struct {
	literal *ast.BasicLit
	pairs   []tagPair
	// quote is a double quote as the literal spells it.
	quote string
	// wellFormed is set when nothing but spaces lies between the pairs.
	wellFormed bool
	// pinned is set when code may spell the tag a second time, so that an edit would not compile.
	pinned bool
}

var (
	rawPair     = regexp.MustCompile(`([\w.-]+):"((?:[^"\\]|\\.)*)"`)
	escapedPair = regexp.MustCompile(`([\w.-]+):\\"([^"\\]*)\\"`)
)

func parseTag(literal *ast.BasicLit) tag {
	t, pattern, text := tag{literal: literal, quote: `"`}, rawPair, literal.Value
	if text[0] == '"' {
		t.quote, pattern = `\"`, escapedPair
	}
	for _, m := range pattern.FindAllStringSubmatchIndex(text, -1) {
		t.pairs = append(t.pairs, tagPair{text[m[2]:m[3]], text[m[4]:m[5]], literal.Pos() + token.Pos(m[0]), literal.Pos() + token.Pos(m[1])})
	}
	t.wellFormed = strings.Trim(pattern.ReplaceAllString(text[1:len(text)-1], ""), " ") == ""
	return t
}

// tagToEdit returns the list's tag. Tags are part of a struct's type, so a value of a struct type without a name must repeat them.
func (c *listCheck) tagToEdit() tag {
	t := parseTag(c.Field.Tag)
	same := func(other *types.Struct) bool { return types.Identical(other, c.structs().byFields[c.Siblings]) }
	t.pinned = slices.ContainsFunc(c.structs().unnamed[c.Var.Name()], same)
	return t
}

// structTypes holds the struct types that a package writes out.
type structTypes struct {
	byFields map[*ast.FieldList]*types.Struct
	// unnamed holds those that are given no name, by the names of their fields.
	unnamed map[string][]*types.Struct
}

func findStructTypes(pass *analysis.Pass) structTypes {
	found := structTypes{map[*ast.FieldList]*types.Struct{}, map[string][]*types.Struct{}}
	for _, file := range pass.Files {
		var defined ast.Expr
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				defined = node.Type
			case *ast.StructType:
				fields, _ := pass.TypesInfo.TypeOf(node).(*types.Struct)
				found.byFields[node.Fields] = fields
				for i := 0; fields != nil && node != defined && i < fields.NumFields(); i++ {
					found.unnamed[fields.Field(i).Name()] = append(found.unnamed[fields.Field(i).Name()], fields)
				}
			}
		}
	}
	return found
}

// find ignores case, so that a misspelt key is corrected and not doubled.
func (t tag) find(key string) int {
	if exact := slices.IndexFunc(t.pairs, func(p tagPair) bool { return p.key == key }); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(t.pairs, func(p tagPair) bool { return strings.EqualFold(p.key, key) })
}

func (t tag) spell(s setting) string { return s.name + ":" + t.quote + s.value + t.quote }

// appendTag adds a last pair. It replaces the closing quote, so as not to insert where setTags does.
func (e *editor) appendTag(t tag, s setting) {
	if e.require(t.wellFormed && !t.pinned) {
		last := t.literal.Pos() + token.Pos(len(t.literal.Value)) - 1
		e.replace(last, last+1, " "+t.spell(s)+e.Between(last, last+1))
	}
}

// setTags gives each key its value. New pairs go before a protobuf pair, as is the custom.
func (e *editor) setTags(t tag, settings ...setting) {
	if !e.require(t.wellFormed) {
		return
	}
	added := ""
	for _, s := range settings {
		text := t.spell(s)
		if i := t.find(s.name); i < 0 {
			added += " " + text
		} else if p := t.pairs[i]; p.key != s.name || p.value != s.value {
			e.require(!t.pinned)
			e.replace(p.from, p.to, text)
		}
	}
	if added != "" && e.require(!t.pinned) {
		after := t.pairs[len(t.pairs)-1]
		if i := t.find("protobuf"); i > 0 {
			after = t.pairs[i-1]
		}
		e.replace(after.to, after.to, added)
	}
}

// removeTags deletes pairs, each with the spaces on the side that faces the pairs that stay.
func (e *editor) removeTags(t tag, drop func(tagPair) bool) {
	if !e.require(t.wellFormed) {
		return
	}
	kept := false
	for i, p := range t.pairs {
		switch {
		case !drop(p):
			kept = true
		case !e.require(!t.pinned):
		case kept:
			e.replace(t.pairs[i-1].to, p.to, "")
		default:
			// The json pair is still to come.
			e.replace(p.from, t.pairs[i+1].from, "")
		}
	}
}
