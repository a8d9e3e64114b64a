package flow

import "slices"

// A context is what is known of why a piece of code runs.
type context struct {
	// failure is the test that found an error, or the block that goes on to return one.
	failure site
	// gate is an earlier statement that returns without an error when a field of the spec is unset.
	gate site
	// deleting is set while the object is being deleted, and initial while its list is empty.
	deleting, initial bool
	// cutShort is set below a call that got unknown arguments in place of its own.
	cutShort bool
	// final is set beside the store of a phase or a completion time that the code also tests.
	final bool
	// replaying is set inside a patch helper, which makes the caller's changes once more on a fresh copy.
	replaying bool
}

// within adds a caller's context. The innermost place in the user's code explains best.
func (c context) within(outer context) context {
	if !c.failure.local() && outer.failure.node != nil {
		c.failure = outer.failure
	}
	if c.gate.node == nil {
		c.gate = outer.gate
	}
	c.deleting, c.initial = c.deleting || outer.deleting, c.initial || outer.initial
	c.cutShort, c.final, c.replaying = c.cutShort || outer.cutShort, c.final || outer.final, c.replaying || outer.replaying
	return c
}

func (c context) meet(other context) context {
	if other.failure.node == nil {
		c.failure = site{}
	}
	if c.gate != other.gate {
		c.gate = site{}
	}
	c.deleting, c.initial = c.deleting && other.deleting, c.initial && other.initial
	return c
}

// A state holds a frame's variables at one point. A nil state is unreachable.
type state struct {
	vars []value
	path guard
	context
}

func (st *state) valueIn(slot int32) value { return st.vars[slot].under(st.path) }

func (st *state) hasCompared() bool {
	return st.vars[slotMatched] != nil || st.vars[slotExcluded] != nil
}

func (f *frame) clone() *state {
	if f.state == nil {
		return nil
	}
	f.spend(len(f.vars) / varsPerStep)
	return &state{slices.Clone(f.vars), f.path, f.context}
}

// A frame makes one summary.
type frame struct {
	*solver
	*state
	summary *summary
	// activation is that of the function, or of a closure that runs inside it on the same variables.
	*activation
	// block is the innermost one, whose writes to a stored condition belong together.
	block *node
	// inFinal is set in a statement that goes with the store of a final phase.
	inFinal bool
	effects []effect
	edits   []fieldEdit
	seen    map[effect]bool
	// muted is set while a closure runs only for its assignments.
	muted bool
	// blind is set if no test is decided.
	blind bool
	// peeked is set when code looks at a stored condition whose Type it has not matched.
	peeked bool
	// picks holds the element that each index variable last picked, so that all uses of list[i] mean the same one.
	picks map[int32]pick
}

type activation struct {
	fn     *function
	caller *activation
	// breaks holds, for each opBreakable that is running, the states that leave it. loops counts the loops among them.
	breaks [][]*state
	loops  int
	exits  []*state
	defers []deferral
}

// A deferral is a deferred call, with the number of exits that came before it and so do not run it.
type deferral struct {
	call  *node
	exits int
}

// here returns the context of what happens now.
func (f *frame) here() context { return f.within(context{final: f.inFinal}) }

func (f *frame) site(n *node) site { return site{n, f.fn.decl} }

func (s *solver) newBranch() uint32 {
	s.branches++
	return s.branches
}

// join merges states, and returns for each the guard that tells its values from the others'.
func (f *frame) join(states ...*state) (*state, []guard) {
	live := slices.DeleteFunc(slices.Clone(states), func(st *state) bool { return st == nil })
	if len(live) == 0 {
		return nil, nil
	}
	if len(live) == 1 {
		return live[0], make([]guard, 1)
	}
	first := live[0]
	path, shared := first.path, first.context
	for _, st := range live[1:] {
		path, shared = path.or(st.path), shared.meet(st.context)
	}
	branch, guards := f.newBranch(), make([]guard, len(live))
	for i, st := range live {
		own := slices.DeleteFunc(slices.Clone(st.path), func(c choice) bool { return slices.Contains(path, c) })
		guards[i] = own.and(arm(branch, i))
	}
	for slot, v := range first.vars {
		differs, scoped := false, v == nil
		for _, st := range live[1:] {
			differs, scoped = differs || !v.same(st.vars[slot]), scoped || st.vars[slot] == nil
		}
		if !differs {
			continue
		}
		var joined value
		// A variable that one arm lacks was declared in another, and is out of scope now.
		for i := 0; i < len(live) && (!scoped || slot < reservedSlots); i++ {
			for _, a := range live[i].vars[slot].under(live[i].path) {
				joined = joined.with(a.atom, a.guard.and(guards[i]))
			}
		}
		f.spend(len(joined))
		first.vars[slot] = f.widen(joined)
	}
	first.path, first.context = path, shared
	return first, guards
}

