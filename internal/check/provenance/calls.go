package provenance

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

func (t *tracer) builtin(call *ast.CallExpr) string {
	if id, ok := call.Fun.(*ast.Ident); ok {
		if builtin, ok := t.info.Uses[id].(*types.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}

// receiver returns the operand of a method call, or nil.
func (f *frame) receiver(call *ast.CallExpr) ast.Expr {
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if selection := f.info.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
			return selector.X
		}
	}
	return nil
}

func (f *frame) call(call *ast.CallExpr) value {
	fun := f.info.Types[call.Fun]
	switch {
	case fun.IsType() && len(call.Args) == 1:
		return f.evalAs(call.Args[0], fun.Type)
	case fun.IsBuiltin():
		return f.callBuiltin(call)
	}
	sig, ok := f.typeOf(call.Fun).Underlying().(*types.Signature)
	if !ok {
		return nil
	}
	callee := f.callee(call)
	if callee != nil && f.functions[callee] == nil {
		if known := behaviourOf(callee); known != unmodelled {
			return f.callLibrary(call, callee, sig, known)
		}
	}
	if callee != nil && len(f.loops) == 0 && isLibrary(callee) && !f.maySort(callee) && f.functions[callee] == nil {
		// Outside a loop such a call has no marks, and only the calls and closures in it matter.
		f.callsIn(f.receiver(call))
		for _, arg := range call.Args {
			f.callsIn(arg)
		}
		return nil
	}
	args := f.arguments(call, sig)
	if literal, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		return f.runClosure(literal, args)
	} else if literal := f.closures[f.variable(call.Fun)]; literal != nil {
		return f.runClosure(literal, args)
	}
	if receiver := f.receiver(call); receiver != nil {
		args = slices.Insert(args, 0, f.eval(receiver))
	}
	var elements value
	for i, arg := range args {
		elements = elements.union(arg.elements())
		if arg.has(func(m *mark) bool { return m.To == order }) {
			if f.maySort(callee) {
				f.sort(arg)
			}
			args[i] = arg.drop(f.isSorted)
		}
	}
	var results value
	if s := f.summaryFor(callee); s != nil {
		results = f.apply(s, call, args)
	} else if callee == nil || !isLibrary(callee) {
		results = f.callOpaque(call, callee, sig, args)
	}
	// An error need not name what it was about.
	if sig.Results().Len() > 0 && !isError(sig.Results().At(0).Type()) {
		return results.union(elements)
	}
	return results
}

func (f *frame) callBuiltin(call *ast.CallExpr) (v value) {
	name := f.builtin(call)
	for i, arg := range call.Args {
		switch {
		case name != "append":
			v = v.union(f.eval(arg).elements())
		case i == 0 || call.Ellipsis.IsValid():
			v = v.union(f.eval(arg))
		default:
			v = v.union(f.evalAs(arg, elementOrSelf(f.typeOf(call))).under(elementStep))
		}
	}
	if name == "panic" {
		f.now = nil
	}
	return v
}

// arguments gives each parameter a value. Operands for a format are rendered here, while their types are known.
func (f *frame) arguments(call *ast.CallExpr, sig *types.Signature) []value {
	args := make([]value, sig.Params().Len(), sig.Params().Len()+1)
	for i, arg := range call.Args {
		last := len(args) - 1
		if i < last || !sig.Variadic() || call.Ellipsis.IsValid() {
			if i <= last {
				args[i] = f.evalAs(arg, sig.Params().At(i).Type())
			}
			continue
		}
		element := elementOrSelf(sig.Params().At(last).Type())
		if empty, ok := element.Underlying().(*types.Interface); ok && empty.Empty() {
			if callee := f.callee(call); callee == nil || !isLibrary(callee) {
				args[last] = f.operands(call, last).under(elementStep)
			}
			break
		}
		args[last] = args[last].union(f.evalAs(arg, element).under(elementStep))
	}
	return args
}

// summaryFor returns nil for a callee that is not followed.
func (f *frame) summaryFor(callee *types.Func) *summary {
	local := f.functions[callee]
	switch {
	case callee == nil:
		return nil
	case local == nil:
		return f.fact(callee)
	case local.cycle != f.fn.cycle && (f.worthFollowing(local) || local.traits&writesField != 0):
		return f.summaryOf(local)
	}
	return nil
}

func (f *frame) apply(s *summary, call *ast.CallExpr, args []value) value {
	for i := range s.Stored {
		// One at a time, since a summary may store more than a value holds.
		f.commit(f.substitute(s.Stored[i:i+1], args, call), call)
	}
	f.applyEffects(s, call, args)
	return f.substitute(s.Results, args, call)
}

// substitute puts a call's arguments in place of a summary's parameters.
func (f *frame) substitute(marks value, args []value, call ast.Node) (out value) {
	for _, m := range marks {
		if m.at == nil && m.Text.Line > 0 {
			m.at = call
		}
		if m.Kind != fromParameter {
			out = out.add(m)
			continue
		}
		if int(m.Index) >= len(args) {
			continue
		}
		given := args[m.Index].part(m.InPath).drop(f.isSorted)
		if m.whole() {
			for _, g := range given.without(allFacets &^ m.From).under(m.Path) {
				if !marks.has(func(o *mark) bool { return o.hides(&m, &g) }) {
					out = out.add(g)
				}
			}
			continue
		}
		out = out.union(given.elements())
		for _, g := range given.turn(m.From, m.To) {
			if g.Path = m.Path; g.Message.Line == 0 {
				g.Message = m.Message
			}
			if g.Text.Line == 0 {
				// A length is cut where the text is joined; an order or a time is the caller's to mend.
				if g.Text = m.Text; m.To == long {
					g.at = m.at
				} else if g.at == nil && m.at != nil {
					g.at = call
				}
			}
			if m.To == long && g.Source.Line == 0 {
				// One cut mends all that the callee's loop adds, at any of its calls.
				g.Source = m.Source
			}
			out = out.add(f.locate(g))
		}
	}
	return out
}

// hides reports whether m says that the part with the mark given was overwritten in the value that whole stands for.
func (m *mark) hides(whole, given *mark) bool {
	_, covers := below(given.Path, m.Path)
	return m.Kind == overwritten && covers && len(m.Path) > len(whole.Path)
}

// callOpaque handles a callee with no summary. One that is named as a setter and given conditions stores them.
func (f *frame) callOpaque(call *ast.CallExpr, callee *types.Func, sig *types.Signature, args []value) value {
	if callee != nil && f.functions[callee] == nil && isSetterName(callee.Name()) {
		for i, arg := range args[len(args)-sig.Params().Len():] {
			f.commitConditions(arg, sig.Params().At(i).Type(), call)
		}
	}
	return f.outside()
}

func isSetterName(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"set", "update", "add", "mark", "with"}, func(verb string) bool { return strings.HasPrefix(name, verb) })
}
