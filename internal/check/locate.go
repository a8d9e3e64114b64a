package check

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"sort"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
)

// Syntax returns the nodes around a site of the pass's package, the innermost first, or nil.
func Syntax(pass *analysis.Pass, site ir.Site) []ast.Node {
	for _, file := range pass.Files {
		if text := pass.Fset.File(file.FileStart); text.Name() == site.File && site.Line > 0 && int(site.Line) <= text.LineCount() {
			pos := text.LineStart(int(site.Line)) + token.Pos(site.Column-1)
			var path []ast.Node
			for node := ast.Node(file); node != nil; node = childAt(node, pos) {
				path = append(path, node)
			}
			slices.Reverse(path)
			return path
		}
	}
	return nil
}

// childAt returns the child of a node that holds pos, or nil. It bisects the lists that may be
// long, so that the cost of a finding does not grow with its file or its function.
func childAt(parent ast.Node, pos token.Pos) (child ast.Node) {
	switch parent := parent.(type) {
	case *ast.File:
		return nodeAt(parent.Decls, pos)
	case *ast.GenDecl:
		return nodeAt(parent.Specs, pos)
	case *ast.BlockStmt:
		return nodeAt(parent.List, pos)
	case *ast.CaseClause:
		return cmp.Or(nodeAt(parent.List, pos), nodeAt(parent.Body, pos))
	case *ast.CompositeLit:
		if pos >= parent.Lbrace {
			return nodeAt(parent.Elts, pos)
		}
	}
	ast.Inspect(parent, func(node ast.Node) bool {
		if node != parent && node != nil && child == nil && node.Pos() <= pos && pos < node.End() {
			child = node
		}
		return node == parent
	})
	return child
}

func nodeAt[N ast.Node](nodes []N, pos token.Pos) ast.Node {
	if i := sort.Search(len(nodes), func(i int) bool { return nodes[i].End() > pos }); i < len(nodes) && nodes[i].Pos() <= pos {
		return nodes[i]
	}
	return nil
}

// Construct returns the call, field of a literal or simple statement that a site stands for.
func Construct(path []ast.Node) ast.Node {
	if _, ok := path[0].(*ast.CallExpr); ok {
		return path[0]
	}
	widest := path[0]
	for _, node := range path {
		switch node.(type) {
		case *ast.KeyValueExpr, *ast.AssignStmt, *ast.ValueSpec, *ast.ReturnStmt, *ast.ExprStmt, *ast.IncDecStmt:
			return node
		case *ast.BinaryExpr:
			if widest != path[0] {
				return widest
			}
			widest = node
		case ast.Expr:
			widest = node
		default:
			return widest
		}
	}
	return widest
}

// finding places a fault in the source. It is nil where the site is no code of the package's own.
func (f *Fault) finding(pass *analysis.Pass, words map[Role]string) *rule.Finding {
	path := Syntax(pass, f.At)
	if len(path) == 0 {
		return nil
	}
	node := Construct(path)
	finding := &rule.Finding{Rule: f.Rule, Pos: node.Pos(), End: node.End(), Also: spansAt(pass, f.also), Peers: spansAt(pass, f.peers)}
	if f.Constant != "" {
		if chosen := f.chosenAt(pass.TypesInfo, path); chosen != nil && chosen != node {
			finding.Also = append(finding.Also, rule.Span{Pos: node.Pos(), End: node.End()})
			finding.Pos, finding.End = chosen.Pos(), chosen.End()
		}
	}
	for _, step := range f.Steps {
		finding.Steps = append(finding.Steps, rule.Step{At: positionOf(step.Site), Message: cmp.Or(words[step.Role], attributedSteps[step.Role])})
	}
	return finding
}

func positionOf(site ir.Site) token.Position {
	return token.Position{Filename: site.File, Line: int(site.Line), Column: int(site.Column)}
}

// spanAt returns the extent of the construct at a site of the pass's package.
func spanAt(pass *analysis.Pass, site ir.Site) (rule.Span, bool) {
	path := Syntax(pass, site)
	if len(path) == 0 {
		return rule.Span{}, false
	}
	node := Construct(path)
	return rule.Span{Pos: node.Pos(), End: node.End()}, true
}

func spansAt(pass *analysis.Pass, sites []ir.Site) (spans []rule.Span) {
	for _, site := range sites {
		if span, ok := spanAt(pass, site); ok {
			spans = append(spans, span)
		}
	}
	return spans
}
