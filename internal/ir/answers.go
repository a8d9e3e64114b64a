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
// of a setter or a predicate, or a test of a look-up. On one path it is a constant, which shows no origin.
func (p *Package) isAnswer(v ssa.Value) bool {
	switch v := unboxed(v).(type) {
	case *ssa.UnOp:
		return v.Op == token.NOT && p.isAnswer(v.X)
	case *ssa.BinOp:
		return p.typer.Of(v.X.Type()).IsPointer(Condition)
	case *ssa.Phi:
		// The first operand of && and || shows only as the test that leads here.
		return model.IsBool(v.Type()) && slices.ContainsFunc(v.Block().Preds, p.endsInAnswer)
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		return model.IsBool(v.Type()) && callee != nil && slices.ContainsFunc(v.Call.Args, p.hasConditions) &&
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

// noteKeepers records the variables that a function tells an answer, such as a flag that it raises if a setter changed something.
func (p *Package) noteKeepers(fn *ssa.Function) {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			var told []ssa.Value
			switch instr := instr.(type) {
			case *ssa.Send:
				told = []ssa.Value{instr.Chan, instr.X}
			case *ssa.Call:
				if calledObject(&instr.Call) != nil && len(*instr.Referrers()) == 0 && p.behaviourAt(&instr.Call) != model.Logs {
					told = arguments(&instr.Call)
				}
			}
			if p.mayKeep(told) && (slices.ContainsFunc(told, p.isAnswer) || len(b.Preds) == 1 && p.endsInAnswer(b.Preds[0])) {
				p.keepers[variableOf(told[0]).Pos()] = true
			}
		}
	}
}

// mayKeep reports whether the first of a call's arguments may be a flag or a tally. A call that is given an object or a context does other work.
func (p *Package) mayKeep(args []ssa.Value) bool {
	if len(args) == 0 || contextAmong(args) != nil || slices.ContainsFunc(args, p.hasConditions) {
		return false
	}
	_, basic := args[0].Type().Underlying().(*types.Basic)
	return !basic && variableOf(args[0]).Pos().IsValid()
}

func (p *Package) isKeeper(v ssa.Value) bool { return p.keepers[variableOf(v).Pos()] }

// echoes reports whether code that is not followed may give an answer back: it is given one, or is a variable that was told one.
func (p *Package) echoes(v ssa.Value) bool {
	var given []ssa.Value
	switch v := v.(type) {
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			given = []ssa.Value{v.X}
		}
	case *ssa.Call:
		given = arguments(&v.Call)
	}
	return slices.ContainsFunc(given, p.isAnswer) || len(given) > 0 && p.isKeeper(given[0])
}

