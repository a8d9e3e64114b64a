package flow

import (
	"slices"

	"example.com/condlint/internal/model"
)

// An Op is what code does to a list of conditions.
type Op uint8

// The operations.
const (
	Set Op = iota
	Read
	Remove
	// Reset replaces a list, or all the lists below a path, with one that keeps none of the old conditions.
	Reset
	// bind stores parts[0], a status or a list of no known owner, in list.
	bind
)

// An effect is one operation, with a condition's type, status and reason as its parts.
// A set that lacks a status or a reason edits the other in place.
type effect struct {
	op    Op
	list  *atom
	parts [3]*atom
	at    site
	// decides is set for a read that goes into the answer of a predicate.
	decides bool
	context
}

func (e effect) isEdit() bool {
	return e.op == Set && (e.parts[partStatus] == nil || e.parts[partReason] == nil)
}

// A fieldEdit waits for the end of the function, where it may meet the edit of the other field.
type fieldEdit struct {
	effect
	block *node
	guard guard
}

// emit records an effect for each combination of a list and parts.
func (f *frame) emit(op Op, at *node, lists value, parts ...value) {
	values := append([]value{lists}, parts...)
	for i, v := range values {
		values[i] = present(v)
	}
	for _, c := range f.combine(maxParts, values...) {
		list, e := c.atoms[0], effect{op: op, at: f.site(at), context: f.here()}
		if list == nil || isCollection(list) || list.form == formNil || list.form == formRecord || list.form == formUnset {
			continue
		}
		e.list = f.listOf(list)
		// Where values were too many to keep together, every pairing would be a guess. They stay in one atom, which is no constant.
		copy(e.parts[:], c.atoms[1:])
		f.emitOne(e, c.guard)
	}
}

func (f *frame) emitOne(e effect, g guard) {
	if t := e.parts[partType]; t != nil && t.form == formStoredType {
		if e.parts[partType] = t.parts[0].parts[0]; e.parts[partType] == nil {
			if e.op == Read {
				return // Code that visits every condition reads none in particular.
			}
			e.parts[partType] = f.unknown
		}
	}
	if t := e.parts[partType]; t != nil && (t.form == formGiven || t.form == formNil || t.form == formConstant && t.text == "") {
		return
	}
	for _, part := range []*atom{e.parts[partType], e.parts[partReason]} {
		if part != nil && part.form == formConstant {
			f.explained[part.site.node] = true
		}
		if part != nil && part.site.local() {
			e.at = part.site
		}
	}
	f.place(&e)
	f.add(e, g)
}

// place moves an effect to where the current function chooses its reason, or else its type.
func (f *frame) place(e *effect) bool {
	for _, part := range []*atom{e.parts[partReason], e.parts[partType]} {
		if part != nil && part.site.decl == f.fn.decl && part.site.local() {
			e.at = part.site
			return true
		}
	}
	return false
}

// apply summarises a call, and takes over its effects.
func (f *frame) apply(fn *function, args []*atom, at *node, g guard) (callee *summary, exact bool) {
	callee, exact = f.summarise(fn, args, f.summary)
	outer := f.here()
	outer.cutShort = !exact
	if unfinished := fn.running > 0; !f.muted && (unfinished || callee.settled+len(callee.calls) > 0) {
		f.summary.calls = append(f.summary.calls, call{callee, outer, len(f.effects)})
	}
	for _, e := range callee.effects[callee.settled:] {
		e.context = e.within(outer)
		// An effect on a Type that the user's code does not name belongs to the call that brings it.
		t, reason := e.parts[partType], e.parts[partReason]
		brought := t != nil && !t.site.local() && (callee.tookVagueType || t.form == formConstant && (reason == nil || !reason.site.local()))
		if !f.place(&e) && (!e.at.local() || brought) {
			e.at = f.site(at)
		}
		f.add(e, g)
	}
	return callee, exact
}

func (f *frame) add(e effect, g guard) {
	if f.spend(1); !e.isEdit() {
		f.record(e)
	} else if !f.muted {
		f.edits = append(f.edits, fieldEdit{e, f.block, g.and(f.path)})
	}
}

func (f *frame) record(e effect) {
	if f.muted || f.seen[e] {
		return
	}
	if f.seen == nil {
		f.seen = map[effect]bool{}
	}
	f.seen[e] = true
	f.effects = append(f.effects, e)
}

// editStored emits a write to the Status or Reason of conditions that lie in a list.
func (f *frame) editStored(base value, part int, v value, at *node) {
	stored := only(base, func(a *atom) bool { return a.isStored(classCondition) })
	if known := only(stored, func(a *atom) bool { return !isAnonymous(a) }); len(known) > 0 {
		stored = known
	}
	for _, a := range stored {
		parts := make([]value, len(conditionRoles))
		parts[partType] = value{{f.atoms.intern(atomHead{form: formStoredType}, a.atom), a.guard}}
		// To merge a list into a fresh copy of itself sets nothing new.
		parts[part] = only(v, func(b *atom) bool {
			return !isAnonymous(a.atom) || b.form != formUnknown || len(b.parts) != 1 || b.parts[0] != f.listOf(a.atom)
		})
		if len(parts[part]) > 0 {
			f.emit(Set, at, f.listOf(a.atom).alone, parts...)
		}
	}
}

