package textflow

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// maxGoals bounds one search in one function.
const maxGoals = 20000

// A cell is one facet of one part of a value.
type cell struct {
	root  ssa.Value
	path  path
	facet facet
}

// A goal is a cell at a point, or as its root is defined if the point has no block.
type goal struct {
	cell
	point
}

// A search goes backwards through one function, and builds the SSA form of its memory as it goes,
// as Braun et al. do for variables (CC 2013): a phi and a cell at a join are treated alike.
type search struct {
	*body
	solved map[goal]origins
	// open holds the loop headers that are being solved.
	open  []*goal
	goals int
}

// trace returns the origins of a part of a value as it is just before a point.
func (s *search) trace(v ssa.Value, p path, f facet, at point) origins {
	return s.before(s.cellOf(v, p, f), at).without(undone)
}

func (s *search) cellOf(v ssa.Value, p path, f facet) cell {
	root, prefix := s.place(v)
	return cell{root, prefix + p, f}
}

func (s *search) solve(g goal, compute func() origins) origins {
	stale := func(o origin) bool { return o.Kind == fromLastRound && s.openAs(*o.round) != o.round }
	if found, ok := s.solved[g]; ok && !slices.ContainsFunc(found, stale) {
		return found
	}
	if s.goals++; s.goals > maxGoals {
		return origins{{Kind: cutShort, Doubt: fmt.Sprintf("the search for a Message's text in %s stopped after %d steps", s.fn.Name(), maxGoals)}}
	}
	found := compute()
	s.solved[g] = found
	return found
}

// openAs finds a goal among the open ones. An inner loop is solved anew within an outer one, which must meet itself.
func (s *search) openAs(g goal) *goal {
	for _, open := range slices.Backward(s.open) {
		if *open == g {
			return open
		}
		if open.block != g.block && open.block.Dominates(g.block) {
			break
		}
	}
	return nil
}

// before goes from a point to the last event that bears on a cell. With none, it goes straight to the root's definition.
func (s *search) before(c cell, at point) origins {
	if c.path.stored() && c.facet.ofContent() && c.path.has(element) {
		return nil
	}
	if strings.Count(string(c.path), "/") > maxPathSteps {
		return origins{{Kind: cutShort, Doubt: fmt.Sprintf("a Message's text lies more than %d fields deep in %s", maxPathSteps, s.fn.Name())}}
	}
	events := s.eventsOf(c)
	for _, e := range slices.Backward(events) {
		if e.precedes(at) {
			return s.solve(goal{c, e.point}, func() origins { return s.after(c, e) })
		}
	}
	if definition, ok := c.root.(ssa.Instruction); len(events) == 0 || len(at.block.Preds) == 0 || ok && definition.Block() == at.block {
		return s.solve(goal{cell: c}, func() origins { return s.defined(c).without(undone) })
	}
	return s.merge(c, at.block, func(int) cell { return c })
}

// A way is one of the alternatives that meet at a join. Those with the same root hold the same thing.
type way struct {
	root  ssa.Value
	found origins
}

// merge joins what the predecessors of a block bring.
func (s *search) merge(c cell, block *ssa.BasicBlock, brought func(pred int) cell) origins {
	g := goal{c, point{block: block, index: -1}}
	if open := s.openAs(g); open != nil {
		return origins{{Kind: fromLastRound, local: local{round: open}}}
	}
	return s.solve(g, func() origins {
		if isHeader(block) {
			s.open = append(s.open, &g)
			defer func() { s.open = s.open[:len(s.open)-1] }()
		}
		var ways []way
		for i, pred := range block.Preds {
			if c.facet.hazard() == Volatile && s.steady(block) && !s.taken(pred, block) {
				continue
			}
			from := brought(i)
			found, bounded := s.bound(from, pred, block)
			if !bounded {
				found = s.before(from, endOf(pred))
			}
			ways = append(ways, way{from.root, found})
		}
		return s.closeLoop(&g, join(ways))
	})
}

