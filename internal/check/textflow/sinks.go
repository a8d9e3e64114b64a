package textflow

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// stored returns the origins of the Messages that the function or its callees store.
func (s *search) stored() (all origins) {
	var lists origins
	edits := map[bool]bool{}
	for _, block := range s.fn.Blocks {
		for i, instr := range s.code[block.Index] {
			at := point{block, i}
			switch instr := instr.(type) {
			case *ssa.Store:
				p, ok := s.sink(instr)
				if !ok {
					continue
				}
				found := s.trace(instr.Val, p, at)
				if p == "" {
					found = s.asMessage(found, instr)
				}
				if found = s.setAt(found, instr, block); p.has(element) {
					lists = lists.with(found...)
				} else {
					all, edits[s.steady(block)] = all.with(found...), true
				}
			case *ssa.MakeClosure:
				// A literal that is put away, as an option is, stores what it captures whenever it is run.
				isCall := func(user ssa.Instruction) bool {
					return is[*ssa.Call](user) || is[*ssa.Defer](user) || is[*ssa.Go](user)
				}
				if literal := literalOf(instr); literal != nil && !slices.ContainsFunc(*instr.Referrers(), isCall) {
					to := s.closure(literal, make([]ssa.Value, len(literal.Params)))
					all = all.with(s.setAt(s.substitute(s.ask(to, question{Exit: stores}).without(fromSource), to, instr, at), instr, block)...)
				}
			case ssa.CallInstruction:
				for _, to := range s.callees(instr) {
					all = all.with(s.setAt(s.storedBy(to, instr, at), instr, block)...)
				}
			}
		}
	}
	// A setter that edits only on a transition appends only an absent type, though a flag or an index may hide that.
	if s.hazard == Volatile && edits[false] && !edits[true] {
		lists = lists.edited(func(o *origin) { o.Excuse = s.fn.Name() + " ignores a new Message" })
	}
	return all.with(lists...)
}

// setAt notes the instruction that stores some Messages, and weighs the tests on the way to the block in which it runs.
func (b *body) setAt(found origins, instr ssa.Instruction, block *ssa.BasicBlock) origins {
	return found.without(undone).edited(func(o *origin) {
		if o.Kind == fromSource {
			o.set = cmp.Or(o.set, instr)
		}
		if b.hazard == Unbounded {
			return
		}
		if b.guarded(o, instr, cmp.Or(o.set, instr)); !b.steady(block) {
			o.Excuse = "the set at " + brief(b.site(instr.Pos())) + " runs only on a transition"
		}
	})
}

// harms reports whether the hazard matters in a type of condition. Only the standard one limits its Message.
func (t *tracer) harms(shape *model.Shape) bool {
	return shape != nil && (t.hazard == Volatile || shape.Standard() || model.QualifiedName(shape.Struct) == model.StandardConfigurationName)
}

// sink reports whether a store puts a Message, a condition or a list of them where others see it, and gives the path to the Message.
func (b *body) sink(store *ssa.Store) (p path, ok bool) {
	shape := b.plays(store.Addr, model.Message)
	if shape == nil {
		shape, p = b.messages(store.Val.Type())
	}
	if !b.harms(shape) {
		return "", false
	}
	place := b.cellOf(store.Addr, "")
	switch root := place.root.(type) {
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.Slice:
		return p, place.path.stored()
	case *ssa.Call:
		// A constructor gives a new condition, and a look-up one of a list.
		looksUp := root.Call.IsInvoke() || slices.ContainsFunc(root.Call.Args, func(arg ssa.Value) bool { return b.known.Holds(arg.Type()) })
		return p, looksUp || place.path.stored()
	}
	return p, true
}

func (s *search) storedBy(to callee, call ssa.CallInstruction, at point) (found origins) {
	switch {
	case to.does == model.Configures && to.fn.Name() == "WithMessage" && to.slots[0] != nil && s.harms(s.shape(to.slots[0].Type())):
		return s.asMessage(s.trace(to.slots[len(to.slots)-1], "", at), call)
	case to.does == model.SetsCondition || to.does == model.UnknownBehaviour && to.unknown():
	case to.syntax != nil && (to.fn == nil || s.entries[to.syntax]):
		if !s.inTest(s.fn) && s.bodyOf(to).asked == 0 {
			s.called[to.syntax] = true
		}
		fallthrough
	case to.fact != nil:
		return s.substitute(s.ask(to, question{Exit: stores}), to, call, at)
	default:
		return nil
	}
	for _, arg := range to.slots {
		if arg == nil {
			continue
		}
		if shape, p := s.messages(arg.Type()); s.harms(shape) {
			found = found.with(s.trace(arg, p, at)...)
		}
	}
	// An interface with no visible implementation stores what its setter is given.
	names := func(verb string) bool { return to.fn != nil && strings.HasPrefix(strings.ToLower(to.fn.Name()), verb) }
	if len(found) == 0 || slices.ContainsFunc([]string{"set", "update", "add", "mark", "with"}, names) {
		return found
	}
	return s.doubted(found, call, "may store")
}

// settles reports whether an origin in an exported function's answer is the package's own to report, and reports it.
func (b *body) settles(q question, o *origin) bool {
	switch {
	case q.Exit == stores:
		return o.Kind != fromParameter || b.takesAnySize(o)
	case q.Exit == effect || o.at == nil || o.momentary() || o.Kind != fromSource && !b.takesAnySize(o):
		return false
	}
	// A condition that is handed to another package is there to be stored.
	shape, p := b.messages(b.fn.Signature.Results().At(q.Slot).Type())
	if !b.harms(shape) || p != q.Path {
		return false
	}
	b.report(*o)
	return true
}

// takesAnySize reports whether an origin is a collection that callers who are not seen may fill as they like.
func (b *body) takesAnySize(o *origin) bool {
	variadic := b.fn.Signature.Variadic() && o.Slot == len(b.fn.Params)-1
	public := b.fn.Object() != nil && b.fn.Object().Exported()
	return o.Kind == fromParameter && b.isSize(o.Path) && !variadic && (public || !b.called[b.fn.Syntax()])
}
