package ir

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// memory lowers the instructions that make, address and write cells, and reports whether instr is one.
func (l *lowerer) memory(instr ssa.Instruction) bool {
	switch v := instr.(type) {
	case *ssa.Alloc:
		l.define(v, Instr{Op: OpAlloc, Name: v.Comment})
	case *ssa.Store:
		l.store(v)
		l.publish(baseOf(v.Addr), v.Val)
	case *ssa.FieldAddr:
		l.field(v, OpFieldAddr, v.X, v.Field)
	case *ssa.Field:
		l.field(v, OpField, v.X, v.Field)
	case *ssa.IndexAddr:
		in := Instr{Op: OpIndexAddr, Args: l.operands(v.X, v.Index)}
		if bound := l.listBound(v.Index); bound != nil {
			in.Args = append(in.Args, l.operand(bound))
		}
		l.define(v, in)
	case *ssa.Index:
		l.define(v, Instr{Op: OpIndex, Args: l.operands(v.X, v.Index)})
	default:
		return false
	}
	return true
}

// listBound returns the length of a condition list that an index is kept below, or nil.
func (l *lowerer) listBound(index ssa.Value) ssa.Value {
	if index.Referrers() == nil {
		return nil
	}
	for _, user := range *index.Referrers() {
		if test, ok := user.(*ssa.BinOp); ok && test.Op == token.LSS && test.X == index {
			if call, ok := test.Y.(*ssa.Call); ok && call.Call.Value.Name() == "len" && l.typer.Of(call.Call.Args[0].Type()).IsValue(List) {
				return call
			}
		}
	}
	return nil
}

func (l *lowerer) field(v ssa.Value, op Op, x ssa.Value, index int) {
	if name := l.typer.FieldName(x.Type(), index); name != "" {
		l.define(v, Instr{Op: op, Name: name, Args: l.operands(x)})
	} else {
		l.move(v, l.operand(x))
	}
}

func (l *lowerer) store(v *ssa.Store) {
	if l.inSpecOrMeta(v.Addr) {
		l.effect(Instr{Op: OpEditMeta})
	}
	in := Instr{Op: OpStore, Args: l.operands(v.Addr, v.Val), Type: l.typer.Of(v.Val.Type())}
	field, isField := v.Addr.(*ssa.FieldAddr)
	switch {
	case in.Type != nil || l.inCondition(v.Addr):
		in.Flags = Relevant
	case isField && isSerialised(field) && !types.IsInterface(v.Val.Type()) && !model.IsData(v.Val.Type()):
		// Such a field of an API type matters only if this function reads it again.
		if in.Name = l.typer.FieldName(field.X.Type(), field.Field); in.Args[1].Kind == StringValue && l.besideList(field) {
			in.Flags = Sibling
		}
	}
	l.effect(in)
}

// baseOf returns the pointer or the slice in which an address lies.
func baseOf(addr ssa.Value) ssa.Value {
	switch v := addr.(type) {
	case *ssa.FieldAddr:
		return baseOf(v.X)
	case *ssa.IndexAddr:
		return baseOf(v.X)
	}
	return addr
}

func isSerialised(field *ssa.FieldAddr) bool {
	fields, ok := model.Deref(field.X.Type()).Underlying().(*types.Struct)
	return ok && fields.Tag(field.Field) != ""
}

// enclosing calls visit for each field on the way from an address's root to it, the last first.
func enclosing(addr ssa.Value, visit func(*ssa.FieldAddr) bool) bool {
	for {
		switch v := addr.(type) {
		case *ssa.FieldAddr:
			if visit(v) {
				return true
			}
			addr = v.X
		case *ssa.IndexAddr:
			addr = v.X
		case *ssa.UnOp:
			if v.Op != token.MUL {
				return false
			}
			addr = v.X
		default:
			return false
		}
	}
}

func (p *Package) inCondition(addr ssa.Value) bool {
	return enclosing(addr, func(field *ssa.FieldAddr) bool { return p.typer.Of(field.X.Type()).Is(Condition) })
}

