package flow

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

var (
	testFolder  = regexp.MustCompile(`(^|/)(tests?|testing|test[-_]?(utils?|helpers?|env)|envtest|e2e|fakes?|mocks?)(/|$)`)
	testLibrary = regexp.MustCompile(`^"(testing"|github\.com/(onsi/(ginkgo|gomega)|stretchr/testify|golang/mock)|go\.uber\.org/mock)`)
)

func importsTestLibrary(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return testLibrary.MatchString(spec.Path.Value) })
}

// commands tells which modules have a command that imports a package of the user's.
type commands struct {
	// imports joins those of all loads, since a load prunes the packages that it only depends on.
	imports, modules map[string][]string
}

func (c commands) add(u *unit) {
	path := u.types.Path()
	for _, pkg := range u.types.Imports() {
		c.imports[path] = appendNew(c.imports[path], pkg.Path())
		for _, module := range c.modules[path] {
			c.reach(pkg.Path(), module)
		}
	}
	if !u.testFolder && u.types.Name() == "main" {
		c.reach(path, u.module.Path)
	}
}

func (c commands) reach(path, module string) {
	if !slices.Contains(c.modules[path], module) {
		c.modules[path] = append(c.modules[path], module)
		for _, imported := range c.imports[path] {
			c.reach(imported, module)
		}
	}
}

// servesTests reports whether a declaration runs only if other code names it.
func (c commands) servesTests(d *decl) bool {
	return (d.testFile || d.pkg.testFolder || d.pkg.testModule) && len(c.modules[d.pkg.types.Path()]) == 0
}

// markLive finds the code that can run.
func (l *linker) markLive(scope Scope) {
	var visit func(d *decl)
	visit = func(d *decl) {
		if d.live {
			return
		}
		d.live = true
		reach := func(callee *decl) {
			if callee != d {
				callee.callers = append(callee.callers, d)
			}
			visit(callee)
		}
		for _, ref := range d.refs {
			if callee := l.declOf(ref); callee != nil {
				callee.named = callee.named || callee != d
				reach(callee)
			} else if interfaceOf(ref) != nil {
				reach(l.dispatcher(ref.(*types.Func)))
			}
		}
		for _, callee := range d.candidates {
			reach(callee)
		}
	}
	for _, d := range l.decls {
		// Before it is visited, only a load that was not kept can have named it.
		if d.named {
			visit(d)
		}
		path := d.pkg.types.Path()
		inCommand := len(l.commands.modules[path]) > 0
		if !scope.Roots[path] && (!d.pkg.local || !inCommand) || l.commands.servesTests(d) {
			continue
		}
		d.offered = d.obj.Exported() && !slices.Contains(l.commands.modules[path], d.pkg.module.Path) && !strings.Contains(path+"/", "/internal/")
		_, variable := d.obj.(*types.Var)
		switch name := d.obj.Name(); {
		case name == "init" || name == "main" || name == "_" || variable && len(d.closures) > 0,
			receiver(d.obj) != nil && l.hooks[name],
			d.obj.Exported() && (!inCommand || scope.Open):
			visit(d)
		}
	}
}

// addHooks notes the methods of the interfaces that some packages can see.
func (p *Program) addHooks(units []*unit) {
	var packages []*types.Package
	for _, u := range units {
		packages = append(packages, u.types)
	}
	for _, pkg := range typeutil.Dependencies(packages...) {
		for _, name := range pkg.Scope().Names() {
			if iface, ok := pkg.Scope().Lookup(name).Type().Underlying().(*types.Interface); ok {
				for method := range iface.ExplicitMethods() {
					p.hooks[method.Name()] = true
				}
			}
		}
	}
}

// spread sets a flag on the callers of the declarations that have it, as far as they take it.
func (l *linker) spread(flag func(*decl) *bool, takes func(*decl) bool) {
	work := slices.DeleteFunc(slices.Clone(l.decls), func(d *decl) bool { return !*flag(d) })
	for i := 0; i < len(work); i++ {
		for _, caller := range work[i].callers {
			if !*flag(caller) && takes(caller) {
				*flag(caller), work = true, append(work, caller)
			}
		}
	}
}

// callersFirst returns the user's live and relevant declarations, each before its callees as far as cycles allow.
func (l *linker) callersFirst() (order []*decl) {
	seen := map[*decl]bool{}
	var visit func(d *decl)
	visit = func(d *decl) {
		if seen[d] {
			return
		}
		seen[d] = true
		for _, caller := range d.callers {
			visit(caller)
		}
		if d.pkg.local {
			order = append(order, d)
		}
	}
	for _, d := range l.decls {
		if d.live && d.relevant {
			visit(d)
		}
	}
	return order
}
