package flow

import (
	"go/token"
	"slices"
)

// A Kind is the Go type of an API object.
type Kind struct {
	Name, Package string
	// Declared is the place of the type's name.
	Declared token.Position
	// Local is set if the user's code declares it.
	Local bool
}

// A List is one list of conditions in a kind.
type List struct {
	Kind Kind
	// Path is in JSON names, with [] for the elements of a slice or map, as in status.parents[].conditions.
	Path string
}

// A Text is a condition's type, status or reason.
type Text struct {
	Value string
	Known bool
	// Written is where the code gives the value. If it names a constant there, that is Name, which stands at Declared.
	Name              string
	Written, Declared token.Position
	// Listed is set if it is written as one element of a list.
	Listed bool
}

// An Effect is one thing that code can do to a list.
type Effect struct {
	Op Op
	// Lists has one element if the list is known. Otherwise it has those that fit, or none if any list may be meant.
	Lists                []List
	Type, Status, Reason Text
	// ReasonOf is the type of the condition in the same list from which the Reason is copied, or "".
	ReasonOf string
	// At is the place that chooses the values.
	At token.Position
	// Entry numbers the function, called by no followed code, from which the effect is reached.
	Entry int
	// Failure is the test that found an error on the way, if any did.
	Failure token.Position
	// Gate is a statement on the way that returns without an error if a field of the kind's spec is unset.
	Gate token.Position
	// Deleting is set if the object is being deleted, and Initial if its list is empty.
	Deleting, Initial bool
	// CutShort is set if what is not known of it may have been lost to a bound.
	CutShort bool
	// Unplaced is set for a condition that the user's code makes and was not seen to store.
	Unplaced bool
	// Final is set if it goes with the store of a phase or a completion time that the code also tests.
	Final bool
	// SumsUp is set for a read of one in a list of types, as for a summary or a patch, unless a predicate asks.
	SumsUp bool
}

// Resolved reports whether both the list and the type are known. A reset is of every type, and may be of several lists in one kind.
func (e *Effect) Resolved() bool {
	if e.Op == Reset {
		return len(e.Lists) > 0 && !slices.ContainsFunc(e.Lists, func(list List) bool { return list.Kind != e.Lists[0].Kind })
	}
	return len(e.Lists) == 1 && e.Type.Known
}

// MayBe reports whether the effect may be on one type in one list.
func (e *Effect) MayBe(list List, conditionType string) bool {
	return (!e.Type.Known || e.Type.Value == conditionType) && (len(e.Lists) == 0 || slices.Contains(e.Lists, list))
}

// A Result holds what a program does to conditions, in an order that depends only on its source.
type Result struct {
	Effects []Effect
	// Untyped holds the places where the user's code writes conditions by reflection, in an unstructured object or as JSON.
	Untyped []token.Position

	unexplained map[string]site
}

// Unexplained returns a place where code that can run uses a string, or JSON that quotes it, in a way that no effect accounts for.
// Such code may set a condition of that type by means that are not followed.
func (r *Result) Unexplained(text string) (token.Position, bool) {
	at, ok := r.unexplained[text]
	return at.position(), ok
}

func (s *solver) result() *Result {
	var passes []pass
	var seen map[call]bool
	var number int
	s.left = baseSteps
	for i, entry := range s.entries {
		// Past the budget the remaining entries count as one, so that the code which they share is visited once.
		if !s.exhausted() {
			seen, number = map[call]bool{}, i
		}
		passes = append(passes, pass{number, entry.key.fn.decl, s.gather(slices.Clone(entry.effects[entry.settled:]), call{summary: entry}, seen)})
	}
	r, owners := &Result{}, s.newOwners(passes)
	placed, listed := map[*node][]placement{}, map[row]bool{}
	for _, p := range passes {
		owners.enter(p)
		for _, e := range p.effects {
			if e.op == bind || e.op == Reset && e.initial || e.replaying && e.op != Read {
				continue
			}
			for part, a := range e.parts {
				if a != nil && a.site.node != nil {
					placed[a.site.node] = append(placed[a.site.node], placement{len(r.Effects), part})
				}
			}
			r.Effects, listed[rowOf(e)] = append(r.Effects, owners.export(e, p)), true
		}
	}
	s.account(r, placed, listed)
	return r
}

// A pass is all that happens from one entry.
type pass struct {
	number  int
	entry   *decl
	effects []effect
}

func (o *owners) export(e effect, p pass) Effect {
	out := Effect{
		Op: e.op, Lists: o.lists(e), At: e.at.position(), Entry: p.number,
		Type: textOf(e.parts[partType]), Status: textOf(e.parts[partStatus]), Reason: textOf(e.parts[partReason]),
		Failure: e.failure.position(), Deleting: e.deleting, Initial: e.initial, CutShort: e.cutShort, Final: e.final,
	}
	out.SumsUp = out.Type.Listed && !e.decides
	if e.gate.local() && e.gate.decl != p.entry && o.types.of(e.gate.node.typ) == e.list.root {
		out.Gate = e.gate.position()
	}
	if reason := e.parts[partReason]; reason != nil && reason.form == formUnknown && len(reason.parts) == 2 && reason.parts[0] == e.list {
		out.ReasonOf = textOf(reason.parts[1]).Value
	}
	return out
}

// gather appends the effects of a call and of all that it calls, in the order in which they run. One failure on the way to a summary stands for the others.
func (s *solver) gather(effects []effect, c call, seen map[call]bool) []effect {
	key := c
	if key.failure.node != nil {
		key.failure = site{decl: c.key.fn.decl}
	}
	if s.exhausted() {
		key.gate, c.gate = site{}, site{}
	}
	if seen[key] {
		return effects
	}
	seen[key] = true
	s.spend(stepsPerEffect*c.settled + len(c.calls))
	calls := c.calls
	for i := 0; i <= c.settled; i++ {
		for ; len(calls) > 0 && calls[0].after == i; calls = calls[1:] {
			effects = s.gather(effects, call{summary: calls[0].summary, context: calls[0].within(c.context)}, seen)
		}
		if i < c.settled {
			effects = append(effects, c.effects[i])
			effects[len(effects)-1].context = c.effects[i].within(c.context)
		}
	}
	return effects
}

func textOf(a *atom) Text {
	if a == nil || a.form != formConstant {
		return Text{}
	}
	text := Text{Value: a.text, Known: true, Written: a.site.position()}
	n := a.site.node
	if text.Listed = (n.is(opConstant) || n.is(opGlobal)) && n.slot == 1; n != nil && n.obj != nil && n.op != opModel {
		text.Name = n.obj.Name()
		text.Declared = a.site.decl.pkg.fset.PositionFor(n.obj.Pos(), false)
	}
	return text
}
