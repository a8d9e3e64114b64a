package load

import (
	"context"
	"go/token"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/condlint/internal/bodies"
	"example.com/condlint/internal/load/outline"
)

// A source is one file of a package.
type source struct {
	name string
	// text is what will be parsed: for a pruned package, only the kept declarations.
	text  []byte
	scope bodies.Scope
	err   error
}

// read loads the package's files.
func (n *node) read() {
	names := n.CompiledGoFiles
	if names == nil {
		names = slices.Concat(n.GoFiles, n.CgoFiles)
	}
	n.files = make([]*source, len(names))
	for i, name := range n.absolute(names) {
		file := &source{name: name}
		file.text, file.err = os.ReadFile(name)
		file.scope = bodies.ScopeOf(n.origin, n.path(), name, func() []byte { return withoutCgoHeader(file.text) })
		n.files[i] = file
	}
}

// readWhole gives the roots and every package that they import their full source.
func (g *graph) readWhole() {
	inParallel(g.nodes, func(n *node) {
		n.read()
		imports := n.Imports
		if n.CompiledGoFiles != nil {
			imports = slices.Concat(imports, cgoImports)
		}
		for _, id := range imports {
			n.dependOn(g.imported(n, id))
		}
	})
}

// A pruner finds the declarations that the roots reach by name. A type brings
// its methods. Any identifier counts as a use, so it keeps too much, not too little;
// what it does miss becomes a type error, and the job is then loaded whole.
type pruner struct {
	graph   *graph
	indexes map[*node]*index
	// unread holds the packages that have wanted names and no outlines yet.
	unread []*index
	// queue holds kept declarations whose own uses are still to be followed.
	queue []declaration
	// cgo holds the packages whose kept source refers to C.
	cgo []*node
}

// An index holds one package's declarations by name.
type index struct {
	*node
	outlines []*outlined
	// unkept loses a name when it is kept. A type's name also leads to its methods.
	unkept map[string][]declaration
	wanted []string
}

type outlined struct {
	*outline.File
	*source
	pkg *index
	// imports is by the name that the file uses. It is filled on first use.
	imports map[string]importSpec
	dots    []importSpec
}

type importSpec struct {
	decl *outline.Decl
	// target is nil for "C".
	target *node
}

type declaration struct {
	file *outlined
	*outline.Decl
}

// prune gives the roots their full source and the dependencies what the roots
// reach. It returns the packages that cannot be typed without running cgo.
func (g *graph) prune(ctx context.Context) (cgo []*node) {
	p := &pruner{graph: g, indexes: map[*node]*index{}}
	for _, root := range g.roots {
		p.indexOf(root)
	}
	var read []*index
	for len(p.unread) > 0 && ctx.Err() == nil {
		wave := p.unread
		p.unread, read = nil, append(read, wave...)
		inParallel(wave, (*index).build)
		for _, pkg := range wave {
			p.start(pkg)
		}
		for len(p.queue) > 0 {
			last := len(p.queue) - 1
			d := p.queue[last]
			p.queue = p.queue[:last]
			p.follow(d)
		}
	}
	inParallel(read, (*index).render)
	return p.cgo
}

func (p *pruner) indexOf(n *node) *index {
	pkg := p.indexes[n]
	if pkg == nil {
		pkg = &index{node: n}
		p.indexes[n] = pkg
		p.unread = append(p.unread, pkg)
	}
	return pkg
}

func (pkg *index) build() {
	pkg.read()
	pkg.unkept = map[string][]declaration{}
	for _, src := range pkg.files {
		file := &outlined{File: outline.Scan(src.text), source: src, pkg: pkg}
		pkg.outlines = append(pkg.outlines, file)
		if pkg.root {
			continue
		}
		add := func(name outline.Span, d *outline.Decl) {
			if key := string(file.Text(name)); key != "_" && key != "init" {
				pkg.unkept[key] = append(pkg.unkept[key], declaration{file, d})
			}
		}
		for i := range file.Decls {
			switch d := &file.Decls[i]; d.Kind {
			case outline.Import:
			case outline.Method:
				add(d.Subject, d)
			default:
				add(d.Name, d)
				for _, name := range d.Others {
					add(name, d)
				}
			}
		}
	}
}

