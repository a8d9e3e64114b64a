package flow

import (
	"go/token"
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// An op is the operation of a node.
type op uint8

// Expressions. Taking an address leaves no node of its own: a pointer stands for what it points to.
const (
	opOpaque   op = iota // a value of typ that is not followed; kids run for their effects
	opConstant           // text, declared as obj if that is set; slot is 1 in a list literal or among variadic arguments
	opZero               // the zero value of typ, or nil without one
	opLocal              // the variable in slot; typ is set if its address is taken here
	opGlobal             // the package variable obj; slot is as for a constant
	opField              // field number slot of kids[0], a struct of typ
	opIndex              // kids[0][kids[1]], of typ; slot is one more than the index if that is constant
	opDeref              // *kids[0], of typ
	opConvert            // kids[0] converted to typ
	opAssert             // kids[0].(typ)
	opStruct             // a literal of typ, whose kids are opEntry
	opEntry              // kids[0] as field number slot, or kids[1] under the key kids[0]
	opList               // a slice, array or map literal of typ
	opMake               // a slice or map of typ, with nothing stored in it yet
	opAppend             // append(kids...); slot is 1 if the last is spread
	opConcat             // the strings in kids, joined
	opFunc               // the function obj, bound to kids[0] if it is a method value
	opClosure            // closure number slot of the enclosing declaration
	opCall               // kids[0](kids[1:]...), with the signature typ; slot is 1 if the last is spread
	opModel              // a call of obj, which does the model.Behaviour in slot, with the result typ
	opNot
	opAnd
	opOr
	opEqual
	opFailed   // the error kids[0] is not nil
	opEmpty    // kids[0] has no elements
	opIs       // the dynamic type of kids[0] is typ
	opDeleting // a value of typ that is true, or not nil, while the object is being deleted
)

// Statements.
const (
	opBlock     op = iota + opDeleting + 1 // slot is 1 if it ends by returning a new error
	opAssign                               // kids[:slot] = kids[slot:]
	opIf                                   // condition, then, else; typ is set if it is a gate (see context)
	opBreakable                            // kids[0], which an opBreak may leave
	opLoop                                 // condition, body, post
	opRange                                // collection, key, value, body
	opBreak                                // leaves the opBreakable that lies slot levels up, or panics if that is 0
	opReturn
	opDefer
)

// A node is an expression or a statement, reduced to what may bear on conditions. Any kid may be nil.
type node struct {
	op op
	// round is, for a call, the last one of the solver in which it was met.
	round uint8
	// ran is set for a statement that was executed, and final for one that goes with the store of a final phase.
	ran, final bool
	slot       int32
	// pos is, for a constant, that of the call, literal or statement that it is written in.
	pos  token.Pos
	text string
	typ  types.Type
	obj  types.Object
	kids []*node
}

func (n *node) is(o op) bool { return n != nil && n.op == o }

func (n *node) does(b model.Behaviour) bool { return n.is(opModel) && model.Behaviour(n.slot) == b }

// last returns the last kid, or nil.
func (n *node) last() *node {
	if n == nil || len(n.kids) == 0 {
		return nil
	}
	return n.kids[len(n.kids)-1]
}

// walk visits n and all below it, but for the bodies of closures.
func (n *node) walk(visit func(*node)) {
	if n != nil {
		visit(n)
		for _, kid := range n.kids {
			kid.walk(visit)
		}
	}
}

// contains reports whether a node in n matches.
func (n *node) contains(match func(*node) bool) bool {
	return n != nil && (match(n) || slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.contains(match) }))
}

// The first slots of every frame hold the type that a stored condition was last seen to have, and not to have.
const (
	slotMatched = iota
	slotExcluded
	reservedSlots
)

// A variable is what the source says about one slot.
type variable struct {
	typ       types.Type
	read      bool
	lastWrite token.Pos
}

// A function is a declared function, a closure, or the initialiser of a package variable.
type function struct {
	// decl is shared with the closures inside, which use the same slots.
	*decl
	pos token.Pos
	sig *types.Signature
	// params starts with the receiver.
	params, results []int32
	body            *node
	// parent is nil for all but a closure, which reads captured and may assign some of them.
	parent   *function
	captured []int32
	assigns  bool

	// contexts counts its summaries, and running those that are being made. round is the last one of the solver that reached it.
	contexts, running, round int
}

// A decl is one top-level declaration.
type decl struct {
	obj      types.Object
	pkg      *unit
	main     *function
	vars     []variable
	closures []*function
	size     int
	// refs holds the functions, interface methods and package variables that it names.
	refs []types.Object
	// mentions holds its string constants.
	mentions []*node
	// seed is set if it touches a condition, a list of them or a field that carries a reason.
	seed bool
	// setsByName is set if it writes by reflection or to an unstructured object.
	setsByName bool
	// testsDeletion is set if it looks at a deletion timestamp, or returns what such a function says. finalizes is set if a framework runs it on deletion.
	testsDeletion, finalizes bool
	// replays is set for the method of a patch helper that saves.
	replays bool
	// testFile is set if its file imports a test library.
	testFile bool

	// The solver fills in the rest. A relevant declaration is a seed or leads to one.
	callers []*decl
	// candidates holds the methods that an interface's method may be. Its body calls each of them.
	candidates []*decl
	// onObject is set if one of them belongs to an API object, a status or a Type.
	onObject bool
	// named is set if live code names it, and does not just call an interface that it implements.
	live, named, relevant bool
	// offered is set if it is exported by a package that no command of its own module imports, and so for callers that may lie in other repositories.
	offered bool
	// leadsToUntyped is set if it may write conditions in a way that gives no effect, itself or by a call.
	leadsToUntyped bool
}

func (d *decl) functions() []*function { return append([]*function{d.main}, d.closures...) }

// A site is a node with the declaration that it lies in.
type site struct {
	node *node
	decl *decl
}

func (s site) local() bool { return s.decl != nil && s.decl.pkg.local }

func (s site) position() token.Position {
	if s.node == nil {
		return token.Position{}
	}
	return s.decl.pkg.fset.PositionFor(s.node.pos, false)
}
