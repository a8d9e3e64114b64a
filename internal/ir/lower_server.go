package ir

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// object returns the index of the argument that a client's method acts on, or -1.
func (l *lowerer) object(call *ssa.CallCommon) int {
	first, args := 0, arguments(call)
	if calledObject(call).Signature().Recv() != nil {
		first = 1
	}
	i := slices.IndexFunc(args[first:], func(arg ssa.Value) bool { return l.mayHold(arg.Type()) || l.typer.Of(unboxed(arg).Type()) != nil })
	if i < 0 {
		return -1
	}
	// Generic code makes its object as a *T.
	if t := unboxed(args[first+i]).Type(); !l.mayHold(t) && (!model.IsPointer(t) || !model.IsTypeParam(model.Deref(t))) {
		return -1
	}
	return first + i
}

func (l *lowerer) fetchInto(v *ssa.Call, args []ssa.Value) {
	if i := l.object(&v.Call); i >= 0 {
		l.define(v, Instr{Op: OpFetch, Args: l.operands(args[i])})
		return
	}
	l.clobber(args)
	l.opaque(v, 0)
}

// save lowers a write of an object.
func (l *lowerer) save(v *ssa.Call, args []ssa.Value) {
	switch in, ok := l.saveOf(&v.Call); {
	case ok && l.object(&v.Call) < 0:
		l.effect(in)
		fallthrough
	case !ok:
		l.clobber(args)
		l.opaque(v, 0)
	case v.Call.Signature().Results().Len() == 2:
		l.effect(in)
		l.define(v, Instr{Op: OpReply, Args: in.Args[:1:1], Flags: in.Flags & Creates})
	default:
		l.define(v, in)
	}
}

// saveOf returns the OpSave for a call, if it stores what may hold conditions. A client that returns only an error puts the reply into its argument.
func (l *lowerer) saveOf(call *ssa.CallCommon) (in Instr, ok bool) {
	b, args := l.behaviourAt(call), arguments(call)
	flags, writes := map[model.Behaviour]Flags{model.Creates: Creates, model.Saves: 0, model.SavesStatus: OnStatus, model.PatchesAll: OnStatus}[b]
	if !writes {
		return in, false
	}
	i, name := l.object(call), calledObject(call).Name()
	typed := i >= 0
	if !typed {
		i = slices.IndexFunc(args, func(arg ssa.Value) bool { return model.IsData(unboxed(arg).Type()) })
	}
	// A raw patch for an object that holds no conditions holds none either.
	if i < 0 || !typed && name == "Patch" && !isUnstructured(args[i]) || isDryRun(args) || b == model.SavesStatus && otherSubresource(args[0]) {
		return in, false
	}
	in = Instr{Op: OpSave, Flags: flags, Args: l.operands(args[i])}
	if b == model.PatchesAll {
		in.Args = append(in.Args, l.operand(args[0]))
		return in, true
	}
	if name == "Patch" {
		in.Args = append(in.Args, l.operand(args[i+1]))
	}
	if name == "Apply" || name == "Patch" && isClientVariable(args[i+1], "Apply") {
		in.Flags |= Applies
	}
	if results := call.Signature().Results(); typed && results.Len() != 2 {
		in.Flags |= Replies
	} else if typed && b == model.Saves && name == "Apply" {
		if reply := l.typer.Of(results.At(0).Type()); reply != nil && reply.StatusSubresource {
			in.Flags |= MainOnly
		}
	}
	return in, true
}

// isDryRun reports whether a write is given controller-runtime's option for storing nothing.
func isDryRun(args []ssa.Value) bool {
	return slices.ContainsFunc(elements(args[len(args)-1]), func(option ssa.Value) bool { return isClientVariable(option, "DryRunAll") })
}

func isClientVariable(v ssa.Value, name string) bool {
	load, ok := unboxed(v).(*ssa.UnOp)
	return ok && load.X.String() == model.ClientPath+"."+name
}

func isUnstructured(v ssa.Value) bool {
	return strings.HasSuffix(model.QualifiedName(model.Deref(unboxed(v).Type())), "unstructured.Unstructured")
}

// otherSubresource reports whether a writer was made for a subresource that is not the status.
func otherSubresource(writer ssa.Value) bool {
	call, ok := unboxed(writer).(*ssa.Call)
	if !ok || calledObject(&call.Call) == nil || calledObject(&call.Call).Name() != "SubResource" {
		return false
	}
	name := literalText(call.Call.Args[len(call.Call.Args)-1])
	return name != "" && name != "status" && name != "approval"
}

func literalText(v ssa.Value) string {
	if c, ok := v.(*ssa.Const); ok {
		return literal(c.Value).Text
	}
	return ""
}

