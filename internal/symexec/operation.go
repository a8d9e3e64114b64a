package symexec

import (
	"slices"
	"strconv"

	"example.com/condlint/internal/ir"
)

// An operation is one instruction as all the waiting paths take it. They share
// the literals and the new terms that it makes, so that they can merge later.
type operation struct {
	*Executor
	*Place
	literals []*Term
	// shared holds the terms made so far; made counts those that the current path has asked for.
	shared []sharedTerm
	made   int
	// last holds the operands and the result on the previous path, which most paths repeat.
	last [3]*Term
	out  []*State
}

type sharedTerm struct {
	order  int
	traits Traits
	term   *Term
}

// placesPerBatch are allocated at once, since each instruction that runs needs one.
const placesPerBatch = 64

// begin turns to an instruction. Only its Place outlives the operation, so a call needs just one at a time.
func (x *operation) begin(a *activation, in *ir.Instr, index int) *operation {
	if len(a.places) == 0 {
		a.places = make([]Place, placesPerBatch)
	}
	x.Executor, x.Place, a.places = a.Executor, &a.places[0], a.places[1:]
	x.Instr, x.Frame, x.id = in, a.frame, a.here+uint64(index)
	x.literals, x.shared, x.made, x.last[0], x.out = x.literals[:0], x.shared[:0], 0, nil, nil
	if a.pass.at = x.Place; a.frame.Call == nil {
		a.pass.top = in
	}
	return x
}

// make returns a new symbol, cell or clock reading.
func (x *operation) make(k kind, traits Traits) *Term {
	x.made++
	for _, s := range x.shared {
		if s.order == x.made && s.traits == traits && s.term.kind == k {
			return s.term
		}
	}
	t := newTerm(k, traits, mix(x.id, uint64(x.made)<<16|uint64(traits)))
	if k != symbol || traits&(Cached|unknownTraits) != 0 {
		t.place = x.Place
	}
	x.shared = append(x.shared, sharedTerm{x.made, traits, t})
	return t
}

// once computes what depends on the operands alone.
func (x *operation) once(a, b *Term, compute func() *Term) *Term {
	if x.last[0] != a || x.last[1] != b {
		x.last = [3]*Term{a, b, compute()}
	}
	return x.last[2]
}

func (x *operation) arg(s *State, i int) *Term {
	operand := &x.Instr.Args[i]
	switch operand.Kind {
	case ir.Register:
		return s.reg(ir.Reg(operand.N))
	case ir.ZeroValue:
		return Zero
	case ir.TrueValue:
		return trueTerm
	}
	if len(x.literals) == 0 {
		x.literals = append(x.literals, make([]*Term, len(x.Instr.Args))...)
	}
	if x.literals[i] == nil {
		x.literals[i] = x.literal(operand, i)
	}
	return x.literals[i]
}

func (x *operation) literal(operand *ir.Operand, i int) *Term {
	switch operand.Kind {
	case ir.IntValue:
		if operand.Text == "" {
			return integer(int(operand.N))
		}
		// Sums of what is larger could overflow.
		if n, err := strconv.ParseInt(operand.Text, 10, strconv.IntSize-8); err == nil {
			return integer(int(n))
		}
	case ir.StringValue:
		return literal(operand.Text, x.Place)
	case ir.FuncValue:
		return compound(closure, operand.Text)
	case ir.GlobalValue:
		return x.global(operand.Text)
	}
	return newTerm(symbol, 0, mix(x.id, ^uint64(i)))
}

func (m *Executor) global(name string) *Term {
	if m.globals[name] == nil {
		m.globals[name] = newTerm(symbol, nonZero|global, hashText(name))
		m.globals[name].name = name
	}
	return m.globals[name]
}

func (x *operation) args(s *State) []*Term {
	return x.appendArgs(make([]*Term, 0, len(x.Instr.Args)), s)
}

func (x *operation) appendArgs(args []*Term, s *State) []*Term {
	for i := range x.Instr.Args {
		args = append(args, x.arg(s, i))
	}
	return args
}

// yield lets a path go on with the instruction's result.
func (x *operation) yield(s *State, result *Term) {
	if x.Instr.Dst != ir.NoReg {
		s.regs[x.Instr.Dst] = result.mark(x.Instr.Type)
		if x.Instr.Flags.Has(ir.Retained) && !result.IsZero() {
			s.record(&Event{Kind: Snapshot, Place: x.Place, Value: result})
		}
	}
	x.out = append(x.out, s)
}

// opaque returns an unknown result, which is an OpaqueResult if it may tell something of the conditions in from.
func (x *operation) opaque(from ...*Term) *Term {
	traits := x.echo()
	var sources []*Term
	for _, t := range from {
		if told := t.tells(); told != 0 && (!x.Instr.Flags.Has(ir.PlainError) || t.notFound()) {
			traits, sources = traits|told, append(sources, t)
		}
	}
	if x.Instr.Type != nil && traits&OpaqueResult != 0 {
		// A list or an object is no verdict, but what it holds is not known either.
		traits = traits&^(OpaqueResult|OpaqueTypeTest) | Havocked
	}
	if x.Instr.Flags.Has(ir.NonZero) {
		traits |= nonZero
	}
	if x.Instr.Flags.Has(ir.Sibling) {
		traits |= Proxy
	}
	return x.make(symbol, traits).computedFrom(sources...)
}

// echo returns the traits of an unknown value that may repeat what a setter or a look-up answered.
func (x *operation) echo() Traits {
	if x.Instr.Flags.Has(ir.Echoes) && !x.Instr.Flags.Has(ir.PlainError) {
		return OpaqueResult | OpaqueTypeTest
	}
	return 0
}

// tells returns the traits of what unknown code computes from a value.
func (t *Term) tells() Traits {
	holdsTypes := t.typ.Is(ir.Holder) || t.typ.Is(ir.List) || t.Has(Listed) && (t.name == ir.TypeField || t.kind == text)
	captures := t.kind == closure && slices.ContainsFunc(t.parts, func(part *Term) bool { return part.typ != nil })
	switch {
	case t.Has(Rest | inexact):
		return t.traits & (OpaqueResult | inexact)
	case holdsTypes || captures || t.notFound() || t.Has(OpaqueTypeTest):
		return OpaqueResult | OpaqueTypeTest
	case t.Has(Listed | OpaqueResult):
		return OpaqueResult
	}
	return 0
}

// obscure marks a symbol as an answer about the conditions of another value, which is not understood.
func (x *operation) obscure(answer, from *Term) {
	answer.traits, answer.place = answer.traits|OpaqueResult|OpaqueTypeTest, x.Place
	answer.computedFrom(from)
}

func (x *operation) unknown(args []*Term) *Term {
	if x.Instr.Name == "" {
		return x.opaque(args...)
	}
	answer := x.opaque(args[:x.Instr.N]...).twin()
	answer.hash = compound(symbol, x.Instr.Name, slices.Clone(args[x.Instr.N:])...).hash
	return answer
}
