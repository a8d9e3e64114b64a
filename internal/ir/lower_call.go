package ir

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// calledObject returns the declared function or interface method that a call names.
func calledObject(call *ssa.CallCommon) *types.Func {
	if call.IsInvoke() {
		return call.Method
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		obj, _ := fn.Object().(*types.Func)
		return obj
	}
	return nil
}

// arguments returns a call's receiver, if any, and arguments.
func arguments(call *ssa.CallCommon) []ssa.Value {
	if call.IsInvoke() {
		return append([]ssa.Value{call.Value}, call.Args...)
	}
	return call.Args
}

func (p *Package) behaviourAt(call *ssa.CallCommon) model.Behaviour {
	obj := calledObject(call)
	switch {
	case obj == nil:
		return model.UnknownBehaviour
	case obj.Signature().Recv() == nil:
		return p.typer.behaviourOf(obj.Origin(), nil)
	}
	return p.typer.behaviourOf(obj, arguments(call)[0].Type())
}

// Copies reports whether a call returns a private deep copy.
func (p *Package) Copies(call *ssa.CallCommon) bool { return p.behaviourAt(call) == model.DeepCopies }

// Sorts reports whether a call only reorders its argument.
func (p *Package) Sorts(call *ssa.CallCommon) bool {
	b := p.behaviourAt(call)
	return b == model.Sorts || b == model.Reverses
}

func (l *lowerer) call(v *ssa.Call) {
	call := &v.Call
	args := arguments(call)
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		l.builtin(v, builtin.Name())
		return
	}
	if l.known(v, l.behaviourAt(call), args) {
		return
	}
	obj := calledObject(call)
	if obj != nil && l.knownByName(v, obj, args) {
		return
	}
	if obj != nil && obj.Name() == "Delete" && model.IsLibrary(model.PackagePath(obj)) && call.IsInvoke() {
		l.out.Traits |= Deletes
	}
	if obj != nil && (call.IsInvoke() || l.funcOf(obj) == nil) && !model.IsLibrary(model.PackagePath(obj)) {
		l.handOffPacked(obj.Name(), args)
	}
	switch {
	case obj == nil:
		l.callValue(v)
	case !call.IsInvoke() && l.funcOf(obj) != nil:
		in := Instr{Op: OpCall, Name: l.funcOf(obj).Name, Args: l.operands(args...), Methods: l.typeArgMethods(call)}
		if l.namesCondition(v) {
			in.Flags = Names
		}
		if !l.funcOf(obj).Traits.Has(inherited) {
			l.mayAssert(v)
		}
		l.define(v, in)
	case model.IsLibrary(model.PackagePath(obj)):
		l.callLibrary(v, obj, args)
	case call.IsInvoke():
		l.invoke(v)
	case l.comparesByName(obj, args):
		l.define(v, Instr{Op: OpCompare, Flags: IgnoreTime, Args: l.operands(args...)})
	default:
		l.callUnlowered(v, obj, args)
	}
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// comparesByName matches a generated Equal method, whose body is not read.
func (l *lowerer) comparesByName(fn *types.Func, args []ssa.Value) bool {
	return strings.HasSuffix(fn.Name(), "Equal") && len(args) == 2 && model.Returns(fn.Signature(), model.IsBool) && l.typer.Of(args[0].Type()) != nil
}

// callUnlowered lowers a call to a function that was not chosen. Unless it is
// handed conditions as such, that shows it to leave them alone, or to the code that it does not know.
func (l *lowerer) callUnlowered(v *ssa.Call, fn *types.Func, args []ssa.Value) {
	if slices.ContainsFunc(args, func(arg ssa.Value) bool {
		return l.typer.direct(unboxed(arg).Type()) || isFunc(arg.Type()) || l.runsSteps(arg.Type())
	}) {
		l.release(OpHavoc, args)
	} else {
		does := l.handling.of(fn)
		if l.savesByName(fn, args) {
			l.effect(Instr{Op: OpHandOff, Flags: OnStatus, Args: l.holders(args[1:]), Kinds: whateverIsGiven})
		}
		l.handOff(does.Saves, args)
		l.release(OpHavoc, slices.DeleteFunc(slices.Clone(args), func(arg ssa.Value) bool {
			return !mayCapture(arg) && !slices.ContainsFunc(l.handling.kindsOf(unboxed(arg).Type()), func(kind ObjectKind) bool { return kind.Among(does.Loses) })
		}))
	}
	l.clobber(args)
	l.mayAssert(v)
	if model.Returns(fn.Signature(), model.IsTime) && strings.EqualFold(fn.Name(), "now") {
		l.define(v, Instr{Op: OpNow})
	} else {
		l.result(v, fn, args)
	}
}

