package symexec

import (
	"go/token"
	"slices"

	"example.com/condlint/internal/ir"
)

// A Question says what a fault needs of a path, besides that it can be taken.
type Question struct {
	Assumes Premise
	// List is where the conditions lie. A doubt about other conditions is none; with no List, every doubt counts.
	List *ir.Path
	// Type is that of the condition which is added, for the premise Present.
	Type *Term
	// Stored holds the fields of a stored condition that must be there, with all that leads to them.
	Stored []*Term
	// Values must be known for what they are.
	Values []*Term
	// Replaced is the stored condition that the fault overlooks. What unknown code has since left of its list may still hold it.
	Replaced *Term
}

// maxRecheck bounds the entries and tests that one recheck looks at. Once a function has spent maxRechecks, each gets a tenth of that.
const (
	maxRecheck  = 50_000
	maxRechecks = 250_000
)

// TooManyCases is the cause of a recheck that ran out of steps.
const TooManyCases Cause = "the tests on the way to a possible fault are too many to recheck"

// A recheck is one run of Recheck.
type recheck struct {
	*Question
	*Executor
	budget int
	// sets holds the last write of each path.
	sets []uint64
	// settled holds the unknown tests that have been tried both ways.
	settled map[uint64]bool
}

// Recheck asks whether one of the paths can happen, with all that its merges and joins forgot.
// If it can only by something that is not known, it also returns that.
func Recheck(q *Question, paths ...*State) (possible bool, doubt *Doubt) {
	r := &recheck{Question: q, Executor: paths[0].pass.Executor, budget: maxRecheck, settled: map[uint64]bool{}}
	if r.rechecked > maxRechecks {
		r.budget /= 10
	}
	defer func(granted int) { r.rechecked += granted - r.budget }(r.budget)
	all := paths[0].history
	for _, s := range paths {
		all, r.sets = mergeHistories(all, s.history, nil), append(r.sets, s.set)
	}
	for _, t := range q.Stored {
		for ; t.kind == selected; t = t.parent {
			all = all.then(history{test: constraint{a: t, b: Zero}})
		}
		if err := t.readError(); err != nil {
			all = all.then(history{test: constraint{a: err, b: Zero, equal: true}})
		}
	}
	if v, ok := solve(all, &r.budget, r.undermined); ok {
		possible, doubt = true, r.doubtOn(all, v)
	} else if v, ok := solve(all, &r.budget, func(*history) bool { return false }); ok {
		i := slices.IndexFunc(v.path, func(e entry) bool { return e.cause != "" && r.undermined(e.history) })
		possible, doubt = true, &Doubt{v.path[i].cause, v.path[i].place}
	}
	if r.budget < 0 {
		return true, &Doubt{Cause: TooManyCases}
	}
	if at := paths[0].pass.droppedSets; possible && doubt == nil && at != nil && q.Assumes&SavedNowhere != 0 {
		return true, &Doubt{Joined, at}
	}
	if doubt != nil && doubt.Cause == Joined {
		paths[0].pass.blurred = true
	}
	return possible, doubt
}

func (r *recheck) undermined(doubt *history) bool {
	premises, listed := undermines[doubt.cause]
	return !listed || r.Assumes&premises != 0 && (doubt.cause != MaySave || slices.Contains(r.sets, doubt.set))
}

func (r *recheck) doubtOn(h *history, v *solver) *Doubt {
	for _, value := range r.Values {
		if value = v.value(value); value.Has(OpaqueResult | Havocked) {
			return doubtAbout(value, nil)
		}
	}
	// A computed type gets a pass of its own, and a table of them may seem empty, so neither need leave a test on this path.
	for _, c := range r.Types {
		onlySought := c.Use&ir.SetsType == 0 || c.Fixed() && len(c.Shapes) == 0
		if onlySought && r.Type != nil && r.Type.kind != constant && !Same(c.Value, r.Type) {
			return &Doubt{SeeksComputed, c.at}
		}
		if r.Assumes&Absent != 0 && c.Use&ir.SetsType != 0 && c.Value.OneOfMany() {
			return &Doubt{ComputedType, c.at}
		}
	}
	searches := func(e entry) bool {
		return e.test.a != nil && e.test.a.Has(Stored|Cached) && e.test.a.Has(Listed) && e.test.a.concerns(r.List)
	}
	doubt := r.guard(h, v)
	if doubt == nil && r.Assumes&Searched != 0 && !slices.ContainsFunc(v.path, searches) {
		return &Doubt{Cause: NeverFilled}
	}
	return doubt
}

