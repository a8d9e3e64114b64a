package ir

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// A lowerer writes one SSA function as an IR function, with a register for each value.
type lowerer struct {
	*Package
	fn   *ssa.Function
	out  *Func
	regs map[ssa.Value]Reg
	// deferred holds the defer statements.
	deferred []*ssa.Defer
	block    *Block
	// line and column are those of the last instruction that had a position.
	line, column int32
}

func (p *Package) lower(fn *ssa.Function, out *Func) {
	l := &lowerer{Package: p, fn: fn, out: out, regs: map[ssa.Value]Reg{}}
	for _, param := range fn.Params {
		l.declare(param)
	}
	for _, captured := range fn.FreeVars {
		l.declare(captured)
	}
	out.Captured = len(fn.FreeVars)
	l.describe()

	blocks := make([]Block, len(fn.Blocks)+1)
	blocks[len(fn.Blocks)].End = Instr{Op: OpPanic, Dst: NoReg}
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if instr, ok := instr.(*ssa.Defer); ok {
				l.deferred = append(l.deferred, instr)
			}
		}
	}
	l.locate(fn.Pos())
	for i, b := range fn.Blocks {
		l.block = &blocks[i]
		l.block.Instrs = make([]Instr, 0, len(b.Instrs))
		for j := 0; i == 0 && j < len(fn.Params); j++ {
			l.resolve(fn.Params[j])
		}
		for j, instr := range b.Instrs {
			p.noteHandlers(instr)
			l.locate(instr.Pos())
			if _, leaves := instr.(*ssa.RunDefers); leaves && len(l.deferred) > 0 {
				l.leave(b.Instrs[j:], &blocks[len(fn.Blocks)])
				break
			}
			l.instr(instr)
			if v, ok := instr.(ssa.Value); ok {
				l.resolve(v)
			}
		}
		for _, succ := range b.Succs {
			l.block.Succs = append(l.block.Succs, l.edge(b, succ))
		}
	}
	out.Blocks = blocks
	p.slice(out)
	p.layOut(out)
}

// leave sends every return through one block that runs the deferred calls, so that paths can merge before them.
// The rest of each return is the same: a function that defers keeps its results in variables, and reads them last.
func (l *lowerer) leave(rest []ssa.Instruction, exit *Block) {
	l.locate(rest[len(rest)-1].Pos())
	l.effect(Instr{Op: OpLeave})
	l.end(OpJump)
	l.block.Succs = []Edge{{To: int32(len(l.fn.Blocks))}}
	if len(exit.Instrs) > 0 {
		return
	}
	l.block = exit
	for _, deferred := range slices.Backward(l.deferred) {
		l.locate(deferred.Call.Pos())
		l.runDeferred(deferred)
	}
	for _, instr := range rest {
		l.instr(instr)
	}
	exit.End.Flags |= Shared
}

// A deferSlot is the value that a defer statement leaves for the function's end.
type deferSlot struct {
	ssa.Value
	Defer *ssa.Defer
}

func (l *lowerer) declare(v ssa.Value) {
	l.reg(v)
	l.out.Params = append(l.out.Params, Param{Name: v.Name(), Type: l.typer.Of(v.Type())})
}

// describe sets the traits that the signature and the returns show.
func (l *lowerer) describe() {
	params, sig := l.fn.Params, l.fn.Signature
	if n := len(params); n >= 2 && model.Returns(sig, model.IsBool) {
		a, b := l.typer.Of(params[n-2].Type()), l.typer.Of(params[n-1].Type())
		if a != nil && b != nil && a.Kind != Condition && a.Name == b.Name {
			l.out.Traits |= Comparer
		}
	}
	given := slices.ContainsFunc(l.out.Params, func(p Param) bool { return p.Type.Is(List) || p.Type.Is(Holder) })
	for result := range sig.Results().Variables() {
		if typ := l.typer.Of(result.Type()); typ != nil && !typ.Object {
			l.out.Traits |= Yields
		} else if l.leadsToList(result.Type()) || l.wrapsHolder(result.Type()) {
			l.out.Traits |= YieldsObject
		}
		if given && result.Type() == types.Typ[types.Int] {
			l.out.Traits |= YieldsIndex
		}
		if callgraph.Carries(result.Type()) {
			l.out.Traits |= Wires
		}
		if l.typer.Of(result.Type()).IsPointer(Condition) && given || model.IsPointer(result.Type()) && model.IsTypeParam(model.Deref(result.Type())) {
			l.out.Traits |= Searches
		}
	}
	if n := sig.Results().Len(); n > 0 && model.IsError(sig.Results().At(n-1).Type()) {
		l.out.Traits |= Fails
	}
	if sig.Recv() != nil && sig.Results().Len() == 1 && types.Identical(sig.Recv().Type(), sig.Results().At(0).Type()) && model.IsPointer(sig.Recv().Type()) {
		l.out.Traits |= Builder
	}
}

func (l *lowerer) locate(pos token.Pos) {
	if pos.IsValid() {
		site := l.Site(pos)
		l.line, l.column = site.Line, site.Column
	}
}

func (l *lowerer) reg(v ssa.Value) Reg {
	r, ok := l.regs[v]
	if !ok {
		r = l.temp()
		l.regs[v] = r
	}
	return r
}

func (l *lowerer) temp() Reg {
	l.out.Regs++
	return Reg(l.out.Regs - 1)
}

func register(r Reg) Operand { return Operand{Kind: Register, N: int32(r)} }

var unknown = Operand{Kind: UnknownValue}