// savesByName matches a dependency's method whose body is not read, and which is named for saving and given a context.
func (l *lowerer) savesByName(fn *types.Func, args []ssa.Value) bool {
	unread := fn.Pkg() != l.pkg && len(l.imported(fn.Origin())) == 0
	return unread && fn.Signature().Recv() != nil && model.NamedForSaving(fn.Name()) && contextAmong(args) != nil
}

// result defines what an unlowered function returns. A predicate that is asked
// the same question twice gives the same answer; where it does not, a path is missed.
func (l *lowerer) result(v *ssa.Call, fn *types.Func, args []ssa.Value) {
	if causes := errorsIn(args); model.IsError(v.Type()) && len(causes) > 0 && !strings.HasPrefix(fn.Name(), "Ignore") {
		l.wrap(v, causes)
		return
	}
	l.opaque(v, 0, args...)
	if model.IsBool(v.Type()) && len(args) > 0 && !fn.Signature().Variadic() {
		in := &l.block.Instrs[len(l.block.Instrs)-1]
		in.Name, in.N = fn.FullName(), int32(len(in.Args))
		in.Args = append(in.Args, l.operands(args...)...)
		if fn.Name() == "ContainsFinalizer" {
			in.Flags |= Sibling
		}
	}
}

// release emits op for the values that may lead to conditions.
func (l *lowerer) release(op Op, values []ssa.Value) {
	if held := l.holders(values); len(held) > 0 {
		l.effect(Instr{Op: op, Args: held})
	}
}

// handOff notes that values go to code which may save objects of the kinds.
func (l *lowerer) handOff(kinds []ObjectKind, values []ssa.Value) {
	held := l.holders(values)
	if contextAmong(values) != nil {
		held = append(held, l.data(values)...)
	}
	if len(held) > 0 && len(kinds) > 0 {
		l.effect(Instr{Op: OpHandOff, Args: held, Kinds: kinds})
	}
}

func (l *lowerer) holders(values []ssa.Value) (held []Operand) {
	for _, v := range values {
		if _, literal := v.(*ssa.Const); !literal && (l.mayHold(unboxed(v).Type()) || mayCapture(v) || l.carriesObject(v)) {
			held = append(held, l.operand(v))
		}
	}
	return held
}

// mayCapture reports whether v may be a closure, or a table of some.
func mayCapture(v ssa.Value) bool {
	v = unboxed(v)
	switch v.(type) {
	case *ssa.Const, *ssa.Function:
		return false
	}
	return isFunc(v.Type()) || callgraph.IsTable(v.Type())
}

// publish notes that code is put where others may run it, unless the path has itself made that place.
func (l *lowerer) publish(place, code ssa.Value) {
	switch place.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.Const:
		return
	}
	if mayCapture(code) {
		l.effect(Instr{Op: OpHavoc, Flags: IfOutside, Args: l.operands(place, code)})
	}
}

func (p *Package) mayHold(t types.Type) bool { return p.typer.Of(t) != nil || model.MayBeObject(t) }

// clobber notes that the local variables whose address a callee gets may change.
func (l *lowerer) clobber(args []ssa.Value) {
	for _, arg := range args {
		for _, addr := range append(outParams(unboxed(arg)), unboxed(arg)) {
			if !liesInLocal(addr) || l.typer.Of(addr.Type()) != nil {
				continue
			}
			in := Instr{Op: OpClobber, Args: l.operands(addr)}
			if l.isKeeper(addr) {
				in.Flags = Echoes
			}
			l.effect(in)
		}
	}
}

func liesInLocal(addr ssa.Value) bool {
	switch baseOf(addr).(type) {
	case *ssa.Alloc, *ssa.FreeVar, *ssa.MakeMap:
		return true
	}
	return false
}

// outParams returns the pointers to strings, numbers and flags that a local struct or a list of arguments holds.
func outParams(v ssa.Value) []ssa.Value {
	var pointers []ssa.Value
	for _, part := range slices.Concat(elements(v), packedIn(v)) {
		if _, basic := model.Deref(unboxed(part).Type()).Underlying().(*types.Basic); basic && model.IsPointer(unboxed(part).Type()) {
			pointers = append(pointers, unboxed(part))
		}
	}
	return pointers
}

