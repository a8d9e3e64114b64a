package symexec

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/ir"
)

// split parts joined paths until need finds no more choices on them.
func (m *Executor) split(states []*State, need func(*State) *Term) []*State {
	first := slices.IndexFunc(states, func(s *State) bool { return need(s) != nil })
	if first < 0 {
		return states
	}
	out := slices.Clone(states[:first])
	var visit func(s *State, taken *join)
	visit = func(s *State, taken *join) {
		if s == nil {
			return
		}
		open := need(s)
		switch m.pass.steps++; {
		case open == nil:
			out = append(out, s)
		case len(out) >= maxPaths || open.join == taken:
			m.cutShort(TooManyPaths)
		default:
			second := s.Clone()
			visit(s.take(selection{open.join, 0}), open.join)
			visit(second.take(selection{open.join, 1}), open.join)
		}
	}
	for _, s := range states[first:] {
		visit(s, nil)
	}
	return out
}

func openChoice(t *Term) *Term {
	if t.kind == choice {
		return t
	}
	return nil
}

// needed returns a choice that the instruction cannot pass on as it is, or nil.
func (x *operation) needed(s *State) *Term {
	in := x.Instr
	operands := len(in.Args)
	switch in.Op {
	case ir.OpMove, ir.OpTuple, ir.OpText, ir.OpClosure, ir.OpCall, ir.OpLeak:
		return nil
	case ir.OpField:
		if in.Name[0] != '?' {
			return nil
		}
	case ir.OpUnknown:
		if in.Name == "" {
			return nil
		}
	case ir.OpBox:
		if len(in.Methods) == 0 && in.Name == "" && !in.Flags.Has(ir.OnTypeArg) {
			return nil
		}
	case ir.OpStore, ir.OpCallValue, ir.OpInvoke:
		operands = 1
	}
	for _, operand := range in.Args[:operands] {
		if operand.Kind == ir.Register {
			if t := s.regs[operand.N]; t != nil && t.kind == choice {
				return t
			}
		}
	}
	switch in.Op {
	case ir.OpHandOff:
		for i := 0; in.Flags.Has(ir.OnStatus) && i < len(in.Args); i++ {
			if open := x.neededOf(s, i); open != nil {
				return open
			}
		}
	case ir.OpStore:
		return x.neededToStore(s, x.arg(s, 0), x.arg(s, 1).mark(in.Type))
	case ir.OpIndexAddr, ir.OpAppend, ir.OpCopy, ir.OpLookup, ir.OpMapStore, ir.OpMapDelete, ir.OpMapLen, ir.OpNext,
		ir.OpEqual, ir.OpCompare, ir.OpDeepCopy, ir.OpEncode, ir.OpFetch, ir.OpSave, ir.OpHavoc:
		for i := range in.Args {
			if open := x.neededOf(s, i); open != nil {
				return open
			}
		}
	}
	return nil
}

func (x *operation) neededOf(s *State, i int) *Term {
	t := x.arg(s, i)
	switch x.Instr.Op {
	case ir.OpEqual:
		if !t.typ.IsValue(ir.Condition) {
			return nil
		}
	case ir.OpLookup, ir.OpMapStore, ir.OpMapDelete, ir.OpMapLen, ir.OpNext:
		if open := openChoice(s.memory.load(t).get(entriesField)); i == 0 && open != nil {
			return open
		}
		if x.Instr.Op == ir.OpNext && i == 1 {
			return openChoice(s.memory.load(t))
		}
	case ir.OpEncode:
		t = cmp.Or(s.within(t, func(t *Term) bool { return t.kind == choice && t.Has(pointsToCell) || holdsLists(t) }), t)
	case ir.OpIndexAddr, ir.OpAppend, ir.OpCopy:
		if list := t.typ; list.IsValue(ir.List) {
			return s.choiceAlong(s.memory, t, &list.Lists[0])
		}
		return nil
	}
	return s.choiceIn(t)
}

