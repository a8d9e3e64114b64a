package ir

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// context lowers a call on a context, which is a struct with a field for each key. It reports whether the key is known.
func (l *lowerer) context(v *ssa.Call, b model.Behaviour, args []ssa.Value) bool {
	ctx := l.operand(contextAmong(args))
	if b == model.DerivesContext {
		l.release(OpHavoc, slices.DeleteFunc(slices.Clone(args), func(arg ssa.Value) bool { return !isFunc(arg.Type()) }))
		if results, ok := v.Type().(*types.Tuple); ok {
			ctx = l.compute(Instr{Op: OpTuple, Args: append([]Operand{ctx}, slices.Repeat([]Operand{unknown}, results.Len()-1)...)})
		}
		l.move(v, ctx)
		return true
	}
	key := contextKey(args[1])
	switch {
	case key == "" && b == model.AddsToContext:
		l.release(OpHavoc, args[2:])
		l.move(v, ctx)
	case key == "":
		return false
	case b == model.ReadsContext:
		l.define(v, Instr{Op: OpField, Name: key, Args: []Operand{ctx}})
	default:
		cell := l.compute(Instr{Op: OpAlloc})
		l.effect(Instr{Op: OpStore, Args: []Operand{cell, ctx}})
		l.effect(Instr{Op: OpStore, Args: []Operand{l.compute(Instr{Op: OpFieldAddr, Name: key, Args: []Operand{cell}}), l.operand(args[2])}})
		in := Instr{Op: OpLoad, Args: []Operand{cell}}
		if held := l.typer.Of(unboxed(args[2]).Type()); held.Is(Holder) {
			in.Type = &Type{Kind: Holder, Name: "Context", Lists: prefixed(key, "", held.Lists)}
		}
		l.define(v, in)
	}
	return true
}

func contextAmong(args []ssa.Value) ssa.Value {
	if i := slices.IndexFunc(args, func(arg ssa.Value) bool { return model.IsContext(arg.Type()) }); i >= 0 {
		return args[i]
	}
	return nil
}

// contextKey names a key that is a constant, an empty struct or a package's variable, and is "" for any other.
func contextKey(key ssa.Value) string {
	key = unboxed(key)
	if load, ok := key.(*ssa.UnOp); ok {
		key = load.X
	}
	switch key.(type) {
	case *ssa.Const, *ssa.Global:
		return "key " + key.String()
	}
	return ""
}

// carriesObject reports whether a value is a context into which this function has put what may hold conditions.
func (l *lowerer) carriesObject(v ssa.Value) bool {
	if part, ok := v.(*ssa.Extract); ok && model.IsContext(v.Type()) {
		v = part.Tuple
	} else if !model.IsContext(v.Type()) {
		return false
	}
	call, ok := v.(*ssa.Call)
	if !ok || contextAmong(call.Call.Args) == nil {
		return false
	}
	return l.behaviourAt(&call.Call) == model.AddsToContext && l.mayHold(unboxed(call.Call.Args[2]).Type()) || l.carriesObject(contextAmong(call.Call.Args))
}
