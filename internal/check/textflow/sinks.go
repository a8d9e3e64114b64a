package textflow

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// stored returns the origins of the Messages that the function or its callees store.
func (s *search) stored(f facet) (all origins) {
	var lists origins
	edits := map[bool]bool{}
	for instr, at := range s.instructions() {
		var found origins
		into := &all
		switch instr := instr.(type) {
		case *ssa.Store:
			shape, p, ok := s.sink(instr)
			if !ok || f == long && !shape.Standard() {
				continue
			}
			if found = s.trace(instr.Val, p, f, at); p == "" {
				found = s.asMessage(found, f, instr)
			}
			if p.has(element) {
				into = &lists
			} else {
				edits[s.steady(at.block)] = true
			}
		case *ssa.MakeClosure:
			// A literal that is put away stores what it captures whenever it is run.
			if literal := literalOf(instr); literal != nil && !slices.ContainsFunc(*instr.Referrers(), isCall) {
				to := s.closure(literal, make([]ssa.Value, len(literal.Params)))
				found = s.substitute(s.ask(to, question{Exit: stores, Facet: f}).without(fromSource), to, instr, at)
			}
		case ssa.CallInstruction:
			for _, to := range s.callees(instr) {
				found = found.with(s.storedBy(to, instr, f, at)...)
			}
		}
		*into = into.with(found.without(undone).edited(func(o *origin) {
			if o.Kind == fromSource && o.set == nil {
				o.set = instr
			}
			if f == long {
				return
			}
			if s.guarded(o, instr, cmp.Or(o.set, instr)); !s.steady(at.block) {
				o.Excuse = "the set at " + s.site(instr.Pos()).String() + " runs only on a transition"
			}
		})...)
	}
	// A setter that edits only on a transition appends only an absent type, though a flag or an index may hide that.
	if f != long && edits[false] && !edits[true] {
		lists = lists.edited(func(o *origin) { o.Excuse = s.fn.Name() + " ignores a new Message" })
	}
	return all.with(lists...)
}

// sink reports whether a store puts a Message, a condition or a list of them where others see it, and gives the path to the Message.
func (b *body) sink(store *ssa.Store) (shape *model.Shape, p path, ok bool) {
	if shape = b.messageOwner(store.Addr); shape == nil {
		if shape, p = b.messages(store.Val.Type()); shape == nil {
			return nil, "", false
		}
	}
	root, place := b.place(store.Addr)
	if place.stored() {
		return shape, p, true
	}
	switch root := root.(type) {
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.Slice:
		return nil, "", false
	case *ssa.Call:
		// A constructor gives a new condition, and a look-up one of a list.
		return shape, p, root.Call.IsInvoke() || slices.ContainsFunc(root.Call.Args, func(arg ssa.Value) bool { return b.known.Holds(arg.Type()) })
	}
	return shape, p, true
}

func (s *search) storedBy(to callee, call ssa.CallInstruction, f facet, at point) (found origins) {
	switch node := s.nodeOf(to.fn); {
	case to.does == model.Configures && to.fn.Name() == "WithMessage" && s.configuresCondition(to.fn, f):
		return s.asMessage(s.trace(to.slots[1], "", f, at), f, call)
	case to.does == model.SetsCondition || to.does == model.UnknownBehaviour && s.isUnknown(to):
	case to.literal != nil || node != nil && s.entries[node.Syntax]:
		if !s.inTest(s.fn) && s.bodyOf(to).asked == 0 {
			s.called[s.bodyOf(to).fn] = true
		}
		fallthrough
	case s.factOf(to.fn) != nil:
		return s.substitute(s.ask(to, question{Exit: stores, Facet: f}), to, call, at)
	default:
		return nil
	}
	for _, arg := range to.slots {
		if arg == nil {
			continue
		}
		if shape, p := s.messages(arg.Type()); shape != nil && (f != long || shape.Standard()) {
			found = found.with(s.trace(arg, p, f, at)...)
		}
	}
	// An interface with no visible implementation stores what its setter is given.
	if to.does == model.SetsCondition || to.fn != nil && isSetterName(to.fn.Name()) {
		return found
	}
	return s.doubted(found, call, "may store")
}

func (t *tracer) configuresCondition(method *types.Func, f facet) bool {
	receiver := method.Signature().Recv()
	return receiver != nil && t.shape(receiver.Type()) != nil && (f != long || model.QualifiedName(model.Deref(receiver.Type())) == model.StandardConfigurationName)
}

func isCall(instr ssa.Instruction) bool {
	_, ok := instr.(ssa.CallInstruction)
	return ok
}

func isSetterName(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"set", "update", "add", "mark", "with"}, func(verb string) bool { return strings.HasPrefix(name, verb) })
}

// settles reports whether an origin in an exported function's answer is the package's own to report, and reports it.
func (t *tracer) settles(b *body, q question, o *origin) bool {
	switch {
	case q.Exit == stores:
		return o.Kind != fromParameter || b.takesAnySize(o)
	case q.Exit == effect || o.at == nil || o.momentary() || o.Kind != fromSource && !b.takesAnySize(o):
		return false
	}
	// A condition that is handed to another package is there to be stored.
	shape, p := t.messages(b.fn.Signature.Results().At(q.Slot).Type())
	if shape == nil || p != q.Path || q.Facet == long && !shape.Standard() {
		return false
	}
	t.report(*o, q.Facet, b.fn)
	return true
}

// takesAnySize reports whether an origin is a collection that callers who are not seen may fill as they like.
func (b *body) takesAnySize(o *origin) bool {
	variadic := b.fn.Signature.Variadic() && o.Slot == len(b.fn.Params)-1
	public := b.fn.Object() != nil && b.fn.Object().Exported()
	return o.Kind == fromParameter && o.Facet == many && !variadic && (public || !b.called[b.fn])
}