func (l *lowerer) operand(v ssa.Value) Operand {
	switch v := v.(type) {
	case *ssa.Const:
		return literal(v.Value)
	case *ssa.Global:
		return Operand{Kind: GlobalValue, Text: v.String()}
	case *ssa.Function:
		if f := l.function(v); f != nil {
			return Operand{Kind: FuncValue, Text: f.Name}
		}
		return unknown
	case *ssa.Builtin, nil:
		return unknown
	}
	return register(l.reg(v))
}

func literal(value constant.Value) Operand {
	if value == nil {
		return Operand{}
	}
	switch value.Kind() {
	case constant.Bool:
		if constant.BoolVal(value) {
			return Operand{Kind: TrueValue}
		}
		return Operand{}
	case constant.String:
		return Operand{Kind: StringValue, Text: constant.StringVal(value)}
	case constant.Int:
		if n, exact := constant.Int64Val(value); exact && n == int64(int32(n)) {
			return Operand{Kind: IntValue, N: int32(n)}
		}
		return Operand{Kind: IntValue, Text: value.ExactString()}
	}
	return unknown
}

func (l *lowerer) operands(values ...ssa.Value) []Operand {
	out := make([]Operand, len(values))
	for i, v := range values {
		out[i] = l.operand(v)
	}
	return out
}

// function returns the IR function behind a function used as a value.
func (l *lowerer) function(fn *ssa.Function) *Func {
	if obj, ok := fn.Object().(*types.Func); ok {
		return l.valueOf(obj)
	}
	return l.library[nameOf(fn)]
}

// emit appends an instruction and returns its result.
func (l *lowerer) emit(in Instr) Operand {
	in.Line, in.Column = l.line, l.column
	l.block.Instrs = append(l.block.Instrs, in)
	return register(in.Dst)
}

// compute emits an instruction whose result has no SSA value.
func (l *lowerer) compute(in Instr) Operand {
	in.Dst = l.temp()
	return l.emit(in)
}

// effect emits an instruction without a result.
func (l *lowerer) effect(in Instr) {
	in.Dst = NoReg
	l.emit(in)
}

// define emits the instruction that computes v.
func (l *lowerer) define(v ssa.Value, in Instr) {
	in.Dst = l.reg(v)
	if in.Type == nil {
		in.Type = l.typer.Of(v.Type())
	}
	if model.IsError(v.Type()) {
		in.Flags |= PlainError
	}
	if call, ok := v.(*ssa.Call); ok && in.Type == nil && l.mayEcho(call) {
		in.Flags |= Echoes
	}
	if (in.Type.IsValue(List) || in.Type.IsValue(Holder)) && retained(v) {
		in.Flags |= Retained
	}
	l.emit(in)
}

func (l *lowerer) move(v ssa.Value, from Operand) {
	l.define(v, Instr{Op: OpMove, Args: []Operand{from}})
}

func (l *lowerer) edge(from, to *ssa.BasicBlock) Edge {
	edge := Edge{To: int32(to.Index)}
	pred := slices.Index(to.Preds, from)
	for _, instr := range to.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		move := Instr{Op: OpMove, Dst: l.reg(phi), Args: l.operands(phi.Edges[pred]), Type: l.typer.Of(phi.Type()), Line: l.line, Column: l.column}
		if phi.Pos().IsValid() {
			site := l.Site(phi.Pos())
			move.Line, move.Column = site.Line, site.Column
		}
		edge.Moves = append(edge.Moves, move)
	}
	return edge
}

func (l *lowerer) end(op Op, args ...Operand) {
	l.block.End = Instr{Op: op, Dst: NoReg, Args: args, Line: l.line, Column: l.column}
}

func (l *lowerer) instr(instr ssa.Instruction) {
	if v, ok := instr.(ssa.Value); ok && l.readsEcho(v) {
		l.opaque(v, Echoes)
		return
	}
	switch v := instr.(type) {
	case *ssa.Jump:
		l.end(OpJump)
	case *ssa.If:
		l.end(OpIf, l.operand(v.Cond))
	case *ssa.Panic:
		l.end(OpPanic)
	case *ssa.Return:
		l.end(OpReturn, l.operands(v.Results...)...)
	case *ssa.Phi, *ssa.DebugRef, *ssa.RunDefers:
	case *ssa.Call:
		l.call(v)
	case *ssa.Defer:
		l.deferCall(v)
	case *ssa.Go:
		l.spawn(v)
	case *ssa.MakeChan:
		l.makeChannel(v)
	case *ssa.Send:
		l.send(v.Chan, v.X)
	case *ssa.Select:
		l.selection(v)
	case *ssa.UnOp:
		l.unary(v)
	case *ssa.BinOp:
		l.binary(v)
	case *ssa.MakeClosure:
		l.closure(v)
	case *ssa.Extract:
		l.define(v, Instr{Op: OpExtract, Args: l.operands(v.Tuple), N: int32(v.Index)})
	case *ssa.MakeInterface:
		l.box(v)
	case *ssa.ChangeType:
		l.move(v, l.operand(v.X))
	case *ssa.ChangeInterface:
		l.move(v, l.operand(v.X))
	case *ssa.Convert:
		if model.IsStringValue(v.Type()) == model.IsStringValue(v.X.Type()) {
			l.move(v, l.operand(v.X))
		} else if model.IsData(v.Type()) {
			l.define(v, Instr{Op: OpEncode, Args: l.operands(v.X)})
		} else {
			l.opaque(v, 0, v.X)
		}
	case *ssa.MultiConvert:
		l.move(v, l.operand(v.X))
	case *ssa.TypeAssert:
		l.assert(v)
	default:
		if !l.memory(instr) && !l.collection(instr) {
			if v, ok := instr.(ssa.Value); ok {
				l.opaque(v, 0)
			}
		}
	}
}
