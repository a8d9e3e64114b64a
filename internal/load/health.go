package load

import (
	"errors"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// health is what is wrong with a package. A fault alone is no Problem: it becomes
// one when a root or a readable body is lost to it.
type health struct {
	// fault is the package's own first syntax or type error, as "position: message".
	fault string
	// plain is set if neither pruning nor a newer language could have caused the fault.
	plain bool
	doubt doubt
	// garbled is set if declarations may be absent, so that importers' errors are not their own.
	garbled bool
	// tainted is set if the package or one that it needs has a fault.
	tainted bool
	// lost is set if a root cannot be checked, or a dependency's readable body cannot be read.
	lost bool
	// crash describes a panic or an error of the type checker or an analyzer.
	crash string
}

func (n *node) inherit() {
	n.tainted = n.Error != nil || slices.ContainsFunc(n.deps, func(dep *node) bool { return dep.tainted })
}

// garble records a file that cannot be read or parsed.
func (n *node) garble(err error, certain bool) {
	var list scanner.ErrorList
	if errors.As(err, &list) {
		err = list[0]
	}
	if !n.garbled {
		n.fault, n.plain, n.garbled = err.Error(), certain, true
	}
	n.doubt.rewritten = n.doubt.rewritten || !certain
}

// diagnose finds the package's own fault, and removes the bodies that cannot
// be trusted so that the rest still gives facts to its importers.
func (n *node) diagnose(t typed, errs []types.Error) {
	if n.tainted = n.tainted || n.garbled || len(errs) > 0; !n.tainted {
		return
	}
	for _, e := range errs {
		if n.followsFromImport(e, t) {
			continue
		}
		if n.note(e, t.syntax); n.fault == "" {
			n.fault, n.plain = e.Error(), n.root && independentOfImports(e, t.syntax)
		}
	}
	n.lost = n.root && (len(errs) > 0 || n.Error != nil) || n.garbled && n.analysed()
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
				t.info.InitOrder = nil
			}
		}
	}
}

// followsFromImport reports whether an error may only repeat the fault of a dependency.
func (n *node) followsFromImport(e types.Error, t typed) bool {
	return slices.ContainsFunc(n.deps, func(dep *node) bool {
		return dep.types == nil ||
			dep.garbled && (strings.Contains(e.Msg, "undefined") || strings.Contains(e.Msg, "missing method")) ||
			dep.tainted && (strings.Contains(e.Msg, "invalid type") || t.selectsFromInvalid(e))
	})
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
	for _, dep := range n.deps {
		if dep.types == nil {
			causes = append(causes, dep)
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
