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
func (g *graph) leftOut(n *node, sought map[member]bool) bool {
	var words [][]byte
	for m := range sought {
		if m.pkg == n || m.pkg == nil {
			words = append(words, []byte(m.name))
		}
	}
	mayHave := func(name string) bool {
		text, err := os.ReadFile(name)
		return err != nil || slices.ContainsFunc(words, func(word []byte) bool { return bytes.Contains(text, word) })
	}
	if n.types == nil || n.types == types.Unsafe || words == nil || !slices.ContainsFunc(n.sourceNames(), mayHave) {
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
			for own := range n.doubt.missing {
				if own.pkg == n && (bound == own.name || bound == "." || bound == "") {
					return true
				}
			}
		}
	}
	return false
}

func declaresSought(n *node, files []*ast.File, sought map[member]bool) bool {
	scope, declared := n.types.Scope(), rule.Declarations(files...)
	for name := range declared {
		owner, method, isMethod := strings.Cut(name, ".")
		kept := scope.Lookup(owner)
		// A defined type that was left out rightly took its methods along.
		spec, isType := declared[owner].(*ast.TypeSpec)
		unneeded := isType && !spec.Assign.IsValid() && kept == nil
		lacksName := !isMethod && sought[member{n, name}] && kept == nil
		lacksMethod := isMethod && sought[member{nil, method}] && !unneeded && !hasMethod(kept, method)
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
	found, index, _ := types.LookupFieldOrMethod(owner.Type(), true, owner.Pkg(), name)
	return found != nil && len(index) == 1
}