// start keeps what was asked of a package before it was read; of a root, everything.
func (p *pruner) start(pkg *index) {
	for _, name := range pkg.wanted {
		p.keep(pkg, []byte(name))
	}
	if !pkg.root {
		return
	}
	for _, file := range pkg.outlines {
		p.resolveImports(file)
		for i := 0; i < len(file.Decls) && file.Decls[i].Kind == outline.Import; i++ {
			d := &file.Decls[i]
			p.useImport(file, importSpec{d, p.graph.imported(pkg.node, file.Path(d))}, nil)
		}
		p.followSpan(file, outline.Span{End: len(file.Src)})
	}
}

func (p *pruner) keep(pkg *index, name []byte) {
	if pkg.unkept == nil {
		pkg.wanted = append(pkg.wanted, string(name))
		return
	}
	decls, ok := pkg.unkept[string(name)]
	if !ok {
		return
	}
	delete(pkg.unkept, string(name))
	for _, d := range decls {
		if !d.Keep {
			d.Keep = true
			p.queue = append(p.queue, d)
		}
	}
}

func (p *pruner) follow(d declaration) {
	p.resolveImports(d.file)
	span := d.Span
	if !d.Body.Empty() {
		d.KeepBody = d.file.scope != bodies.None && d.file.scope.Includes(string(d.file.Text(d.Name)), d.Kind == outline.Method, d.Generic)
		if !d.KeepBody {
			span.End = d.Body.Start
		}
	}
	if d.Kind == outline.Func || d.Kind == outline.Method {
		// A method's name is no use of a type or function of that name.
		span.Start = d.Name.End
	}
	p.followSpan(d.file, span)
}

func (p *pruner) followSpan(file *outlined, span outline.Span) {
	file.Names(span, func(name, selector []byte) {
		if selector != nil {
			if spec, ok := file.imports[string(name)]; ok {
				p.useImport(file, spec, selector)
			}
		}
		p.keep(file.pkg, name)
		if len(file.dots) > 0 && token.IsExported(string(name)) {
			for _, spec := range file.dots {
				p.useImport(file, spec, name)
			}
		}
	})
}

func (p *pruner) useImport(file *outlined, spec importSpec, name []byte) {
	if n := file.pkg.node; !spec.decl.Keep {
		spec.decl.Keep = true
		n.dependOn(spec.target)
		if file.Path(spec.decl) == "C" && !slices.Contains(p.cgo, n) {
			p.cgo = append(p.cgo, n)
		}
	}
	if spec.target != nil && name != nil && !spec.target.root {
		p.keep(p.indexOf(spec.target), name)
	}
}

func (p *pruner) resolveImports(file *outlined) {
	if file.imports != nil {
		return
	}
	file.imports = map[string]importSpec{}
	for i := 0; i < len(file.Decls) && file.Decls[i].Kind == outline.Import; i++ {
		d := &file.Decls[i]
		importPath := file.Path(d)
		spec := importSpec{d, p.graph.imported(file.pkg.node, importPath)}
		switch name := string(file.Text(d.Name)); {
		case name == ".":
			file.dots = append(file.dots, spec)
		case name != "":
			file.imports[name] = spec
		case spec.target != nil && spec.target.Name != "":
			file.imports[spec.target.Name] = spec
		default:
			// Nobody knows a missing package's name. A wrong guess costs a whole load.
			for _, guess := range []string{path.Base(importPath), path.Base(path.Dir(importPath))} {
				guess, _, _ = strings.Cut(strings.TrimPrefix(guess, "go-"), ".")
				if _, taken := file.imports[guess]; !taken {
					file.imports[guess] = spec
				}
			}
		}
	}
}

// render replaces the text of a dependency's files. A file with nothing kept
// still gives its name and its package comment, which may hold markers.
func (pkg *index) render() {
	if pkg.root {
		return
	}
	pkg.files = nil
	for _, file := range pkg.outlines {
		if pkg.analysed() || file.imports != nil || file.err != nil {
			file.text = file.Render(pkg.analysed())
			pkg.files = append(pkg.files, file.source)
		}
	}
}

// analysed reports whether the package can have facts.
func (n *node) analysed() bool { return n.root || n.origin != bodies.Standard }
