package textflow

import (
	"cmp"
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
)

// A Message that is set only on a transition is stored once, whatever it holds. This file tells such code
// from what a steady pass runs: one that finds the stored condition equal to the new one but for its Message.

// An outcome is what a test gives on a steady pass. Its negation is that of the opposite test.
type outcome int8

const (
	fails outcome = iota - 1
	either
	passes
)

// steady reports whether a steady pass may reach a block.
func (b *body) steady(block *ssa.BasicBlock) bool {
	reached, ok := b.steadies[block]
	if !ok {
		b.steadies[block] = true
		reached = block.Index == 0 || slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool { return !block.Dominates(pred) && b.taken(pred, block) })
		b.steadies[block] = reached
	}
	return reached
}

// taken reports whether a steady pass may go from one block to the next.
func (b *body) taken(from, to *ssa.BasicBlock) bool {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || !b.steady(from) {
		return b.steady(from)
	}
	if to == from.Succs[0] {
		return b.outcomeOf(branch.Cond) != fails
	}
	// The list has the condition, so a loop that stops at it does not run out.
	if length := walked(from); length != nil && isHeader(from) {
		if shape, _ := b.messages(length.Call.Args[0].Type()); shape != nil {
			return slices.ContainsFunc(latches(from), func(latch *ssa.BasicBlock) bool { return b.taken(latch, from) })
		}
	}
	return b.outcomeOf(branch.Cond) != passes
}

func (b *body) outcomeOf(test ssa.Value) outcome {
	var ways []outcome
	switch test := test.(type) {
	case *ssa.Const:
		if constant.BoolVal(test.Value) {
			return passes
		}
		return fails
	case *ssa.UnOp:
		if test.Op == token.NOT {
			return -b.outcomeOf(test.X)
		}
	case *ssa.BinOp:
		switch test.Op {
		case token.EQL:
			return b.equal(test.X, test.Y)
		case token.NEQ:
			return -b.equal(test.X, test.Y)
		}
	case *ssa.Phi:
		for i, edge := range test.Edges {
			if !isHeader(test.Block()) && b.taken(test.Block().Preds[i], test.Block()) {
				ways = append(ways, b.outcomeOf(edge))
			}
		}
	case *ssa.Call:
		comparesConditions := slices.ContainsFunc(test.Call.Args, func(arg ssa.Value) bool { return b.shape(arg.Type()) != nil })
		if comparesConditions && len(b.callees(test)) == 1 && b.callees(test)[0].syntax != nil {
			predicate := b.bodyOf(b.callees(test)[0])
			for _, exit := range predicate.exits() {
				ways = append(ways, predicate.outcomeOf(exit.Results[0]))
			}
		}
	}
	if ways = slices.Compact(ways); len(ways) == 1 {
		return ways[0]
	}
	return either
}

func (b *body) equal(x, y ssa.Value) outcome {
	plays := func(role model.Role) bool { return b.plays(x, role) != nil || b.plays(y, role) != nil }
	switch {
	case is[*ssa.Const](y) && b.shape(x.Type()) != nil:
		// The stored condition is not nil.
		return fails
	case is[*ssa.Const](x) || is[*ssa.Const](y):
		return either
	case plays(model.Message):
		return fails
	case plays(model.Type), plays(model.Status), plays(model.Reason), plays(model.Generation):
		return passes
	}
	return either
}

// A guard is a test that decides whether a block runs.
type guard struct {
	branch *ssa.If
	holds  bool
	// sole is set unless it is one of several, any of which lets the block run.
	sole bool
	// encloses is set if the block lies in the test's statement, and not after it.
	encloses bool
}

func guardsOf(block *ssa.BasicBlock) (guards []guard) {
	encloses := false
	for ; block != nil; block = block.Idom() {
		// The blocks between the parts of one test belong to the branch that they lead to.
		if block.Comment != "cond.true" && block.Comment != "cond.false" {
			encloses = slices.Contains([]string{"if.then", "if.else", "switch.body", "switch.next", "typeswitch.body"}, block.Comment)
		}
		var found []guard
		for _, pred := range block.Preds {
			if branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If); ok && walked(pred) == nil {
				found = append(found, guard{branch, pred.Succs[0] == block, len(block.Preds) == 1, encloses})
			}
		}
		if len(found) == len(block.Preds) {
			guards = append(guards, found...)
		}
	}
	return guards
}

