package flow

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

// Each module of a run has its own load of the libraries, all of which one type would keep in memory.
// So a load that adds no condition code, as that of a tool or of tests, leaves only the names that it calls.

// endLoad is called when the packages that were added since the last call are complete.
func (p *Program) endLoad() {
	earlier, load := p.units[:p.loadStart], p.units[p.loadStart:]
	p.addHooks(load)
	seeded := map[*types.Package]bool{}
	for _, u := range load {
		seeded[u.types] = slices.ContainsFunc(u.decls, func(d *decl) bool { return d.seed })
	}
	var named []types.Object
	needed := len(earlier) == 0
	for _, u := range load {
		if !u.local || slices.ContainsFunc(earlier, u.repeats) {
			continue
		}
		u.testModule = slices.ContainsFunc(earlier, u.testsModuleOf)
		for _, d := range u.decls {
			if !p.commands.servesTests(d) {
				needed, named = needed || d.seed || d.setsByName, append(named, d.refs...)
			}
		}
	}
	// A call into a package with condition code may choose the values.
	if !needed && !slices.ContainsFunc(named, func(ref types.Object) bool { return seeded[ref.Pkg()] }) {
		for _, ref := range named {
			p.called[nameOf(ref)] = true
		}
		p.units = slices.Clone(earlier)
	}
	p.loadStart = len(p.units)
}

func (u *unit) repeats(old *unit) bool {
	return old.local && old.types.Path() == u.types.Path() && len(old.decls) >= len(u.decls)
}

func (u *unit) testsModuleOf(outer *unit) bool {
	below, ok := strings.CutPrefix(filepath.ToSlash(u.module.Dir), filepath.ToSlash(outer.module.Dir)+"/")
	return outer.local && ok && testFolder.MatchString(below)
}
