package symexec

import (
	"slices"
	"strings"

	"example.com/condlint/internal/ir"
)

func (x *operation) step(s *State) {
	switch in := x.Instr; in.Op {
	case ir.OpUnknown:
		x.yield(s, x.unknown(x.appendArgs(make([]*Term, 0, 4), s)))
	case ir.OpMove:
		x.yield(s, x.arg(s, 0))
	case ir.OpAlloc, ir.OpMakeMap:
		x.yield(s, x.make(allocated, 0))
	case ir.OpLoad:
		x.load(s)
	case ir.OpStore:
		if addr := x.pointer(s); addr != nil {
			x.store(s, addr, x.arg(s, 1).mark(in.Type))
		}
	case ir.OpFieldAddr:
		if base := x.pointer(s); base != nil {
			x.yield(s, x.once(base, nil, func() *Term { return base.at(in.Name) }))
		}
	case ir.OpField:
		x.yield(s, x.field(s))
	case ir.OpIndex:
		array := x.arg(s, 0)
		x.pick(s, x.arg(s, 1), array.elements(), func(s *State, i int) { x.yield(s, array.get(indexName(i))) })
	case ir.OpExtract:
		x.yield(s, x.noteFind(s, x.extract(x.arg(s, 0)), true))
	case ir.OpTuple:
		x.yield(s, compound(tuple, "", x.args(s)...))
	case ir.OpBox:
		x.yield(s, x.box(x.arg(s, 0)))
	case ir.OpCandidates:
		x.offer(s)
	case ir.OpClosure:
		t := compound(closure, in.Name, x.args(s)...)
		if in.Flags.Has(ir.BoundFirst) {
			t.traits |= boundFirst
		}
		x.yield(s, t)
	case ir.OpEqual:
		x.equal(s)
	case ir.OpNot:
		x.yield(s, x.once(x.arg(s, 0), nil, func() *Term { return negation(x.arg(s, 0)) }))
	case ir.OpAll:
		x.yield(s, conjunction(x.args(s)))
	case ir.OpLess:
		x.yield(s, lessThan(x.arg(s, 0), x.arg(s, 1)))
	case ir.OpArithmetic:
		a, b := x.arg(s, 0), x.arg(s, 1)
		x.yield(s, x.once(a, b, func() *Term { return x.arithmetic(a, b) }))
	case ir.OpText:
		x.yield(s, fill(in.Name, x.args(s), x.Place))
	case ir.OpTrim:
		x.yield(s, x.trim(x.arg(s, 0)))
	case ir.OpErrorText:
		x.yield(s, x.make(errorText, 0))
	case ir.OpNow:
		x.yield(s, x.make(clock, 0))
	case ir.OpEditMeta:
		if s.marks |= EditedMeta; in.Flags.Has(ir.Finalizes) {
			s.marks |= Finalized
		}
		if s.Tested((*Term).isLabel) {
			s.doubt(PhaseTest, x.Place)
		}
		x.yield(s, nil)
	case ir.OpLeak:
		if in.Flags.Has(ir.Echoes) {
			s.doubt(MayAssert, x.Place)
		} else if len(in.Args) == 0 {
			s.doubt(ComputedType, x.Place)
		} else if x.arg(s, 0).Has(Listed) {
			s.doubt(Collected, x.Place)
		}
		x.yield(s, nil)
	case ir.OpLeave:
		if x.Frame.Call == nil {
			s.returned = x.Place
		}
		x.yield(s, nil)
	case ir.OpPanic:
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
	case p.IsZero() && p.Has(Rest):
		return newTerm(symbol, Rest|nonZero, p.place.id)
	case p.notFound():
		x.notify(s, &Event{Kind: NilUse, Place: x.Place, Value: p})
		s.doubt(Presumed, x.Place)
		presumed := newTerm(symbol, Havocked|nonZero, p.place.id)
		presumed.place = p.place
		return presumed
	case p.IsZero() || p.IsSymbolic() && s.Matched(p) && s.Equal(p, Zero):
		return nil
	default:
		return p
	}
}

func (x *operation) load(s *State) {
	if x.Instr.Flags.Has(ir.NilSafe) && s.Equal(x.arg(s, 0), Zero) {
		x.yield(s, Zero)
		return
	}
	addr := x.pointer(s)
	if addr == nil {
		return
	}
	value := s.memory.load(addr)
	if value.IsZero() && x.Instr.Flags.Has(ir.NonZero) {
		value = x.make(symbol, 0)
	} else if x.Instr.Flags.Has(ir.NonZero) && value.Global() != "" {
		value.traits |= nonZero
	}
	if addr.LookUp() != nil {
		x.notify(s, &Event{Kind: Read, Place: x.Place, Addr: addr, Value: value})
	}
	if x.Instr.Flags.Has(ir.Sibling) && value.IsSymbolic() {
		value.traits |= Proxy
	}
	if addr.typ != nil && addr.typ.Pointer {
		value.mark(addr.typ.Elem)
	}
	x.yield(s, value)
}

