package ir

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/condlint/internal/model"
	"example.com/condlint/internal/model/callgraph"
)

// Past these bounds a value has no candidates, and a call through it is unknown.
const (
	maxCandidates = 12
	maxNesting    = 4
)

// resolve gives a function, an interface or a table that comes from outside the candidates that the call graph has for it.
// What the path itself has put there takes precedence, so a caller's argument is never taken for another caller's.
func (l *lowerer) resolve(v ssa.Value) {
	t := v.Type()
	if l.graph == nil || !callgraph.Carries(t) || isMap(t) || model.IsTypeParam(t) {
		return
	}
	place, element := l.placeOf(v)
	set := callgraph.Set{Open: true}
	switch {
	case place == nil:
		return
	case element:
		set = l.graph.Elements(place)
	case place.Kind() != types.ParamVar || types.IsInterface(t):
		// What a wrapper runs is its callers' business.
		set = l.graph.Held(place)
	}
	before, value := len(l.block.Instrs), l.operand(v)
	used := asUsed(v)
	in := l.alternatives(set, used, 0)
	if len(set.Candidates) == 0 {
		for _, box := range l.implementations(t) {
			box.Methods = slices.DeleteFunc(slices.Clone(box.Methods), func(m Method) bool { return !hasMethod(used, m.Name) })
			in.Args = append(in.Args, l.compute(box))
		}
	}
	if l.runsSteps(t) && in.Flags.Has(Open) {
		in.Args, in.Flags = append(in.Args, l.unknownSteps(place)), 0
	} else if len(in.Args) == 0 || !slices.ContainsFunc(l.block.Instrs[before:], l.matters) && !l.matters(in) {
		l.block.Instrs = l.block.Instrs[:before]
		return
	}
	in.Args = slices.Insert(in.Args, 0, value)
	l.regs[v] = Reg(l.compute(in).N)
	for _, made := range l.block.Instrs[before:] {
		made.functions(func(name string) { l.resolvers[name] = append(l.resolvers[name], l.out) })
	}
}

// asUsed returns the type of v or, if all that the function does is call some of its methods, the interface of those.
// The function then takes on the traits and the weight of no others.
func asUsed(v ssa.Value) types.Type {
	var called []*types.Func
	for _, user := range *v.Referrers() {
		switch user := user.(type) {
		case *ssa.BinOp, *ssa.DebugRef:
		case ssa.CallInstruction:
			call := user.Common()
			if !call.IsInvoke() || call.Value != v || slices.Contains(call.Args, v) {
				return v.Type()
			}
			if !slices.Contains(called, call.Method) {
				called = append(called, call.Method)
			}
		default:
			return v.Type()
		}
	}
	if len(called) == 0 {
		return v.Type()
	}
	return types.NewInterfaceType(called, nil).Complete()
}

func hasMethod(iface types.Type, name string) bool {
	return slices.ContainsFunc(slices.Collect(iface.Underlying().(*types.Interface).Methods()), func(m *types.Func) bool { return m.Name() == name })
}

// OnlyWires reports whether a function is a candidate in other functions than f, which then only puts it where they find it.
func (p *Package) OnlyWires(f *Func, name string) bool {
	return len(p.resolvers[name]) > 0 && !slices.Contains(p.resolvers[name], f)
}

// Calls reports whether f calls a function by its name.
func (f *Func) Calls(name string) bool {
	return f.has(func(in *Instr) bool { return in.Op == OpCall && in.Name == name })
}

// matters reports whether an instruction names a function that is followed, or that is handed objects.
func (l *lowerer) matters(in Instr) (matters bool) {
	in.functions(func(name string) { matters = matters || l.Lookup(name).Traits&(Unlowered|Holds) != Unlowered })
	return matters
}

