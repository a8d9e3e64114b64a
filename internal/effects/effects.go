// Package effects follows who holds the array behind a condition list, and
// finds the writes that hurt another holder or reach none.
package effects

import (
	"slices"

	"example.com/condlint/internal/code"
	"example.com/condlint/internal/fault"
	"example.com/condlint/internal/machine"
	"example.com/condlint/internal/rule"
)

// maxEdits bounds a summary. Dropping the rest can only lose findings.
const maxEdits = 16

// A Watcher watches one run, and fills in the function's summary.
type Watcher struct {
	m      *machine.Machine
	faults *fault.Set
	ledger *Ledger
	// localEdits holds what the function's own calls did to its local variables.
	localEdits map[code.Site]localEdit
	baselines  baselines
	results    resultKinds
}

// New returns the watcher of a run, which adds to faults and to its package's ledger.
func New(m *machine.Machine, faults *fault.Set, ledger *Ledger) *Watcher {
	return &Watcher{m: m, faults: faults, ledger: ledger, localEdits: map[code.Site]localEdit{}}
}

// See checks one event.
func (w *Watcher) See(s *machine.State, e *machine.Event) {
	switch e.Kind {
	case machine.Write, machine.Sort:
		w.write(s, e)
	case machine.Read:
		w.stalePointer(s, e)
	case machine.Compare:
		w.compare(s, e)
	case machine.Save, machine.Submit:
		w.blindAppend(s, e.Value)
		w.save(s, e)
	}
}

// Exit checks what a path leaves to the caller.
func (w *Watcher) Exit(s *machine.State, results []*machine.Term) {
	for _, holder := range s.Edited() {
		if holder.Has(machine.Stored) {
			w.blindAppend(s, holder)
		}
	}
	w.baselines.exit(s)
	w.results.see(s, results)
}

// Finish reports what needed every path.
func (w *Watcher) Finish() {
	w.baselines.report(w.faults)
	w.m.Entry.Summary.Result = w.results.kind()
}

// kindOf says what part of a list a write changes. The target is the array, or the address of the header.
func kindOf(e *machine.Event) (kind code.EditKind, target *machine.Term, ok bool) {
	if e.Kind == machine.Sort {
		return code.EditOrder, e.Addr, true
	}
	if _, array := e.Addr.Element(); array != nil {
		if e.Edit != nil {
			return e.Edit.Kind, array, true
		}
		return code.EditElement, array, true
	}
	switch typ := e.Addr.Type(); {
	case e.Edit != nil:
		return e.Edit.Kind, e.Addr, true
	case e.Value.Appended():
		return code.EditGrow, e.Addr, true
	case typ.IsPointer(code.List), typ.IsPointer(code.Holder) && !typ.Elem.Pointer, e.Value.Type().IsValue(code.List):
		return code.EditHeader, e.Addr, true
	}
	return 0, nil, false
}

func (w *Watcher) write(s *machine.State, e *machine.Event) {
	if e.Kind == machine.Write && s.Equal(e.Value, e.Other) {
		return
	}
	w.noteLocalEdit(e)
	kind, target, ok := kindOf(e)
	if !ok {
		return
	}
	w.noteEdited(s, e)
	w.overwritten(s, e)
	root := target.Root()
	if !root.IsSymbolic() {
		return
	}
	// A function that compares two of its objects may copy one only where they are the same.
	if origin := target.Origin(); !slices.ContainsFunc(w.m.Params, func(param *machine.Term) bool { return param.Type() != nil && s.Differ(origin, param) }) {
		w.summarise(e, kind, target)
	}
	if root.Has(machine.Cached) {
		w.cacheWrite(e, root)
	}
	if kind <= code.EditOrder && !root.Has(machine.Murky) && e.Edit == nil {
		f := &fault.Fault{Rule: rule.AnyMutation, At: e.Place.Own().Site()}
		f.Add(fault.Write, e.Place)
		w.faults.Add(f)
	}
}

// route returns the calls that lead from the entry function to a write, and last the write.
func route(e *machine.Event) (sites []code.Site) {
	for at := range e.Place.Outward() {
		sites = append(sites, at.Site())
	}
	slices.Reverse(sites)
	if e.Edit != nil {
		sites = append(sites, e.Edit.Route...)
	}
	return sites
}

// lastIn returns the last site of a route that lies in the package: the write, or the call to another package's setter.
func lastIn(route []code.Site, pkg string) code.Site {
	for _, site := range slices.Backward(route) {
		if site.Package == pkg {
			return site
		}
	}
	return route[len(route)-1]
}

func (w *Watcher) summarise(e *machine.Event, kind code.EditKind, target *machine.Term) {
	param, steps, ok := target.Param()
	summary := &w.m.Entry.Summary
	if !ok || len(summary.Edits) >= maxEdits {
		return
	}
	edit := code.Edit{Param: param, Steps: steps, Kind: kind, Route: route(e), Guessed: e.Edit != nil && e.Edit.Guessed}
	for at := range e.Place.Outward() {
		edit.Guessed = edit.Guessed || at.Instr.Guess != ""
	}
	pkg := w.m.Entry.Package
	known := 0
	for _, other := range summary.Edits {
		if other.Param == param && other.Kind == kind && slices.Equal(other.Steps, steps) {
			if known++; known >= maxEdits/4 || lastIn(other.Route, pkg) == lastIn(edit.Route, pkg) {
				return
			}
		}
	}
	summary.Edits = append(summary.Edits, edit)
}

// cacheWrite reports once for each place where the function hands a cached object to a write.
func (w *Watcher) cacheWrite(e *machine.Event, root *machine.Term) {
	at := e.Place.Own().Site()
	f := w.faults.Find(rule.CacheWrite, at)
	if f == nil {
		f = &fault.Fault{Rule: rule.CacheWrite, At: at, Cause: fault.Passed}
		if source := root.Origin().Place(); source != nil {
			f.Cause = fault.Plain
			f.Add(fault.Source, source)
		}
		w.faults.Add(f)
	}
	f.Pass(e.Place)
	sites := route(e)
	if last := lastIn(sites, w.m.Entry.Package); last != at {
		f.AddSite(fault.Write, last)
	} else if len(f.Steps) < 2 {
		f.AddSite(fault.Write, sites[len(sites)-1])
	}
}

// resultKinds gathers what the paths return.
type resultKinds struct{ copied, aliased, grown, stored bool }

func (r *resultKinds) see(s *machine.State, results []*machine.Term) {
	for _, result := range results {
		switch typ := result.Type(); {
		case typ.IsPointer(code.Condition) && result.IsCell():
			r.copied = r.copied || s.Load(result).Base().InList()
		case typ.IsPointer(code.Condition):
			r.aliased = true
		case typ.IsValue(code.Condition):
			r.stored = r.stored || result.InList()
		case typ.IsValue(code.List):
			_, steps, given := result.Param()
			r.stored = r.stored || given && len(steps) > 0
			conditions := s.Lists(result)[0].Conditions
			r.grown = r.grown || result.Appended() && len(conditions) > 1 && slices.ContainsFunc(conditions, func(c machine.Condition) bool { return c.Value.InList() })
		}
	}
}

func (r *resultKinds) kind() code.ResultKind {
	switch {
	case r.copied && !r.aliased:
		return code.CopiedCondition
	case r.grown:
		return code.GrownList
	case r.stored:
		return code.StoredValue
	}
	return code.OtherResult
}