// store ends the path on which a tracked condition would overwrite the rest, which has no place for it.
func (x *operation) store(s *State, addr, value *Term) {
	if !addr.Has(Rest) || !value.typ.IsValue(ir.Condition) || !s.tracks(value.get(ir.TypeField), value.typ.Shape.Name) {
		x.write(s, addr, value)
		x.yield(s, nil)
	}
}

// write stores a value, and makes an event of it if it bears on conditions.
func (x *operation) write(s *State, addr, value *Term) {
	if addr.Has(Rest) {
		return
	}
	if addr.typ != nil && addr.typ.Pointer {
		value.mark(addr.typ.Elem)
	}
	old := s.memory.load(addr)
	// Whoever made a collection may have picked its objects by the phase.
	mayBePicked := x.Instr.Flags.Has(ir.Sibling) && value.isName() && addr.Root().OneOfMany()
	if mayBePicked || old.Has(Proxy) && s.Tested(func(t *Term) bool { return Same(t, old) }) {
		s.doubt(PhaseTest, x.Place)
	}
	if x.Instr.Flags.Has(ir.Relevant) || value.typ != nil || addr.typ != nil {
		x.emit(s, &Event{Kind: Write, Place: x.Place, Addr: addr, Value: value, Other: old})
	}
	if !x.Instr.Flags.Has(ir.Relevant) && addr.typ == nil && value.typ == nil || value.typ.IsPointer(ir.Holder) && value.typ.Object {
		x.noteStore(addr)
	}
	s.memory = s.memory.store(addr, value)
	if addr.kind == allocated && addr.typ.IsPointer(ir.Holder) && value.typ.IsValue(ir.Holder) && value.typ.Object && value.IsSymbolic() && value.Has(Stored) {
		// An object that is copied by value, as out of a list of items, brings its past along.
		s.saved = s.saved.store(addr, value)
	}
}

func (x *operation) field(s *State) *Term {
	base := x.arg(s, 0)
	if strings.HasPrefix(x.Instr.Name, "?") && (base.kind == allocated || base.kind == record) && base.name != "" && !x.Instr.Flags.Has(ir.ToInterface) {
		return boolean(base.name == x.Instr.Name)
	}
	if x.Instr.Flags.Has(ir.ToObject) && base.typ.IsPointer(ir.Holder) && base.typ.Object {
		return trueTerm
	}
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
	case x.Instr.Flags.Has(ir.PlainError):
		return x.make(symbol, 0)
	}
	part := from.get(indexName(n) + "r")
	if x.Instr.Type != nil && part.Has(OpaqueResult) {
		part.traits = part.traits&^(OpaqueResult|OpaqueTypeTest) | Havocked
	}
	return part
}

// box attaches a method table to a value that goes into an interface.
func (x *operation) box(t *Term) *Term {
	if x.Instr.Name != "" && (t.kind == allocated || t.kind == record) {
		t.name = x.Instr.Name
	}
	methods := x.Instr.Methods
	if x.Instr.Flags.Has(ir.OnTypeArg) {
		methods = x.Frame.typeArgs
	}
	if len(methods) > 0 && t.IsZero() && x.Instr.Flags.Has(ir.NonZero) {
		// An empty struct in an interface is not nil, and is told from others by its methods.
		t = Zero.with("?methods", literal(methods[0].Func, nil))
	}
	if len(methods) == 0 || t.isValue() {
		return t
	}
	for _, m := range methods {
		if t.method(m.Name) == nil {
			t.ownExtra().methods = append(slices.Clip(t.extra().methods), m)
		}
	}
	return t
}

// noteFind ties a pointer to a condition to the place that chose it. A nil counts only as the result of a call.
func (x *operation) noteFind(s *State, result *Term, returned bool) *Term {
	if !x.Instr.Type.IsPointer(ir.Condition) {
		return result
	}
	if result.IsZero() && returned && !result.Has(Rest) && (x.Instr.Op != ir.OpExtract || result.place != nil) {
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
	case x.Instr.Flags.Has(ir.Boolean):
		s.decide(a, x.Place, func(s *State, first bool) {
			if first {
				x.yield(s, b)
			} else {
				x.yield(s, negation(b))
			}
		})
	case a.typ.IsValue(ir.Condition) && b.typ.IsValue(ir.Condition):
		x.yield(s, x.conditionsEqual(s, a, b, a.typ.Shape))
	case a.kind == record && b.kind == record && a.Base().IsZero() && b.Base().IsZero():
		var tests []*Term
		for _, f := range slices.Concat(a.fields, b.fields) {
			tests = append(tests, x.typeEquality(s, a.get(f.name), b.get(f.name), false))
		}
		x.yield(s, conjunction(tests))
	default:
		x.yield(s, x.typeEquality(s, a, b, x.Instr.Flags.Has(ir.Decisive)))
	}
}

func (x *operation) arithmetic(a, b *Term) *Term {
	if result := calculate(x.Instr.Name, a, b); result != nil {
		return result
	}
	return x.opaque(a, b)
}
