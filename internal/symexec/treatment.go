package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A Treatment says what became of a call on one path.
type Treatment string

// The treatments. The last three leave the conditions that the callee is given unknown.
const (
	Followed   Treatment = "followed"
	Summarised Treatment = "known by its summary"
	Unresolved Treatment = "not followed: its target is not known"
	Recursive  Treatment = "not followed: it calls itself"
	PastBound  Treatment = "not followed: past a bound"
)

// treat decides what to do with a call.
func (x *operation) treat(s *State, callee *ir.Func, args []*Term) Treatment {
	switch {
	case callee == nil:
		return Unresolved
	case callee.Traits.Has(ir.Unlowered):
		return Summarised
	case !x.bears(s, callee, args):
		// A function that was cut short may do more than its summary says.
		if callee.Summary.Complete || !callee.Traits.Has(ir.Writes) {
			return Summarised
		}
		return PastBound
	}
	if x.recursesAgain(callee) {
		return Recursive
	}
	dear := slices.ContainsFunc(callee.Summary.Types, func(ref ir.TypeRef) bool {
		return ref.Use&ir.OverBudget != 0 && s.tracks(x.typeFor(s, &ref, args), ref.Shape)
	})
	if callee.Followable() && !dear && x.Frame.depth < maxDepth {
		return Followed
	}
	return PastBound
}

// The costs up to which a callee that does not name the tracked type is followed: for its
// results alone, and where its summary would leave conditions unknown.
const (
	maxCheapSteps  = 300
	maxUnsureSteps = 1500
	// largeWeight is that of a function with so many passes that each must be kept cheap.
	largeWeight = 2000
)

// bears reports whether a call may bear on the tracked type, or gives a result that is cheap to know.
func (x *operation) bears(s *State, callee *ir.Func, args []*Term) bool {
	return x.namesTracked(s, callee, args) || x.lacksSummary(callee) || x.isUnsettled(s, callee, args) ||
		x.isCheapToKnow(callee) || slices.ContainsFunc(args, func(arg *Term) bool { return s.mayAffect(callee, arg) || s.maySend(callee, arg) })
}

// namesTracked notes the types that a callee names, and reports whether the tracked one is among them.
func (x *operation) namesTracked(s *State, callee *ir.Func, args []*Term) (tracked bool) {
	for i := range callee.Summary.Types {
		ref := &callee.Summary.Types[i]
		sets := ref.Use != ir.ReadsType || callee.Traits.Has(ir.Writes) && ref.Given()
		// A dear search, such as one through unstructured data, is left as a test that is not understood.
		if x.mentionBy(s, callee, ref, args) && (sets || callee.Summary.Steps <= maxUnsureSteps) {
			tracked = true
		}
	}
	return tracked
}

// lacksSummary reports whether a callee deals with conditions, and has not been run alone.
func (x *operation) lacksSummary(callee *ir.Func) bool {
	ownClosure := callee.Parent != "" && callee.Package == x.Entry.Package
	return ownClosure || callee.Summary.FirstSteps == 0 && callee.Traits.Has(ir.Reads|ir.Writes)
}

// isUnsettled reports whether a callee's summary would leave unknown what this call can tell.
func (x *operation) isUnsettled(s *State, callee *ir.Func, args []*Term) bool {
	summary, traits := &callee.Summary, callee.Traits
	if traits.Has(ir.Calls) && slices.ContainsFunc(args, s.holdsCallback) {
		return true
	}
	if summary.FirstSteps > maxUnsureSteps {
		return false
	}
	onlySearches := traits.Has(ir.Searches) && !traits.Has(ir.Writes) && len(summary.Types) > 0
	wires := traits.Has(ir.Wires) && (summary.FirstSteps <= maxCheapSteps/2 || traits.Has(ir.Reads|ir.Writes))
	builds := wires || x.Instr.Flags.Has(ir.Names) || traits.Has(ir.Yields) && !onlySearches || traits.Has(ir.YieldsObject) && traits.Has(ir.Fetches)
	judges := judgesConditions(callee, args) || onlyCompares(callee) && s.HasEdited()
	learns := (summary.Open || len(summary.Escapes) > 0) && informs(callee, args)
	return builds || judges || summary.Disturbs || learns && (traits.Has(ir.Saves) || !x.scoutedClear(callee))
}

// judgesConditions reports whether a callee is given conditions, or the nil that a look-up found, and looks at them whatever their type.
func judgesConditions(callee *ir.Func, args []*Term) bool {
	if len(callee.Summary.Types) > 0 {
		return false
	}
	for i, t := range args[:min(len(args), len(callee.Params))] {
		absent := t.IsZero() && callee.Params[i].Used && callee.Params[i].Type.IsPointer(ir.Condition)
		if !t.Has(Rest) && (absent || t.typ.Is(ir.Condition) || t.Has(Listed)) {
			return true
		}
	}
	return false
}

