package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strconv"
)

// leftOut reports whether the full source of a pruned package has, or may have, something that was sought.
func (g *graph) leftOut(n *node, sought *doubt) bool {
	named := sought.namesIn(n)
	if n.types == nil || n.types == types.Unsafe || !named && len(sought.methods) == 0 {
		return false
	}
	var texts [][]byte
	for _, name := range n.sourceNames() {
		text, err := os.ReadFile(name)
		if err != nil {
			return true
		}
		texts = append(texts, text)
	}
	if !named && !sought.methodIn(texts) {
		return false
	}
	var files []*ast.File
	for _, text := range texts {
		file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
		if err != nil {
			return true
		}
		files = append(files, file)
	}
	return g.importsUndefined(n, files) || declaresSought(n, files, sought)
}

func (d *doubt) namesIn(n *node) bool {
	for name := range d.names {
		if name.pkg == n {
			return true
		}
	}
	return false
}

func (d *doubt) methodIn(texts [][]byte) bool {
	for method := range d.methods {
		if slices.ContainsFunc(texts, func(text []byte) bool { return bytes.Contains(text, []byte(method)) }) {
			return true
		}
	}
	return false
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
	scope := n.types.Scope()
	// unneeded holds the defined types that were left out, and rightly took their methods along.
	unneeded := map[string]bool{}
	var methods []*ast.FuncDecl
	var names []*ast.Ident
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if node.Recv == nil {
					names = append(names, node.Name)
				} else if sought.methods[node.Name.Name] {
					methods = append(methods, node)
				}
			case *ast.TypeSpec:
				names = append(names, node.Name)
				unneeded[node.Name.Name] = !node.Assign.IsValid() && scope.Lookup(node.Name.Name) == nil
			case *ast.ValueSpec:
				names = append(names, node.Names...)
			}
			return false
		})
	}
	return slices.ContainsFunc(names, func(id *ast.Ident) bool {
		return sought.names[packageName{n, id.Name}] && scope.Lookup(id.Name) == nil
	}) || slices.ContainsFunc(methods, func(method *ast.FuncDecl) bool {
		owner := receiverName(method)
		return !unneeded[owner] && !hasMethod(scope.Lookup(owner), method.Name.Name)
	})
}

func receiverName(method *ast.FuncDecl) string {
	for _, field := range method.Recv.List {
		for node := range ast.Preorder(field.Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return ""
}

func hasMethod(owner types.Object, name string) bool {
	if owner == nil {
		return false
	}
	member, index, _ := types.LookupFieldOrMethod(owner.Type(), true, owner.Pkg(), name)
	return member != nil && len(index) == 1
}
