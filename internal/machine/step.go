package machine

import (
	"slices"
	"strings"

	"example.com/condlint/internal/code"
)

func (x *operation) step(s *State) {
	switch in := x.Instr; in.Op {
	case code.OpUnknown:
		x.yield(s, x.unknown(x.args(s)))
	case code.OpMove:
		x.yield(s, x.arg(s, 0))
	case code.OpAlloc, code.OpMakeMap:
		x.yield(s, x.make(allocated, 0))
	case code.OpLoad:
		x.load(s)
	case code.OpStore:
		if addr := x.pointer(s); addr != nil {
			x.write(s, addr, x.arg(s, 1).mark(in.Type))
			x.yield(s, nil)
		}
	case code.OpFieldAddr:
		if base := x.pointer(s); base != nil {
			x.yield(s, x.once(base, nil, func() *Term { return base.at(in.Name) }))
		}
	case code.OpField:
		x.yield(s, x.field(s))
	case code.OpIndex:
		i, _ := x.arg(s, 1).integer()
		x.yield(s, x.arg(s, 0).get(indexName(i)))
	case code.OpExtract:
		x.yield(s, x.noteFind(s, x.extract(x.arg(s, 0)), true))
	case code.OpTuple:
		x.yield(s, compound(tuple, "", x.args(s)...))
	case code.OpBox:
		x.yield(s, x.box(x.arg(s, 0)))
	case code.OpClosure:
		t := compound(closure, in.Name, x.args(s)...)
		if in.Flags.Has(code.BoundFirst) {
			t.traits |= boundFirst
		}
		x.yield(s, t)
	case code.OpEqual:
		x.equal(s)
	case code.OpNot:
		x.yield(s, x.once(x.arg(s, 0), nil, func() *Term { return negation(x.arg(s, 0)) }))
	case code.OpAll:
		x.yield(s, conjunction(x.args(s)))
	case code.OpLess:
		x.yield(s, lessThan(x.arg(s, 0), x.arg(s, 1)))
	case code.OpAdd, code.OpSub:
		a, b := x.arg(s, 0), x.arg(s, 1)
		x.yield(s, x.once(a, b, func() *Term { return x.arithmetic(a, b) }))
	case code.OpText:
		x.yield(s, x.text(x.args(s)))
	case code.OpErrorText:
		x.yield(s, x.make(errorText, 0))
	case code.OpNow:
		x.yield(s, x.make(clock, 0))
	case code.OpEditMeta:
		s.marks |= EditedMeta
		x.yield(s, nil)
	case code.OpLeak:
		if x.arg(s, 0).Has(Listed) {
			s.marks |= Leaked
		}
		x.yield(s, nil)
	case code.OpPanic:
	default:
		if !x.sliceStep(s) && !x.mapStep(s) {
			x.objectStep(s)
		}
	}
}

// pointer returns the operand that an instruction goes through, or nil if that ends the path. The nil from a
// look-up is shown to the observers and then replaced: real lists are longer than ours, and may well hold the condition.
func (x *operation) pointer(s *State) *Term {
	switch p := x.arg(s, 0); {
	case p.IsZero() && p.place != nil:
		x.notify(s, &Event{Kind: NilUse, Place: x.Place, Value: p})
		s.marks |= Presumed
		if x.presumed[p.place] == nil {
			x.presumed[p.place] = x.fresh(symbol, Murky|nonZero)
		}
		return x.presumed[p.place]
	case p.IsZero() || p.IsSymbolic() && s.Matched(p) && s.Equal(p, Zero):
		return nil
	default:
		return p
	}
}

func (x *operation) load(s *State) {
	if x.Instr.Flags.Has(code.NilSafe) && s.Equal(x.arg(s, 0), Zero) {
		x.yield(s, Zero)
		return
	}
	addr := x.pointer(s)
	if addr == nil {
		return
	}
	value := s.memory.load(addr)
	if addr.LookUp() != nil {
		x.notify(s, &Event{Kind: Read, Place: x.Place, Addr: addr, Value: value})
	}
	if x.Instr.Flags.Has(code.Sibling) && value.IsSymbolic() {
		value.traits |= Proxy
	}
	if addr.typ != nil && addr.typ.Pointer {
		value.mark(addr.typ.Elem)
	}
	x.yield(s, value)
}

// write stores a value, and makes an event of it if it bears on conditions.
func (x *operation) write(s *State, addr, value *Term) {
	if addr.typ != nil && addr.typ.Pointer {
		value.mark(addr.typ.Elem)
	}
	old := s.memory.load(addr)
	if old.Has(Proxy) && s.Tested(func(t *Term) bool { return Same(t, old) }) {
		s.marks |= Advanced
	}
	if x.Instr.Flags.Has(code.Relevant) || value.typ != nil || addr.typ != nil {
		x.emit(s, &Event{Kind: Write, Place: x.Place, Addr: addr, Value: value, Other: old})
	}
	s.memory = s.memory.store(addr, value)
}

