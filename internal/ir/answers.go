package ir

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// isAnswer reports whether a value says something of conditions and yet holds none: the result
// of a setter, a predicate or a validator, or a test of a look-up or a field. On one path it is a constant, which shows no origin.
func (p *Package) isAnswer(v ssa.Value) bool {
	switch v := unboxed(v).(type) {
	case *ssa.UnOp:
		return v.Op == token.NOT && p.isAnswer(v.X)
	case *ssa.BinOp:
		return model.IsBool(v.Type()) && (p.typer.Of(v.X.Type()).IsPointer(Condition) || p.isConditionField(v.X) || p.isConditionField(v.Y))
	case *ssa.Phi:
		// The first operand of && and || shows only as the test that leads here.
		return model.IsBool(v.Type()) && slices.ContainsFunc(v.Block().Preds, p.endsInAnswer)
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		judges := model.IsBool(v.Type()) || model.IsError(v.Type()) && contextAmong(v.Call.Args) == nil
		// Callee would lower a function of this package, which must wait until all keepers are known.
		return judges && callee != nil && slices.ContainsFunc(v.Call.Args, p.hasConditions) &&
			(len(cmp.Or(callee.Origin(), callee).Blocks) > 0 || p.Callee(&v.Call) != nil)
	case *ssa.Slice:
		return slices.ContainsFunc(elements(v), p.isAnswer)
	}
	return false
}

func (p *Package) hasConditions(v ssa.Value) bool { return p.typer.Of(unboxed(v).Type()) != nil }

func (p *Package) endsInAnswer(b *ssa.BasicBlock) bool {
	test, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If)
	if !ok {
		return false
	}
	_, joined := test.Cond.(*ssa.Phi)
	return !joined && p.isAnswer(test.Cond)
}

func (p *Package) goesByAnswer(b *ssa.BasicBlock) bool {
	return len(b.Preds) == 1 && p.endsInAnswer(b.Preds[0])
}

// mayAssert notes that a call which is not followed may end the path for an answer, as an assertion or a fatal error does.
func (l *lowerer) mayAssert(v *ssa.Call) {
	args := arguments(&v.Call)
	if len(*v.Referrers()) == 0 && !l.doesWork(args) && (slices.ContainsFunc(args, l.isAnswer) || l.goesByAnswer(v.Block())) {
		l.effect(Instr{Op: OpLeak, Flags: Echoes})
	}
}

// noteKeepers records the variables that a function tells an answer, such as a flag that it raises if a setter changed something.
func (p *Package) noteKeepers(fn *ssa.Function) {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			told := p.toldBy(instr)
			if p.mayKeep(told) && (slices.ContainsFunc(told, p.isAnswer) || slices.ContainsFunc(told, p.isConditionField) || p.goesByAnswer(b)) {
				p.keepers[variableOf(told[0]).Pos()] = true
			}
		}
	}
}

// toldBy returns a place whose content is not followed, and then the values that an instruction gives it.
func (p *Package) toldBy(instr ssa.Instruction) []ssa.Value {
	switch instr := instr.(type) {
	case *ssa.Send:
		return []ssa.Value{instr.Chan, instr.X}
	case *ssa.Store:
		if _, global := instr.Addr.(*ssa.Global); global {
			return []ssa.Value{instr.Addr, instr.Val}
		}
	case *ssa.MapUpdate:
		// A field of an API type stands in too many objects to be one place.
		if load, ok := instr.Map.(*ssa.UnOp); ok && !isVariable(load) && !enclosing(load.X, isSerialised) {
			return []ssa.Value{instr.Map, instr.Key, instr.Value}
		}
	case *ssa.Call:
		if calledObject(&instr.Call) != nil && len(*instr.Referrers()) == 0 && p.behaviourAt(&instr.Call) != model.Logs {
			return arguments(&instr.Call)
		}
	}
	return nil
}

// doesWork reports whether a call is given an object or a context, and so does more than keep or assert an answer.
func (p *Package) doesWork(args []ssa.Value) bool {
	return contextAmong(args) != nil || slices.ContainsFunc(args, p.hasConditions)
}

// mayKeep reports whether the first of a call's arguments may be a flag or a tally.
func (p *Package) mayKeep(args []ssa.Value) bool {
	if len(args) == 0 || p.doesWork(args) {
		return false
	}
	_, basic := args[0].Type().Underlying().(*types.Basic)
	return !basic && variableOf(args[0]).Pos().IsValid()
}

func (p *Package) isKeeper(v ssa.Value) bool { return p.keepers[variableOf(v).Pos()] }

// mayEcho reports whether a call may repeat an answer if it is not followed: it is given one, or a variable that was told one.
func (p *Package) mayEcho(call *ssa.Call) bool {
	args := arguments(&call.Call)
	return slices.ContainsFunc(args, p.isAnswer) || len(args) > 0 && p.isKeeper(args[0])
}

// readsEcho reports whether a value is read from a variable that was told an answer, or compares two digests.
func (p *Package) readsEcho(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		_, global := v.X.(*ssa.Global)
		return (v.Op == token.ARROW && !carriesErrors(v.X) || global && model.IsBool(v.Type())) && p.isKeeper(v.X)
	case *ssa.Lookup:
		return p.isKeeper(v.X)
	case *ssa.BinOp:
		if model.IsBool(v.Type()) {
			digest := p.digestOf(v.X)
			return digest != nil && digest == p.digestOf(v.Y)
		}
	}
	return false
}

// digestOf returns the function by which a value is computed from a holder, such as a hash or a print, if it is not seen to read conditions.
func (p *Package) digestOf(v ssa.Value) *ssa.Function {
	switch v := unboxed(v).(type) {
	case *ssa.Convert:
		return p.digestOf(v.X)
	case *ssa.Extract:
		return p.digestOf(v.Tuple)
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		if f := p.Callee(&v.Call); callee == nil || len(v.Call.Args) == 0 || f != nil && f.Traits.Has(Reads) {
			return nil
		}
		if slices.ContainsFunc(slices.Concat(v.Call.Args, elements(v.Call.Args[len(v.Call.Args)-1])), p.hasConditions) {
			return callee
		}
		return p.digestOf(v.Call.Args[0])
	}
	return nil
}
