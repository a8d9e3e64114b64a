package check

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
)

// Syntax returns the nodes around a site of the pass's package, the innermost first, or nil.
func Syntax(pass *Pass, site ir.Site) []ast.Node { return pass.Reporter.Around(positionOf(site)) }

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
func (f *Fault) finding(pass *Pass, words map[Role]string) *rule.Finding {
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
func spanAt(pass *Pass, site ir.Site) (rule.Span, bool) {
	path := Syntax(pass, site)
	if len(path) == 0 {
		return rule.Span{}, false
	}
	node := Construct(path)
	return rule.Span{Pos: node.Pos(), End: node.End()}, true
}

func spansAt(pass *Pass, sites []ir.Site) (spans []rule.Span) {
	for _, site := range sites {
		if span, ok := spanAt(pass, site); ok {
			spans = append(spans, span)
		}
	}
	return spans
}

// callAt returns the call that a site stands for, or nil.
func callAt(pass *Pass, site ir.Site) *ast.CallExpr {
	for _, node := range Syntax(pass, site) {
		switch node := node.(type) {
		case *ast.CallExpr:
			return node
		case *ast.DeferStmt:
			return node.Call
		case *ast.GoStmt:
			return node.Call
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

const maxCalleeName = 60

func calleeName(call *ast.CallExpr) string {
	if _, literal := call.Fun.(*ast.FuncLit); literal {
		return "a function literal"
	}
	// A chain of calls, such as a builder's, is named by its last.
	name := types.ExprString(call.Fun)
	if i := strings.LastIndex(name, ")"); i >= 0 && len(name) > maxCalleeName {
		return "(…)" + name[i+1:]
	}
	return name
}
