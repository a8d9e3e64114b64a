package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/condlint/internal/model"
)

// A tracer is the analysis of one package.
type tracer struct {
	pass     *analysis.Pass
	info     *types.Info
	known    *model.Config
	wanted   facet
	result   *Result
	reported []origin

	declared  []*function
	functions map[*types.Func]*function
	facts     map[*types.Func]*summary
	shapes    map[types.Type]*model.Shape
	fields    fieldStore
}

// traits say what a function or its callees may do. They choose the few functions that are interpreted.
type traits uint8

const (
	setsMessage traits = 1 << iota
	hasSource
	sorts
	writesField
	// extends: adds to a buffer, or to a text or a slice that is no mere variable.
	extends
)

// A function is a declared function with a readable body.
type function struct {
	object *types.Func
	decl   *ast.FuncDecl
	inTest bool
	traits traits
	// callers leaves out tests, and the functions of the same cycle.
	callees, callers []*function
	// cycle is the same for functions that call each other. They do not use each other's summaries,
	// so that none depends on where the cycle was entered, which differs between drivers.
	cycle         *function
	index, lowest int
	summary       *summary
	definitions   map[*types.Var][]ast.Expr
}

func newTracer(pass *analysis.Pass, known *model.Config, hazards Hazard) *tracer {
	t := &tracer{pass: pass, info: pass.TypesInfo, known: known, result: &Result{}}
	if hazards&Volatile != 0 {
		t.wanted |= varies | order
	}
	if hazards&Unbounded != 0 {
		t.wanted |= long | many
	}
	// A module that has nothing to do with Kubernetes matters only for its generic helpers, such as those for maps.
	var filename string
	inFull := sync.OnceValue(func() bool { return usesKubernetes(pass, filename) })
	for _, file := range pass.Files {
		filename = pass.Fset.Position(file.Package).Filename
		for decl := range model.Readable(pass, file) {
			if object, ok := t.info.Defs[decl.Name].(*types.Func); ok && (decl.Type.TypeParams != nil || inFull()) {
				t.declared = append(t.declared, &function{object: object, decl: decl, inTest: strings.HasSuffix(filename, "_test.go")})
			}
		}
	}
	t.functions, t.facts, t.shapes = make(map[*types.Func]*function, len(t.declared)), map[*types.Func]*summary{}, map[types.Type]*model.Shape{}
	for _, fn := range t.declared {
		t.functions[fn.object] = fn
	}
	var search cycleSearch
	for _, fn := range t.declared {
		t.scan(fn)
	}
	for _, fn := range t.declared {
		search.visit(fn)
	}
	return t
}

// scan finds a function's own traits and its callees.
func (t *tracer) scan(fn *function) {
	for param := range fn.object.Signature().Params().Variables() {
		if t.shape(param.Type()) != nil || t.listShape(param.Type()) != nil {
			fn.traits |= setsMessage
		}
	}
	ast.Inspect(fn.decl.Body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CompositeLit:
			if len(node.Elts) > 1 && t.shape(t.typeOf(node)) != nil {
				fn.traits |= setsMessage
			}
		case *ast.AssignStmt:
			if _, plain := node.Lhs[0].(*ast.Ident); !plain && t.addsText(node) {
				fn.traits |= extends
			}
			for _, target := range node.Lhs {
				if selector, ok := target.(*ast.SelectorExpr); ok {
					if t.messageOwner(selector) != nil {
						fn.traits |= setsMessage
					} else if key := t.fieldKey(selector); key != "" {
						fn.traits |= writesField
						t.fields.addWriter(key, fn)
					}
				}
			}
		case *ast.RangeStmt:
			if t.wanted&many != 0 || isMap(t.typeOf(node.X)) {
				fn.traits |= hasSource
			}
		case *ast.CallExpr:
			t.scanCall(fn, node)
		case *ast.Ident, *ast.BasicLit, *ast.FuncType:
			return false
		}
		return true
	})
}

// addsText matches += and append on text or errors.
func (t *tracer) addsText(stmt *ast.AssignStmt) bool {
	call, ok := stmt.Rhs[0].(*ast.CallExpr)
	if stmt.Tok != token.ADD_ASSIGN && (!ok || t.builtin(call) != "append") {
		return false
	}
	element := elementOrSelf(t.typeOf(stmt.Lhs[0]))
	return isText(element) || isError(element)
}

