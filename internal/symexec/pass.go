package symexec

import (
	"cmp"
	"maps"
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
	// shape is set when the tracked type is kept in lists of several Go types, of which each has its own pass.
	shape string
	// at is the instruction that is being executed, and top the entry function's that leads to it.
	at  *Place
	top *ir.Instr
	// lenient is set when a list's element also answers a search for a type that is only read. Without that, a pass
	// cannot get past a loop that insists on such a type. It is a second try, since a pointer from that search is wrong.
	lenient bool
	// blurred is set once a fault is in doubt for a join, and apart on the second try, which joins only once it grows dear.
	blurred, apart bool
	// droppedSets is where paths were last joined though they had set the type differently, or nil.
	droppedSets *Place
	// bound is what made it drop paths, if anything has.
	bound Cause
	// borrows is set for a type that only callees set.
	borrows bool
	// block is the entry function's that is being executed, or the last of the loops around it.
	block int
	// steps counts what the pass has spent.
	steps int
	// own and other count the mentions of a tracked type and of any other.
	own, other int
	// mentioned holds the types of the first pass, once for each mention, and nil for each escape.
	mentioned []*ConditionType
	// records holds the stored slices and maps of records that some path has looked into.
	records []*Term
	// writesRest is set once some path has set another type.
	writesRest bool
}

