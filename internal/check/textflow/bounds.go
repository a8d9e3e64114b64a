package textflow

import (
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// A lengthTest is what a branch says of the length of a text or a collection.
type lengthTest struct {
	// single is the successor in which it is at most one, if there is such.
	single *ssa.BasicBlock
	// limits is set if it is weighed against more than that. Such code is taken to keep it within bounds.
	limits bool
}

// comparison returns the test that ends a block, if that compares integers.
func comparison(block *ssa.BasicBlock) *ssa.BinOp {
	if branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If); ok {
		if test, ok := branch.Cond.(*ssa.BinOp); ok && model.IsInteger(test.X.Type()) {
			return test
		}
	}
	return nil
}

// measured returns the values whose lengths a sum is made of.
func measured(v ssa.Value) []ssa.Value {
	switch v := v.(type) {
	case *ssa.BinOp:
		return append(measured(v.X), measured(v.Y)...)
	case *ssa.Convert:
		return measured(v.X)
	case *ssa.Call:
		// One operand and an integer result: len, Len, RuneCountInString and the like.
		if len(v.Call.Args) == 1 && !v.Call.IsInvoke() {
			return v.Call.Args[:1:1]
		}
	}
	return nil
}

// lengthTestOf returns the values whose length a branch tests.
func lengthTestOf(branch *ssa.If) ([]ssa.Value, *lengthTest) {
	test := comparison(branch.Block())
	if test == nil || isCounter(test.X) || isCounter(test.Y) {
		return nil, nil
	}
	limit, fixed := integer(test.Y)
	length := test.X
	if !fixed {
		if limit, fixed = integer(test.X); fixed {
			length = test.Y
		}
	}
	if !fixed || !is[*ssa.Call](length) {
		twoLengths := len(measured(test.X)) > 0 && len(measured(test.Y)) > 0
		return measured(test), &lengthTest{limits: test.Op != token.EQL && test.Op != token.NEQ && !twoLengths && (!fixed || limit > 0)}
	}
	// The length is at most one where the test does not go with a length of two, or of three.
	holds := func(n int64) bool {
		operands := map[ssa.Value]constant.Value{test.X: constant.MakeInt64(limit), test.Y: constant.MakeInt64(limit)}
		operands[length] = constant.MakeInt64(n)
		return constant.Compare(operands[test.X], test.Op, operands[test.Y])
	}
	switch {
	case limit > 2 || holds(2) != holds(3):
		return measured(length), &lengthTest{limits: true}
	case holds(2):
		return measured(length), &lengthTest{single: branch.Block().Succs[1]}
	}
	return measured(length), &lengthTest{single: branch.Block().Succs[0]}
}

// isSingle reports whether a test on every way to an instruction has found at most one entry in a map, and none is added after that.
func (b *body) isSingle(v ssa.Value, instr ssa.Instruction) bool {
	events := b.eventsOf(b.cellOf(v, spine))
	return slices.ContainsFunc(events, func(e event) bool {
		passed := e.test != nil && e.test.single != nil && len(e.test.single.Preds) == 1 && e.test.single.Dominates(instr.Block())
		return passed && !slices.ContainsFunc(events, func(change event) bool { return change.test == nil && e.test.single.Dominates(change.block) })
	})
}

// cuts reports whether a slice expression limits the length. One that only trims an end does not.
func cuts(slice *ssa.Slice) bool {
	if slice.High == nil {
		return slice.Low != nil && !is[*ssa.Const](slice.Low)
	}
	trim, ok := slice.High.(*ssa.BinOp)
	return !ok || trim.Op != token.SUB || len(measured(trim.X)) == 0
}

// limitsRounds reports whether a block compares a count or a length with a limit, as a loop does that stops in time.
func limitsRounds(block *ssa.BasicBlock) bool {
	test := comparison(block)
	if test == nil || walked(block) != nil {
		return false
	}
	counts := func(v ssa.Value) bool { return isCounter(v) || is[*ssa.BinOp](v) || len(measured(v)) > 0 }
	most, fixed := integer(test.Y)
	return (!fixed || most > 0) && (counts(test.X) || counts(test.Y))
}
