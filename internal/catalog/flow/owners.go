package flow

import (
	"go/types"
	"path"
	"slices"
	"strings"

	"example.com/condlint/internal/model"
)

// owners finds the kinds behind a list, which code may reach through a status alone.
type owners struct {
	*solver
	kinds   map[*typ]Kind
	inOrder []*typ
	// rooms holds, for each status and list, the places in kinds that have its type.
	rooms map[*typ][]location
	// receivers holds the kinds in which any code stores a status, and handled those that the current pass has an effect on.
	receivers, handled map[*typ]bool
	// binds holds where the current pass stores each type of status, and found what lists has answered for it.
	binds map[*typ][]bound
	found map[listKey][]List
}

// A bound is a part of a status, at a path, that is stored in another place.
type bound struct {
	path string
	in   location
}

type listKey struct {
	location
	below bool
}

// A location is a path in a root.
type location struct {
	root *typ
	path string
}

func (s *solver) newOwners(passes []pass) *owners {
	o := &owners{solver: s, kinds: map[*typ]Kind{}, rooms: map[*typ][]location{}, receivers: map[*typ]bool{}}
	for _, p := range passes {
		for _, e := range p.effects {
			o.receivers[e.list.root] = o.receivers[e.list.root] || e.op == bind
		}
	}
	for _, u := range s.units {
		for _, obj := range s.types.kindsIn(u.types) {
			if t := s.types.of(obj.Type()); o.kinds[t].Name == "" {
				o.kinds[t] = Kind{Name: obj.Name(), Package: u.types.Path(), Declared: u.fset.PositionFor(obj.Pos(), false), Local: u.local}
				o.inOrder = append(o.inOrder, t)
				s.types.paths(t, "", func(part *typ, path string) { o.rooms[part] = append(o.rooms[part], location{t, path}) })
			}
		}
	}
	return o
}

// kindsIn returns the kinds with conditions that a package declares.
func (tt *typeTable) kindsIn(pkg *types.Package) (kinds []*types.TypeName) {
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || obj.IsAlias() || !model.IsKind(obj.Type()) {
			continue
		}
		if fields, ok := obj.Type().Underlying().(*types.Struct); ok && fields.Field(0).Pkg() == pkg && tt.holds(tt.of(obj.Type())) {
			kinds = append(kinds, obj)
		}
	}
	return kinds
}

// APIPackages returns the paths of the user's packages that declare a kind with conditions. It costs little beside Solve.
func (p *Program) APIPackages() (paths []string) {
	tt := newTypeTable(p.known)
	for _, u := range p.units {
		if u.local && len(tt.kindsIn(u.types)) > 0 {
			paths = appendNew(paths, u.types.Path())
		}
	}
	return paths
}

// declared returns the kind that t is, is defined from, or is the apply configuration of.
func (o *owners) declared(t *typ) *typ {
	if _, ok := o.kinds[t]; ok {
		return t
	}
	name, isApply := strings.CutSuffix(path.Base(t.name), "ApplyConfiguration")
	for _, kind := range o.inOrder {
		if isApply && path.Base(kind.name) == name || types.Identical(kind.goType.Underlying(), t.goType.Underlying()) {
			return kind
		}
	}
	return nil
}

func (o *owners) enter(p pass) {
	o.binds, o.found, o.handled = map[*typ][]bound{}, map[listKey][]List{}, map[*typ]bool{}
	for _, e := range p.effects {
		o.handled[e.list.root] = true
		if e.op == bind && e.list.root != nil {
			from := e.parts[0]
			o.binds[from.root] = appendNew(o.binds[from.root], bound{from.text, location{e.list.root, e.list.text}})
		}
	}
}

// lists returns the lists that an effect may be on. A reset is on all that lie below its path.
func (o *owners) lists(e effect) []List {
	key := listKey{location{e.list.root, e.list.text}, e.op == Reset}
	lists, ok := o.found[key]
	if ok || key.root == nil {
		return lists
	}
	found := o.locate(key.location, 0)
	// A new status clears nothing until it is stored, so of the kinds that have room for it, those that are never given one are out.
	if key.below && key.path == "" && len(o.binds[key.root]) == 0 {
		idle := func(at location) bool { return !o.receivers[at.root] && !o.handled[at.root] }
		if rest := slices.DeleteFunc(slices.Clone(found), idle); len(rest) > 0 {
			found = rest
		}
	}
	for _, at := range found {
		o.types.paths(at.root, "", func(t *typ, path string) {
			if t.class == classList && (path == at.path || key.below && strings.HasPrefix(path, at.path)) {
				lists = appendNew(lists, List{o.kinds[at.root], path})
			}
		})
	}
	o.found[key] = lists
	return lists
}

// maxNesting is how many statuses may lie between a list and its kind.
const maxNesting = 4

// locate returns the kinds in which the same pass stores a status, or else all that have room for one.
func (o *owners) locate(at location, depth int) (found []location) {
	if at.root.kind {
		if kind := o.declared(at.root); kind != nil {
			return []location{{kind, at.path}}
		}
		return nil
	}
	for _, b := range o.binds[at.root] {
		if rest, ok := strings.CutPrefix(at.path, b.path); ok && depth < maxNesting {
			found = appendNew(found, o.locate(location{b.in.root, joinPath(b.in.path, strings.TrimPrefix(rest, "."))}, depth+1)...)
		}
	}
	if len(found) > 0 {
		return found
	}
	for _, room := range o.rooms[at.root] {
		found = append(found, location{room.root, joinPath(room.path, at.path)})
	}
	return found
}
