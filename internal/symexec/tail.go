package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A function that is handed its object sets each type in a short stretch. All that comes after can show no more of
// that type than the next return does, so a path that has nothing left to do takes that return alone.

func (m *Executor) noteExchange(t *Term) {
	for _, kind := range t.Kinds() {
		m.exchanged[kind] = max(m.exchanged[kind], m.pass.block)
	}
}

// wayOut returns the side of a test that returns at once, if the path need not take the other too, or else -1.
func (a *activation) wayOut(s *State, b *ir.Block) int {
	f := a.frame.Func
	if a.frame.Call != nil || f.Light() || len(a.pass.tracked) == 0 || len(s.notes) > 0 || f.Traits.Has(ir.Owner|ir.Yields|ir.YieldsObject) {
		return -1
	}
	out := slices.IndexFunc(b.Succs, func(e ir.Edge) bool { return f.Blocks[e.To].End.Op == ir.OpReturn })
	if out < 0 || !a.isHandedObject() || slices.ContainsFunc(a.pass.tracked, func(c *ConditionType) bool { return c.last >= a.pass.block }) {
		return -1
	}
	holdsCondition := func(r ir.Reg) bool {
		return s.reg(r).typ.Is(ir.Condition) && !s.reg(r).Has(Rest) || s.reg(r).typ.Is(ir.List)
	}
	if slices.ContainsFunc(f.Blocks[b.Succs[1-out].To].Live, holdsCondition) || slices.ContainsFunc(s.Holders(), s.awaitsExchange) {
		return -1
	}
	return out
}

func (m *Executor) isHandedObject() bool {
	return slices.ContainsFunc(m.Params, func(param *Term) bool { return param.typ != nil && param.typ.Object })
}

// awaitsExchange reports whether a change in a holder is the function's own to save, or may yet be saved, compared or lost.
func (s *State) awaitsExchange(holder *Term) bool {
	if !s.changed(holder) {
		return false
	}
	for kind, last := range s.pass.exchanged {
		if last >= s.pass.block && kind.Among(holder.Kinds()) {
			return true
		}
	}
	return !s.saved.load(holder).Base().Given()
}
