package symexec

import (
	"slices"

	"example.com/condlint/internal/ir"
)

// JSON, unstructured data and a patch are unknown values with these fields beside: a copy of
// the conditions' holder as it was when it was encoded, and for a patch the same of its base.
const (
	contentField = "·content"
	baseField    = "·base"
)

// encode returns the data that is made of a value. Encoding conditions does not fail.
func (x *operation) encode(s *State) {
	data, err := x.opaque(x.arg(s, 0)), x.make(symbol, 0)
	if from := x.encoded(s, x.arg(s, 0)); from != nil {
		data, err = from, Zero
		if len(x.Instr.Args) > 1 {
			data = x.diff(s, from, x.encoded(s, x.arg(s, 1)))
		}
	}
	if x.Instr.Flags.Has(ir.CommaOK) {
		data = compound(tuple, "", data, err)
	}
	x.yield(s, data)
}

// encoded returns the data in a value, or else new data for the first holder in it, or nil.
func (x *operation) encoded(s *State, t *Term) *Term {
	found := s.within(t, func(t *Term) bool { return isEncoded(t) || holdsLists(t) })
	if found == nil || isEncoded(found) {
		return found
	}
	x.encodes = true
	value, typ := found, found.typ
	if typ.Pointer {
		value, typ = s.memory.load(found), typ.Elem
	}
	content := x.make(allocated, 0).mark(ir.PointerTo(typ.Encoded()))
	value = x.duplicate(s.memory, &s.memory, value, typ)
	s.memory = s.memory.store(content, value)
	s.record(&Event{Kind: Copy, Place: x.Place, Value: content, Other: found})
	return x.make(symbol, nonZero).with(contentField, content)
}

// diff returns the patch from a base to some data. Whether it is empty is a comparison of the two.
func (x *operation) diff(s *State, data, base *Term) *Term {
	if base == nil {
		return data
	}
	x.notify(s, &Event{Kind: Compare, Place: x.Place, Value: content(data), Other: content(base), Addr: x.make(symbol, 0)})
	return data.with(baseField, content(base))
}

func isEncoded(t *Term) bool { return t.kind == record && t.Overrides(contentField) }

func holdsLists(t *Term) bool { return t.typ != nil && len(t.typ.Lists) > 0 }

// content returns what data was made from. Any other value stands for itself.
func content(t *Term) *Term {
	if isEncoded(t) {
		return t.get(contentField)
	}
	return t
}

// dataIn returns the encoded data that a value is or holds, or nil.
func (s *State) dataIn(t *Term) *Term {
	if !s.pass.encodes || t.typ != nil {
		return nil
	}
	return s.within(t, isEncoded)
}

// maySend reports whether a callee may save the data in one of its arguments.
func (s *State) maySend(callee *ir.Func, arg *Term) bool {
	return callee.Traits.Has(ir.Saves) && s.dataIn(arg) != nil
}

// within returns the first value that matches among those that this run has put into another, or nil.
func (s *State) within(t *Term, match func(*Term) bool) *Term {
	var seen []*Term
	for queue := []*Term{t}; len(queue) > 0; queue = queue[1:] {
		switch t := queue[0]; {
		case match(t):
			return t
		case t.kind == allocated && !contains(seen, t):
			seen, queue = append(seen, t), append(queue, s.memory.load(t))
		case t.kind == sliceKind:
			queue = append(queue, t.parent)
		case t.kind == tuple || t.kind == text:
			queue = append(queue, t.parts...)
		case t.kind == record:
			for _, f := range t.fields {
				queue = append(queue, f.value)
			}
		}
	}
	return nil
}

// sources returns the other holders in which the path has set the conditions that a value now carries.
func (s *State) sources(carrier *Term) (sources []*Term) {
	if !s.HasEdited() {
		return nil
	}
	for _, holder := range slices.Concat(s.Objects(), s.edited(func(*Term) bool { return true })) {
		if Same(holder, carrier) || contains(sources, holder) {
			continue
		}
		if slices.ContainsFunc(s.Unsaved(holder), func(u Unsaved) bool { return s.carries(carrier, &u) && !s.leadsThrough(holder, u.Path, carrier) }) {
			sources = append(sources, holder)
		}
	}
	return sources
}

func (s *State) carries(carrier *Term, u *Unsaved) bool {
	return slices.ContainsFunc(s.Lists(carrier), func(l List) bool {
		return l.Holds(u.Value) && l.Path.Kind.Among([]ir.ObjectKind{u.Path.Kind})
	})
}

// leadsThrough reports whether a holder has a list only by pointing to an object, as a reconciler does that keeps the one at hand.
func (s *State) leadsThrough(holder *Term, path *ir.Path, object *Term) bool {
	for i := range path.Steps {
		if holder = s.memory.walk(holder, path.Steps[i:i+1]); Same(holder, object) {
			return true
		}
	}
	return false
}
