package ir

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// methods returns the methods of concrete, among those of iface and its accessors of lists, that have an IR function or need a stand-in.
func (l *lowerer) methods(concrete, iface types.Type) []Method {
	wanted, _ := iface.Underlying().(*types.Interface)
	holder := l.typer.Of(concrete)
	// An error is asked for its Reason through another interface.
	reasoned := model.IsError(iface) && model.CarriesReason(concrete)
	if wanted == nil || holder == nil && !reasoned && (wanted.NumMethods() == 0 || model.IsError(iface)) {
		return nil
	}
	var table []Method
	for selection := range l.ssa.Prog.MethodSets.MethodSet(concrete).Methods() {
		method := selection.Obj().(*types.Func)
		if model.IsLibrary(model.PackagePath(method)) {
			continue
		}
		declared, _, _ := types.LookupFieldOrMethod(wanted, false, method.Pkg(), method.Name())
		if declared == nil && !reasoned && (holder == nil || !l.accessor(method.Signature())) {
			continue
		}
		if l.funcOf(method) != nil || callgraph.IsCode(iface) && l.standsIn(method) {
			table = append(table, Method{Name: method.Name(), Func: l.valueOf(method).Name, Steps: l.receiverSteps(selection)})
		}
	}
	return table
}

// standsIn reports whether knowing a method's Handling says more than an unknown call would.
func (l *lowerer) standsIn(method *types.Func) bool {
	return callgraph.IsAbstract(method) || l.takesHolders(method.Type(), false) && !anyVar(method.Signature(), l.typer.direct)
}

func (l *lowerer) accessor(sig *types.Signature) bool {
	return sig.Params().Len()+sig.Results().Len() == 1 && anyVar(sig, func(t types.Type) bool { return l.typer.Of(t).Is(List) })
}

// receiverSteps leads from a value, through the structs that it embeds, to a method's receiver.
func (l *lowerer) receiverSteps(selection *types.Selection) []string {
	var steps []string
	t, index := selection.Recv(), selection.Index()
	for _, i := range index[:len(index)-1] {
		fields, ok := model.Deref(t).Underlying().(*types.Struct)
		if !ok {
			break
		}
		name, field := l.typer.FieldName(t, i), fields.Field(i).Type()
		switch {
		case !model.IsPointer(t):
			steps, t = append(steps, name), field
		case model.IsPointer(field):
			steps, t = append(steps, "&"+name, DerefStep), field
		default:
			steps, t = append(steps, "&"+name), types.NewPointer(field)
		}
	}
	if model.IsPointer(t) && !model.IsPointer(selection.Obj().(*types.Func).Signature().Recv().Type()) {
		steps = append(steps, DerefStep)
	}
	return slices.DeleteFunc(steps, func(step string) bool { return step == "" || step == "&" })
}

// typeArgMethods resolves the methods that a generic callee may call on its type arguments.
func (l *lowerer) typeArgMethods(call *ssa.CallCommon) []Method {
	fn := call.StaticCallee()
	var table []Method
	for i, arg := range fn.TypeArgs() {
		if l.typer.Of(arg) != nil && !model.IsTypeParam(arg) && i < fn.TypeParams().Len() {
			table = append(table, l.methods(arg, fn.TypeParams().At(i).Constraint())...)
		}
	}
	return table
}

// exportImplementations gives each exported interface a fact with the types that the package has for it, since the
// command that wires a controller up imports that controller. Each is an OpBox, in a function that is never run.
func (p *Package) exportImplementations(export func(types.Object, []*Func)) {
	if p.dependency || p.ssa == nil {
		return
	}
	for _, name := range p.pkg.Scope().Names() {
		iface, ok := p.pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || !iface.Exported() || !types.IsInterface(iface.Type()) || !p.takesHolders(iface.Type(), false) {
			continue
		}
		l := &lowerer{Package: p, out: &Func{Name: p.pkg.Path() + "." + name, Blocks: make([]Block, 1)}}
		l.block = &l.out.Blocks[0]
		l.alternatives(p.graph.Implementations(iface.Type()), iface.Type(), 0)
		if slices.ContainsFunc(l.block.Instrs, l.matters) {
			p.library[l.out.Name] = l.out
			export(iface, p.bundle(l.out))
		}
	}
}

// implementations returns an OpBox for each type that another package has for its interface.
func (p *Package) implementations(iface types.Type) []Instr {
	if named, ok := types.Unalias(iface).(*types.Named); ok && types.IsInterface(named) && named.Obj().Pkg() != p.pkg {
		if f := p.adopt(named.Obj()); f != nil {
			return f.Blocks[0].Instrs
		}
	}
	return nil
}

// implementationTraits returns what a method of another package's interface may do in that package's types.
func (p *Package) implementationTraits(method *types.Func) (traits Traits) {
	for _, box := range p.implementations(method.Signature().Recv().Type()) {
		for _, m := range box.Methods {
			if m.Name == method.Name() {
				traits |= p.Lookup(m.Func).Traits
			}
		}
	}
	return traits
}
