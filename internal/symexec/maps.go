package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A map points to a struct whose entriesField holds a tuple of keys and values
// in turn. A map of conditions from outside has one entry, under its type, or none.
const entriesField = "·entries"

// entriesOf returns a map's keys and values, the guard that they depend on, and whether the map is followed at all.
func entriesOf(m memory, t *Term) (entries []*Term, guard *Term, ok bool) {
	held := m.load(t).get(entriesField)
	switch {
	case t.IsZero() || held.IsZero():
		return nil, nil, true
	case held.kind == tuple:
		return held.parts, nil, true
	case !t.typ.IsValue(ir.List), t.Global() != "":
		// A package's own map is a table of templates, under keys of any meaning.
		return nil, nil, false
	}
	held.traits |= Listed
	value := held.get(indexName(0)).mark(t.typ.Elem)
	key := value
	if t.typ.Elem.Pointer {
		key = value.get(ir.DerefStep)
	}
	return []*Term{key.get(ir.TypeField), value}, held, true
}

// settleMap calls then for each content that a map can have, or otherwise if it is not followed.
func (x *operation) settleMap(s *State, t *Term, then func(*State, []*Term), otherwise func()) {
	entries, guard, ok := entriesOf(s.memory, t)
	switch {
	case !ok:
		otherwise()
	case guard == nil:
		then(s, entries)
	default:
		s.fork(constraint{a: guard, b: Zero}, x.Place, func(s *State, empty bool) {
			if empty {
				then(s, nil)
			} else {
				then(s, entries)
			}
		})
	}
}

// search calls then with the index of the key among the entries, or with their number.
func (x *operation) search(s *State, entries []*Term, key *Term, from int, then func(*State, int)) {
	if from >= len(entries) {
		then(s, len(entries))
		return
	}
	// A flag is true if it is not zero, and is never compared with true.
	matches := key
	if !Same(entries[from], trueTerm) || key.kind == constant {
		matches = x.typeEquality(s, entries[from], key, false)
	}
	s.decide(matches, x.Place, func(s *State, found bool) {
		if found {
			then(s, from)
		} else {
			x.search(s, entries, key, from+2, then)
		}
	})
}

// mapStep takes the operations on maps, and reports whether the instruction is one.
func (x *operation) mapStep(s *State) bool {
	switch x.Instr.Op {
	case ir.OpLookup:
		x.lookUpKey(s, x.arg(s, 0), x.arg(s, 1))
	case ir.OpMapStore, ir.OpMapDelete:
		x.editMap(s, x.arg(s, 0), x.arg(s, 1))
	case ir.OpMapLen:
		t := x.arg(s, 0)
		x.settleMap(s, t, func(s *State, entries []*Term) { x.yield(s, integer(len(entries)/2)) }, func() { x.yield(s, compound(length, "", t)) })
	case ir.OpNext:
		x.next(s, x.arg(s, 0), x.arg(s, 1))
	default:
		return false
	}
	return true
}

func (x *operation) lookUpKey(s *State, t, key *Term) {
	answer := func(s *State, value, present *Term) {
		if x.Instr.Flags.Has(ir.CommaOK) {
			value = compound(tuple, "", value, present)
		}
		x.yield(s, value)
	}
	if t.typ.IsValue(ir.List) && x.keyedByType(s, t) && !s.mention(key, t.typ.Shape.Name, ir.ReadsType) {
		answer(s, x.restElement(t.typ), x.make(symbol, Rest))
		return
	}
	x.settleMap(s, t, func(s *State, entries []*Term) {
		x.search(s, entries, key, 0, func(s *State, i int) {
			if i < len(entries) {
				answer(s, entries[i+1], trueTerm)
			} else {
				answer(s, Zero, Zero)
			}
		})
	}, func() {
		value := s.memory.load(t).get(keyName(key))
		if t.typ.HoldsRecords() && value.IsSymbolic() {
			answer(s, s.memory.load(t).get(indexName(0)), negation(equality(t, Zero, false)))
			return
		}
		if key.Has(Listed|OpaqueResult) && value.IsSymbolic() && x.Instr.Type == nil {
			x.obscure(value, key)
		}
		if value.IsSymbolic() {
			value.traits |= key.traits & Proxy
			answer(s, value, value.get("?"))
		} else {
			answer(s, value, trueTerm)
		}
	})
}

