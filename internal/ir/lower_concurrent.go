package ir

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// spawn runs a goroutine that is waited for where it starts, which is one of the orders that can happen. Any other is unknown code.
func (l *lowerer) spawn(v *ssa.Go) {
	shared := slices.Clone(v.Call.Args)
	if closure, ok := v.Call.Value.(*ssa.MakeClosure); ok {
		shared = append(shared, closure.Bindings...)
	}
	if l.Callee(&v.Call) != nil && slices.ContainsFunc(shared, l.waitsFor) {
		l.compute(Instr{Op: OpCallValue, Flags: Relevant, Args: l.operands(slices.Insert(slices.Clone(v.Call.Args), 0, v.Call.Value)...)})
	} else {
		l.release(OpHavoc, append(slices.Clone(v.Call.Args), v.Call.Value))
		l.clobber(v.Call.Args)
	}
}

// waitsFor reports whether the function receives from a channel, or waits for a group, that is v or lies in the variable v.
func (l *lowerer) waitsFor(v ssa.Value) bool {
	v = unboxed(v)
	if load, ok := v.(*ssa.UnOp); ok {
		v = load.X
	}
	return v.Referrers() != nil && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		if load, ok := user.(*ssa.UnOp); ok && load.Op == token.MUL {
			return slices.ContainsFunc(*load.Referrers(), waits)
		}
		return waits(user)
	})
}

func waits(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	case *ssa.Select:
		return instr.Blocking
	case *ssa.Call:
		fn := calledObject(&instr.Call)
		return fn != nil && model.FuncName(fn) == "sync.WaitGroup.Wait"
	}
	return false
}

// A channel of errors is a cell that holds the one sent last, so that a goroutine's error goes with what it did.
// What is received from it twice, or was sent by code that is not followed, is unknown. Anything else that is sent escapes.

func carriesErrors(channel ssa.Value) bool {
	t, ok := channel.Type().Underlying().(*types.Chan)
	return ok && model.IsError(t.Elem())
}

func (l *lowerer) makeChannel(v *ssa.MakeChan) {
	l.define(v, Instr{Op: OpAlloc})
	l.effect(Instr{Op: OpStore, Args: []Operand{l.operand(v), unknown}})
}

func (l *lowerer) send(channel, value ssa.Value) {
	if carriesErrors(channel) {
		l.effect(Instr{Op: OpStore, Args: l.operands(channel, value)})
	} else {
		l.release(OpHavoc, []ssa.Value{value})
	}
}

func (l *lowerer) receive(v *ssa.UnOp) {
	if v.CommaOk || !carriesErrors(v.X) {
		l.opaque(v, 0)
		return
	}
	l.define(v, Instr{Op: OpLoad, Args: l.operands(v.X)})
	l.effect(Instr{Op: OpStore, Args: []Operand{l.operand(v.X), unknown}})
}

func (l *lowerer) selection(v *ssa.Select) {
	for _, state := range v.States {
		if state.Send != nil {
			l.release(OpHavoc, []ssa.Value{state.Send})
		}
	}
	l.opaque(v, 0)
}
