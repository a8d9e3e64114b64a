// Package rule holds what every rule shares: its identity, its page, the
// policy that turns it on, ignore comments, and the way it reports.
package rule

import "slices"

// A Name identifies a rule in flags, settings, comments and output.
type Name string

// A Family is the name of the analyzer that a rule belongs to.
type Family string

// The analyzers.
const (
	ListMarkers    Family = "listmarkers"
	InPlaceCond    Family = "inplacecond"
	TransitionTime Family = "transitiontime"
	CondUsage      Family = "condusage"
	Directives     Family = "directives"
)

// The rules. Scripts, baselines and ignore comments rely on these names.
const (
	ListType       Name = "list-type"
	PatchStrategy  Name = "patch-strategy"
	ListAtomic     Name = "list-atomic"
	ListKey        Name = "list-key"
	MarkerIgnored  Name = "marker-ignored"
	PatchForbidden Name = "patch-forbidden"
	FieldOptional  Name = "field-optional"
	FieldFirst     Name = "field-first"
	FieldType      Name = "field-type"
	FieldProtobuf  Name = "field-protobuf"

	SliceParam    Name = "slice-param"
	LostAppend    Name = "lost-append"
	LostWrite     Name = "lost-write"
	StaleSnapshot Name = "stale-snapshot"
	CacheWrite    Name = "cache-write"
	StalePointer  Name = "stale-pointer"
	BlindAppend   Name = "blind-append"
	AnyMutation   Name = "any-mutation"
	MapCopy       Name = "map-copy"

	ResetOnMessage  Name = "reset-on-message"
	ResetAlways     Name = "reset-always"
	StaleTime       Name = "stale-time"
	MissingTime     Name = "missing-time"
	CallerTime      Name = "caller-time"
	ResettingSetter Name = "resetting-setter"

	InvalidValue       Name = "invalid-value"
	PositionalRead     Name = "positional-read"
	UncheckedFind      Name = "unchecked-find"
	StatusNotSaved     Name = "status-not-saved"
	ObservedGeneration Name = "observed-generation"

	BadIgnore    Name = "bad-ignore"
	UnusedIgnore Name = "unused-ignore"
)

// A Rule is one entry of the catalogue.
type Rule struct {
	Name   Name
	Family Family
	OptIn  bool
}

const (
	byDefault = false
	optIn     = true
)

var catalogue = []Rule{
	{ListType, ListMarkers, byDefault},
	{PatchStrategy, ListMarkers, byDefault},
	{ListAtomic, ListMarkers, byDefault},
	{ListKey, ListMarkers, byDefault},
	{MarkerIgnored, ListMarkers, byDefault},
	{PatchForbidden, ListMarkers, optIn},
	{FieldOptional, ListMarkers, optIn},
	{FieldFirst, ListMarkers, optIn},
	{FieldType, ListMarkers, optIn},
	{FieldProtobuf, ListMarkers, optIn},

	{SliceParam, InPlaceCond, byDefault},
	{LostAppend, InPlaceCond, byDefault},
	{LostWrite, InPlaceCond, byDefault},
	{StaleSnapshot, InPlaceCond, byDefault},
	{CacheWrite, InPlaceCond, byDefault},
	{StalePointer, InPlaceCond, byDefault},
	{BlindAppend, InPlaceCond, byDefault},
	{AnyMutation, InPlaceCond, optIn},
	{MapCopy, InPlaceCond, optIn},

	{ResetOnMessage, TransitionTime, byDefault},
	{ResetAlways, TransitionTime, byDefault},
	{StaleTime, TransitionTime, byDefault},
	{MissingTime, TransitionTime, byDefault},
	{CallerTime, TransitionTime, byDefault},
	{ResettingSetter, TransitionTime, optIn},

	{InvalidValue, CondUsage, byDefault},
	{PositionalRead, CondUsage, byDefault},
	{UncheckedFind, CondUsage, byDefault},
	{StatusNotSaved, CondUsage, byDefault},
	{ObservedGeneration, CondUsage, optIn},

	{BadIgnore, Directives, byDefault},
	{UnusedIgnore, Directives, byDefault},
}

// All lists the rules, grouped by analyzer.
func All() []Rule { return slices.Clone(catalogue) }

// Lookup finds a rule by name.
func Lookup(name Name) (Rule, bool) {
	i := slices.IndexFunc(catalogue, func(r Rule) bool { return r.Name == name })
	if i < 0 {
		return Rule{}, false
	}
	return catalogue[i], true
}
