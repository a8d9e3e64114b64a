package textflow

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A path leads to a part of a value by steps that each end in a slash. A pointer is the same as what it points to.
type path string

const (
	element path = "[]/"
	// spine is a collection without its elements. It is volatile if their order is, and unbounded if their number is.
	// A sort replaces the spine, but not the text that was made of it.
	spine path = "#/"
	// written leads to the text in a buffer.
	written path = "()/"
	items   path = "Items/"
	// serialised begins the step to a field of an object's JSON.
	serialised = ":"
)

func (p path) has(step path) bool { return strings.Contains(string(p), string(step)) }

// stored reports whether the path leads into an object, from which a later pass reads the same value back.
func (p path) stored() bool { return p.has(serialised) }

// whole reports whether the path stands for a text or a collection itself, and not for what lies in it.
func (p path) whole() bool { return p == "" || p == spine }

func (p path) below(prefix path) (path, bool) {
	rest, ok := strings.CutPrefix(string(p), string(prefix))
	return path(rest), ok
}

func (t *tracer) isOrder(p path) bool { return t.hazard == Volatile && p.has(spine) }

func (t *tracer) isSize(p path) bool { return t.hazard == Unbounded && p.has(spine) }

type originKind uint8

const (
	// fromSource is a hazard, for the reason Cause.
	fromSource originKind = iota
	// fromParameter stands for what the parameter Slot holds at Path on entry.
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
	// Grown is set if something was added to what the origin stands for.
	Grown bool
	Slot  int
	Path  path
	// Source, Text and Message are where the hazard arose, first became text, and first became a Message.
	Source, Text, Message token.Position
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
	case o.Slot != other.Slot || o.Path != other.Path:
		return false
	}
	return o.Kind == fromParameter && !o.Path.has(spine) || o.Source == other.Source && o.at == other.at
}

// origins is a set, in the order of discovery. It is never changed in place.
type origins []origin

func (set origins) has(kind originKind) bool {
	return slices.ContainsFunc(set, func(o origin) bool { return o.Kind == kind })
}

func (set origins) with(more ...origin) origins {
	set = slices.Clip(set)
	for i := range more {
		if !slices.ContainsFunc(set, func(o origin) bool { return o.same(&more[i]) }) {
			set = append(set, more[i])
		}
	}
	return set
}

func (set origins) except(drop func(origin) bool) origins {
	if !slices.ContainsFunc(set, drop) {
		return set
	}
	return slices.DeleteFunc(slices.Clone(set), drop)
}

func (set origins) without(kind originKind) origins {
	return set.except(func(o origin) bool { return o.Kind == kind })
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

// source returns the origins of a part of what a source gives.
func (t *tracer) source(cause Cause, p path, at ssa.Instruction) origins {
	if causes[cause].hazard != t.hazard || causes[cause].in != p {
		return t.anySize(p)
	}
	return origins{{Cause: cause, Source: t.site(at.Pos())}}
}

// anySize is the answer for data that comes from outside: its collections have no bound.
func (t *tracer) anySize(p path) origins {
	if !t.isSize(p) {
		return nil
	}
	return origins{{Cause: Collection}}
}
