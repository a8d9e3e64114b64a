package ir

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// buildSSA returns the functions that have a body, in source order, without their closures.
func buildSSA(fset *token.FileSet, pkg *types.Package, files []*ast.File, info *types.Info) (*ssa.Package, []*ssa.Function) {
	prog := ssa.NewProgram(fset, ssa.BareInits)
	for from, header := range headersOf(pkg, files, info) {
		prog.CreatePackage(from, []*ast.File{&header.file}, &header.info, true)
	}
	built := prog.CreatePackage(pkg, files, info, false)
	built.Build()

	var funcs []*ssa.Function
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				if fn := prog.FuncValue(info.Defs[decl.Name].(*types.Func)); fn != nil {
					funcs = append(funcs, fn)
				}
			}
		}
	}
	if init := built.Func("init"); len(init.AnonFuncs) > 0 {
		funcs = append(funcs, init)
	}
	return built, funcs
}

// A header declares those functions and variables of an imported package that are in use.
// Without one, go/ssa would create every member of the package; methods it creates on demand.
type header struct {
	file ast.File
	info types.Info
}

func headersOf(pkg *types.Package, files []*ast.File, info *types.Info) map[*types.Package]*header {
	headers, declared := map[*types.Package]*header{}, map[types.Object]bool{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			name, ok := node.(*ast.Ident)
			// Another package's members are exported, which spares most names the look-up.
			if !ok || !name.IsExported() {
				continue
			}
			obj := info.Uses[name]
			if obj == nil || obj.Pkg() == nil || obj.Pkg() == pkg || obj.Parent() != obj.Pkg().Scope() || declared[obj] {
				continue
			}
			declared[obj] = true
			if decl := declarationOf(obj, name); decl != nil {
				h := headers[obj.Pkg()]
				if h == nil {
					h = &header{info: types.Info{Defs: map[*ast.Ident]types.Object{}}}
					headers[obj.Pkg()] = h
				}
				h.file.Decls, h.info.Defs[name] = append(h.file.Decls, decl), obj
			}
		}
	}
	return headers
}

// declarationOf returns nil for what go/ssa needs no member for.
func declarationOf(obj types.Object, name *ast.Ident) ast.Decl {
	switch obj.(type) {
	case *types.Func:
		return &ast.FuncDecl{Name: name, Type: &ast.FuncType{}}
	case *types.Var:
		return &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}}
	}
	return nil
}
