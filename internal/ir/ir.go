// Package ir turns the functions that deal with conditions into IR functions:
// their control flow and the few operations that bear on conditions, as plain
// data that can travel between packages as facts.
package ir

// A Func is the reduced form of one function or closure.
type Func struct {
	// Name is unique in a program; Label is the name as a user would write it.
	Name, Label string
	Package     string
	File        string
	// Parent names the declared function around a closure.
	Parent string
	// Params holds the receiver, the parameters and then the captured variables.
	// They arrive in the first registers.
	Params   []Param
	Captured int
	Regs     int
	// Blocks starts with the entry. A loop's blocks follow its header.
	Blocks []Block
	// Weight counts the instructions of the function and of its callees, up to maxWeight.
	Weight int
	Traits Traits
	Handling
	Summary Summary
}

const (
	maxLight  = 500
	maxWeight = 1 << 24
	// MaxFollowedSteps is the cost of a pass above which a function is too large to be run again for a caller.
	MaxFollowedSteps = 40_000
)

// Light reports whether f is cheap enough to be followed for its results alone.
func (f *Func) Light() bool { return f.Weight <= maxLight }

// Followable reports whether a call to f can be executed.
func (f *Func) Followable() bool {
	return len(f.Blocks) > 0 && f.Summary.FirstSteps <= MaxFollowedSteps
}

// A Param is a receiver, parameter or captured variable.
type Param struct {
	Name string
	Type *Type
	Used bool
	// Cached marks what an informer or controller-runtime hands to an event handler.
	Cached bool
}

// Traits say what a function, or one that it calls, may do.
type Traits uint32

// The traits. Those up to Calls pass from callee to caller.
const (
	Holds Traits = 1 << iota // has a value of a type that leads to conditions
	Reads
	Writes
	Saves
	Finds   // gets a pointer to a condition from a call
	Affects // compares or fetches an object, or writes through a pointer that it was given
	Fetches // may replace an object by the server's
	Calls   // runs code that is not known
	Recursive
	Comparer // takes two of one type and returns a bool
	Builder  // returns its receiver, for chaining
	Yields   // returns a condition, a list or a status
	YieldsObject
	YieldsIndex // is given conditions and returns an integer
	Fails       // its last result is an error
	Searches    // is given conditions and returns a pointer to one
	Deletes     // itself asks the server to delete an object
	Owner       // a framework hands it an object, and does not save the status afterwards
	Dependency
	Unlowered // has no IR, and stands only for its Handling
	Forwards  // is the method of an interface, and so runs the one that its receiver has
	Wires     // returns code, or a table of it

	inherited = Holds | Reads | Writes | Saves | Finds | Affects | Fetches | Calls
)

// Has reports whether t holds any of the traits.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

// A Site is a place in a source file, without regard to //line directives.
type Site struct {
	Package, File string
	Line, Column  int32
}

// A Block is a run of instructions. A call that may be followed ends its block.
type Block struct {
	Instrs []Instr
	// Succs has no edge after a return or a panic, and two after a test: the true side first.
	Succs []Edge
	// End is an OpIf, OpReturn, OpPanic or OpJump.
	End Instr
	// Live lists the registers that hold a value on entry.
	Live []Reg
	// LoopEnd is, for a loop's header, the last block of the loop, and -1 otherwise.
	LoopEnd int32
	// Counted marks the header of a loop over a slice, a map or a range of integers.
	Counted bool
}

// An Edge leads to a block and sets its phi registers.
type Edge struct {
	To    int32
	Moves []Instr
}

// A Reg is a register of one call.
type Reg int32

// NoReg is the destination of an instruction without a result.
const NoReg Reg = -1

// An Operand is a register or a literal.
type Operand struct {
	Kind OperandKind
	// N is the register or the integer; Text is the string, the function's name, or an integer that N cannot hold.
	N    int32
	Text string
}

// An OperandKind says how to read an Operand.
type OperandKind uint8

// The operands. ZeroValue is false, 0, nil and every other zero value but "".
const (
	ZeroValue OperandKind = iota
	Register
	TrueValue
	IntValue
	StringValue
	FuncValue
	GlobalValue
	UnknownValue
)

// An Instr is one operation.
type Instr struct {
	Op    Op
	Flags Flags
	Dst   Reg
	Args  []Operand
	// Name is a field, a function, a method or a text template; N is an index or a length.
	Name string
	N    int32
	// Type is the type of the result, or of the value stored or boxed, if it holds conditions.
	Type *Type
	// Methods resolves the methods of a boxed value, or of a generic call's type arguments.
	Methods []Method
	// Kinds holds what the callee of an OpHandOff may save, or the kind that an OpSave of bare data is for.
	Kinds []ObjectKind
	// Field is the pseudo-field of an OpInvoke that is a getter or a setter.
	Field        string
	Line, Column int32
}

// A Method is one entry of a method table.
type Method struct {
	Name, Func string
	// Steps lead from the value to the receiver. "&" before a field takes its address.
	Steps []string
}

// Flags refine an operation.
type Flags uint32

