package symexec

import (
	"slices"
	"strconv"

	"example.com/condlint/internal/ir"
)

// A pass is one execution of the entry function, for one condition type. A list is then that
// type's element, if it has one, and a rest that is opaque. The first pass tracks no type: it
// finds the types that the function names, and shows what becomes of one that it does not.
type pass struct {
	*Executor
	tracked []*ConditionType
	// steps counts what the pass has spent.
	steps int
	// own and other count the mentions of a tracked type and of any other.
	own, other int
	// written holds the other types that some path has set so far. What a look-up says of them is in doubt.
	written []uint64
}

// A ConditionType is a value that the function looks conditions up by, or stores them under.
type ConditionType struct {
	Value *Term
	Use   ir.TypeUse
}

// String returns the type's constant, or says where a computed one comes from.
func (c *ConditionType) String() string {
	if name, ok := c.Value.Literal(); ok {
		return strconv.Quote(name)
	}
	if name := c.Value.Global(); name != "" {
		return name
	}
	if index, _, given := c.Value.Param(); given {
		return "the type in parameter " + strconv.Itoa(index+1)
	}
	return "a computed type"
}

// Fixed reports whether the type is the same in every call: a constant, or a package's variable.
func (c *ConditionType) Fixed() bool { return c.Value.kind == constant || c.Value.Global() != "" }

// maxAlike is how many computed types are tracked together. Two such may be one type
// under two names, as in a setter that asks a getter twice; many are a table.
const maxAlike = 3

// nextPass returns the types to track next, of those that have had no pass yet.
func (m *Executor) nextPass(done map[*ConditionType]bool) (types []*ConditionType) {
	var computed []*ConditionType
	for _, c := range m.Types {
		switch {
		case done[c]:
		case c.Fixed():
			return []*ConditionType{c}
		default:
			computed = append(computed, c)
		}
	}
	if len(computed) > maxAlike {
		return computed[:1]
	}
	return computed
}

// isElementType reports whether a term is the Type of an element of a list from outside, which may be any.
func isElementType(t *Term) bool {
	owner, field := t.Owner()
	return field == ir.TypeField && owner.InList() && !t.Has(Rest)
}

// tracks reports whether the pass follows conditions of a type.
func (s *State) tracks(typ *Term) bool {
	switch {
	case typ.Has(Rest):
		return false
	case typ.IsZero() || typ.kind == choice || isElementType(typ):
		return true
	}
	for _, c := range s.pass.tracked {
		if Same(c.Value, typ) || (typ.kind != constant || c.Value.kind != constant) && s.Matched(typ) && s.Equal(c.Value, typ) {
			return true
		}
	}
	return false
}

// mention notes a use of a type, so that it gets a pass, and reports whether this pass tracks it.
func (s *State) mention(typ *Term, use ir.TypeUse) bool {
	p, tracked := s.pass, s.tracks(typ)
	if typ.IsZero() || typ.kind == choice || isElementType(typ) {
		return tracked
	}
	if tracked {
		p.own++
	} else if p.other++; use&^ir.ReadsType != 0 && !slices.Contains(p.written, typ.hash) {
		p.written = append(p.written, typ.hash)
	}
	if typ.Has(Rest) {
		return false
	}
	known := p.typeIndex[typ.hash]
	if known == nil {
		known = &ConditionType{Value: typ}
		p.typeIndex[typ.hash], p.Types = known, append(p.Types, known)
	}
	known.Use |= use
	return tracked
}

// typeEquality compares two values of which one may be the Type of a listed condition.
func (x *operation) typeEquality(s *State, a, b *Term, decisive bool) *Term {
	for range 2 {
		switch _, field := a.Owner(); {
		case field != ir.TypeField || b.IsZero():
		case a.Has(Rest):
			if s.mention(b, ir.ReadsType) && !isElementType(b) {
				return Zero
			}
			return x.make(symbol, Rest)
		case isElementType(a):
			x.noteOpaqueType(b)
			if !s.mention(b, ir.ReadsType) {
				return Zero
			}
		}
		a, b = b, a
	}
	return x.once(a, b, func() *Term { return equality(a, b, decisive) })
}

func (x *operation) noteOpaqueType(wanted *Term) {
	if !wanted.isValue() && !x.OpaqueTypes {
		_, steps, given := wanted.Param()
		x.OpaqueTypes = !given || slices.Contains(steps, ir.FirstStep)
	}
}

// restPointer points to the element that stands for all the conditions of a list that are not tracked.
// Nothing is known of it, and a write to it changes nothing.
func (m *Executor) restPointer(list *ir.Type) *Term {
	p := m.rests[list.Shape.Name]
	if p == nil {
		p = newTerm(symbol, Rest|nonZero, hashText(list.Shape.Name)).mark(ir.PointerTo(&ir.Type{Kind: ir.Condition, Shape: list.Shape}))
		m.rests[list.Shape.Name] = p
	}
	return p
}

func (m *Executor) restElement(list *ir.Type) *Term {
	if list.Elem.Pointer {
		return m.restPointer(list)
	}
	return m.restPointer(list).get(ir.DerefStep)
}

func (t *Term) isRest() bool { return t.IsSymbolic() && t.Has(Rest) }

// typeOf returns the Type of a list's element.
func (m memory) typeOf(element *Term, list *ir.Type) *Term {
	if list.Elem.Pointer {
		element = m.load(element)
	}
	typ := element.get(ir.TypeField)
	if slices.Contains(list.Shape.Indirect, ir.TypeField) && typ.kind != choice {
		return m.load(typ)
	}
	return typ
}

// growRest appends what is not tracked. It uses spare capacity, and a list keeps one rest at
// its end, so that paths which set different other types leave the same list and merge.
func (x *operation) growRest(s *State, to *Term, head view, list *ir.Type) *Term {
	rest := x.restElement(list)
	switch {
	case head.n == 0:
		head = view{array: newTerm(allocated, 0, rest.hash).mark(list)}
		head.array.place = x.Place
	case head.values(s.memory)[head.n-1].isRest():
		head.n--
	}
	s.memory = s.memory.store(head.element(head.n), rest)
	head.n++
	grown := head.term(list)
	grown.place, grown.shorter, grown.traits = x.Place, to, grown.traits|grewRest
	return grown
}

// GrewRest reports whether a slice was made by appending only conditions that are not tracked.
func (t *Term) GrewRest() bool { return t.Has(grewRest) }