// namesCondition reports whether a value, or one of a tuple, is stored as the Type, Status or Reason of a condition.
func (l *lowerer) namesCondition(v ssa.Value) bool {
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Extract, *ssa.ChangeType:
			return l.namesCondition(user.(ssa.Value))
		case *ssa.Store:
			field, ok := user.Addr.(*ssa.FieldAddr)
			return ok && slices.Contains([]string{TypeField, StatusField, ReasonField}, l.typer.FieldName(field.X.Type(), field.Field))
		}
		return false
	})
}

func (l *lowerer) inSpecOrMeta(addr ssa.Value) bool {
	return enclosing(addr, func(field *ssa.FieldAddr) bool {
		owner := l.typer.Of(field.X.Type())
		if literal, ok := field.X.(*ssa.Alloc); !owner.Is(Holder) || !owner.Object || ok && literal.Comment == "complit" {
			return false
		}
		return slices.Contains([]string{"Spec", "ObjectMeta"}, l.typer.FieldName(field.X.Type(), field.Field))
	})
}

// besideList reports whether a field shares its struct with a condition list, as a status's phase does.
func (l *lowerer) besideList(field *ssa.FieldAddr) bool {
	owner := l.typer.Of(model.Deref(field.X.Type()))
	return owner.IsValue(Holder) && len(owner.Lists[0].Steps) == 1 && l.typer.Of(field.Type()) == nil
}

// lookedUp reports whether addr lies in a condition that a call returned, so that reading it may meet nil.
func (l *lowerer) lookedUp(addr ssa.Value) bool {
	for {
		field, ok := addr.(*ssa.FieldAddr)
		if !ok {
			break
		}
		addr = field.X
	}
	_, local := addr.(*ssa.Alloc)
	_, element := addr.(*ssa.IndexAddr)
	return !local && !element && l.typer.Of(addr.Type()).IsPointer(Condition)
}

// retained reports whether a list or status is put in a variable, and so may outlive an edit.
func retained(v ssa.Value) bool {
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Store, *ssa.MapUpdate, *ssa.Phi, *ssa.Slice:
			return true
		case *ssa.IndexAddr, *ssa.Range, *ssa.Return:
			return false
		case *ssa.Call:
			if _, builtin := user.Call.Value.(*ssa.Builtin); builtin {
				return false
			}
		}
		return callBetween(v.(ssa.Instruction), user)
	})
}

// callBetween reports whether anything that could write runs between two instructions.
func callBetween(first, last ssa.Instruction) bool {
	if first.Block() != last.Block() {
		return true
	}
	instrs := first.Block().Instrs
	from, to := slices.Index(instrs, first), slices.Index(instrs, last)
	return to < from || slices.ContainsFunc(instrs[from+1:to], func(instr ssa.Instruction) bool {
		switch instr.(type) {
		case *ssa.Call, *ssa.Store:
			return true
		}
		return false
	})
}

// collection lowers the instructions on slices and maps, and reports whether instr is one.
func (l *lowerer) collection(instr ssa.Instruction) bool {
	switch v := instr.(type) {
	case *ssa.Slice:
		l.reslice(v)
	case *ssa.MakeSlice:
		l.define(v, Instr{Op: OpMakeSlice, Args: l.operands(v.Len)})
	case *ssa.MakeMap:
		l.define(v, Instr{Op: OpMakeMap})
	case *ssa.MapUpdate:
		l.publish(v.Map, v.Value)
		if types.IsInterface(v.Value.Type()) {
			l.enqueue(v.Value)
		}
		if l.inSpecOrMeta(v.Map) {
			l.effect(Instr{Op: OpEditMeta})
		}
		in := Instr{Op: OpMapStore, Args: l.operands(v.Map, v.Key, v.Value), Type: l.typer.Of(v.Value.Type())}
		if in.Type != nil {
			in.Flags = Relevant
		}
		l.effect(in)
	case *ssa.Lookup:
		in := Instr{Op: OpLookup, Args: l.operands(v.X, v.Index)}
		if v.CommaOk {
			in.Flags = CommaOK
		}
		l.define(v, in)
	case *ssa.Range:
		l.emit(Instr{Op: OpAlloc, Dst: l.reg(v)})
	case *ssa.Next:
		if iter, ok := v.Iter.(*ssa.Range); ok && !v.IsString {
			l.emit(Instr{Op: OpNext, Dst: l.reg(v), Args: l.operands(iter.X, iter)})
		} else {
			l.opaque(v, 0)
		}
	default:
		return false
	}
	return true
}