// mayAffect reports whether a callee may write a condition, fill an object that is still blank, save a list that was
// built for it, or save or replace an unsaved change.
func (s *State) mayAffect(callee *ir.Func, arg *Term) bool {
	if arg.typ.IsPointer(ir.Condition) {
		return callee.Traits.Has(ir.Writes) && !arg.Has(Rest) && len(callee.Summary.Types) == 0
	}
	if arg.typ == nil {
		return false
	}
	if arg.typ.IsValue(ir.List) && arg.Appended() && callee.Traits.Has(ir.Saves) && len(s.pass.tracked) > 0 {
		// No summary names the types in a list that its function is given.
		return len(s.list(s.memory, arg, &arg.typ.Lists[0]).Conditions) > 0
	}
	blank := arg.kind == allocated && arg.typ.Object && !s.saved.holds(arg)
	for i := range arg.typ.Lists {
		path := &arg.typ.Lists[i]
		replaces := mayRefetch(callee, path)
		if blank && replaces || (replaces || path.Kind.Among(callee.Saves)) && s.changedList(arg, path) {
			return true
		}
	}
	return false
}

// isCheapToKnow reports whether to follow a call that leaves the tracked type alone, for its results.
// A function with many types, and so many passes, does that only where it matters most.
func (x *operation) isCheapToKnow(callee *ir.Func) bool {
	summary, traits := &callee.Summary, callee.Traits
	named := len(summary.Types) > 0
	switch {
	case summary.FirstSteps > maxCheapSteps, summary.FirstSteps == 0 && !callee.Light():
		return false
	case traits.Has(ir.YieldsObject | ir.Builder):
		return true
	case named && traits.Has(ir.Fails) && summary.FirstSteps <= maxCheapSteps/4:
		return true
	case x.Entry.Weight > largeWeight:
		return !named && (callee.Weight <= maxCheapSteps/10 || !traits.Has(ir.Holds|ir.Saves|ir.Fetches))
	}
	return !named || summary.ReadsAll || traits.Has(ir.Saves|ir.Fetches|ir.Calls|ir.Fails)
}

// mayRefetch reports whether a function may replace the object in which a list that it is given lies.
func mayRefetch(f *ir.Func, path *ir.Path) bool {
	return path.Kind.Among(f.Summary.Refetches) || f.Summary.FirstSteps == 0 && f.Traits.Has(ir.Fetches)
}

// scoutedClear reports whether the first pass followed this call, and saw it neither name the tracked type nor give conditions away.
func (x *operation) scoutedClear(callee *ir.Func) bool {
	mentioned, followed := x.scouted[mix(x.id, hashText(callee.Name))]
	return followed && !slices.ContainsFunc(mentioned, func(c *ConditionType) bool { return c == nil || slices.Contains(x.pass.tracked, c) })
}

// holdsCallback reports whether a value is a function that deals with conditions, a slice of such, or has such a method.
func (s *State) holdsCallback(t *Term) bool {
	if t.kind == allocated && t.typ == nil && s.memory.load(t).kind == closure {
		// A wrapper's own closure has captured the one that it was given.
		t = s.memory.load(t)
	}
	if t.kind == sliceKind && t.typ == nil {
		return slices.ContainsFunc(viewOf(t).values(s.memory), s.holdsCallback)
	}
	if slices.ContainsFunc(t.extra().candidates, s.holdsCallback) || slices.ContainsFunc(t.fields, func(f field) bool { return t.typ == nil && s.holdsCallback(f.value) }) {
		return true
	}
	for _, m := range t.extra().methods {
		if f := s.pass.lookup(m.Func); len(f.Summary.Types) > 0 || f.Traits.Has(ir.Saves) || t.typ == nil && f.Traits.Has(ir.Holds) {
			return true
		}
	}
	return t.kind == closure && s.pass.lookup(t.name).Traits.Has(ir.Reads|ir.Writes|ir.Saves)
}

// informs reports whether a call gives a function something that it could not know when it was run alone.
func informs(callee *ir.Func, args []*Term) bool {
	for i, arg := range args[:min(len(args), len(callee.Params))] {
		typ := callee.Params[i].Type
		object := typ.Is(ir.Holder) && !typ.IsInterface()
		if !object && !arg.IsZero() && (!arg.IsSymbolic() || len(arg.extra().methods) > 0) {
			return true
		}
	}
	return false
}
