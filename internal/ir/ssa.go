package ir

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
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

// BuildFunc builds the SSA form of one function, in a program of its own. It costs nothing for the rest of the package.
func BuildFunc(pass *analysis.Pass, decl *ast.FuncDecl) *ssa.Function {
	file, info := &ast.File{Name: ast.NewIdent(pass.Pkg.Name()), Decls: []ast.Decl{decl}}, *pass.TypesInfo
	info.InitOrder, info.Defs, info.FileVersions = nil, map[*ast.Ident]types.Object{}, map[*ast.File]string{}
	for _, source := range pass.Files {
		if source.FileStart <= decl.Pos() && decl.Pos() < source.FileEnd {
			info.FileVersions[file] = pass.TypesInfo.FileVersions[source]
		}
	}
	declared := map[types.Object]bool{pass.TypesInfo.Defs[decl.Name]: true}
	for node := range ast.Preorder(decl) {
		name, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		if obj, ok := pass.TypesInfo.Defs[name]; ok {
			info.Defs[name] = obj
		} else if obj := info.Uses[name]; obj != nil && obj.Parent() == pass.Pkg.Scope() && !declared[obj] {
			name = ast.NewIdent(name.Name)
			declared[obj], info.Defs[name] = true, obj
			if member := declarationOf(obj, name); member != nil {
				file.Decls = append(file.Decls, member)
			}
		}
	}
	_, funcs := buildSSA(pass.Fset, pass.Pkg, []*ast.File{file}, &info)
	return funcs[0]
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