func (l *lowerer) callValue(v *ssa.Call) {
	call := &v.Call
	// controller-runtime's root package exports functions as variables.
	if load, ok := call.Value.(*ssa.UnOp); ok {
		if global, ok := load.X.(*ssa.Global); ok && model.IsLibrary(model.PackagePath(global.Object())) {
			if name := model.ModelOf(global.Object()); name != "" {
				l.define(v, Instr{Op: OpCall, Name: model.LibraryPath + "." + name, Args: l.operands(call.Args...)})
			} else {
				l.opaque(v, 0, call.Args...)
			}
			return
		}
	}
	in := Instr{Op: OpCallValue, Args: l.operands(append([]ssa.Value{call.Value}, call.Args...)...)}
	_, fromField := call.Value.(*ssa.UnOp)
	if !fromField || slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return l.mayHold(arg.Type()) || mayCapture(arg) }) || isVariable(call.Value) || l.mayBear(call) {
		in.Flags = Relevant
	} else {
		l.handOffPacked(variableOf(call.Value).Name(), call.Args)
		l.clobber(call.Args)
		l.mayAssert(v)
	}
	if len(call.Args) == 0 && model.Returns(call.Signature(), model.IsTime) {
		if in.Flags |= MayReadClock; model.NamedForClock(variableOf(call.Value).Name()) {
			in.Flags |= NamedClock
		}
	}
	l.define(v, in)
}

// A variable has the position of its declaration, in a closure as in its parent.
type variable interface {
	Name() string
	Pos() token.Pos
}

// variableOf returns the variable, parameter or field that a value is read from, or else the value.
func variableOf(v ssa.Value) variable {
	switch v := v.(type) {
	case *ssa.UnOp:
		return variableOf(v.X)
	case *ssa.FieldAddr:
		if record, ok := model.Deref(v.X.Type()).Underlying().(*types.Struct); ok {
			return record.Field(v.Field)
		}
	}
	return v
}

// mayBear reports whether some candidate of a dynamic call bears on conditions, which it may have captured.
func (l *lowerer) mayBear(call *ssa.CallCommon) bool {
	if l.graph == nil || l.graph.CallAt(call.Pos()) == nil {
		return false
	}
	return slices.ContainsFunc(l.graph.Targets(l.graph.CallAt(call.Pos())).Candidates, func(c callgraph.Candidate) bool {
		var f *Func
		if fn := cmp.Or(c.Func, c.Result); fn != nil {
			f = l.funcOf(fn)
		} else if literal := l.literals[c.Lit]; literal != nil {
			f = l.build(literal)
		}
		return f != nil && f.Traits.Has(Writes|Saves|Fetches)
	})
}

// isVariable reports whether v is read from a local or captured variable.
func isVariable(v ssa.Value) bool {
	if load, ok := v.(*ssa.UnOp); ok {
		switch load.X.(type) {
		case *ssa.Alloc, *ssa.FreeVar, *ssa.IndexAddr:
			return true
		}
	}
	return false
}

// The ways to stand in for an interface method whose receiver's type is not known; Instr.N holds one.
const (
	InvokeOther  = iota
	InvokeGetter // reads a pseudo-field
	InvokeSetter // replaces the list in a pseudo-field
)

func (l *lowerer) invoke(v *ssa.Call) {
	call := &v.Call
	sig, name := call.Signature(), call.Method.Name()
	in := Instr{Op: OpInvoke, Name: name, Args: l.operands(arguments(call)...)}
	switch getter := l.typer.getterFor(call.Value.Type(), call.Method); {
	case sig.Params().Len() == 0 && sig.Results().Len() == 1 && !model.IsError(v.Type()):
		if in.N, in.Field = InvokeGetter, PseudoField(name); l.mayBear(call) {
			in.Flags = Relevant
		}
	case getter != "":
		in.N, in.Field, in.Flags = InvokeSetter, PseudoField(getter), Relevant
	case strings.Contains(name, "ondition") || l.typer.Of(call.Value.Type()) != nil ||
		slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return l.mayHold(unboxed(arg).Type()) || mayCapture(arg) }),
		managesConditions(call.Value.Type(), l.typer), l.mayBear(call):
		in.Flags = Relevant
	default:
		l.clobber(call.Args)
		l.mayAssert(v)
	}
	if results := sig.Results(); results.Len() == 2 && model.IsError(results.At(1).Type()) && model.NamedForFetching(name) && contextAmong(call.Args) != nil {
		if typ := l.typer.Of(results.At(0).Type()); typ != nil && typ.Object {
			in.Flags |= ReadsServer
		}
	}
	if model.IsTypeParam(call.Value.Type()) {
		in.Flags |= OnTypeArg
	}
	l.define(v, in)
}

