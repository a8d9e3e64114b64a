package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// A linker joins the packages by name, since two loads of one package share no objects.
type linker struct {
	*Program
	types *typeTable
	decls []*decl

	byName   map[string]*decl
	byObject map[types.Object]*decl
	// byMethodName holds the methods of all types.
	byMethodName map[string][]*decl
	dispatchers  map[*types.Func]*decl
	reassigned   map[*decl]bool
}

func nameOf(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok {
		return model.FuncName(fn)
	}
	return model.PackagePath(obj) + "." + obj.Name()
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

func (p *Program) link(scope Scope) *linker {
	l := &linker{
		Program: p, types: newTypeTable(p.known), byName: map[string]*decl{}, byObject: map[types.Object]*decl{},
		byMethodName: map[string][]*decl{}, dispatchers: map[*types.Func]*decl{}, reassigned: map[*decl]bool{},
	}
	// The fullest load of a package comes first, and the order does not depend on the scheduler.
	slices.SortStableFunc(l.units, func(a, b *unit) int {
		return cmp.Or(cmp.Compare(a.types.Path(), b.types.Path()), len(b.decls)-len(a.decls))
	})
	for i, u := range l.units {
		repeated := i > 0 && l.units[i-1].types.Path() == u.types.Path()
		for _, d := range u.decls {
			name, short := nameOf(d.obj), d.obj.Name()
			if l.byName[name] != nil && (repeated || short != "init" && short != "_") {
				continue
			}
			l.byName[name], l.decls = d, append(l.decls, d)
			d.relevant, d.named = d.seed, l.called[name]
			if receiver(d.obj) != nil {
				l.byMethodName[short] = append(l.byMethodName[short], d)
			}
		}
	}
	for _, u := range l.units {
		for _, v := range u.assigned {
			l.reassigned[l.declOf(v)] = true
		}
		for _, fn := range u.finalizers {
			if d := l.declOf(fn); d != nil {
				d.finalizes = true
			}
		}
	}
	l.markLive(scope)
	l.spread(func(d *decl) *bool { return &d.relevant }, func(*decl) bool { return true })
	l.spread(func(d *decl) *bool { return &d.testsDeletion }, func(d *decl) bool { return model.Returns(d.main.sig, model.IsBool) })
	l.markFinal()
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
	if d := l.byName[t.name+"."+name]; d != nil {
		return d.obj.(*types.Func)
	}
	var pkg *types.Package
	if named, ok := t.goType.(*types.Named); ok {
		pkg = named.Obj().Pkg()
	}
	found, _, _ := types.LookupFieldOrMethod(t.goType, true, pkg, name)
	fn, _ := found.(*types.Func)
	return fn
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

// dispatcher returns the declaration that stands for an interface's method, and calls the declared methods that it may be.
// Through it, m calls of a method with n candidates cost m+n.
func (l *linker) dispatcher(method *types.Func) *decl {
	if d := l.dispatchers[method]; d != nil {
		return d
	}
	lower := &lowerer{unit: &unit{}, slots: map[types.Object]int32{}}
	lower.declare(method)
	d, sig := lower.decl, method.Signature()
	lower.function(d.main, sig, &ast.BlockStmt{})
	var operands []*node
	for _, slot := range d.main.params {
		operands, d.vars[slot].read = append(operands, &node{op: opLocal, slot: slot}), true
	}
	operands[0] = &node{op: opFunc, obj: method, kids: []*node{operands[0]}}
	if d.main.body = (&node{op: opCall, slot: 1, typ: sig, kids: operands}); sig.Results().Len() > 0 {
		d.main.body = &node{op: opReturn, kids: []*node{d.main.body}}
	}
	for _, candidate := range l.byMethodName[method.Name()] {
		t := l.types.of(receiver(candidate.obj).Type())
		if !l.commands.servesTests(candidate) && l.hasMethods(t, interfaceOf(method)) {
			d.candidates = append(d.candidates, candidate)
			d.onObject = d.onObject || t.kind || l.types.holds(t) || t.class == classText
		}
	}
	l.dispatchers[method] = d
	return d
}