// placeOf returns the field, variable, parameter or result that v is read from, or the map of which it is an element.
func (l *lowerer) placeOf(v ssa.Value) (place *types.Var, element bool) {
	switch v := v.(type) {
	case *ssa.Parameter:
		place, _ = v.Object().(*types.Var)
	case *ssa.Field:
		place = fieldOf(v.X.Type(), v.Field)
	case *ssa.UnOp:
		if global, ok := v.X.(*ssa.Global); ok {
			place, _ = global.Object().(*types.Var)
		} else if field, ok := v.X.(*ssa.FieldAddr); ok && v.Op == token.MUL {
			place = fieldOf(field.X.Type(), field.Field)
		}
	case *ssa.Lookup:
		place, element = l.placeOf(v.X)
		return place, !element
	case *ssa.Call:
		place = l.resultOf(v, 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return l.resultOf(call, v.Index), false
		}
		return l.placeOf(v.Tuple)
	}
	return place, false
}

func fieldOf(t types.Type, i int) *types.Var {
	if fields, ok := model.Deref(t).Underlying().(*types.Struct); ok {
		return fields.Field(i)
	}
	return nil
}

func (l *lowerer) resultOf(call *ssa.Call, i int) *types.Var {
	if fn := calledObject(&call.Call); fn != nil {
		return fn.Origin().Signature().Results().At(i)
	}
	return nil
}

// runsSteps reports whether t is a slice of code that is handed conditions or objects.
func (l *lowerer) runsSteps(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return ok && l.takesHolders(slice.Elem(), true)
}

// takesHolders reports whether t is code that is handed conditions or objects or, with inFields, a struct that has some.
func (p *Package) takesHolders(t types.Type, inFields bool) bool {
	switch u := model.Deref(t).Underlying().(type) {
	case *types.Signature:
		return slices.ContainsFunc(slices.Collect(u.Params().Variables()), func(param *types.Var) bool { return p.mayHold(param.Type()) })
	case *types.Interface:
		return callgraph.IsCode(t) && slices.ContainsFunc(slices.Collect(u.Methods()), func(m *types.Func) bool { return p.takesHolders(m.Type(), false) })
	case *types.Struct:
		return inFields && slices.ContainsFunc(slices.Collect(u.Fields()), func(field *types.Var) bool {
			slice, ok := field.Type().Underlying().(*types.Slice)
			return p.takesHolders(field.Type(), false) || ok && p.takesHolders(slice.Elem(), false)
		})
	}
	return false
}

// unknownSteps makes a table whose order is not known: any one candidate, and an unknown step that stands for all the others.
func (l *lowerer) unknownSteps(table *types.Var) Operand {
	others := l.compute(Instr{Op: OpCandidates, Flags: Open, Args: []Operand{unknown}})
	// The table of a generic function may have a type parameter for its type.
	slice, ok := table.Type().Underlying().(*types.Slice)
	if !ok || !callgraph.IsCode(slice.Elem()) {
		return l.sliceOf(unknown, others)
	}
	if table.Kind() != types.ParamVar {
		if in := l.alternatives(l.graph.Elements(table), slice.Elem(), 0); len(in.Args) > 0 {
			in.Args, in.Flags = slices.Insert(in.Args, 0, unknown), in.Flags|Unordered
			return l.sliceOf(l.compute(in), others)
		}
	}
	return l.sliceOf(others)
}

// alternatives makes the candidates of a value of type t, and returns an OpCandidates that lacks only the value.
func (l *lowerer) alternatives(set callgraph.Set, t types.Type, depth int) Instr {
	in := Instr{Op: OpCandidates}
	if set.Open {
		in.Flags = Open
	}
	if len(set.Candidates) > maxCandidates || depth > maxNesting {
		return Instr{Op: OpCandidates, Flags: Open}
	}
	for _, c := range set.Candidates {
		if made := l.candidate(c, t, depth+1); made == unknown {
			in.Flags = Open
		} else {
			in.Args = append(in.Args, made)
		}
	}
	return in
}

