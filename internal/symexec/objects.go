package symexec

import (
	"example.com/condlint/internal/ir"
)

// objectStep takes the operations that act on whole objects.
func (x *operation) objectStep(s *State) {
	switch in := x.Instr; in.Op {
	case ir.OpCompare:
		x.compare(s, content(x.arg(s, 0)), content(x.arg(s, 1)))
		return
	case ir.OpDeepCopy:
		x.deepCopy(s)
		return
	case ir.OpListAddr:
		x.yield(s, x.listAddr(s, x.arg(s, 0)))
		return
	case ir.OpEncode:
		x.encode(s)
		return
	case ir.OpCache:
		x.exchanges = true
		x.yield(s, x.make(symbol, Stored|Cached))
		return
	case ir.OpFetch, ir.OpReply:
		if len(in.Args) == 0 || in.Op == ir.OpReply {
			reply := x.fetched()
			if in.Op == ir.OpReply {
				x.notify(s, &Event{Kind: Reply, Place: x.Place, Value: x.arg(s, 0), Other: reply.get(indexName(0) + "r").mark(x.arg(s, 0).typ)})
			}
			x.yield(s, reply)
			return
		}
		x.yield(s, x.fetch(s, x.arg(s, 0)))
		return
	case ir.OpSave:
		x.save(s)
		return
	case ir.OpUnlocked:
		base := x.arg(s, 0).twin()
		base.traits |= unlocked
		x.yield(s, base)
		return
	case ir.OpHandOff:
		if in.Flags.Has(ir.OnStatus) {
			x.submit(s, x.args(s))
		}
		x.handOff(s, x.args(s), in.Kinds)
	case ir.OpHavoc:
		if args := x.args(s); !in.Flags.Has(ir.IfOutside) {
			x.havoc(s, args, anyKind)
		} else if args[0].Root().IsSymbolic() {
			x.havoc(s, args[1:], anyKind)
		}
	case ir.OpClobber:
		x.clobber(s, x.arg(s, 0))
	}
	x.yield(s, nil)
}

// listAddr returns the address of a holder's nearest list. Of a value whose type is not known, that is a getter's.
func (x *operation) listAddr(s *State, holder *Term) *Term {
	if !holdsLists(holder) {
		return holder.at(ir.PseudoField("GetConditions"))
	}
	path := &holder.typ.Lists[0]
	list, addr := s.memory.walk(holder, path.Steps).markList(path), s.memory.locate(holder, path.Steps)
	if addr == nil {
		addr = x.make(allocated, 0)
		s.memory = s.memory.store(addr, list)
	}
	return addr.mark(ir.PointerTo(path.List()))
}

func (x *operation) deepCopy(s *State) {
	source := x.arg(s, 0)
	typ := source.typ
	if typ == nil {
		typ = x.Instr.Type
	}
	into := len(x.Instr.Args) == 2
	switch {
	case source.IsZero() && !into:
		x.yield(s, Zero)
	case typ == nil && into:
		x.clobber(s, x.arg(s, 1))
		x.yield(s, nil)
	case typ == nil:
		x.yield(s, x.make(symbol, source.traits&Stored))
	case !typ.Pointer:
		x.copied(s, x.duplicate(s.memory, &s.memory, source, typ), source, into)
	default:
		content := x.duplicate(s.memory, &s.memory, s.memory.load(source), typ.Elem)
		if into {
			x.copied(s, content, source, true)
			return
		}
		target := x.make(allocated, 0).mark(typ)
		target.takeMethods(source)
		s.memory = s.memory.store(target, content)
		s.inherit(target, source)
		x.copied(s, target, source, false)
	}
}

func (x *operation) copied(s *State, result, source *Term, into bool) {
	if into {
		target := x.arg(s, 1)
		if target.IsZero() {
			return
		}
		// An object that is overwritten by a later copy of itself takes over what that has saved.
		if source.typ != nil && source.typ.Pointer && (target.kind == allocated && !s.saved.holds(target) || source.typ.Object && s.saved.holds(source)) {
			s.inherit(target, source)
		}
		x.write(s, target, result)
		result = target
	}
	s.record(&Event{Kind: Copy, Place: x.Place, Value: result, Other: source})
	x.yield(s, result)
}

// inherit gives a copy the past of its original.
func (s *State) inherit(target, source *Term) {
	if past := s.saved.load(source); !past.IsZero() && target.typ.Is(ir.Holder) {
		s.saved = s.saved.store(target, past)
	}
}

// duplicate copies a value deeply. Of a holder only the lists carry over: the
// rest becomes a new symbol, so that nothing in the copy is taken for shared.
func (x *operation) duplicate(from memory, to *memory, value *Term, typ *ir.Type) *Term {
	if typ.Kind == ir.Condition || value.IsZero() {
		return value
	}
	result := value
	if typ.Kind == ir.Holder && !typ.Pointer {
		result = x.make(symbol, 0)
	}
	for i := range typ.Lists {
		result = x.duplicateAlong(from, to, value, result, typ.Lists[i].Steps, &typ.Lists[i])
	}
	return result.mark(typ)
}

// duplicateAlong returns into with a copy of the list that steps lead to from value.
func (x *operation) duplicateAlong(from memory, to *memory, value, into *Term, steps []string, path *ir.Path) *Term {
	if value.IsZero() {
		return Zero
	}
	if len(steps) == 0 {
		return x.duplicateList(from, to, value.markList(path), path)
	}
	switch step := steps[0]; step {
	case ir.DerefStep:
		if into.kind != allocated || Same(into, value) {
			into = x.make(allocated, 0).mark(value.typ)
			*to = to.store(into, x.make(symbol, 0))
		}
		content := x.duplicateAlong(from, to, from.load(value), to.load(into), steps[1:], path)
		*to = to.store(into, content)
		return into
	case ir.ValueStep:
		copied := x.make(allocated, 0).mark(value.typ)
		record := x.duplicateAlong(from, to, from.record(value), x.make(symbol, 0), steps[1:], path)
		*to = to.store(copied, x.make(symbol, 0).with(indexName(0), record))
		return copied
	case ir.FirstStep:
		source := viewOf(value)
		if source.n == 0 {
			return value
		}
		first := x.duplicateAlong(from, to, source.values(from)[0], x.make(symbol, 0), steps[1:], path)
		copied := x.newSlice(to, []*Term{first}, nil)
		copied.guard = source.guard
		return copied.term(nil)
	default:
		return into.with(step, x.duplicateAlong(from, to, value.get(step), into.get(step), steps[1:], path))
	}
}

func (x *operation) duplicateList(from memory, to *memory, list *Term, path *ir.Path) *Term {
	if path.Map {
		copied := x.make(allocated, 0).mark(list.typ)
		*to = to.store(copied, from.load(list))
		return copied
	}
	source := viewOf(list)
	values := source.values(from)
	for i, value := range values {
		if path.Pointers && !value.IsZero() {
			values[i] = x.make(allocated, 0).mark(value.typ)
			*to = to.store(values[i], from.load(value))
		}
	}
	copied := x.newSlice(to, values, list.typ)
	copied.guard = source.guard
	return copied.term(list.typ)
}
