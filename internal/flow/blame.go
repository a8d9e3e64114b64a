package flow

import (
	"cmp"
	"go/ast"
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// kin groups the rules of which one can show as another in a caller.
func kin(name rule.Name) rule.Name {
	if name == rule.ResetAlways {
		return rule.ResetOnMessage
	}
	return name
}

func anchorOf(f *fault.Fault) code.Site { return cmp.Or(f.Anchor, f.At) }

// passes reports whether a caller's fault is the callee's, met again.
func passes(caller, callee *fault.Fault) bool {
	through := func(site code.Site) bool {
		return slices.ContainsFunc(caller.Through, func(p *machine.Place) bool { return p.Site() == site })
	}
	return kin(caller.Rule) == kin(callee.Rule) && (caller.At == callee.At || through(anchorOf(callee))) &&
		(len(callee.Sources) == 0 || slices.ContainsFunc(callee.Sources, through))
}

// A jury decides which of a package's faults stand.
type jury struct {
	*survey
	callers  map[string][]*run
	byName   map[string]*run
	standing map[*fault.Fault]bool
	// named holds the dependencies' setters that have been reported.
	named map[string]bool
}

// blame reports each fault once, in the innermost function where it holds, and marks that function for other packages.
func (s *survey) blame() {
	j := &jury{survey: s, callers: map[string][]*run{}, byName: map[string]*run{}, standing: map[*fault.Fault]bool{}, named: map[string]bool{}}
	for _, r := range s.runs {
		j.byName[r.Name] = r
	}
	for _, r := range s.runs {
		// A closure that its function runs is called on that function's behalf.
		caller := r
		if r.enteredByParent {
			caller = j.byName[r.Parent]
		}
		r.Callees(func(name string) {
			if name != caller.Name && !slices.Contains(j.callers[name], caller) {
				j.callers[name] = append(j.callers[name], caller)
			}
		})
	}
	var reported fault.Set
	for _, r := range s.runs {
		for _, f := range r.faults.All() {
			if f.Proof == fault.Echo || !j.stands(r, f) || s.excuses(f) {
				continue
			}
			if !slices.Contains(r.Summary.Faults, string(kin(f.Rule))) {
				r.Summary.Faults = append(r.Summary.Faults, string(kin(f.Rule)))
			}
			if culprit := j.culprit(r, f); culprit == nil {
				reported.Add(f)
			} else if setter := j.resettingSetter(f, culprit); setter != nil {
				reported.Add(setter)
			}
		}
	}
	s.ledger.Report(&reported)
	// Their functions stay marked, so that callers in other packages are quiet too.
	s.Faults = slices.DeleteFunc(slices.Clone(reported.All()), func(f *fault.Fault) bool { return s.habits.Delegates(f, reported.All()) })
	for _, f := range s.Faults {
		f.Through = nil // The runs are large, and a driver may keep the result for long.
	}
}

// excuses reports whether the package's other functions show a fault to be none.
func (s *survey) excuses(f *fault.Fault) bool {
	return f.Rule == rule.BlindAppend && f.Shape != "" && !s.ledger.Keyed(f.Shape) || s.habits.Restamps(f)
}

// stands reports whether a fault of r survives what its callers show.
func (j *jury) stands(r *run, f *fault.Fault) bool {
	if f.Proof == fault.Certain {
		return true
	}
	if verdict, ok := j.standing[f]; ok {
		return verdict
	}
	j.standing[f] = false // A cycle of callers proves nothing.
	callers := j.callers[r.Name]
	verdict := len(callers) == 0 || r.Parent == "" && ast.IsExported(r.SSA.Name()) || slices.ContainsFunc(callers, func(caller *run) bool {
		if !caller.entered[r.Name] {
			return f.Proof != fault.IfReached || r.Parent != ""
		}
		// Callers often guard an overwrite, but seldom mend a wide test or a kept time. Only one that was followed in full can clear those.
		if caller.partial && (f.Rule == rule.ResetOnMessage || f.Rule == rule.StaleTime) {
			return true
		}
		return slices.ContainsFunc(caller.faults.All(), func(again *fault.Fault) bool { return passes(again, f) && j.stands(caller, again) })
	})
	j.standing[f] = verdict
	return verdict
}

// culprit returns the innermost callee that has the fault itself, or nil.
func (j *jury) culprit(r *run, f *fault.Fault) (culprit *machine.Place) {
	for _, place := range f.Through {
		callee := place.Frame.Func
		if callee == r.Func {
			continue
		}
		// A setter that changes a Status without its time makes any later sequence look like a flip.
		guilty := slices.Contains(callee.Summary.Faults, string(kin(f.Rule))) ||
			kin(f.Rule) == rule.ResetOnMessage && slices.Contains(callee.Summary.Faults, string(rule.StaleTime))
		if local := j.byName[callee.Name]; local != nil {
			guilty = slices.ContainsFunc(local.faults.All(), func(own *fault.Fault) bool {
				return own.Proof != fault.Echo && passes(f, own) && own.At != f.At && j.stands(local, own)
			})
		} else if f.Rule == rule.AnyMutation && callee.Traits.Has(code.Dependency) {
			// The user cannot act on a dependency's write, only on the call.
			guilty = false
		}
		if guilty && (culprit == nil || place.In(culprit.Frame)) {
			culprit = place
		}
	}
	return culprit
}

// resettingSetter turns a reset that a dependency is to blame for into the call to it, once a setter and package.
func (j *jury) resettingSetter(f *fault.Fault, culprit *machine.Place) *fault.Fault {
	setter := culprit.Frame.Func
	if kin(f.Rule) != rule.ResetOnMessage || !setter.Traits.Has(code.Dependency) || setter.Package == j.pkg.Path() || j.named[setter.Name] {
		return nil
	}
	for call := range culprit.Outward() {
		if call.Frame.Func.Traits.Has(code.Dependency) {
			continue
		}
		// A wrapper in another of the user's packages is named there.
		if call.Frame.Func.Package != j.pkg.Path() {
			return nil
		}
		j.named[setter.Name] = true
		named := &fault.Fault{Rule: rule.ResettingSetter, At: call.Site(), Subject: setter.Package + "." + setter.Label}
		named.AddSite(fault.Store, culprit.Site())
		return named
	}
	return nil
}
