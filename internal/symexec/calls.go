package symexec

import (
	"slices"
	"strings"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/model"
)

// A callGroup holds the paths on which a call goes to the same function.
type callGroup struct {
	callee *ir.Func
	states []*State
}

// call takes a call on all paths. live holds the registers that are needed after it.
func (x *operation) call(states []*State, live []ir.Reg) []*State {
	if x.joins > 0 {
		states = x.split(states, x.neededToTreat)
	}
	var groups []callGroup
	x.out = make([]*State, 0, len(states))
	take := func(s *State, callee *ir.Func, args []*Term) {
		x.made = 0
		if callee != nil && onlyCompares(callee) && len(args) >= 2 {
			a, b := args[len(args)-2], args[len(args)-1]
			x.notify(s, &Event{Kind: Compare, Place: x.Place, Value: a, Other: b, Addr: trueTerm})
		}
		how := x.treat(s, callee, args)
		if x.OnCall != nil {
			x.OnCall(x.Place, callee, how)
		}
		if how != Followed {
			x.passOver(s, callee, args, how)
			return
		}
		s.enter(callee, args, live, x.Instr.Dst)
		i := slices.IndexFunc(groups, func(g callGroup) bool { return g.callee == callee })
		if i < 0 {
			i, groups = len(groups), append(groups, callGroup{callee, make([]*State, 0, len(states))})
		}
		groups[i].states = append(groups[i].states, s)
	}
	for _, s := range states {
		x.eachTarget(s, take)
	}
	for i, g := range groups {
		x.Entered[g.callee.Name] = true
		frame := &Frame{Func: g.callee, Call: x.Place, depth: x.Frame.depth + 1, id: mix(x.id, uint64(i)), typeArgs: x.Frame.typeArgs}
		if x.Instr.Op != ir.OpCall {
			frame.id = mix(x.id, hashText(g.callee.Name))
		}
		if len(x.Instr.Methods) > 0 {
			frame.typeArgs = x.Instr.Methods
		}
		own, other, mentioned := x.pass.own, x.pass.other, len(x.pass.mentioned)
		returned := x.execute(frame, g.states)
		if len(x.pass.tracked) == 0 {
			x.scouted[mix(x.id, hashText(g.callee.Name))] = x.pass.mentioned[mentioned:]
		}
		for _, s := range returned {
			x.resume(s, g.callee, live, x.pass.own == own && x.pass.other > other)
		}
	}
	return x.out
}

// onlyCompares reports whether a function compares its last two arguments, and edits at most its own copies of them.
func onlyCompares(f *ir.Func) bool {
	return f.Traits.Has(ir.Comparer) && (!f.Traits.Has(ir.Writes) || f.Summary.Complete && len(f.Summary.Edits)+len(f.Summary.Escapes) == 0)
}

// passOver stands in for a call that is not followed, once for each thing that the conditions which it is given may be.
func (x *operation) passOver(s *State, callee *ir.Func, args []*Term, how Treatment) {
	// A split rewrites the results of a path, so the arguments ride there.
	x.treatment, s.results = how, args
	for _, s := range x.split([]*State{s}, func(s *State) *Term { return x.neededToPassOver(s, callee, s.results) }) {
		args, s.results, x.made = s.results, nil, 0
		switch how {
		case Unresolved:
			x.callUnknown(s, args)
		case Summarised:
			x.callBySummary(s, callee, args)
		default:
			x.Skipped[callee.Name] = true
			x.callUnfollowed(s, callee, args)
		}
	}
}

func (s *State) enter(callee *ir.Func, args []*Term, live []ir.Reg, result ir.Reg) {
	kept := make([]*Term, len(live))
	for i, r := range live {
		if kept[i] = Zero; r != result {
			kept[i] = s.reg(r)
		}
	}
	// The registers are the path's own, so that their array can serve the callee, and then the caller again.
	s.caller, s.regs = suspend(kept, s.caller), append(s.regs[:0], make([]*Term, callee.Regs)...)
	for i, arg := range args[:min(len(args), len(callee.Params))] {
		s.regs[i] = arg.mark(callee.Params[i].Type)
	}
}

