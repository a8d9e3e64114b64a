package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A view is a slice whose array is known. With a guard, it is empty unless the guard is not zero.
type view struct {
	array     *Term
	offset, n int
	guard     *Term
}

// viewOf reads a term as a slice. A slice from outside is its own array, with one element if it is not nil.
func viewOf(t *Term) view {
	switch t.kind {
	case zeroKind:
		return view{array: Zero}
	case sliceKind:
		v := view{array: t.parent, offset: int(t.offset), n: t.n}
		if len(t.parts) > 0 {
			v.guard = t.parts[0]
		}
		return v
	}
	return view{array: t, n: 1, guard: t}
}

func (v view) term(typ *ir.Type) *Term {
	if v.array.IsZero() {
		return Zero
	}
	t := &Term{kind: sliceKind, parent: v.array, offset: int32(v.offset), n: v.n, typ: typ, traits: v.array.traits & (pointsToCell | heritable)}
	t.hash = mix(v.array.hash+2, uint64(v.offset)<<16|uint64(v.n))
	if v.guard != nil {
		t.parts, t.hash = []*Term{v.guard}, mix(t.hash, v.guard.hash)
	}
	return t
}

func (v view) element(i int) *Term {
	addr := v.array.at(indexName(v.offset + i))
	if list := v.array.typ; list.IsValue(ir.List) {
		addr.typ = list.ElemAddr
	}
	return addr
}

// values is small enough to be inlined, so that a short list which is only looked through stays on the stack.
func (v view) values(m memory) []*Term { return v.appendValues(make([]*Term, 0, 2), m) }

func (v view) appendValues(values []*Term, m memory) []*Term {
	if v.n == 0 {
		return nil
	}
	content := m.load(v.array)
	for i := range v.n {
		value := content.get(indexName(v.offset + i))
		if list := v.array.typ; list.IsValue(ir.List) {
			value.mark(list.Elem)
		}
		values = append(values, value)
	}
	return slices.Clip(values)
}

// exact reports whether a slice is followed element by element. The length of any other stays a symbol.
func exact(t *Term) bool {
	return t.kind == zeroKind || t.kind == sliceKind || t.typ.IsValue(ir.List)
}

// settle calls then for each length that a slice can have.
func (x *operation) settle(s *State, t *Term, then func(*State, view)) {
	v := viewOf(t)
	if v.guard == nil {
		then(s, v)
		return
	}
	made := x.made
	s.fork(constraint{a: v.guard, b: Zero}, x.Place, func(s *State, empty bool) {
		x.made = made
		settled := view{array: v.array, offset: v.offset, n: v.n}
		if empty {
			settled.n = 0
		}
		then(s, settled)
	})
}

// newSlice puts values in an array of their own.
func (x *operation) newSlice(m *memory, values []*Term, typ *ir.Type) view {
	array, content := x.make(allocated, 0).mark(typ), Zero
	for i, value := range values {
		content = content.with(indexName(i), value)
	}
	*m = m.store(array, content)
	return view{array: array, n: len(values)}
}

// sliceStep takes the operations on slices, and reports whether the instruction is one.
func (x *operation) sliceStep(s *State) bool {
	switch in := x.Instr; in.Op {
	case ir.OpSliceArray:
		if array := x.arg(s, 0); in.N <= maxLength {
			x.yield(s, view{array: array.mark(in.Type), n: int(in.N)}.term(in.Type))
		} else {
			x.yield(s, x.make(symbol, nonZero|Havocked))
		}
	case ir.OpMakeSlice:
		if n, ok := x.arg(s, 0).integer(); ok && n >= 0 && n <= maxLength {
			x.yield(s, view{array: x.make(allocated, 0).mark(in.Type), n: n}.term(in.Type))
		} else {
			x.yield(s, x.make(symbol, Havocked))
		}
	case ir.OpLen:
		x.length(s, x.arg(s, 0))
	case ir.OpIndexAddr:
		x.index(s, x.arg(s, 0), x.arg(s, 1))
	case ir.OpSlice:
		x.reslice(s, x.arg(s, 0))
	case ir.OpAppend:
		x.append(s, x.arg(s, 0), x.arg(s, 1))
	case ir.OpCopy:
		x.copy(s, x.arg(s, 0), x.arg(s, 1))
	case ir.OpSort:
		if x.arg(s, 0).typ == nil && in.Type == nil {
			x.yield(s, nil)
			break
		}
		x.settle(s, x.arg(s, 0), func(s *State, v view) {
			if v.n > 0 {
				x.emit(s, &Event{Kind: Sort, Place: x.Place, Addr: v.array})
			}
			// Where a tracked condition lies among the rest is never known. Two of them may also change places.
			if values := v.values(s.memory); len(values) == 2 && !values[0].isRest() && !values[1].isRest() {
				swapped := s.Clone()
				swapped.memory = s.memory.store(v.element(0), values[1]).store(v.element(1), values[0])
				x.yield(swapped, nil)
			}
			x.yield(s, nil)
		})
	default:
		return false
	}
	return true
}

func (x *operation) length(s *State, t *Term) {
	if exact(t) {
		x.settle(s, t, func(s *State, v view) { x.yield(s, integer(v.n)) })
	} else {
		x.yield(s, lengthOf(t))
	}
}

func lengthOf(t *Term) *Term {
	if known, ok := t.Literal(); ok {
		return integer(len(known))
	}
	if t.kind == sliceKind && t.typ == nil && len(t.parts) == 0 {
		return integer(t.n)
	}
	return compound(length, "", t)
}

