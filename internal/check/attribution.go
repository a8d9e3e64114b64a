package check

import (
	"cmp"
	"go/ast"
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
	"example.com/condlint/internal/symexec"
)

// An attribution decides which of a package's faults stand, and in which function.
type attribution struct {
	*Package
	callers     map[string][]*Function
	byName      map[string]*Function
	rulings     map[*Fault]ruling
	recurrences []recurrence
	// heard holds the faults in the order in which they were ruled on.
	heard []*Fault
}

// A recurrence is a callee's fault as a caller meets it.
type recurrence struct {
	fault   *Fault
	culprit *symexec.Place
	// cause is the callee's own fault, if the callee is in the package.
	cause *Fault
}

// An absorbed is a fault that is not reported where it shows, because its cause is another package's.
type absorbed struct {
	rule      rule.Name
	at, cause ir.Site
}

// attribute reports each fault once, in the innermost function where it holds, and marks that function for other packages.
func (p *Package) attribute() {
	a := &attribution{Package: p, callers: map[string][]*Function{}, byName: map[string]*Function{}, rulings: map[*Fault]ruling{}}
	runners := map[string][]*Function{}
	for _, fn := range p.functions {
		a.byName[fn.Name] = fn
		for name := range fn.entered {
			if !fn.enteredByParent {
				runners[name] = append(runners[name], fn)
			}
		}
	}
	for _, fn := range p.functions {
		// A closure that its function runs is called on that function's behalf.
		caller := fn
		if fn.enteredByParent {
			caller = a.byName[fn.Parent]
		}
		fn.Callees(func(name string) {
			callers := []*Function{caller}
			if !caller.entered[name] && (len(runners[name]) > 0 || p.OnlyWires(fn.Func, name)) && !fn.Calls(name) {
				// What a function only hands on is called by those that are seen to run it.
				callers = runners[name]
			}
			for _, caller := range callers {
				if name != caller.Name {
					a.callers[name] = appendNew(a.callers[name], caller)
				}
			}
		})
	}
	for _, fn := range p.functions {
		for _, f := range slices.Concat(fn.faults.all, fn.doubted.all) {
			a.place(fn, f)
		}
	}
	for _, e := range a.recurrences {
		a.credit(e)
	}
}

// credit lets the comments and baseline entries for a caller's fault cover the callee's, and shows the call there.
func (a *attribution) credit(e recurrence) {
	var cause *Fault
	if e.cause != nil {
		cause = a.reported.byPlace[e.cause.key()]
	}
	if cause == nil {
		a.result.absorbed = append(a.result.absorbed, absorbed{e.fault.Rule, e.fault.At, e.culprit.Site()})
		return
	}
	cause.also = append(cause.also, e.fault.At)
	if call := e.culprit.Frame.Call; call != nil {
		cause.AddSite(called, call.Site())
	}
}

func (a *attribution) place(fn *Function, f *Fault) {
	if f.Proof == CallerEvidence {
		a.noteSilence(f, func() string { return "the function is only a step, and its callers show whether that is a fault" })
		return
	}
	ruled := a.rulingOn(fn, f)
	if ruled.verdict == noFault {
		a.noteSilence(f, func() string { return ruled.text })
		return
	}
	if f.Later != nil {
		if f.Later(f); a.excused(f) {
			return
		}
	}
	culprit, cause := a.culprit(fn, f, ruled.verdict)
	if ruled.verdict == undecided {
		if culprit == nil {
			a.leaveUndecided(fn, f.Rule, ruled.reason)
		}
		return
	}
	a.mark(fn.Func, f)
	if culprit == nil {
		a.reported.add(f)
		return
	}
	e := recurrence{f, culprit, cause}
	a.recurrences = append(a.recurrences, e)
	a.noteSilence(f, e.blame)
	if callee := culprit.Frame.Func; callee.Traits.Has(ir.Dependency) && callee.Package != a.Path() {
		for _, r := range a.rules {
			if r.Dependency != nil {
				r.Dependency(a.Package, f, culprit)
			}
		}
	}
}

