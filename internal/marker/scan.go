package marker

import (
	"go/types"

	"example.com/condlint/internal/model"
)

// A scan is what a package's types alone show. It decides whether the comments
// are read, so that the many dependencies without conditions cost one pass over their types.
type scan struct {
	// keys holds the Type fields of condition types.
	keys map[*types.Var]bool
	// slices are the named slices that lead to conditions, and kinds the API objects that hold conditions.
	slices, kinds []*types.TypeName
	hasLists      bool
}

func (s *scan) empty() bool { return len(s.keys)+len(s.slices)+len(s.kinds) == 0 && !s.hasLists }

func scanTypes(pkg *types.Package, known *model.Config) scan {
	s := scan{keys: map[*types.Var]bool{}}
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok {
			continue
		}
		s.look(obj.Type(), known)
		s.lookInside(obj.Type().Underlying(), known)
		if obj.IsAlias() {
			continue
		}
		if isSlice(obj.Type()) && known.Holds(obj.Type()) {
			s.slices = append(s.slices, obj)
		}
		fields, ok := obj.Type().Underlying().(*types.Struct)
		if ok && (model.IsKind(fields) || hasStatus(fields)) && known.Holds(fields) {
			s.kinds = append(s.kinds, obj)
		}
	}
	return s
}

func (s *scan) look(t types.Type, known *model.Config) {
	if shape := known.Of(t); shape != nil {
		s.keys[shape.Field(model.Type).Var.Origin()] = true
	}
}

// lookInside goes through a type as it is written, without following names.
func (s *scan) lookInside(t types.Type, known *model.Config) {
	switch t := t.(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			field := t.Field(i).Type()
			s.hasLists = s.hasLists || t.Tag(i) != "" && isSlice(field) && known.Holds(field)
			s.lookInside(field, known)
		}
	case interface{ Elem() types.Type }:
		if _, anonymous := t.Elem().(*types.Struct); anonymous {
			s.look(t.Elem(), known)
		}
		s.lookInside(t.Elem(), known)
	}
}

func hasStatus(fields *types.Struct) bool {
	for i := range fields.NumFields() {
		if fields.Field(i).Name() == "Status" && fields.Tag(i) != "" {
			return true
		}
	}
	return false
}
