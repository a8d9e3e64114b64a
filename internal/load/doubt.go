package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"sync/atomic"
)

// A doubt is the ways in which pruning may have caused a package's errors. Pruning leaves
// out whole declarations and never alters a body, so in the user's own text it can cause
// only one kind of error: that something is undefined.
type doubt struct {
	// rewritten is set by any other error in text that pruning wrote.
	rewritten bool
	missing   map[member]bool
}

// A member is a name that was not found in a package or, if pkg is nil, on a type.
type member struct {
	pkg  *node
	name string
}

var (
	undefinedName   = regexp.MustCompile(`^undefined(?: array length)?:? ([^\s.,()]+)(?:\.([^\s.,()]+))?`)
	undefinedMethod = regexp.MustCompile(`(?:has no field or method|has no method|missing method|unexported method) ([^\s.,()]+)|\.([^\s.,()]+) undefined \(`)
)

// note files one of n's type errors.
func (n *node) note(e types.Error, syntax []*ast.File) {
	d := &n.doubt
	if d.missing == nil {
		d.missing = map[member]bool{}
	}
	name, method := undefinedName.FindStringSubmatch(e.Msg), undefinedMethod.FindStringSubmatch(e.Msg)
	switch {
	case name != nil && name[2] != "":
		pkg := n.qualified(name[1], e.Pos)
		d.missing[member{pkg, name[2]}], d.rewritten = true, d.rewritten || pkg == nil
	case name != nil:
		d.missing[member{n, name[1]}] = true
		if hasDotImport(syntax) {
			for _, dep := range n.deps {
				d.missing[member{dep, name[1]}] = true
			}
		}
	case method != nil:
		d.missing[member{nil, method[1] + method[2]}] = true
	case !n.root && !inBody(e.Pos, syntax):
		d.rewritten = true
	}
}

// qualified returns the package that a qualifier means at pos, or nil.
func (n *node) qualified(qualifier string, pos token.Pos) *node {
	for file := range n.types.Scope().Children() {
		if name, ok := file.Lookup(qualifier).(*types.PkgName); ok && file.Contains(pos) {
			if i := slices.IndexFunc(n.deps, func(dep *node) bool { return dep.types == name.Imported() }); i >= 0 {
				return n.deps[i]
			}
		}
	}
	return nil
}

func hasDotImport(syntax []*ast.File) bool {
	return slices.ContainsFunc(syntax, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." })
	})
}

func inBody(pos token.Pos, syntax []*ast.File) bool {
	return slices.ContainsFunc(syntax, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			fn, ok := decl.(*ast.FuncDecl)
			return ok && fn.Body != nil && fn.Body.Pos() <= pos && pos < fn.Body.End()
		})
	})
}

// mayBeAtFault reports whether pruning may have caused an error that matters. It asks go/parser,
// not the outline, whether the full source has what was not found. That spares a typo the whole load.
func (g *graph) mayBeAtFault(lost []*node) bool {
	sought, needed := map[member]bool{}, map[*node]bool{}
	// The library of a newer Go has faults that nothing is lost to; an analysed package's may hide a finding.
	suspects := slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool { return !n.analysed() })
	for _, n := range lost {
		if n.lost {
			suspects = append(suspects, n.causes()...)
		}
	}
	for _, n := range suspects {
		if n.fault != "" && !n.plain && n.Error == nil {
			n.upstream(func(dep *node) { needed[dep] = true })
		}
	}
	for n := range needed {
		// Where go list has an error, that is the cause.
		if n.Error == nil {
			if n.doubt.rewritten {
				return true
			}
			maps.Copy(sought, n.doubt.missing)
		}
	}
	var found atomic.Bool
	inParallel(slices.Collect(maps.Keys(needed)), func(n *node) {
		if !n.root && !found.Load() && g.leftOut(n, sought) {
			found.Store(true)
		}
	})
	return found.Load()
}
