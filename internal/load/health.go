package load

import (
	"errors"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/edit"
)

// health is what is wrong with a package. A fault alone is no Problem: it becomes
// one when something is lost to it.
type health struct {
	// fault is the package's own first syntax or type error, as "position: message".
	fault string
	// plain is set if neither pruning nor a newer language could have caused the fault.
	plain bool
	doubt doubt
	// garbled is set if declarations may be absent or mistaken, so that importers' errors are not their own.
	garbled bool
	// tainted is set if the package or one that it needs has a fault.
	tainted bool
	// cycles holds the packages in which go found an import cycle, if one of this package's imports closes one.
	cycles []*node
	// lost is set if a root cannot be checked, or a dependency's readable body or condition type cannot be read.
	lost bool
	// crash describes a panic or an error of the type checker or an analyzer.
	crash string
}

// garble records a file that cannot be read or parsed.
func (n *node) garble(err error, certain bool) {
	var list scanner.ErrorList
	if errors.As(err, &list) {
		err = list[0]
	}
	if n.fault == "" {
		n.fault, n.plain = err.Error(), certain
	}
	// A newer Go has generic methods, in its library too. The parser drops their type parameters and nothing else.
	other := func(e *scanner.Error) bool { return !strings.HasSuffix(e.Msg, "must have no type parameters") }
	if list == nil || slices.ContainsFunc(list, other) {
		n.garbled, n.doubt.rewritten = true, n.doubt.rewritten || !certain
	}
}

// diagnose finds the package's own fault, and removes the bodies that cannot
// be trusted so that the rest still gives facts to its importers.
func (n *node) diagnose(t typed, errs []types.Error) {
	if n.tainted = n.tainted || n.fault != "" || len(errs) > 0; !n.tainted {
		return
	}
	n.lost = n.analysed() && n.fault != "" || n.root && (len(errs) > 0 || n.Error != nil)
	n.garbled = n.garbled || slices.ContainsFunc(errs, redeclares)
	if len(errs) > 0 && !n.needsBrokenImport(t, errs) {
		if n.fault == "" {
			n.fault, n.plain = errs[0].Error(), n.root && independentOfImports(errs[0], t.syntax)
		}
		for _, e := range errs {
			n.note(e, t.syntax)
		}
	}
	if t.info == nil {
		return
	}
	for _, file := range t.syntax {
		for _, decl := range file.Decls {
			erroneous := slices.ContainsFunc(errs, func(e types.Error) bool { return decl.Pos() <= e.Pos && e.Pos <= decl.End() })
			if !erroneous && !usesInvalid(decl, t.info) {
				continue
			}
			n.lost = n.lost || n.root
			if fn, ok := decl.(*ast.FuncDecl); ok {
				n.lost = n.lost || fn.Body != nil
				fn.Body = nil
			} else {
				// The rules would take a broken condition for some other struct, and pass over its lists in silence.
				n.lost = n.lost || erroneous && edit.Contains(decl, namesCondition)
				t.info.InitOrder = nil
			}
		}
	}
}

func namesCondition(id *ast.Ident) bool {
	return strings.Contains(id.Name, "ondition") || strings.Contains(id.Name, "TransitionTime")
}

func redeclares(e types.Error) bool {
	return strings.Contains(e.Msg, " redeclared in this block") || strings.Contains(e.Msg, " already declared")
}

// needsBrokenImport reports whether the package uses what a dependency's fault has spoilt. Any error may
// follow from that, down to an unused variable, so like go build the loader names only the dependency.
func (n *node) needsBrokenImport(t typed, errs []types.Error) bool {
	if len(n.culprits()) > 0 {
		return true
	}
	return slices.ContainsFunc(n.deps, func(dep *node) bool { return dep.tainted }) && (t.importsInvalid(n.types) ||
		slices.ContainsFunc(errs, func(e types.Error) bool { return strings.Contains(e.Msg, "invalid type") || t.selectsFromInvalid(e) }))
}

// culprits returns the imports in which nothing can be relied on.
func (n *node) culprits() []*node {
	return append(slices.DeleteFunc(slices.Clone(n.deps), func(dep *node) bool { return dep.types != nil && !dep.garbled && dep.Error == nil }), n.cycles...)
}

// independentOfImports recognises the commonest errors that lie in the package alone.
func independentOfImports(e types.Error, syntax []*ast.File) bool {
	name, undefined := strings.CutPrefix(e.Msg, "undefined: ")
	if undefined && token.IsIdentifier(name) {
		return !hasDotImport(syntax)
	}
	return strings.Contains(e.Msg, "and not used") || strings.HasPrefix(e.Msg, "missing return") || strings.HasPrefix(e.Msg, "could not import")
}

// causes returns the packages whose faults made n lost.
func (n *node) causes() (causes []*node) {
	if n.fault != "" || n.Error != nil {
		return []*node{n}
	}
	for _, culprit := range n.culprits() {
		// A package that is garbled only by what it imports has no fault of its own.
		if culprit.fault != "" || culprit.Error != nil || culprit.types == nil {
			causes = append(causes, culprit)
		}
	}
	if causes == nil {
		n.upstream(func(dep *node) {
			if dep.fault != "" || dep.Error != nil || dep.types == nil {
				causes = append(causes, dep)
			}
		})
	}
	return causes
}
