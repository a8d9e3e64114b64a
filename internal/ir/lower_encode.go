package ir

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// encode lowers a call that turns a value into data for the server, or two values into a patch.
func (l *lowerer) encode(v *ssa.Call, b model.Behaviour, args []ssa.Value) bool {
	mayLead := func(arg ssa.Value) bool { return l.mayHold(arg.Type()) || model.IsData(arg.Type()) }
	in, i := Instr{Op: OpEncode}, slices.IndexFunc(args, mayLead)
	switch {
	case i < 0:
		return false
	case b == model.MakesPatch:
		in.Args = l.operands(args[1], args[0])
	default:
		in.Args = l.operands(args[i])
	}
	if v.Call.Signature().Results().Len() == 2 {
		in.Flags = CommaOK
	}
	if results := l.fn.Signature.Results(); slices.ContainsFunc(slices.Collect(results.Variables()), func(r *types.Var) bool { return model.IsData(r.Type()) }) {
		l.out.Traits |= YieldsObject
	}
	l.define(v, in)
	return true
}

// decode lowers a call that fills one operand from another. Unstructured data keeps what it was made from.
func (l *lowerer) decode(v *ssa.Call, args []ssa.Value) {
	pair := args[max(len(args)-2, 0):]
	l.release(OpHavoc, pair)
	l.clobber(args)
	for i, target := range pair {
		if cell, ok := unboxed(target).(*ssa.Alloc); ok && len(pair) == 2 && model.IsData(model.Deref(cell.Type())) {
			l.effect(Instr{Op: OpStore, Args: []Operand{l.operand(cell), l.compute(Instr{Op: OpEncode, Args: l.operands(pair[1-i])})}})
		}
	}
	l.opaque(v, 0)
}

// Encoded describes a holder as data. A struct that is declared to give a patch its shape may stand for any kind.
func (t *Type) Encoded() *Type {
	if t.StatusSubresource {
		return t
	}
	encoded := *t
	encoded.Lists = slices.Clone(t.Lists)
	for i := range encoded.Lists {
		encoded.Lists[i].Kind = AnyKind
	}
	return &encoded
}

// data returns the values that may be encoded conditions.
func (l *lowerer) data(values []ssa.Value) (data []Operand) {
	for _, v := range values {
		if _, literal := v.(*ssa.Const); !literal && model.IsData(unboxed(v).Type()) {
			data = append(data, l.operand(v))
		}
	}
	return data
}
