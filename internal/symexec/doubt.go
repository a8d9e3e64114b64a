package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// A Doubt is something that is not known, and that could undo a fault.
type Doubt struct {
	Cause Cause
	// Place is the call or the test at fault. It is nil for a bound on a whole function.
	Place *Place
}

// A Cause says what is not known, as the predicate of a sentence about the code at the Doubt's place.
type Cause string

// The causes that lie in a value.
const (
	NotKnown      Cause = "is not known"
	NotUnderstood Cause = "reads conditions in a way that is not understood"
	CallsItself   Cause = "calls itself"
	TooLarge      Cause = "is too deep or too large to follow"
	NotFollowed   Cause = "is not followed here"
	NeverFilled   Cause = "a look-up searches a list that nothing is seen to fill"
	SiblingTest   Cause = "tests another type, which may be set only together with this one"
	MissedCases   Cause = "is taken to match none of its cases, which real input may never do"
	SeeksComputed Cause = "looks for a computed type, which may be this one"
	PhaseTest     Cause = "goes by a field beside the list, a label or a finalizer, which may let the path run only on a transition"
	StateTest     Cause = "goes by a field that other code sets, and which may rule the rest of the path out"
	OtherReason   Cause = "may run only for a Reason that is never stored with this Status"
)

// The causes that a path carries from some place on.
const (
	ComputedType    Cause = "sets a computed type, which may be this one"
	MayOverwrite    Cause = "may set this type again, under a computed name"
	Collected       Cause = "puts a condition's Type into a collection that is not followed"
	UnknownIndex    Cause = "has an index that is not known"
	LongList        Cause = "makes a collection longer than is followed"
	Presumed        Cause = "takes a condition to be there that may be absent"
	RoundsLeft      Cause = "goes round more often than is followed"
	Joined          Cause = "ends paths that were followed as one"
	MaySave         Cause = "is not followed, and may save the conditions"
	MayAssert       Cause = "may end the path where the type is absent"
	OutOfOrder      Cause = "runs steps in an order that is not known"
	AnotherInstance Cause = "runs one of several functions, which may be that of another value of its struct"
	Reordered       Cause = "moves the elements of a list that a pointer leads into"
)

// A Premise is what a fault takes for granted of all that came before the function. It says which unknown tests could be a guard.
type Premise uint16

// The premises.
const (
	// AnyConditions: the path can be taken whatever Status, Reason and Message are stored.
	AnyConditions Premise = 1 << iota
	// AnyPhase: it can be taken on every pass, and not only on a transition.
	AnyPhase
	// Absent and Present: the list may lack the type, or have it.
	Absent
	Present
	// Searched: the list comes from outside. One that is empty on every run must be filled by code that was not seen.
	Searched
	// AnySiblings: the other types say nothing of this one.
	AnySiblings
	// NeverSaved: nothing has saved what the path set last.
	NeverSaved
	// SavedNowhere: nor does any other path save it.
	SavedNowhere
	// AnyCase: an input may be none of the constants that the code compares it with.
	AnyCase
	// AnyState: what the program keeps in its own unexported fields says nothing of its input.
	AnyState
)

// undermines gives the premises that a path's doubt bears on. One that is not listed bears on every fault.
var undermines = map[Cause]Premise{
	ComputedType: Absent,
	MayOverwrite: AnyConditions,
	Collected:    AnyConditions | Absent | Present,
	UnknownIndex: AnyConditions | Absent | Present,
	LongList:     AnyConditions | Absent | Present,
	RoundsLeft:   AnyConditions | Absent | Present,
	Presumed:     Absent | Present,
	OutOfOrder:   Absent,
	MayAssert:    Absent,
	PhaseTest:    AnyPhase,
	MaySave:      NeverSaved,
}

const unknownTraits = OpaqueResult | OpaqueTypeTest | Havocked | Rest | inexact

// Doubt says what is not known of the code that an Escape, a HandOff or a Sort stands for.
func (e *Event) Doubt() Doubt {
	if e.Kind == Sort {
		return Doubt{Reordered, e.Place}
	}
	if e.Kind == HandOff && e.Place.treatment == "" {
		return Doubt{NotFollowed, e.Place}
	}
	return e.Place.doubt(NotKnown)
}

func (p *Place) doubt(otherwise Cause) Doubt {
	switch p.treatment {
	case Unresolved:
		return Doubt{NotKnown, p}
	case Recursive:
		return Doubt{CallsItself, p}
	case PastBound:
		return Doubt{TooLarge, p}
	case Summarised:
		return Doubt{NotFollowed, p}
	}
	return Doubt{otherwise, p}
}

// doubtAbout names the code that gave an unknown value. The test stands in where that has no place.
func doubtAbout(t *Term, test *Place) *Doubt {
	origin, doubt := t.Origin(), Doubt{NotUnderstood, test}
	for at := t; at != origin && origin.place == nil; at = at.parent {
		if at.place != nil {
			origin = at
		}
	}
	switch {
	case origin.join != nil:
		doubt = Doubt{Joined, origin.place}
	case origin.place != nil && t.Has(Havocked):
		doubt = origin.place.doubt(NotKnown)
	case origin.place != nil:
		doubt = origin.place.doubt(NotUnderstood)
	}
	return &doubt
}

// computedFrom records which conditions an unknown value may tell of, and the first unknown code on the way from them.
func (t *Term) computedFrom(sources ...*Term) *Term {
	var subjects []*ir.Type
	for _, source := range sources {
		if subject := source.subject(); subject != nil || source.Has(OpaqueResult) {
			subjects = append(subjects, subject)
		}
		if source.Has(OpaqueResult) && source.Origin().place != nil {
			t.place = source.Origin().place
		}
	}
	if subjects = slices.Compact(subjects); len(subjects) == 1 {
		t.ownExtra().about = subjects[0]
	}
	return t
}

// subject returns the type of the object that a value lies in or tells of, or failing that of the conditions, or nil.
func (t *Term) subject() (subject *ir.Type) {
	for ; t != nil; t = t.parent {
		switch {
		case t.extra().about != nil:
			return t.extra().about
		case t.typ != nil && t.typ.Object:
			return t.typ
		case subject == nil:
			subject = t.typ
		}
	}
	return subject
}

// concerns reports whether a value may tell of a list. It goes by kind and Go type, since any object of the kind may be a copy.
func (t *Term) concerns(list *ir.Path) bool {
	subject := t.subject()
	if subject == nil || list == nil {
		return true
	}
	alike := func(shape *ir.Shape) bool {
		return shape.Name == list.Shape.Name || shape.Partial() || list.Shape.Partial()
	}
	if subject.Is(ir.Condition) {
		return alike(&subject.Shape)
	}
	return slices.ContainsFunc(subject.Lists, func(p ir.Path) bool {
		return alike(&p.Shape) && (list.Shape.Partial() || p.Kind.Among([]ir.ObjectKind{list.Kind}))
	})
}