func (f *frame) merge(states ...*state) { f.state, _ = f.join(states...) }

func (f *frame) exec(n *node) {
	if n == nil || f.state == nil {
		return
	}
	switch n.ran = true; n.op {
	case opBlock:
		outer, final := f.block, f.inFinal
		f.block = n
		if n.slot == 1 && n != f.fn.body && f.failure.node == nil {
			f.failure = f.site(n)
		}
		for _, kid := range n.kids {
			f.inFinal = final || kid.final
			f.exec(kid)
		}
		f.block, f.inFinal = outer, final
	case opAssign:
		for i, v := range f.evalAll(n.kids[n.slot:], int(n.slot)) {
			f.assign(n.kids[i], v, n)
		}
	case opIf:
		f.branch(n)
	case opBreakable:
		depth := len(f.breaks)
		f.breaks = append(f.breaks, nil)
		f.exec(n.kids[0])
		f.merge(append(f.breaks[depth], f.state)...)
		f.breaks = f.breaks[:depth]
	case opLoop:
		f.loop(func() *state {
			var done *state
			f.state, done = f.test(n.kids[0])
			return done
		}, n.kids[1], n.kids[2])
	case opRange:
		f.rangeOver(n)
	case opBreak:
		if to := len(f.breaks) - int(n.slot); n.slot > 0 {
			f.breaks[to] = append(f.breaks[to], f.state)
		}
		f.state = nil
	case opReturn:
		if len(n.kids) > 0 {
			for i, v := range f.evalAll(n.kids, len(f.fn.results)) {
				f.setLocal(f.fn.results[i], v)
			}
		}
		f.exits, f.state = append(f.exits, f.state), nil
	case opDefer:
		if !slices.ContainsFunc(f.defers, func(d deferral) bool { return d.call == n.kids[0] }) {
			f.defers = append(f.defers, deferral{n.kids[0], len(f.exits)})
		}
	default:
		f.eval(n)
	}
}

func (f *frame) branch(n *node) {
	earlier := f.failure
	f.peeked = false
	then, otherwise := f.test(n.kids[0])
	// A test of anything but the Type may leave any type out of a list that is being copied.
	filters := f.peeked && f.loops > 0 && then != nil && otherwise != nil && !then.hasCompared() && !otherwise.hasCompared()
	if filters {
		then.vars[slotExcluded], otherwise.vars[slotExcluded] = f.unknown.alone, f.unknown.alone
	}
	failsAnew := then != nil && then.failure.node != nil && then.failure != earlier
	f.state = then
	f.exec(n.kids[1])
	then, f.state = f.state, otherwise
	if failsAnew && then == nil && otherwise != nil && f.block.slot != 1 {
		// A second try has succeeded, such as a Create after a failed Get.
		f.failure = site{}
	}
	if n.typ != nil && otherwise != nil && f.gate.node == nil {
		f.gate = f.site(n)
	}
	f.exec(n.kids[2])
	rejoins := then != nil && f.state != nil
	if f.merge(then, f.state); filters && rejoins {
		f.vars[slotExcluded] = nil
	}
}

// maxRepeatDepth is how deep in loops a body still runs twice.
const maxRepeatDepth = 2

