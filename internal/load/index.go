package load

import (
	"go/token"
	"path"
	"strings"

	"example.com/condlint/internal/load/outline"
	"example.com/condlint/internal/model"
)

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

func (pkg *index) build() {
	pkg.read()
	pkg.unkept = map[string][]declaration{}
	for _, src := range pkg.files {
		file := &outlined{File: outline.Scan(src.text), source: src, pkg: pkg}
		pkg.outlines = append(pkg.outlines, file)
		if pkg.root {
			continue
		}
		add := func(name []byte, d *outline.Decl) {
			if key := string(name); key != "_" && key != "init" {
				pkg.unkept[key] = append(pkg.unkept[key], declaration{file, d})
			}
		}
		for i := range file.Decls {
			switch d := &file.Decls[i]; d.Kind {
			case outline.Import:
			case outline.Method:
				add(file.Text(d.Subject), d)
			default:
				add(file.Text(d.Name), d)
				for _, name := range d.Others {
					add(file.Text(name), d)
				}
				if target := file.aliased(d); target != nil {
					// The alias may be the receiver of some of the type's methods.
					add(target, d)
				}
			}
		}
	}
}

// aliased returns the name that an alias stands for, or nil unless that is a lone name of the package.
func (file *outlined) aliased(d *outline.Decl) (target []byte) {
	if !d.Alias {
		return nil
	}
	names := 0
	file.Names(outline.Span{Start: d.Name.End, End: d.End}, func(name, selector []byte) {
		if names++; selector == nil {
			target = name
		}
	}, func([]byte) {})
	if names > 1 {
		return nil
	}
	return target
}

func (file *outlined) resolveImports(g *graph) {
	if file.imports != nil {
		return
	}
	file.imports = map[string]importSpec{}
	for i := 0; i < len(file.Decls) && file.Decls[i].Kind == outline.Import; i++ {
		d := &file.Decls[i]
		importPath := file.Path(d)
		spec := importSpec{d, g.imported(file.pkg.node, importPath)}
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

// optional reports whether a method may be left out while no kept source names it. Type
// checking never needs such a method, but an analyzer might look for one on an API
// type or a client, so those stay.
func (d declaration) optional() bool {
	name := string(d.file.Text(d.Name))
	switch {
	case d.Kind != outline.Method || strings.HasPrefix(name, "DeepCopy") || strings.Contains(name, "Condition"):
		return false
	case !token.IsExported(name) || !d.file.pkg.analysed():
		return true
	default:
		return d.file.scope == model.Generic || strings.HasSuffix(d.file.name, ".pb.go")
	}
}
