package model

// A Behaviour is what a function with no usable body is known to do. A reader
// acts on those that bear on its question, and takes the others for Reads.
type Behaviour uint8

// The behaviours. An operand is the receiver or an argument, and the receiver is the first.
const (
	// UnknownBehaviour may keep or write whatever it is given.
	UnknownBehaviour Behaviour = iota
	Reads                      // keeps and writes no condition
	Logs                       // reads, and only for people to see
	Exits
	RunsFunc // calls its function operand, and the caller sees the effects
	Modelled // does what only its model in Go says

	SetsCondition // (list, condition)
	RemovesCondition
	FindsCondition
	TestsCondition

	ReflectsStatus // (object, type, status), finding the list by the names of fields
	ReflectsReason // (type, object, reason)
	ReflectsRead   // (object, type)
	ReflectsOther  // reads or sets some other field of a condition
	FindsList      // gives the address of an object's list, in the same way
	AddsUnnamed    // may add conditions whose types are not known
	Reflects       // a step of reflect.New(reflect.TypeOf(object).Elem()).Interface()
	SetsByName     // writes a field that is named at run time

	KeepsValue // returns its first operand
	PointsTo   // returns a pointer to a copy of it
	FirstNonZero
	DeepCopies
	GetsField
	Encodes    // gives JSON, unstructured data or a patch that holds its operand
	MakesPatch // (base, changed)
	Decodes
	EditsMeta

	AddsToContext  // (parent, key, value)
	ReadsContext   // (context, key)
	DerivesContext // returns first a context with the values of the one that it is given

	TestsZero
	TestsNil
	TestsDeletion // is true while its operand is being deleted
	TestsFolded
	TestsEqual
	Compares
	ComparesBy // compares, with a function for the elements
	Diffs
	IgnoresFields // an option of go-cmp: (type, names)
	IgnoresTypes
	KeepsFields // an option under which each field of a condition still counts

	ReadsClock
	MeasuresElapsed // gives the time between its operand and now
	KeepsTime       // gives the same instant in another form, such as in UTC or as text
	ShiftsTime      // computes a time or a length of time from its operands
	FromEpoch       // makes a time from a count since 1970

	KeepsElements // gives the same elements, in another array or as a sequence
	Searches      // (list, predicate)
	Filters       // (list, predicate), dropping what matches
	DeletesElement
	Concatenates
	Compacts
	Sorts
	SortsCopy
	Reverses
	ListsKeys   // of a map or a set, in no order
	ListsValues // of a map, in no order
	Collects    // puts its last operands into a set

	Formats
	FormatsBool
	Prints // formats into its first operand
	WritesText
	ResetsText
	ReadsText // gives what was written to its receiver
	JoinsText
	Trims
	KeepsText // gives text that is made from its first operand alone
	DrawsRandom
	RunsCommand
	ReadsAll

	MakesError
	WrapsError  // is nil if its first operand is, and otherwise not
	JoinsErrors // is nil if all its operands are
	TestsError  // is false for a nil error
	UnwrapsAs
	DescribesError

	ReadsCache
	Fetches
	FetchesInto
	MergesFrom
	StartsPatch
	Configures // makes or fills an apply configuration
	Creates
	Saves
	SavesStatus
	PatchesStatus // sends bytes, to the subresource in its last argument
	PatchesAll    // a patch helper saves the status along with the rest
	Submits       // saves the status of the objects among its operands
	HandsOff
)

// Saves reports whether the behaviour may send an object to the server.
func (b Behaviour) Saves() bool { return Creates <= b && b <= HandsOff }

// SavesStatus reports whether it is meant to send the status.
func (b Behaviour) SavesStatus() bool { return SavesStatus <= b && b <= Submits }