func (x *operation) field(s *State) *Term {
	base := x.arg(s, 0)
	if strings.HasPrefix(x.Instr.Name, "?") && !base.IsSymbolic() && !base.IsZero() {
		// Whether a type assertion holds is open, and must not be read as a field of the value.
		return &Term{kind: symbol, hash: mix(base.hash, hashText(x.Instr.Name))}
	}
	return base.get(x.Instr.Name)
}

func (x *operation) extract(from *Term) *Term {
	n := int(x.Instr.N)
	switch {
	case from.kind == tuple && n < len(from.parts):
		return from.parts[n]
	case x.Instr.Flags.Has(code.Innocent):
		return x.make(symbol, 0)
	}
	part := from.get(indexName(n) + "r")
	if x.Instr.Type != nil && part.Has(Doubtful) {
		part.traits = part.traits&^(Doubtful|Probing) | Murky
	}
	return part
}

// box attaches a method table to a value that goes into an interface.
func (x *operation) box(t *Term) *Term {
	methods := x.Instr.Methods
	if x.Instr.Flags.Has(code.OnTypeArg) {
		methods = x.Frame.typeArgs
	}
	if len(methods) == 0 || t.isValue() {
		return t
	}
	for _, m := range methods {
		if t.method(m.Name) == nil {
			t.methods = append(t.methods[:len(t.methods):len(t.methods)], m)
		}
	}
	return t
}

// noteFind ties a pointer to a condition to the place that chose it. A nil counts only as the result of a call.
func (x *operation) noteFind(s *State, result *Term, returned bool) *Term {
	if !x.Instr.Type.IsPointer(code.Condition) {
		return result
	}
	if result.IsZero() && returned && (x.Instr.Op != code.OpExtract || result.place != nil) {
		return result.foundAt(x.Place)
	}
	if element, _ := result.Element(); element != nil && result.kind == address && (returned || result.place == nil) {
		result = result.foundAt(x.Place)
		s.record(&Event{Kind: Find, Place: x.Place, Value: result})
	}
	return result
}

func (x *operation) equal(s *State) {
	a, b := x.arg(s, 0), x.arg(s, 1)
	switch {
	case x.Instr.Flags.Has(code.Boolean):
		s.decide(a, x.Place, func(s *State, first bool) {
			if first {
				x.yield(s, b)
			} else {
				x.yield(s, negation(b))
			}
		})
	case a.typ.IsValue(code.Condition) && b.typ.IsValue(code.Condition):
		x.yield(s, x.conditionsEqual(s, a, b, a.typ.Shape))
	default:
		x.noteOpaqueType(a, b)
		x.noteOpaqueType(b, a)
		x.yield(s, x.once(a, b, func() *Term { return equality(a, b, x.Instr.Flags.Has(code.Decisive)) }))
	}
}

func (x *operation) noteOpaqueType(stored, wanted *Term) {
	if stored.name != code.TypeField || wanted.isValue() || x.OpaqueTypes {
		return
	}
	if _, steps, given := wanted.Param(); !given || slices.Contains(steps, code.FirstStep) {
		x.OpaqueTypes = true
	}
}

func (x *operation) arithmetic(a, b *Term) *Term {
	i, iKnown := a.integer()
	j, jKnown := b.integer()
	switch {
	case !iKnown || !jKnown:
		return x.opaque(a, b)
	case x.Instr.Op == code.OpAdd:
		return integer(i + j)
	}
	return integer(i - j)
}

// text fills the holes of a template with the operands that are known.
func (x *operation) text(operands []*Term) *Term {
	var filled strings.Builder
	var open []*Term
	for i, piece := range strings.Split(x.Instr.Name, code.Hole) {
		filled.WriteString(piece)
		if i >= len(operands) {
			break
		}
		operand := operands[i]
		if known, ok := operand.Literal(); ok {
			filled.WriteString(known)
		} else if operand.kind == text {
			filled.WriteString(operand.name)
			open = append(open, operand.parts...)
		} else {
			filled.WriteString(code.Hole)
			open = append(open, operand)
		}
	}
	switch {
	case len(open) == 0:
		return literal(filled.String(), x.Place)
	case filled.String() == code.Hole:
		return open[0]
	}
	t := compound(text, filled.String(), open...)
	t.place = x.Place
	if t.Has(Listed) {
		// Text made from a condition may equal one of its fields or not.
		t.traits |= Doubtful
	}
	return t
}
