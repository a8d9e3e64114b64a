package textflow

import (
	"go/token"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// A limit is what a test says of a length: on the branches that are short, it is at most so much.
type limit struct {
	short [2]bool
	most  int64
}

// comparison returns the branch's test if it compares integers.
func comparison(branch *ssa.If) *ssa.BinOp {
	if test, ok := branch.Cond.(*ssa.BinOp); ok && model.IsInteger(test.X.Type()) {
		return test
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

var mirrored = map[token.Token]token.Token{
	token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ, token.EQL: token.EQL, token.NEQ: token.NEQ,
}

// limitOf returns the values whose length a branch tests.
func limitOf(branch *ssa.If) ([]ssa.Value, limit) {
	test := comparison(branch)
	if test == nil || isCounter(test.X) || isCounter(test.Y) {
		return nil, limit{}
	}
	length, op, other := test.X, test.Op, test.Y
	if is[*ssa.Const](length) {
		length, op, other = other, mirrored[op], length
	}
	most, constant := integer(other)
	switch {
	case constant && is[*ssa.Call](length):
		if op == token.LSS || op == token.GEQ {
			most--
		}
		short := op == token.EQL || op == token.LSS || op == token.LEQ
		return measured(length), limit{[2]bool{short, !short}, most}
	case op == token.EQL || op == token.NEQ || constant && most == 0, is[*ssa.Call](other) && len(measured(length)) > 0 && len(measured(other)) > 0:
		return nil, limit{}
	}
	// Code that weighs a length against something else is taken to keep it within bounds.
	return measured(test), limit{[2]bool{true, true}, math.MaxInt64}
}

// bound reports whether a test on the way from one block to the next leaves a cell without its facet.
func (b *body) bound(c cell, from, to *ssa.BasicBlock) (origins, bool) {
	for _, e := range b.eventsOf(c) {
		switch {
		case e.point != endOf(from) || !e.limit.short[slices.Index(from.Succs, to)]:
		case e.limit.most <= 1:
			return nil, true
		case c.facet != order:
			return origins{{Kind: undone}}, true
		}
	}
	return nil, false
}

// cuts reports whether a slice expression limits the length. One that only trims an end does not.
func cuts(slice *ssa.Slice) bool {
	if slice.High == nil {
		return slice.Low != nil && !is[*ssa.Const](slice.Low)
	}
	trim, ok := slice.High.(*ssa.BinOp)
	return !ok || trim.Op != token.SUB || len(measured(trim.X)) == 0
}

// limitsRounds reports whether a branch compares a count or a length with a limit, as a loop does that stops in time.
func limitsRounds(branch *ssa.If) bool {
	test := comparison(branch)
	if test == nil || walked(test) != nil {
		return false
	}
	if most, constant := integer(test.Y); constant && most <= 0 {
		return false
	}
	return slices.ContainsFunc([]ssa.Value{test.X, test.Y}, func(v ssa.Value) bool {
		return isCounter(v) || is[*ssa.BinOp](v) || len(measured(v)) > 0
	})
}
