package inplacecond

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/check"
	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

const lostAppend rule.Name = "lost-append"

const (
	olderAlias    check.Cause = "alias"
	droppedResult check.Cause = "result"
)

// An append to a local copy is found along with the other writes to one, by lost-write's checker.
var _ = rules.Add(check.Rule{
	Name: lostAppend,
	Watch: func(fn *check.Function) {
		fn.On(func(s *symexec.State, e *symexec.Event) { overwritten(fn, s, e) }, symexec.Write)
	},
	Inspect: each(body.dropped),
	Word: func(f *check.Fault) (string, string) {
		switch f.Cause {
		case olderAlias:
			return "an older alias of the list is assigned over it, so a condition that was added meanwhile is lost", "make every update to one of the two"
		case droppedResult:
			return "the list that " + f.Subject + " returns is dropped, so a condition that it adds is lost", "assign the result"
		}
		return "a condition is added to " + copyOf(f) + ", so the addition is lost", computeNew + " to its owner, or take a pointer"
	},
	Steps: map[check.Role]string{check.Snapshot: "the copy is made here", check.Write: "the condition is added here"},
})

// overwritten checks a list that is assigned over another: if both grew from
// the stored one, each on its own, what was added to the other is lost.
func overwritten(fn *check.Function, s *symexec.State, e *symexec.Event) {
	if !e.Value.Appended() || !e.Addr.Root().Type().Is(ir.Holder) || e.Addr.Root().IsCell() && !e.Addr.Root().Type().Object {
		return
	}
	earlier := lastAssignment(s, e.Addr)
	if earlier == nil || !earlier.Value.Appended() || earlier.Value.GrewRest() {
		return
	}
	other := earlier.Value
	if stem := e.Value.Stem(); !stem.IsSymbolic() || !symexec.Same(stem, other.Stem()) || e.Value.GrewFrom(other) {
		return
	}
	kept, dropped := s.Lists(e.Value)[0], s.At(earlier).Lists(other)[0].Conditions
	if len(dropped) == 0 {
		return
	}
	added := dropped[len(dropped)-1]
	if slices.ContainsFunc(kept.Conditions, func(c symexec.Condition) bool { return !s.Differ(c.Type, added.Type) }) {
		return
	}
	f := &check.Fault{Rule: lostAppend, Cause: olderAlias, At: e.Place.Own().Site()}
	f.AddSite(check.Write, other.Place().Own().Site())
	f.Pass(e.Place)
	f.Assumes = symexec.Present
	fn.Report(f.On(s))
}

// lastAssignment returns the latest write to a list that has not been saved since, or nil.
func lastAssignment(s *symexec.State, list *symexec.Term) *symexec.Event {
	for e := range s.Trace() {
		if e.Kind == symexec.Write && symexec.Same(e.Addr, list) {
			return e
		}
		if e.Kind == symexec.Save && e.OnStatus() {
			break
		}
	}
	return nil
}

// dropped checks an append, or a call that returns a longer list, whose result goes nowhere.
func (b body) dropped(call *ssa.Call) {
	i := slices.IndexFunc(call.Call.Args, func(arg ssa.Value) bool { return b.typeOf(arg).IsValue(ir.List) })
	if i < 0 || !b.grows(call) || !b.onlyGrownOrSorted(call, map[ssa.Value]bool{}, false) {
		return
	}
	cause, ok := b.listOrigin(call.Call.Args[i], map[ssa.Value]bool{})
	if !ok {
		return
	}
	f := &check.Fault{Rule: lostAppend, Cause: cause, At: b.Package.Site(call.Pos())}
	if param, ok := call.Call.Args[i].(*ssa.Parameter); ok {
		f.Subject = param.Name()
	}
	if !isAppend(call) {
		callee := b.Package.Callee(&call.Call)
		if callee.Traits.Has(ir.Saves) {
			return
		}
		f.Unless(check.DryRun, len(*call.Referrers()) > 0 && call.Call.Signature().Results().Len() > 1 && len(callee.Summary.Edits) == 0)
		f.Cause, f.Subject = droppedResult, callee.Label
	}
	b.Report(f)
}

func isAppend(call *ssa.Call) bool {
	builtin, ok := call.Call.Value.(*ssa.Builtin)
	return ok && builtin.Name() == "append"
}

// grows reports whether v is a longer version of some list.
func (b body) grows(v ssa.Value) bool {
	if converted, ok := v.(*ssa.ChangeType); ok {
		v = converted.X
	}
	if part, ok := v.(*ssa.Extract); ok {
		v = part.Tuple
	}
	call, ok := v.(*ssa.Call)
	if !ok {
		return false
	}
	if isAppend(call) {
		_, copies := call.Call.Args[0].(*ssa.Const)
		_, splices := call.Call.Args[0].(*ssa.Slice)
		return !copies && !splices
	}
	callee := b.Package.Callee(&call.Call)
	return callee != nil && callee.Summary.Result == ir.GrownList
}

// onlyGrownOrSorted reports whether nothing is done with a list but to grow or
// sort it. With storedBack, the longer list may be stored; its fate is then judged there.
func (b body) onlyGrownOrSorted(v ssa.Value, seen map[ssa.Value]bool, storedBack bool) bool {
	if seen[v] {
		return true
	}
	seen[v] = true
	return !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.DebugRef:
			return false
		case *ssa.Phi, *ssa.ChangeType, *ssa.MakeInterface:
			return !b.onlyGrownOrSorted(user.(ssa.Value), seen, storedBack)
		case *ssa.Extract:
			return b.typeOf(user).IsValue(ir.List) && !b.onlyGrownOrSorted(user, seen, storedBack)
		case *ssa.Store:
			return !storedBack || !b.grows(user.Val) || !sameCell(user.Addr, seen)
		case *ssa.Call:
			grown := b.grows(user) && (!isAppend(user) || user.Call.Args[0] == v)
			return !b.Package.Sorts(&user.Call) && (!grown || !b.onlyGrownOrSorted(user, seen, storedBack))
		}
		return true
	})
}

// sameCell reports whether addr is where one of the values was loaded from.
func sameCell(addr ssa.Value, values map[ssa.Value]bool) bool {
	var same func(x, y ssa.Value) bool
	same = func(x, y ssa.Value) bool {
		first, isField := x.(*ssa.FieldAddr)
		second, alsoField := y.(*ssa.FieldAddr)
		return x == y || isField && alsoField && first.Field == second.Field && same(first.X, second.X)
	}
	for v := range values {
		if load, ok := v.(*ssa.UnOp); ok && same(load.X, addr) {
			return true
		}
	}
	return false
}

func (b body) onlySorts(closure *ssa.MakeClosure) bool {
	return !slices.ContainsFunc(*closure.Referrers(), func(user ssa.Instruction) bool {
		call, ok := user.(*ssa.Call)
		return !ok || !b.Package.Sorts(&call.Call)
	})
}