// patchStatus lowers a clientset's Patch. Unless its bytes are known, it may save any object of the kind.
func (l *lowerer) patchStatus(v *ssa.Call, args []ssa.Value) {
	reply := v.Call.Signature().Results().At(0).Type()
	kinds := l.typer.Of(reply).Kinds()
	if strings.HasSuffix(reply.String(), "unstructured.Unstructured") {
		kinds = whateverIsGiven
	}
	in := Instr{Op: OpSave, Args: l.data(args), Kinds: kinds}
	if _, main := args[len(args)-1].(*ssa.Const); !main {
		in.Flags = OnStatus
	} else if typ := l.typer.Of(reply); typ != nil && typ.StatusSubresource {
		in.Flags = MainOnly
	}
	if len(in.Args) == 0 {
		in.Args = []Operand{unknown}
	}
	if len(kinds) > 0 {
		l.effect(in)
	}
	l.define(v, Instr{Op: OpFetch})
}

// mergeFrom represents a merge patch by its base. The only option that there is asks for the lock.
func (l *lowerer) mergeFrom(v *ssa.Call, args []ssa.Value) {
	if _, none := args[len(args)-1].(*ssa.Const); len(args) == 1 || none {
		l.define(v, Instr{Op: OpUnlocked, Args: l.operands(args[0])})
	} else {
		l.move(v, l.operand(args[0]))
	}
}

// startPatch represents a patch helper by the copy that it takes.
func (l *lowerer) startPatch(v *ssa.Call, args []ssa.Value) {
	in := Instr{Op: OpDeepCopy, Args: l.operands(args[0])}
	if v.Call.Signature().Results().Len() == 1 {
		l.define(v, in)
	} else {
		l.define(v, Instr{Op: OpTuple, Args: []Operand{l.compute(in), unknown}})
	}
}

// configure lowers the generated constructor or With method of an apply configuration, and reports whether that holds conditions.
func (l *lowerer) configure(v *ssa.Call, args []ssa.Value) bool {
	fn := calledObject(&v.Call)
	if l.typer.Of(v.Type()) == nil {
		return false
	}
	if fn.Signature().Recv() == nil {
		l.define(v, Instr{Op: OpAlloc, Name: "complit"})
		return true
	}
	found, index, _ := types.LookupFieldOrMethod(v.Type(), true, fn.Pkg(), strings.TrimPrefix(fn.Name(), "With"))
	if field, ok := found.(*types.Var); ok && len(index) == 1 && (l.typer.Of(v.Type()).Is(Condition) || l.leadsToList(field.Type())) {
		addr := l.compute(Instr{Op: OpFieldAddr, Name: l.typer.FieldName(v.Type(), index[0]), Args: l.operands(args[0]), Type: l.typer.Of(types.NewPointer(field.Type()))})
		value := l.operand(args[1])
		if fn.Signature().Variadic() {
			l.compute(Instr{Op: OpCall, Name: model.LibraryPath + ".appendEach", Args: []Operand{addr, value}})
		} else {
			if !types.Identical(field.Type(), args[1].Type()) {
				cell := l.compute(Instr{Op: OpAlloc})
				l.effect(Instr{Op: OpStore, Args: []Operand{cell, value}})
				value = cell
			}
			l.effect(Instr{Op: OpStore, Flags: Relevant, Args: []Operand{addr, value}, Type: l.typer.Of(field.Type())})
		}
	}
	l.move(v, l.operand(args[0]))
	return true
}

func (l *lowerer) leadsToList(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return l.typer.Of(t) != nil || ok && l.typer.Of(slice.Elem()) != nil
}

// handOffPacked notes the objects that go to unknown code inside a literal, such as a request to a queue
// of status updates: behind an interface, or captured by a callback.
func (l *lowerer) handOffPacked(name string, args []ssa.Value) {
	var hidden []ssa.Value
	for _, v := range packedIn(args...) {
		if closure, ok := unboxed(v).(*ssa.MakeClosure); ok {
			hidden = append(hidden, closure.Bindings...)
		} else if types.IsInterface(v.Type()) {
			hidden = append(hidden, v)
		}
	}
	in := Instr{Op: OpHandOff, Args: l.holders(hidden), Kinds: whateverIsGiven}
	if model.NamedForSaving(name) {
		in.Flags = OnStatus
	}
	if len(in.Args) > 0 {
		l.effect(in)
	}
}

// packedIn returns what the struct and slice literals among some values hold. The arguments of a variadic call are no literal.
func packedIn(values ...ssa.Value) (packed []ssa.Value) {
	for _, v := range values {
		v = unboxed(v)
		switch outer := v.(type) {
		case *ssa.UnOp:
			v = outer.X
		case *ssa.Slice:
			v = outer.X
		}
		if literal, ok := v.(*ssa.Alloc); ok && literal.Comment != "varargs" {
			packed = append(packed, storedIn(literal)...)
		}
	}
	return packed
}

// enqueue notes that objects, or literals that hold them, are put where they are not followed, and where other code may save them.
func (l *lowerer) enqueue(values ...ssa.Value) {
	l.handOff(whateverIsGiven, slices.DeleteFunc(append(packedIn(values...), values...), func(v ssa.Value) bool {
		typ := l.typer.Of(unboxed(v).Type())
		return !typ.IsPointer(Holder) || !typ.Object
	}))
}

// wrapsHolder matches a manager of conditions: a struct value that keeps their holder behind an interface.
func (l *lowerer) wrapsHolder(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return l.typer.Of(field.Type()).IsInterface() })
}
