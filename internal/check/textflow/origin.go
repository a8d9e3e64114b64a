package textflow

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A facet is what a search asks of a value.
type facet uint8

const (
	// varies: the content differs between passes.
	varies facet = iota
	// long: the content has no bound on its length.
	long
	// order: that of a sequence differs between passes. A sort fixes it, but not once it is text.
	order
	// many: a collection has no bound on its size.
	many
)

func (f facet) ofContent() bool { return f < order }

func (f facet) hazard() Hazard {
	if f == long || f == many {
		return Unbounded
	}
	return Volatile
}

// A path leads to a part of a value by steps that each end in a slash. A pointer is the same as what it points to.
type path string

const (
	element path = "[]/"
	// written leads to the text in a buffer.
	written path = "()/"
	items   path = "Items/"
	// serialised begins the step to a field of an object's JSON.
	serialised = ":"
	// maxPathSteps ends the search through a type that holds itself.
	maxPathSteps = 12
)

func (p path) has(step path) bool { return strings.Contains(string(p), string(step)) }

// stored reports whether the path leads into an object, from which a later pass reads the same value back.
func (p path) stored() bool { return p.has(serialised) }

func (p path) below(prefix path) (path, bool) {
	rest, ok := strings.CutPrefix(string(p), string(prefix))
	return path(rest), ok
}

func (p path) overlaps(other path) bool {
	return strings.HasPrefix(string(p), string(other)) || strings.HasPrefix(string(other), string(p))
}

// A site is a position that means the same in every process.
type site struct {
	File         string
	Line, Column int32
}

func (s site) known() bool { return s.Line > 0 }

type originKind uint8

const (
	// fromSource is a hazard, for the reason Cause.
	fromSource originKind = iota
	// fromParameter stands for the Facet of what the parameter Slot holds at Path on entry.
	fromParameter
	// fromLastRound stands for what a loop's header had in the round before.
	fromLastRound
	// undone says that a sort or a test of the length has come between.
	undone
	// cutShort stands for what lies past a bound.
	cutShort
)

// An origin is one answer to a search. Its exported fields travel in facts.
type origin struct {
	Kind  originKind
	Cause Cause
	Slot  int
	Path  path
	Facet facet
	// Grown is set if something was added to what the origin stands for.
	Grown bool
	// Source, Text and Message are where the hazard arose, first became text, and first became a Message.
	Source, Text, Message site
	// Doubt names what may undo the hazard on its way, and Excuse what does.
	Doubt, Excuse string
	local
}

// local holds what has a meaning only within a package.
type local struct {
	// at is where the user would edit, and set where the condition is stored.
	at, set ssa.Instruction
	// growth added to what the origin stands for, and looped is the one by which a loop gave it its order or size.
	growth, looped ssa.Instruction
	round          *goal
}

func (o *origin) momentary() bool { return o.Cause == Clock || o.Cause == Elapsed || o.Cause == Random }

func (o *origin) qualified() bool { return o.Doubt != "" || o.Excuse != "" }

// same reports whether two origins differ at most in the way that they took.
func (o *origin) same(other *origin) bool {
	switch {
	case o.Kind != other.Kind || o.Cause != other.Cause || o.Grown != other.Grown || o.qualified() != other.qualified():
		return false
	case o.Kind == fromLastRound:
		return o.round == other.round && o.growth == other.growth
	case o.Kind == fromParameter && o.Facet != many:
		return o.Slot == other.Slot && o.Path == other.Path && o.Facet == other.Facet
	}
	return o.Slot == other.Slot && o.Path == other.Path && o.Source == other.Source && o.at == other.at
}

// origins is a set, in the order of discovery. It is never changed in place.
type origins []origin

func (set origins) has(kind originKind) bool {
	return slices.ContainsFunc(set, func(o origin) bool { return o.Kind == kind })
}

func (set origins) with(more ...origin) origins {
	set = slices.Clip(set)
next:
	for i := range more {
		for j := range set {
			if set[j].same(&more[i]) {
				continue next
			}
		}
		set = append(set, more[i])
	}
	return set
}

func (set origins) without(kind originKind) origins {
	if !set.has(kind) {
		return set
	}
	return slices.DeleteFunc(slices.Clone(set), func(o origin) bool { return o.Kind == kind })
}

// edited returns the set with a change made to each hazard, and to each parameter that may hold one.
func (set origins) edited(edit func(*origin)) origins {
	set = slices.Clone(set)
	for i := range set {
		if o := &set[i]; o.Kind == fromSource || o.Kind == fromParameter {
			edit(o)
		}
	}
	return set
}

// grownBy notes that an instruction adds to the value. A loop learns from this what it accumulates.
func (set origins) grownBy(instr ssa.Instruction) (grown origins) {
	for _, o := range set {
		if o.Kind == fromLastRound {
			grown = grown.with(o)
		}
		if o.Kind == fromLastRound || o.Kind == fromParameter {
			o.Grown, o.growth = true, instr
		}
		grown = grown.with(o)
	}
	return grown
}
