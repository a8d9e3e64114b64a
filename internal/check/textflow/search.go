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

const (
	// maxGoals bounds one search in one function.
	maxGoals = 20000
	// maxPathSteps ends the search through a type that holds itself.
	maxPathSteps = 12
)

// A cell is one part of a value.
type cell struct {
	root ssa.Value
	path path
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
func (s *search) trace(v ssa.Value, p path, at point) origins {
	return s.before(s.cellOf(v, p), at).without(undone)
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
	if c.path.stored() && c.path.has(element) && !c.path.has(spine) {
		return nil
	}
	if strings.Count(string(c.path), "/") > maxPathSteps {
		return origins{{Kind: cutShort, Doubt: fmt.Sprintf("a Message's text lies more than %d fields deep in %s", maxPathSteps, s.fn.Name())}}
	}
	events := s.eventsOf(c)
	for _, e := range slices.Backward(events) {
		if e.block == at.block && e.index < at.index {
			return s.solve(goal{c, e.point}, func() origins { return s.after(c, e) })
		}
	}
	if definition, ok := c.root.(ssa.Instruction); len(events) == 0 || len(at.block.Preds) == 0 || ok && definition.Block() == at.block {
		return s.solve(goal{cell: c}, func() origins { return s.defined(c).without(undone) })
	}
	return s.merge(c, at.block, func(int) cell { return c })
}

// merge joins what the predecessors of a block bring.
func (s *search) merge(c cell, block *ssa.BasicBlock, brought func(pred int) cell) origins {
	g := goal{c, point{block, -1}}
	if open := s.openAs(g); open != nil {
		return origins{{Kind: fromLastRound, local: local{round: open}}}
	}
	return s.solve(g, func() origins {
		if isHeader(block) {
			s.open = append(s.open, &g)
			defer func() { s.open = s.open[:len(s.open)-1] }()
		}
		var ways []origins
		for i, pred := range block.Preds {
			if s.hazard == Volatile && s.steady(block) && !s.taken(pred, block) {
				continue
			}
			found := s.along(brought(i), pred, block)
			if brought(i) != c {
				found = found.without(undone)
			}
			ways = append(ways, found)
		}
		return s.closeLoop(&g, join(ways))
	})
}

// along returns what a cell holds on the way from one block to the next, which a test of its length may have chosen.
func (s *search) along(c cell, from, to *ssa.BasicBlock) origins {
	for _, e := range s.eventsOf(c) {
		switch {
		case e.block != from || e.test == nil:
		case e.test.single == to:
			return nil
		case e.test.limits && s.hazard == Unbounded:
			return origins{{Kind: undone}}
		}
	}
	return s.before(c, point{from, len(s.code[from.Index])})
}

// join takes a sort or a limit on one way for one on all, since the test that skips it mostly shows it to be needless.
func join(ways []origins) (all origins) {
	drawn := func(o origin) bool { return o.momentary() && !o.Text.IsValid() }
	mended := slices.ContainsFunc(ways, func(way origins) bool { return way.has(undone) })
	for _, way := range ways {
		if way.has(undone) == mended {
			all = all.with(way...)
		}
	}
	if !slices.ContainsFunc(ways, func(way origins) bool { return !slices.ContainsFunc(way, drawn) && !way.has(fromLastRound) }) {
		return all
	}
	return all.edited(func(o *origin) {
		if drawn(*o) {
			o.Doubt = cmp.Or(o.Doubt, "the value drawn at "+brief(o.Source)+" is used on one branch only, and may be the default for a stored one")
		}
	})
}

// after returns what a cell holds once an event has happened.
func (s *search) after(c cell, e event) origins {
	rest, within := c.path.below(e.path)
	switch call, isCall := e.instr.(ssa.CallInstruction); {
	case isCall:
		return s.effect(c, e, call)
	case e.test != nil:
		return s.before(c, e.point)
	case e.value == nil:
		return s.source(CommandOutput, "", e.instr)
	case !within:
		return s.before(c, e.point).grownBy(e.instr)
	}
	found := s.trace(e.value, rest, e.point)
	if store, ok := e.instr.(*ssa.Store); ok && s.plays(store.Addr, model.Message) != nil {
		found = s.asMessage(found, store)
	}
	// A later pass reads the same time back from an object, and mostly from a map, which is a cache or holds annotations.
	if c.path.stored() || is[*ssa.MapUpdate](e.instr) {
		found = found.except(func(o origin) bool { return o.momentary() })
	}
	// One element of a collection does not replace the others.
	if e.path.has(element) {
		return s.before(c, e.point).with(found...)
	}
	return found
}

// defined returns what a cell holds when its root is computed.
func (s *search) defined(c cell) origins {
	if c.path.stored() && !s.isOrder(c.path) {
		return s.anySize(c.path)
	}
	switch v := c.root.(type) {
	case *ssa.Parameter, *ssa.FreeVar:
		return origins{{Kind: fromParameter, Slot: slices.Index(s.slots, v), Path: c.path}}
	case *ssa.Phi:
		return s.merge(c, v.Block(), func(i int) cell { return s.cellOf(v.Edges[i], c.path) })
	case *ssa.UnOp:
		if v.Op == token.MUL || v.Op == token.SUB {
			return s.trace(v.X, c.path, s.at(v))
		}
	case *ssa.BinOp:
		// A quotient may be too coarse to change between passes.
		if v.Op == token.ADD || v.Op == token.SUB {
			found := s.trace(v.X, "", s.at(v)).with(s.trace(v.Y, "", s.at(v))...)
			if model.IsStringValue(v.Type()) {
				return s.asText(found, v).grownBy(v)
			}
			return found
		}
	case *ssa.MakeInterface:
		if c.path == "" {
			return s.render(v.X, "", v.X.Type(), v)
		}
		return s.trace(v.X, c.path, s.at(v))
	case *ssa.Slice:
		if high, ok := integer(v.High); s.hazard == Volatile && (!ok || high > 0) || !c.path.whole() {
			return s.trace(v.X, c.path, s.at(v))
		}
	case *ssa.Call:
		return s.result(v, 0, c.path)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return s.result(call, v.Index, c.path)
		}
	}
	return nil
}