// neededToStore settles what observers will see of a write to conditions.
func (x *operation) neededToStore(s *State, addr, value *Term) *Term {
	if !x.Instr.Flags.Has(ir.Relevant) && value.typ == nil && addr.typ == nil || addr.Has(Rest) || value.typ.IsPointer(ir.Holder) {
		return nil
	}
	if field, owner := addr.Field(); ir.IsRole(field) {
		if field == ir.MessageField || field == ir.GenerationField || !s.tracks(s.memory.load(owner).get(ir.TypeField), owner.typ.ShapeName()) {
			return nil
		}
	}
	if open := s.choiceIn(value); open != nil {
		return open
	}
	if root := addr.Root(); root.kind == allocated && root.typ.IsPointer(ir.Condition) {
		return nil
	}
	return s.choiceIn(s.memory.load(addr))
}

// choiceIn returns a choice on which the tracked conditions of a value depend, or nil.
func (s *State) choiceIn(t *Term) *Term {
	switch {
	case t.kind == choice:
		return t
	case t.kind == closure:
		for _, captured := range t.parts {
			if captured.typ != nil {
				if open := s.choiceIn(captured); open != nil {
					return open
				}
			}
		}
	case t.typ == nil || t.newest == 0 && !s.memory.hasChoice() && !s.saved.hasChoice():
	case t.typ.Is(ir.Condition):
		if t.typ.Pointer {
			return s.choiceInCondition(s.memory, s.memory.load(t), &t.typ.Shape)
		}
		return s.choiceInCondition(s.memory, t, &t.typ.Shape)
	default:
		for i := range t.typ.Lists {
			for _, m := range [...]memory{s.memory, s.saved} {
				if open := s.choiceAlong(m, t, &t.typ.Lists[i]); open != nil {
					return open
				}
			}
		}
	}
	return nil
}

func (m memory) hasChoice() bool {
	return slices.ContainsFunc(m, func(c cell) bool { return c.value.newest > 0 })
}

func (s *State) choiceAlong(m memory, t *Term, path *ir.Path) *Term {
	if t.kind == choice {
		return t
	}
	if t.newest == 0 && !m.hasChoice() {
		return nil
	}
	for i := range path.Steps {
		if t = m.walk(t, path.Steps[i:i+1]); t.kind == choice {
			return t
		}
	}
	var values []*Term
	if path.Map {
		held := m.load(t).get(entriesField)
		if held.kind == choice {
			return held
		}
		values = held.parts
	} else {
		values = viewOf(t).values(m)
	}
	for _, value := range values {
		if path.Pointers && value.kind != choice {
			value = m.load(value)
		}
		if open := s.choiceInCondition(m, value, &path.Shape); open != nil {
			return open
		}
	}
	return nil
}

// A Message is left open: it is often put together from many choices, and decides little.
var decisiveFields = [...]string{ir.TypeField, ir.StatusField, ir.TimeField, ir.ReasonField}

func (s *State) choiceInCondition(m memory, value *Term, shape *ir.Shape) *Term {
	if value.Base().kind == choice {
		return value.Base()
	}
	if value.newest == 0 && len(shape.Indirect) == 0 {
		return nil
	}
	for _, name := range decisiveFields {
		t := value.get(name)
		if t.kind != choice && slices.Contains(shape.Indirect, name) {
			t = m.load(t)
		}
		if t.kind == choice {
			return t
		}
		if name == ir.TypeField && !s.tracks(t, shape.Name) {
			break
		}
	}
	return nil
}

// neededAtExit settles all that a caller or the server can see of a path.
func (m *Executor) neededAtExit(s *State) *Term {
	for _, t := range s.results {
		if t.kind == choice && t.typ == nil && !m.Entry.Traits.Has(ir.Fails) {
			continue
		}
		if open := s.choiceIn(t); open != nil && (t.typ != nil || t == s.results[len(s.results)-1]) {
			return open
		}
	}
	if !s.memory.hasChoice() && !s.saved.hasChoice() {
		return nil
	}
	for _, t := range slices.Concat(m.Params, s.Edited(), s.Objects()) {
		if open := s.choiceIn(t); open != nil {
			return open
		}
	}
	return nil
}

// choiceInTest returns a choice that decides a branch. Only a formula that the executor built itself holds one deeper down.
func choiceInTest(test *Term) *Term {
	if test.kind == not {
		return choiceInTest(test.parts[0])
	}
	return openChoice(test)
}