// resume returns to the caller. If the callee looked for other types only, a nil from it shows nothing: the rest may hold them.
func (x *operation) resume(s *State, callee *ir.Func, live []ir.Reg, forOthers bool) {
	results := s.results
	if forOthers && callee.Traits.Has(ir.Searches) && results[0].IsZero() {
		results = slices.Clone(results)
		results[0] = &Term{kind: zeroKind, traits: Rest, place: x.Place}
	}
	s.regs = append(s.regs[:0], make([]*Term, x.Frame.Func.Regs)...)
	for i, r := range live {
		s.regs[r] = s.caller.regs[i]
	}
	s.caller, s.results = s.caller.caller, nil
	switch len(results) {
	case 0:
		x.yield(s, Zero)
	case 1:
		result := results[0]
		if !result.IsZero() || callee.Traits.Has(ir.Searches) {
			result = x.noteFind(s, result, true)
		}
		x.yield(s, result)
	default:
		if callee.Traits.Has(ir.Searches) {
			results = slices.Clone(results)
			for i, result := range results {
				if result == Zero {
					results[i] = Zero.foundAt(x.Place)
				}
			}
		}
		x.yield(s, compound(tuple, "", results...))
	}
}

// callUnknown stands in for a function value or an interface method whose target is not known.
func (x *operation) callUnknown(s *State, args []*Term) {
	in := x.Instr
	switch {
	case args[0].IsZero() && (in.Op == ir.OpCallValue || in.Dst == ir.NoReg):
		// Either a defer statement that was not reached, or a nil function.
		if in.Dst == ir.NoReg {
			x.yield(s, nil)
		}
	case in.Flags.Has(ir.NamedClock):
		x.yield(s, x.make(clock, 0))
	case in.Flags.Has(ir.MayReadClock):
		x.yield(s, x.make(clock, Havocked))
	case in.Op == ir.OpInvoke && in.N == ir.InvokeGetter && !in.Flags.Has(ir.Echoes) && x.hasPseudoFields(args[0]):
		value := s.memory.load(args[0].at(in.Field))
		if in.Type == nil && value.IsSymbolic() && (args[0].Has(Listed) || args[0].typ != nil && !strings.HasPrefix(in.Name, "Get")) {
			x.obscure(value, args[0])
		}
		x.yield(s, value)
	case in.Op == ir.OpInvoke && in.N == ir.InvokeGetter:
		x.yield(s, x.opaque(args...))
	case in.Op == ir.OpInvoke && in.N == ir.InvokeSetter && x.hasPseudoFields(args[0]):
		x.write(s, args[0].at(in.Field), args[1])
		x.yield(s, nil)
	default:
		if in.Op == ir.OpInvoke && model.NamedForSaving(in.Name) {
			x.submit(s, args[1:])
		}
		x.havoc(s, args, anyKind)
		for _, arg := range args[1:] {
			x.clobber(s, arg)
		}
		if in.Flags.Has(ir.ReadsServer) {
			x.yield(s, x.fetched())
		} else {
			x.yield(s, x.opaque(args...))
		}
	}
}

// hasPseudoFields reports whether an interface's value is known by its getters alone.
func (x *operation) hasPseudoFields(receiver *Term) bool {
	switch {
	case receiver.typ == nil:
		return receiver.IsSymbolic()
	case x.Instr.Type == nil && x.Instr.N == ir.InvokeGetter:
		return receiver.IsSymbolic()
	}
	return receiver.typ.IsInterface()
}

// submit takes the objects among the arguments of a method that is named for saving to have their status saved.
func (x *operation) submit(s *State, args []*Term) {
	for _, arg := range args {
		if arg.typ.IsPointer(ir.Holder) && arg.typ.Elem.Pointer {
			arg = s.memory.load(arg).mark(arg.typ.Elem)
		}
		if arg.typ.IsPointer(ir.Holder) && arg.typ.Object {
			x.emit(s, &Event{Kind: Submit, Place: x.Place, Value: arg})
		}
	}
}

// maxNested is how often a wrapper may run inside itself, as a trace does that is around a step which has traces of its own.
const maxNested = 4

// recursesAgain reports whether a call would go past the one round to which recursion is unrolled.
func (x *operation) recursesAgain(callee *ir.Func) bool {
	running := 0
	for at := range x.Outward() {
		if at.Frame.Func == callee {
			running++
		}
	}
	if !callee.Traits.Has(ir.Recursive) {
		return running >= maxNested
	}
	// A large cycle is entered only from outside, once its own run has shown what that costs.
	return running >= 2 || !callee.Light() && (running > 0 || !callee.Summary.Complete)
}
