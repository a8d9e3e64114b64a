package cli

import (
	"go/ast"
	"slices"
	"strings"

	"example.com/condlint/internal/load"
	"example.com/condlint/internal/rule"
)

// declarations holds the scope of each package that was asked about, by import path.
type declarations map[string]scope

// A scope holds a package's top-level declarations, a method as "Type.Method".
// It is read from the source, since the loader drops what the checked code does not use.
type scope map[string]ast.Node

// has is false of an alias, since a type is known by the name that defines it.
func (s scope) has(name string) bool {
	spec, isType := s[name].(*ast.TypeSpec)
	return s[name] != nil && (!isType || !spec.Assign.IsValid())
}

func (d declarations) in(outcome *load.Outcome, path string) scope {
	if d[path] == nil {
		// The loader has named a file that does not parse.
		files, _ := load.Parse(outcome.Files[path])
		d[path] = rule.Declarations(files...)
	}
	return d[path]
}

func (s scope) hasType(name string) bool {
	_, isType := s[name].(*ast.TypeSpec)
	return isType && s.has(name)
}

// mayHaveFunc is true of any method of a type that may get methods from another.
func (s scope) mayHaveFunc(name string) bool {
	if _, ok := s[name].(*ast.FuncDecl); ok {
		return true
	}
	owner, method, isMethod := strings.Cut(name, ".")
	spec, ok := s[owner].(*ast.TypeSpec)
	if !ok || !isMethod {
		return false
	}
	switch t := spec.Type.(type) {
	case *ast.InterfaceType:
		return slices.ContainsFunc(t.Methods.List, func(f *ast.Field) bool { return len(f.Names) == 0 || f.Names[0].Name == method })
	case *ast.StructType:
		return slices.ContainsFunc(t.Fields.List, func(f *ast.Field) bool { return len(f.Names) == 0 })
	case *ast.ArrayType, *ast.MapType, *ast.FuncType:
		return false
	}
	return true
}
