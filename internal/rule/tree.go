package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"sort"
)

// A tree finds the nodes at a place by binary search, so that the cost of
// a finding or a comment does not grow with the size of its file.
type tree struct {
	file *ast.File
	// sorted holds the children of each node that a search has passed through.
	sorted map[ast.Node][]ast.Node
}

func newTree(file *ast.File) *tree { return &tree{file, map[ast.Node][]ast.Node{}} }

// children returns a node's children but for comments, in source order. They do not overlap.
func (t *tree) children(parent ast.Node) []ast.Node {
	children, ok := t.sorted[parent]
	if ok {
		return children
	}
	decl, _ := parent.(*ast.FuncDecl)
	ast.Inspect(parent, func(node ast.Node) bool {
		// A declaration's FuncType also spans its receiver and name, so its parts stand in for it.
		if node == parent || decl != nil && node == decl.Type {
			return true
		}
		if _, isComment := node.(*ast.CommentGroup); node != nil && !isComment {
			children = append(children, node)
		}
		return false
	})
	slices.SortStableFunc(children, func(a, b ast.Node) int { return cmp.Compare(a.Pos(), b.Pos()) })
	t.sorted[parent] = children
	return children
}

// from returns the children of parent from the first of which reached holds.
func (t *tree) from(parent ast.Node, reached func(ast.Node) bool) []ast.Node {
	children := t.children(parent)
	return children[sort.Search(len(children), func(i int) bool { return reached(children[i]) }):]
}

// path returns the nodes that hold a span, from the innermost up to the file.
func (t *tree) path(pos, end token.Pos) []ast.Node {
	path := []ast.Node{t.file}
	for {
		next := t.from(path[len(path)-1], func(n ast.Node) bool { return n.End() > pos })
		if len(next) == 0 || next[0].Pos() > pos || next[0].End() < end {
			slices.Reverse(path)
			return path
		}
		path = append(path, next[0])
	}
}

// commentAt also returns a position in the declaration that the comment lies in or before.
func (t *tree) commentAt(pos token.Pos) (*ast.Comment, token.Pos) {
	group, ok := firstEndingAfter(t.file.Comments, pos)
	if !ok {
		return nil, token.NoPos
	}
	comment, _ := firstEndingAfter(group.List, pos)
	if pos < comment.Pos() {
		return nil, token.NoPos
	}
	if decl, ok := firstEndingAfter(t.file.Decls, pos); ok {
		return comment, max(pos, decl.Pos())
	}
	return comment, t.file.Package
}

func firstEndingAfter[N ast.Node](nodes []N, pos token.Pos) (node N, ok bool) {
	i := sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > pos })
	if i == len(nodes) {
		return node, false
	}
	return nodes[i], true
}