// finish pairs the edits, drops the look-ups by which a setter finds what it sets, and gives the effects to the summary.
func (f *frame) finish(fn *function, args []*atom) {
	f.pairEdits()
	written := map[[2]*atom]bool{}
	for _, e := range f.effects {
		if e.op == Set || e.op == Remove {
			written[[2]*atom{e.list, e.parts[partType]}] = true
		}
	}
	var settled, passed []effect
	sum := f.summary
	var given map[*node]bool
	isGiven := func(t *atom) bool {
		if t.form != formConstant {
			return sum.tookVagueType || slices.ContainsFunc(args, hasText)
		}
		if given == nil {
			given = constantsIn(args)
			f.spend(len(given))
		}
		return given[t.site.node]
	}
	mayMove := !f.exhausted() || len(f.effects) <= maxParts
	settledBefore := make([]int, len(f.effects)+1)
	for i, e := range f.effects {
		e.decides = e.decides || e.op == Read && isPredicate(fn)
		switch t := e.parts[partType]; {
		case e.op == Read && written[[2]*atom{e.list, t}]:
		case e.op != bind && (!e.at.local() || mayMove && t != nil && isGiven(t)):
			passed = append(passed, e)
		default:
			if reason := e.parts[partReason]; reason != nil && reason.site.local() && reason.site.decl.main.running > 0 {
				e.at = reason.site // A caller has chosen it.
			}
			settled = append(settled, e)
		}
		settledBefore[i+1] = len(settled)
	}
	for i, c := range sum.calls {
		sum.calls[i].after = settledBefore[c.after]
	}
	sum.effects, sum.settled = append(settled, passed...), len(settled)
}

// constantsIn returns the places of the constant text in some atoms.
func constantsIn(atoms []*atom) map[*node]bool {
	places, seen := map[*node]bool{}, map[*atom]bool{}
	for work := slices.Clone(atoms); len(work) > 0; work = work[1:] {
		if a := work[0]; hasText(a) && !seen[a] {
			places[a.site.node], seen[a], work = true, true, append(work, a.parts...)
		}
	}
	return places
}

// isPredicate reports whether a function of the user's answers one question with yes or no, and is not just a way to look up any type.
func isPredicate(fn *function) bool {
	return fn.pkg.local && fn.parent == nil && model.Returns(fn.sig, model.IsBool) &&
		!slices.ContainsFunc(fn.params, func(slot int32) bool { return model.IsString(fn.vars[slot].typ) })
}

// pairEdits makes one set of an edit of a condition's Status and one of its Reason.
func (f *frame) pairEdits() {
	if len(f.edits) == 0 {
		return
	}
	type condition struct {
		list *atom
		text string
	}
	whole := slices.DeleteFunc(slices.Clone(f.effects), func(e effect) bool { return e.op != Set })
	var order []condition
	groups := map[condition][]fieldEdit{}
	for _, e := range f.edits {
		if key := (condition{e.list, e.parts[partType].text}); !slices.ContainsFunc(whole, e.isPartOf) {
			if groups[key] == nil {
				order = append(order, key)
			}
			groups[key] = append(groups[key], e)
		}
	}
	for _, key := range order {
		for _, e := range groups[key] {
			partners := f.partners(e, groups[key])
			if len(partners) == 0 {
				f.record(e.effect)
			}
			for _, status := range partners {
				if e.parts[partReason] != nil {
					e.parts[partStatus] = status.parts[partStatus]
					f.record(e.effect)
				}
			}
		}
	}
}

// isPartOf reports whether an edit is the way in which a setter updates the condition that it would otherwise add.
func (e fieldEdit) isPartOf(whole effect) bool {
	for i, part := range e.parts {
		if part != nil && !sameText(whole.parts[i], part) && (i != partType || part.form == formConstant) {
			return false
		}
	}
	return e.list == whole.list && e.failure == whole.failure
}

// partners returns, among the edits of one condition, those of the other field, preferring those in the same block.
func (f *frame) partners(e fieldEdit, all []fieldEdit) (near []fieldEdit) {
	if f.spend(len(all)); f.exhausted() {
		return nil
	}
	var far []fieldEdit
	taken := map[*node]bool{}
	for _, other := range all {
		switch {
		case (other.parts[partStatus] == nil) == (e.parts[partStatus] == nil):
			taken[other.block] = true
		case !other.guard.admits(e.guard):
		case other.block == e.block:
			near = append(near, other)
		default:
			far = append(far, other)
		}
	}
	if len(near) > 0 {
		return near
	}
	return slices.DeleteFunc(far, func(other fieldEdit) bool { return taken[other.block] })
}
