package flow

import (
	"cmp"
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// A linker joins the packages by name, since two loads of one package share no objects.
type linker struct {
	types *typeTable
	units []*unit
	decls []*decl

	byName   map[declName]*decl
	byObject map[types.Object]*decl
	methods  map[memberKey]*decl
	// byMethodName holds the methods of all types, and implemented those that each interface method may be.
	byMethodName map[string][]*decl
	implemented  map[*types.Func][]*decl
	fits         map[[2]*typ]bool
	reassigned   map[*decl]bool
}

type declName struct{ pkg, receiver, name string }

type memberKey struct {
	owner *typ
	name  string
}

func nameOf(obj types.Object) declName {
	name := declName{pkg: model.PackagePath(obj), name: obj.Name()}
	if recv := receiver(obj); recv != nil {
		if named, ok := model.Deref(recv.Type()).(*types.Named); ok {
			name.receiver = named.Obj().Name()
		} else {
			name.receiver = "interface"
		}
	}
	return name
}

func receiver(obj types.Object) *types.Var {
	if fn, ok := obj.(*types.Func); ok {
		return fn.Signature().Recv()
	}
	return nil
}

func interfaceOf(obj types.Object) *types.Interface {
	if recv := receiver(obj); recv != nil {
		iface, _ := recv.Type().Underlying().(*types.Interface)
		return iface
	}
	return nil
}

func link(known *model.Config, units []*unit, roots map[string]bool) *linker {
	l := &linker{
		types:  &typeTable{known: known, byType: map[types.Type]*typ{}, byName: map[string]*typ{}},
		units:  slices.Clone(units),
		byName: map[declName]*decl{}, byObject: map[types.Object]*decl{}, methods: map[memberKey]*decl{},
		byMethodName: map[string][]*decl{}, implemented: map[*types.Func][]*decl{}, fits: map[[2]*typ]bool{}, reassigned: map[*decl]bool{},
	}
	// The fullest load of a package comes first, and the order does not depend on the scheduler.
	slices.SortStableFunc(l.units, func(a, b *unit) int {
		return cmp.Or(cmp.Compare(a.types.Path(), b.types.Path()), len(b.decls)-len(a.decls))
	})
	for i, u := range l.units {
		repeated := i > 0 && l.units[i-1].types.Path() == u.types.Path()
		for _, d := range u.decls {
			name := nameOf(d.obj)
			if l.byName[name] != nil && (repeated || name.name != "init" && name.name != "_") {
				continue
			}
			l.byName[name], l.decls = d, append(l.decls, d)
			if recv := receiver(d.obj); recv != nil {
				l.methods[memberKey{l.types.of(recv.Type()), name.name}] = d
				l.byMethodName[name.name] = append(l.byMethodName[name.name], d)
			}
		}
	}
	for _, u := range l.units {
		for _, v := range u.assigned {
			l.reassigned[l.declOf(v)] = true
		}
	}
	l.markLive(roots)
	l.markRelevant()
	return l
}

// declOf returns nil for a function without a readable body, or a variable without an initialiser.
func (l *linker) declOf(obj types.Object) *decl {
	d, ok := l.byObject[obj]
	if !ok {
		d = l.byName[nameOf(obj)]
		l.byObject[obj] = d
	}
	return d
}

// method returns a type's method, which may be promoted, or nil.
func (l *linker) method(t *typ, name string) *types.Func {
	if d := l.methods[memberKey{t, name}]; d != nil {
		return d.obj.(*types.Func)
	}
	if t.class != classInterface && !slices.ContainsFunc(l.types.fieldsOf(t), (*field).Embedded) && t.name == "" {
		return nil
	}
	var pkg *types.Package
	if named, ok := t.goType.(*types.Named); ok {
		pkg = named.Obj().Pkg()
	}
	found, _, _ := types.LookupFieldOrMethod(t.goType, true, pkg, name)
	fn, _ := found.(*types.Func)
	return fn
}

func (l *linker) implements(t, iface *typ) bool {
	does, ok := l.fits[[2]*typ{t, iface}]
	if !ok {
		does = l.hasMethods(t, iface.goType.Underlying().(*types.Interface))
		l.fits[[2]*typ{t, iface}] = does
	}
	return does
}

// hasMethods compares signatures by their types' names, which holds across loads. A type parameter fits anything.
func (l *linker) hasMethods(t *typ, iface *types.Interface) bool {
	alike := func(a, b *types.Tuple) bool {
		for i := 0; a.Len() == b.Len() && i < a.Len(); i++ {
			if x, y := l.types.of(a.At(i).Type()), l.types.of(b.At(i).Type()); x.name != y.name && !model.IsTypeParam(x.goType) && !model.IsTypeParam(y.goType) {
				return false
			}
		}
		return a.Len() == b.Len()
	}
	for wanted := range iface.Methods() {
		m := l.method(t, wanted.Name())
		if m == nil || !alike(m.Signature().Params(), wanted.Signature().Params()) || !alike(m.Signature().Results(), wanted.Signature().Results()) {
			return false
		}
	}
	return true
}

// implementations returns the declared methods that a call of an interface's method may reach.
func (l *linker) implementations(method *types.Func) []*decl {
	found, ok := l.implemented[method]
	if !ok {
		for _, d := range l.byMethodName[method.Name()] {
			if l.hasMethods(l.types.of(receiver(d.obj).Type()), interfaceOf(method)) {
				found = append(found, d)
			}
		}
		l.implemented[method] = found
	}
	return found
}

// markLive finds the code that can run. In a package that no command imports, that starts at every exported name.
func (l *linker) markLive(roots map[string]bool) {
	var visit func(d *decl)
	visit = func(d *decl) {
		if d.live {
			return
		}
		d.live = true
		reach := func(callee *decl) {
			if callee != d && !slices.Contains(d.callees, callee) {
				d.callees, callee.callers = append(d.callees, callee), append(callee.callers, d)
			}
			visit(callee)
		}
		for _, ref := range d.refs {
			if callee := l.declOf(ref); callee != nil {
				callee.named = callee.named || callee != d
				reach(callee)
			} else if interfaceOf(ref) != nil {
				for _, callee := range l.implementations(ref.(*types.Func)) {
					reach(callee)
				}
			}
		}
	}
	inCommand, hooks := l.commandPackages(), l.interfaceMethods()
	for _, d := range l.decls {
		_, variable := d.obj.(*types.Var)
		name, method := d.obj.Name(), receiver(d.obj) != nil
		if path := d.pkg.types.Path(); (roots[path] || d.pkg.local && inCommand[path]) && (variable && len(d.closures) > 0 || name == "init" || name == "main" || name == "_" || method && hooks[name] ||
			d.obj.Exported() && !inCommand[path]) {
			visit(d)
		}
	}
}

// commandPackages returns the paths of the main packages and of the user's packages that they import.
func (l *linker) commandPackages() map[string]bool {
	imports, reached := map[string][]*types.Package{}, map[string]bool{}
	for _, u := range l.units {
		if u.local {
			imports[u.types.Path()] = append(imports[u.types.Path()], u.types.Imports()...)
		}
	}
	var visit func(path string)
	visit = func(path string) {
		if !reached[path] {
			reached[path] = true
			for _, imported := range imports[path] {
				visit(imported.Path())
			}
		}
	}
	for _, u := range l.units {
		if u.local && u.types.Name() == "main" {
			visit(u.types.Path())
		}
	}
	return reached
}

// interfaceMethods returns the names by which a framework may call a method.
func (l *linker) interfaceMethods() map[string]bool {
	names, seen := map[string]bool{}, map[*types.Package]bool{}
	var visit func(pkg *types.Package)
	visit = func(pkg *types.Package) {
		if seen[pkg] {
			return
		}
		seen[pkg] = true
		for _, name := range pkg.Scope().Names() {
			if t, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
				if iface, ok := t.Type().Underlying().(*types.Interface); ok {
					for method := range iface.ExplicitMethods() {
						names[method.Name()] = true
					}
				}
			}
		}
		for _, imported := range pkg.Imports() {
			visit(imported)
		}
	}
	for _, u := range l.units {
		visit(u.types)
	}
	return names
}

func (l *linker) markRelevant() {
	var visit func(d *decl)
	visit = func(d *decl) {
		if !d.relevant {
			d.relevant = true
			for _, caller := range d.callers {
				visit(caller)
			}
		}
	}
	for _, d := range l.decls {
		if d.seed {
			visit(d)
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
		if d.live && d.relevant && len(d.callers) == 0 {
			visit(d)
		}
	}
	for _, d := range l.decls {
		if d.live && d.relevant {
			visit(d)
		}
	}
	return order
}
