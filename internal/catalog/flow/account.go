package flow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// Every write in the user's code is an effect, or is declared here. The solver can lose one in four ways: a condition
// goes where it is not followed, it is changed through an alias, a test is wrongly taken as decided, or the write is not typed.

// A placement is an effect of the result in which a constant ends up, and the part that it is there.
type placement struct{ effect, part int }

// A row is an effect without its place and its context.
type row struct {
	list  location
	parts [3]string
}

func rowOf(e effect) row {
	r := row{list: location{e.list.root, e.list.text}}
	for i, part := range e.parts {
		if part != nil {
			r.parts[i] = part.text
		}
	}
	return r
}

// account adds to a result the writes that its effects do not show.
func (s *solver) account(r *Result, placed map[*node][]placement, listed map[row]bool) {
	r.unexplained, r.Untyped = s.untyped()
	stored := map[aliasedStore]bool{}
	declare := func(t *atom, at site) {
		if text := textOf(t); text.Known && at.local() {
			r.Effects = append(r.Effects, Effect{Op: Set, Type: text, At: at.position(), Unplaced: true})
		}
	}
	blind := s.runSkipped()
	for _, sum := range slices.Concat(s.visited, blind) {
		for _, t := range sum.made {
			// A literal whose type is looked up is a pattern to look for.
			if placed[t.site.node] == nil {
				declare(t, t.site)
			}
		}
		for _, store := range sum.aliased {
			if !stored[store] {
				stored[store] = true
				store.account(r, placed)
			}
		}
	}
	for _, sum := range blind {
		effects := sum.effects
		for _, c := range sum.calls {
			effects = append(effects, c.effects[:c.settled]...)
		}
		for _, e := range effects {
			// The Reason may be a parameter, which that run does not know.
			if e.op == Set && e.at.decl == sum.key.fn.decl && textOf(e.parts[partReason]).Known && !listed[rowOf(e)] {
				declare(e.parts[partType], e.at)
			}
		}
	}
}

// runSkipped summarises once more, with no test decided, each function in which some code on conditions never ran.
func (s *solver) runSkipped() (summaries []*summary) {
	bears := func(n *node) bool {
		return n.op == opFunc && s.declOf(n.obj) != nil && s.declOf(n.obj).relevant ||
			(n.op == opStruct || n.op == opField) && s.types.of(n.typ).is(classCondition)
	}
	skipped := func(n *node) bool {
		return n.op == opBlock && slices.ContainsFunc(n.kids, func(statement *node) bool { return !statement.ran && statement.contains(bears) })
	}
	s.left = baseSteps
	for _, d := range s.decls {
		if !d.pkg.local || !d.relevant || d.main.round != s.round {
			continue
		}
		d.main.running++
		for _, fn := range d.functions() {
			if fn.body.contains(skipped) {
				f := &frame{solver: s, summary: &summary{key: summaryKey{fn: fn}}, blind: true}
				f.compute(fn, s.unknownArgs(fn, nil))
				summaries = append(summaries, f.summary)
			}
		}
		d.main.running--
	}
	return summaries
}

// An aliasedStore is a constant that is stored through a pointer, in a field of a condition or of a struct that describes one.
// Only the variable that holds the pointer sees the change, and not the list or map that it may have come from.
type aliasedStore struct {
	constant *atom
	field    *field
	// conditionType is set for a condition.
	conditionType *atom
}

func (f *frame) noteAliased(base value, field *field, v value) {
	for _, a := range v {
		if !isText(a.atom) || !a.site.local() || a.text == "" {
			continue
		}
		if field.role == model.Other && f.cellOf(field) != nil {
			f.summary.aliased = append(f.summary.aliased, aliasedStore{a.atom, field, nil})
		}
		for _, record := range base.under(a.guard) {
			if t := typeOf(record.atom); t != nil && isRecord(record.atom) && field.role != model.Other {
				f.summary.aliased = append(f.summary.aliased, aliasedStore{a.atom, field, t})
			}
		}
	}
}

// account gives the constant to each condition that its record, or another value of its field, has reached without it.
// A constant that was seen to reach one condition has not been lost, unless a slice or map shares such records.
func (store aliasedStore) account(r *Result, placed map[*node][]placement) {
	constant := store.constant.site.node
	if placed[constant] != nil && (!store.field.owner.shared || store.conditionType != nil) {
		return
	}
	witnesses := []*atom{store.conditionType}
	if store.conditionType == nil {
		witnesses = store.field.cell.atoms.atoms()
	}
	for _, witness := range witnesses {
		for _, p := range placed[witness.site.node] {
			like := r.Effects[p.effect]
			if like.Op != Set || slices.ContainsFunc(placed[constant], func(own placement) bool {
				return r.Effects[own.effect].Type.Value == like.Type.Value && slices.Equal(r.Effects[own.effect].Lists, like.Lists)
			}) {
				continue
			}
			if store.conditionType != nil {
				p.part = partOf(store.field.role)
			}
			parts := [3]Text{partType: like.Type}
			parts[p.part], placed[constant] = textOf(store.constant), append(placed[constant], placement{len(r.Effects), p.part})
			r.Effects = append(r.Effects, Effect{
				Op: Set, Lists: like.Lists, Entry: like.Entry, At: store.constant.site.position(),
				Type: parts[partType], Status: parts[partStatus], Reason: parts[partReason],
			})
		}
	}
}

func (d *decl) writesUntyped(mention *node) bool {
	return d.setsByName && strings.EqualFold(mention.text, "conditions") ||
		strings.Contains(mention.text, `"conditions":`) || strings.HasPrefix(mention.text, "/status/conditions")
}

// untyped finds the strings that no effect accounts for, with those that JSON quotes, and the user's writes that give no effect.
func (s *solver) untyped() (places map[string]site, writes []token.Position) {
	for _, d := range s.decls {
		if at := slices.IndexFunc(d.mentions, d.writesUntyped); at >= 0 && d.live {
			if d.leadsToUntyped = true; d.pkg.local {
				writes = append(writes, site{d.mentions[at], d}.position())
			}
		}
	}
	s.spread(func(d *decl) *bool { return &d.leadsToUntyped }, func(*decl) bool { return true })
	places = map[string]site{}
	for _, d := range slices.Backward(s.decls) {
		// A variable that typed code sets conditions from gives effects, if only unresolved ones.
		_, variable := d.obj.(*types.Var)
		idle := variable && len(d.closures) == 0 && !slices.ContainsFunc(d.callers, func(user *decl) bool { return user.leadsToUntyped })
		if idle || d.pkg.local && !d.live && !d.offered {
			continue
		}
		for _, n := range d.mentions {
			if strings.Count(n.text, `"`) >= 2 {
				pieces := strings.Split(n.text, `"`)
				for _, quoted := range pieces[1 : len(pieces)-1] {
					places[quoted] = site{n, d}
				}
			} else if !s.explained[n] {
				places[n.text] = site{n, d}
			}
		}
	}
	return places, writes
}
