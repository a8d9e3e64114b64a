package flow

import (
	"go/types"
	"slices"

	"example.com/condlint/internal/model"
)

// A callee is a function with its receiver, or with the variables that it has captured.
type callee struct {
	fn    *function
	bound []*atom
}

func (f *frame) funcValue(n *node) (v value) {
	method := n.obj.(*types.Func)
	if len(n.kids) == 0 {
		if d := f.declOf(method); d != nil {
			return f.atoms.intern(atomHead{form: formFunc, fn: d.main}).alone
		}
		return nil
	}
	for _, recv := range f.eval(n.kids[0]) {
		for _, c := range f.dispatch(method, recv.atom) {
			v = v.with(f.atoms.intern(atomHead{form: formFunc, fn: c.fn}, c.bound...), recv.guard)
		}
	}
	return v
}

// closure captures variables by value, which serves only if it is called outside this frame.
func (f *frame) closure(fn *function) (v value) {
	captured := make([]value, len(fn.captured))
	for i, slot := range fn.captured {
		captured[i] = f.valueIn(slot)
		if variable := fn.vars[slot]; len(captured[i]) == 0 || variable.lastWrite > fn.pos && !captured[i].has(isComposite) {
			captured[i] = slices.Clone(captured[i]).with(f.opaque(f.types.of(variable.typ)), nil)
		}
	}
	for _, c := range f.cases(captured) {
		a := f.atoms.intern(atomHead{form: formFunc, fn: fn}, c.atoms...)
		v, f.summary.closures = v.with(a, c.guard), appendNew(f.summary.closures, a)
	}
	return v
}

func isComposite(a *atom) bool {
	return a.form == formStored || a.form == formRecord || isCollection(a)
}

// dispatch returns the methods that a call on recv may reach.
func (f *frame) dispatch(method *types.Func, recv *atom) []callee {
	if d := f.declOf(method); d != nil {
		return []callee{{d.main, []*atom{recv}}}
	}
	iface := interfaceOf(method)
	if iface == nil || recv.form == formNil {
		return nil
	}
	if recv.typ != nil && recv.typ.class != classInterface {
		return f.promoted(recv, method, 0)
	}
	d := f.dispatcher(method)
	if d.onObject || len(d.candidates) == 0 {
		// To take the object for any kind that fits would invent conditions.
		return nil
	}
	if f.fn != d.main {
		return []callee{{d.main, []*atom{f.unknown}}}
	}
	callees := make([]callee, len(d.candidates))
	for i, c := range d.candidates {
		callees[i] = callee{c.main, []*atom{f.opaque(f.types.of(c.main.sig.Recv().Type()))}}
	}
	return callees
}

// maxEmbedding bounds the search for a promoted method.
const maxEmbedding = 3

func (f *frame) promoted(recv *atom, method *types.Func, depth int) []callee {
	if d := f.byName[recv.typ.name+"."+method.Name()]; d != nil {
		return []callee{{d.main, []*atom{recv}}}
	}
	for _, field := range f.types.fieldsOf(recv.typ) {
		if depth == maxEmbedding || !field.Embedded() || f.method(field.typ, method.Name()) == nil {
			continue
		}
		var callees []callee
		for _, inner := range valueOf(f.selectField(recv, field)) {
			if inner.typ != nil && inner.typ.class != classInterface {
				callees = append(callees, f.promoted(inner.atom, method, depth+1)...)
			}
		}
		return callees
	}
	return nil
}

// A request is one call while it is evaluated.
type request struct {
	node *node
	sig  *types.Signature
	// operands holds the receiver or the function, then the arguments; targets has the node of each, or nil.
	operands []value
	targets  []*node
	// results and changed gather the values that come back, and those that pointer operands have afterwards.
	results, changed []value
	dirty            []bool
	branch           uint32
	outcomes         int
}

