package ir

// A Summary is what running a function showed. It picks the types that a caller tracks and
// the calls that it follows, and stands in for a call that does not bear on the tracked type.
type Summary struct {
	// Complete is set when the function was run, and its first pass reached the end.
	Complete bool
	// Steps is what its dearest pass cost, and FirstSteps the pass that tracked no type.
	Steps, FirstSteps int
	// Types holds the condition types that it names, or is given.
	Types []TypeRef
	// Open is set when it also uses a type that it computes, which may be a constant for some caller.
	Open bool
	// Disturbs is set when it may change a condition whose type it does not name.
	Disturbs bool
	// Escapes holds where it does so, and what it gives to code that is not followed.
	Escapes []Escape
	// ReadsAll is set when what it does may depend on such a condition.
	ReadsAll bool
	// Moves is set when it may give a list a new array.
	Moves bool
	// Refetches holds the kinds of the given objects that it may replace by the server's.
	Refetches []ObjectKind
	Edits     []Edit
	// Stores holds what else it writes through its parameters.
	Stores []Access
	// Result says what a function that returns a list or a pointer to a condition returns.
	Result ResultKind
	// Faults holds the rules that the function was reported for, so that callers stay quiet.
	Faults []string
}

// A ResultKind tells functions with the same signature apart.
type ResultKind uint8

// The kinds of result.
const (
	OtherResult ResultKind = iota
	// StoredValue is a list or a condition, by value, as a parameter holds it.
	StoredValue
	// CopiedCondition is a pointer to a copy of a list's element.
	CopiedCondition
	// GrownList is a given list with more in it.
	GrownList
	// BuiltList is, or holds, a list that the function has put together from nothing, so that its order is known.
	BuiltList
)

// An Edit is a write to conditions that a parameter leads to.
type Edit struct {
	// Access leads to the list.
	Access
	Kind EditKind
	// Route holds the calls that lead to the write, and last the write.
	Route []Site
}

// An EditKind says what part of a list is written.
type EditKind uint8

// An element write hurts whoever shares the array; the others only whoever shares the object.
const (
	EditElement EditKind = iota
	EditOrder
	EditHeader
	EditGrow
)

// An Access leads from a parameter to a value.
type Access struct {
	Param int
	Steps []string
}

// A TypeRef is a condition type as a caller can find it: a constant, or what Access leads to from a package's variable or a parameter.
type TypeRef struct {
	Constant, Global string
	Access
	// Shape names the Go type of the conditions that are set under it, if any are.
	Shape string
	Use   TypeUse
}

// A TypeUse says what is done with the conditions of a type.
type TypeUse uint16

// The uses. Removing a type counts as setting it.
const (
	ReadsType TypeUse = 1 << iota
	SetsType
	// OnOneObject: it is set on a particular object, and not only on each that a loop goes through.
	OnOneObject
	// TakesValues: its Status, Reason or time may be one that the caller gives.
	TakesValues
	// OverBudget: its pass cost too much to be run again for a caller.
	OverBudget
	// Suspect: the function has a fault that each caller must be seen to meet or avoid. A caller does not inherit this.
	Suspect
)

// An Escape is a holder of conditions that a function gives away.
type Escape struct {
	Access
	Type *Type
}

// Given reports whether the caller chooses the type.
func (r *TypeRef) Given() bool { return r.Constant == "" && r.Global == "" }