// loop runs a body once, and again if that changed a variable, so that what one iteration
// leaves to the next is seen. begin starts an iteration, and returns the state in which there is none.
func (f *frame) loop(begin func() *state, body, post *node) {
	before := f.clone()
	var done []*state
	f.loops++
	for pass := 0; f.state != nil; pass++ {
		f.vars[slotMatched], f.vars[slotExcluded] = nil, nil
		done = append(done, begin())
		f.exec(body)
		f.exec(post)
		if pass == 1 || f.loops > maxRepeatDepth || f.state == nil || !f.learnt(before) {
			break
		}
	}
	f.loops--
	// The innermost opBreakable is the loop's own.
	own := &f.breaks[len(f.breaks)-1]
	f.merge(append(append(done, *own...), f.state)...)
	if *own = nil; f.state == nil {
		return
	}
	f.vars[slotExcluded] = nil
	// The number of iterations is not known, so neither is that of the elements that they add.
	for slot, v := range f.vars {
		if v.has(isCollection) && !v.same(before.vars[slot]) {
			f.vars[slot] = f.asBag(v)
		}
	}
}

// learnt reports whether a variable has gained a constant or a record since an earlier state.
func (f *frame) learnt(before *state) bool {
	for slot := reservedSlots; slot < len(f.vars); slot++ {
		old := before.vars[slot]
		if old != nil && !old.same(f.vars[slot]) && f.vars[slot].has(func(a *atom) bool {
			return (a.form == formConstant || a.form == formRecord) && !old.has(func(b *atom) bool { return a == b || b.isVague() })
		}) {
			return true
		}
	}
	return false
}

// asBag replaces all collections with one that has some of their elements.
func (s *solver) asBag(v value) value {
	var elements []*atom
	var t *typ
	for _, a := range v {
		if isCollection(a.atom) {
			elements, t = appendNew(elements, a.parts...), a.typ
		}
	}
	bag := s.atoms.intern(atomHead{form: formBag, typ: t}, elements...)
	return v.where(isCollection, func(*atom) *atom { return bag })
}

// maxUnrolled is the length up to which a sequence's elements are taken in order, so that a later option overrides an earlier.
// maxUnrolledDepth is how deep in loops that holds.
const (
	maxUnrolled      = 16
	maxUnrolledDepth = 4
)

func (f *frame) rangeOver(n *node) {
	collection := f.eval(n.kids[0])
	bind := func(entries value) {
		f.assign(n.kids[1], entries.mapped(f.entryKey), n)
		f.assign(n.kids[2], entries.mapped(entryValue), n)
	}
	mayUnroll := len(collection) == 1 && f.loops < maxUnrolledDepth && !f.exhausted()
	if only := collection[0]; mayUnroll && only.form == formSequence && len(only.parts) <= maxUnrolled {
		f.loops++
		for i := 0; i < len(only.parts) && f.state != nil; i++ {
			f.vars[slotMatched], f.vars[slotExcluded] = nil, nil
			bind(f.apart(valueOf(only.parts[i])))
			f.exec(n.kids[3])
		}
		f.loops--
		return
	}
	entries := f.entries(collection)
	if len(entries) == 0 {
		return
	}
	f.loop(func() *state {
		none := f.clone()
		bind(f.apart(entries))
		return none
	}, n.kids[3], nil)
}

// apart makes each alternative an arm of a new branch, so that the parts of one stay together.
func (f *frame) apart(v value) value {
	if len(v) < 2 {
		return v
	}
	branch, group, out := f.newBranch(), f.newBranch(), make(value, len(v))
	for i, a := range v {
		arms := arm(branch, i)
		if len(v) > 64 {
			arms = append(arms, arm(group, i/64)...)
		}
		out[i] = alternative{a.atom, a.guard.and(arms)}
	}
	return out
}

// run executes a function's body on the current state, and returns the states in which it ends.
func (f *frame) run(fn *function, args []value) []*state {
	f.activation = &activation{fn: fn, caller: f.activation}
	defer func() { f.activation = f.caller }()
	f.summary.reached = appendNew(f.summary.reached, fn)
	for i, slot := range fn.params {
		f.setLocal(slot, args[i])
	}
	for _, slot := range fn.results {
		f.vars[slot] = f.zero(fn.vars[slot].typ).alone
	}
	entry := f.context
	f.exec(fn.body)
	if f.state != nil {
		f.exits = append(f.exits, f.state)
	}
	for _, d := range slices.Backward(f.defers) {
		if f.merge(f.exits[d.exits:]...); f.state == nil {
			f.state = &state{vars: make([]value, len(fn.vars))} // It never returns, but may panic.
		}
		f.context = entry
		f.eval(d.call)
		f.exits = append(f.exits[:d.exits], f.state)
	}
	return f.exits
}
