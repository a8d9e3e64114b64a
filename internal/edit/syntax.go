package edit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/rule"
)

// Fix returns the fix that makes the edits, or nil if a comment would go with the text that they replace.
func Fix(pass *analysis.Pass, title string, unsafe bool, edits ...analysis.TextEdit) *rule.Fix {
	file := pass.Files[slices.IndexFunc(pass.Files, func(f *ast.File) bool { return f.FileStart <= edits[0].Pos && edits[0].Pos <= f.FileEnd })]
	for _, group := range file.Comments {
		for _, comment := range group.List {
			replaces := func(e analysis.TextEdit) bool { return e.Pos <= comment.Pos() && comment.Pos() < e.End }
			writes := func(e analysis.TextEdit) bool {
				return strings.Contains(string(e.NewText), strings.TrimSpace(comment.Text))
			}
			if slices.ContainsFunc(edits, replaces) && !slices.ContainsFunc(edits, writes) {
				return nil
			}
		}
	}
	return &rule.Fix{Title: title, Edits: edits, Unsafe: unsafe}
}

// TypeAt returns the type that an expression would have if it were written at pos, or nil if it would not compile.
func TypeAt(pass *analysis.Pass, pos token.Pos, text string) types.Type {
	expr, err := parser.ParseExpr(text)
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if err != nil || types.CheckExpr(pass.Fset, pass.Pkg, pos, expr, info) != nil {
		return nil
	}
	return info.TypeOf(expr)
}

// Contains reports whether some node of type N, at or below root, passes a test. root may be nil.
func Contains[N ast.Node](root ast.Node, test func(N) bool) bool {
	if root == nil {
		return false
	}
	for node := range ast.Preorder(root) {
		if node, ok := node.(N); ok && test(node) {
			return true
		}
	}
	return false
}

// Operand returns the expression of which expr is a part, an address or a pointee, or nil.
func Operand(expr ast.Expr) ast.Expr {
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		return expr.X
	case *ast.IndexExpr:
		return expr.X
	case *ast.SliceExpr:
		return expr.X
	case *ast.StarExpr:
		return expr.X
	case *ast.UnaryExpr:
		return expr.X
	case *ast.ParenExpr:
		return expr.X
	}
	return nil
}

// IsPlain reports whether an expression only names a variable or a part of one, so that it may be repeated.
func IsPlain(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.IndexExpr:
		return IsPlain(expr.X) && IsPlain(expr.Index)
	case *ast.SelectorExpr, *ast.StarExpr, *ast.ParenExpr:
		return IsPlain(Operand(expr))
	}
	return false
}

// Root returns the variable from which an expression starts, or nil.
func Root(info *types.Info, expr ast.Expr) *types.Var {
	for ; expr != nil; expr = Operand(expr) {
		if name, ok := expr.(*ast.Ident); ok {
			v, _ := info.ObjectOf(name).(*types.Var)
			return v
		}
	}
	return nil
}

// Operands returns the arguments of a call, after its receiver if it has one.
func Operands(info *types.Info, call *ast.CallExpr) []ast.Expr {
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && info.Selections[method] != nil {
		return append([]ast.Expr{method.X}, call.Args...)
	}
	return call.Args
}

// Sources holds all that a package's code assigns to each variable or to a part of it, or passes for it.
type Sources map[*types.Var][]ast.Expr

// SourcesIn gathers the sources that some syntax shows.
func SourcesIn[N ast.Node](info *types.Info, nodes ...N) Sources {
	sources := Sources{}
	add := func(v *types.Var, i int, values []ast.Expr) {
		if v != nil && len(values) > 0 {
			// Several variables may take the results of one call.
			sources[v] = append(sources[v], values[min(i, len(values)-1)])
		}
	}
	for _, outer := range nodes {
		for node := range ast.Preorder(outer) {
			switch node := node.(type) {
			case *ast.AssignStmt:
				for i, target := range node.Lhs {
					add(Root(info, target), i, node.Rhs)
				}
			case *ast.ValueSpec:
				for i, name := range node.Names {
					add(Root(info, name), i, node.Values)
				}
			case *ast.RangeStmt:
				add(Root(info, node.Value), 0, []ast.Expr{node.X})
			case *ast.CallExpr:
				if callee := typeutil.StaticCallee(info, node); callee != nil {
					sig := callee.Origin().Signature()
					params := slices.Collect(sig.Params().Variables())
					if sig.Recv() != nil {
						params = slices.Insert(params, 0, sig.Recv())
					}
					for i, param := range params {
						add(param, i, Operands(info, node))
					}
				}
			}
		}
	}
	return sources
}

// Origins returns the variables with which a value may share memory, and the calls and
// type assertions through which it may come. It looks no further back than a deep copy.
func (s Sources) Origins(info *types.Info, value ast.Expr) (variables []*types.Var, through []ast.Expr) {
	for queue := []ast.Expr{value}; len(queue) > 0; queue = queue[1:] {
		expr := queue[0]
		if t := info.TypeOf(expr); t != nil {
			if _, scalar := t.Underlying().(*types.Basic); scalar {
				continue
			}
		}
		switch expr := expr.(type) {
		case nil:
		case *ast.Ident:
			if v := Root(info, expr); v != nil && !slices.Contains(variables, v) {
				variables, queue = append(variables, v), append(queue, s[v]...)
			}
		case *ast.CallExpr:
			if through = append(through, expr); !IsDeepCopy(expr) {
				queue = append(queue, Operands(info, expr)...)
			}
		case *ast.TypeAssertExpr:
			if !IsDeepCopy(expr.X) {
				through = append(through, expr)
			}
			queue = append(queue, expr.X)
		case *ast.CompositeLit:
			queue = append(queue, expr.Elts...)
		case *ast.KeyValueExpr:
			queue = append(queue, expr.Value)
		default:
			queue = append(queue, Operand(expr))
		}
	}
	return variables, through
}

// IsDeepCopy reports whether an expression calls one of the methods that deepcopy-gen writes.
func IsDeepCopy(expr ast.Expr) bool {
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return false
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	return ok && strings.HasPrefix(method.Sel.Name, "DeepCopy")
}
