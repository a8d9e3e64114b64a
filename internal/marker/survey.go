package marker

import (
	"go/types"

	"example.com/condlint/internal/cond"
)

// A survey is what a package's types alone show. It decides whether the comments
// are read, so that the many dependencies without conditions cost one pass over their types.
type survey struct {
	// keys holds the Type fields of condition types.
	keys map[*types.Var]bool
	// slices are the named slices of conditions, and kinds the API objects that hold conditions.
	slices, kinds []*types.TypeName
	hasLists      bool
}

func (s *survey) empty() bool { return len(s.keys)+len(s.slices)+len(s.kinds) == 0 && !s.hasLists }

func surveyTypes(pkg *types.Package, model *cond.Model) survey {
	s := survey{keys: map[*types.Var]bool{}}
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok {
			continue
		}
		s.look(obj.Type(), model)
		s.lookInside(obj.Type().Underlying(), model)
		if obj.IsAlias() {
			continue
		}
		if model.ListOf(obj.Type()) != nil {
			s.slices = append(s.slices, obj)
		}
		fields, ok := obj.Type().Underlying().(*types.Struct)
		if ok && (isKind(fields) || hasStatus(fields)) && holdsConditions(fields, model, map[*types.Struct]bool{}) {
			s.kinds = append(s.kinds, obj)
		}
	}
	return s
}

func (s *survey) look(t types.Type, model *cond.Model) {
	if shape := model.Of(t); shape != nil {
		s.keys[shape.Field(cond.Type).Var.Origin()] = true
	}
}

// lookInside goes through a type as it is written, without following names.
func (s *survey) lookInside(t types.Type, model *cond.Model) {
	switch t := t.(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			field := t.Field(i).Type()
			s.hasLists = s.hasLists || t.Tag(i) != "" && model.ListOf(cond.Deref(field)) != nil
			s.lookInside(field, model)
		}
	case interface{ Elem() types.Type }:
		if _, anonymous := t.Elem().(*types.Struct); anonymous {
			s.look(t.Elem(), model)
		}
		s.lookInside(t.Elem(), model)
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

func holdsConditions(fields *types.Struct, model *cond.Model, seen map[*types.Struct]bool) bool {
	if fields == nil || seen[fields] {
		return false
	}
	seen[fields] = true
	for field := range fields.Fields() {
		container, ok := cond.Deref(field.Type()).Underlying().(interface{ Elem() types.Type })
		if ok && model.Of(container.Elem()) != nil || holdsConditions(structOf(field.Type()), model, seen) {
			return true
		}
	}
	return false
}
