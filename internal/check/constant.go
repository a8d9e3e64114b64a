package check

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// chosenAt returns the expression that chooses a fault's Constant, or nil. SSA keeps
// no place for a constant, so the path leads only to the construct that uses it.
func (f *Fault) chosenAt(info *types.Info, path []ast.Node) ast.Expr {
	matches := func(expr ast.Expr) bool {
		value := info.Types[expr].Value
		return value != nil && value.Kind() == constant.String && constant.StringVal(value) == f.Constant
	}
	construct := Construct(path)
	if found := f.within(info, construct, matches); found != nil {
		return found
	}
	var used []types.Object
	for node := range ast.Preorder(construct) {
		if name, ok := node.(*ast.Ident); ok {
			used = append(used, info.ObjectOf(name))
		}
	}
	// The best assignment is one to a variable that the construct names, and of those the last before it.
	var best ast.Expr
	bestRank := -1
	consider := func(target, value ast.Expr) {
		name, _ := target.(*ast.Ident)
		if name == nil || !matches(value) {
			return
		}
		variable, ok := info.ObjectOf(name).(*types.Var)
		if !ok {
			return
		}
		rank, before := 0, value.Pos() < construct.Pos()
		if slices.Contains(used, types.Object(variable)) {
			rank += 2
		}
		if before {
			rank++
		}
		if rank > bestRank || rank == bestRank && before {
			best, bestRank = value, rank
		}
	}
	for node := range ast.Preorder(path[max(len(path)-2, 0)]) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			if len(node.Lhs) == len(node.Rhs) && (node.Tok == token.ASSIGN || node.Tok == token.DEFINE) {
				for i, value := range node.Rhs {
					consider(node.Lhs[i], value)
				}
			}
		case *ast.ValueSpec:
			for i, value := range node.Values {
				consider(node.Names[i], value)
			}
		}
	}
	return best
}

// within returns the widest expression in a node that matches. A call may be given the
// same text as Reason and as Message, and then the parameter's name tells them apart.
func (f *Fault) within(info *types.Info, node ast.Node, matches func(ast.Expr) bool) (found ast.Expr) {
	if call, ok := node.(*ast.CallExpr); ok {
		if signature, ok := info.TypeOf(call.Fun).(*types.Signature); ok {
			for i, arg := range call.Args[:min(len(call.Args), signature.Params().Len())] {
				if matches(arg) && strings.Contains(strings.ToLower(signature.Params().At(i).Name()), strings.ToLower(f.Subject)) {
					return arg
				}
			}
		}
	}
	ast.Inspect(node, func(node ast.Node) bool {
		if expr, ok := node.(ast.Expr); ok && found == nil && matches(expr) {
			found = expr
		}
		return found == nil
	})
	return found
}