// join takes a sort or a limit on one way for one on all, since the test that skips it mostly shows it to be needless.
func join(ways []way) (all origins) {
	drawn := func(o origin) bool { return o.momentary() && !o.Text.known() }
	settled := slices.ContainsFunc(ways, func(w way) bool { return !slices.ContainsFunc(w.found, drawn) && !w.found.has(fromLastRound) })
	for _, w := range ways {
		if slices.ContainsFunc(ways, func(other way) bool { return other.root == w.root && other.found.has(undone) }) && !w.found.has(undone) {
			continue
		}
		if all = all.with(w.found...); settled {
			all = all.edited(func(o *origin) {
				if drawn(*o) {
					o.Doubt = cmp.Or(o.Doubt, "the value drawn at "+o.Source.String()+" is used on one branch only, and may be the default for a stored one")
				}
			})
		}
	}
	return all
}

// after returns what a cell holds once an event has happened.
func (s *search) after(c cell, e event) origins {
	rest, within := c.path.below(e.path)
	var value ssa.Value
	switch instr := e.instr.(type) {
	case ssa.CallInstruction:
		return s.effect(c, e, instr)
	case *ssa.MapUpdate:
		value = instr.Value
	case *ssa.Store:
		if value = instr.Val; e.captures {
			return s.source(CommandOutput, c.facet == long, instr)
		}
		if !within && !fillsInTurn(instr) {
			return s.before(c, e.point)
		}
	}
	if !within {
		return s.before(c, e.point).grownBy(e.instr)
	}
	found := s.trace(value, rest, c.facet, e.point)
	if store, ok := e.instr.(*ssa.Store); ok && s.messageOwner(store.Addr) != nil {
		found = s.asMessage(found, c.facet, store)
	}
	// A later pass reads the same time back from an object, and mostly from a map, which is a cache or holds annotations.
	if c.path.stored() || is[*ssa.MapUpdate](e.instr) {
		found = slices.DeleteFunc(slices.Clone(found), func(o origin) bool { return o.momentary() })
	}
	// One element of a collection does not replace the others.
	if e.path.has(element) {
		return s.before(c, e.point).with(found...)
	}
	return found
}

// defined returns what a cell holds when its root is computed.
func (s *search) defined(c cell) origins {
	if c.path.stored() && c.facet != order {
		return s.anySize(c.facet)
	}
	switch v := c.root.(type) {
	case *ssa.Parameter, *ssa.FreeVar:
		return origins{{Kind: fromParameter, Slot: slices.Index(slotsOf(s.fn), v), Path: c.path, Facet: c.facet}}
	case *ssa.Phi:
		return s.merge(c, v.Block(), func(i int) cell { return s.cellOf(v.Edges[i], c.path, c.facet) })
	case *ssa.UnOp:
		if v.Op == token.MUL || v.Op == token.SUB {
			return s.trace(v.X, c.path, c.facet, pointOf(v))
		}
	case *ssa.BinOp:
		// A quotient may be too coarse to change between passes.
		if v.Op == token.ADD || v.Op == token.SUB {
			found := s.trace(v.X, "", c.facet, pointOf(v)).with(s.trace(v.Y, "", c.facet, pointOf(v))...)
			if model.IsStringValue(v.Type()) {
				return s.asText(found, c.facet, v).grownBy(v)
			}
			return found
		}
	case *ssa.MakeInterface:
		if c.path == "" && c.facet.ofContent() {
			return s.render(v.X, "", v.X.Type(), c.facet, v)
		}
		return s.trace(v.X, c.path, c.facet, pointOf(v))
	case *ssa.Slice:
		if high, ok := integer(v.High); c.facet.hazard() == Volatile && (!ok || high > 0) || c.path != "" {
			return s.trace(v.X, c.path, c.facet, pointOf(v))
		}
	case *ssa.Call:
		return s.result(v, 0, c)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return s.result(call, v.Index, c)
		}
	}
	return nil
}

func (t *tracer) source(cause Cause, asked bool, at ssa.Instruction) origins {
	if !asked {
		return nil
	}
	return origins{{Cause: cause, Source: t.site(at.Pos())}}
}

// anySize is the answer for data that comes from outside: its collections have no bound.
func (t *tracer) anySize(f facet) origins {
	if f != many {
		return nil
	}
	return origins{{Cause: Collection}}
}
