package flow

import (
	"go/types"
	"iter"
	"path"
	"slices"
	"strings"
)

// owners finds the kinds behind a list, which code may reach through a status alone.
type owners struct {
	*solver
	kinds   map[*typ]Kind
	inOrder []*typ
}

// A location is a path in a root.
type location struct {
	root *typ
	path string
}

func (s *solver) newOwners() *owners {
	o := &owners{solver: s, kinds: map[*typ]Kind{}}
	for _, u := range s.units {
		for obj := range s.types.kindsIn(u.types) {
			if t := s.types.of(obj.Type()); !slices.Contains(o.inOrder, t) {
				o.kinds[t] = Kind{Name: obj.Name(), Package: u.types.Path(), Declared: u.fset.PositionFor(obj.Pos(), false), Local: u.local}
				o.inOrder = append(o.inOrder, t)
			}
		}
	}
	return o
}

// kindsIn yields the kinds with conditions that a package declares.
func (tt *typeTable) kindsIn(pkg *types.Package) iter.Seq[*types.TypeName] {
	return func(yield func(*types.TypeName) bool) {
		for _, name := range pkg.Scope().Names() {
			obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
			if !ok || obj.IsAlias() || strings.HasSuffix(name, applySuffix) {
				continue
			}
			fields, ok := obj.Type().Underlying().(*types.Struct)
			if ok && isKind(fields) && fields.Field(0).Pkg() == pkg && tt.holds(tt.of(obj.Type())) && !yield(obj) {
				return
			}
		}
	}
}

// APIPackages returns the paths of the user's packages that declare a kind with conditions. It costs little beside Solve.
func (p *Program) APIPackages() (paths []string) {
	tt := newTypeTable(p.known)
	for _, u := range p.units {
		if u.local {
			for range tt.kindsIn(u.types) {
				paths = appendNew(paths, u.types.Path())
			}
		}
	}
	return paths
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

// locate returns the kinds in which the same entry stores a status, or else all that have room for one.
func (o *owners) locate(at location, entry *summary, depth int) (found []location) {
	if at.root.kind {
		if kind := o.declared(at.root); kind != nil {
			return []location{{kind, at.path}}
		}
		return nil
	}
	for _, b := range entry.effects {
		if b.op != bind || b.list.root == nil || b.parts[0].root != at.root || depth == maxNesting {
			continue
		}
		if rest, ok := strings.CutPrefix(at.path, b.parts[0].text); ok {
			found = appendNew(found, o.locate(location{b.list.root, joinPath(b.list.text, strings.TrimPrefix(rest, "."))}, entry, depth+1)...)
		}
	}
	if len(found) > 0 {
		return found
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