// The flags.
const (
	Relevant     Flags = 1 << iota // the operation bears on conditions and is never sliced away
	Retained                       // the value read is kept for later, so it may be a baseline
	Sibling                        // the value stands beside a condition list, or says that an object has its finalizer
	Boolean                        // the operands are booleans
	Decisive                       // the operands are condition statuses or types
	LoopBound                      // the test ends a counted loop
	NonZero                        // the unknown result is not nil or empty
	PlainError                     // the result, an error, says nothing about conditions
	CommaOK                        // the result is a pair
	NilSafe                        // a nil address reads as zero
	OnStatus                       // the save goes to the status subresource
	IgnoreTime                     // the comparison leaves times out
	BoundFirst                     // the closure's operands come before the call's
	OnTypeArg                      // the receiver's type is a type parameter
	ToInterface                    // the type that is asserted is an interface
	ToObject                       // every Kubernetes object has that interface
	Shared                         // the return stands for each OpLeave
	Finalizes                      // the edit removes a finalizer
	Creates                        // the save makes a new object
	Applies                        // the save is a server-side apply, which leaves other writers' conditions
	MainOnly                       // the save goes to the main resource of a kind whose status is saved apart
	Names                          // the call's result becomes a condition's Type, Status or Reason
	IfOutside                      // the havoc is of the second operand, and only if the first comes from outside the path
	Open                           // the value may also be none of its candidates
	Unordered                      // it is a step of a table whose order is not known
	MayReadClock                   // the function value takes nothing and gives a time
	NamedClock                     // and its variable or field is called a clock
	ReadsServer                    // the method is shaped and named as one that fetches an object
	Replies                        // the server's reply to the save replaces the object
	Echoes                         // if it is not followed, the result may repeat what a setter or a look-up answered
)

// Has reports whether f holds any of the flags.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// An Op is a kind of operation.
type Op uint8

// The operations, with their operands.
const (
	// OpUnknown is a value computed from Args in a way that is not followed. With a Name it is
	// that predicate's answer for the Args from N on.
	OpUnknown Op = iota
	OpMove       // value
	OpAlloc
	OpLoad      // address
	OpStore     // address, value
	OpFieldAddr // address
	OpField     // struct
	OpIndexAddr // slice or address of an array, index, and the length of the list that the index goes through
	OpIndex     // array, index
	OpExtract   // tuple
	OpTuple     // elements
	OpBox       // value; Name is its type, if assertions need that

	OpSliceArray // address of an array of length N
	OpSlice      // slice, low, and high unless it is the length
	OpMakeSlice  // length
	OpLen        // slice or string
	OpAppend     // slice, slice
	OpCopy       // destination, source
	OpMakeMap
	OpLookup    // map, key
	OpMapStore  // map, key, value
	OpMapDelete // map, key
	OpMapLen    // map
	OpNext      // map, address of a counter

	OpEqual      // x, y
	OpNot        // x
	OpAll        // booleans
	OpLess       // x, y
	OpArithmetic // x, y; Name is the operator
	OpText       // the values for the holes of the template in Name
	OpTrim       // string
	OpErrorText

	OpCandidates // value, and what it may be if the path has not made it. With none, no other OpCandidates applies to it or its parts
	OpClosure    // captured values
	OpCall       // arguments
	OpCallValue  // function, arguments
	OpInvoke     // receiver, arguments

	OpNow
	OpCompare  // x, y
	OpDeepCopy // source, and a destination if there is no result
	OpListAddr // object or status
	OpEncode   // value, and the base of a patch
	OpSort     // slice
	OpFetch    // the object to fill, giving an error; with none, the result is read from the server
	OpSave     // object or data, and a patch; gives an error
	OpReply    // the object that a clientset has just sent; the results are read from the server
	OpUnlocked // the base of a merge patch that has no optimistic lock
	OpCache    // the result belongs to a cache
	OpHandOff  // values given to code that does not touch conditions but may save them; with none, any object of the Kinds
	OpHavoc    // values given to code that may do anything to them
	OpClobber  // addresses given to code that may write anything but conditions
	OpEditMeta // something but the status of an object is edited
	OpLeak     // the type of a condition goes where it is not followed; with none, types that are not known may be added, or with Echoes the path may end

	OpLeave // a return statement goes on to the deferred calls
	OpJump
	OpIf     // condition
	OpReturn // results
	OpPanic
)

// The names of the fields that play a role, and of the steps that are no fields.
const (
	TypeField       = "·Type"
	StatusField     = "·Status"
	TimeField       = "·LastTransitionTime"
	ReasonField     = "·Reason"
	MessageField    = "·Message"
	GenerationField = "·ObservedGeneration"

	// DerefStep follows a pointer, FirstStep takes the first element of a slice, and ValueStep the record that stands for those of a map.
	ValueStep = "{}"
	DerefStep = "*"
	FirstStep = "[]"
	// Hole stands for an operand in a text template.
	Hole = "\x00"
)

// Callees calls visit with the name of each function that f may call or pass on.
func (f *Func) Callees(visit func(name string)) {
	for i := range f.Blocks {
		f.Blocks[i].each(func(in *Instr) { in.functions(visit) })
	}
}

func (in *Instr) functions(visit func(name string)) {
	if in.Op == OpCall || in.Op == OpClosure {
		visit(in.Name)
	}
	for _, m := range in.Methods {
		visit(m.Func)
	}
	for _, arg := range in.Args {
		if arg.Kind == FuncValue {
			visit(arg.Text)
		}
	}
}

func (f *Func) has(match func(*Instr) bool) (found bool) {
	for i := range f.Blocks {
		f.Blocks[i].each(func(in *Instr) { found = found || match(in) })
	}
	return found
}

func (b *Block) each(visit func(*Instr)) {
	for i := range b.Instrs {
		visit(&b.Instrs[i])
	}
	visit(&b.End)
	for _, edge := range b.Succs {
		for i := range edge.Moves {
			visit(&edge.Moves[i])
		}
	}
}
