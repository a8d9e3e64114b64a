package check

import (
	"cmp"
	"slices"

	"example.com/condlint/internal/ir"
	"example.com/condlint/internal/rule"
)

// A bond is what the faults with one cause have in common.
type bond struct {
	rule   rule.Name
	group  string
	setter ir.Site
}

// join makes one fault of those that have one cause, though no single function has it.
// Only a fault at an editable place takes part: one that would not be shown must not stand for others.
func (p *Package) join(faults []*Fault, editable func(ir.Site) bool) (joined []*Fault) {
	bonds, members := make([]bond, len(faults)), map[bond][]*Fault{}
	for i, f := range faults {
		switch {
		case !editable(f.At):
			continue
		case f.Group != "":
			bonds[i] = bond{rule: f.Rule, group: f.Group}
		case f.Setter != nil:
			bonds[i] = bond{rule: f.Rule, setter: f.Setter.Site()}
		default:
			continue
		}
		members[bonds[i]] = append(members[bonds[i]], f)
	}
	for i, f := range faults {
		switch same := members[bonds[i]]; {
		case len(same) < 2:
			if f.Setter != nil {
				f.also = append(f.also, f.Setter.Site())
			}
			joined = append(joined, f)
		case f != same[0]:
		case f.Group != "":
			for _, other := range same[1:] {
				f.peers, f.also = append(f.peers, other.At), append(f.also, other.also...)
				f.AddSite(repeated, other.At)
			}
			joined = append(joined, f)
		default:
			joined = append(joined, p.sharedBy(slices.Clone(same), editable))
		}
	}
	return joined
}

// part moves the faults that share a place, and have different origins, each to its own. What covered that place covers them all.
// An origin that feeds several places is no place to mend them.
func part(faults []*Fault, editable func(ir.Site) bool) {
	sharing := map[faultKey]int{}
	placeOf := func(f *Fault) faultKey { return faultKey{rule: f.Rule, at: f.At} }
	stores := map[ir.Site]ir.Site{}
	for _, f := range faults {
		sharing[placeOf(f)]++
		if store, seen := stores[f.Origin]; seen && store != f.At {
			stores[f.Origin] = ir.Site{}
		} else {
			stores[f.Origin] = f.At
		}
	}
	for _, f := range faults {
		if store, steps := f.At, f.Steps; sharing[placeOf(f)] > 1 && editable(f.Origin) && stores[f.Origin] == store {
			f.At, f.Steps, f.Setter, f.also = f.Origin, nil, nil, append(f.also, store)
			f.AddSite(Store, store)
			for _, step := range steps {
				f.AddSite(step.Role, step.Site)
			}
		}
	}
}

// sharedBy returns the fault of a setter that several calls show. A package can report only in its own
// files, so for another package's setter the fault has no place, and will take that of the first call.
func (p *Package) sharedBy(calls []*Fault, editable func(ir.Site) bool) *Fault {
	slices.SortFunc(calls, func(a, b *Fault) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.At.Column, b.At.Column))
	})
	first := calls[0]
	shared := &Fault{Rule: first.Rule, Cause: first.Cause, Subject: first.Subject, Detail: first.Detail, calls: calls}
	if !editable(first.Setter.Site()) {
		return shared
	}
	shared.At = first.Setter.Site()
	p.mark(first.Setter.Innermost().Frame.Func, shared)
	// What all calls pass, such as a constructor that reads the clock, is part of the cause.
	for _, step := range first.Steps {
		if !slices.ContainsFunc(calls, func(call *Fault) bool { return !slices.Contains(call.Steps, step) }) {
			shared.AddSite(step.Role, step.Site)
		}
	}
	return shared
}