func (l *lowerer) reslice(v *ssa.Slice) {
	if model.IsStringValue(v.X.Type()) {
		l.opaque(v, 0, v.X)
		return
	}
	args := []Operand{l.operand(v.X), {}}
	if array, ok := model.Deref(v.X.Type()).Underlying().(*types.Array); ok {
		args[0] = l.compute(Instr{Op: OpSliceArray, Args: l.operands(v.X), N: int32(min(array.Len(), 1<<16)), Type: l.typer.Of(v.Type())})
		if v.Low == nil && v.High == nil {
			l.move(v, args[0])
			return
		}
	}
	if v.Low != nil {
		args[1] = l.operand(v.Low)
	}
	if v.High != nil {
		args = append(args, l.operand(v.High))
	}
	l.define(v, Instr{Op: OpSlice, Args: args})
}

func (l *lowerer) builtin(v *ssa.Call, name string) {
	args := v.Call.Args
	if name == "append" {
		if load, ok := args[0].(*ssa.UnOp); ok && !isVariable(load) {
			l.enqueue(elements(args[1])...)
		}
	}
	switch {
	case name == "len" && isMap(args[0].Type()):
		l.define(v, Instr{Op: OpMapLen, Args: l.operands(args...)})
	case name == "len":
		l.define(v, Instr{Op: OpLen, Args: l.operands(args...)})
	case name == "append" && l.tracksElements(v.Type()):
		l.publish(args[0], args[1])
		l.define(v, Instr{Op: OpAppend, Args: l.operands(args...)})
	case name == "append":
		added := elements(args[1])
		l.leak(added)
		if len(added) > 0 {
			l.opaque(v, NonZero)
		} else {
			l.opaque(v, 0)
		}
	case name == "copy" && l.tracksElements(args[0].Type()):
		l.effect(Instr{Op: OpCopy, Args: l.operands(args...)})
		l.opaque(v, 0)
	case name == "delete":
		l.effect(Instr{Op: OpMapDelete, Args: l.operands(args...), Type: l.typer.Of(args[0].Type())})
	case name == "recover":
		// A path that panics ends there.
		l.move(v, Operand{})
	case name == "ssa:wrapnilchk":
		l.move(v, l.operand(args[0]))
	default:
		l.opaque(v, 0, args...)
	}
}

func isMap(t types.Type) bool {
	_, ok := t.Underlying().(*types.Map)
	return ok
}

// tracksElements reports whether a slice's elements may hold conditions, or are steps.
func (l *lowerer) tracksElements(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return !ok || model.IsTypeParam(slice.Elem()) || l.typer.Of(slice.Elem()) != nil || callgraph.IsTable(t)
}

// leak notes that the type of a condition goes into a collection that is not followed.
func (l *lowerer) leak(values []ssa.Value) {
	for _, v := range values {
		if l.isConditionField(v) {
			l.effect(Instr{Op: OpLeak, Args: l.operands(v)})
		}
	}
}

func (p *Package) isConditionField(v ssa.Value) bool {
	if converted, ok := v.(*ssa.Convert); ok {
		v = converted.X
	}
	load, ok := unboxed(v).(*ssa.UnOp)
	return ok && p.inCondition(load.X)
}

// elements returns the values in a slice literal, or those that a call packed into its last argument.
func elements(last ssa.Value) []ssa.Value {
	slice, ok := last.(*ssa.Slice)
	if !ok {
		return nil
	}
	array, ok := slice.X.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" && array.Comment != "slicelit" {
		return nil
	}
	return storedIn(array)
}

// storedIn returns the values that a function stores in the elements or fields of a variable.
func storedIn(cell *ssa.Alloc) (values []ssa.Value) {
	for _, user := range *cell.Referrers() {
		switch part := user.(type) {
		case *ssa.IndexAddr, *ssa.FieldAddr:
			for _, user := range *part.(ssa.Value).Referrers() {
				if store, ok := user.(*ssa.Store); ok {
					values = append(values, store.Val)
				}
			}
		}
	}
	return values
}
