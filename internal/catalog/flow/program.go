// Package flow finds every set, read and removal of a condition in a whole program.
//
// Each package is reduced, while its syntax is at hand, to terms over constants,
// parameters, fields and results. Solve then summarises each function once for each
// distinct list of arguments. It visits every branch and joins the values where branches
// meet, so no bound drops a path: what exceeds one becomes an unknown value.
package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"example.com/condlint/internal/model"
)

// A Program collects the packages of one run. It is safe for concurrent use.
type Program struct {
	known *model.Config
	mu    sync.Mutex
	// units ends with those of the current load, from loadStart on, which share fset.
	units     []*unit
	loadStart int
	fset      *token.FileSet
	// hooks holds the names by which a framework may call a method.
	hooks map[string]bool
	// called holds the declarations that are named by the loads which were not kept.
	called   map[string]bool
	commands commands
}

// A unit is one load of one package. A run on several modules may load a package more than once.
type unit struct {
	types *types.Package
	fset  *token.FileSet
	// local is set for code that the user edits.
	local  bool
	module *analysis.Module
	// testFolder is set if its folder in the module is named for tests, and testModule if its module lies in such a folder of another.
	testFolder, testModule bool
	decls                  []*decl
	// assigned holds the package variables that the package writes after their initialisation.
	assigned []types.Object
	// finalizers holds the functions that it registers to run while an object is deleted.
	finalizers []types.Object
}

// NewProgram returns an empty program.
func NewProgram(known *model.Config) *Program {
	return &Program{known: known, hooks: map[string]bool{}, called: map[string]bool{}, commands: commands{map[string][]string{}, map[string][]string{}}}
}

// Add reduces a package. Tests are left out, since what they set no cluster sees.
func (p *Program) Add(pass *analysis.Pass) {
	u := &unit{types: pass.Pkg, fset: pass.Fset, local: model.OriginOf(pass).Editable(), module: cmp.Or(pass.Module, &analysis.Module{})}
	u.testFolder = u.local && testFolder.MatchString(strings.TrimPrefix(pass.Pkg.Path(), u.module.Path))
	if u.local || !model.IsLibrary(pass.Pkg.Path()) {
		l := &lowerer{
			known: p.known, unit: u, info: pass.TypesInfo,
			slots: map[types.Object]int32{}, conditional: map[types.Type]bool{}, behaviours: map[*types.Func]model.Behaviour{},
		}
		for _, file := range pass.Files {
			name := filepath.Base(pass.Fset.File(file.FileStart).Name())
			if !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(name, ".pb.go") && !isBoilerplate(name) {
				l.file(pass, file)
			}
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fset != pass.Fset {
		p.endLoad()
	}
	if u.local {
		p.commands.add(u)
	}
	p.units, p.fset = append(p.units, u), pass.Fset
}

// isBoilerplate matches the output of the generators that only copy, convert or describe objects.
func isBoilerplate(file string) bool {
	return strings.Contains(file, "generated") &&
		(strings.Contains(file, "conversion") || strings.Contains(file, "deepcopy") || strings.Contains(file, "openapi"))
}

func (l *lowerer) file(pass *analysis.Pass, file *ast.File) {
	l.testFile = importsTestLibrary(file)
	for fn := range model.Readable(pass, file) {
		if obj, ok := l.info.Defs[fn.Name].(*types.Func); ok {
			l.declare(obj)
			l.decl.finalizes = obj.Name() == model.FinalizerMethod
			l.decl.replays = obj.Name() == "Patch" && l.known.BehaviourOf(obj, nil) == model.PatchesAll
			l.function(l.decl.main, obj.Signature(), fn.Body)
		}
	}
	for _, d := range file.Decls {
		if d, ok := d.(*ast.GenDecl); ok && d.Tok == token.VAR {
			for _, spec := range d.Specs {
				l.globals(spec.(*ast.ValueSpec))
			}
		}
	}
}

func (l *lowerer) globals(spec *ast.ValueSpec) {
	for i, value := range spec.Values {
		obj := l.info.Defs[spec.Names[i]]
		if obj == nil {
			continue
		}
		l.declare(obj)
		sig := types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(types.NewParam(obj.Pos(), nil, "", obj.Type())), false)
		l.function(l.decl.main, sig, &ast.ReturnStmt{Return: value.Pos(), Results: []ast.Expr{value}})
	}
}

func (l *lowerer) declare(obj types.Object) {
	l.decl = &decl{obj: obj, pkg: l.unit, testFile: l.testFile, vars: make([]variable, reservedSlots)}
	l.decl.main = &function{decl: l.decl, pos: obj.Pos()}
	l.unit.decls = append(l.unit.decls, l.decl)
	clear(l.slots)
}