// candidate makes a value as the code that the graph points to does, with unknowns for what that code had at hand.
func (l *lowerer) candidate(c callgraph.Candidate, t types.Type, depth int) Operand {
	switch {
	case c.Func != nil:
		return l.funcValue(c)
	case c.Lit != nil:
		fn := l.literals[c.Lit]
		if fn == nil {
			return l.literalStandIn(c.Lit)
		}
		return l.compute(Instr{Op: OpClosure, Name: l.build(fn).Name, Args: slices.Repeat([]Operand{unknown}, len(fn.FreeVars))})
	case c.Result != nil:
		return l.constructed(c, t, depth)
	case types.IsInterface(t):
		value := unknown
		// A holder keeps its identity, so that what one call leaves in it the next finds.
		if c.Expr != nil && l.typer.Of(c.Type) == nil && (callgraph.Carries(c.Type) || callgraph.HasCode(c.Type)) {
			value = l.evaluate(c.Expr, c.Type, depth)
		}
		return l.compute(Instr{Op: OpBox, Flags: NonZero, Args: []Operand{value}, Type: l.typer.Of(c.Type), Methods: l.methods(c.Type, t)})
	}
	table, ok := t.Underlying().(interface{ Elem() types.Type })
	if !ok || isMap(t) || slices.ContainsFunc(c.Elements, func(e ast.Expr) bool { return callgraph.ValueOf(e) != e }) {
		return unknown
	}
	elements := make([]Operand, len(c.Elements))
	for i, element := range c.Elements {
		elements[i] = l.evaluate(element, table.Elem(), depth)
	}
	if _, ok := table.(*types.Array); ok {
		return l.compute(Instr{Op: OpLoad, Args: []Operand{l.arrayOf(elements)}})
	}
	return l.sliceOf(elements...)
}

func (l *lowerer) funcValue(c callgraph.Candidate) Operand {
	name := l.valueOf(c.Func).Name
	selector, _ := c.Expr.(*ast.SelectorExpr)
	selection := l.info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		return Operand{Kind: FuncValue, Text: name}
	}
	// The methods in a struct's table are that struct's own.
	receiver := unknown
	if own := l.fn.Signature.Recv(); own != nil && types.Identical(own.Type(), c.Func.Signature().Recv().Type()) {
		receiver = l.operand(l.fn.Params[0])
	} else if l.typer.Of(selection.Recv()) != nil {
		return unknown
	}
	return l.compute(Instr{Op: OpClosure, Name: name, Flags: BoundFirst, Args: []Operand{receiver}})
}

// constructed runs a constructor on the code that it was given, so that a decorator wraps its own step and no other's.
func (l *lowerer) constructed(c callgraph.Candidate, t types.Type, depth int) Operand {
	call, sig := c.Expr.(*ast.CallExpr), c.Result.Signature()
	i := slices.IndexFunc(slices.Collect(sig.Results().Variables()), func(result *types.Var) bool { return callgraph.Carries(result.Type()) })
	if i < 0 {
		return unknown
	}
	f := l.funcOf(c.Result)
	if f == nil || !f.Light() && f.Traits.Has(Fetches) && len(f.Blocks) > maxConstructorBlocks || len(call.Args) < sig.Params().Len()-1 {
		return l.oneOf(l.graph.Held(sig.Results().At(i)), t, depth)
	}
	in := Instr{Op: OpCall, Name: f.Name}
	if sig.Recv() != nil {
		in.Args = append(in.Args, unknown)
	}
	for j := range sig.Params().Len() {
		arg := unknown
		if param := sig.Params().At(j).Type(); sig.Variadic() && j == sig.Params().Len()-1 && !call.Ellipsis.IsValid() {
			arg = l.candidate(callgraph.Candidate{Elements: call.Args[j:]}, param, depth)
		} else if j < len(call.Args) {
			arg = l.evaluate(call.Args[j], param, depth)
		}
		in.Args = append(in.Args, arg)
	}
	if sig.Results().Len() == 1 {
		return l.compute(in)
	}
	return l.compute(Instr{Op: OpExtract, N: int32(i), Args: []Operand{l.compute(in)}})
}

// maxConstructorBlocks tells a constructor from a function that does a pass's work and also returns code.
const maxConstructorBlocks = 24

