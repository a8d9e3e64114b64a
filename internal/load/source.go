package load

import (
	"bytes"
	"os"
	"slices"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/rule"
)

// A source is one file of a package.
type source struct {
	name string
	// text is what will be parsed: for a pruned package, only the kept declarations.
	text  []byte
	scope model.Scope
	err   error
}

func (n *node) sourceNames() []string {
	if n.CompiledGoFiles != nil {
		return n.absolute(n.CompiledGoFiles)
	}
	return n.goFiles()
}

// read loads the package's files.
func (n *node) read() {
	names := n.sourceNames()
	n.files = make([]*source, len(names))
	for i, name := range names {
		file := &source{name: name, text: slices.Clone(n.overlay[name])}
		if file.text == nil {
			file.text, file.err = os.ReadFile(name)
		}
		file.scope = model.ScopeOf(n.origin, n.path(), name, func() []byte { return bytes.TrimPrefix(file.text, []byte(rule.CgoHeader)) })
		n.files[i] = file
	}
}

// readWhole gives the roots and every package that they import their full source.
func (g *graph) readWhole() {
	g.whole = true
	for _, n := range g.nodes {
		imports := n.Imports
		if n.CompiledGoFiles != nil {
			imports = slices.Concat(imports, cgoImports)
		}
		for _, id := range imports {
			n.dependOn(g.imported(n, id))
		}
	}
	inParallel(g.postorder(), (*node).read)
}
