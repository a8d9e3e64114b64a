package load

import (
	"bytes"
	"go/token"

	"example.com/condlint/internal/load/outline"
	"example.com/condlint/internal/model"
)

// A pruner finds the declarations that the roots reach by name. A type brings
// its methods, the optional ones once their names are seen. Any identifier counts as a use, so it keeps too much, not too little;
// what it does miss becomes a type error, and the job is then loaded whole.
type pruner struct {
	graph   *graph
	indexes map[*node]*index
	// unread holds the packages that have wanted names and no outlines yet.
	unread []*index
	// queue holds kept declarations whose own uses are still to be followed.
	queue []declaration
	// members holds the method names that kept source mentions.
	members map[string]bool
	// dormant holds the optional methods of kept types, by a name not yet in members.
	dormant map[string][]declaration
	// cgo holds the packages whose kept source refers to C.
	cgo []*node
}

// prune gives the roots their full source and the dependencies what the roots
// reach. It returns the packages that cannot be typed without running cgo.
func (g *graph) prune() (cgo []*node) {
	p := &pruner{graph: g, indexes: map[*node]*index{}, dormant: map[string][]declaration{}}
	// No source declares the error interface, and analyzers recognise stringers and listers by a method.
	p.members = map[string]bool{"Error": true, "String": true, "List": true}
	for _, root := range g.roots {
		p.indexOf(root)
	}
	var read []*index
	for len(p.unread) > 0 {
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

// start keeps what was asked of a package before it was read; of a root, everything.
func (p *pruner) start(pkg *index) {
	for _, name := range pkg.wanted {
		p.keep(pkg, []byte(name))
	}
	if !pkg.root {
		imports := func(match func(*node) bool) bool { return p.graph.imports(pkg.node, match, map[*node]bool{}) }
		// Code that needs a missing module is no error until something checked leads to it.
		if pkg.origin == model.Main && imports((*node).isKubernetes) && !imports((*node).missing) {
			p.keepWhole(pkg)
		}
		return
	}
	for _, file := range pkg.outlines {
		file.resolveImports(p.graph)
		for i := 0; i < len(file.Decls) && file.Decls[i].Kind == outline.Import; i++ {
			d := &file.Decls[i]
			p.useImport(file, importSpec{d, p.graph.imported(pkg.node, file.Path(d))}, nil)
		}
		p.followSpan(file, outline.Span{End: len(file.Src)})
	}
}

// keepWhole keeps every declaration, since any may decide what the call graph finds in a field or a variable.
func (p *pruner) keepWhole(pkg *index) {
	for _, file := range pkg.outlines {
		for i := range file.Decls {
			if d := &file.Decls[i]; d.Kind != outline.Import {
				p.enqueue(declaration{file, d})
			}
		}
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
		if method := d.file.Text(d.Name); !p.members[string(method)] && d.optional() {
			p.dormant[string(method)] = append(p.dormant[string(method)], d)
		} else {
			p.enqueue(d)
		}
	}
}

func (p *pruner) enqueue(d declaration) {
	if !d.Keep {
		d.Keep = true
		p.queue = append(p.queue, d)
	}
}

func (p *pruner) mention(member []byte) {
	if !p.members[string(member)] {
		p.members[string(member)] = true
		for _, d := range p.dormant[string(member)] {
			p.enqueue(d)
		}
	}
}

func (p *pruner) follow(d declaration) {
	d.file.resolveImports(p.graph)
	span := d.Span
	if !d.Body.Empty() {
		d.KeepBody = d.file.scope != model.None && d.file.scope.Includes(string(d.file.Text(d.Name)), d.Kind == outline.Method, d.Generic)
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
		// Generated bindings name cgo's types directly, in files that do not import C.
		if len(file.pkg.CgoFiles) > 0 && bytes.HasPrefix(name, []byte("_Ctype_")) {
			p.cgo = appendNew(p.cgo, file.pkg.node)
		}
		if len(file.dots) > 0 && token.IsExported(string(name)) {
			for _, spec := range file.dots {
				p.useImport(file, spec, name)
			}
		}
	}, p.mention)
}

func (p *pruner) useImport(file *outlined, spec importSpec, name []byte) {
	if n := file.pkg.node; !spec.decl.Keep {
		spec.decl.Keep = true
		n.dependOn(spec.target)
		if file.Path(spec.decl) == "C" {
			p.cgo = appendNew(p.cgo, n)
		}
	}
	if spec.target != nil && name != nil && !spec.target.root {
		p.keep(p.indexOf(spec.target), name)
	}
}