func (x *operation) index(s *State, t, index *Term) {
	switch {
	case t.kind == allocated || t.kind == address:
		x.pick(s, index, s.memory.load(t).elements(), func(s *State, i int) { x.yield(s, t.at(indexName(i))) })
	case !exact(t):
		// All the elements of a slice that is not followed are its first.
		x.yield(s, t.at(indexName(0)))
	default:
		x.settle(s, t, func(s *State, v view) {
			if !t.typ.IsValue(ir.List) {
				x.pick(s, index, v.n, func(s *State, i int) { x.yieldElement(s, t, v, i) })
				return
			}
			// A list stands for a longer one, so no index can be tied to its element.
			i, known := index.integer()
			if index.Has(Rest) && !t.typ.Elem.Pointer {
				x.yield(s, x.restPointer(t.typ))
				return
			}
			if !known || x.fallsShort(s, v, i) {
				s.doubt(UnknownIndex, x.Place)
			}
			x.yieldElement(s, t, v, i)
		})
	}
}

// fallsShort reports whether a loop over another list ends among the rest of this one. The real lists are longer, and it would go on.
func (x *operation) fallsShort(s *State, v view, i int) bool {
	if len(x.Instr.Args) < 3 || i < 0 || i >= v.n {
		return false
	}
	bound, known := x.arg(s, 2).integer()
	return known && bound < v.n && v.values(s.memory)[i].isRest()
}

func (x *operation) yieldElement(s *State, slice *Term, v view, i int) {
	if i < 0 || i >= v.n {
		return
	}
	if list := slice.typ; list.IsValue(ir.List) && !list.Elem.Pointer && s.memory.load(v.array).get(indexName(v.offset+i)).isRest() {
		x.yield(s, x.restPointer(list))
	} else {
		x.yield(s, v.element(i))
	}
}

// pick calls then with each of n positions that an index can be. Where no element is known, the first stands for all.
func (x *operation) pick(s *State, index *Term, n int, then func(*State, int)) {
	if i, known := index.integer(); known || n == 0 {
		then(s, i)
		return
	}
	s.decide(equality(index, integer(n-1), false), x.Place, func(s *State, last bool) {
		if last {
			then(s, n-1)
		} else if n > 1 {
			x.pick(s, index, n-1, then)
		}
	})
}

// elements counts those that an array has been given, from its first on.
func (t *Term) elements() (n int) {
	for n < maxLength && t.Overrides(indexName(n)) {
		n++
	}
	return n
}

func (x *operation) reslice(s *State, t *Term) {
	if !exact(t) {
		x.yield(s, x.make(symbol, t.traits&heritable))
		return
	}
	x.settle(s, t, func(s *State, v view) {
		low, lowKnown := x.arg(s, 1).integer()
		high, highKnown := v.n, true
		if len(x.Instr.Args) > 2 {
			high, highKnown = x.arg(s, 2).integer()
		}
		switch {
		case !lowKnown || !highKnown:
			s.doubt(UnknownIndex, x.Place)
			x.yield(s, t)
		case 0 <= low && low <= high && high <= max(v.n, maxLength):
			resliced := view{array: v.array, offset: v.offset + low, n: high - low}.term(t.typ)
			if high < v.n {
				resliced.traits |= hasRoom
			}
			x.yield(s, resliced)
		}
	})
}

// append gives a list that gains a tracked condition an array of its own. That misses a write into
// spare capacity, except over an element that a reslice has just cut off.
func (x *operation) append(s *State, to, added *Term) {
	typ := x.Instr.Type
	if typ == nil {
		typ = firstType(to, added)
	}
	if typ == nil && (!exact(to) || !exact(added)) {
		x.yield(s, x.make(symbol, (to.traits|added.traits)&Cached))
		return
	}
	x.settle(s, to, func(s *State, head view) {
		x.settle(s, added, func(s *State, tail view) {
			more := tail.values(s.memory)
			if len(more) == 0 {
				x.yield(s, to)
				return
			}
			if typ.IsValue(ir.List) && !to.Has(hasRoom) && !x.sift(s, more, typ) {
				x.yield(s, x.growRest(s, to, head, typ))
				return
			}
			values := slices.CompactFunc(append(head.values(s.memory), more...), func(a, b *Term) bool { return a.isRest() && b.isRest() })
			if to.Has(hasRoom) {
				x.write(s, head.element(head.n), more[0])
			}
			if extra := len(values) - maxList; extra > 0 && head.n > 1 && (typ != nil || len(values) > maxLength) {
				// The first element stays, since it is the one that was there on entry.
				values = append(values[:1], values[1+min(extra, head.n-1):]...)
				s.doubt(LongList, x.Place)
			}
			grown := x.newSlice(&s.memory, values, typ).term(typ)
			grown.place, grown.ownExtra().shorter = x.Place, to
			x.yield(s, grown)
		})
	})
}

// sift replaces the elements that are not tracked by the rest, and reports whether any other is left.
func (x *operation) sift(s *State, elements []*Term, list *ir.Type) (tracked bool) {
	for i, element := range elements {
		if s.mention(s.memory.typeOf(element, list), list.Shape.Name, ir.SetsType) {
			tracked = true
		} else {
			elements[i] = x.restElement(list)
		}
	}
	return tracked
}

func firstType(terms ...*Term) *ir.Type {
	for _, t := range terms {
		if t.typ != nil {
			return t.typ
		}
	}
	return nil
}

func (x *operation) copy(s *State, to, from *Term) {
	if !exact(to) {
		x.yield(s, nil)
		return
	}
	x.settle(s, to, func(s *State, target view) {
		x.settle(s, from, func(s *State, source view) {
			for i, value := range source.values(s.memory)[:min(source.n, target.n)] {
				x.write(s, target.element(i), value)
			}
			x.yield(s, nil)
		})
	})
}