// guarded qualifies a volatile origin if the way to an instruction rests on a test that one pass may turn for the next.
// An order is seldom reported once, so for it the test must be of the condition itself. A time or a random value mostly
// records an event, for which any test of a status may stand, and so may any branch that is not one of failure or of the spec.
func (b *body) guarded(o *origin, instr, set ssa.Instruction) {
	for _, g := range guardsOf(instr.Block()) {
		if compared, ok := g.branch.Cond.(*ssa.BinOp); ok && isError(compared.X.Type()) || o.Excuse != "" {
			continue
		}
		test := b.read(g)
		marksEvent := g.encloses && o.Cause != Elapsed && (!test.ofSpec || test.ofOther)
		switch {
		case set != nil && slices.ContainsFunc(test.types, func(name string) bool { return b.setsType(set, name) }):
			o.Excuse = "it is set only after the test of the same condition at " + brief(test.at)
		case !o.momentary():
		case test.turned:
			o.Excuse = "the pass changes what it has tested at " + brief(test.at) + ", so the Message is set once"
		case test.ofStatus || marksEvent:
			o.Doubt = cmp.Or(o.Doubt, "the test at "+brief(test.at)+" may let the value drawn at "+brief(o.Source)+" into a Message only once")
		}
	}
}

// A reading says what a test looks at.
type reading struct {
	at token.Position
	// types holds the constants that it looks conditions up by.
	types []string
	// A test is turned if its branch assigns what it reads.
	ofSpec, ofStatus, ofOther, turned bool
}

func (b *body) read(g guard) (test reading) {
	// An error tells nothing of what its maker was given, and a field of the spec nothing of the object's source.
	enter := func(instr ssa.Instruction) bool {
		v, ok := instr.(ssa.Value)
		return !ok || !isError(v.Type()) && (!is[*ssa.UnOp](v) || !b.cellOf(v.(*ssa.UnOp).X, "").path.has(":spec/"))
	}
	same := func(other guard) bool { return g.branch == other.branch && g.holds == other.holds }
	for _, v := range b.inputs(enter, g.branch.Cond) {
		test.at = cmp.Or(test.at, b.site(v.Pos()))
		switch v := v.(type) {
		case *ssa.UnOp:
			c := b.cellOf(v.X, "")
			test.ofSpec, test.ofStatus = test.ofSpec || c.path.has(":spec/"), test.ofStatus || c.path.has(":status/")
			test.turned = test.turned || c.path.stored() && slices.ContainsFunc(b.events[c.root], func(e event) bool {
				return e.path == c.path && is[*ssa.Store](e.instr) && slices.ContainsFunc(guardsOf(e.block), same)
			})
		case *ssa.Call:
			if test.ofOther = test.ofOther || !is[*ssa.Builtin](v.Call.Value); b.readsConditions(v) {
				test.ofStatus, test.types = true, append(test.types, typeNames(v.Call.Args)...)
			}
		case *ssa.Parameter, *ssa.FreeVar, *ssa.Global, *ssa.Phi:
			test.ofOther = true
		}
	}
	return test
}

// readsConditions reports whether a call looks a condition up or tests one.
func (b *body) readsConditions(call *ssa.Call) bool {
	if !model.IsBool(call.Type()) {
		return b.shape(call.Type()) != nil
	}
	lowered := b.lowered.Callee(&call.Call)
	return lowered != nil && lowered.Traits.Has(ir.Reads)
}

// setsType reports whether a name is one of the constants among which is the type of the condition that an instruction stores.
func (t *tracer) setsType(set ssa.Instruction, name string) bool {
	var given []ssa.Value
	for _, operand := range set.Operands(nil) {
		given = append(given, *operand)
		if field, ok := (*operand).(*ssa.FieldAddr); ok && t.shape(field.X.Type()) != nil {
			given = append(given, field.X)
		}
	}
	holdsCondition := func(instr ssa.Instruction) bool {
		if store, ok := instr.(*ssa.Store); ok {
			return t.plays(store.Addr, model.Type) != nil || t.shape(store.Val.Type()) != nil
		}
		value, ok := instr.(ssa.Value)
		return ok && t.known.Holds(value.Type())
	}
	return slices.Contains(typeNames(t.body(set.Parent()).inputs(holdsCondition, given...)), name)
}

func typeNames(values []ssa.Value) (names []string) {
	for _, v := range values {
		if name := constantText(v); !slices.Contains([]string{"", "True", "False", "Unknown"}, name) {
			names = append(names, name)
		}
	}
	return names
}
