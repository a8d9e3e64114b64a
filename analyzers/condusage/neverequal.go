package condusage

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

const neverEqual rule.Name = "never-equal"

var _ = rules.Add(check.Rule{Name: neverEqual, Scan: findMismatchedComparisons})

func findMismatchedComparisons(p *check.Pass) {
	for _, file := range p.Files {
		for decl := range model.Readable(p.Pass, file) {
			for node := range ast.Preorder(decl.Body) {
				if call, ok := node.(*ast.CallExpr); ok && comparesDeeply(p.TypesInfo, call) {
					checkComparison(p, decl, call)
				}
			}
		}
	}
}

// comparesDeeply matches the comparisons that hold only for operands of one type. An option of go-cmp may convert them.
func comparesDeeply(info *types.Info, call *ast.CallExpr) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) != 2 || !slices.Contains([]string{"DeepEqual", "Equal", "Diff"}, selector.Sel.Name) {
		return false
	}
	callee := typeutil.StaticCallee(info, call)
	if callee == nil {
		return false
	}
	path := model.PackagePath(callee)
	return path == "github.com/google/go-cmp/cmp" || callee.Name() == "DeepEqual" && (path == "reflect" || strings.HasPrefix(path, "k8s.io/apimachinery/"))
}

func checkComparison(p *check.Pass, function *ast.FuncDecl, call *ast.CallExpr) {
	x, y := p.TypesInfo.TypeOf(call.Args[0]), p.TypesInfo.TypeOf(call.Args[1])
	if !isFixedType(x) || !isFixedType(y) || types.Identical(x, y) || !p.Known().Holds(x) && !p.Known().Holds(y) {
		return
	}
	name := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	if name(x) == name(y) {
		name = types.Type.String
	}
	finding := rule.Finding{
		Rule: neverEqual, Pos: call.Pos(), End: call.End(),
		Problem: fmt.Sprintf("%s is compared with %s, and values of different types are never equal", name(x), name(y)),
		Remedy:  "compare values of one type",
	}
	for i, pair := range [][2]types.Type{{x, y}, {y, x}} {
		if pointer, ok := types.Unalias(pair[0]).(*types.Pointer); ok && types.Identical(pointer.Elem(), pair[1]) {
			finding.Remedy, finding.Fix = "compare two pointers or two values", matchOperands(p, function, call.Args[i], call.Args[1-i])
		}
	}
	p.Reporter.Report(finding)
}

// isFixedType reports whether every value of t has t as its dynamic type, in every instantiation.
func isFixedType(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid && t.Kind() != types.UntypedNil
	case *types.Named:
		return !types.IsInterface(t) && !slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), func(arg types.Type) bool { return !isFixedType(arg) })
	case *types.Map:
		return isFixedType(t.Key()) && isFixedType(t.Elem())
	case interface{ Elem() types.Type }:
		return isFixedType(t.Elem())
	}
	return false
}
