package check

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
)

// Syntax returns the nodes around a site of the pass's package, the innermost first, or nil.
func Syntax(pass *analysis.Pass, site ir.Site) []ast.Node {
	for _, file := range pass.Files {
		if text := pass.Fset.File(file.FileStart); text.Name() == site.File && site.Line > 0 && int(site.Line) <= text.LineCount() {
			pos := text.LineStart(int(site.Line)) + token.Pos(site.Column-1)
			path, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
			return path
		}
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
	finding := &rule.Finding{Rule: f.Rule, Pos: node.Pos(), End: node.End()}
	for _, step := range f.Steps {
		at := token.Position{Filename: step.Site.File, Line: int(step.Site.Line), Column: int(step.Site.Column)}
		finding.Steps = append(finding.Steps, rule.Step{At: at, Message: words[step.Role]})
	}
	return finding
}