func (f *frame) call(n *node) []value {
	f.earn(n)
	fun := n.kids[0]
	r := &request{node: n, sig: n.typ.(*types.Signature), branch: f.newBranch()}
	var method *types.Func
	if fun.is(opFunc) && len(fun.kids) > 0 {
		method, fun = fun.obj.(*types.Func), fun.kids[0]
	}
	r.operands, r.targets = []value{f.eval(fun)}, []*node{fun}
	f.arguments(r)
	f.peeked = f.peeked || slices.ContainsFunc(r.operands, func(v value) bool { return v.has(isAnonymous) })
	r.results, r.changed, r.dirty = make([]value, r.sig.Results().Len()), make([]value, len(r.operands)), make([]bool, len(r.operands))
	if method != nil && method.Name() == "String" && r.operands[0].has(isText) && f.declOf(method) == nil {
		return []value{r.operands[0]}
	}
	if first := r.operands[0][0]; method == nil && first.form == formFunc && f.isInline(first.fn) &&
		!r.operands[0].has(func(a *atom) bool { return a.fn != first.fn }) {
		f.revive(r.operands[0])
		return f.inline(first.fn, r.operands[1:])
	}

	followed := false
	for _, head := range present(r.operands[0]) {
		var callees []callee
		if method != nil {
			callees = f.dispatch(method, head.atom)
		} else if head.form == formFunc {
			callees = []callee{{head.fn, head.parts}}
		}
		callees = slices.DeleteFunc(callees, func(c callee) bool { return !f.follows(c, r.operands[1:]) })
		for _, c := range callees {
			f.invoke(r, c, head, method != nil)
		}
		if followed = followed || len(callees) > 0; len(callees) == 0 {
			f.giveUp(r, head, method)
		}
	}
	if followed {
		f.afterCall(r)
	} else {
		f.escape(n, r.operands[1:])
	}
	for i, arg := range n.kids[1:] {
		// A store through a pointer is seen only where a function that is followed takes it as one.
		seen := followed && i+1 < len(r.targets) && r.targets[i+1] == arg && model.IsPointer(r.sig.Params().At(i).Type())
		if !seen {
			f.forget(arg, isComposite)
		}
	}
	for i, v := range r.results {
		r.results[i] = f.widen(f.typed(f.orUnknown(v), r.sig.Results().At(i).Type()))
	}
	return r.results
}

func isText(a *atom) bool { return a.form == formConstant && a.typ.class == classText }

// arguments evaluates one operand for each parameter.
func (f *frame) arguments(r *request) {
	nodes, count := r.node.kids[1:], r.sig.Params().Len()
	var args []value
	if len(nodes) == 1 && count > 1 && nodes[0].is(opCall) {
		args, nodes = f.call(nodes[0]), nil
	} else {
		args = f.evalEach(nodes)
	}
	if r.sig.Variadic() && r.node.slot == 0 && len(args) >= count-1 {
		t := f.types.of(r.sig.Params().At(count - 1).Type())
		var rest []*atom
		for _, v := range args[count-1:] {
			rest = append(rest, f.oneOf(f.elementOf(t, v)))
		}
		args, nodes = append(args[:count-1], f.collection(formSequence, t, rest...).alone), nodes[:min(len(nodes), count-1)]
	}
	for i := range count {
		r.operands, r.targets = append(r.operands, f.unknown.alone), append(r.targets, nil)
		if i < len(args) {
			r.operands[i+1] = args[i]
		}
		if i < len(nodes) {
			r.targets[i+1] = nodes[i]
		}
	}
}

// maxHelper is the size, in nodes, up to which a function that touches no condition is followed for its result.
const maxHelper = 200

func (f *frame) follows(c callee, args []value) bool {
	if f.compares(c.fn) {
		return false
	}
	if c.fn.relevant || slices.ContainsFunc(c.bound, isTelling) || slices.ContainsFunc(args, func(v value) bool { return v.has(isTelling) }) {
		return true
	}
	if c.fn.testsDeletion && model.Returns(c.fn.sig, model.IsBool) {
		return true
	}
	for result := range c.fn.sig.Results().Variables() {
		t := f.types.of(result.Type())
		if c.fn.size <= maxHelper && !model.IsError(result.Type()) && (f.types.tracks(t) || !t.kind && f.types.holds(t)) {
			return true
		}
	}
	return false
}

// giveUp stands for a call whose callee is not known or not worth following.
func (f *frame) giveUp(r *request, head alternative, method *types.Func) {
	for i := range r.results {
		r.results[i] = r.results[i].with(f.unknown, head.guard)
	}
	for i, v := range r.operands {
		for _, a := range v {
			if (i > 0 || a.atom == head.atom) && isChangeable(a.atom) {
				r.changed[i] = r.changed[i].with(a.atom, a.guard.and(head.guard))
			}
		}
		// An accessor of an object whose kind is not known.
		if i == 1 && len(r.operands) == 2 && len(r.results) == 0 && method != nil && interfaceOf(method) != nil && v.has(isCondition) {
			f.setConditions(f.listOf(f.unknown).alone, only(slices.Concat(v, f.entries(v)), isRecord), r.node)
		}
	}
}

func isRecord(a *atom) bool { return a.form == formRecord }

