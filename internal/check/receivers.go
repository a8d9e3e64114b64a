package check

import (
	"go/ast"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/model/callgraph"
)

// Writers gives the fields of its receiver that each method assigns, sorted.
type Writers map[*types.Func][]string

type writesFact struct{ Fields []string }

func (*writesFact) AFact() {}

func (f *writesFact) String() string { return "writes " + strings.Join(f.Fields, ", ") }

// newReceivers returns the analyzer whose result is a Writers. It would otherwise look at
// every package, so it does nothing unless wanted.
func newReceivers(wanted func() bool) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "condreceivers",
		Doc:        "find the methods that write their receiver",
		Requires:   []*analysis.Analyzer{callgraph.Analyzer},
		FactTypes:  []analysis.Fact{(*writesFact)(nil)},
		ResultType: reflect.TypeFor[Writers](),
		Run: func(pass *analysis.Pass) (any, error) {
			if !wanted() {
				return Writers{}, nil
			}
			return findWriters(pass), nil
		},
	}
}

type writerFinder struct {
	pass    *analysis.Pass
	writers Writers
}

func findWriters(pass *analysis.Pass) Writers {
	f := &writerFinder{pass: pass, writers: Writers{}}
	for _, fact := range pass.AllObjectFacts() {
		f.writers[fact.Object.(*types.Func)] = fact.Fact.(*writesFact).Fields
	}
	callgraph.Of(pass).Propagate(func(n *callgraph.Node) bool {
		fields := f.fieldsOf(n)
		if len(fields) == len(f.writers[n.Func]) {
			return false
		}
		if f.writers[n.Func] = fields; n.Func.Exported() {
			pass.ExportObjectFact(n.Func, &writesFact{fields})
		}
		return true
	})
	return f.writers
}

func (f *writerFinder) fieldsOf(n *callgraph.Node) []string {
	if n.Func == nil || n.Func.Signature().Recv() == nil {
		return nil
	}
	recv := n.Func.Signature().Recv()
	if _, ok := recv.Type().(*types.Pointer); !ok {
		return nil
	}
	written := map[string]bool{}
	write := func(target ast.Expr) {
		if field, ok := f.ownField(target, recv); ok && field != "" {
			written[field] = true
		}
	}
	for node := range ast.Preorder(n.Syntax) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				write(target)
			}
		case *ast.IncDecStmt:
			write(node.X)
		case *ast.CallExpr:
			callee := typeutil.StaticCallee(f.pass.TypesInfo, node)
			selector, ok := node.Fun.(*ast.SelectorExpr)
			if callee == nil || !ok {
				continue
			}
			if field, ok := f.ownField(selector.X, recv); ok && field == "" {
				for _, field := range f.writers[callee.Origin()] {
					written[field] = true
				}
			} else if _, pointer := f.pass.TypesInfo.TypeOf(selector.X).(*types.Pointer); ok && !pointer && len(f.writers[callee.Origin()]) > 0 {
				written[field] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(written))
}

// ownField returns the receiver's field that an expression lies in, or "" for the receiver itself.
// What lies behind a pointer, a map or a slice is shared with the original, and does not count.
func (f *writerFinder) ownField(expr ast.Expr, recv *types.Var) (string, bool) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return "", f.pass.TypesInfo.Uses[expr] == recv
	case *ast.SelectorExpr:
		selection := f.pass.TypesInfo.Selections[expr]
		outer, ok := f.ownField(expr.X, recv)
		if !ok || selection == nil {
			return "", false
		}
		if outer != "" {
			return outer, !selection.Indirect()
		}
		// Looking the field up from the struct shows whether an embedded pointer lies between.
		_, _, indirect := types.LookupFieldOrMethod(recv.Type().(*types.Pointer).Elem(), true, recv.Pkg(), expr.Sel.Name)
		return expr.Sel.Name, !indirect
	}
	return "", false
}