// A ConditionType is a value that the function looks conditions up by, or stores them under.
type ConditionType struct {
	Value *Term
	Use   ir.TypeUse
	// Shapes names the Go types of the conditions that are set under it.
	Shapes []string
	// reached says, for each instruction of the entry function that uses the type, whether its own pass got there.
	reached map[*ir.Instr]bool
	// retried is set once it has had a lenient pass.
	retried bool
	// at is where the type was first met.
	at *Place
	// written is set once a path of the running pass has set it without tracking it. What a look-up then says of it is in doubt.
	written bool
	// passes counts those that it has had, and mentions its uses in the first.
	passes, mentions int
	// direct is set when the function needs the type's own pass, whatever others have shown, and awaited when a callee's fault does.
	direct, awaited bool
	// last is the last block of the entry function in which another pass has seen it used.
	last int
	// setters identifies the calls whose summaries say that they set the type.
	setters []uint64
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

// nextPass returns the pass to run next, or nil. Types in which a callee has a fault go first, and then the
// function's own: the others have been through the callees' runs.
func (m *Executor) nextPass() *pass {
	if last := m.pass; last.blurred && !last.apart && last.steps < maxApartSteps {
		return &pass{Executor: m, tracked: last.tracked, shape: last.shape, lenient: last.lenient, apart: true}
	}
	for _, match := range []func(*ConditionType) bool{func(c *ConditionType) bool { return c.awaited }, func(c *ConditionType) bool { return c.direct }} {
		if next := m.passFor(match); next != nil {
			return next
		}
	}
	next := m.passFor(m.spansCalls)
	switch {
	case next == nil:
		return m.lenientPass()
	case m.borrowed > maxBorrowedSteps:
		m.Partial = cmp.Or(m.Partial, TooManyTypes)
		return m.lenientPass()
	}
	next.borrows = true
	return next
}

// passFor returns a pass that one of the types which match has yet to have, or nil.
func (m *Executor) passFor(match func(*ConditionType) bool) *pass {
	var computed []*ConditionType
	// The more often a type is used, the more can go wrong between its uses.
	for _, c := range slices.SortedStableFunc(slices.Values(m.Types), func(a, b *ConditionType) int { return b.mentions - a.mentions }) {
		switch {
		case !match(c):
		case c.Fixed() && c.passes < max(len(c.Shapes), 1):
			next := &pass{Executor: m, tracked: []*ConditionType{c}}
			if len(c.Shapes) > 1 {
				next.shape = c.Shapes[c.passes]
			}
			c.passes++
			return next
		case c.passes == 0:
			computed = append(computed, c)
		}
	}
	if len(computed) == 0 {
		return nil
	}
	if len(computed) > maxAlike {
		computed = computed[:1]
	}
	for _, c := range computed {
		c.passes++
	}
	return &pass{Executor: m, tracked: computed}
}

// lenientPass returns one for a type whose own pass has not got to all its uses, or nil.
func (m *Executor) lenientPass() *pass {
	for _, c := range m.Types {
		if m.refusedSearch && c.passes > 0 && !c.retried && slices.Contains(slices.Collect(maps.Values(c.reached)), false) {
			c.retried = true
			return &pass{Executor: m, tracked: []*ConditionType{c}, lenient: true}
		}
	}
	return nil
}

// spansCalls reports whether tracking a type that only callees set can show anything that their own runs have not. If one
// call alone sets it, that is only what the function does around the call: a save, a fetch or a comparison.
func (m *Executor) spansCalls(c *ConditionType) bool {
	if len(c.setters) == 0 || len(c.setters) == 1 && !m.exchanges {
		return false
	}
	return m.Entry.Weight <= largeWeight || c.Use&ir.OnOneObject != 0
}

// isElementType reports whether a term is the Type of an element of a list from outside, which may be any.
func isElementType(t *Term) bool {
	owner, field := t.Owner()
	return field == ir.TypeField && owner.InList() && !t.Has(Rest)
}

// tracks reports whether the pass follows conditions of a type. The shape is "" if it is not known.
func (s *State) tracks(typ *Term, shape string) bool {
	switch {
	case typ.Has(Rest):
		return false
	case typ.IsZero() || typ.kind == choice || isElementType(typ):
		return true
	}
	for _, c := range s.pass.tracked {
		if Same(c.Value, typ) || (typ.kind != constant || c.Value.kind != constant) && s.Matched(typ) && s.Equal(c.Value, typ) {
			return s.pass.shape == "" || shape == s.pass.shape || !slices.Contains(c.Shapes, shape)
		}
	}
	return false
}

// mention notes a use of a type, so that it gets a pass, and reports whether this pass tracks it.
func (s *State) mention(typ *Term, shape string, use ir.TypeUse) bool {
	known, tracked := s.register(typ, shape, use)
	if known != nil && !tracked && !known.direct && !s.pass.named(known) && (s.caller == nil || known.Fixed() || typ.Given() || s.pass.Entry.Light()) {
		known.direct = true
	}
	return tracked
}

// named reports whether a call around the current instruction has told of a type already, by its summary.
func (p *pass) named(c *ConditionType) bool {
	name, constant := c.Value.Literal()
	for at := p.at.Frame.Call; at != nil; at = at.Frame.Call {
		if slices.Contains(c.setters, at.id) {
			return true
		}
	}
	for frame := p.at.Frame; constant && frame.Call != nil; frame = frame.Call.Frame {
		if slices.ContainsFunc(frame.Func.Summary.Types, func(ref ir.TypeRef) bool { return ref.Constant == name }) {
			return true
		}
	}
	return false
}

// mentionBy notes a use that a callee's summary tells of.
func (x *operation) mentionBy(s *State, callee *ir.Func, ref *ir.TypeRef, args []*Term) bool {
	typ := x.typeFor(s, ref, args)
	use := ref.Use &^ (ir.Suspect | ir.TakesValues | ir.OverBudget)
	if x.Entry.Traits.Has(ir.Yields | ir.YieldsObject) {
		// A function that returns what it builds leaves the verdict to its caller too.
		use |= ref.Use & ir.Suspect
	}
	if !slices.ContainsFunc(args, func(arg *Term) bool { return arg.typ != nil && !arg.OneOfMany() }) {
		use &^= ir.OnOneObject
	}
	known, tracked := s.register(typ, ref.Shape, use)
	sets := ref.Use&ir.SetsType != 0 || callee.Traits.Has(ir.Writes) && ref.Given()
	searches := callee.Traits.Has(ir.Searches)
	switch {
	case known != nil && known.Fixed() && ref.Use&ir.Suspect != 0 && !x.pass.named(known):
		known.direct, known.awaited = true, true
	case known == nil || known.direct || x.pass.named(known):
	case !known.Fixed() && x.Own() != x.Place && !typ.Given() && !x.Entry.Light():
		// A type that a callee computes for itself was that callee's to track.
	case ref.Use&ir.Suspect != 0, ref.Use&ir.TakesValues != 0 && givesValues(args), ref.Given() && (sets || searches),
		(!sets || searches) && x.getsHoldOf(s, callee, args):
		known.direct = true
	case sets && !slices.Contains(known.setters, x.id):
		known.setters = append(known.setters, x.id)
	}
	return tracked
}

// getsHoldOf reports whether the entry function gets a condition from a callee that looks it up: as a pointer, a value or an
// index, or in a callback. What becomes of it shows only here, whoever names its type.
func (x *operation) getsHoldOf(s *State, callee *ir.Func, args []*Term) bool {
	own := s.caller == nil || x.Frame.Func.Parent == x.Entry.Name
	// Only a pointer can do harm without an edit.
	mayEdit := x.Entry.Traits.Has(ir.Writes) && slices.ContainsFunc(args, holdsLists)
	return own && (callee.Traits.Has(ir.Searches) || mayEdit && (callee.Traits.Has(ir.Yields|ir.YieldsIndex) || slices.ContainsFunc(args, s.holdsCallback)))
}

func (s *State) register(typ *Term, shape string, use ir.TypeUse) (known *ConditionType, tracked bool) {
	p, tracked := s.pass, s.tracks(typ, shape)
	if typ.IsZero() || typ.kind == choice || isElementType(typ) {
		return nil, tracked
	}
	if tracked {
		p.own++
	} else {
		p.other, p.writesRest = p.other+1, p.writesRest || use&ir.SetsType != 0
		if use&ir.SetsType != 0 && len(p.tracked) > 0 && mayCoincide(typ, p.tracked[0].Value) {
			s.doubt(ComputedType, p.at)
		}
	}
	if typ.Has(Rest | inexact) {
		return nil, false
	}
	known = p.typeIndex[typ.hash]
	if known == nil && len(p.tracked) > 0 && !p.tracked[0].Fixed() && typ.kind != constant && !typ.Given() {
		// What is computed from one computed type could lead to another without end.
		return nil, tracked
	}
	if known == nil {
		known = &ConditionType{Value: typ, at: p.at, reached: map[*ir.Instr]bool{}}
		p.typeIndex[typ.hash], p.Types = known, append(p.Types, known)
	}
	if known.written = known.written || !tracked && use&ir.SetsType != 0; len(p.tracked) == 0 {
		p.mentioned, known.mentions = append(p.mentioned, known), known.mentions+1
	}
	if known.reached[p.top] = known.reached[p.top] || tracked; !tracked {
		known.last = max(known.last, p.block)
	}
	if known.Use |= use; use&ir.SetsType != 0 && shape != "" && known.passes == 0 && !slices.Contains(known.Shapes, shape) {
		known.Shapes = append(known.Shapes, shape)
	}
	return known, tracked
}

// mayCoincide reports whether two types that have a pass each may be one at run time.
func mayCoincide(a, b *Term) bool {
	bothConstant, bothVariables := a.kind == constant && b.kind == constant, a.Global() != "" && b.Global() != ""
	return !bothConstant && !bothVariables && !a.Has(Rest)
}

// typeEquality compares two values of which one may be the Type of a listed condition. One that a join forgot may be the tracked type.
func (x *operation) typeEquality(s *State, a, b *Term, isDecisive bool) *Term {
	for range 2 {
		switch owner, field := a.Owner(); {
		case field != ir.TypeField || b.IsZero():
		case a.Has(Rest):
			if s.mention(b, owner.typ.ShapeName(), ir.ReadsType) && !isElementType(b) {
				return Zero
			}
			return x.make(symbol, Rest)
		case isElementType(a) && b.join == nil:
			if !s.mention(b, owner.typ.ShapeName(), ir.ReadsType) {
				return x.searchForAnother(a, b)
			}
		}
		a, b = b, a
	}
	return x.once(a, b, func() *Term { return equality(a, b, isDecisive) })
}

// searchForAnother answers whether the element that stands for the tracked type has one that is not tracked.
func (x *operation) searchForAnother(elementType, wanted *Term) *Term {
	known := x.typeIndex[wanted.hash]
	if known == nil || known.Use&ir.SetsType != 0 || x.Frame.Func.Traits.Has(ir.Searches) {
		return Zero
	}
	if x.refusedSearch = true; x.pass.lenient {
		return x.make(symbol, Rest).computedFrom(elementType)
	}
	return Zero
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
	grown.place, grown.ownExtra().shorter, grown.traits = x.Place, to, grown.traits|grewRest
	return grown
}

// GrewRest reports whether a slice was made by appending only conditions that are not tracked.
func (t *Term) GrewRest() bool { return t.Has(grewRest) }

// givesValues reports whether some argument may be, or hold, a Status, a Reason or a time that the callee alone could not know.
func givesValues(args []*Term) bool {
	return slices.ContainsFunc(args, func(arg *Term) bool {
		switch {
		case arg.typ.Is(ir.Holder):
			return false
		case arg.IsSymbolic():
			return arg.kind == symbol && arg.Given()
		}
		return arg.kind != closure
	})
}
