package flow

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

// Each module of a run has its own load of the libraries, all of which one type would keep in memory.
// So a load that adds no condition code, as that of a tool or of tests, is reduced to the names that it calls.

// endLoad is called when the packages that were added since the last call are complete.
func (p *Program) endLoad() {
	earlier, load := p.units[:p.loadStart], p.units[p.loadStart:]
	news := slices.DeleteFunc(slices.Clone(load), func(u *unit) bool {
		return !u.local || slices.ContainsFunc(earlier, func(old *unit) bool {
			return old.local && old.types.Path() == u.types.Path() && len(old.decls) >= len(u.decls)
		})
	})
	for _, u := range news {
		u.testModule = slices.ContainsFunc(earlier, func(outer *unit) bool {
			below, ok := strings.CutPrefix(filepath.ToSlash(u.module.Dir), filepath.ToSlash(outer.module.Dir)+"/")
			return outer.local && ok && testFolder.MatchString(below)
		})
	}
	commands := commandsOf(p.units)
	seeded := map[*types.Package]bool{}
	for _, u := range load {
		seeded[u.types] = slices.ContainsFunc(u.decls, func(d *decl) bool { return d.seed })
	}
	// A call into a package with condition code may choose the values.
	hasConditionCode := func(u *unit) bool {
		return slices.ContainsFunc(u.decls, func(d *decl) bool {
			return !commands.servesTests(d) && (d.seed || d.setsByName || slices.ContainsFunc(d.refs, func(ref types.Object) bool { return seeded[ref.Pkg()] }))
		})
	}
	if len(earlier) > 0 && !slices.ContainsFunc(news, hasConditionCode) {
		addInterfaceMethods(p.hooks, load)
		for i, u := range news {
			news[i] = u.reduced(commands)
		}
		p.units = slices.Concat(earlier, news)
	}
	p.loadStart = len(p.units)
}

func (u *unit) reduced(c commands) *unit {
	stub := &unit{types: types.NewPackage(u.types.Path(), u.types.Name()), local: true, module: u.module, testFolder: u.testFolder}
	var imports []*types.Package
	for _, pkg := range u.types.Imports() {
		imports = append(imports, types.NewPackage(pkg.Path(), pkg.Name()))
	}
	stub.types.SetImports(imports)
	for _, d := range u.decls {
		if !c.servesTests(d) {
			for _, ref := range d.refs {
				stub.calls = append(stub.calls, nameOf(ref))
			}
		}
	}
	return stub
}
