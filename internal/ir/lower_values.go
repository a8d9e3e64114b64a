package ir

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
)

// opaque defines v as unknown. Of what it is computed from, it keeps the parts that may be a condition's.
func (l *lowerer) opaque(v ssa.Value, flags Flags, from ...ssa.Value) {
	in := Instr{Op: OpUnknown, Flags: flags}
	for _, x := range from {
		x = unboxed(x)
		if _, literal := x.(*ssa.Const); literal || model.IsError(v.Type()) {
			continue
		}
		described := l.typer.Of(x.Type())
		// An object is left out under a type parameter as it is under its own type.
		isGenericData := model.IsTypeParam(x.Type()) && (model.IsAny(x.Type()) || !model.MayBeObject(x.Type()))
		_, closure := x.(*ssa.MakeClosure)
		if model.IsString(x.Type()) || isGenericData || !model.IsStringValue(v.Type()) && (closure || model.IsTime(x.Type()) || model.IsInteger(x.Type()) || described != nil && !described.IsPointer(Holder)) {
			in.Args = append(in.Args, l.operand(x))
		}
	}
	l.define(v, in)
}

func (l *lowerer) assert(v *ssa.TypeAssert) {
	if !v.CommaOk {
		l.move(v, l.operand(v.X))
		return
	}
	// Asking the same question of the same value gives the same answer.
	l.define(v, Instr{Op: OpTuple, Args: []Operand{l.operand(v.X), l.hasType(v.X, v.AssertedType)}})
}

func (l *lowerer) hasType(v ssa.Value, t types.Type) Operand {
	in := Instr{Op: OpField, Name: typeTest(t), Args: l.operands(v)}
	if types.IsInterface(t) {
		in.Flags = ToInterface
	}
	if name := model.QualifiedName(t); name == model.Metav1Path+".Object" || name == model.ClientPath+".Object" {
		in.Flags |= ToObject
	}
	return l.compute(in)
}

// typeTest names the pseudo-field that says whether an interface's value has a type.
func typeTest(t types.Type) string { return "?" + shortName(t) }

func (l *lowerer) unary(v *ssa.UnOp) {
	switch v.Op {
	case token.MUL:
		in := Instr{Op: OpLoad, Args: l.operands(v.X)}
		if field, ok := v.X.(*ssa.FieldAddr); ok && l.besideList(field) {
			in.Flags |= Sibling
		}
		if _, global := v.X.(*ssa.Global); global && model.IsError(v.Type()) {
			in.Flags |= NonZero
		}
		if l.lookedUp(v.X) {
			in.Flags |= Relevant
		}
		l.define(v, in)
	case token.ARROW:
		l.receive(v)
	case token.NOT:
		l.define(v, Instr{Op: OpNot, Args: l.operands(v.X)})
	default:
		l.opaque(v, 0, v.X)
	}
}

func (l *lowerer) binary(v *ssa.BinOp) {
	args := l.operands(v.X, v.Y)
	swapped := []Operand{args[1], args[0]}
	negated := func(in Instr) { l.define(v, Instr{Op: OpNot, Args: []Operand{l.compute(in)}}) }
	switch t := v.X.Type(); {
	case model.IsClient(t) && (args[0].Kind == ZeroValue || args[1].Kind == ZeroValue):
		// Only a test runs without a client.
		l.move(v, literal(constant.MakeBool(v.Op == token.NEQ)))
	case v.Op == token.EQL:
		l.define(v, l.equality(t, args))
	case v.Op == token.NEQ:
		negated(l.equality(t, args))
	case v.Op == token.ADD && model.IsStringValue(t):
		l.define(v, Instr{Op: OpText, Name: Hole + Hole, Args: args})
	case !model.IsInteger(t):
		l.opaque(v, 0, v.X, v.Y)
	case v.Op == token.LSS:
		l.define(v, Instr{Op: OpLess, Args: args})
	case v.Op == token.GTR:
		l.define(v, Instr{Op: OpLess, Args: swapped})
	case v.Op == token.GEQ:
		negated(Instr{Op: OpLess, Args: args})
	case v.Op == token.LEQ:
		negated(Instr{Op: OpLess, Args: swapped})
	case slices.Contains([]token.Token{token.ADD, token.SUB, token.AND, token.OR, token.AND_NOT}, v.Op):
		l.define(v, Instr{Op: OpArithmetic, Name: v.Op.String(), Args: args})
	default:
		l.opaque(v, 0, v.X, v.Y)
	}
}

func (l *lowerer) equality(t types.Type, args []Operand) Instr {
	in := Instr{Op: OpEqual, Args: args}
	switch {
	case l.typer.Of(t).IsValue(Condition):
		in.Op = OpCompare
	case model.IsBool(t):
		in.Flags = Boolean
	case model.IsStatusLike(t):
		in.Flags = Decisive
	}
	return in
}

func (l *lowerer) closure(v *ssa.MakeClosure) {
	fn := v.Fn.(*ssa.Function)
	f := l.function(fn)
	if f == nil {
		l.opaque(v, NonZero)
		return
	}
	in := Instr{Op: OpClosure, Name: f.Name, Args: l.operands(v.Bindings...)}
	if fn.Parent() == nil {
		in.Flags = BoundFirst
	}
	if f.Traits.Has(Unlowered) {
		l.clobber(v.Bindings)
	}
	l.define(v, in)
}

func (l *lowerer) box(v *ssa.MakeInterface) {
	if model.IsError(v.Type()) && !model.IsTypeParam(v.X.Type()) && !model.CarriesReason(v.X.Type()) {
		l.enqueue(v.X)
		// An interface that holds a value is not nil, even if that value is.
		l.opaque(v, NonZero)
		return
	}
	in := Instr{Op: OpBox, Args: l.operands(v.X), Type: l.typer.Of(v.X.Type())}
	if model.IsTypeParam(v.X.Type()) {
		in.Flags = OnTypeArg
	} else {
		in.Methods = l.methods(v.X.Type(), v.Type())
	}
	if _, isStruct := v.X.Type().Underlying().(*types.Struct); isStruct {
		in.Flags |= NonZero
	}
	if model.CarriesReason(v.X.Type()) {
		in.Name = typeTest(v.X.Type())
	}
	l.define(v, in)
}

// unboxed returns the value that v wraps in an interface or converts.
func unboxed(v ssa.Value) ssa.Value {
	for {
		switch x := v.(type) {
		case *ssa.MakeInterface:
			v = x.X
		case *ssa.ChangeInterface:
			v = x.X
		case *ssa.ChangeType:
			v = x.X
		default:
			return v
		}
	}
}
