package rule

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// IgnoreVerb follows "//condlint:" in an ignore comment.
const IgnoreVerb = "ignore"

// An Ignore is a comment meant as "//condlint:ignore rule,rule reason", sound or not.
type Ignore struct {
	Comment *ast.Comment
	Verb    string
	Rules   []Name
	Reason  string
}

// A Use records that an ignore comment silenced a finding.
type Use struct {
	Comment token.Pos
	Rule    Name
}

// Ignores returns a file's ignore comments.
func Ignores(file *ast.File) (all []Ignore) {
	for _, group := range file.Comments {
		all = append(all, ignoresIn(group)...)
	}
	return all
}

func (i *Ignore) silences(name Name) bool {
	// An ignore that could silence the checks on itself would need no reason.
	return i.Verb == IgnoreVerb && i.Reason != "" && name.Family() != Directives && slices.Contains(i.Rules, name)
}

type lineSpan struct{ first, last int }

func (s lineSpan) contains(line int) bool { return s.first <= line && line <= s.last }

// silences holds a file's comments by the lines that they govern.
type silences struct {
	// ignores holds those of each group together.
	ignores map[int][][]Ignore
	nolints map[int]token.Pos
}

// ignoreComment takes a misspelt verb only in directive form, since "// condlint: see below" is prose.
var ignoreComment = regexp.MustCompile(`(?s)^(?://condlint:(\w+)|/[/*]\s*condlint:\s*(ignore)\b)[\s:=]*([\w-]+(?:\s*,\s*[\w-]+)*)?(.*)`)

func ignoresIn(group *ast.CommentGroup) (found []Ignore) {
	for _, comment := range group.List {
		if !strings.Contains(comment.Text, "condlint:") {
			continue
		}
		match := ignoreComment.FindStringSubmatch(comment.Text)
		if match == nil {
			continue
		}
		ignore := Ignore{Comment: comment, Verb: match[1] + match[2], Reason: strings.Trim(match[4], " \t\r\n/*,:-")}
		for _, name := range strings.Fields(strings.ReplaceAll(match[3], ",", " ")) {
			ignore.Rules = append(ignore.Rules, Name(name))
		}
		found = append(found, ignore)
	}
	return found
}

func readSilences(fset *token.FileSet, file *ast.File) silences {
	found := silences{ignores: map[int][][]Ignore{}, nolints: map[int]token.Pos{}}
	nodes := sync.OnceValue(func() map[int][]ast.Node { return nodesByLine(fset, file) })
	for _, group := range file.Comments {
		ignores, nolint := ignoresIn(group), slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return isNolint(c.Text) })
		if ignores == nil && !nolint {
			continue
		}
		narrow, wide := scopeOf(fset, nodes(), group)
		for line := wide.first; line <= wide.last; line++ {
			if ignores != nil {
				found.ignores[line] = append(found.ignores[line], ignores)
			}
			if nolint && narrow.contains(line) {
				found.nolints[line] = group.Pos()
			}
		}
	}
	return found
}

// isNolint accepts what golangci-lint takes to include this linter.
func isNolint(comment string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(comment, "/ "), "nolint")
	if !ok {
		return false
	}
	linters, named := strings.CutPrefix(rest, ":")
	if !named {
		return rest == "" || rest[0] == ' '
	}
	linters, _, _ = strings.Cut(linters, "//")
	return slices.ContainsFunc(strings.Split(linters, ","), func(linter string) bool {
		linter = strings.TrimSpace(linter)
		return strings.EqualFold(linter, "condlint") || linter == "all"
	})
}

// nodesByLine holds each node but for comments under its first line and its last.
func nodesByLine(fset *token.FileSet, file *ast.File) map[int][]ast.Node {
	nodes := map[int][]ast.Node{}
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.CommentGroup, *ast.Comment:
		default:
			first, last := lineOf(fset, node.Pos()), lineOf(fset, node.End())
			nodes[first] = append(nodes[first], node)
			nodes[last] = append(nodes[last], node)
		}
	}
	return nodes
}

// scopeOf returns the lines that a comment governs. Above code, both results cover the
// declaration, field or statement that follows. After code, narrow is that line, as for
// golangci-lint, and wide is the whole field or simple statement that starts or ends there.
func scopeOf(fset *token.FileSet, nodes map[int][]ast.Node, group *ast.CommentGroup) (narrow, wide lineSpan) {
	own := lineSpan{lineOf(fset, group.Pos()), lineOf(fset, group.End())}
	below, beside, trailing := own, own, false
	for _, node := range slices.Concat(nodes[own.first], nodes[own.last+1]) {
		first, last := lineOf(fset, node.Pos()), lineOf(fset, node.End())
		if first == own.last+1 {
			below.last = max(below.last, last)
		}
		if node.Pos() < group.Pos() && (first == own.first || last == own.first) {
			trailing = true
			if field, ok := node.(*ast.Field); ok && field.Doc != nil {
				first = lineOf(fset, field.Doc.Pos())
			}
			if isSimple(node) {
				beside = lineSpan{min(beside.first, first), max(beside.last, last)}
			}
		}
	}
	if trailing {
		return own, beside
	}
	return below, below
}

func isSimple(node ast.Node) bool {
	switch node.(type) {
	case *ast.Field, *ast.ExprStmt, *ast.AssignStmt, *ast.ReturnStmt, *ast.ValueSpec:
		return true
	}
	return false
}