// evaluate makes what an expression gives to a place of type t, as far as that is constant or code.
func (l *lowerer) evaluate(expr ast.Expr, t types.Type, depth int) Operand {
	expr = ast.Unparen(expr)
	switch known := l.info.Types[expr]; {
	case known.IsNil():
		return Operand{}
	case known.Value != nil && !types.IsInterface(t):
		return literal(known.Value)
	case callgraph.Carries(t):
		return l.oneOf(l.graph.Values(expr, t), t, depth)
	}
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND {
		expr = ast.Unparen(address.X)
	}
	if literal, ok := expr.(*ast.CompositeLit); ok && callgraph.HasCode(t) && l.typer.Of(t) == nil {
		return l.structOf(literal, t, depth)
	}
	return unknown
}

func (l *lowerer) oneOf(set callgraph.Set, t types.Type, depth int) Operand {
	in := l.alternatives(set, t, depth)
	if len(in.Args) == 1 && !in.Flags.Has(Open) {
		return in.Args[0]
	}
	in.Args = slices.Insert(in.Args, 0, unknown)
	return l.compute(in)
}

func (l *lowerer) structOf(literal *ast.CompositeLit, t types.Type, depth int) Operand {
	fields, cell := model.Deref(t).Underlying().(*types.Struct), l.compute(Instr{Op: OpAlloc, Name: "complit"})
	given := map[*types.Var]ast.Expr{}
	for i, element := range literal.Elts {
		given[l.graph.FieldOf(fields, i, element)] = callgraph.ValueOf(element)
	}
	for i := range fields.NumFields() {
		field, value := fields.Field(i), unknown
		if expr := given[field.Origin()]; l.graph.Fixed(field) && expr == nil {
			continue
		} else if l.graph.Fixed(field) {
			value = l.evaluate(expr, field.Type(), depth)
		}
		addr := l.compute(Instr{Op: OpFieldAddr, Name: l.typer.FieldName(t, i), Args: []Operand{cell}})
		l.effect(Instr{Op: OpStore, Args: []Operand{addr, value}})
	}
	if model.IsPointer(t) {
		return cell
	}
	return l.compute(Instr{Op: OpLoad, Args: []Operand{cell}})
}

func (l *lowerer) sliceOf(elements ...Operand) Operand {
	return l.compute(Instr{Op: OpSliceArray, N: int32(len(elements)), Args: []Operand{l.arrayOf(elements)}})
}

// arrayOf returns the address of a new array.
func (l *lowerer) arrayOf(elements []Operand) Operand {
	array := l.compute(Instr{Op: OpAlloc, Name: "slicelit"})
	for i, element := range elements {
		addr := l.compute(Instr{Op: OpIndexAddr, Args: []Operand{array, {Kind: IntValue, N: int32(i)}}})
		l.effect(Instr{Op: OpStore, Args: []Operand{addr, element}})
	}
	return array
}

// valueOf returns the IR function behind a function that is used as a value. One that has none gets a stand-in.
func (p *Package) valueOf(fn *types.Func) *Func {
	if f := p.funcOf(fn); f != nil {
		return f
	}
	if p.typer.behaviourOf(fn, nil) == model.ReadsClock && fn.Signature().Recv() == nil {
		return p.Lookup(model.LibraryPath + ".readClock")
	}
	f := p.standIn(fn.Origin().FullName(), fn.Name(), fn.Signature(), p.handling.of(fn))
	if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		f.Traits |= Forwards
	}
	return f
}

// literalStandIn takes a literal that has no IR to do what the function around it may.
func (l *lowerer) literalStandIn(literal *ast.FuncLit) Operand {
	name := l.fset.PositionFor(literal.Pos(), false).String()
	f := l.standIn(name, "a function literal", l.info.TypeOf(literal).(*types.Signature), l.handling.in(l.graph.Enclosing(literal.Pos())))
	return Operand{Kind: FuncValue, Text: f.Name}
}

func (p *Package) standIn(name, label string, sig *types.Signature, does Handling) *Func {
	name += " (not lowered)"
	if p.library[name] == nil {
		f := &Func{Name: name, Label: label, Package: p.pkg.Path(), Traits: Unlowered, Handling: does}
		if p.handling.takesObjects(sig) {
			if f.Traits |= Holds; len(does.Saves) > 0 {
				f.Traits |= Saves
			}
			if len(does.Loses) > 0 {
				f.Traits |= Calls
			}
		}
		p.library[name] = f
	}
	return p.library[name]
}