func (t *tracer) scanCall(fn *function, call *ast.CallExpr) {
	callee := t.callee(call)
	if callee == nil {
		return
	}
	if local := t.functions[callee]; local != nil {
		if !slices.Contains(fn.callees, local) {
			fn.callees = append(fn.callees, local)
		}
		return
	}
	if known := behaviourOf(callee); known != unmodelled {
		fn.traits |= known.traits(t.wanted)
		return
	}
	fact := t.fact(callee)
	if fact != nil && fact.Sets {
		fn.traits |= setsMessage
	}
	if fact != nil && fact.Results.has(func(m *mark) bool { return m.Kind != fromParameter && m.To != 0 }) {
		fn.traits |= hasSource
	}
	if fact != nil && len(fact.Extensions) > 0 {
		fn.traits |= extends
	}
	if t.maySort(callee) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isSequence(t.typeOf(arg)) }) {
		fn.traits |= sorts
	}
}

// maySort reports whether a call may reorder its arguments. A nil callee is a function value.
func (t *tracer) maySort(callee *types.Func) bool {
	if callee == nil {
		return true
	}
	if local := t.functions[callee]; local != nil {
		return local.traits&sorts != 0
	}
	if fact := t.fact(callee); fact != nil {
		return fact.Sorts
	}
	return !isLibrary(callee) || strings.Contains(callee.Name(), "Sort")
}

// A cycleSearch is Tarjan's search for strongly connected components. It passes traits on from callee to caller.
type cycleSearch struct {
	count int
	stack []*function
}

func (s *cycleSearch) visit(fn *function) {
	if fn.index > 0 {
		return
	}
	s.count++
	fn.index, fn.lowest = s.count, s.count
	start := len(s.stack)
	s.stack = append(s.stack, fn)
	for _, callee := range fn.callees {
		if s.visit(callee); callee.cycle == nil {
			fn.lowest = min(fn.lowest, callee.lowest)
		}
		fn.traits |= callee.traits
	}
	if fn.lowest < fn.index {
		return
	}
	members := s.stack[start:]
	for _, member := range members {
		member.cycle, member.traits = fn, fn.traits
	}
	for _, member := range members {
		for _, callee := range member.callees {
			if callee.cycle != fn && !member.inTest {
				callee.callers = append(callee.callers, member)
			}
		}
	}
	s.stack = s.stack[:start]
}

// worthExporting reports whether another package could get text from the function, or have it store some.
func (t *tracer) worthExporting(fn *function) bool {
	return fn.object.Exported() && !fn.inTest && t.worthFollowing(fn)
}

func (t *tracer) worthFollowing(fn *function) bool {
	sig := fn.object.Signature()
	if fn.traits&setsMessage != 0 {
		return true
	}
	if fn.traits&extends != 0 && slices.ContainsFunc(parameters(sig), func(param *types.Var) bool { return isShared(param.Type()) }) {
		return true
	}
	takesError := false
	for param := range sig.Params().Variables() {
		takesError = takesError || isError(elementOrSelf(param.Type()))
	}
	for result := range sig.Results().Variables() {
		switch typ := result.Type(); {
		case isError(typ):
			if takesError || fn.traits&hasSource != 0 {
				return true
			}
		case isText(elementOrSelf(typ)), fn.traits&hasSource != 0 && !model.IsBool(typ), t.wanted&many != 0 && (isMap(typ) || isSequence(typ)):
			return true
		}
	}
	return false
}

func (t *tracer) callee(call *ast.CallExpr) *types.Func {
	if fn, ok := typeutil.Callee(t.info, call).(*types.Func); ok {
		return fn.Origin()
	}
	return nil
}

func (t *tracer) fact(fn *types.Func) *summary {
	fact, ok := t.facts[fn]
	if !ok {
		if fn.Pkg() != nil && fn.Pkg() != t.pass.Pkg {
			if fact = new(summary); !t.pass.ImportObjectFact(fn, fact) {
				fact = nil
			}
		}
		t.facts[fn] = fact
	}
	return fact
}