// mark keeps a function's callers in other packages quiet about a fault.
func (p *Package) mark(fn *ir.Func, f *Fault) {
	fn.Summary.Faults = appendNew(fn.Summary.Faults, string(p.kin(f.Rule)))
}

func (p *Package) kin(name rule.Name) rule.Name { return cmp.Or(p.rule(name).Kin, name) }

// passes reports whether a caller's fault is the callee's, met again.
func (a *attribution) passes(caller, callee *Fault) bool {
	through := func(site ir.Site) bool {
		return slices.ContainsFunc(caller.Through, func(p *symexec.Place) bool { return p.Site() == site })
	}
	return a.kin(caller.Rule) == a.kin(callee.Rule) && (caller.At == callee.At || through(cmp.Or(callee.Anchor, callee.At))) &&
		(len(callee.Sources) == 0 || slices.ContainsFunc(callee.Sources, through))
}

// culprit returns the innermost callee that has the fault itself, at least as surely, or nil, and that fault if the callee is in the package.
func (a *attribution) culprit(fn *Function, f *Fault, least verdict) (culprit *symexec.Place, cause *Fault) {
	for _, place := range f.Through {
		callee := place.Frame.Func
		// In a cycle each function would blame the other, so a callee is not at fault for what it has the function itself do.
		if slices.ContainsFunc(f.Through, func(p *symexec.Place) bool { return p.Frame.Func == fn.Func && p.In(place.Frame) }) {
			continue
		}
		guilty := a.blamesAbroad(f, place.Frame)
		var found *Fault
		if local := a.byName[callee.Name]; local != nil && f.mayLieIn(place.Frame) {
			all := slices.Concat(local.faults.all, local.doubted.all)
			i := slices.IndexFunc(all, func(own *Fault) bool {
				return own.Proof != CallerEvidence && a.passes(f, own) && own.At != f.At && a.rulingOn(local, own).verdict >= least
			})
			if guilty = i >= 0; guilty {
				found = all[i]
			}
		}
		if guilty && (culprit == nil || place.In(culprit.Frame)) {
			culprit, cause = place, found
		}
	}
	return culprit, cause
}

func (f *Fault) mayLieIn(call *symexec.Frame) bool {
	return !slices.ContainsFunc(f.Needs, func(step *symexec.Place) bool { return !step.In(call) })
}

// liesAbroad reports whether a fault goes through a function of another package that has it already.
// It is then that function's whatever its path, which so needs no recheck.
func (p *Package) liesAbroad(f *Fault) bool {
	return slices.ContainsFunc(f.Through, func(place *symexec.Place) bool { return p.blamesAbroad(f, place.Frame) })
}

func (p *Package) blamesAbroad(f *Fault, call *symexec.Frame) bool {
	callee := call.Func
	if callee.Package == p.Path() || len(callee.Summary.Faults) == 0 {
		return false
	}
	r := p.rule(f.Rule)
	guilty := f.mayLieIn(call) && slices.Contains(callee.Summary.Faults, string(p.kin(f.Rule))) || slices.Contains(callee.Summary.Faults, string(r.CausedBy))
	return guilty && (!r.AtCall || !callee.Traits.Has(ir.Dependency))
}

// awaitsCallers reports whether it may depend on a function's callers whether one of its faults stands.
func (f *Function) awaitsCallers(fault *Fault) bool {
	p := f.Package
	settled := func(place *symexec.Place) bool {
		callee := place.Frame.Func
		return fault.mayLieIn(place.Frame) && (slices.Contains(callee.Summary.Faults, string(p.kin(fault.Rule))) || p.settled[settledFault{callee, p.kin(fault.Rule)}])
	}
	if fault.Proof != CallerEvidence && fault.doubt == nil && f.isExported() {
		p.settled[settledFault{f.Func, p.kin(fault.Rule)}] = true
	}
	return fault.Proof != Certain && p.engine.Policy.Enabled(fault.Rule) && !f.isExported() && !slices.ContainsFunc(fault.Through, settled)
}

// A settledFault is a kind of fault that a function has whatever its callers in the package do.
type settledFault struct {
	fn   *ir.Func
	rule rule.Name
}

func (f *Function) isExported() bool { return f.Parent == "" && ast.IsExported(f.SSA.Name()) }
