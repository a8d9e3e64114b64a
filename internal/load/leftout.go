package load

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/condlint/internal/rule"
)

// leftOut reports whether the full source of a pruned package has, or may have, something that was sought.
func (g *graph) leftOut(n *node, sought *doubt) bool {
	named := sought.namesIn(n)
	if n.types == nil || n.types == types.Unsafe || !named && len(sought.methods) == 0 {
		return false
	}
	if !named && !slices.ContainsFunc(n.sourceNames(), sought.methodIn) {
		return false
	}
	files, err := Parse(n.sourceNames())
	return err != nil || g.importsUndefined(n, files) || declaresSought(n, files, sought)
}

// Parse returns as much of each file as parses.
func Parse(names []string) (files []*ast.File, err error) {
	for _, name := range names {
		file, failure := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err = cmp.Or(err, failure); file != nil {
			files = append(files, file)
		}
	}
	return files, err
}

func (d *doubt) namesIn(n *node) bool {
	for name := range d.names {
		if name.pkg == n {
			return true
		}
	}
	return false
}

// methodIn is true of a file that cannot be read.
func (d *doubt) methodIn(name string) bool {
	text, err := os.ReadFile(name)
	for method := range d.methods {
		if bytes.Contains(text, []byte(method)) {
			return true
		}
	}
	return err != nil
}

// importsUndefined reports whether an import may be what the package itself did not find.
func (g *graph) importsUndefined(n *node, files []*ast.File) bool {
	for _, file := range files {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			var bound string
			if spec.Name != nil {
				bound = spec.Name.Name
			} else if target := g.imported(n, path); target != nil {
				bound = target.Name
			}
			for own := range n.doubt.names {
				if own.pkg == n && (bound == own.name || bound == "." || bound == "") {
					return true
				}
			}
		}
	}
	return false
}

func declaresSought(n *node, files []*ast.File, sought *doubt) bool {
	scope, declared := n.types.Scope(), rule.Declarations(files...)
	for name := range declared {
		owner, method, isMethod := strings.Cut(name, ".")
		kept := scope.Lookup(owner)
		// A defined type that was left out rightly took its methods along.
		spec, isType := declared[owner].(*ast.TypeSpec)
		unneeded := isType && !spec.Assign.IsValid() && kept == nil
		lacksName := !isMethod && sought.names[packageName{n, name}] && kept == nil
		lacksMethod := isMethod && sought.methods[method] && !unneeded && !hasMethod(kept, method)
		if lacksName || lacksMethod {
			return true
		}
	}
	return false
}

func hasMethod(owner types.Object, name string) bool {
	if owner == nil {
		return false
	}
	member, index, _ := types.LookupFieldOrMethod(owner.Type(), true, owner.Pkg(), name)
	return member != nil && len(index) == 1
}