// managesConditions reports whether an interface has a method that takes or returns conditions.
func managesConditions(t types.Type, typer *Typer) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(iface.Methods()), func(m *types.Func) bool { return anyVar(m.Signature(), typer.direct) })
}

// defersDynamic reports whether a defer statement's target is a value that may bear on conditions.
func (l *lowerer) defersDynamic(call *ssa.CallCommon) bool {
	_, builtin := call.Value.(*ssa.Builtin)
	if builtin || call.StaticCallee() != nil || !callgraph.IsCode(call.Value.Type()) || l.behaviourAt(call) != model.UnknownBehaviour {
		return false
	}
	return slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return l.mayHold(unboxed(arg).Type()) }) || l.mayBear(call)
}

// runDeferred makes the call that a defer statement has left. Its slot is zero on a path that did not reach it.
func (l *lowerer) runDeferred(v *ssa.Defer) {
	slot := register(l.reg(deferSlot{Defer: v}))
	in, packed := l.deferredOperation(&v.Call)
	if !packed {
		l.effect(Instr{Op: OpCallValue, Args: []Operand{slot}})
		return
	}
	for i := range in.Args {
		in.Args[i] = l.compute(Instr{Op: OpExtract, N: int32(i), Args: []Operand{slot}})
	}
	l.effect(in)
}

// deferredOperation returns the save or the dynamic call that a defer statement makes, whose operands wait in its slot.
func (l *lowerer) deferredOperation(call *ssa.CallCommon) (Instr, bool) {
	if in, ok := l.saveOf(call); ok && in.Flags.Has(Replies|OnStatus) {
		return in, true
	}
	in := Instr{Op: OpCallValue, Flags: Relevant, Args: l.operands(slices.Insert(slices.Clone(call.Args), 0, call.Value)...)}
	if call.IsInvoke() {
		in.Op, in.Name = OpInvoke, call.Method.Name()
	}
	return in, l.defersDynamic(call)
}

// deferCall leaves a closure, or the operands of a save or of a dynamic call, for the function's end. Any other call is lowered for what it may save.
func (l *lowerer) deferCall(v *ssa.Defer) {
	in := Instr{Op: OpClosure, Dst: l.reg(deferSlot{Defer: v}), Args: l.operands(v.Call.Args...)}
	if operation, packed := l.deferredOperation(&v.Call); packed {
		in.Op, in.Args = OpTuple, operation.Args
		l.emit(in)
		return
	}
	if f := l.Callee(&v.Call); f != nil && f.Traits.Has(inherited&^Holds) {
		if closure, ok := v.Call.Value.(*ssa.MakeClosure); ok {
			in.Args = append(in.Args, l.operands(closure.Bindings...)...)
		}
		in.Name = f.Name
		l.emit(in)
		return
	}
	kinds := whateverIsGiven
	if obj := calledObject(&v.Call); obj != nil {
		kinds = l.handling.of(obj).Saves
	}
	if held := l.holders(append(slices.Clone(arguments(&v.Call)), v.Call.Value)); len(held) > 0 && len(kinds) > 0 {
		// The model takes one value; the last is the object, where the first may be a client.
		in.Name, in.Args = model.LibraryPath+".saveLater", held[len(held)-1:]
		l.emit(in)
	}
}

// errorsIn returns the errors among a call's arguments, and the lists of them.
func errorsIn(args []ssa.Value) (errs []ssa.Value) {
	for _, arg := range args {
		list, isList := arg.Type().Underlying().(*types.Slice)
		if listed := elements(arg); isList && model.IsError(list.Elem()) && len(listed) > 0 {
			errs = append(errs, listed...)
		} else if model.IsError(arg.Type()) || isList && model.IsError(list.Elem()) {
			errs = append(errs, arg)
		}
	}
	return errs
}

// wrap defines an error that is nil only if its causes are. A function that swallows them has that path missed.
func (l *lowerer) wrap(v *ssa.Call, causes []ssa.Value) {
	allNil := Instr{Op: OpAll, Args: []Operand{unknown}}
	for _, cause := range causes {
		allNil.Args = append(allNil.Args, l.compute(Instr{Op: OpEqual, Args: []Operand{l.operand(cause), {}}}))
	}
	l.define(v, Instr{Op: OpNot, Args: []Operand{l.compute(allNil)}})
}
