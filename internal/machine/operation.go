package machine

import (
	"example.com/condlint/internal/code"
)

// An operation is one instruction as all the waiting paths take it. They share
// the literals and the new terms that it makes, so that they can merge later.
type operation struct {
	*Machine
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

// begin turns to an instruction. Only its Place outlives the operation, so a call needs just one at a time.
func (x *operation) begin(a *activation, in *code.Instr) *operation {
	*x = operation{Machine: a.Machine, Place: &Place{Instr: in, Frame: a.frame}, literals: x.literals[:0], shared: x.shared[:0]}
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
	t := x.fresh(k, traits)
	if k != symbol || traits&Cached != 0 {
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
	case code.Register:
		return s.reg(code.Reg(operand.N))
	case code.ZeroValue:
		return Zero
	case code.TrueValue:
		return trueTerm
	}
	if len(x.literals) == 0 {
		x.literals = append(x.literals, make([]*Term, len(x.Instr.Args))...)
	}
	if x.literals[i] == nil {
		x.literals[i] = x.literal(operand)
	}
	return x.literals[i]
}

func (x *operation) literal(operand *code.Operand) *Term {
	switch operand.Kind {
	case code.IntValue:
		return integer(int(operand.N))
	case code.StringValue:
		return literal(operand.Text, x.Place)
	case code.FuncValue:
		return compound(closure, operand.Text)
	case code.GlobalValue:
		if x.globals[operand.Text] == nil {
			x.globals[operand.Text] = x.fresh(symbol, nonZero)
		}
		return x.globals[operand.Text]
	}
	return x.fresh(symbol, 0)
}

func (x *operation) args(s *State) []*Term {
	args := make([]*Term, len(x.Instr.Args))
	for i := range args {
		args[i] = x.arg(s, i)
	}
	return args
}

// yield lets a path go on with the instruction's result.
func (x *operation) yield(s *State, result *Term) {
	if x.Instr.Dst != code.NoReg {
		s.regs[x.Instr.Dst] = result.mark(x.Instr.Type)
		if x.Instr.Flags.Has(code.Retained) && !result.IsZero() {
			s.record(&Event{Kind: Snapshot, Place: x.Place, Value: result})
		}
	}
	x.out = append(x.out, s)
}

// opaque returns an unknown result, which is doubtful if it may tell something of the conditions in from.
func (x *operation) opaque(from ...*Term) *Term {
	var traits Traits
	if x.Instr.Flags.Has(code.NonZero) {
		traits = nonZero
	}
	for _, t := range from {
		switch {
		case x.Instr.Flags.Has(code.Innocent):
		case t.typ.Is(code.Holder) || t.typ.Is(code.List) || t.Has(Probing) || t.Has(Listed) && (t.name == code.TypeField || t.kind == text):
			traits |= Doubtful | Probing
		case t.Has(Listed | Doubtful):
			traits |= Doubtful
		}
	}
	if x.Instr.Type != nil {
		// A list or an object is no verdict, but what it holds is not known either.
		if traits&Doubtful != 0 {
			traits = traits&^(Doubtful|Probing) | Murky
		}
	}
	return x.make(symbol, traits)
}

func (x *operation) unknown(args []*Term) *Term {
	if x.Instr.Name == "" {
		return x.opaque(args...)
	}
	answer := *x.opaque(args[:x.Instr.N]...)
	answer.hash = compound(symbol, x.Instr.Name, args[x.Instr.N:]...).hash
	return &answer
}