// guard returns an unknown test on a path whose other outcome avoids the fault. One that leads there either way is no guard.
func (r *recheck) guard(h *history, v *solver) *Doubt {
	var tests []constraint
	var doubts []*Doubt
	for _, e := range v.path {
		if e.test.a == nil || e.place == nil {
			continue
		}
		test := v.resolved(e.test)
		if doubt := r.unknownTest(v, test, e.place); doubt != nil && !r.settled[test.hash()] {
			r.settled[test.hash()], r.settled[test.negated().hash()] = true, true
			tests, doubts = append(tests, test), append(doubts, doubt)
		}
	}
	for i := range tests {
		flipped := h
		for j, test := range tests {
			if i == j {
				test = *test.negated()
			}
			flipped = flipped.then(history{test: test})
		}
		other, ok := solve(flipped, &r.budget, r.undermined)
		if !ok {
			return doubts[i]
		}
		if doubt := r.guard(flipped, other); doubt != nil {
			return doubt
		}
	}
	return nil
}

// unknownTest says how a test may tell what the fault takes for granted, or returns nil.
func (r *recheck) unknownTest(v *solver, c constraint, place *Place) *Doubt {
	assumes := func(premises Premise) bool { return r.Assumes&premises != 0 }
	find := func(match func(*Term) bool) *Term {
		return firstLeaf(func(t *Term) bool { return match(t) && t.concerns(r.List) }, c.a, c.b)
	}
	if t := find(func(t *Term) bool {
		// Sound code adds no condition to an object of the cache.
		tellsTypes := t.Has(OpaqueTypeTest) || t.Has(Havocked) && !t.Has(inexact|Cached)
		mayHoldReplaced := r.Replaced != nil && !r.Replaced.Has(Havocked) && t.Has(Havocked) && t.Has(Listed)
		return mayHoldReplaced || assumes(AnyConditions) && t.Has(OpaqueResult) || assumes(Absent) && tellsTypes
	}); t != nil {
		return doubtAbout(t, place)
	}
	switch _, field := c.a.Owner(); {
	case assumes(AnySiblings) && find(func(t *Term) bool { return t.Has(Rest) }) != nil:
		return &Doubt{SiblingTest, place}
	case assumes(AnyPhase) && c.equal && c.b.isValue() && find(func(t *Term) bool { return t == c.a && t.Has(Proxy) }) != nil:
		return &Doubt{PhaseTest, place}
	case assumes(AnyState) && c.a.Given() && c.a.kind == selected && token.IsIdentifier(c.a.name) && !token.IsExported(c.a.name):
		return &Doubt{StateTest, place}
	case assumes(AnyCase) && field != ir.TypeField && v.missesEveryCase(c):
		return &Doubt{MissedCases, place}
	case c.equal && c.b.kind == constant && contains(r.Values, c.b) && c.a.isResult():
		return &Doubt{NotKnown, place}
	case r.Type != nil && !c.equal && r.seeksAnother(c):
		return &Doubt{SeeksComputed, place}
	}
	return nil
}

// firstLeaf returns the first operand of some formulas that matches, or nil.
func firstLeaf(match func(*Term) bool, terms ...*Term) *Term {
	for _, t := range terms {
		if t.kind > choice {
			if leaf := firstLeaf(match, t.parts...); leaf != nil {
				return leaf
			}
		} else if match(t) {
			return t
		}
	}
	return nil
}

// isResult reports whether a term comes from code that is not followed, and not from the caller or the server.
func (t *Term) isResult() bool { return t.IsSymbolic() && !t.Given() && !t.Has(Stored|Listed) }

// seeksAnother reports whether a test has passed over a stored condition for some type, while the one that is added is computed.
func (r *recheck) seeksAnother(c constraint) bool {
	if isElementType(c.b) {
		c.a, c.b = c.b, c.a
	}
	return r.Type.kind != constant && isElementType(c.a) && !Same(c.b, r.Type)
}

// missesEveryCase reports whether a test is one of several by which the path has told a term from a constant, and from all that it tried.
func (v *solver) missesEveryCase(c constraint) bool {
	isCase := func(c constraint) bool { return c.b.kind == constant || c.b.isEnumerator() }
	if c.equal || !isCase(c) {
		return false
	}
	missed := 0
	for _, e := range v.path {
		if e.test.a == nil {
			continue
		}
		if other := v.resolved(e.test); Same(other.a, c.a) && other.equal {
			return false
		} else if Same(other.a, c.a) && isCase(other) {
			missed++
		}
	}
	return missed > 1
}