// invoke applies a callee's summary for each combination of arguments.
func (f *frame) invoke(r *request, c callee, head alternative, isMethod bool) {
	// bound ends with the receiver, if there is one. Operand i+1 is then parameter i+shift.
	shift := len(c.fn.params) - (len(r.operands) - 1)
	if shift < 0 || c.fn.parent == nil && shift != len(c.bound) {
		return
	}
	values := slices.Clone(r.operands)
	values[0] = value{head}
	for i := range values[1:] {
		if !c.fn.vars[c.fn.params[i+shift]].read {
			values[i+1] = nil
		}
	}
	for _, combined := range f.cases(values) {
		args := slices.Concat(c.bound, combined.atoms[1:])
		s, exact := f.apply(c.fn, args, r.node, combined.guard)
		// An index that a function returns is that of the type which it compared on the way.
		if slices.ContainsFunc(c.fn.results, func(slot int32) bool { return model.IsInteger(c.fn.vars[slot].typ) }) && s.sought(nil, nil) != nil {
			f.vars[slotMatched] = s.sought(nil, nil)
		}
		f.spend(len(s.outcomes))
		for n, outcome := range s.outcomes {
			lost := !exact || s.overflows && n == maxParts
			g := combined.guard.and(arm(r.branch, r.outcomes))
			r.outcomes++
			for i := range r.results {
				r.results[i] = r.results[i].with(outcome[i], g)
			}
			for i, a := range combined.atoms {
				if param := i - 1 + shift; i > 0 || isMethod && c.bound[0] == a {
					if declared := c.fn.vars[c.fn.params[param]].typ; lost && a != nil && isMutable(declared, valueOf(a)) {
						a = f.opaque(f.types.of(declared))
					} else if after := outcome[len(r.results)+param]; after != nil {
						a = after
					}
					r.dirty[i] = r.dirty[i] || a != combined.atoms[i]
				}
				if a != nil && r.operands[i].has(isChangeable) {
					r.changed[i] = r.changed[i].with(a, g)
				}
			}
		}
	}
}

// sought adds to a value the types that a summary looks up.
func (s *summary) sought(types value, g guard) value {
	for _, e := range s.effects {
		if e.op == Read {
			types = types.with(e.parts[partType], g)
		}
	}
	return types
}

// afterCall applies what a callee did through pointers, and through closures that assign.
func (f *frame) afterCall(r *request) {
	for i, v := range r.changed {
		if r.dirty[i] {
			f.assign(r.targets[i], v, r.node)
		}
	}
	muted := f.muted
	f.muted = true
	for _, v := range r.operands[1:] {
		if a := v[0]; a.form == formFunc && a.fn.assigns && f.isInline(a.fn) {
			f.mayRun(a.fn)
		}
	}
	f.muted = muted
}

// escape runs the functions that are handed to code that is not followed, which may call them.
func (f *frame) escape(n *node, operands []value) {
	for _, v := range operands {
		var done []*function
		for _, a := range v {
			switch {
			case a.form != formFunc || slices.Contains(done, a.fn):
			case f.isInline(a.fn):
				done = append(done, a.fn)
				f.mayRun(a.fn)
			case a.fn.relevant:
				f.apply(a.fn, f.unknownArgs(a.fn, a.parts), n, a.guard)
			}
		}
	}
}

func (s *solver) unknownArgs(fn *function, bound []*atom) []*atom {
	args := slices.Clone(bound)
	for len(args) < len(fn.captured)+len(fn.params) {
		args = append(args, s.unknown)
	}
	return args
}

// isInline reports whether fn is a closure whose variables are those of this frame, and which is not running.
func (f *frame) isInline(fn *function) (inline bool) {
	for a := f.activation; a != nil; a = a.caller {
		if a.fn == fn {
			return false
		}
		inline = inline || a.fn == fn.parent
	}
	return inline
}

// revive gives the variables of a block that has ended the values with which a closure captured them.
func (f *frame) revive(closure value) {
	for i, slot := range closure[0].fn.captured {
		if f.vars[slot] == nil {
			f.vars[slot] = closure.mapped(func(a *atom) *atom { return a.parts[i] })
		}
	}
}

func (f *frame) mayRun(fn *function) {
	skipped := f.clone()
	f.inline(fn, slices.Repeat([]value{f.unknown.alone}, len(fn.params)))
	f.merge(skipped, f.state)
}

func (f *frame) inline(fn *function, args []value) []value {
	if f.exhausted() && slices.Contains(f.summary.reached, fn) {
		return f.skip(fn)
	}
	before := f.clone()
	if f.merge(f.run(fn, args)...); f.state == nil {
		f.state = before
	}
	f.context = before.context
	results := make([]value, len(fn.results))
	for i, slot := range fn.results {
		results[i] = f.orUnknown(f.valueIn(slot))
	}
	return results
}

// skip stands for one more run of a closure in place, with nothing known of what it takes, gives or assigns.
func (f *frame) skip(fn *function) []value {
	f.apply(fn, f.unknownArgs(fn, nil), fn.body, nil)
	for _, slot := range fn.captured {
		if fn.assigns {
			f.setLocal(slot, f.unknown.alone)
		}
	}
	return slices.Repeat([]value{f.unknown.alone}, len(fn.results))
}

// compares reports whether a function only tells whether two conditions are alike.
func (s *solver) compares(fn *function) bool {
	return len(fn.params) == 2 && model.Returns(fn.sig, model.IsBool) && len(fn.mentions) == 0 && fn.parent == nil &&
		s.types.of(fn.vars[fn.params[0]].typ).is(classCondition) && s.types.of(fn.vars[fn.params[1]].typ).is(classCondition)
}
