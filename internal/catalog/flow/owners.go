package flow

import (
	"go/types"
	"path"
	"slices"
	"strings"
)

// owners finds the kinds behind a list, which code may reach through a status alone.
type owners struct {
	*solver
	kinds    map[*typ]Kind
	inOrder  []*typ
	bindings []effect
}

// A location is a path in a root.
type location struct {
	root *typ
	path string
}

func (s *solver) newOwners() *owners {
	o := &owners{solver: s, kinds: map[*typ]Kind{}}
	for _, u := range s.units {
		scope := u.types.Scope()
		for _, name := range scope.Names() {
			obj, ok := scope.Lookup(name).(*types.TypeName)
			if !ok || obj.IsAlias() {
				continue
			}
			if fields, ok := obj.Type().Underlying().(*types.Struct); ok && isKind(fields) && fields.Field(0).Pkg() == u.types {
				if t := s.types.of(obj.Type()); !slices.Contains(o.inOrder, t) && s.types.holds(t) && !strings.HasSuffix(name, applySuffix) {
					o.kinds[t] = Kind{Name: name, Package: u.types.Path(), Declared: u.fset.PositionFor(obj.Pos(), false), Local: u.local}
					o.inOrder = append(o.inOrder, t)
				}
			}
		}
	}
	for _, entry := range s.entries {
		o.bindings = appendNew(o.bindings, bindingsOf(entry)...)
	}
	return o
}

func bindingsOf(entry *summary) (bindings []effect) {
	for _, e := range entry.effects {
		if e.op == bind && e.list.root != nil {
			bindings = append(bindings, e)
		}
	}
	return bindings
}

const applySuffix = "ApplyConfiguration"

// declared returns the kind that t is, is defined from, or is the apply configuration of.
func (o *owners) declared(t *typ) *typ {
	if _, ok := o.kinds[t]; ok {
		return t
	}
	name, isApply := strings.CutSuffix(path.Base(t.name), applySuffix)
	for _, kind := range o.inOrder {
		if isApply && path.Base(kind.name) == name || types.Identical(kind.goType.Underlying(), t.goType.Underlying()) {
			return kind
		}
	}
	return nil
}

// lists returns the lists that an effect may be on. A reset is on all that lie below its path.
func (o *owners) lists(e effect, entry *summary) (lists []List) {
	if e.list.root == nil {
		return nil
	}
	for _, at := range o.locate(location{e.list.root, e.list.text}, entry, 0) {
		o.types.paths(at.root, "", func(t *typ, path string) {
			if t.class == classList && (path == at.path || e.op == Reset && strings.HasPrefix(path, at.path)) {
				lists = appendNew(lists, List{o.kinds[at.root], path})
			}
		})
	}
	return lists
}

// maxNesting is how many statuses may lie between a list and its kind.
const maxNesting = 4

// locate prefers the kind in which the same entry stores a status, then any in which the program does, then any that has room for one.
func (o *owners) locate(at location, entry *summary, depth int) (found []location) {
	if at.root.kind {
		if kind := o.declared(at.root); kind != nil {
			return []location{{kind, at.path}}
		}
		return nil
	}
	for _, bindings := range [][]effect{bindingsOf(entry), o.bindings} {
		for _, b := range bindings {
			rest, ok := strings.CutPrefix(at.path, b.parts[0].text)
			if ok && b.parts[0].root == at.root && depth < maxNesting {
				found = appendNew(found, o.locate(location{b.list.root, joinPath(b.list.text, strings.TrimPrefix(rest, "."))}, entry, depth+1)...)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	for _, kind := range o.inOrder {
		o.types.paths(kind, "", func(t *typ, path string) {
			if t == at.root {
				found = append(found, location{kind, joinPath(path, at.path)})
			}
		})
	}
	return found
}