// keyedByType reports whether every condition in a map stands under its Type.
func (x *operation) keyedByType(s *State, t *Term) bool {
	entries, _, _ := entriesOf(s.memory, t)
	for pair := range slices.Chunk(entries, 2) {
		if !s.Equal(pair[0], s.memory.typeOf(pair[1], t.typ)) {
			return false
		}
	}
	return true
}

func keyName(key *Term) string { return "@" + indexName(int(key.hash>>1)) }

func (x *operation) editMap(s *State, t, key *Term) {
	if t.IsZero() {
		if x.Instr.Op == ir.OpMapDelete {
			x.yield(s, nil)
		}
		return
	}
	value := Zero
	if x.Instr.Op == ir.OpMapStore {
		value = x.arg(s, 2).mark(x.Instr.Type)
	}
	if t.typ.IsValue(ir.List) && x.keyedByType(s, t) && (value.IsZero() || value.Base().isRest() || Same(s.memory.typeOf(value, t.typ), key)) && !s.mention(key, t.typ.Shape.Name, ir.SetsType) {
		x.yield(s, nil)
		return
	}
	x.settleMap(s, t, func(s *State, entries []*Term) {
		x.search(s, entries, key, 0, func(s *State, i int) {
			end, old := min(i+2, len(entries)), Zero
			if i < len(entries) {
				old = entries[i+1]
			}
			edited := slices.Delete(slices.Clone(entries), i, end)
			if x.Instr.Op == ir.OpMapStore {
				edited = slices.Insert(edited, i, key, value)
			}
			if len(edited) > 2*maxList {
				edited = slices.Delete(edited, 2, 4)
				s.doubt(LongList, x.Place)
			}
			if value.typ.Is(ir.Condition) || t.typ.IsValue(ir.List) || t.typ.HoldsRecords() {
				x.emit(s, &Event{Kind: Write, Place: x.Place, Addr: t.at(indexName(i / 2)), Value: value, Other: old})
			}
			s.memory = s.memory.store(t.at(entriesField), compound(tuple, "", edited...))
			x.yield(s, nil)
		})
	}, func() {
		if t.typ.HoldsRecords() && !value.IsZero() {
			x.emit(s, &Event{Kind: Write, Place: x.Place, Addr: t.at(keyName(key)), Value: value, Other: s.memory.record(t)})
		}
		s.memory = s.memory.store(t.at(keyName(key)), value)
		x.yield(s, nil)
	})
}

// next advances a range over a map, whose counter holds how many entries it has given.
func (x *operation) next(s *State, t, counter *Term) {
	i, _ := s.memory.load(counter).integer()
	advance := func(s *State, more, key, value *Term) {
		s.memory = s.memory.store(counter, integer(i+1))
		x.yield(s, compound(tuple, "", more, key, value))
	}
	x.settleMap(s, t, func(s *State, entries []*Term) {
		if 2*i < len(entries) {
			advance(s, trueTerm, entries[2*i], entries[2*i+1])
		} else {
			advance(s, Zero, Zero, Zero)
		}
	}, func() {
		content, more := s.memory.load(t), Zero
		if i == 0 {
			more = negation(equality(t, Zero, false))
		}
		if !content.Base().IsSymbolic() {
			// This run made the map, and a join has made its entries unknown.
			content = x.make(symbol, inexact)
		}
		advance(s, more, content.get("key"), content.get(indexName(0)))
	})
}

// record returns the value that stands for all those of a map: the one stored last, or else the one that any look-up finds.
func (m memory) record(t *Term) *Term {
	if entries, _, ok := entriesOf(m, t); ok && len(entries) > 0 {
		return entries[len(entries)-1]
	}
	content := m.load(t)
	if n := len(content.fields); n > 0 && content.fields[n-1].name != entriesField {
		return content.fields[n-1].value
	}
	return content.get(indexName(0))
}
